"""The commands that play one scenario."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import aleator
from aleator._analysis.trials import write_trials
from aleator._cli.common import (
    formats,
    main,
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
from aleator._cli.sheets import say_in_utf8
from aleator._errors import ScenarioError
from aleator._io.files import write_new
from aleator._posts.boxes import STYLES
from aleator._render.text import counted, printable
from aleator._runs.remote import dask_client

_bound = click.option(
    "--bound", "--turn", metavar="N", help="For svg: the bound or turn to draw. 0 is the set-up, -1 the end."
)
_out = click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Write to this new file.")


def _report_text(report: aleator.Report, format: str, bound: Any) -> str:
    if format == "svg":
        return report.to_svg(bound or 0)
    if bound is not None:
        raise ScenarioError("--bound: it chooses a picture; add --format svg")
    return report.to_html() if format == "html" else report._text(format)


def _show_report(report: aleator.Report, format: str, bound: Any, out: Path | None) -> None:
    text = _report_text(report, format, bound)
    if out:
        write_new("out", out, f"{text}\n")
        say(json.dumps({"out": str(out)}) if format == "json" else printable(f"Wrote {out}."))
    elif format in STYLES:
        say_in_utf8(text)
    else:
        say(text)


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


@main.command()
@scenario_argument
@run_options
@scheduler_option
@formats("svg")
def odds(scenario: str, format: str, scheduler: str | None, **options: Any) -> None:
    """The chance of each outcome, with losses and length. For DBA, svg maps where elements die."""
    with dask_client(scheduler) as client:
        result = aleator.odds(scenario, executor=client, **options)
    if format == "svg":
        say(result.to_svg())
    else:
        show(result, format)


@main.command()
@scenario_argument
@seed_option
@click.option("--secret", type=click.Path(path_type=Path), metavar="FILE", help="The file that seal wrote.")
@click.option("--phrase", "phrases", multiple=True, metavar="TEXT", help="A player's phrase. Repeatable.")
@threads_option
@set_option
@formats("svg", "html", *STYLES)
@_bound
@_out
def resolve(scenario: str, format: str, bound: Any, out: Path | None, **options: Any) -> None:
    """One battle, with every die shown."""
    _show_report(aleator.resolve(scenario, **options), format, bound, out)


@main.command()
@scenario_argument
@click.option("--seed", required=True, metavar="S", help="The run's seed.")
@click.option("--trial", required=True, metavar="K", help="The trial's number, from 0.")
@set_option
@formats("svg", "html", *STYLES)
@_bound
@_out
def replay(scenario: str, format: str, bound: Any, out: Path | None, **options: Any) -> None:
    """One trial of a run, round by round."""
    _show_report(aleator.replay(scenario, **options), format, bound, out)


@main.command()
@scenario_argument
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A .csv or .parquet file."
)
@trials_option
@seed_option
@threads_option
@set_option
@formats()
def trials(
    scenario: str, out: Path, trials: str, seed: str, threads: str, set: dict[str, str], format: str
) -> None:
    """Write a row for each trial."""
    facts = write_trials(scenario, out, trials, seed, threads, set)
    done = printable(f"Wrote {counted(facts['trials'] or 0, 'trial')} to {out}, seed {facts['seed']}.")
    say(json.dumps({**facts, "out": str(out)}) if format == "json" else done)


@main.command()
@click.argument("first", required=False)
@click.argument("second", required=False)
@click.option("--charging", is_flag=True, help="The first has just moved into the second's front.")
@click.option("--shooting", is_flag=True, help="The first shoots at the second.")
@click.option("--mutual", is_flag=True, help="Each shoots at the other.")
@click.option("--second-moving", is_flag=True, help="The second has the bound; the first has it otherwise.")
@click.option("--edition", metavar="1.1|2.2", help="1.1 if absent.")
@_fighter_options
@set_option
@formats()
def combat(format: str, **options: Any) -> None:
    """The exact odds of one DBA fight, such as Kn Bw. With fewer troop types, a table of all."""
    show(aleator.combat(**options), format)


@main.command()
@threads_option
@formats()
def bench(threads: Any, format: str) -> None:
    """Measure speed, and print a signature of the results."""
    show(aleator.bench(threads=threads), format)
