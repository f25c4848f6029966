"""`read_units`: profiles from a spreadsheet or a roster."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypedDict

from aleator._errors import ScenarioError, quoted
from aleator._render.text import counted, printable, table
from aleator._result_classes import Result, Rows
from aleator._scenario.sheets.files import File, blamed_on_file, content_of
from aleator._systems.ars.races import built_in
from aleator._systems.ars.scenario import BEST_SAVES, MAX_RACES, STATS, UNKNOWN
from aleator._systems.ars.units.profiles import (
    NO_WARD,
    STAT_NAMES,
    ImportedRace,
    Unit,
    UnitData,
    assumptions,
    named_apart,
    shown,
)
from aleator._systems.ars.units.roster import read_roster
from aleator._systems.ars.units.roster_units import units_in_roster
from aleator._systems.ars.units.unit_sheet import units_in_sheet
from aleator._systems.base import RESULT_FORMAT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_HOW_TO_PASTE = f"""\
# Paste this at the end of an ARS scenario. Each unit is a race, for troops and characters alike:
# copy the line under its name into an army's list. A character of such a race has the unit's own stats.
# A unit with a "{UNKNOWN}" cannot fight until you put a value there."""


def read_units(
    file: File, *, assume: Mapping[str, object] | None = None, worksheet: str | None = None
) -> Units:
    """The profiles in a CSV or .xlsx sheet, a BattleScribe roster or New Recruit's JSON: a path, or its bytes.

    A stat that the file does not give, or that cannot be used, is None and has an entry in its unit's
    `problems`, unless `assume` has a value for it, such as `{"save": "none"}`.
    """
    found, notes = units_in(file, assume, worksheet)
    units = named_apart(found)
    if repeats := len(found) - len(units):
        notes.append(f"{counted(repeats, 'exact repeat')} left out.")
    if any(unit.ward_is_unsaid for unit in units):
        notes.append(NO_WARD)
    return Units(units, notes)


def units_in(
    file: File, assume: Mapping[str, object] | None, worksheet: str | None = None
) -> tuple[list[Unit], list[str]]:
    assumed = assumptions(assume)
    with blamed_on_file(file):
        data = content_of(file)
        roster = read_roster(data)
        if roster and worksheet is not None:
            raise ScenarioError("worksheet: a roster has no worksheets; leave this option out")
        units, notes = units_in_roster(roster) if roster else units_in_sheet(data, worksheet)
        if not units:
            raise ScenarioError("no unit here has a profile; give each its WS, S, T, W, I and A")
    for unit in units:
        unit.assume(assumed)
    for army in dict.fromkeys(unit.army for unit in units if unit.army and not unit.unbreakable):
        if (race := built_in(army)) and race["unbreakable"]:
            notes.append(
                f"The file does not make its {quoted(army)} units unbreakable, as the built-in race is."
            )
    return units, notes


class UnitsData(TypedDict):
    format: int
    units: list[UnitData]
    notes: list[str]


