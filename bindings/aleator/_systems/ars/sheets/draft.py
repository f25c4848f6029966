"""Turns the cells of one row into a scenario's plain values, and remembers which cell gave which."""

import re
from collections.abc import Callable
from typing import Literal, TypedDict, cast

from aleator._errors import ScenarioError, quoted
from aleator._results.shapes import Side
from aleator._scenario.paths import set_path
from aleator._scenario.sheets.grid import one_line
from aleator._scenario.sheets.headings import Column
from aleator._systems.ars.scenario import ArsScenario
from aleator._systems.ars.sheets.columns import RANKS, TROOPS, Key
from aleator._systems.ars.units.profiles import ImportedRace
from aleator._systems.base import Scenario

_YES = {"yes", "y", "true", "x", "\u2713", "\u2714"}
NO = {"no", "n", "false", "none", "nobody", "n/a", "0"}
_AMOUNT = r"\d(?:[\d,.' ]*\d)?"
_ALLY = re.compile(rf"(?i)(?P<amount>{_AMOUNT}) ?(?:(?P<gold>gold)\b ?(?:of )?|x )?(?P<race>.*)")
_ALLY_REVERSED = re.compile(rf"(?i)(?P<race>\D+?)[ :(]+(?:x ?)?(?P<amount>{_AMOUNT})(?P<gold> gold)?\)?")
_RANK = r"(?P<rank>team[ -]?leader|leader|general|council)(?: member)?s?"
_CHARACTER = re.compile(rf"(?i)(?:(?P<count>\d\d?) ?x? ?)?(?:faction )?{_RANK}\b[ :-]*(?P<name>.*)")
_CHARACTER_REVERSED = re.compile(rf"(?i)(?P<count>)(?P<name>.+?) ?\({_RANK}\)")
_AND_ANOTHER = r"(?i: (?:and|&) (?:an? )?(?=(?:\d\d? ?x? ?)?(?:team|leader|general|council|faction)))"
_HOW_MANY = re.compile(rf"(?i)\(?(?:[x\u00d7] ?)?(?P<count>\d\d?)(?:\.0*)? ?[x\u00d7]?\)?(?: {_RANK})?")
_LONGEST_ITEM = 300


Cells = dict[Column, tuple[Key, str]]
Kind = Literal["troops", "characters"]


class DraftUnit(TypedDict, total=False):
    rank: str
    name: str | None
    race: str
    men: str
    gold: str


class DraftArmy(TypedDict, total=False):
    troops: list[DraftUnit]
    characters: list[DraftUnit]


class DraftRules(TypedDict, total=False):
    races: dict[str, ImportedRace]


class DraftScenario(TypedDict, total=False):
    """The reader knows only these keys. Nothing is checked yet, and a path may have put text at any of them."""

    system: str
    attacker: DraftArmy
    defender: DraftArmy
    rules: DraftRules


class CellRefusedError(ScenarioError):
    def __init__(self, column: Column, why: str) -> None:
        super().__init__(why)
        self.column = column


