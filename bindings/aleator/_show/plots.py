"""Matplotlib pieces. Importing this module imports Matplotlib."""

import textwrap
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from aleator._show.colours import COLOURS, LINES
from aleator._show.odds import chance_cells, outcome_name
from aleator._show.text import printable
from aleator._system import SIDES, Json, View


def new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")[1]


def label(axes: Axes, title: str, x: str, y: str, keys: Sequence[tuple[Artist, str]]) -> None:
    """Users' names stay text: a dollar sign starts no formula."""
    axes.set_title(textwrap.fill(printable(title), 80), parse_math=False, fontsize="medium")
    axes.set(xlabel=x, ylabel=y)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    legend = axes.legend(
        [artist for artist, _ in keys], [f" {printable(name)}" for _, name in keys], frameon=False
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def plot_odds(odds: Json, view: View, axes: Axes) -> None:
    """The chance of losing at least so many needs no bins, so it suits armies of any size."""
    keys = []
    for side in SIDES:
        distribution = odds["sides"][side]["losses"]["distribution"]
        values, chances = distribution["values"], distribution["p"]
        at_least = [1.0, 1.0]
        for chance in chances:
            at_least.append(max(0.0, at_least[-1] - chance))
        (line,) = axes.step([0, *values, values[-1]], at_least, LINES[side], color=COLOURS[side], where="pre")
        keys.append((line, odds["sides"][side]["name"]))
    chances_shown = (
        f"{outcome_name(odds, name)} {chance_cells(odds, c)[0]}" for name, c in odds["outcomes"].items()
    )
    basis = "exact" if odds["method"] == "exact" else f"{odds['trials']:,} trials, seed {odds['seed']}"
    title = f"{', '.join(chances_shown)} ({basis})"
    label(axes, title, f"{view.loss_unit.capitalize()} lost", "Chance of losing at least this many", keys)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
