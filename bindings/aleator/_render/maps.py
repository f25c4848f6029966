"""Pieces for drawing maps. Importing this module imports Matplotlib."""

import io
import math
import textwrap
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy
from matplotlib import patheffects, rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch, Polygon
from matplotlib.transforms import ScaledTranslation

from aleator._render.plots import plain_text

Point = Sequence[float]

SEA = "#D7E7F0"
LAND = "#EFE9D8"
INK = "#2B2B2B"


def rendered(draw: Callable[[Axes], None], format: str) -> bytes:
    """The same bytes for the same map."""
    figure = Figure(figsize=(12, 9), dpi=110)
    picture = io.BytesIO()
    with rc_context({"svg.hashsalt": "aleator"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        draw(figure.add_axes((0, 0, 1, 1)))
        # Left to find its own edges, savefig would draw everything twice.
        edges = figure.get_tightbbox(FigureCanvasAgg(figure).get_renderer()).padded(0.1)  # type: ignore[no-untyped-call]
        figure.savefig(
            picture, format=format, bbox_inches=edges, metadata={"Date": None} if format == "svg" else None
        )
    return picture.getvalue()


def frame(axes: Axes, title: str, points: Iterable[Point], margin: float) -> None:
    """A sea that holds these points. North is up."""
    xs, ys = zip(*points, strict=True)
    axes.set(xlim=(min(xs) - margin, max(xs) + margin), ylim=(min(ys) - margin, max(ys) + margin))
    axes.set(aspect="equal", facecolor=SEA, xticks=[], yticks=[])
    axes.set_title(textwrap.fill(plain_text(title), 100))


def regions(points: Sequence[Point], reach: float) -> list[list[Point]]:
    """For each point, the outline of the ground within `reach` that is nearer to it than to any other."""
    outlines = []
    for centre in points:
        x, y = centre
        angles = (math.tau * step / 24 for step in range(24))
        outline: list[Point] = [(x + reach * math.cos(a), y + reach * math.sin(a)) for a in angles]
        for other in points:
            if 0 < math.dist(centre, other) < 2 * reach:
                outline = _nearer_half(outline, centre, other)
        outlines.append(outline)
    return outlines


def _nearer_half(outline: list[Point], centre: Point, other: Point) -> list[Point]:
    past = [math.dist(corner, centre) ** 2 - math.dist(corner, other) ** 2 for corner in outline]
    kept: list[Point] = []
    for at, corner in enumerate(outline):
        if past[at - 1] * past[at] < 0:
            share = past[at - 1] / (past[at - 1] - past[at])
            kept.append([a + share * (b - a) for a, b in zip(outline[at - 1], corner, strict=True)])
        if past[at] <= 0:
            kept.append(corner)
    return kept


def laid_out(count: int, links: Sequence[tuple[int, int]]) -> list[Point]:
    """Places for a connected map that gives none, by stress majorization: each link is about 1 long."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import shortest_path

    if count < 3:
        return [(at, 0) for at in range(count)]
    apart = shortest_path(
        coo_array(([1] * len(links), tuple(zip(*links, strict=True))), (count, count)),
        "D",
        False,
        False,
        True,
    )
    centring = numpy.eye(count) - 1 / count
    sizes, directions = numpy.linalg.eigh(-centring @ apart**2 @ centring / 2)
    places = directions[:, -2:] * numpy.sqrt(numpy.abs(sizes[-2:]))
    places += numpy.random.default_rng(0).normal(
        0, 0.05, places.shape
    )  # Parts those with the same neighbours.
    weights = numpy.divide(1, apart**2, out=numpy.zeros_like(apart), where=apart > 0)[..., None]
    for _ in range(40):
        gaps = places[:, None] - places
        wanted = places + gaps * (apart / (numpy.linalg.norm(gaps, axis=2) + 1e-9))[..., None]
        places = (places + (weights * wanted).sum(axis=1) / weights.sum(axis=1)) / 2
    return [(float(x), float(y)) for x, y in places]


def fill(axes: Axes, outline: Sequence[Point], colour: Any, **style: Any) -> Polygon:
    patch = Polygon(outline, **{"facecolor": colour, "edgecolor": "white", "linewidth": 1.2, **style})
    axes.add_patch(patch)
    return patch


def write(axes: Axes, at: Point, text: str, rise: float = 0, **style: Any) -> None:
    """With a halo, so that it can be read on any ground. `rise` is in points."""
    halo = [patheffects.withStroke(linewidth=2.5, foreground="white")]
    style = {"ha": "center", "va": "center", "fontsize": 8, "color": INK, "zorder": 6, **style}
    lines = "\n".join(map(plain_text, text.split("\n")))
    raised = axes.transData + ScaledTranslation(0, rise / 72, axes.figure.dpi_scale_trans)
    axes.text(at[0], at[1], lines, transform=raised, path_effects=halo, in_layout=False, **style)


def arrow(axes: Axes, start: Point, end: Point, colour: Any, **style: Any) -> None:
    shape: dict[str, Any] = {
        "arrowstyle": "-|>",
        "mutation_scale": 16,
        "linewidth": 2,
        "shrinkA": 9,
        "shrinkB": 9,
        "zorder": 5,
    }
    ends = (start[0], start[1]), (end[0], end[1])
    axes.add_patch(FancyArrowPatch(*ends, color=colour, connectionstyle="arc3,rad=0.15", **shape | style))


def key(axes: Axes, colours: Sequence[tuple[Any, str]], more: Sequence[tuple[Any, str]] = ()) -> None:
    """A legend under the map: a swatch for each colour, and then `more` artists."""
    keys = [*((Patch(facecolor=colour, edgecolor="grey"), name) for colour, name in colours), *more]
    axes.legend(
        [artist for artist, _ in keys],
        [f" {plain_text(textwrap.shorten(name, 40, placeholder='...'))}" for _, name in keys],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=min(len(keys), 5),
        frameon=False,
        fontsize=9,
    )
