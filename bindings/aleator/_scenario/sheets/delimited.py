"""CSV, with any of the usual separators."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from aleator._errors import ScenarioError
from aleator._io.files import decoded
from aleator._scenario.sheets.files import SAVE_AS, is_markup
from aleator._scenario.sheets.grid import MAX_COLUMNS, Grid, require_room, tidy

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_ROWS = 200


def read_delimited(data: bytes, merit: Callable[[Grid], int]) -> Grid:
    """The separator is the one that gives the grid of most merit.

    One that is guessed from the rows' shapes alone can be taken from the commas of a title.
    """
    text = re.sub(r"\r{1,2}\n|\r", "\n", decoded(data)).rstrip("\x1a\0")
    if is_markup(text) or text.startswith("%PDF") or text.count("\0") > len(text) // 50 + 1:
        raise ScenarioError(f"this is not a spreadsheet; {SAVE_AS}")
    # Excel hides this line, so rows are numbered from the next.
    if stated := re.match(r'(?i)"?sep=([,;\t|:])"?[,;\t]*\n', text):
        return _grid(text[stated.end() :], stated[1])
    return _grid(text, max(_SEPARATORS, key=lambda separator: merit(_sample(text, separator))))


def _records(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _sample(text: str, separator: str) -> Grid:
    records = islice(_records(text[:_SAMPLE_CHARACTERS], separator), _SAMPLE_ROWS)
    return Grid(
        {at: [tidy(cell) for cell in row[:MAX_COLUMNS]] for at, row in enumerate(records) if any(row)}
    )


def _grid(text: str, separator: str) -> Grid:
    rows = {}
    number = 0
    has_breaks = False
    try:
        for number, record in enumerate(_records(text, separator), 1):
            if filled := "".join(record).strip():
                has_breaks |= "\n" in filled
                if any(record[MAX_COLUMNS:]):
                    require_room(number, len(record))
                require_room(number, 0)
                rows[number] = [tidy(cell) for cell in record[:MAX_COLUMNS]]
        if has_breaks:
            # A stray quote mark would swallow the rows below it.
            number = 0
            for _ in _records(text, separator, strict=True):
                number += 1
    except csv.Error:
        raise ScenarioError(
            f'row {number + 1}: a quote mark (") is not closed, or a cell is far too long; mend that cell'
        ) from None
    return Grid({number: row for number, row in rows.items() if any(row)}, separator=separator)
