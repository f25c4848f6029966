"""Excel workbooks."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aleator._errors import ScenarioError, blamed_on, mend, quoted
from aleator._scenario.sheets.files import SAVE_AS, damage_refused, unzipped
from aleator._scenario.sheets.grid import MAX_COLUMNS, MAX_ROWS, Date, Grid, Spoilt, require_room, tidy
from aleator._scenario.values import squash

if TYPE_CHECKING:
    from openpyxl.cell import Cell, MergedCell
    from openpyxl.workbook.workbook import _WorksheetLike as Worksheet

MAX_WORKSHEETS = 100

_CHOOSE = "choose one with --worksheet"
_NO_VALUE = "this formula has no saved value; open the file in a spreadsheet program and save it"
_A_DATE = "the spreadsheet has made this a date; format the cell as text, and type it again"


@dataclass
class _Survey:
    """A survey finds what openpyxl's read-only mode does not tell. Its other mode makes a cell for each place in a merge."""

    rows: int = 0
    columns: int = 0
    without_value: set[tuple[int, int]] = field(default_factory=set)
    merges: list[str] = field(default_factory=list)


def read_workbook(data: bytes, archive: zipfile.ZipFile, worksheet: str | None) -> list[Grid]:
    """Reads the named worksheet, or else all that are not hidden."""
    from openpyxl.reader.excel import ExcelReader

    if "[Content_Types].xml" not in archive.namelist():
        raise ScenarioError(f"this zip file is not a workbook; unzip it, or {SAVE_AS}")
    _refuse_entities(archive)
    with damage_refused("workbook"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Openpyxl warns of styles and extensions that it would not keep.
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        sheets = _chosen(reader.wb.worksheets, worksheet)
        if len(sheets) > MAX_WORKSHEETS:
            raise ScenarioError(
                f"{len(sheets):,} worksheets are past the limit of {MAX_WORKSHEETS}; {_CHOOSE}"
            )
        # A program that cannot calculate saves 0 for each formula, and asks the next one to do it.
        is_uncalculated = re.search(
            rb'fullCalcOnLoad="(1|true)"', unzipped(archive, reader.parser.workbook_part_name)
        )
        no_values = {"", "0"} if is_uncalculated else {""}
        surveys = []
        for sheet in sheets:
            with blamed_on(f"worksheet {quoted(sheet.title)}"):
                surveys.append(_survey(unzipped(archive, parts[sheet.title]), no_values))
        if sum(each.rows * each.columns for each in surveys) > MAX_ROWS * MAX_COLUMNS:
            raise ScenarioError(
                f"the worksheets are past the limit of {MAX_ROWS * MAX_COLUMNS:,} cells; {_CHOOSE}"
            )
        return list(map(_grid, sheets, surveys))


def _refuse_entities(archive: zipfile.ZipFile) -> None:
    """This holds whichever XML parser openpyxl has found."""
    marks = ["<!ENTITY".encode(encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be")]
    for name in archive.namelist():
        part = unzipped(archive, name)
        if any(mark in part for mark in marks):
            raise ScenarioError("this workbook declares XML entities, which are refused; save it again")


def _chosen(sheets: list[Worksheet], name: str | None) -> list[Worksheet]:
    if name is None:
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    named = [sheet for sheet in sheets if sheet.title == name]
    named += [sheet for sheet in sheets if squash(sheet.title) == squash(name)]
    if not named:
        raise ScenarioError(f"there is no worksheet {quoted(name)}; {mend(name, (s.title for s in sheets))}")
    return named[:1]


def _grid(sheet: Worksheet, survey: _Survey) -> Grid:
    rows = {}
    if survey.rows:
        for number, cells in enumerate(sheet.iter_rows(1, survey.rows, 1, survey.columns), 1):
            rows[number] = [_text(cell) for cell in cells]
    for number, column in survey.without_value:
        rows[number][column - 1] = Spoilt("=", _NO_VALUE)
    rows = {number: row for number, row in rows.items() if any(row)}
    _fill_merges(rows, survey)
    return Grid(rows, tidy(sheet.title))


def _survey(xml: bytes, no_values: set[str]) -> _Survey:
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils import coordinate_to_tuple

    survey = _Survey()
    row = column = 0
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if (event, tag) == ("start", "row"):
            row, column = int(element.get("r", row + 1)), 0
        elif (event, tag) == ("end", "row"):
            element.clear()
        elif (event, tag) == ("end", "mergeCell"):
            survey.merges.append(element.attrib["ref"])
        elif (event, tag) == ("end", "c"):
            column = coordinate_to_tuple(element.attrib["r"])[1] if "r" in element.attrib else column + 1
            parts = {part.tag.rpartition("}")[2]: "".join(part.itertext()) for part in element}
            # A formula whose value is empty text is saved with the type "str".
            if "f" in parts and parts.get("v", "") in no_values and element.get("t") != "str":
                survey.without_value.add((row, column))
            elif not parts.get("v") and not parts.get("is"):
                continue
            require_room(row, column)
            survey.rows, survey.columns = max(survey.rows, row), max(survey.columns, column)
    return survey


def _fill_merges(rows: dict[int, list[str]], survey: _Survey) -> None:
    """A cell merged downwards belongs to each of its rows. One merged across is a heading, and stays single."""
    from openpyxl.utils import range_boundaries

    filled: set[tuple[int, int]] = set()
    for merge in survey.merges:
        left, top, _, bottom = (edge or 1 for edge in range_boundaries(merge))
        if top not in rows or left > survey.columns:
            continue
        for number in range(top, min(bottom, survey.rows) + 1):
            if (number, left) in filled:
                raise ScenarioError(f"the merged cells {merge} overlap others; unmerge them")
            filled.add((number, left))
            if number in rows:
                rows[number][left - 1] = rows[top][left - 1]


def _text(cell: Cell | MergedCell) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Spoilt(tidy(str(value)), f"the cell shows the error {quoted(value)}; mend its formula")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Date(str(value).removesuffix(" 00:00:00"), _A_DATE)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value * 100:.15g}%" if cell.number_format.endswith("%") else f"{value:.15g}"
    return tidy(unescape(str(value)))
