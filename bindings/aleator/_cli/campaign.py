"""The commands that run a campaign for real players."""

from pathlib import Path

import click

from aleator._campaign import mapping, verbs
from aleator._io.terminal import say
from aleator._posts.boxes import STYLES, require_a_post
from aleator._systems import commands as cli

_FOLDER = click.Argument(["folder"], metavar="DIR")
_ORDERS = "Orders besides those in the turn's folder. Repeatable."
_PLAYER = cli.option("--player", "NAME", "His private report; or gm, for the whole log.")
_TURN = cli.option("--turn", "N", "An earlier turn. 0 is the start.")

new = cli.command(
    verbs.new,
    "Start a campaign in a new folder.",
    cli.SCENARIO,
    _FOLDER,
    cli.option("--posts", "|".join(STYLES), "The markup of its battle reports.", default="bbcode"),
    cli.option("--seed", "S", "For practice: it fixes every turn's secret."),
    cli.SET,
)
turn = cli.command(
    verbs.turn,
    "Check every order, and play the turn.",
    _FOLDER,
    click.Option(["--orders"], multiple=True, type=Path, metavar="FILE", help=_ORDERS),
    cli.flag("--auto", "The computer plays whoever sent no orders."),
    cli.flag("--dry-run", "Show the effect on practice dice, and store nothing."),
    cli.flag("--by-hand", "Do not fight the battles: wait for their results to be entered."),
    cli.SET,
    cli.flag("--announce", "The public summary gives the old and new value of each --set."),
)
map_ = cli.command(
    mapping.map,
    "Make a World Conquest scenario from a sheet of territories.",
    click.Argument(["sheet"]),
    cli.path("--out", "SCENARIO", "A new file.", required=True),
    cli.path("--picture", "FILE", "Your own map, on which the sheet's X and Y are pixels."),
)
undo = cli.command(verbs.undo, "Take back the last turn. Its orders and its result are kept.", _FOLDER)


@click.command(params=[_FOLDER, _PLAYER, _TURN, cli.POST_LIMIT, cli.formats("svg", *STYLES)])
def report(folder: str, player: str | None, turn: int | None, post_limit: str | None, format: str) -> None:
    """Show a turn's public summary, a player's report, or the map."""
    require_a_post([format], False, post_limit)
    result = verbs.report(folder, player=player, turn=turn)
    if format == "svg":
        say(result.to_svg())
    elif format in STYLES:
        say("\n\n".join(result._post(format, post_limit)))
    else:
        cli.show(result, format)


_HELP = "Run a campaign for real players, in a folder that keeps every turn."
COMMANDS = [click.Group("campaign", [map_, new, turn, report, undo], help=_HELP)]
