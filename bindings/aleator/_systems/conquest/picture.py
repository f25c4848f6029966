"""The public map: who holds what, sieges, and where this turn's battles were."""

import math
import textwrap
from statistics import median

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D

from aleator._render import maps
from aleator._render.colours import seat_colour
from aleator._systems.conquest.board import NOBODY, Board
from aleator._systems.conquest.shapes import Event

_MOST_NAMED = 150
_SEA_WAY = "#336699"
_BATTLE = "#B00020"


def draw_map(board: Board, events: list[Event], axes: Axes) -> None:
    sites, territories = board.setting["territories"], board.game["territories"]
    borders, crossings = (
        [(at, other) for at, site in enumerate(sites) for other in site[kind] if at < other]
        for kind in ("borders", "crossings")
    )
    places = [site["at"] for site in sites if site["at"]] or maps.laid_out(len(sites), borders + crossings)
    step = median(math.dist(places[one], places[other]) for one, other in borders or crossings) or 1
    turn = board.game["turn"]
    maps.frame(
        axes, f"{board.setting['name']}: " + (f"after turn {turn}" if turn else "the start"), places, step
    )

    for outline, territory in zip(
        maps.regions(places, (0.72 if borders else 0.4) * step), territories, strict=True
    ):
        maps.fill(axes, outline, _tint(territory["lands"]))
    for pairs, colour, style in ((borders, "#00000030", "-"), (crossings, _SEA_WAY, "--")):
        ends = [[places[one], places[other]] for one, other in pairs]
        axes.add_collection(LineCollection(ends, linewidth=1, color=colour, linestyle=style))

    scale = min(1.0, math.sqrt(50 / len(sites)))
    capitals = {
        player["capital"]
        for seat, player in enumerate(board.game["players"])
        if board.team(seat)["head"] == seat
    }
    fought = {event["at"] for event in events if event["type"] == "battle"}
    for at, (site, territory) in enumerate(zip(sites, territories, strict=True)):
        marker, size = (
            ("*", 20)
            if at in capitals
            else ("s", 11)
            if site["walled"] or board.is_besieged(at)
            else ("o", 6)
        )
        colour = "white" if territory["owner"] == NOBODY else seat_colour(territory["owner"])
        axes.plot(
            *places[at], marker, markersize=size * scale, color=colour, markeredgecolor=maps.INK, zorder=4
        )
        if at in fought:
            axes.plot(
                places[at][0] + 0.22 * step,
                places[at][1],
                "X",
                markersize=10 * scale,
                color=_BATTLE,
                markeredgecolor="white",
                zorder=4,
            )
        if len(sites) <= _MOST_NAMED:
            name = textwrap.fill(textwrap.shorten(site["name"], 34, placeholder="..."), 17)
            maps.write(axes, places[at], name, 9 * scale, va="bottom", fontsize=9 * scale, fontweight="bold")
            kind = "besieged" if board.is_besieged(at) else site["kind"].replace("-", " ")
            maps.write(axes, places[at], kind, -15 * scale, fontsize=7.5 * scale)

    players = [
        (_tint(seat), f"{board.player(seat)} ({len(board.holdings(seat))})")
        for seat in range(len(board.game["players"]))
    ]
    marks = [("*", "white", "capital"), ("s", "white", "walled"), ("X", _BATTLE, "battle")]
    more = [
        (Line2D([], [], marker=m, color=c, markeredgecolor=maps.INK, markersize=10, linestyle=""), n)
        for m, c, n in marks
    ]
    sea = [(Line2D([], [], color=_SEA_WAY, linestyle="--"), "sea crossing")] if crossings else []
    maps.key(axes, [*players, (maps.LAND, "unclaimed")], more + sea)


def _tint(seat: int) -> tuple[float, ...]:
    return (
        to_rgb(maps.LAND) if seat == NOBODY else tuple(0.5 + 0.5 * part for part in to_rgb(seat_colour(seat)))
    )
