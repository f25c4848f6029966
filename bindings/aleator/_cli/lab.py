"""The commands of the balance lab."""

from pathlib import Path
from typing import Any

import click

import aleator
from aleator._analysis.sweep import sweep_to_file
from aleator._cli.common import (
    Decorator,
    formats,
    main,
    paths_and_values,
    run_options,
    say,
    scenario_argument,
    scheduler_option,
    seed_option,
    set_option,
    show,
    threads_option,
    trials_option,
)
from aleator._errors import ScenarioError, quoted
from aleator._render.text import printable
from aleator._runs.remote import dask_client

_FILE = click.Path(dir_okay=False, path_type=Path)
_gold = click.option("--gold", metavar="N", help="The middle budget. 2,000 if absent.")
_for = click.option(
    "--for", "for_", metavar="PLAYER", help="Whose chance. The attacker's in a battle, if absent."
)
_any_scenario = click.argument("scenario", required=False)


def _vary(form: str, help: str, required: bool = True) -> Decorator:
    return click.option(
        "--vary", multiple=True, required=required, metavar=form, callback=paths_and_values, help=help
    )


@main.command()
@scenario_argument
@_vary("PATH=A:B:STEP", "A range, or values as PATH=a,b,c. Repeat it for a grid.")
@click.option(
    "--out", type=_FILE, help="A .csv or .parquet file. A sweep that is stopped takes up where it was."
)
@click.option("--checkpoint", type=_FILE, help="Keep finished points in this file, and take up from it.")
@run_options
@scheduler_option
@formats()
def sweep(
    scenario: str, vary: dict[str, str], out: Path | None, scheduler: str | None, format: str, **options: Any
) -> None:
    """The odds over a grid of values."""
    with dask_client(scheduler) as client:
        options["executor"] = client
        result = (
            sweep_to_file(scenario, vary, out, **options) if out else aleator.sweep(scenario, vary, **options)
        )
    show(result, format)


@main.command()
@scenario_argument
@_vary("PATH=LOW:HIGH", "The value to find, and where to look.")
@click.option("--target", metavar="P", help="The chance to aim at. An equal share if absent.")
@_for
@run_options
@formats()
def balance(scenario: str, vary: dict[str, str], format: str, **options: Any) -> None:
    """The value that makes a battle fair, or gives a player of a campaign his share."""
    (path, span), *more = vary.items()
    ends: list[Any] = span.split(":")
    if more or len(ends) != 2:
        raise ScenarioError(f"--vary: {quoted(span)} is not one range; give one PATH=LOW:HIGH")
    show(aleator.balance(scenario, path, *ends, **options), format)


@main.command()
@click.argument("first")
@click.argument("second", required=False)
@run_options
@formats()
def compare(format: str, **options: Any) -> None:
    """The difference between two scenarios, or between one and its copy changed by --set."""
    show(aleator.compare(**options), format)


@main.command()
@scenario_argument
@_vary("PATH=VALUE", "A step of your own, in place of the usual ones. One for each path.", required=False)
@_for
@run_options
@formats()
def sensitivity(format: str, **options: Any) -> None:
    """The effect of one step in each parameter, ranked."""
    show(aleator.sensitivity(**options), format)


@main.command()
@_any_scenario
@_gold
@click.option("--prices", metavar="FILE", help="Prices by race, such as the JSON that `prices` prints.")
@run_options
@formats()
def matchups(format: str, **options: Any) -> None:
    """Every race against every other at equal gold; or, for a DBA scenario, every doctrine."""
    show(aleator.matchups(**options), format)


@main.command()
@_any_scenario
@_gold
@run_options
@formats()
def prices(format: str, **options: Any) -> None:
    """The prices that even the races out."""
    show(aleator.prices(**options), format)


@main.command()
@scenario_argument
@trials_option
@seed_option
@threads_option
@set_option
@formats()
def measures(format: str, **options: Any) -> None:
    """Decisiveness, length, the cost of victory, and comebacks."""
    show(aleator.measures(**options), format)


@main.command()
@scenario_argument
@click.option("--out", required=True, type=_FILE, help="A .html file.")
@run_options
@formats()
def report(format: str, **options: Any) -> None:
    """Write one self-contained page: odds, design measures and sensitivity."""
    study = aleator.report(**options)
    if format == "json":
        show(study, format)
    else:
        say(printable(f"Wrote {options['out']}."))
