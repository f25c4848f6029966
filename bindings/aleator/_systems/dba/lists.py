"""Army lists, in a scenario and for the core."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, RootModel

from aleator._errors import quoted
from aleator._scenario.tables import Table
from aleator._scenario.values import Flag, listed, structured, whole
from aleator._systems.dba import core
from aleator._systems.dba.list_text import EXAMPLE, Item, ListText
from aleator._systems.dba.troops import (
    MAX_ELEMENTS,
    NO_OWN_TYPES,
    Grade,
    Label,
    OwnTypes,
    knowing_own_types,
    type_of,
)


class Troops(NamedTuple):
    label: str
    grade: core.Grade = "O"
    regular: bool = True
    count: int = 1  # type: ignore[assignment]
    general: bool = False

    def for_core(self, own: OwnTypes = NO_OWN_TYPES) -> core.Troops:
        label, grade, regular, count, general = self
        return {
            "type": type_of(label, own),
            "grade": grade,
            "regular": regular,
            "count": count,
            "general": general,
        }


class Entry(Table):
    """An entry spelt out, so that a path can reach its count or its grade."""

    type: Label
    grade: Grade = "O"
    regular: Flag | None = None
    count: Annotated[int, whole(0, MAX_ELEMENTS)] = 1
    general: Flag = False


def troops_in(given: str | Iterable[Entry | Item], own: OwnTypes = NO_OWN_TYPES) -> list[Troops]:
    """Reads "16 Reg Bd(O), 2 Irr LH(F), 3 generals". Generals of no type are Cv, trained as most of the rest."""
    read = ListText(given, own).first() if isinstance(given, str) else list(given)
    typed = [_troops_of(entry, own) for entry in read if entry.type]
    drilled = sum(each.count if each.regular else -each.count for each in typed) >= 0
    return [_troops_of(entry, own) if entry.type else _generals_of(entry, drilled) for entry in read]


def entries_in(text: str) -> list[Item]:
    """A campaign's list has nowhere to show a note, so whatever would need one is refused."""
    read = ListText(text)
    if read.notes:
        raise ValueError(f"this list cannot be used here, where {read.notes[0]}; write one like {EXAMPLE}")
    return read.first()


def spelt(troops: Iterable[Troops]) -> str:
    return ", ".join(
        f"{each.count} {'Reg' if each.regular else 'Irr'} {each.label}({each.grade})"
        + (" general" + "s" * (each.count != 1)) * each.general
        for each in troops
    )


def as_tables(text: str, own: OwnTypes) -> list[core.Entry]:
    return [{**troops.for_core(own), "type": troops.label} for troops in troops_in(text, own)]


def _troops_of(entry: Entry | Item, own: OwnTypes) -> Troops:
    regular = type_of(entry.type, own) in core.USUALLY_REGULAR if entry.regular is None else entry.regular
    return Troops(entry.type, entry.grade, regular, entry.count, entry.general)


def _generals_of(entry: Entry | Item, drilled: bool) -> Troops:
    return Troops("Cv", "O", drilled if entry.regular is None else entry.regular, entry.count, general=True)


def _tidy_list(given: object, own: OwnTypes) -> object:
    """A list with options or notes keeps its words, which the results and `best` read again."""
    given = structured(given)
    if isinstance(given, list | tuple) and all(isinstance(entry, str) for entry in given):
        given = ", ".join(given)
    if isinstance(given, str):
        read = ListText(given, own)
        return ", ".join(read.entries) if read.notes else spelt(troops_in(read.first(), own))
    if not isinstance(given, list | tuple | Mapping):
        raise ValueError(f"{quoted(given)} is not an army list; write one like {EXAMPLE}")
    return _Entries.model_validate(given, context=own).root


class _Entries(RootModel[Annotated[tuple[Entry, ...], listed(MAX_ELEMENTS, "entries", least=1)]]):
    model_config = ConfigDict(defer_build=True)


ArmyList = Annotated[str | tuple[Entry, ...], knowing_own_types(_tidy_list)]
