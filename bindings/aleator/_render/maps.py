"""Pieces for drawing maps. Importing this module imports Matplotlib."""

import io
import re
import textwrap
import threading
import warnings
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import shapely
from matplotlib import patheffects
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch, Polygon
from matplotlib.transforms import ScaledTranslation
from shapely.ops import substring

from aleator._render.plots import plain_text

Point = Sequence[float]

SEA = "#D7E7F0"
LAND = "#EFE9D8"
INK = "#2B2B2B"

_DRAWING = threading.Lock()  # Neither Matplotlib nor a filter of warnings is safe on two threads.
_RANDOM_ID = re.compile(rb'(?:(?<=id=")|(?<=="#)|(?<=url\(#))(?:[mph]|image)[0-9a-f]{10}(?=[")])')


def rendered(draw: Callable[[Axes], None], format: str) -> bytes:
    """The same map always gives the same bytes."""
    figure = Figure(figsize=(12, 9), dpi=110)
    picture = io.BytesIO()
    with _DRAWING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        draw(figure.add_axes((0, 0, 1, 1)))
        # Left to find its own edges, savefig would draw everything twice.
        edges = figure.get_tightbbox(FigureCanvasAgg(figure).get_renderer()).padded(0.1)  # type: ignore[no-untyped-call]
        figure.savefig(
            picture, format=format, bbox_inches=edges, metadata={"Date": None} if format == "svg" else None
        )
    if format != "svg":
        return picture.getvalue()
    # Matplotlib's ids are random unless a global setting is changed. A checksum keeps two maps on a page apart.
    svg = picture.getvalue()
    stem = zlib.crc32(_RANDOM_ID.sub(b"", svg))
    numbers = {name: at for at, name in enumerate(dict.fromkeys(_RANDOM_ID.findall(svg)))}
    return _RANDOM_ID.sub(lambda found: b"i%08x-%d" % (stem, numbers[found[0]]), svg)


def frame(axes: Axes, title: str, points: Iterable[Point], margin: float) -> None:
    """Draws a sea that holds these points. North is up."""
    xs, ys = zip(*points, strict=True)
    axes.set(xlim=(min(xs) - margin, max(xs) + margin), ylim=(min(ys) - margin, max(ys) + margin))
    axes.set(aspect="equal", facecolor=SEA, xticks=[], yticks=[])
    axes.set_title(textwrap.fill(plain_text(title), 100))


def regions(points: Sequence[Point], reach: float) -> list[list[Point]]:
    """Outlines, for each point, the ground within `reach` that is nearer to it than to any other."""
    discs = {(x, y): shapely.Point(x, y).buffer(reach, 6) for x, y in points}
    bounds = shapely.GeometryCollection(list(discs.values()))
    cells = shapely.voronoi_polygons(shapely.MultiPoint(list(discs)), extend_to=bounds, ordered=True).geoms
    ground = {centre: disc & cell for (centre, disc), cell in zip(discs.items(), cells, strict=True)}
    return [shapely.get_coordinates(ground[x, y]).tolist() for x, y in points]


def bordering(
    points: Sequence[Point], borders: Sequence[tuple[int, int]], reach: float
) -> list[shapely.Geometry]:
    """Gives each point ground that meets only that of its neighbours, and meets theirs where nothing is in the way."""
    spots = [shapely.Point(*each) for each in points]
    claims: list[shapely.Geometry] = [spot.buffer(reach, 8) for spot in spots]
    for pair in borders:
        for own, other in (pair, pair[::-1]):
            way = shapely.LineString([points[own], points[other]])
            claims[own] = shapely.union(
                claims[own], substring(way, 0, 0.5, normalized=True).buffer(0.7 * reach, 8)
            )
    distinct = list(dict.fromkeys(spots))
    bounds = shapely.GeometryCollection(claims)
    parts = shapely.voronoi_polygons(shapely.MultiPoint(distinct), extend_to=bounds, ordered=True).geoms
    cells = dict(zip(distinct, parts, strict=True))
    ground = [shapely.intersection(claim, cells[spot]) for spot, claim in zip(spots, claims, strict=True)]
    apart, gap, joined = list(ground), 0.13 * reach, {*borders, *(pair[::-1] for pair in borders)}
    for own, other in shapely.STRtree(ground).query(ground, "dwithin", gap).T.tolist():
        if spots[own] != spots[other] and (own, other) not in joined:
            apart[own] -= ground[other].buffer(gap, 4)
    return [
        min(shapely.get_parts(shape), key=spot.distance, default=spot)
        for shape, spot in zip(apart, spots, strict=True)
    ]


def laid_out(count: int, links: Sequence[tuple[int, int]]) -> list[Point]:
    """Finds places for a connected map that gives none, with its links of about one length."""
    import networkx

    graph = networkx.empty_graph(count)
    graph.add_edges_from(links)
    return [place.tolist() for place in networkx.kamada_kawai_layout(graph).values()]


def fill(axes: Axes, outline: Sequence[Point], colour: Any, **style: Any) -> Polygon:
    patch = Polygon(outline, **{"facecolor": colour, "edgecolor": "white", "linewidth": 1.2, **style})
    axes.add_patch(patch)
    return patch


def write(axes: Axes, at: Point, text: str, rise: float = 0, **style: Any) -> None:
    """The text has a halo, so that it can be read on any ground. `rise` is in points."""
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


def key(axes: Axes, colours: Sequence[tuple[Any, str]], more: Sequence[tuple[Artist, str]] = ()) -> None:
    """Puts a legend under the map: a swatch for each colour, and then `more` artists."""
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
