"""Finds the row of headings in a grid, and what each means."""

import difflib
import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from aleator._errors import quoted
from aleator._scenario.sheets.grid import Grid, letters, one_line
from aleator._scenario.values import squash

K = TypeVar("K", bound=Hashable)

_LONGEST_HEADING = 120
_REMARKS = re.compile(r"(?i)^#|\b(notes?|remarks?|comments?|description)\b")


@dataclass(frozen=True)
class Vocabulary(Generic[K]):
    """The columns of one kind of table."""

    meaning: Callable[[str], K | None]
    words: Sequence[str]
    """Its headings are made of these words, by which misspellings are found."""

    is_table: Callable[[list[K]], bool]
    """This says whether some columns are enough."""

    def of(self, heading: str) -> K | None:
        if not heading or len(heading) > _LONGEST_HEADING or is_remark(heading):
            return None
        meaning = self.meaning(heading)
        return self.meaning(re.sub(r"\(.*\)|\[.*\]", "", heading)) if meaning is None else meaning

    def respelt(self, heading: str) -> str | None:
        """Gives the known heading that this one may be a slip for."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:_LONGEST_HEADING])
        guess = re.sub(r"[^\W\d_]{3,}", lambda word: self._nearest(word[0].lower()), spaced)
        return guess.capitalize() if self.of(guess) is not None else None

    def _nearest(self, word: str) -> str:
        shuffled = [known for known in self.words if sorted(known) == sorted(word)]
        return (shuffled or difflib.get_close_matches(word, self.words, 1, 0.75) or [word])[0]


class Column(NamedTuple):
    at: int
    heading: str

    def __str__(self) -> str:
        return f"column {letters(self.at)}" + (f" {quoted(self.heading)}" if self.heading else "")


class Header(NamedTuple):
    row: int
    headings: list[str]
    known: int
    is_enough: bool

    def merit(self) -> int:
        return self.known + 1000 * self.is_enough


def is_remark(heading: str) -> bool:
    return _REMARKS.search(heading.replace("_", " ")) is not None


def find_header(grid: Grid, vocabulary: Vocabulary[K], rows: int = 100) -> Header:
    """Finds the first row with the most known headings."""
    best = Header(0, [], 0, False)
    for number, row in islice(grid.rows.items(), rows):
        headings = _under_groups(row, grid.rows.get(number - 1, []), vocabulary)
        known = [meaning for meaning in map(vocabulary.of, headings) if meaning is not None]
        header = Header(number, headings, len(known), vocabulary.is_table(known))
        best = max(best, header, key=Header.merit)
    return best


def _under_groups(row: list[str], above: list[str], vocabulary: Vocabulary[K]) -> list[str]:
    """Joins "Attacker", over several columns, to the "Race" and "Men" below it."""
    headings = []
    group = ""
    for at, cell in enumerate(row):
        over = above[at] if at < len(above) else ""
        group = over or group
        joined = f"{group} {cell}"
        if not cell:
            headings.append(over if vocabulary.of(over) is not None else "")
        elif group and not squash(cell).isdigit() and squash(cell) and vocabulary.of(joined) is not None:
            headings.append(joined)
        else:
            headings.append(cell)
    return [one_line(heading) for heading in headings]
