"""The parts of a command. A system with commands of its own lists them as `COMMANDS` in its `commands` module.

Options are passed on as they were typed, so that Python and the terminal check them alike.
"""

import json
import re
from collections.abc import Callable
from pathlib import Path

import click
from click import Argument, Command, Option, Parameter

from aleator._errors import ScenarioError, printable, quoted
from aleator._io.terminal import say
from aleator._result_classes import Result


def option(name: str, value: str, help: str, *, required: bool = False, default: str | None = None) -> Option:
    if default is None:  # To Click, a default of None would satisfy a required option.
        return Option(name.split(), metavar=value, help=help, required=required)
    return Option(name.split(), metavar=value, help=help, default=default)


def flag(name: str, help: str, default: bool = False) -> Option:
    return Option([name], is_flag=True, default=default, help=help)


def repeatable(name: str, value: str, help: str) -> Option:
    return Option(name.split(), metavar=value, help=f"{help} Repeatable.", multiple=True)


def path(name: str, value: str | None, help: str, *, required: bool = False) -> Option:
    return Option([name], metavar=value, help=help, required=required, type=click.Path(path_type=Path))


def file(name: str, help: str, *, required: bool = False) -> Option:
    return Option([name], help=help, required=required, type=click.Path(dir_okay=False, path_type=Path))


def pairs(name: str, value: str, help: str, *, required: bool = False) -> Option:
    """The option gives a dict, from any number of PATH=VALUE."""
    return Option([name], metavar=value, help=help, required=required, multiple=True, callback=_as_dict)


def optional(name: str) -> Argument:
    return Argument([name], required=False)


def formats(*more: str) -> Option:
    choices = click.Choice(["text", "json", *more], case_sensitive=False)
    return Option(["--format"], type=choices, default="text", show_default=True, help="What to print.")


def _as_dict(_context: click.Context, option: Parameter, given: tuple[str, ...]) -> dict[str, str]:
    changes: dict[str, str] = {}
    for change in given:
        key, equals, value = change.partition("=")
        if not equals:
            raise ScenarioError(f"--{option.name}: {quoted(change)} has no value; write PATH=VALUE")
        if key in changes and option.name == "vary":
            raise ScenarioError(f"--vary: {quoted(key)} is given twice; give each path once")
        changes.pop(key, None)  # A repeated path takes its later place.
        changes[key] = re.sub(r'^"([^"]*)"$', r"\1", value)
    return changes


SCENARIO = Argument(["scenario"])
SET = pairs("--set", "PATH=VALUE", "Change one value. Repeatable.")
SEED = option("--seed", "S", "Repeat a run. One is drawn and printed if absent.")
TRIALS = option("--trials", "N", "How many battles to play, such as 1e6.")
THREADS = option("--threads", "T", "One for each core if absent.")
PHRASES = repeatable("--phrase phrases", "TEXT", "A player's phrase.")
SHORT = flag("--short", "For a post: a line for each round in place of the dice. It still verifies.")
POST_LIMIT = option("--post-limit", "N", "Split a post into parts of at most N characters, such as 10000.")
PAGE = option("--page", "URL", "Link a sealed post to the page that verifies it. ALEATOR_PAGE if absent.")
PLAYERS = (
    option("--play", "script|search", "How the computer plays every seat."),
    option("--effort", "X", "Multiply a search's rollouts by this."),
)
SIMULATION = (TRIALS, SEED, THREADS, SET, *PLAYERS)
RUN = (
    option("--method", "auto|exact|simulate", "auto is exact where that is quick.", default="auto"),
    TRIALS,
    option("--precision", "E", "Stop when every 95% interval is within E, such as 0.001."),
    SEED,
    THREADS,
    SET,
    *PLAYERS,
)
READING = (
    pairs(
        "--assume",
        "STAT=VALUE",
        "A value for every unit that lacks this stat, such as save=none. Repeatable.",
    ),
    option("--worksheet", "NAME", "Read only this tab of a workbook."),
)


def command(verb: Callable[..., Result], help: str, *parameters: Parameter) -> Command:
    """Makes a command of the verb's name, which calls it and prints its result as text or JSON."""

    def run(format: str, **options: object) -> None:
        show(verb(**options), format)

    return Command(
        verb.__name__.lstrip("_").replace("_", "-"), callback=run, params=[*parameters, formats()], help=help
    )


def show(result: Result, format: str) -> None:
    say(json.dumps(result._data) if format == "json" else repr(result))


def tell(text: str, data: object, format: str) -> None:
    say(json.dumps(data) if format == "json" else text)


def tell_written(out: Path, format: str) -> None:
    tell(printable(f"Wrote {out}."), {"out": str(out)}, format)
