"""A result as a piece of HTML. card.html draws each kind of piece, and takes its colours from the page round it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from aleator._render.markup import Markup, render_page
from aleator._render.text import Row

_MOST_LINES = 600


class Words(NamedTuple):
    text: str
    depth: int = 0
    is_heading: bool = False


class Grid(NamedTuple):
    """A cell is text, a `Bar` or a `Shade`."""

    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: int = 1
    """So many columns are set to the left."""


class Score(NamedTuple):
    label: str
    colour: str
    share: float
    figure: str
    interval: str = ""


class Scores(NamedTuple):
    """They are large figures over one bar, and their shares sum to 1."""

    each: Sequence[Score]


class Figure(NamedTuple):
    title: str
    svg: str
    caption: str = ""
    """Only a small figure has one."""


class Figures(NamedTuple):
    """They stand side by side, where there is room."""

    each: Sequence[Figure]


class Code(NamedTuple):
    text: str


class Frame(NamedTuple):
    """It holds a whole page."""

    title: str
    page: str


class Folded(NamedTuple):
    summary: str
    pieces: Sequence[Piece]


Piece = Words | Grid | Scores | Figures | Code | Frame | Folded


class Card(NamedTuple):
    title: str
    answer: str
    pieces: Sequence[Piece]
    notes: Sequence[str] = ()
    """They say how the figures were got."""


def html_of(*cards: Card) -> Markup:
    return Markup(render_page(Path(__file__).with_name("card.html"), cards=cards))


def page_of(title: str, *cards: Card) -> str:
    """It stands alone, and follows the reader's theme."""
    return render_page(Path(__file__).with_name("cards.html"), title=title, cards=html_of(*cards))


def pieces_of(lines: Iterable[str]) -> list[Piece]:
    """Gives a result's text its form: tables become tables, and what introduces a table or a list, its heading."""
    lines = list(lines)
    pieces: list[Piece] = []
    for is_table, run in groupby(enumerate(lines[:_MOST_LINES]), lambda each: isinstance(each[1], Row)):
        if is_table:
            rows = [row for _, row in run if isinstance(row, Row)]
            heading = rows[0].cells if rows[0].is_heading else ()
            pieces.append(Grid(heading, [row.cells for row in rows[bool(heading) :]], rows[0].left))
            continue
        for at, line in (each for each in run if each[1].strip()):
            depth, after = (len(line) - len(line.lstrip())) // 2, "".join(lines[at + 1 : at + 2])
            leads = after.startswith(" ") and not depth and not line.endswith(".") and ": " not in line
            pieces.append(Words(line.strip().removesuffix(":" * leads), depth, leads))
    if len(lines) > _MOST_LINES:
        pieces.append(Words(f"...and {len(lines) - _MOST_LINES:,} more lines, which print() shows."))
    return pieces
