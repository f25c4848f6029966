"""The cells of a worksheet, as text, before anything is known of their meaning."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from aleator._errors import ScenarioError, printable

MAX_ROWS = 10_000
MAX_COLUMNS = 256

_UNSEEN = re.compile("\x1b\\[[\\d;]*m|[\u200b\ufeff\u00ad]")


class Spoilt(str):
    """A cell that does not hold what the GM typed or sees."""

    why: str

    def __new__(cls, text: str, why: str) -> Self:
        cell = super().__new__(cls, text)
        cell.why = why
        return cell


class Date(Spoilt):
    """A date will do as a name, but not as a number."""


@dataclass(frozen=True)
class Grid:
    rows: dict[int, list[str]]
    """Only rows that hold anything are kept, by the number that a spreadsheet shows."""

    name: str | None = None
    """A worksheet has a name, and a text file has none."""

    separator: str | None = None


def tidy(cell: str) -> str:
    """Keeps line breaks, which part the items of a list."""
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    lines = unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).splitlines()
    return "\n".join(" ".join(printable(line).split()) for line in lines).strip()


def one_line(cell: str) -> str:
    return " ".join(cell.split())


def letters(column: int) -> str:
    """Names a column as a spreadsheet does. The first is 0."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def require_room(row: int, columns: int) -> None:
    if row > MAX_ROWS:
        raise ScenarioError(f"row {row:,} is past the limit of {MAX_ROWS:,} rows; split the sheet")
    if columns > MAX_COLUMNS:
        raise ScenarioError(
            f"row {row}: {columns:,} columns are past the limit of {MAX_COLUMNS}; delete some"
        )
