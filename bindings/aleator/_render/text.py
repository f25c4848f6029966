"""Plain-text pieces."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from aleator._errors import printable as printable
from aleator._io.unicode import words_of
from aleator._render.colours import COLOURS

_EIGHTHS = " ▏▎▍▌▋▊▉"
_FIGURE = re.compile(r"[-+(<>]?\d")


def percent(chance: float, decimals: int = 2) -> str:
    """A chance is never rounded to a certainty."""
    step = 10.0**-decimals
    if 0 < chance * 100 < step / 2:
        return f"<{step:.{decimals}f}%"
    if chance < 1 and 100 - chance * 100 < step / 2:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance * 100:.{decimals}f}%"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listing(items: Iterable[str], word: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def hyphenated(title: str, longest: int) -> str:
    """Makes the stem of a file's name."""
    return "-".join(words_of(title.lower()))[:longest].rstrip("-")


class Bar(str):
    """A card draws this cell as a bar over a `span` of its width, whatever its text is."""

    span: tuple[float, float]
    colour: str

    @classmethod
    def between(cls, one: float, other: float, colour: str, text: str = "") -> Self:
        made = cls(text)
        made.span, made.colour = (min(one, other), max(one, other)), colour
        return made


class Shade(str):
    """A card shades this cell by how far its share is from even."""

    shade: str

    @classmethod
    def of(cls, share: float, text: str | None = None) -> Self:
        if math.isnan(share):
            share, text = 0.5, "-"
        made = cls(text or f"{100 * share:.0f}")
        made.shade = f"rgba({'213, 94, 0' if share > 0.5 else '0, 114, 178'}, {1.1 * abs(share - 0.5):.2f})"
        return made


class Row(str):
    """A line of a table keeps its cells, so that a card can make a real table of them."""

    cells: Sequence[str]
    left: int
    is_heading: bool


def bar(share: float, width: int) -> str:
    full, part = divmod(round(share * width * 8), 8)
    return Bar.between(0, share, COLOURS["draw"], ("█" * full + _EIGHTHS[part].strip()).ljust(width))


def table(rows: Sequence[Sequence[str]], left: int = 1, *, headed: bool = False) -> Iterator[str]:
    """The first `left` columns are set to the left, and the rest to the right.

    The first row is a heading if it is `headed`, or has far fewer figures than the next ones.
    """
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    figures = [sum(bool(_FIGURE.match(cell)) for cell in row) for row in rows[:3]]
    for number, row in enumerate(rows):
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        line = Row("  ".join(row[at] + gap if at < left else gap + row[at] for at, gap in enumerate(gaps)))
        line.cells, line.left, line.is_heading = (
            row,
            left,
            number == 0 and (headed or 2 * figures[0] < max(figures)),
        )
        yield line


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )


def rules_line(rules: str, rulings: Mapping[str, object], usual: Mapping[str, object]) -> str:
    """Names every ruling that is not the usual one."""

    def changes(values: Mapping[str, object], defaults: Mapping[str, object], path: str) -> Iterator[str]:
        for key, value in values.items():
            default = defaults.get(key)
            if isinstance(value, dict):
                yield from changes(value, default if isinstance(default, Mapping) else {}, f"{path}{key}.")
            elif value != default:
                yield f"{path}{key} = {json.dumps(value)}"

    changed = ", ".join(changes(rulings, usual, ""))
    return f"Rules: {rules} with the standard rulings{', except ' * bool(changed)}{changed}."
