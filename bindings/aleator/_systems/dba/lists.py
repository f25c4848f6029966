"""Army lists, as people write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, ConfigDict, RootModel

from aleator._errors import quoted
from aleator._scenario.tables import Table
from aleator._scenario.values import Flag, listed, structured, whole
from aleator._systems.dba import core
from aleator._systems.dba.troops import MAX_ELEMENTS, Grade, Label, graded, type_of

_EXAMPLE = '"16 Reg Bd(O), 2 Irr LH(F), 3 Reg Cv(O) generals"'

_GENERAL = re.compile(
    r"(?i)\*|\(?\b(?:as )?(?:(?:sub|ally)[- ]?)?(?:generals?|gens?|c-?in-?c)\b(?: as\b)?\)?"
)
_TRAINING = re.compile(r"(?i)\b(?:(reg(?:ular)?)|irr(?:eg(?:ular)?)?)\b\.?")
_INITIAL = re.compile(r"([RI])(?=[A-Z][A-Za-z])")  # As in "RBdO".


class Troops(NamedTuple):
    label: str
    grade: core.Grade = "O"
    regular: bool = True
    count: int = 1  # type: ignore[assignment]
    general: bool = False

    def for_core(self) -> core.Troops:
        label, grade, regular, count, general = self
        return {
            "type": type_of(label),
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


def troops_in(given: str | Iterable[Entry]) -> list[Troops]:
    """Reads "16 Reg Bd(O), 2 Irr LH(F), 3 generals". Generals of no type are Cv, trained as most of the rest."""
    read = entries_in(given) if isinstance(given, str) else list(given)
    typed = [_troops_of(entry) for entry in read if entry.type]
    drilled = sum(each.count if each.regular else -each.count for each in typed) >= 0
    return [_troops_of(entry) if entry.type else _generals_of(entry, drilled) for entry in read]


def entries_in(text: str) -> list[Entry]:
    """Only what the text says: `regular` may be None, and `type` is empty for generals of no type."""
    text = unicodedata.normalize("NFKC", text).replace("\u00d7", "x")
    parts = [part for part in re.split(r"(?i)[,;+\n]|\band\b", text) if part.strip(" \t\r.-\u2022")]
    if not parts:
        raise ValueError(f"the list is empty; write one like {_EXAMPLE}")
    if len(parts) > MAX_ELEMENTS:
        raise ValueError(
            f"{len(parts):,} entries are past the limit; a side has at most {MAX_ELEMENTS} elements"
        )
    return [_entry_in(part.strip(" \t\r.\u2022").removeprefix("- ")) for part in parts]


def spelt(troops: Iterable[Troops]) -> str:
    return ", ".join(
        f"{each.count} {'Reg' if each.regular else 'Irr'} {each.label}({each.grade})"
        + (" general" + "s" * (each.count != 1)) * each.general
        for each in troops
    )


def as_tables(text: str) -> list[core.Entry]:
    return [{**troops.for_core(), "type": troops.label} for troops in troops_in(text)]


def _troops_of(entry: Entry) -> Troops:
    regular = entry.type in core.USUALLY_REGULAR if entry.regular is None else entry.regular
    return Troops(entry.type, entry.grade, regular, entry.count, entry.general)


def _generals_of(entry: Entry, drilled: bool) -> Troops:
    return Troops("Cv", "O", drilled if entry.regular is None else entry.regular, entry.count, general=True)


def _entry_in(text: str) -> Entry:
    count, rest = _count_in(" ".join(text.split()))
    rest, generals = _GENERAL.subn(" ", rest)
    training = {bool(regular) for regular in _TRAINING.findall(rest)}
    rest = _TRAINING.sub(" ", rest).strip()
    if initial := _INITIAL.match(rest) if not training else None:
        training, rest = {initial[1] == "R"}, rest[1:]
    if len(training) > 1:
        raise ValueError(f"{quoted(text)} is both regular and irregular; keep one")
    if re.search(r"\d", rest):
        raise ValueError(f"{quoted(text)} has two numbers; put a comma between entries, as in {_EXAMPLE}")
    if not rest and not generals:
        raise ValueError(f"{quoted(text)} names no troop type; write entries like {_EXAMPLE}")
    label, grade = graded(rest) if rest else ("", "O")
    regular = training.pop() if training else None
    return Entry.model_construct(type=label, grade=grade, regular=regular, count=count, general=generals > 0)


def _count_in(text: str) -> tuple[int, str]:
    """DBA's lists write "3x4Bd" for three elements of four figures, so a bare "4Bd" has two readings."""
    if found := re.fullmatch(r"(\d+)(?: ?[xX] ?\d?| )(.*)", text):
        digits, rest = found.groups()
    elif found := re.fullmatch(r"(\D.*?)(?:(?<=[ )*])[xX] ?|: ?)(\d+)", text):
        rest, digits = found.groups()
    elif found := re.fullmatch(r"(\d+)([^\W\d].*)", text):
        raise ValueError(
            f'{quoted(text)} could count figures or elements; write "{found[1][:9]} {found[2][:40]}"'
        )
    else:
        return 1, text
    if len(digits) > 9 or int(digits) > MAX_ELEMENTS:
        raise ValueError(f"{quoted(text)} is past the limit; a side has at most {MAX_ELEMENTS} elements")
    return int(digits), rest


def _tidy_list(given: object) -> object:
    given = structured(given)
    if isinstance(given, list | tuple) and all(isinstance(entry, str) for entry in given):
        given = ", ".join(given)
    if isinstance(given, str):
        return spelt(troops_in(given))
    if not isinstance(given, list | tuple | Mapping):
        raise ValueError(f"{quoted(given)} is not an army list; write one like {_EXAMPLE}")
    return _Entries.model_validate(given).root


class _Entries(RootModel[Annotated[tuple[Entry, ...], listed(MAX_ELEMENTS, "entries", least=1)]]):
    model_config = ConfigDict(defer_build=True)


ArmyList = Annotated[str | tuple[Entry, ...], BeforeValidator(_tidy_list)]
