"""All text that we write to a spreadsheet passes through here."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING, TypeVar

from aleator._errors import printable

if TYPE_CHECKING:
    from pandas import DataFrame

T = TypeVar("T")


def looks_like_a_formula(text: str) -> bool:
    """A spreadsheet may trim the spaces, and take a full-width sign for a plain one."""
    return unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))


def csv_cell(cell: T) -> T | str:
    """An apostrophe keeps text from being run. Where Excel expects semicolons, what follows one starts a cell too."""
    if not isinstance(cell, str):
        return cell
    return ";".join("'" * looks_like_a_formula(part) + part for part in printable(cell).split(";"))


def for_csv(frame: DataFrame) -> DataFrame:
    """Columns of numbers are not touched, and a column of categories only once for each."""
    texts = frame.select_dtypes(exclude=["number", "bool"])
    guarded = frame.copy(deep=False)
    for name in texts:
        guarded[name] = frame[name].map(csv_cell, na_action="ignore")
    return guarded.rename(columns=csv_cell)
