"""The lab's plots. Importing this module imports Matplotlib."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.contour import ContourSet
from matplotlib.ticker import MaxNLocator, PercentFormatter

from aleator._analysis.curves import Points
from aleator._analysis.design import LENGTHS
from aleator._analysis.ratings import Matrix
from aleator._render.colours import LINES, outcome_colours
from aleator._render.plots import entitle, legend, plain_text
from aleator._result_classes import Chance
from aleator._results.shapes import Interval

_MOST_TICKS = 17
_MOST_WRITTEN_CELLS = 17 * 17


def plot_points(points: Points, column: str | None, x: str, y: str | None, title: str, axes: Axes) -> None:
    """Curves with 95% bands along one path. Over two, a map of the column, averaged over any other paths."""
    if y is None:
        _plot_curves(points, [column] if column else points.outcomes, x, axes)
    else:
        _plot_surface(points, column or "share", x, y, axes)
    meaning = points.label(y or column) if y or column else "Chance"  # type: ignore[arg-type]
    entitle(axes, title, points.label(x), meaning)


def _plot_curves(points: Points, columns: list[str], x: str, axes: Axes) -> None:
    is_numeric = points.is_numeric(x)
    if is_numeric:
        points = points._replace(rows=sorted(points.rows, key=lambda row: row[x]))
    xs = points.values(x) if is_numeric else list(range(len(points.rows)))
    is_line = is_numeric and len({*xs}) == len(xs) and len(points.paths) == 1
    colours = outcome_colours(points.outcomes)
    keys = []
    for name, marker in zip(columns, cycle("os^Dv")):
        colour = colours.get(name.removesuffix("_losses"), "#009E73")
        low, high = points.values(f"{name}_low"), points.values(f"{name}_high")
        style: dict[str, Any] = {
            "linestyle": LINES.get(name, "-") if is_line else "none",
            "markersize": 4,
            "color": colour,
        }
        (line,) = axes.plot(
            xs, points.values(name), marker="" if is_line and len(xs) > 40 else marker, **style
        )
        if is_line:
            axes.fill_between(xs, low, high, color=colour, alpha=0.25, linewidth=0)
        else:
            axes.vlines(xs, low, high, color=colour)
        keys.append((line, points.label(name)))
    if not is_numeric:
        axes.set_xticks(xs, [plain_text(str(value)) for value in points.values(x)], rotation=40, ha="right")
    if len(columns) > 1:
        legend(axes, keys)
    if points.is_chance(columns[0]):
        axes.set_ylim(-0.02, 1.02)
        axes.axhline(0.5, color="grey", linewidth=0.8, zorder=0)
    if points.is_share(columns[0]):
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _plot_surface(points: Points, column: str, x: str, y: str, axes: Axes) -> None:
    is_chance, are_numbers = points.is_chance(column), points.is_numeric(x) and points.is_numeric(y)
    scale: dict[str, Any] = {"cmap": "PuOr_r", "vmin": 0, "vmax": 1} if is_chance else {"cmap": "viridis"}
    image: ScalarMappable
    contour: Callable[..., ContourSet | None]
    if are_numbers and not points.is_grid(x, y):
        xs, ys, values = map(points.values, (x, y, column))
        image = axes.scatter(xs, ys, c=values, edgecolors="grey", linewidths=0.4, **scale)
        contour = partial(_scattered_contour, axes, xs, ys)
    else:
        means = points.means(column, x, y)
        values = [list(row.values()) for row in means.values()]
        xs, ys = (
            _places(axis, [*ticks], points.is_numeric(path))
            for axis, ticks, path in ((axes.xaxis, next(iter(means.values())), x), (axes.yaxis, means, y))
        )
        image = axes.pcolormesh(xs, ys, values, shading="nearest", **scale)
        contour = partial(_grid_contour, axes, (xs, ys), (points.is_numeric(x), points.is_numeric(y)))
    crosses = is_chance and min(len(xs), len(ys)) > 1 and numpy.nanmin(values) < 0.5 < numpy.nanmax(values)
    if crosses and (even := contour(values, levels=[0.5], colors="black", linewidths=1.2)):
        axes.clabel(even, fmt={0.5: "50%"}, fontsize="small")
    meaning = plain_text(points.label(column)) + ", averaged over the other paths" * (
        len(points.paths) > 2 and points.is_grid(x, y)
    )
    axes.figure.colorbar(
        image,
        ax=axes,
        label=textwrap.fill(meaning, 45),
        format=PercentFormatter(1) if points.is_share(column) else None,
    )


def _grid_contour(
    axes: Axes, places: Sequence[list[Any]], are_numbers: Sequence[bool], values: Any, **style: Any
) -> ContourSet:
    """Nothing lies between two choices, so each keeps its value out to its cell's edges."""
    edges = [[0] if is_number else [-0.499, 0.499] for is_number in are_numbers]
    xs, ys = (numpy.add.outer(*each).ravel() for each in zip(places, edges, strict=True))
    return axes.contour(xs, ys, numpy.kron(values, numpy.ones((len(edges[1]), len(edges[0])))), **style)


def _scattered_contour(
    axes: Axes, xs: list[float], ys: list[float], values: list[float], **style: Any
) -> ContourSet | None:
    """Points that lie in one line have none."""
    if numpy.linalg.matrix_rank(numpy.cov(xs, ys)) < 2:
        return None
    return axes.tricontour(xs, ys, values, **style)


