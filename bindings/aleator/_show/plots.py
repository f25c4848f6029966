"""Matplotlib pieces. Importing this module imports Matplotlib."""

import textwrap
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter, ScalarFormatter

from aleator._show.colours import COLOURS, LINES
from aleator._show.odds import anyone_falls, chance_cells, outcome_name
from aleator._show.text import printable
from aleator._system import Json, View


def new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")[1]


def label(axes: Axes, title: str, x: str, y: str, keys: Sequence[tuple[Artist, str]]) -> None:
    """Users' names stay text: a dollar sign starts no formula."""
    axes.set_title(textwrap.fill(printable(title), 66), parse_math=False, fontsize="medium")
    axes.set(xlabel=x, ylabel=y)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(EngFormatter(sep="") if axes.get_xlim()[1] > 10_000 else ScalarFormatter())
    axes.spines[["top", "right"]].set_visible(False)
    legend = axes.legend(
        [artist for artist, _ in keys], [f" {printable(name)}" for _, name in keys], frameon=False
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def plot_odds(odds: Json, view: View, axes: Axes) -> None:
    """The chance of at least so many needs no bins, so it suits armies of any size."""
    if anyone_falls(odds):
        measure = f"{view.loss_unit.capitalize()} lost"
        keys = [
            (_plot_at_least(axes, army["losses"], LINES[side], COLOURS[side]), army["name"])
            for side, army in odds["sides"].items()
        ]
    else:
        measure = view.round_unit.capitalize()
        keys = [(_plot_at_least(axes, odds["rounds"], "-", "black"), "Length")]
    chances = (
        f"{outcome_name(odds, name)} {chance_cells(odds, each)[0]}" for name, each in odds["outcomes"].items()
    )
    basis = "exact" if odds["method"] == "exact" else f"{odds['trials']:,} trials, seed {odds['seed']}"
    label(axes, f"{', '.join(chances)} ({basis})", measure, "Chance of at least this many", keys)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _plot_at_least(axes: Axes, spread: Json, style: str, colour: str) -> Artist:
    values, chances = spread["distribution"]["values"], spread["distribution"]["p"]
    at_least = [1.0, 1.0]
    for chance in chances:
        at_least.append(max(0.0, at_least[-1] - chance))
    steps = [(value, p) for value, p in zip([0, *values], at_least, strict=False) if p > 1e-4]
    steps.append((steps[-1][0], 0.0))
    return axes.step(*zip(*steps, strict=True), style, color=colour, where="pre")[0]
