"""What the commands share. Options are passed on as typed, so Python and the terminal check them alike."""

import io
import json
import os
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any

import click

import aleator
from aleator._errors import ScenarioError, quoted
from aleator._result_classes import Result

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

_BAD_INPUT = 2
_INTERRUPTED = 130
_ASCII_BARS = str.maketrans("█▉▊▋▌▍▎▏", "#####   ")


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows, Click would expand the * of "Kn*", and the $ or % in a phrase.
        return super().main(*arguments, windows_expand_args=False, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: click.echo(f"Warning: {message}", err=True)
                return super().invoke(ctx)
        except ScenarioError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(_BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(_INTERRUPTED)


def paths_and_values(
    _context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    changes: dict[str, str] = {}
    for change in given:
        path, equals, value = change.partition("=")
        if not equals:
            raise ScenarioError(f"--{option.name}: {quoted(change)} has no value; write PATH=VALUE")
        if path in changes and option.name == "vary":
            raise ScenarioError(f"--vary: {quoted(path)} is given twice; give each path once")
        changes.pop(path, None)  # A repeated path takes its later place.
        changes[path] = re.sub(r'^"([^"]*)"$', r"\1", value)
    return changes


def formats(*more: str) -> Decorator:
    choices = click.Choice(["text", "json", *more], case_sensitive=False)
    return click.option("--format", type=choices, default="text", show_default=True, help="What to print.")


scenario_argument = click.argument("scenario")
set_option = click.option(
    "--set",
    multiple=True,
    metavar="PATH=VALUE",
    callback=paths_and_values,
    help="Change one value. Repeatable.",
)
seed_option = click.option("--seed", metavar="S", help="Repeat a run. One is drawn and printed if absent.")
trials_option = click.option("--trials", metavar="N", help="How many battles to play, such as 1e6.")
threads_option = click.option("--threads", metavar="T", help="One for each core if absent.")


scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    method = click.option(
        "--method", default="auto", metavar="auto|exact|simulate", help="auto is exact where that is quick."
    )
    precision = click.option(
        "--precision", metavar="E", help="Stop when every 95% interval is within E, such as 0.001."
    )
    return method(trials_option(precision(seed_option(threads_option(set_option(command))))))


def say(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.encoding.lower().startswith("utf"):
        sys.stdout.reconfigure(errors="replace")
        text = text.translate(_ASCII_BARS)
    try:
        click.echo(text)
    except BrokenPipeError:
        raise  # Click exits quietly.
    except OSError as error:
        raise click.ClickException(f"the output cannot be written: {error.strerror}") from None


def show(result: Result, format: str) -> None:
    say(json.dumps(result._data) if format == "json" else repr(result))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(aleator.__version__, prog_name="aleator")
def main() -> None:
    """Resolve wargame battles, and find their odds.

    SCENARIO is a TOML or JSON file, or the name of an example. Try: aleator odds ford
    """
    # Pydantic would otherwise search every installed package for plugins, at each start.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
