"""The commands that run a campaign for real players."""

from pathlib import Path
from typing import Any

import click

import aleator
from aleator._cli.common import formats, main, say, scenario_argument, set_option, show
from aleator._posts.boxes import STYLES

_folder = click.argument("folder", metavar="DIR")


@main.group()
def campaign() -> None:
    """Run a campaign for real players, in a folder that keeps every turn."""


@campaign.command()
@scenario_argument
@_folder
@click.option("--posts", default="bbcode", metavar="|".join(STYLES), help="The markup of its battle reports.")
@click.option("--seed", metavar="S", help="For practice: it fixes every turn's secret.")
@set_option
@formats()
def new(format: str, **options: Any) -> None:
    """Start a campaign in a new folder."""
    show(aleator.campaign.new(**options), format)


@campaign.command()
@_folder
@click.option(
    "--orders",
    multiple=True,
    type=Path,
    metavar="FILE",
    help="Orders besides those in the turn's folder. Repeatable.",
)
@click.option("--auto", is_flag=True, help="The computer plays whoever sent no orders.")
@click.option("--dry-run", is_flag=True, help="Show the effect on practice dice, and store nothing.")
@click.option(
    "--by-hand", is_flag=True, help="Do not fight the battles: wait for their results to be entered."
)
@set_option
@formats()
def turn(format: str, **options: Any) -> None:
    """Check every order, and play the turn."""
    show(aleator.campaign.turn(**options), format)


@campaign.command()
@_folder
@click.option("--player", metavar="NAME", help="His private report; or gm, for the whole log.")
@click.option("--turn", metavar="N", help="An earlier turn. 0 is the start.")
@formats("svg", *STYLES)
def report(format: str, **options: Any) -> None:
    """Show a turn's public summary, a player's report, or the map."""
    result = aleator.campaign.report(**options)
    if format == "svg":
        say(result.to_svg())
    elif format in STYLES:
        say(result._post(format))
    else:
        show(result, format)


@campaign.command()
@_folder
@formats()
def undo(folder: str, format: str) -> None:
    """Take back the last turn. Its orders and its result are kept."""
    show(aleator.campaign.undo(folder), format)
