"""A sheet with a battle in each row."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypedDict, Unpack

from aleator._scenario.sheets.files import File
from aleator._systems.base import Scenario
from aleator._systems.load import system_modules


class Battle(NamedTuple):
    row: int
    """The number that the spreadsheet shows, or 0 for a battle that is in no sheet."""

    title: str
    scenario: Scenario


class Reading(TypedDict, total=False):
    """The options of `aleator.batch` that say how a sheet is read."""

    set: Mapping[str, object] | None
    units: File | Iterable[File] | None
    assume: Mapping[str, object] | None
    worksheet: str | None


def battles_and_notes(sheet: File, **options: Unpack[Reading]) -> tuple[list[Battle], list[str]]:
    """One error names every bad cell. The notes say what was left out. One system gives the columns their meaning."""
    (sheets,) = system_modules("sheets")
    read: Callable[[File, Reading], tuple[list[Battle], list[str]]] = sheets.read_sheet
    return read(sheet, options)


def read_battles(sheet: File, **options: Unpack[Reading]) -> list[Battle]:
    """What was left out of the sheet is a warning."""
    battles, notes = battles_and_notes(sheet, **options)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return battles
