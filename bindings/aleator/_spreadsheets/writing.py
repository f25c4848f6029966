"""Writes sheets and folders of reports: whole or not at all, and never over anything."""

import csv
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from aleator._errors import ScenarioError, printable, quoted
from aleator._io.files import all_or_nothing, writing
from aleator._render.cells import csv_cell, looks_like_a_formula
from aleator._render.text import hyphenated

Cell = str | int | float | None

SHEET_SUFFIXES = (".csv", ".xlsx")

_LONGEST_STEM = 40
_WIDEST_COLUMN = 45


class Places(NamedTuple):
    sheet: Path
    folder: Path

    @classmethod
    def of(cls, out: Path) -> "Places":
        """A sheet gets a folder beside it, and a folder gets a sheet inside it."""
        if out.suffix.lower() in SHEET_SUFFIXES:
            return cls(out, out.with_name(f"{out.stem}-reports"))
        if re.fullmatch(r"\.[A-Za-z]{3,7}", out.suffix):
            raise ScenarioError(
                f"out: {quoted(str(out))} is of the wrong kind; name a .csv, an .xlsx or a folder"
            )
        return cls(out / "results.csv", out)


def require_new(path: Path) -> None:
    if os.path.lexists(path):
        raise ScenarioError(f"out: {quoted(str(path))} already exists; choose a new name, or move it away")


@contextmanager
def whole_results(places: Places) -> Iterator[Places]:
    """Gives places to write to. They are made at once, so that a bad place is refused before any work."""

    def require_free() -> None:
        require_new(places.sheet)
        if not places.folder.is_dir() or any(places.folder.iterdir()):
            require_new(places.folder)

    with writing("out", places.sheet):
        require_free()
        target = places.folder.resolve()
        with all_or_nothing(target) as folder:
            folder.mkdir()
            yield Places(folder / places.sheet.name, folder)
            require_free()
        (target / places.sheet.name).rename(places.sheet)


def file_stem(number: int, count: int, title: str) -> str:
    """The name is safe on every system, and sorts as the sheet does. Its number keeps it from being reserved."""
    name = hyphenated(unicodedata.normalize("NFKC", title), _LONGEST_STEM)
    try:
        os.fsencode(name)
    except UnicodeError:
        name = ""
    return f"{number:0{max(2, len(str(count)))}}-{name or 'battle'}"


def write_sheet(path: Path, suffix: str, title: str, rows: Sequence[Sequence[Cell]]) -> None:
    if suffix.lower() == ".xlsx":
        _write_workbook(path, title, rows)
        return
    # Excel needs the mark to read UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(csv_cell, row) for row in rows)


def _write_workbook(path: Path, title: str, rows: Sequence[Sequence[Cell]]) -> None:
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    rows = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, None if value == "" else value)
            if value and isinstance(value, str):
                cell.data_type = "s"
                cell.quotePrefix = looks_like_a_formula(value)  # It then stays text when edited.
    for column, values in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, column).font = Font(bold=True)
        width = min(_WIDEST_COLUMN, max(len(str(value)) for value in values) + 2)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    with path.open("wb") as file:
        book.save(file)
