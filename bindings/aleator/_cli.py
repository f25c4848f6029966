"""The `aleator` command. It passes options on as typed, so that Python and the terminal check them alike."""

import io
import json
import re
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import aleator
from aleator._errors import ScenarioError, mend, quoted
from aleator._results import Result
from aleator._scenario.load import example, examples
from aleator._show.text import counted, printable, table
from aleator._trials import write_trials

_BAD_INPUT = 2
_INTERRUPTED = 130
_ASCII_BARS = str.maketrans("█▉▊▋▌▍▎▏", "#####   ")


class _Commands(click.Group):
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


def _changes(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    changes: dict[str, str] = {}
    for change in given:
        path, equals, value = change.partition("=")
        if not equals:
            raise ScenarioError(f"--set: {quoted(change)} has no value; write PATH=VALUE")
        changes.pop(path, None)  # A repeated path takes its later place.
        changes[path] = re.sub(r'^"([^"]*)"$', r"\1", value)
    return changes


def _format(*more: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    choices = click.Choice(["text", "json", *more], case_sensitive=False)
    return click.option("--format", type=choices, default="text", show_default=True, help="What to print.")


_scenario = click.argument("scenario")
_set = click.option(
    "--set", multiple=True, metavar="PATH=VALUE", callback=_changes, help="Change one value. Repeatable."
)
_seed = click.option("--seed", metavar="S", help="Repeat a run. One is drawn and printed if absent.")
_trials = click.option("--trials", metavar="N", help="How many battles to play, such as 1e6.")
_bound = click.option("--bound", metavar="N", help="For svg: the bound to draw. 0 is the set-up, -1 the end.")
_threads = click.option("--threads", metavar="T", help="One for each core if absent.")


def _print(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.encoding.lower().startswith("utf"):
        sys.stdout.reconfigure(errors="replace")
        text = text.translate(_ASCII_BARS)
    try:
        click.echo(text)
    except BrokenPipeError:
        raise  # Click exits quietly.
    except OSError as error:
        raise click.ClickException(f"the output cannot be written: {error.strerror}") from None


def _show(result: Result, format: str) -> None:
    _print(json.dumps(result._data) if format == "json" else repr(result))


def _show_report(report: aleator.Report, format: str, bound: Any) -> None:
    if format == "svg":
        _print(report.to_svg(bound or 0))
    elif bound is not None:
        raise ScenarioError("--bound: it chooses a picture; add --format svg")
    elif format == "html":
        _print(report.to_html())
    else:
        _show(report, format)


def _fighter_options(command: Callable[..., None]) -> Callable[..., None]:
    facts = {
        "general": (None, "is a general"),
        "uphill": (None, "is uphill"),
        "bad-going": (None, "is in bad going"),
        "dismounted": (None, "is unhorsed"),
        "demoralized": (None, "is demoralized"),
        "overlaps": ("N", "is overlapped or touched on N sides"),
        "extra-shooters": ("N", "has N more shooting at it"),
        "behind": ("TYPE", "has this friend behind it"),
    }
    for place in ("second", "first"):
        for name, (value, fact) in reversed(facts.items()):
            option = click.option(
                f"--{place}-{name}", is_flag=not value, metavar=value, help=f"The {place} {fact}."
            )
            command = option(command)
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(aleator.__version__, prog_name="aleator")
def main() -> None:
    """Resolve wargame battles, and find their odds.

    SCENARIO is a TOML or JSON file, or the name of an example. Try: aleator odds ford
    """


@main.command()
@_scenario
@click.option(
    "--method", default="auto", metavar="auto|exact|simulate", help="auto is exact where that is quick."
)
@_trials
@click.option("--precision", metavar="E", help="Stop when every 95% interval is within E, such as 0.001.")
@_seed
@_threads
@_set
@_format("svg")
def odds(scenario: str, format: str, **options: Any) -> None:
    """The chance of each outcome, with losses and length. For DBA, svg maps where elements die."""
    result = aleator.odds(scenario, **options)
    if format == "svg":
        _print(result.to_svg())
    else:
        _show(result, format)


@main.command()
@_scenario
@_seed
@_threads
@_set
@_format("svg", "html")
@_bound
def resolve(scenario: str, format: str, bound: Any, **options: Any) -> None:
    """One battle, with every die shown."""
    _show_report(aleator.resolve(scenario, **options), format, bound)


@main.command()
@_scenario
@click.option("--seed", required=True, metavar="S", help="The run's seed.")
@click.option("--trial", required=True, metavar="K", help="The trial's number, from 0.")
@_set
@_format("svg", "html")
@_bound
def replay(scenario: str, format: str, bound: Any, **options: Any) -> None:
    """One trial of a run, round by round."""
    _show_report(aleator.replay(scenario, **options), format, bound)


@main.command()
@_scenario
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .csv or .parquet file."
)
@_trials
@_seed
@_threads
@_set
@_format()
def trials(
    scenario: str, out: Path, trials: str, seed: str, threads: str, set: dict[str, str], format: str
) -> None:
    """Write a row for each trial."""
    facts = write_trials(scenario, out, trials, seed, threads, set)
    done = printable(f"Wrote {counted(facts['trials'], 'trial')} to {out}, seed {facts['seed']}.")
    _print(json.dumps(facts) if format == "json" else done)


@main.command()
@click.argument("first", required=False)
@click.argument("second", required=False)
@click.option("--charging", is_flag=True, help="The first has just moved into the second's front.")
@click.option("--shooting", is_flag=True, help="The first shoots at the second.")
@click.option("--mutual", is_flag=True, help="Each shoots at the other.")
@click.option("--edition", metavar="1.1|2.2", help="1.1 if absent.")
@_fighter_options
@_set
@_format()
def combat(format: str, **options: Any) -> None:
    """The exact odds of one DBA fight, such as Kn Bw. With fewer troop types, a table of all."""
    _show(aleator.combat(**options), format)


@main.command("examples")
@click.argument("name", required=False)
@_format()
def show_examples(name: str | None, format: str) -> None:
    """List the examples, or print one as a file to edit."""
    if name is None:
        titles = {
            known: path.read_text("utf-8").splitlines()[0].lstrip("# ") for known, path in examples().items()
        }
        listing = "\n".join(line.rstrip() for line in table(list(titles.items()), left=2))
        _print(json.dumps({"examples": titles}) if format == "json" else listing)
    elif path := example(name):
        _print(
            json.dumps(aleator.load(path).to_dict()) if format == "json" else path.read_text("utf-8").rstrip()
        )
    else:
        raise ScenarioError(f"there is no example named {quoted(name)}; {mend(name, examples())}")


@main.command()
@_threads
@_format()
def bench(threads: Any, format: str) -> None:
    """Measure speed, and print a signature of the results."""
    _show(aleator.bench(threads=threads), format)