class Draft:
    def __init__(self, base: Scenario | None, cells: Cells, is_race: Callable[[str], bool]) -> None:
        self._names_a_race = is_race if base is None else lambda _: False
        blank: DraftScenario = {"system": "ars", "attacker": {TROOPS: [{}]}, "defender": {TROOPS: [{}]}}
        self.data = cast(DraftScenario, base.to_dict()) if base else blank
        self.origins: dict[str, Column] = {}
        """It has the column behind each path."""

        self._type = type(base) if base else ArsScenario
        self._places: dict[tuple[str | None, str | None, int], str] = {}
        # The order of the columns must not matter, and the order of contingents and characters does.
        for column, (key, cell) in sorted(cells.items(), key=lambda item: _order(item[1][0])):
            self._column = column
            try:
                self._read(key, cell)
            except ScenarioError as error:
                raise CellRefusedError(column, str(error)) from None

    def _read(self, key: Key, cell: str) -> None:
        if key.is_path:
            self._make_room(key.field)
            self._put(key.field, cell)
        elif key.field == "name" and key.part is None:
            self._name_army(key.whose, one_line(cell))
        elif self.data["system"] != "ars":
            raise ScenarioError("this column is for the ARS, and this row's scenario is not; empty the cell")
        elif key.field == "duel":
            self._put("duel", "agreed" if cell.lower() in _YES else "chance" if cell.lower() in NO else cell)
        elif key.field == "allies":
            self._add_allies(key, cell)
        elif key.field == "characters":
            self._add_characters(key, cell)
        elif key.field == "name" and key.part in RANKS:
            self._name_characters(key, cell)
        else:
            place = self._place(key) if key.part else key.side
            self._put(f"{place}.{key.field}", _value(key.field, cell))

    def _put(self, path: str, value: str) -> None:
        self._type._spell_out(cast("dict[str, object]", self.data), path)
        holder, name = set_path(self.data, path, value, self._type._fold)
        rival = self._type.rivals.get(str(name))
        # A row's men replace its scenario's gold, but its own men and gold are refused together.
        if rival and f"{path.rpartition('.')[0]}.{rival}" not in self.origins:
            holder.pop(rival, None)
        self.origins[path] = self._column

    def _make_room(self, path: str) -> None:
        """A path may name the next contingent or character."""
        found = re.match(r"(attacker|defender)\.(troops|characters)\.(\d\d?)\.", path)
        if (
            found
            and self.data["system"] == "ars"
            and isinstance(army := self.data[cast(Side, found[1])], dict)
        ):
            listed = army.setdefault(cast(Kind, found[2]), [])
            if isinstance(listed, list) and len(listed) == int(found[3]):
                listed.append({})

    def _append(self, side: Side, kind: Kind, unit: DraftUnit) -> str:
        listed = self.data[side].setdefault(kind, [])
        listed.append(unit)
        place = f"{side}.{kind}.{len(listed) - 1}"
        self.origins[place] = self._column
        return place

    def _place(self, key: Key) -> str:
        """Gives the path of a contingent or character: the scenario's own, or else a new one."""
        whom = key.side, key.part, key.nth
        if whom not in self._places:
            kind: Kind = TROOPS if key.part == TROOPS else "characters"
            listed = self.data[key.whose].get(kind, [])
            alike = [
                place
                for at, unit in enumerate(listed)
                if unit.get("rank", TROOPS) == key.part
                if (place := f"{key.side}.{kind}.{at}") not in self.origins
            ]
            if key.nth < len(alike):
                self._places[whom] = alike[key.nth]
            else:
                self._places[whom] = self._append(
                    key.whose, kind, {} if kind == TROOPS else {"rank": str(key.part)}
                )
        return self._places[whom]

    def _name_army(self, side: Side, name: str) -> None:
        self._put(f"{side}.name", name)
        # An army that is called "Dwarfs", and has no race, is not of men.
        if self._names_a_race(name) and "race" not in self.data[side][TROOPS][0]:
            self._put(f"{side}.troops.0.race", name)

    def _add_allies(self, key: Key, cell: str) -> None:
        for item in _items(cell, r"[;\n+]|,(?!\d)"):
            found = _ALLY.fullmatch(item) or _ALLY_REVERSED.fullmatch(item)
            if not found or not found["race"]:
                raise ScenarioError(
                    f'{quoted(item)} is not a number and a race; write "500 dwarfs; 300 gold of ogres"'
                )
            ally: DraftUnit = {"race": found["race"]}
            size: Literal["gold", "men"] = "gold" if found["gold"] else "men"
            ally[size] = _value(size, found["amount"])
            self._append(key.whose, TROOPS, ally)

    def _add_characters(self, key: Key, cell: str) -> None:
        for item in _items(cell, rf"[;\n+,]|{_AND_ANOTHER}"):
            found = _CHARACTER_REVERSED.fullmatch(item) or _CHARACTER.fullmatch(item)
            if not found:
                raise ScenarioError(
                    f'{quoted(item)} does not start with a rank; write "leader Count Otto; 2 generals"'
                )
            count, name = found["count"], found["name"]
            if not count and not name.isdigit() and (after := _HOW_MANY.fullmatch(name)):
                count, name = after["count"], ""
            for _ in range(int(count or 1)):
                self._append(key.whose, "characters", {"rank": found["rank"], "name": name or None})

    def _name_characters(self, key: Key, cell: str) -> None:
        """The cell has names, or how many there are."""
        names: list[str | None]
        if count := _HOW_MANY.fullmatch("1" if cell.lower() in _YES else cell):
            names = [None] * int(count["count"])
        elif re.fullmatch(r"-?\d[\d.,]*", cell):
            raise ScenarioError(f"{quoted(cell)} is not a name or a small number; write one of those")
        else:
            is_plural = re.search(r"(?i)(leader|general|member)s\b", self._column.heading)
            names = [*_items(cell, r"[;\n,]| (?:and|&) " if is_plural else ";")]
        for at, name in enumerate(names):
            place = self._place(key._replace(nth=key.nth + at))
            if name:
                if f"{place}.name" in self.origins:
                    raise ScenarioError(
                        "an earlier column has already named this character; give one name in each"
                    )
                self._put(f"{place}.name", name)


def says_nothing(key: Key, cell: str) -> bool:
    """A dash says nothing, and nor does "none" where the absence of something is the default."""
    if cell in {"-", "\u2013", "\u2014"}:
        return key.field.rpartition(".")[2] not in {"save", "ward"}
    is_optional = key.field in {"allies", "characters"} or (key.field == "name" and key.part in RANKS)
    is_optional |= key.part == TROOPS and key.nth > 0 and key.field in {"race", "men", "gold"}
    return not cell or (is_optional and cell.lower() in NO)


def _order(key: Key) -> tuple[bool, int, int, bool, list[tuple[int, str]]]:
    part = (TROOPS, *RANKS).index(key.part) if key.part else len(RANKS) + 1
    steps = [(int(step), "") if re.fullmatch("[0-9]+", step) else (-1, step) for step in key.field.split(".")]
    return key.is_path, part, key.nth, key.field != "name", steps


def _items(cell: str, separator: str) -> list[str]:
    items = [item for item in map(one_line, re.split(separator, cell)) if item]
    if len(items) > 100 or any(len(item) > _LONGEST_ITEM for item in items):
        raise ScenarioError(f"{quoted(cell)} is far too long; shorten it")
    return items


def _value(field: str, cell: str) -> str:
    if field in {"fortified", "unbreakable"} and cell.lower() in _YES:
        return "yes"
    if field in {"men", "gold"}:
        cell = re.sub(rf"(?i)(?<=\d) ?{field}$", "", cell)
        # No army has 1.2 men or 1.2 gold, so here "1.200" has only one reading.
        if re.fullmatch(r"[1-9]\d{0,2}([. ]\d{3})+(,\d\d?)?|\d+,\d\d?", cell):
            return re.sub("[. ]", "", cell).replace(",", ".")
    return one_line(cell.replace("\n", ",") if field == "special" else cell)


def shared_steps(one: str, other: str) -> int:
    """Counts the steps that two paths share, from their start."""
    steps = zip(one.split("."), other.split("."), strict=False)
    shared = [ArsScenario._fold(a) == ArsScenario._fold(b) for a, b in steps]
    return [*shared, False].index(False)