class Units(Result[UnitsData]):
    """Its frame has a row for each unit."""

    def __init__(self, units: list[Unit], notes: list[str]) -> None:
        super().__init__(
            {"format": RESULT_FORMAT, "units": [unit.to_dict() for unit in units], "notes": notes}
        )
        self._units = units

    def races(self) -> dict[str, ImportedRace]:
        """These are for a scenario's `rules.races`."""
        return {unit.race: unit.as_race() for unit in self._units}

    def to_toml(self) -> str:
        """Races to paste at the end of a scenario, each with the lines that field it as troops or a character."""
        if len(self._units) > MAX_RACES:
            raise ScenarioError(
                f"{len(self._units):,} units are past a scenario's {MAX_RACES} races; split the file"
            )
        heading = [_HOW_TO_PASTE, *(printable(f"# {note}") for note in self._data["notes"])]
        return "\n".join([*heading, *(printable(line) for unit in self._units for line in _toml(unit))])

    def _answer(self) -> str:
        lacking = sum(bool(unit["problems"]) for unit in self._data["units"])
        return f"{counted(len(self._units), 'unit')} read" + (
            f", of which {lacking} lack a stat." if lacking else "."
        )

    def _rows(self) -> Rows:
        return [
            {**unit, "problems": "; ".join(_problems(unit)), "notes": "; ".join(unit["notes"])}
            | {"special": ", ".join(read.special), "not_counted": ", ".join(read.not_counted)}
            for unit, read in zip(self._data["units"], self._units, strict=True)
        ]

    def _lines(self) -> Iterable[str]:
        units = self._data["units"]
        headings = (stat.capitalize() if stat in BEST_SAVES else stat.upper() for stat in STATS)
        cells = [["Unit", "Race to use", *headings, ""]]
        for unit in units:
            kind = unit["kind"] if unit["kind"] != "troops" else None
            marks = ", ".join(
                filter(None, [kind, "unbreakable" * unit["unbreakable"], *unit.get("special", ())])
            )
            cells.append([unit["name"], unit["race"], *(shown(stat, unit[stat]) for stat in STATS), marks])
        yield from table(cells, left=len(cells[0]))
        if gaps := [f"  {unit['name']}: {problem}" for unit in units for problem in _problems(unit)]:
            yield from ["", f"A unit with a {UNKNOWN} cannot fight until it is given that value:", *gaps]
            yield "Mend the file, or give one value for all the gaps in a stat, as in --assume save=none."
        if notes := [f"  {unit['name']}: {note}" for unit in units for note in unit["notes"]]:
            yield from ["", "Worth checking:", *notes]
        if rest := [
            f"  {unit.name}: {', '.join(unit.not_counted)}" for unit in self._units if unit.not_counted
        ]:
            yield from ["", "Not counted, since the ARS has no such rule:", *rest]
        if self._data["notes"]:
            yield from ["", *self._data["notes"]]

    def _plot(self, axes: Axes) -> None:
        shades = [[0 if s in BEST_SAVES else unit.stats.get(s, 0) for s in STATS] for unit in self._units]
        axes.imshow(shades, cmap="Blues", vmin=0, vmax=16, aspect="auto")
        for y, unit in enumerate(self._units):
            for x, stat in enumerate(STATS):
                axes.text(x, y, shown(stat, unit.stats.get(stat)), ha="center", va="center", fontsize=8)
        axes.set_xticks(range(len(STATS)), STATS)
        axes.set_yticks(range(len(shades)), [unit.name for unit in self._units], parse_math=False, fontsize=8)
        axes.grid(False)


def _problems(unit: UnitData) -> list[str]:
    return [f"{problem['stat']}: {problem['why']}" for problem in unit["problems"]]


def _toml(unit: Unit) -> Iterator[str]:
    def spelt(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    names = f"name = {spelt(unit.name)}, race = {spelt(unit.race)}"
    yield ""
    yield f"[rules.races.{unit.race if re.fullmatch('[a-z0-9-]+', unit.race) else spelt(unit.race)}]"
    yield f"# troops:     {{ {names}, men = 1000 }}"
    yield f'# characters: {{ {names}, rank = "general" }}'
    yield from (f"# {note}" for note in unit.notes)
    if unit.not_counted:
        yield f"# not counted: {', '.join(unit.not_counted)}"
    for key, value in unit.as_race().items():
        stat = STAT_NAMES.get(key)
        if stat in unit.gaps:
            yield f"{key} = {spelt(value)}  # {unit.gaps[stat].why}"
        elif stat in BEST_SAVES:
            unsaid = "  # the file gives none" * (stat == "ward" and unit.ward_is_unsaid)
            yield f"{key} = {spelt(shown(stat, unit.stats[stat]))}{unsaid}"
        elif value:
            yield f"{key} = {spelt(value)}"