def _places(axis: Axis, values: list[Any], are_numbers: bool) -> list[Any]:
    if are_numbers:
        if all(isinstance(value, int) for value in values):
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        return values
    stride = -(-len(values) // _MOST_TICKS)
    axis.set_ticks(
        range(0, len(values), stride), [plain_text(str(each)) for each in values[::stride]], fontsize="small"
    )
    return list(range(len(values)))


def plot_shares(matrix: Matrix, x: str, y: str, meaning: str, title: str, axes: Axes) -> None:
    """White is even."""
    rows, columns = list(matrix), list(next(iter(matrix.values())))
    values = [list(row.values()) for row in matrix.values()]
    image = axes.imshow(values, cmap="PuOr_r", vmin=0, vmax=1, aspect="auto")
    for axis, names in ((axes.xaxis, columns), (axes.yaxis, rows)):
        stride = -(-len(names) // _MOST_TICKS)
        labels = list(map(plain_text, names[::stride]))
        if axis is axes.xaxis and max(map(len, names)) * len(labels) > 60:
            axis.set_ticks(range(0, len(names), stride), labels, fontsize="small", rotation=45, ha="right")
        else:
            axis.set_ticks(range(0, len(names), stride), labels, fontsize="small")
    if len(rows) * len(columns) <= _MOST_WRITTEN_CELLS and len(columns) <= _MOST_TICKS:
        size = "x-small" if len(columns) > 8 else "medium"
        for down, line in enumerate(values):
            for across, share in enumerate(line):
                colour = "white" if abs(share - 0.5) > 0.3 else "black"
                axes.text(
                    across, down, f"{100 * share:.0f}", ha="center", va="center", size=size, color=colour
                )
    entitle(axes, title, x, y)
    axes.figure.colorbar(image, ax=axes, label=plain_text(meaning), format=PercentFormatter(1))


def plot_effects(bars: Sequence[tuple[str, Interval, bool]], x: str, title: str, axes: Axes) -> None:
    """A tornado chart. Each bar has a label, a size, and whether it is a finding; if not, it is hollow."""
    labels, _, findings = zip(*bars, strict=True)
    for at, (_, size, is_finding) in enumerate(bars):
        colour = "#E08214" if size["p"] >= 0 else "#8073AC"  # The ends of the heat maps' scale.
        axes.barh(at, size["p"], color=colour if is_finding else "white", edgecolor=colour)
        axes.hlines(at, size["low"], size["high"], color="black")
    axes.set_yticks(range(len(labels)), list(map(plain_text, labels)), fontsize="small")
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=""))
    entitle(axes, title, x + ("" if all(findings) else " (hollow: not a finding)"), "")


def plot_spread(chances: Sequence[tuple[str, Interval]], meaning: str, title: str, axes: Axes) -> None:
    """A dot and its interval for each label, beside a line at the first."""
    for at, (_, chance) in enumerate(chances):
        axes.plot([chance["low"], chance["high"]], [at, at], color="black", linewidth=1)
        axes.plot(chance["p"], at, "o", color="#E08214", markersize=5)
    axes.axvline(chances[0][1]["p"], color="grey", linewidth=0.8, zorder=0)
    axes.set_yticks(
        range(len(chances)),
        [textwrap.fill(plain_text(label), 60) for label, _ in chances],
        fontsize="x-small",
    )
    axes.set(xlim=(-0.02, 1.02), ylim=(len(chances) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    entitle(axes, title, meaning, "")


def plot_indices(bars: Mapping[str, tuple[Chance, Chance]], title: str, axes: Axes) -> None:
    """Each label has its first-order index and its total."""
    alone, total = zip(*bars.values(), strict=True)
    keys = []
    for name, indices, colour in (("With others", total, "#F6C99F"), ("Alone", alone, "#E08214")):
        keys.append(
            (axes.barh(range(len(bars)), [max(0, each.p) for each in indices], 0.6, color=colour)[0], name)
        )
    axes.hlines(range(len(bars)), [each.low for each in total], [each.high for each in total], color="black")
    axes.set_yticks(range(len(bars)), list(map(plain_text, bars)))
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    legend(axes, keys[::-1])
    entitle(axes, title, "Share of the variance, with the total's 95% interval", "")


def plot_tuning(
    rows: Sequence[Mapping[str, Any]],
    answer: Mapping[str, Any],
    columns: tuple[str, str],
    names: Mapping[str, str],
    bounds: Mapping[str, tuple[float | None, float | None]],
    axes: Axes,
) -> None:
    """Draws two columns of every point that was tried, and the bounds of those that are targets."""
    keys = []
    for name, chosen, style in (
        ("Tried", [row for row in rows if not row["met"]], {"color": "#999999", "s": 14}),
        ("Meets every target", [row for row in rows if row["met"]], {"color": "#0072B2", "s": 20}),
        ("The answer", [answer], {"color": "#D55E00", "marker": "*", "s": 180}),
    ):
        if chosen:
            keys.append((axes.scatter(*([row[each] for row in chosen] for each in columns), **style), name))  # type: ignore[arg-type]
    for column, axis, rule in zip(
        columns, (axes.xaxis, axes.yaxis), (axes.axvline, axes.axhline), strict=True
    ):
        for end in {*bounds.get(column, ())} - {None}:
            rule(end, color="black", linewidth=0.8, linestyle=":")
        if column in bounds and column not in LENGTHS:
            axis.set_major_formatter(PercentFormatter(1))
    legend(axes, keys)
    entitle(axes, "The points that were tried. Dotted lines are targets", *(names[each] for each in columns))
