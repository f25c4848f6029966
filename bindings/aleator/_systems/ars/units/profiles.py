"""An imported unit: the stats that its file gives, and the gaps that it leaves."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Generic, Literal, NamedTuple, TypedDict, TypeVar, cast

from aleator._errors import ScenarioError, blamed_on, mend, quoted
from aleator._scenario.sheets.grid import Spoilt, one_line
from aleator._scenario.values import number, squash
from aleator._systems.ars.core import MAX_STAT, NICKNAMES, NO_SAVE, Stat
from aleator._systems.ars.races import BUILT_IN, built_in, stem, tidy_name
from aleator._systems.ars.scenario import BEST_SAVES, STAT_SYNONYMS, STATS, UNKNOWN, Stats

NO_WARD = "Where the file does not speak of a ward save, the unit has none."

STAT_NAMES = STAT_SYNONYMS | {stat: stat for stat in STATS}
STAT_NAMES |= {"str": "s", "tough": "t", "wound": "w", "init": "i", "ini": "i", "attack": "a", "att": "a"}
STAT_NAMES |= {"as": "save", "asv": "save", "saves": "save", "wsave": "ward", "wsv": "ward", "wardsv": "ward"}

# The heading for weapon skill tells the language, since one letter means different stats in different ones.
_TRANSLATED = {
    words[0]: dict(zip(words, STATS, strict=True))
    for words in map(str.split, ["ha f r h i a tsa tse", "cc f e pv i a svg inv", "kg s w lp i a rw ret"])
}

_LONGEST_NAME = 80


T = TypeVar("T")
UnitKind = Literal["troops", "character", "mount"]


class _ByStat(TypedDict, Generic[T], total=False):
    ws: T
    s: T
    t: T
    w: T
    i: T
    a: T
    save: T
    ward: T


class ImportedRace(_ByStat[int | str], total=False):
    like: str
    one_profile: bool
    unbreakable: bool
    special: list[str]


class StatProblem(TypedDict):
    stat: Stat
    value: str | None
    why: str


class UnitData(_ByStat[int | None]):
    name: str
    race: str
    kind: UnitKind | None
    army: str | None
    unbreakable: bool
    special: list[str]
    not_counted: list[str]
    problems: list[StatProblem]
    notes: list[str]


def _by_stat(value: Callable[[Stat], T]) -> _ByStat[T]:
    return cast("_ByStat[T]", {stat: value(stat) for stat in STATS})


def is_second_save(heading: str) -> bool:
    """Beside a save, "Sv+" is the ward."""
    return heading.rstrip().endswith("+") and STAT_NAMES.get(squash(heading)) == "save"


def stats_under(cells: Mapping[str, str]) -> dict[Stat, str]:
    """Gives the cells whose headings are stats. Two that differ for one stat are both kept, and so are a gap."""
    names = next((_TRANSLATED[word] for word in map(squash, cells) if word in _TRANSLATED), STAT_NAMES)
    found: dict[Stat, str] = {}
    for heading in sorted(cells, key=is_second_save):
        if stat := "ward" if is_second_save(heading) and "save" in found else names.get(squash(heading)):
            found[stat] = " or ".join(dict.fromkeys(filter(None, [found.get(stat), cells[heading]])))
    return found


class Gap(NamedTuple):
    value: str | None
    """It is as the file has it."""

    why: str


@dataclass
class Unit:
    name: str
    source: str
    """It says where the file has the unit."""

    kind: UnitKind | None = None
    """Only a roster tells the kinds apart."""

    army: str | None = None
    stats: dict[Stat, int] = field(default_factory=dict)
    gaps: dict[Stat, Gap] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unbreakable: bool = False
    special: tuple[str, ...] = ()
    not_counted: tuple[str, ...] = ()
    ward_is_unsaid: bool = False
    race: str = ""
    """A scenario knows it by this name."""

    def __post_init__(self) -> None:
        self.name = one_line(self.name)[:_LONGEST_NAME].strip()

    def read(self, stat: Stat, cell: str) -> None:
        """Most units have no ward, and few files trouble to say so. Nothing else is taken for granted."""
        if stat == "ward" and not cell:
            self.stats[stat], self.ward_is_unsaid = NO_SAVE, True
            return
        try:
            self.stats[stat] = _stat(stat, cell)
        except ValueError as error:
            self.gaps[stat] = Gap(str(cell) or None, str(error))

    def assume(self, values: Mapping[Stat, int]) -> None:
        for stat, value in values.items():
            if gap := self.gaps.pop(stat, None):
                self.stats[stat] = value
                self.notes.append(f"{stat} is {shown(stat, value)} as you assumed, since {gap.why}")
            elif stat == "ward" and self.ward_is_unsaid:
                self.stats[stat], self.ward_is_unsaid = value, False

    def as_race(self) -> ImportedRace:
        stats = cast(ImportedRace, _by_stat(lambda stat: self.stats.get(stat, UNKNOWN)))
        race: ImportedRace = {"like": "men", "one_profile": True, **stats, "unbreakable": self.unbreakable}
        if self.special:
            race["special"] = list(self.special)
        return race

    def to_dict(self) -> UnitData:
        gaps = [(stat, self.gaps[stat]) for stat in STATS if stat in self.gaps]
        return {
            "name": self.name,
            "race": self.race,
            "kind": self.kind,
            "army": self.army,
            **_by_stat(self.stats.get),
            "unbreakable": self.unbreakable,
            "special": list(self.special),
            "not_counted": list(self.not_counted),
            "problems": [{"stat": stat, "value": gap.value, "why": gap.why} for stat, gap in gaps],
            "notes": self.notes,
        }


def _stat(stat: Stat, cell: str) -> int:
    if isinstance(cell, Spoilt):
        raise ValueError(cell.why.partition(";")[0])
    if not cell:
        raise ValueError("the file gives none")
    if stat in BEST_SAVES and cell.lower() in {"-", "\u2013", "\u2014", "none", "no"}:
        return NO_SAVE
    if re.fullmatch(r"\(?[+-]\d+\)?", cell):
        raise ValueError(f"{quoted(cell)} is a change to another profile")
    try:
        value = number(cell.rstrip("+ ") if stat in BEST_SAVES else cell)
    except ValueError:
        raise ValueError(f"{quoted(cell)} is not a fixed number") from None
    least, most = (BEST_SAVES[stat], NO_SAVE) if stat in BEST_SAVES else (1, MAX_STAT)
    if not least <= value <= most or value % 1:
        raise ValueError(f"{quoted(cell)} is not a whole number from {least} to {most}")
    return int(value)


def shown(stat: Stat, value: int | None) -> str:
    if value is None:
        return UNKNOWN
    return str(value) if stat not in BEST_SAVES else "none" if value == NO_SAVE else f"{value}+"


def assumptions(given: Mapping[str, object] | None) -> dict[Stat, int]:
    with blamed_on("assume"):
        if not isinstance(given, Mapping | None):
            raise ScenarioError(f"{quoted(given)} is not a dict of stats and values")
        for name in given or ():
            if squash(str(name)) not in STAT_NAMES:
                raise ScenarioError(f"{quoted(name)} is not a stat; {mend(str(name), STATS)}")
        stats = Stats._validated({STAT_NAMES[squash(name)]: value for name, value in (given or {}).items()})
    return {stat: value for stat in STATS if (value := getattr(stats, stat))}


def named_apart(units: Iterable[Unit]) -> list[Unit]:
    """Drops exact repeats, numbers other units of one name, and gives each a race that is no other's."""
    kept: list[Unit] = []
    profiles: set[tuple[object, ...]] = set()
    copies: dict[str, int] = {}
    taken = {*map(stem, BUILT_IN), *NICKNAMES}
    for unit in units:
        word = squash(unit.name) or unit.name
        stats = (unit.stats.get(stat) or unit.gaps[stat].value for stat in STATS)
        profile = word, unit.army, unit.unbreakable, frozenset(unit.special), *stats
        if profile in profiles:
            continue
        profiles.add(profile)
        # It is tidied twice, since lower case can split a letter from its accent.
        race = tidy_name(tidy_name(f"{unit.name} unit" if built_in(unit.name) else unit.name))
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
