"""An imported unit: the stats that its file gives, and the gaps that it leaves."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from aleator._errors import ScenarioError, blamed_on, mend, quoted
from aleator._results.shapes import Json
from aleator._scenario.sheets.grid import Spoilt, one_line
from aleator._scenario.values import number, squash
from aleator._systems.ars.core import NICKNAMES, NO_SAVE
from aleator._systems.ars.races import BUILT_IN, built_in, stem, tidy_name
from aleator._systems.ars.scenario import UNKNOWN, ArsTable, Stats

STATS = tuple(Stats.model_fields)
SAVES = ("save", "ward")
NO_WARD = "Where the file does not speak of a ward save, the unit has none."

STAT_NAMES = {word: stat for word, stat in ArsTable.synonyms.items() if stat in STATS}
STAT_NAMES |= {stat: stat for stat in STATS}
STAT_NAMES |= {"str": "s", "tough": "t", "wound": "w", "init": "i", "ini": "i", "attack": "a", "att": "a"}
STAT_NAMES |= {"as": "save", "asv": "save", "saves": "save", "wsave": "ward", "wsv": "ward", "wardsv": "ward"}

_LONGEST_NAME = 80


class Gap(NamedTuple):
    value: str | None
    """As the file has it."""

    why: str


@dataclass
class Unit:
    name: str
    source: str
    """Where the file has it."""

    kind: str | None = None
    """A roster tells "troops", "character" and "mount" apart."""

    army: str | None = None
    stats: dict[str, int] = field(default_factory=dict)
    gaps: dict[str, Gap] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unbreakable: bool = False
    ward_is_unsaid: bool = False
    race: str = ""
    """Its name in a scenario."""

    def __post_init__(self) -> None:
        self.name = one_line(self.name)[:_LONGEST_NAME].strip()

    def read(self, stat: str, cell: str) -> None:
        """Most units have no ward, and few files trouble to say so. Nothing else is taken for granted."""
        if stat == "ward" and not cell:
            self.stats[stat], self.ward_is_unsaid = NO_SAVE, True
            return
        try:
            self.stats[stat] = _stat(stat, cell)
        except ValueError as error:
            self.gaps[stat] = Gap(str(cell) or None, str(error))

    def assume(self, values: Mapping[str, int]) -> None:
        for stat, value in values.items():
            if gap := self.gaps.pop(stat, None):
                self.stats[stat] = value
                self.notes.append(f"{stat} is {shown(stat, value)} as you assumed, since {gap.why}")
            elif stat == "ward" and self.ward_is_unsaid:
                self.stats[stat], self.ward_is_unsaid = value, False

    def as_race(self) -> Json:
        stats = {stat: self.stats.get(stat, UNKNOWN) for stat in STATS}
        return {"like": "men", "one_profile": True, **stats, "unbreakable": self.unbreakable}

    def to_dict(self) -> Json:
        names = {"name": self.name, "race": self.race, "kind": self.kind, "army": self.army}
        problems = [{"stat": stat, **self.gaps[stat]._asdict()} for stat in STATS if stat in self.gaps]
        rest = {"unbreakable": self.unbreakable, "problems": problems, "notes": self.notes}
        return names | {stat: self.stats.get(stat) for stat in STATS} | rest


def _stat(stat: str, cell: str) -> int:
    if isinstance(cell, Spoilt):
        raise ValueError(cell.why.partition(";")[0])
    if not cell:
        raise ValueError("the file gives none")
    if stat in SAVES and cell.lower() in {"-", "\u2013", "\u2014", "none", "no"}:
        return NO_SAVE
    if re.fullmatch(r"\(?[+-]\d+\)?", cell):
        raise ValueError(f"{quoted(cell)} is a change to another profile")
    try:
        value = number(cell.rstrip("+ ") if stat in SAVES else cell)
    except ValueError:
        raise ValueError(f"{quoted(cell)} is not a fixed number") from None
    least, most = {"save": (1, NO_SAVE), "ward": (2, NO_SAVE)}.get(stat, (1, 10))
    if not least <= value <= most or value % 1:
        raise ValueError(f"{quoted(cell)} is not a whole number from {least} to {most}")
    return int(value)


def shown(stat: str, value: int | None) -> str:
    if value is None:
        return UNKNOWN
    return str(value) if stat not in SAVES else "none" if value == NO_SAVE else f"{value}+"


def assumptions(given: Mapping[str, Any] | None) -> dict[str, int]:
    with blamed_on("assume"):
        if not isinstance(given, Mapping | None):
            raise ScenarioError(f"{quoted(given)} is not a dict of stats and values")
        for name in given or ():
            if squash(str(name)) not in STAT_NAMES:
                raise ScenarioError(f"{quoted(name)} is not a stat; {mend(str(name), STATS)}")
        stats = Stats._validated({STAT_NAMES[squash(name)]: value for name, value in (given or {}).items()})
    return stats.model_dump(exclude_none=True)


def is_built_in(race: str) -> bool:
    return built_in(race) is not None


def never_flees(race: str) -> bool:
    return bool((found := built_in(race)) and found["unbreakable"])


def named_apart(units: Iterable[Unit]) -> list[Unit]:
    """Drops exact repeats, numbers other units of one name, and gives each a race that is no other's."""
    kept: list[Unit] = []
    profiles: set[tuple[Any, ...]] = set()
    copies: dict[str, int] = {}
    taken = {*map(stem, BUILT_IN), *NICKNAMES}
    for unit in units:
        word = squash(unit.name) or unit.name
        profile = word, unit.army, unit.unbreakable, *(unit.stats.get(s) or unit.gaps[s].value for s in STATS)
        if profile in profiles:
            continue
        profiles.add(profile)
        # Tidied twice, since lower case can split a letter from its accent.
        race = tidy_name(tidy_name(f"{unit.name} unit" if is_built_in(unit.name) else unit.name))
        race = race if stem(race) else "unit"
        copy = next(
            n for n in count(copies.get(stem(race), 0) + 1) if stem(_numbered(race, "-", n)) not in taken
        )
        copies[stem(race)] = copy
        taken.add(stem(_numbered(race, "-", copy)))
        notes = [f"this is {unit.source}; an earlier unit has its name"] if copy > 1 else []
        name = _numbered(unit.name, " ", copy)
        kept.append(replace(unit, name=name, race=_numbered(race, "-", copy), notes=notes + unit.notes))
    return kept


def _numbered(name: str, joint: str, copy: int) -> str:
    return name if copy == 1 else f"{name}{joint}{copy}"
