"""The map: who holds what and with how many, who waits at sea, and where the battles were."""

import math
from collections.abc import Iterator
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path

from aleator._render import maps
from aleator._systems.britannia.board import NONE, Board, points
from aleator._systems.britannia.coast import british_isles
from aleator._systems.britannia.shapes import Event

_NARROWING = 0.58  # A degree of longitude against one of latitude, at 54.5 degrees north.
_REACH = 1.6
_OFFSHORE = 0.7
_LONGEST_NAME = 8
_TINTS = (0.62, 0.3, 0.8, 0.45, 0.95)
_BATTLE = "#B00020"
_STRAITS: tuple[tuple[Literal["straits", "wide_straits"], Literal["-", ":"], str], ...] = (
    ("straits", "-", "strait"),
    ("wide_straits", ":", "Irish strait"),
)
_WATER = "#33668C"


def draw_map(board: Board, events: list[Event], axes: Axes) -> None:
    setting = board.setting
    narrowing = _NARROWING if setting["coast"] else 1
    spots = [(narrowing * place["at"][0], place["at"][1]) for place in setting["places"]]
    land = [at for at, place in enumerate(setting["places"]) if place["terrain"] != "sea"]
    coasts = (
        [[(narrowing * x, y) for x, y in outline] for outline in british_isles()] if setting["coast"] else []
    )
    maps.frame(axes, _title(board), [*spots, *(corner for coast in coasts for corner in coast)], 0.45)

    for coast, areas in _islands(coasts, spots, land):
        shore = maps.fill(axes, coast, "#D8D8D2", edgecolor="none") if coast else None
        for at, outline in zip(areas, maps.regions([spots[at] for at in areas], _REACH), strict=True):
            patch = maps.fill(axes, outline, _colour(board, at), linewidth=0.8)
            if shore:
                patch.set_clip_path(shore)
        if coast:
            axes.add_patch(Polygon(coast, fill=False, edgecolor="#6B7780", linewidth=0.6, zorder=2))

    for at, place in enumerate(setting["places"]):
        for kind, dashes, _ in _STRAITS:
            for other in (other for other in place[kind] if other > at):
                maps.arrow(
                    axes,
                    spots[at],
                    spots[other],
                    _WATER,
                    arrowstyle="-",
                    linewidth=0.9,
                    linestyle=dashes,
                    zorder=3,
                )
        _label(board, at, spots[at], axes)
    for at in sorted({event["at"] for event in events if event["type"] == "battle"}):
        axes.plot(
            spots[at][0], spots[at][1] + 0.17, "X", markersize=5, color=_BATTLE, markeredgewidth=0, zorder=4
        )

    _key(board, axes)


def _key(board: Board, axes: Axes) -> None:
    setting = board.setting
    seats = [
        (seat["colour"], f"{seat['name']} {points(board.score(at))}")
        for at, seat in enumerate(setting["seats"])
    ]
    marks = [("^", maps.INK, "difficult"), ("s", maps.INK, "fort"), ("X", _BATTLE, "battle")]
    more = [
        (Line2D([], [], marker=marker, color=colour, linestyle=""), name) for marker, colour, name in marks
    ]
    for kind, dashes, name in _STRAITS:
        if any(place[kind] for place in setting["places"]):
            more.append((Line2D([], [], color=_WATER, linewidth=0.9, linestyle=dashes), name))
    maps.key(axes, seats, more)


def _title(board: Board) -> str:
    if board.mover != NONE:
        when = f"turn {board.turn}{board.years(board.turn)}"
        return f"{board.setting['name']}: {when}, the {board.nation(board.mover)} to move"
    done = board.turn - 1
    return f"{board.setting['name']}: " + (f"after turn {done}{board.years(done)}" if done else "the start")


def _islands(
    coasts: list[list[tuple[float, float]]], spots: list[tuple[float, float]], land: list[int]
) -> Iterator[tuple[list[tuple[float, float]], list[int]]]:
    """Each coast with the areas that share it. An isle with none of its own goes with an area close by."""
    adrift = set(land)
    for coast in coasts:
        areas = [at for at in land if Path(coast).contains_point(spots[at])]
        adrift -= set(areas)
        gap, nearest = min((math.dist(spots[at], corner), at) for at in land for corner in coast)
        yield coast, areas or [nearest] * (gap < _OFFSHORE)
    if not coasts:
        yield [], land
        return
    for at in sorted(adrift):
        yield [(x, y) for x, y in maps.regions([spots[at]], 0.25)[0]], [at]


def _colour(board: Board, at: int) -> tuple[float, ...]:
    nation = board.game["areas"][at]["nation"] if at < board.area_count else NONE
    if nation == NONE:
        return to_rgb(maps.LAND)
    seat = board.seat_of(nation)
    tint = _TINTS[board.nations_of(seat).index(nation) % len(_TINTS)]
    return tuple(1 - tint * (1 - part) for part in to_rgb(board.setting["seats"][seat]["colour"]))


def _shortened(name: str) -> str:
    if len(name) <= _LONGEST_NAME:
        return name
    return "-".join(part[:1] for part in name.split("-")) if "-" in name else f"{name[:5]}."


def _label(board: Board, at: int, spot: maps.Point, axes: Axes) -> None:
    terrain = board.setting["places"][at]["terrain"]
    lines = []
    for nation, people in enumerate(board.game["nations"]):
        for _, (armies, cavalry), fort in (stack for stack in board.stacks(nation) if stack[0] == at):
            name = board.nation(nation)
            short = name if terrain == "sea" else _shortened(name)
            lines.append(
                short + f" {armies}" * bool(armies) + f" {cavalry}c" * bool(cavalry) + " \u25a0" * fort
            )
            lines += [board.leader(people["leader"])] if people["leader_at"] == at else []
    name = board.place(at).replace("North M", "N. M").replace("South M", "S. M")
    if terrain == "sea":
        maps.write(axes, spot, name, 1, va="bottom", fontsize=8, fontstyle="italic", color=_WATER)
    else:
        maps.write(
            axes, spot, "\u25b2" * (terrain in {"highland", "marsh"}) + name, 0.5, va="bottom", fontsize=5.6
        )
    if lines:
        maps.write(axes, spot, "\n".join(lines), -0.5, va="top", fontsize=6, fontweight="bold")
