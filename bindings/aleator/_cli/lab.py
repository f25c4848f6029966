"""The commands of the balance lab."""

from pathlib import Path
from typing import Any

import click

from aleator._analysis.balance import Balance, balance
from aleator._analysis.compare import compare, sensitivity
from aleator._analysis.matchups import matchups
from aleator._analysis.measures import measures
from aleator._analysis.prices import prices
from aleator._analysis.report import report
from aleator._analysis.robustness import robustness
from aleator._analysis.sweep import Sweep, sweep, sweep_to_file
from aleator._errors import ScenarioError, printable, quoted
from aleator._runs.remote import dask_client
from aleator._systems import commands as cli

_GOLD = cli.option("--gold", "N", "The middle budget. 2,000 if absent.")
_FOR = cli.option("--for for_", "PLAYER", "Whose chance. The attacker's in a battle, if absent.")
_PAGE = cli.file("--out", "A .html file.", required=True)


def _sweep(out: Path | None, scheduler: str | None, **options: Any) -> Sweep:
    with dask_client(scheduler) as client:
        return (
            sweep_to_file(out=out, executor=client, **options) if out else sweep(executor=client, **options)
        )


def _balance(scenario: str, vary: dict[str, Any], **options: Any) -> Balance:
    (path, span), *more = vary.items()
    if more or len(ends := span.split(":")) != 2:
        raise ScenarioError(f"--vary: {quoted(span)} is not one range; give one PATH=LOW:HIGH")
    return balance(scenario, path, *ends, **options)


@click.command("report", params=[cli.SCENARIO, _PAGE, *cli.RUN, cli.formats()])
def _report(format: str, **options: Any) -> None:
    """Write one self-contained page: odds, design measures and sensitivity."""
    cli.tell(printable(f"Wrote {options['out']}."), report(**options)._data, format)


COMMANDS = [
    cli.command(
        _sweep,
        "The odds over a grid of values.",
        cli.SCENARIO,
        cli.pairs(
            "--vary",
            "PATH=A:B:STEP",
            "A range, or values as PATH=a,b,c. Repeat it for a grid.",
            required=True,
        ),
        cli.file("--out", "A .csv or .parquet file. A sweep that is stopped takes up where it was."),
        cli.file("--checkpoint", "Keep finished points in this file, and take up from it."),
        *cli.RUN,
        cli.SCHEDULER,
    ),
    cli.command(
        _balance,
        "The value that makes a battle fair, or gives a player of a campaign his share.",
        cli.SCENARIO,
        cli.pairs("--vary", "PATH=LOW:HIGH", "The value to find, and where to look.", required=True),
        cli.option("--target", "P", "The chance to aim at. An equal share if absent."),
        _FOR,
        *cli.RUN,
    ),
    cli.command(
        compare,
        "The difference between two scenarios, or between one and its copy changed by --set.",
        click.Argument(["first"]),
        cli.optional("second"),
        *cli.RUN,
    ),
    cli.command(
        sensitivity,
        "The effect of one step in each parameter, ranked.",
        cli.SCENARIO,
        cli.pairs(
            "--vary", "PATH=VALUE", "A step of your own, in place of the usual ones. One for each path."
        ),
        _FOR,
        *cli.RUN,
    ),
    cli.command(
        matchups,
        "Every race against every other at equal gold; or, for a DBA scenario, every doctrine.",
        cli.optional("scenario"),
        _GOLD,
        cli.option("--prices", "FILE", "Prices by race, such as the JSON that `prices` prints."),
        *cli.RUN,
    ),
    cli.command(prices, "The prices that even the races out.", cli.optional("scenario"), _GOLD, *cli.RUN),
    cli.command(
        measures, "Decisiveness, length, the cost of victory, and comebacks.", cli.SCENARIO, *cli.SIMULATION
    ),
    cli.command(
        robustness,
        "How far the odds rest on play, on the set-up and on our rulings.",
        cli.SCENARIO,
        _FOR,
        *cli.RUN,
    ),
    _report,
]
