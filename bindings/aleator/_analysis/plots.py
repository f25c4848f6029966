"""The lab's plots. Importing this module imports Matplotlib."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from aleator._analysis.ratings import Matrix
from aleator._render.colours import LINES, outcome_colours
from aleator._render.odds import whose
from aleator._render.plots import entitle, legend, plain_text
from aleator._results.shapes import Interval

_MOST_TICKS = 17
_MOST_WRITTEN_CELLS = 17 * 17


def plot_sweep(
    rows: Sequence[Mapping[str, Any]], paths: list[str], outcomes: list[str], title: str, axes: Axes
) -> None:
    """Curves with 95% bands for one path. For more, a heat map of the first two, averaged over the rest."""
    if len(paths) > 1:
        cells: dict[str, dict[str, list[float]]] = {}
        for row in rows:
            cells.setdefault(str(row[paths[1]]), {}).setdefault(str(row[paths[0]]), []).append(
                row.get(outcomes[0], math.nan) + row.get("draw", 0) / 2
            )
        matrix = {y: {x: fmean(shares) for x, shares in line.items()} for y, line in reversed(cells.items())}
        rest = f", averaged over {len(paths) - 2} more" * (len(paths) > 2)
        plot_shares(matrix, paths[0], paths[1], f"{whose(outcomes[0])} share{rest}", title, axes)
        return

    (path,) = paths
    numeric = all(type(row[path]) in {int, float} for row in rows)
    rows = sorted(rows, key=lambda row: row[path]) if numeric else rows
    xs = [row[path] for row in rows] if numeric else list(range(len(rows)))
    keys = []
    for (name, colour), marker in zip(outcome_colours(outcomes).items(), cycle("os^Dv")):
        p, low, high = (
            [row.get(name + suffix, math.nan) for row in rows] for suffix in ("", "_low", "_high")
        )
        style = LINES.get(name, "-") if numeric else "none"
        shown = marker if len(rows) <= 40 else ""
        (line,) = axes.plot(xs, p, linestyle=style, marker=shown, markersize=4, color=colour)
        if numeric:
            axes.fill_between(xs, low, high, color=colour, alpha=0.25, linewidth=0)
        else:
            axes.vlines(xs, low, high, color=colour)
        keys.append((line, name))
    if not numeric:
        axes.set_xticks(xs, [plain_text(str(row[path])) for row in rows], rotation=40, ha="right")
    entitle(axes, title, path, "Chance")
    legend(axes, keys)
    axes.set_ylim(-0.02, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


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
    axes.figure.colorbar(image, ax=axes, label=meaning, format=PercentFormatter(1))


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


def plot_spread(chances: Sequence[tuple[str, Interval]], meaning: str, axes: Axes) -> None:
    """A dot and its interval for each label, beside a line at the first."""
    for at, (_, chance) in enumerate(chances):
        axes.plot([chance["low"], chance["high"]], [at, at], color="black", linewidth=1)
        axes.plot(chance["p"], at, "o", color="#E08214", markersize=5)
    axes.axvline(chances[0][1]["p"], color="grey", linewidth=0.8, zorder=0)
    axes.set_yticks(range(len(chances)), [plain_text(label) for label, _ in chances], fontsize="x-small")
    axes.set(xlim=(-0.02, 1.02), ylim=(len(chances) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    entitle(axes, "One change at a time, with 95% intervals", meaning, "")
