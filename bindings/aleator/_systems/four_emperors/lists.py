"""Roman lists and barbarian mixes, from the text of any army list."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, get_args

from pydantic import BeforeValidator

from aleator._errors import quoted
from aleator._scenario.values import structured
from aleator._systems.common.grammar import OrderError
from aleator._systems.dba import lists as table_lists
from aleator._systems.dba.list_text import Item
from aleator._systems.dba.lists import Troops, entries_in
from aleator._systems.dba.troops import label_of, type_of
from aleator._systems.four_emperors import core

TROOPS: tuple[str, ...] = get_args(core.Troop)
VETERANS = TROOPS[:3]
"""The troops that give morale."""

_IRREGULAR = {"LH", "Bw"}
_ON_THE_LIST = ", ".join(troop for troop in TROOPS if troop != "Cv(I)")


def counts_in(text: str) -> list[int]:
    """How many there are of each of `TROOPS`. The three generals may be listed or left out."""
    counts, generals = [0] * len(TROOPS), 0
    for entry in entries_in(text):
        name = f"{type_of(entry.type) or 'Cv'}({entry.grade})"
        if name not in TROOPS:
            raise ValueError(f"Romans have no {name}; use {_ON_THE_LIST}")
        if entry.regular == (entry.type in _IRREGULAR) and entry.type != "Ps":
            raise ValueError(
                f"Roman {name} are {'irregular' if entry.regular else 'regular'}; leave the word out"
            )
        if entry.general and name != "Cv(O)":
            raise ValueError(f"a Roman general cannot be {name}; leave the generals out, and they are added")
        if entry.general:
            generals += entry.count
        else:
            counts[TROOPS.index(name)] += entry.count
    if generals not in (0, 3):
        raise ValueError(
            f"a Roman army has 3 generals, and not {generals}; leave them out, and they are added"
        )
    return counts


def spelt(counts: Sequence[int]) -> str:
    return (
        ", ".join(f"{count} {troop}" for count, troop in zip(counts, TROOPS, strict=False) if count)
        or "0 Bd(O)"
    )


def veteran_named(text: str) -> str:
    """Its grade may be left out."""
    if re.search(r"\d", text):
        raise OrderError(f'{quoted(text)} has a number out of place; put it first, as in "4 Bd, 4 Ax"')
    try:
        entry = entries_in(text)[0]
    except ValueError:
        entry = Item("")
    for veteran in VETERANS:
        if veteran.startswith(f"{entry.type}(") and entry.grade in ("O", veteran[3]):
            return veteran
    raise OrderError(f"{quoted(text)} are not troops that give morale; name Bd, Ax or Cv")


def _mix_of(text: str) -> list[Troops]:
    entries = [entry for entry in entries_in(text) if entry.count]
    if any(entry.general for entry in entries):
        raise ValueError("a people's dearest elements become its generals; leave them out")
    return [Troops(label_of(entry.type), entry.grade, bool(entry.regular), entry.count) for entry in entries]


def mix_in(text: str) -> list[core.DbaTroops]:
    """Barbarians are irregular unless the text says otherwise."""
    return [troops.for_core() for troops in _mix_of(text)]


def spelt_for_table(army: list[core.DbaTroops]) -> str:
    counts: Counter[Troops] = Counter()
    for each in army:
        counts[Troops(each["type"], each["grade"], each["regular"], general=each["general"])] += each["count"]
    return table_lists.spelt(troops._replace(count=count) for troops, count in counts.items())


def _text(given: object) -> str:
    given = structured(given)
    if isinstance(given, list | tuple) and all(isinstance(entry, str) for entry in given):
        return ", ".join(given)
    if not isinstance(given, str):
        raise ValueError(f'{quoted(given)} is not an army list; write one like "16 Bd(O), 16 Ax(S), 4 Cv(O)"')
    return given


RomanList = Annotated[str, BeforeValidator(lambda given: spelt(counts_in(_text(given))))]
Mix = Annotated[str, BeforeValidator(lambda given: table_lists.spelt(_mix_of(_text(given))))]
