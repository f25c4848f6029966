"""Lets a sheet of battles name imported units as races."""

import os
from collections.abc import Iterable, Mapping

from aleator._errors import ScenarioError, nearest, quoted
from aleator._results.shapes import SIDES, Side
from aleator._scenario.sheets.files import File
from aleator._scenario.values import squash
from aleator._systems.ars.races import built_in, stem
from aleator._systems.ars.scenario import UNKNOWN
from aleator._systems.ars.sheets.draft import DraftScenario, DraftUnit, Kind
from aleator._systems.ars.units.profiles import NO_WARD, Unit, named_apart
from aleator._systems.ars.units.reading import units_in


class ImportedUnits:
    def __init__(self, files: File | Iterable[File] | None, assume: Mapping[str, object] | None) -> None:
        listed = [files] if isinstance(files, str | bytes | os.PathLike) else list(files or ())
        if assume and not listed:
            raise ScenarioError("assume: it fills gaps in imported units; add --units FILE")
        read = [units_in(file, assume) for file in listed]
        self._units = named_apart(unit for units, _ in read for unit in units)
        self._by_name = {squash(name): unit for unit in self._units for name in (unit.race, unit.name)}
        self._by_stem = {stem(unit.name): unit for unit in reversed(self._units)}
        self.notes = {f"Units: {note}": None for _, notes in read for note in notes}
        """They are on the files and on the units that were used, in order and once each."""

    def named(self, name: str) -> Unit | None:
        """A unit's very name comes before a built-in race, and a near spelling after."""
        return self._by_name.get(squash(name)) or (None if built_in(name) else self._by_stem.get(stem(name)))

    def is_race(self, name: str) -> bool:
        return bool(built_in(name) or self.named(name))

    def add_races(self, scenario: DraftScenario) -> None:
        """Adds the races that this scenario uses, and no others, so that it can stand alone."""
        if not self._units or scenario["system"] != "ars":
            return
        for side in SIDES:
            led = [self._add_race(scenario, *each) for each in _members(scenario, side, "troops")]
            for path, character in _members(scenario, side, "characters"):
                if any(led) and not character.get("race"):
                    why = (
                        "an imported unit has no profile for its characters; give this one a race of his own"
                    )
                    raise ScenarioError(f"{path}: {why}")
                self._add_race(scenario, path, character)

    def _add_race(self, scenario: DraftScenario, path: str, member: DraftUnit) -> bool:
        name = str(member.get("race") or "")
        rules = scenario.setdefault("rules", {})
        races = rules.setdefault("races", {}) if isinstance(rules, dict) else None
        if not name or not isinstance(races, dict):
            return False
        unit = self.named(name)
        if unit is None:
            meant = nearest(name, (each.name for each in self._units))
            if meant and not built_in(name) and stem(name) not in map(stem, races):
                raise ScenarioError(
                    f"{path}.race: {quoted(name)} is not a known unit; did you mean {quoted(meant)}?"
                )
            return False
        changes = races.get(unit.race, {})
        races[unit.race] = unit.as_race() | (changes if isinstance(changes, dict) else {})
        for stat, gap in unit.gaps.items():
            if races[unit.race][stat] == UNKNOWN and stat not in member:
                mend = f"give it in a column, or use --assume {stat}=VALUE"
                raise ScenarioError(
                    f"{path}.race: {quoted(unit.name)} has no {stat}, since {gap.why}; {mend}"
                )
        member["race"] = unit.race
        member["name"] = member.get("name") or unit.name
        self.notes |= {f"{unit.name}: {note}": None for note in unit.notes}
        if namesake := self._by_name.get(squash(f"{unit.name} 2")):
            note = f"{unit.name} is the first unit of that name; the next is {quoted(namesake.name)}."
            self.notes[note] = None
        if unit.ward_is_unsaid:
            self.notes[NO_WARD] = None
        return True


def _members(scenario: DraftScenario, side: Side, kind: Kind) -> list[tuple[str, DraftUnit]]:
    listed = scenario[side].get(kind)
    members = enumerate(listed) if isinstance(listed, list) else ()
    return [(f"{side}.{kind}.{at}", member) for at, member in members if isinstance(member, dict)]
