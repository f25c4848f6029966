"""One reader for every table: a file becomes known columns and numbered rows, and the rest is accounted for."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from aleator._errors import ScenarioError, quoted
from aleator._scenario.sheets.delimited import read_delimited
from aleator._scenario.sheets.files import archive_of
from aleator._scenario.sheets.grid import Grid, Spoilt
from aleator._scenario.sheets.headings import Column, Header, Vocabulary, find_header, is_remark
from aleator._scenario.sheets.workbook import read_workbook
from aleator._scenario.values import squash

K = TypeVar("K", bound=Hashable)

_TOTAL = re.compile(r"(grand|sub)?(totals?|sums?|summe|averages?)")
_FIGURE = re.compile(r"[\d\W]*")
_FILLER = re.compile(r"[-\u2013\u2014=_*:`~ ]*|\(\D*\)")
_TABS_RESPELT = _ROWS_RESPELT = 10
_COMMENT = re.compile(r"#\s+\D")


class Problem(NamedTuple):
    row: int
    column: Column | None
    why: str

    def __str__(self) -> str:
        return f"row {self.row}{f', {self.column}' if self.column else ''}: {self.why}"


class Row(NamedTuple):
    number: int
    cells: list[str]

    def __call__(self, column: Column) -> str:
        return self.cells[column.at] if column.at < len(self.cells) else ""


class Table(Generic[K]):
    def __init__(self, grid: Grid, header: Header, vocabulary: Vocabulary[K]) -> None:
        self.worksheet = grid.name
        self.header_row = header.row
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        """The notes say what was left out, and might have mattered."""

        width = max(map(len, grid.rows.values()))
        headings = header.headings + [""] * (width - len(header.headings))
        meanings = {column: vocabulary.of(column.heading) for column in map(Column, range(width), headings)}
        self.columns: dict[Column, K] = {column: key for column, key in meanings.items() if key is not None}
        self._grid, self._vocabulary = grid, vocabulary
        self.rows = [row for row in map(Row._make, grid.rows.items()) if self._is_data(row)]
        self.others = [
            column
            for column, key in meanings.items()
            if key is None and not is_remark(column.heading) and any(row(column) for row in self.rows)
        ]
        """These columns are unknown, but hold something."""

    def account_for_others(self) -> None:
        """Refuses the unknown columns that look misspelt, and notes the rest."""
        unread = []
        for column in self.others:
            meant = self._vocabulary.respelt(column.heading)
            if meant and self._vocabulary.of(meant) not in self.columns.values():
                self.problems.append(_misspelt(self.header_row, column, meant))
            else:
                unread.append(quoted(column.heading) if column.heading else str(column))
        if unread:
            self.notes.append(f"Columns not read: {', '.join(unread)}.")

    def refuse_repeats(self) -> None:
        first: dict[K, Column] = {}
        for column, key in list(self.columns.items()):
            if (other := first.setdefault(key, column)) != column:
                why = f"this says the same as {other}; keep one, or start the other's heading with #"
                self.problems.append(Problem(self.header_row, column, why))
                del self.columns[column]

    def leave_out(self, row: Row, why: str) -> None:
        self.notes.append(f"Row {row.number} ({quoted(next(filter(None, row.cells)))}) is not read: {why}.")

    def _is_data(self, row: Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        if row.number <= self.header_row:
            if row.number < self.header_row and sum(cell.isdigit() for cell in filled) > 1:
                self.leave_out(row, f"it is above the headings in row {self.header_row}")
            return False
        if all(_FILLER.fullmatch(cell) and not isinstance(cell, Spoilt) for cell in filled):
            return False
        if _COMMENT.match(filled[0]) and filled[0] is row.cells[0]:
            self.leave_out(row, "it starts with #")
        elif self._is_total(row):
            self.leave_out(row, "it holds totals")
        elif not any(row(column) for column in self.columns):
            self.leave_out(row, "it has nothing under a known heading")
        else:
            return not self._is_header(row) and self._fits(row)
        return False

    def _is_total(self, row: Row) -> bool:
        words = [cell for cell in row.cells if not _FIGURE.fullmatch(cell) and not isinstance(cell, Spoilt)]
        return len(words) == 1 and _TOTAL.fullmatch(squash(words[0])) is not None

    def _is_header(self, row: Row) -> bool:
        """Headings that are repeated further down do no harm, but other headings would."""
        if any(cell[:1].isdigit() for cell in row.cells):
            return False
        known = {at: key for at, key in enumerate(map(self._vocabulary.of, row.cells)) if key is not None}
        first = self._grid.rows[self.header_row]
        same = [at for at in known if at < len(first) and self._vocabulary.of(first[at]) == known[at]]
        if len(same) == len(known) and len(same) > len(self.columns) / 2:
            return True
        if len(known) > 2 and self._vocabulary.is_table(list(known.values())):
            why = f"these headings differ from row {self.header_row}'s; give each table its own file"
            self.problems.append(Problem(row.number, None, why))
            return True
        return False

    def _fits(self, row: Row) -> bool:
        """In a typed file, a comma in a number or a name moves every later cell along."""
        width, separator = len(self._grid.rows[self.header_row]), self._grid.separator
        if separator is None or len(row.cells) <= width:
            return True
        is_split = separator == "," and re.search(r"(^|,)\d{1,3},\d{3}(,|$)", ",".join(row.cells))
        if not is_split and not any(row.cells[width:]):
            return True
        why = f"it has {len(row.cells)} cells under {width} headings"
        self.problems.append(
            Problem(row.number, None, f"{why}; put quotes round any that holds {quoted(separator)}")
        )
        return False


def read_tables(data: bytes, vocabulary: Vocabulary[K], worksheet: str | None, wanted: str) -> list[Table[K]]:
    """Gives a table for each worksheet that has one. `wanted` names the headings, for a file that has none."""
    if archive := archive_of(data):
        grids = read_workbook(data, archive, worksheet)
    elif worksheet is not None:
        raise ScenarioError(
            f"worksheet: a CSV file has no worksheet {quoted(worksheet)}; leave this option out"
        )
    else:
        grids = [read_delimited(data, lambda grid: find_header(grid, vocabulary).merit())]
    found = [(grid, find_header(grid, vocabulary)) for grid in grids]
    if tables := [Table(grid, header, vocabulary) for grid, header in found if header.is_enough]:
        return tables
    # Misspelt headings may be all that is wrong.
    lenient = replace(
        vocabulary, meaning=lambda heading: vocabulary.of(vocabulary.respelt(heading) or heading)
    )
    for grid in grids[:_TABS_RESPELT]:
        header = find_header(grid, lenient, _ROWS_RESPELT)
        if header.is_enough:
            columns = map(Column._make, enumerate(header.headings))
            meant = {c: vocabulary.respelt(c.heading) for c in columns if vocabulary.of(c.heading) is None}
            refuse((_misspelt(header.row, c, word) for c, word in meant.items() if word), grid.name)
    raise ScenarioError(f"no row has the headings {wanted}")


def _misspelt(row: int, column: Column, meant: str) -> Problem:
    return Problem(
        row, column, f"this heading is not known; did you mean {quoted(meant)}? If not, start it with #"
    )


def refuse(problems: Iterable[Problem], worksheet: str | None) -> None:
    """Raises one error for them all, if there are any."""
    ordered = sorted(set(problems), key=lambda each: (each.row, each.column or Column(-1, ""), each.why))
    place = f"worksheet {quoted(worksheet)}: " if worksheet else ""
    if len(ordered) == 1:
        raise ScenarioError(f"{place}{ordered[0]}")
    if ordered:
        raise ScenarioError("\n  ".join([f"{place}{len(ordered):,} things to mend:", *map(str, ordered)]))
