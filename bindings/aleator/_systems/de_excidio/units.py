"""Lists of units, as people write them."""

import re
from collections.abc import Sequence

from aleator._errors import quoted
from aleator._systems.common.grammar import Names, OrderError, amount
from aleator._systems.dba.lists import Troops, spelt
from aleator._systems.dba.troops import label_of
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.shapes import Units

_ENTRY = re.compile(
    r"(?:(?P<before>\d+) ?[x\u00d7]? |(?P<tight>\d+)[x\u00d7]?|(?:an?|one) )?"
    r"(?P<name>\D.*?)(?: ?[x\u00d7:] ?(?P<after>\d+))?",
    re.I,
)


class UnitNames:
    def __init__(self, names: Sequence[str]) -> None:
        self._all = names
        self._names = Names.numbered("unit", names)

    def entries(self, text: str) -> dict[int, int]:
        """Reads "3 Warband, 2x Archers and Mob", in its order. An entry of 0 is kept."""
        entries: dict[int, int] = {}
        for part in filter(
            None, (" ".join(part.split()) for part in re.split(r"[,;+\n]| and (?=\d|an? )", text))
        ):
            found = _ENTRY.fullmatch(part)
            if not found:
                raise OrderError(f'{quoted(part)} names no unit; write entries like "3 {self._all[0]}"')
            unit = self._unit(found["name"])
            number = found["before"] or found["tight"] or found["after"] or "1"
            entries[unit] = amount(str(entries.get(unit, 0) + amount(number)), core.MAX_UNIT_COUNT)
        return entries

    def counts(self, text: str) -> Units:
        entries = self.entries(text)
        return [entries.get(unit, 0) for unit in range(len(self._all))]

    def _unit(self, name: str) -> int:
        for spelling in (
            name,
            name.removesuffix("s"),
            re.sub(r"(?i) ?\(.*\)$| units?$|^units? of ", "", name),
        ):
            if (unit := self._names.get(spelling)) is not None:
                return unit
        return self._names[name]


def table_list(compiled: core.Compiled, units: list[int]) -> str:
    return spelt(
        Troops(label_of(each["type"]), each["grade"], each["regular"], each["count"])
        for each in compiled.elements(units)
    )
