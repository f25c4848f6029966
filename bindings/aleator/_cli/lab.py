"""The commands of the balance lab."""

from pathlib import Path
from typing import Any

import click

from aleator._analysis.balance import Balance, balance
from aleator._analysis.best import best
from aleator._analysis.compare import compare, sensitivity
from aleator._analysis.matchups import matchups
from aleator._analysis.measures import measures
from aleator._analysis.prices import prices
from aleator._analysis.report import report
from aleator._analysis.robustness import robustness
from aleator._analysis.sobol import global_sensitivity
from aleator._analysis.sweep import Sweep, sweep, sweep_to_file
from aleator._analysis.tune import tune
from aleator._cli.cluster import SCHEDULER
from aleator._errors import ScenarioError, printable, quoted
from aleator._io.terminal import say
from aleator._systems import commands as cli

_RUN = (*cli.RUN, SCHEDULER)
_GOLD = cli.option("--gold", "N", "The middle budget. 2,000 if absent.")
_FOR = cli.option("--for for_", "PLAYER", "Whose chance. The attacker's in a battle, if absent.")
_RANGES = cli.pairs(
    "--vary", "PATH=LOW:HIGH", "A range, with any :STEP, or choices as PATH=a,b,c. Repeatable.", required=True
)
_PAGE = cli.file("--out", "A .html file.", required=True)


def _sweep(out: Path | None, **options: Any) -> Sweep:
    return sweep_to_file(out=out, **options) if out else sweep(**options)


def _balance(scenario: str, vary: dict[str, Any], **options: Any) -> Balance:
    (path, span), *more = vary.items()
    if more:
        raise ScenarioError("--vary: balance finds one value, and this is given twice; use tune for several")
    if len(ends := span.split(":")) != 2:
        raise ScenarioError(f"--vary: {quoted(span)} is not one range; give one PATH=LOW:HIGH")
    return balance(scenario, path, *ends, **options)


@click.command("report", params=[cli.SCENARIO, _PAGE, *_RUN, cli.formats()])
def _report(format: str, **options: Any) -> None:
    """Write one self-contained page: odds, design measures, sensitivity and robustness."""
    cli.tell(printable(f"Wrote {options['out']}."), report(**options)._data, format)


_FITTING = (
    cli.option("--races", "A,B", "Fit only these races, and hold the rest at their prices."),
    cli.option("--worth", "RACE", "Also value each stat, save and special rule, for a soldier of this race."),
)


@click.command("prices", params=[cli.optional("scenario"), _GOLD, *_FITTING, *_RUN, cli.formats("toml")])
def _prices(format: str, **options: Any) -> None:
    """The prices that even the races out. As toml, they are ready to paste into a scenario."""
    found = prices(**options)
    if format == "toml":
        say(found.to_toml(), in_utf8=True)
    else:
        cli.show(found, format)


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
        cli.flag("--measures", "Find the design measures at each point too."),
        cli.file("--out", "A .csv or .parquet file. A sweep that is stopped takes up where it was."),
        cli.file("--checkpoint", "Keep finished points in this file, and take up from it."),
        *_RUN,
    ),
    cli.command(
        _balance,
        "The value that makes a battle fair, or gives a player of a campaign his share.",
        cli.SCENARIO,
        cli.pairs("--vary", "PATH=LOW:HIGH", "The value to find, and where to look.", required=True),
        cli.option("--target", "P", "The chance to aim at. An equal share if absent."),
        _FOR,
        *_RUN,
    ),
    cli.command(
        tune,
        "The least change to several values that meets several targets at once.",
        cli.SCENARIO,
        _RANGES,
        cli.repeatable(
            "--target targets", "NAME=VALUE", "An outcome, a design measure or fair. <= and >= work too."
        ),
        cli.option("--evaluations", "N", "About the most points to try."),
        *_RUN,
    ),
    cli.command(
        global_sensitivity,
        "How much of the variation over several ranges is due to each value, alone and with the others.",
        cli.SCENARIO,
        _RANGES,
        cli.option("--of", "NAME", "An outcome or a design measure. The first outcome, if absent."),
        cli.option("--samples", "N", "For each path, and two more. 256 if absent."),
        *_RUN,
    ),
    cli.command(
        compare,
        "The difference between two scenarios, or between one and its copy changed by --set.",
        click.Argument(["first"]),
        cli.optional("second"),
        *_RUN,
    ),
    cli.command(
        sensitivity,
        "The effect of one step in each parameter, ranked.",
        cli.SCENARIO,
        cli.pairs(
            "--vary", "PATH=VALUE", "A step of your own, in place of the usual ones. One for each path."
        ),
        _FOR,
        *_RUN,
    ),
    cli.command(
        matchups,
        "Every race against every other at equal gold; or, for a DBA scenario, every doctrine.",
        cli.optional("scenario"),
        _GOLD,
        cli.option("--prices", "FILE", "Prices by race, such as the JSON that `prices` prints."),
        *_RUN,
    ),
    _prices,
    cli.command(
        best,
        "The best armies that a budget buys against the other side; or, with --both, against each other."
        " In a campaign, a seat's best pools or lists.",
        cli.SCENARIO,
        cli.option("--for for_", "SIDE", "Who buys. The attacker or the first seat, if absent."),
        cli.option("--gold", "N", "The budget, in the ARS."),
        cli.option("--points", "N", "The budget, in DBA."),
        cli.option("--races", "A,B", "Buy only these races."),
        cli.option("--types", "A,B", "Buy only these troop types, such as Bd,Ax(S),Cv."),
        cli.option(
            "--buy",
            "A,B",
            "Stats and special rules that are on sale; or stats, saves or specials. In the Four Emperors, army or garrison.",
        ),
        cli.option("--characters", "N", "The most that an army may have."),
        cli.flag("--both", "Both sides have the budget: find the mix of armies that none beats."),
        cli.option("--top", "N", "How many armies to show. 5 if absent."),
        cli.option("--armies", "N", "How many to try."),
        *_RUN,
    ),
    cli.command(
        measures,
        "Decisiveness, length, the cost of victory, and comebacks.",
        cli.SCENARIO,
        *cli.SIMULATION,
        SCHEDULER,
    ),
    cli.command(
        robustness,
        "How far the odds rest on play, on the set-up and on our rulings.",
        cli.SCENARIO,
        _FOR,
        *_RUN,
    ),
    _report,
]
