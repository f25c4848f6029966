"""Matplotlib pieces. Importing this module imports Matplotlib."""

import textwrap
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter, ScalarFormatter

from aleator._errors import printable
from aleator._render.colours import COLOURS, LINES, outcome_colours
from aleator._render.odds import army_names, chance_cells, outcome_label, outcome_name
from aleator._results.shapes import OddsData, ReportData, Spread
from aleator._results.view import View


def new_axes() -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(8, 4.5), layout="constrained")[1]


def plain_text(text: str) -> str:
    """Users' names stay text: a dollar sign starts no formula."""
    return printable(text).replace("$", r"\$")


def entitle(axes: Axes, title: str, x: str, y: str) -> None:
    axes.set_title(textwrap.fill(plain_text(title), 66), fontsize="medium")
    axes.set(xlabel=plain_text(x), ylabel=plain_text(y))
    axes.spines[["top", "right"]].set_visible(False)


def legend(axes: Axes, keys: Sequence[tuple[Artist, str]]) -> None:
    # Matplotlib hides a label that starts with an underscore.
    axes.legend(
        [artist for artist, _ in keys], [f" {plain_text(name)}" for _, name in keys], edgecolor="none"
    )


def label(axes: Axes, title: str, x: str, y: str, keys: Sequence[tuple[Artist, str]]) -> None:
    """Labels a plot that has counts along the bottom."""
    entitle(axes, title, x, y)
    legend(axes, keys)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(EngFormatter(sep="") if axes.get_xlim()[1] > 10_000 else ScalarFormatter())


def plot_report(report: ReportData, view: View, axes: Axes) -> None:
    """Shows what each side had at the start of a battle, and after each round."""
    if view.is_campaign:
        view.plot_map(report, axes)
        return
    left = view.strengths_by_round(report)
    marker = "o" if report["rounds"] <= 20 else None
    keys = [
        (axes.plot(left[side], LINES[side], marker=marker, color=COLOURS[side])[0], army["name"])
        for side, army in report["sides"].items()
    ]
    label(
        axes,
        outcome_name(report, report["winner"]),
        view.steps_of(report),
        f"{view.loss_unit.capitalize()} left",
        keys,
    )
    axes.set_ylim(0, 1.05 * max(map(max, left.values())))


def plot_odds(odds: OddsData, view: View, column: str, axes: Axes) -> None:
    basis = "exact" if odds["method"] == "exact" else f"{odds['trials']:,} trials, seed {odds['seed']}"
    title = f"{' against '.join(army_names(odds).values()) or odds['setting']['name']} ({basis})"
    if column == "outcomes":
        _plot_chances(odds, title, axes)
    else:
        _plot_spread(odds, view, column, title, axes)


def _plot_chances(odds: OddsData, title: str, axes: Axes) -> None:
    colours = outcome_colours(odds["outcomes"])
    for at, (name, chance) in enumerate(odds["outcomes"].items()):
        axes.barh(at, chance["p"], 0.6, color=colours[name])
        axes.hlines(at, chance["low"], chance["high"], color="black")
        axes.annotate(
            chance_cells(odds, chance)[0],
            (chance["high"], at),
            (5, 0),
            textcoords="offset points",
            va="center",
        )
    axes.set_yticks(
        range(len(colours)), [plain_text(outcome_label(name, army_names(odds))) for name in colours]
    )
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    entitle(axes, title, "Chance" + ", with its 95% interval" * bool(odds["trials"]), "")


def _plot_spread(odds: OddsData, view: View, column: str, title: str, axes: Axes) -> None:
    """The chance of at least so many needs no bins, so it suits armies of any size."""
    if column == "losses":
        measure = f"{view.loss_unit.capitalize()} lost"
        keys = [
            (_plot_at_least(axes, army["losses"], LINES[side], COLOURS[side]), army["name"])
            for side, army in odds["sides"].items()
        ]
    else:
        measure = view.round_unit.capitalize()
        keys = [(_plot_at_least(axes, odds["rounds"], "-", "black"), "Length")]
    label(axes, title, measure, "Chance of at least this many", keys)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _plot_at_least(axes: Axes, spread: Spread, style: str, colour: str) -> Artist:
    values, chances = spread["distribution"]["values"], spread["distribution"]["p"]
    at_least = [1.0, 1.0]
    for chance in chances:
        at_least.append(max(0.0, at_least[-1] - chance))
    steps = [(value, p) for value, p in zip([0, *values], at_least, strict=False) if p > 1e-4]
    steps.append((steps[-1][0], 0.0))
    return axes.step(*zip(*steps, strict=True), style, color=colour, where="pre")[0]
