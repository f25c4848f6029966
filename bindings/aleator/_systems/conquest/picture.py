"""The public map: who holds what, sieges, and where this turn's battles were."""

import math
import textwrap
from collections.abc import Sequence
from statistics import mean, median

import networkx
import shapely
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Circle

from aleator._render import maps
from aleator._render.colours import seat_colour
from aleator._systems.conquest.backdrop import kept_image
from aleator._systems.conquest.board import NOBODY, Board
from aleator._systems.conquest.shapes import Event

_MOST_NAMED = 150
_SEA_WAY = "#336699"
_BATTLE = "#B00020"
_BARRIER = "#9A9484"
_ROAD = "#8A5A2B"

_Pairs = Sequence[tuple[int, int]]


def draw_map(board: Board, events: list[Event], axes: Axes) -> None:
    sites, territories = board.setting["territories"], board.game["territories"]
    borders, crossings = (
        [(at, other) for at, site in enumerate(sites) for other in site[kind] if at < other]
        for kind in ("borders", "crossings")
    )
    placed: list[maps.Point] = [site["at"] for site in sites if site["at"]]
    picture, turn = board.setting.get("picture"), board.game["turn"]
    places = [
        (x, -abs(y) if picture else y) for x, y in placed or maps.laid_out(len(sites), borders + crossings)
    ]
    step = median(math.dist(places[one], places[other]) for one, other in borders or crossings) or 1
    title = f"{board.setting['name']}: " + (f"after turn {turn}" if turn else "the start")
    if picture:
        maps.frame(axes, title, [(0, 0), (picture["width"], -picture["height"])], 0)
        axes.imshow(kept_image(picture["jpeg"]), extent=(0, picture["width"], -picture["height"], 0))
        for place, territory in zip(places, territories, strict=True):
            if territory["lands"] != NOBODY:
                colour = seat_colour(territory["lands"])
                axes.add_patch(
                    Circle(place, 0.3 * step, facecolor=(colour, 0.45), edgecolor=colour, linewidth=2)
                )
        ways = []
    else:
        maps.frame(axes, title, places, 0.75 * step)
        ways = _draw_ground(board, axes, places, borders, crossings, step)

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
    maps.key(axes, players + [(maps.LAND, "unclaimed")] * (not picture), more + ways)


def _draw_ground(
    board: Board, axes: Axes, places: Sequence[maps.Point], borders: _Pairs, crossings: _Pairs, step: float
) -> list[tuple[Line2D, str]]:
    """Two territories touch only if they have a border. It gives the key to the other ways between them."""
    reach = (0.56 if borders else 0.4) * step
    shapes = maps.bordering(places, borders, reach)
    lands = networkx.empty_graph(len(places))
    lands.add_edges_from(borders)
    for land in networkx.connected_components(lands):
        whole = shapely.union_all([shapes[at] for at in land]).buffer(0.3 * reach).buffer(-0.38 * reach)
        for part in shapely.get_parts(whole):
            if part.area:
                maps.fill(axes, part.exterior.coords, _BARRIER, edgecolor="none", zorder=0.5)
    for shape, territory in zip(shapes, board.game["territories"], strict=True):
        if isinstance(shape, shapely.Polygon) and shape.area:
            maps.fill(axes, shapely.get_coordinates(shape.exterior).tolist(), _tint(territory["lands"]))
    roads = [(one, other) for one, other in borders if not _meet(shapes[one], shapes[other], reach)]
    key = [(Line2D([], [], color=_BARRIER, linewidth=5), "no border")]
    for pairs, colour, style, name in (
        (roads, _ROAD, "-", "border, by road"),
        (crossings, _SEA_WAY, "--", "sea crossing"),
    ):
        for one, other in pairs:
            maps.arrow(
                axes,
                *_bending_outwards(places[one], places[other], places),
                colour,
                arrowstyle="-",
                linewidth=1.4,
                linestyle=style,
                zorder=3,
            )
        key += [(Line2D([], [], color=colour, linestyle="-" if style == "-" else "--"), name)] * bool(pairs)
    return key


def _bending_outwards(
    one: maps.Point, other: maps.Point, places: Sequence[maps.Point]
) -> tuple[maps.Point, maps.Point]:
    """A way bends to its right, and is likelier to pass over sea if the land is on its left."""
    x, y = (mean(part) - start for part, start in zip(zip(*places, strict=True), one, strict=True))
    return (one, other) if (other[0] - one[0]) * y > (other[1] - one[1]) * x else (other, one)


def _meet(one: shapely.Geometry, other: shapely.Geometry, reach: float) -> bool:
    """They must share enough of an edge to be seen."""
    return bool(
        shapely.intersection(shapely.buffer(one, reach / 100), shapely.boundary(other)).length > reach / 6
    )


def _tint(seat: int) -> tuple[float, ...]:
    return (
        to_rgb(maps.LAND) if seat == NOBODY else tuple(0.5 + 0.5 * part for part in to_rgb(seat_colour(seat)))
    )
