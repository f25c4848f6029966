"""Small SVG charts for cards. Their grey reads on light and dark pages alike, and they need no Matplotlib."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from aleator._render.bins import bins
from aleator._render.markup import Markup, tag
from aleator._results.shapes import Spread

_GREY = "#808080"
_MARGIN = 18


class Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[float]


def histogram(spread: Spread, colour: str) -> Markup:
    width, height, found = 240, 62, bins(spread["distribution"], most=24)
    step, tallest = width / max(len(found), 6), max(each.p for each in found)
    bars = (
        tag(
            "rect",
            x=round(at * step, 1),
            y=round(height * (1 - each.p / tallest), 1),
            width=round(step - 1, 1),
            height=round(height * each.p / tallest, 1),
        )
        for at, each in enumerate(found)
    )
    ends = [_text(f"{found[0].low:,}", 0, height + 13, "start")]
    if len(found) > 1:
        ends.append(_text(f"{found[-1].high:,}", len(found) * step, height + 13, "end"))
    return _svg(width, height + 16, tag("g", *bars, fill=colour), _rule(0, width, height), *ends)


def curves(
    xs: Sequence[float], series: Sequence[Series], x_label: str, top: float, tick: Callable[[float], str]
) -> Markup:
    """Each series runs over the rising `xs`, between 0 and `top`, and is named in a key above."""
    left, width, height = 44, 560, 150
    rows = -(-len(series) // 4)
    above = 8 + 15 * rows

    def x_of(x: float) -> float:
        return round(left + (width - left - _MARGIN) * (x - xs[0]) / (xs[-1] - xs[0] or 1), 1)

    def y_of(value: float) -> float:
        return round(above + height * (1 - value / top), 1)

    parts = [_text(x_label, (left + width) / 2, above + height + 31, "middle")]
    for value in (0, top / 2, top):
        parts += [
            _rule(left, width - _MARGIN, y_of(value)),
            _text(tick(value), left - 6, y_of(value) + 4, "end"),
        ]
    for x in _ticks(xs):
        parts.append(_text(f"{x:,.10g}", x_of(x), above + height + 15, "middle"))
    for at, (name, colour, values) in enumerate(series):
        points = " ".join(f"{x_of(x)},{y_of(value)}" for x, value in zip(xs, values, strict=True))
        key_x, key_y = left + at % 4 * 125, 10 + at // 4 * 15
        parts.append(
            tag(
                "polyline", points=points, fill="none", stroke=colour, stroke_width=2, stroke_linejoin="round"
            )
        )
        parts += [
            tag("rect", x=key_x, y=key_y - 8, width=9, height=9, fill=colour),
            _text(name[:18], key_x + 13, key_y, "start"),
        ]
    return _svg(width, above + height + 36, *parts)


def _ticks(xs: Sequence[float]) -> list[float]:
    """They are round numbers, and whole ones if the `xs` are."""
    span = xs[-1] - xs[0] or 1
    sizes = (10 ** math.floor(math.log10(span / 6)) * each for each in (1, 2, 5, 10))
    step = max(next(size for size in sizes if span / size <= 6), all(x % 1 == 0 for x in xs))
    return [at * step for at in range(math.ceil(xs[0] / step), math.floor(xs[-1] / step) + 1)]


def _rule(start: float, end: float, y: float) -> Markup:
    return tag("line", x1=start, x2=end, y1=y, y2=y, stroke=_GREY, stroke_opacity=0.4)


def _text(words: str, x: float, y: float, anchor: str) -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor, fill=_GREY)


def _svg(width: int, height: int, *parts: str) -> Markup:
    font = {"font_family": "system-ui, sans-serif", "font_size": 11}
    return tag("svg", *parts, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}", **font)
