"""The map: areas, borders and sea routes, and each army with its last moves."""

import math
import statistics
from collections.abc import Iterator
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from aleator._render import maps
from aleator._render.maps import Point
from aleator._systems.four_emperors import coast
from aleator._systems.four_emperors.names import NOWHERE, Cast, date_of, standing_of, turn_played
from aleator._systems.four_emperors.shapes import Event, Scene, Setting

_COLOURS = {
    "emperor": "#6A2C91",
    "loyal": "#B79AD1",
    "usurper": "#D55E00",
    "rebel": "#F2B27E",
    "governor": "#8A8A8A",
}
_ROUTES: dict[Literal["land", "sea"], dict[str, Any]] = {
    "land": {"color": "#9A8A62", "linewidth": 1.1},
    "sea": {"color": "#2F7DB5", "linewidth": 1.2, "linestyle": (0, (3, 2))},
}
_BATTLE: dict[str, Any] = {
    "marker": (10, 1, 0),
    "color": "#F0E442",
    "markeredgecolor": maps.INK,
    "linestyle": "",
}
_BARBARICUM = "#DCDDD3"
_PROVINCE = "#F4E9C9"
# A degree of longitude is this much shorter than one of latitude, at Rome.
_NARROWING = 0.75


def draw(scene: Scene, axes: Axes) -> None:
    setting, game = scene.setting, scene.state["game"]
    narrowing = _NARROWING if setting["coast"] else 1
    places: list[Point] = [(area["at"][0] * narrowing, area["at"][1]) for area in setting["areas"]]
    spacing = statistics.median(
        min((math.dist(at, other) for other in places if other != at), default=1) for at in places
    )
    maps.frame(axes, _title(scene), places, 1.1 * spacing)
    _ground(axes, setting, places, spacing)
    _areas(axes, setting, places)
    for seat, start, end in _moves(scene.events):
        maps.arrow(axes, places[start], places[end], _COLOURS.get(standing_of(game, seat), maps.INK))
    fought = [event["area"] for event in scene.events if event["type"] == "battle"]
    for area in sorted({*fought, *(clash["area"] for clash in game["clashes"])}):
        axes.plot(*places[area], markersize=27, zorder=4, **_BATTLE)
    _armies(axes, scene, places)
    lines = {
        "land border": _ROUTES["land"],
        "sea route": _ROUTES["sea"],
        "battle": _BATTLE | {"markersize": 13},
    }
    keys = [(Line2D([], [], **style), name) for name, style in lines.items()]
    maps.key(axes, [(colour, name) for name, colour in _COLOURS.items()], keys)


def _areas(axes: Axes, setting: Setting, places: list[Point]) -> None:
    for at, area in enumerate(setting["areas"]):
        for way, style in _ROUTES.items():
            for other in area[way]:
                if other > at:
                    axes.plot(*zip(places[at], places[other], strict=True), zorder=3, **style)
        marker, size = ("s", 6) if at == setting["rome"] else ("o", 3.5)
        axes.plot(*places[at], marker=marker, markersize=size, color=maps.INK, zorder=4)
        maps.write(axes, places[at], area["name"].replace(" ", "\n", 1), rise=-10, va="top", fontsize=7.5)


def _title(scene: Scene) -> str:
    game = scene.state["game"]
    played = turn_played(scene.state)
    if not scene.events:
        return f"{scene.setting['name']}: the {date_of(game['turn'])}"
    is_done = played < game["turn"] or game["phase"] == "over"
    return f"{scene.setting['name']}: {'after' if is_done else 'during'} the {date_of(played)}"


def _ground(axes: Axes, setting: Setting, places: list[Point], spacing: float) -> None:
    """It has no borders, since only the routes say which areas touch."""
    if not setting["coast"]:
        for outline in maps.regions(places, spacing):
            maps.fill(axes, outline, _PROVINCE, edgecolor=_PROVINCE)
        return
    empire, *lands = (
        [(x * _NARROWING, y) for x, y in outline] for outline in (coast.empire(), *coast.lands())
    )
    land = Path.make_compound_path(*(Path([*outline, outline[0]], closed=True) for outline in lands))
    shore = axes.add_patch(PathPatch(land, facecolor=_BARBARICUM, linewidth=0))
    # SVG takes only one clip, so the Nile is cut off at the frame by hand.
    empire = [(x, max(y, axes.get_ylim()[0])) for x, y in empire]
    provinces = maps.fill(axes, empire, _PROVINCE, edgecolor="#B5483A", linewidth=0.9)
    provinces.set_clip_path(shore)
    provinces.set_clip_box(axes.bbox)
    axes.add_patch(PathPatch(land, fill=False, edgecolor="#8FA9B8", linewidth=0.7, zorder=2))


def _moves(events: list[Event]) -> Iterator[tuple[int, int, int]]:
    for event in events:
        if event["type"] == "marches" and event["via"] != NOWHERE:
            yield event["player"], event["from"], event["via"]
            if not event["halted"]:
                yield event["player"], event["via"], event["to"]
        elif event["type"] in {"marches", "escapes", "retreats"}:
            yield event["player"], event["from"], event["to"]


def _armies(axes: Axes, scene: Scene, places: list[Point]) -> None:
    game = scene.state["game"]
    names, fallen, seen = Cast(scene.setting, game).players, [], set()
    for seat, player in enumerate(game["players"]):
        standing, area, army = standing_of(game, seat), player["area"], player["army"]
        if area == NOWHERE:
            fallen.append(f"{names[seat][:30]}: {standing}")
            continue
        box = {
            "boxstyle": "round,pad=0.25",
            "facecolor": "white",
            "edgecolor": _COLOURS[standing],
            "linewidth": 2,
        }
        label = f"{names[seat][:30]} {army['morale']}/{army['full_morale']}"
        maps.write(
            axes,
            places[area],
            label,
            rise=34 if area in seen else 17,
            fontsize=8.5,
            fontweight="bold",
            bbox=box,
            zorder=8,
        )
        marker, size = ("*", 17) if standing in {"emperor", "usurper"} else ("o", 11)
        axes.plot(
            *places[area],
            color=_COLOURS[standing],
            markeredgecolor=maps.INK,
            fillstyle="left" if area in seen else "full",
            zorder=7,
            marker=marker,
            markersize=size,
        )
        seen.add(area)
    score = [f"Raids: barbarians {game['barbarian_score']}, Rome {game['roman_score']}"] * bool(fallen)
    notes = "\n".join(["Figures are morale, out of full.", *score, *fallen])
    corner = axes.get_xlim()[1], axes.get_ylim()[1]
    maps.write(axes, corner, notes.replace("\n", "  \n") + "  ", rise=-6, ha="right", va="top", fontsize=9)
