"""The map as a picture. Importing this module imports Matplotlib."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, get_args

import numpy
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from aleator._render import maps
from aleator._render.colours import seat_colour
from aleator._render.plots import plain_text
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.chart import COLUMN, grid_point
from aleator._systems.de_excidio.names import NEAR, NOBODY, Cast
from aleator._systems.de_excidio.shapes import Scene

# A hex is 1 from its top to its bottom.
_ACROSS = math.sqrt(3) / 2
_CORNERS = numpy.array(
    [(math.cos(math.tau * at / 6), math.sin(math.tau * at / 6)) for at in range(6)]
) / math.sqrt(3)
_INCHES_A_HEX = 0.33
_LEGIBLE_POINTS = 16
"""Hexes smaller than this carry no numbers or names."""

_GROUND = dict(
    zip(
        core.TERRAIN_LETTERS,
        (
            "#F4EDD2",
            "#E0EBC4",
            "#BBDBA6",
            "#DECBA2",
            "#8DBB86",
            "#B5D6CF",
            "#BBA892",
            "#8FA58C",
            "#77716E",
            maps.SEA,
        ),
        strict=True,
    )
)
_ROAD = "#8A5A2B"
_SIGNS = {
    "tower": ("^", 0.28, maps.INK),
    "fort": ("s", 0.25, maps.INK),
    "fortress": ("X", 0.44, maps.INK),
    "villa": ("d", 0.22, "white"),
    "village": ("o", 0.2, "white"),
    "town": ("o", 0.33, "white"),
    "capital": ("*", 0.54, "#FFD92F"),
    "city": ("8", 0.46, "#B2182B"),
    "fort_ruins": ("s", 0.25, "#BBBBBB"),
    "city_ruins": ("8", 0.4, "#BBBBBB"),
    "hillfort": ("^", 0.34, "#C9A0DC"),
    "monastery": ("P", 0.36, "#C9A0DC"),
    "mine": ("v", 0.33, "#FFD92F"),
}


def centre(hex: int) -> tuple[float, float]:
    column, half_rows = grid_point(hex)
    return column * _ACROSS, -half_rows / 2


def draw_poster(scene: Scene, axes: Axes) -> None:
    """Makes the figure large enough for every hex to carry its number."""
    rows = scene.setting["map"]["terrain"]
    width, height = (len(rows[0]) + 1) * _ACROSS, len(rows) + 1.5
    inches = max(_INCHES_A_HEX, 8 / max(width, height))
    figure = axes.figure
    assert isinstance(figure, Figure)
    figure.set_layout_engine("none")
    figure.set_size_inches(width * inches, height * inches)
    axes.set_position((0, 0, 1, 1))
    draw(scene, axes)


def draw_close_up(scene: Scene, army: int, axes: Axes) -> None:
    cast, hex = Cast(scene.setting), scene.state["game"]["armies"][army]["hex"]
    (x, y), figure = centre(hex), axes.figure
    assert isinstance(figure, Figure)
    figure.set_size_inches(7, 7)
    corners = [(x + side * NEAR * _ACROSS, y + side * NEAR) for side in (-1, 1)]
    maps.frame(axes, f"{cast.armies[army]} at {cast.place(hex)}. North is 12 o'clock.", corners, 0.6)
    _Pen(axes).everything(scene, cast)


def draw(scene: Scene, axes: Axes) -> None:
    cast, game, chart = Cast(scene.setting), scene.state["game"], scene.setting["map"]
    rows = chart["terrain"]
    played = game["round"] - (game["phase"] in {"marches", "over"})
    scores = ", ".join(f"{name} {score}" for name, score in zip(cast.factions, game["scores"], strict=True))
    title = f"{scene.setting['name']}: {f'round {played}' if played else 'the start'}"
    maps.frame(axes, title, [(0, 0.25), ((len(rows[0]) + 1) * _ACROSS, -len(rows) - 0.75)], 0)
    pen = _Pen(axes)
    axes.title.set(
        text=f"{axes.get_title()}\n{plain_text(chart['name'])}. Victory points: {plain_text(scores)}",
        fontsize=pen.caption * 1.2,
    )
    pen.everything(scene, cast)
    pen.key(cast)


class _Pen:
    """It takes sizes in hexes."""

    def __init__(self, axes: Axes) -> None:
        self._axes = axes
        box, (left, right), (bottom, top) = axes.get_position(original=True), axes.get_xlim(), axes.get_ylim()
        self._frame = left, right, bottom, top
        width, height = numpy.array(axes.figure.bbox.size) * 72 / axes.figure.dpi
        self._points = float(min(width * box.width / (right - left), height * box.height / (top - bottom)))
        self._is_large = self._points >= _LEGIBLE_POINTS
        self.caption = min(18.0, max(7.0, self._points * (right - left) / 80))

    def everything(self, scene: Scene, cast: Cast) -> None:
        game, chart = scene.state["game"], scene.setting["map"]
        self.ground(chart["terrain"])
        self.control(cast, game)
        self.lines([[centre(hex) for hex in road["hexes"]] for road in chart["roads"]], 0.06, _ROAD, zorder=2)
        self.structures(cast)
        self.armies(game)

    def shows(self, hex: int, margin: float = 0) -> bool:
        (x, y), (left, right, bottom, top) = centre(hex), self._frame
        return left - margin <= x <= right + margin and bottom - margin <= y <= top + margin

    def hexes(self, hexes: Sequence[int], size: float, **style: Any) -> None:
        centres = numpy.array([centre(hex) for hex in hexes]).reshape(-1, 1, 2)
        self._axes.add_collection(PolyCollection(centres + size * _CORNERS, **style), autolim=False)

    def lines(self, lines: Sequence[ArrayLike], width: float, colour: str, **style: Any) -> None:
        style = {"linewidths": max(0.5, width * self._points), "colors": colour, "capstyle": "round", **style}
        self._axes.add_collection(LineCollection(lines, **style), autolim=False)

    def marks(
        self, points: Sequence[Sequence[float]], marker: str | Path, size: float, colour: str, **style: Any
    ) -> None:
        style = {"markeredgecolor": maps.INK, "markeredgewidth": 0.025 * self._points, "zorder": 3, **style}
        xs, ys = zip(*points, strict=True)
        self._axes.plot(
            xs,
            ys,
            linestyle="",
            marker=marker,
            markersize=size * self._points,
            color=colour,
            scalex=False,
            scaley=False,
            **style,
        )

    def ground(self, rows: list[str]) -> None:
        letters = {
            column * COLUMN + row: letter
            for row, text in enumerate(rows, 1)
            for column, letter in enumerate(text, 1)
            if letter != "." and self.shows(column * COLUMN + row, 1)
        }
        colours = [_GROUND[letter] for letter in letters.values()]
        self.hexes(list(letters), 1.12, facecolors="#6F94AD", linewidths=0)
        self.hexes(
            list(letters), 1, facecolors=colours, edgecolors="#00000030", linewidths=0.015 * self._points
        )
        if not self._is_large:
            return
        # As markers, each pair of digits is drawn once and stamped: thousands of texts would take seconds.
        stamps = defaultdict(list)
        for hex in letters:
            x, y = centre(hex)
            for number, shift in zip(divmod(hex, COLUMN), (-0.145, 0.145), strict=True):
                stamps[number].append((x + shift, y + 0.34))
        for number, points in stamps.items():
            digits = TextPath((0, 0), f"{number:02}", size=1).transformed(
                Affine2D().translate(-0.636, -0.365)
            )
            size = 2 * 0.225 * float(numpy.abs(digits.vertices).max())
            self.marks(
                points,
                Path(digits.vertices, digits.codes),
                size,
                "#4A4A4A",
                markeredgewidth=0,
                zorder=2.5,
                snap=False,
            )

    def control(self, cast: Cast, game: core.State) -> None:
        held = {
            cast.structures[at]["hex"]: seat_colour(owner)
            for at, owner in enumerate(game["owners"])
            if owner != NOBODY
        }
        self.hexes(list(held), 1, facecolors=list(held.values()), alpha=0.55, linewidths=0)
        for seat, faction in enumerate(cast.setting["seats"]):
            starts = [cast.structures[at]["hex"] for at in faction["starts"]]
            self.hexes(
                starts,
                1.08,
                facecolors="none",
                edgecolors=seat_colour(seat),
                linewidths=0.12 * self._points,
                zorder=2.2,
            )

    def structures(self, cast: Cast) -> None:
        for kind, (marker, size, colour) in _SIGNS.items():
            if points := [centre(each["hex"]) for each in cast.structures if each["kind"] == kind]:
                self.marks(points, marker, size, colour)
        starts = {at for faction in cast.setting["seats"] for at in faction["starts"]}
        for at, structure in enumerate(cast.structures) if self._is_large else ():
            if not self.shows(structure["hex"], -0.4):
                continue
            x, y = centre(structure["hex"])
            halo = [patheffects.withStroke(linewidth=0.07 * self._points, foreground="white")]
            name = plain_text(structure["name"].partition(" (")[0][:30])
            text = self._axes.text(
                x, y - 0.46, name, ha="center", color=maps.INK, zorder=4.7, path_effects=halo
            )
            text.set(
                fontsize=0.27 * self._points, fontweight="bold" if at in starts else "normal", in_layout=False
            )

    def armies(self, game: core.State) -> None:
        size = 0.66 if self._is_large else max(0.66, 9 / self._points)
        stacks = defaultdict(list)
        for at, army in enumerate(game["armies"]):
            stacks[army["hex"]].append(at)
        for at, army in enumerate(game["armies"]):
            colour, stack = seat_colour(army["faction"]), stacks[army["hex"]]
            # Paths along one road lie side by side.
            path = numpy.array([centre(hex) for hex in army["path"]]) + (at % 3 - 1) * 0.1
            self.lines([path], 0.26, "white", zorder=4.4)
            self.lines([path], 0.16, colour, zorder=4.5)
            self.marks(path[:1].tolist(), "o", 0.3, colour, zorder=4.6, markeredgecolor="white")
            if army["hex"] != army["path"][-1]:
                self.lines(
                    [[path[-1], centre(army["hex"])]], 0.09, colour, zorder=4.5, linestyles=[(0, (1, 2))]
                )
                self.marks(
                    path[-1:].tolist(),
                    "s",
                    0.4,
                    "white",
                    zorder=4.6,
                    markeredgecolor=colour,
                    markeredgewidth=0.1 * self._points,
                )
            x, y = centre(army["hex"])
            x += (stack.index(at) - (len(stack) - 1) / 2) * size
            self.marks([(x, y - 0.08)], "s", size, colour, zorder=5, markeredgewidth=0.05 * self._points)
            text = self._axes.text(x, y - 0.08 - 0.05 * size, str(at + 1), ha="center", va="center", zorder=6)
            text.set_visible(self.shows(army["hex"]))
            text.set(color="white", fontweight="bold", fontsize=0.68 * size * self._points)
        if game["engagements"]:
            fields = [each["hex"] for each in game["engagements"]]
            self.marks(
                [centre(hex) for hex in fields],
                "o",
                1.5,
                "none",
                zorder=4.8,
                markeredgecolor="#C00000",
                markeredgewidth=0.09 * self._points,
            )

    def key(self, cast: Cast) -> None:
        def sign(marker: str, size: float, colour: str, edge: str = maps.INK) -> Line2D:
            return Line2D(
                [],
                [],
                linestyle="",
                marker=marker,
                markersize=2.4 * size * self.caption,
                color=colour,
                markeredgecolor=edge,
            )

        armies = [(sign("s", 0.45, seat_colour(seat)), name) for seat, name in enumerate(cast.factions)]
        more = [
            (sign("H", 0.55, "none", "grey"), "starting point"),
            (Line2D([], [], color="grey", linewidth=self.caption / 4), "march"),
            (
                Line2D([], [], color="grey", linewidth=self.caption / 6, linestyle=":"),
                "retreat, or after battle",
            ),
            (sign("o", 0.55, "none", "#C00000"), "engagement"),
        ]
        if self._is_large:
            more.append((Line2D([], [], color=_ROAD), "road"))
            more += [
                (sign("H", 0.55, colour, "grey"), name.replace("_", " "))
                for name, colour in zip(get_args(core.Terrain), _GROUND.values(), strict=True)
            ]
            more += [(sign(*look), kind.replace("_", " ")) for kind, look in _SIGNS.items()]
        artists, names = zip(*armies, *more, strict=True)
        self._axes.legend(
            artists,
            [f" {plain_text(name[:40])}" for name in names],
            frameon=False,
            fontsize=self.caption * 0.85,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=6 if self._is_large else 3,
        )
