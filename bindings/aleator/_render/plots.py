"""Matplotlib pieces. Importing this module imports Matplotlib."""

import textwrap
from collections.abc import Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter, ScalarFormatter

from aleator._errors import printable
from aleator._render.colours import COLOURS, LINES, outcome_colours
from aleator._render.odds import anyone_falls, chance_cells, outcome_name
from aleator._results.shapes import OddsData, ReportData, Side, Spread
from aleator._results.view import View


def new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(8, 5), layout="constrained")[1]


def plain_text(text: str) -> str:
    """Users' names stay text: a dollar sign starts no formula."""
    return printable(text).replace("$", r"\$")


def entitle(axes: Axes, title: str, x: str, y: str) -> None:
    axes.set_title(textwrap.fill(plain_text(title), 66), fontsize="medium")
    axes.set(xlabel=plain_text(x), ylabel=plain_text(y))
    axes.spines[["top", "right"]].set_visible(False)


def legend(axes: Axes, keys: Sequence[tuple[Artist, str]]) -> None:
    # Matplotlib hides a label that starts with an underscore.
    axes.legend([artist for artist, _ in keys], [f" {plain_text(name)}" for _, name in keys], frameon=False)


def label(axes: Axes, title: str, x: str, y: str, keys: Sequence[tuple[Artist, str]]) -> None:
    """Labels a plot that has counts along the bottom."""
    entitle(axes, title, x, y)
    legend(axes, keys)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(EngFormatter(sep="") if axes.get_xlim()[1] > 10_000 else ScalarFormatter())


def plot_strengths(
    report: ReportData,
    strengths: Mapping[Side, Sequence[int]],
    axes: Axes,
    x: str,
    y: str,
    marker: str | None = "o",
) -> None:
    """Shows what each side had at the start of a battle, and after each round."""
    keys = [
        (axes.plot(strengths[side], LINES[side], marker=marker, color=COLOURS[side])[0], army["name"])
        for side, army in report["sides"].items()
    ]
    label(axes, outcome_name(report, report["winner"]), x, y, keys)
    axes.set_ylim(bottom=0)


def plot_odds(odds: OddsData, view: View, axes: Axes) -> None:
    basis = "exact" if odds["method"] == "exact" else f"{odds['trials']:,} trials, seed {odds['seed']}"
    if view.is_campaign:
        _plot_seats(odds, basis, axes)
    else:
        _plot_losses(odds, view, basis, axes)


def _plot_seats(odds: OddsData, basis: str, axes: Axes) -> None:
    colours = outcome_colours(odds["outcomes"])
    for at, (name, chance) in enumerate(odds["outcomes"].items()):
        axes.barh(at, chance["p"], color=colours[name])
        axes.hlines(at, chance["low"], chance["high"], color="black")
    axes.set_yticks(range(len(colours)), list(map(plain_text, colours)))
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    entitle(axes, f"{odds['setting']['name']} ({basis})", "Chance of winning, with its 95% interval", "")


def _plot_losses(odds: OddsData, view: View, basis: str, axes: Axes) -> None:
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
    label(axes, f"{', '.join(chances)} ({basis})", measure, "Chance of at least this many", keys)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _plot_at_least(axes: Axes, spread: Spread, style: str, colour: str) -> Artist:
    values, chances = spread["distribution"]["values"], spread["distribution"]["p"]
    at_least = [1.0, 1.0]
    for chance in chances:
        at_least.append(max(0.0, at_least[-1] - chance))
    steps = [(value, p) for value, p in zip([0, *values], at_least, strict=False) if p > 1e-4]
    steps.append((steps[-1][0], 0.0))
    return axes.step(*zip(*steps, strict=True), style, color=colour, where="pre")[0]
