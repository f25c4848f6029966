"""Cells of the spreadsheets that we write."""

from typing import TypeVar

T = TypeVar("T")


def not_a_formula(cell: T) -> T | str:
    """Text that a spreadsheet would run, even after it trims the spaces, gets an apostrophe in front."""
    if not isinstance(cell, str):
        return cell
    is_risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_risky else cell
