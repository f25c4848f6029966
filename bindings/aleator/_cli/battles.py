"""The commands that play one scenario."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from aleator._analysis import verbs
from aleator._analysis.bench import bench
from aleator._analysis.trials import write_trials
from aleator._cli.cluster import SCHEDULER
from aleator._errors import ScenarioError, printable
from aleator._io.files import write_new
from aleator._io.terminal import say
from aleator._posts.boxes import STYLES, require_a_post
from aleator._render.text import counted
from aleator._result_classes import Report
from aleator._systems import commands as cli

_POSITION = (
    cli.option("--trial", "K", "With --seed and --at: start from a position of this trial."),
    cli.option("--at", "N", "The rounds, bounds or turns of that trial that have been played."),
)


@click.command(params=[cli.SCENARIO, *cli.RUN, *_POSITION, SCHEDULER, cli.formats("svg")])
def odds(format: str, trial: Any, at: Any, **options: Any) -> None:
    """The chance of each outcome, with losses and length. For DBA, svg maps where elements die."""
    if trial is not None or at is not None:
        if None in (trial, at, options["seed"]):
            raise ScenarioError("--at: a position needs --seed, --trial and --at; give all three")
        played = {key: options.pop(key) for key in ("scenario", "set", "play", "effort")}
        options["scenario"] = verbs.replay(seed=options["seed"], trial=trial, **played).at(at)
    result = verbs.odds(**options)
    if format == "svg":
        say(result.to_svg())
    else:
        cli.show(result, format)


def _reporting(verb: Callable[..., Report], help: str, *parameters: click.Parameter) -> click.Command:
    """Makes a command that prints or saves the report of one game."""

    def run(format: str, bound: Any, curve: bool, out: Path | None, **options: Any) -> None:
        shape = options.pop("short"), options.pop("post_limit"), options.pop("page", None)
        require_a_post([format], *shape, is_sealed=options.get("secret") is not None)
        if curve and format != "html":
            raise ScenarioError("--curve: it is drawn on the page; add --format html")
        report = verb(**options)
        if format == "svg":
            text = report.to_svg(bound or 0)
        elif bound is not None:
            raise ScenarioError("--bound: it chooses a picture; add --format svg")
        else:
            text = report.to_html(curve) if format == "html" else report._text(format, *shape)
        if out:
            write_new("out", out, f"{text}\n")
            cli.tell_written(out, format)
        else:
            say(text, in_utf8=format in STYLES)

    showing = [
        cli.formats("svg", "html", *STYLES),
        cli.option("--bound --turn", "N", "For svg: the bound or turn to draw. 0 is the set-up, -1 the end."),
        cli.flag("--curve", "For html: show each side's chance after every bound."),
        cli.SHORT,
        cli.POST_LIMIT,
        cli.path("--out", "FILE", "Write to this new file."),
    ]
    return click.Command(
        verb.__name__, None, run, [cli.SCENARIO, *parameters, cli.SET, *cli.PLAYERS, *showing], help
    )


resolve = _reporting(
    verbs.resolve,
    "One battle, with every die shown.",
    cli.SEED,
    cli.path("--secret", "FILE", "The file that seal wrote."),
    cli.PHRASES,
    cli.PAGE,
    cli.THREADS,
)
replay = _reporting(
    verbs.replay,
    "One trial of a run, round by round.",
    cli.option("--seed", "S", "The run's seed.", required=True),
    cli.option("--trial", "K", "The trial's number, from 0.", required=True),
)
_TABLE = cli.file("--out", "A .csv or .parquet file.", required=True)
_BY = cli.option("--by", "trial|round", "What each row is.", default="trial")


@click.command(params=[cli.SCENARIO, _TABLE, _BY, *cli.SIMULATION, SCHEDULER, cli.formats()])
def trials(scenario: str, out: Path, set: dict[str, str], format: str, **options: Any) -> None:
    """Write a row for each trial, or for each of its rounds."""
    facts = write_trials(scenario, out, set, **options)
    done = f"Wrote {counted(facts['trials'] or 0, 'trial')} to {out}, seed {facts['seed']}."
    cli.tell(printable(done), {**facts, "out": str(out)}, format)


_bench = cli.command(bench, "Measure speed, and print a signature of the results.", cli.THREADS)
COMMANDS = [odds, resolve, replay, trials, _bench]
