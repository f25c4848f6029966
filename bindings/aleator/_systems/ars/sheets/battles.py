"""Reads each row of a sheet as a battle, and blames each refusal on its cell."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from aleator._errors import ScenarioError, mend, quoted
from aleator._results.shapes import SIDES, Side
from aleator._scenario.sheets.files import File, blamed_on_file, content_of, path_of
from aleator._scenario.sheets.grid import Date, Spoilt, one_line
from aleator._scenario.sheets.headings import Column
from aleator._scenario.sheets.table import Problem, Row, Table, read_tables, refuse
from aleator._scenario.values import MAX_NAME_LENGTH
from aleator._systems.ars.sheets.columns import BATTLES, SCENARIO, TITLE, TROOPS, Key, settle
from aleator._systems.ars.sheets.draft import NO, CellRefusedError, Cells, Draft, says_nothing, shared_steps
from aleator._systems.ars.sheets.imported import ImportedUnits
from aleator._systems.base import Scenario
from aleator._systems.load import example, examples, load
from aleator._systems.sheets import Battle, Reading

MAX_BATTLES = 2000

_WANTED = '"Attacker men" and "Defender men", or "Scenario"; `aleator examples batch` prints a sheet to copy'
_STAND_IN_MEN = "1000"


def read_sheet(sheet: File, options: Reading) -> tuple[list[Battle], list[str]]:
    imported = ImportedUnits(options.get("units"), options.get("assume"))
    with blamed_on_file(sheet):
        table = _only(read_tables(content_of(sheet), BATTLES, options.get("worksheet"), _WANTED))
        if len(table.rows) > MAX_BATTLES:
            raise ScenarioError(
                f"{len(table.rows):,} battles are past the limit of {MAX_BATTLES:,}; split the sheet"
            )
        settle(table)
        folder = None if isinstance(sheet, bytes) else path_of(sheet).parent
        reader = _Reader(table, folder, imported, options.get("set"))
        battles = [battle for battle in map(reader.battle, table.rows) if battle]
        refuse(table.problems, table.worksheet)
        if not battles:
            raise ScenarioError(f"there is no battle under the headings in row {table.header_row}; add one")
    return battles, table.notes + list(imported.notes)


def _only(tables: list[Table[Key]]) -> Table[Key]:
    filled = [table for table in tables if table.rows or table.problems] or tables[:1]
    if len(filled) > 1:
        names = ", ".join(quoted(table.worksheet) for table in filled)
        raise ScenarioError(f"several worksheets have battles ({names}); choose one with --worksheet")
    return filled[0]


class _Reader:
    def __init__(
        self,
        table: Table[Key],
        folder: Path | None,
        imported: ImportedUnits,
        changes: Mapping[str, object] | None,
    ) -> None:
        self._table, self._folder, self._imported, self._changes = table, folder, imported, changes
        self._columns = {key: column for column, key in table.columns.items()}
        self._bases: dict[str, Scenario] = {}
        self._headings_are_bad = any(problem.row == table.header_row for problem in table.problems)

    def battle(self, row: Row) -> Battle | None:
        """Gives None for a row that is not one, or whose problems have been added to the table's."""
        cells = {c: (key, row(c)) for c, key in self._table.columns.items() if not says_nothing(key, row(c))}
        # Unticked boxes, and formulas that give 0, often run far below the last battle.
        said = [key for key, cell in cells.values() if cell.lower() not in NO]
        if not said:
            return None
        if len(said) == 1 and said[0].field in {"title", "name"}:
            self._table.leave_out(row, "it has no army")
            return None
        for column, (key, cell) in list(cells.items()):
            if isinstance(cell, Spoilt) and not (isinstance(cell, Date) and key.field in {"title", "name"}):
                self._table.problems.append(Problem(row.number, column, cell.why))
                if key == SCENARIO:
                    return None
                _set_aside(cells, column, key)
        title, named = (self._take(cells, key) for key in (TITLE, SCENARIO))
        try:
            base = self._base(named) if named else None
        except ScenarioError as error:
            self._table.problems.append(Problem(row.number, self._columns[SCENARIO], str(error)))
            return None
        _drop_zero_sizes(cells)
        if scenario := self._scenario(row.number, base, cells):
            return Battle(row.number, title[:MAX_NAME_LENGTH] or _title(scenario, named), scenario)
        return None

    def _take(self, cells: Cells, key: Key) -> str:
        column = self._columns.get(key)
        return one_line(cells.pop(column)[1]) if column in cells else ""

    def _base(self, name: str) -> Scenario:
        if name not in self._bases:
            base = load(self._find(name))
            if not all(hasattr(base, side) for side in SIDES):
                raise ScenarioError(f"{quoted(name)} is a campaign; name a scenario of one battle")
            self._bases[name] = base
        return self._bases[name]

    def _find(self, name: str) -> Path:
        """A sheet may come from someone else, so it reaches no file outside its own folder."""
        relative = Path(name.replace("\\", "/"))
        if relative.anchor or ".." in relative.parts:
            raise ScenarioError(
                f"{quoted(name)} is outside the sheet's folder; put the file beside the sheet"
            )
        if self._folder and len(name.encode()) < MAX_NAME_LENGTH:
            for suffix in ("", ".toml", ".json"):
                if (path := self._folder / f"{relative}{suffix}").is_file():
                    return path
        if found := example(name):
            return found
        raise ScenarioError(
            f"{quoted(name)} is not an example or a file beside the sheet; {mend(name, examples())}"
        )

    def _scenario(self, number: int, base: Scenario | None, cells: Cells) -> Scenario | None:
        """Tries again without each bad cell, so as to find the row's other bad cells."""
        blamed: set[Column] = set()
        while isinstance(found := self._attempt(number, base, cells), Problem):
            column = found.column
            if column in blamed:
                return None
            # A size that is under a misspelt heading is not missing too.
            if column or not self._headings_are_bad:
                self._table.problems.append(found)
            if column is None:
                return None
            blamed.add(column)
            _set_aside(cells, column, self._table.columns[column])
        return found

    def _attempt(self, number: int, base: Scenario | None, cells: Cells) -> Scenario | Problem:
        try:
            draft = Draft(base, cells, self._imported.is_race)
        except CellRefusedError as error:
            return Problem(number, error.column, str(error))
        try:
            self._imported.add_races(draft.data)
            scenario = load(draft.data)
        except ScenarioError as error:
            return Problem(number, *self._blame(str(error), draft.origins))
        try:
            return scenario.set(self._changes) if self._changes else scenario
        except ScenarioError as error:
            return Problem(number, None, f"set: {error}")

    def _blame(self, refusal: str, origins: dict[str, Column]) -> tuple[Column | None, str]:
        """Finds the column behind the path that a scenario's refusal starts with."""
        path, _, why = refusal.partition(": ")
        steps = path.count(".") + 1
        size = re.fullmatch(r"(attacker|defender)\.troops\.(\d+)\.men", path)
        if size and why.startswith("this key is missing"):
            side = cast(Side, size[1])
            key = self._table.columns.get(origins.get(path.removesuffix(".men"), Column(-1, "")))
            sizes = (Key(field, side, TROOPS, key.nth if key else int(size[2])) for field in ("men", "gold"))
            column = next(filter(None, map(self._columns.get, sizes)), None)
            return (
                column,
                f"the {side}'s troops have no size; give their men, or the gold to buy them with",
            )
        for origin in sorted(origins, key=lambda origin: (-shared_steps(origin, path), len(origin))):
            if shared_steps(origin, path) == min(steps, origin.count(".") + 1):
                is_exact = shared_steps(origin, path) == steps
                return origins[origin], why if is_exact or not self._table.columns[
                    origins[origin]
                ].is_path else refusal
        return None, refusal


def _set_aside(cells: Cells, column: Column, key: Key) -> None:
    """A bad size gives way to a good one, since an army must have one."""
    cells.pop(column, None)
    has_rival = any(other == _rival(key) for other, _ in cells.values())
    if key.field.rpartition(".")[2] in {"men", "gold"} and not has_rival:
        cells[column] = key, _STAND_IN_MEN


def _rival(key: Key) -> Key:
    return key._replace(field="gold" if key.field == "men" else "men")


def _drop_zero_sizes(cells: Cells) -> None:
    """Of men and gold, a 0 marks the one that is not used."""
    for column, (key, cell) in list(cells.items()):
        if key.field in {"men", "gold"} and cell == "0" and any(k == _rival(key) for k, _ in cells.values()):
            del cells[column]


def _title(scenario: Scenario, named: str) -> str:
    data = scenario.to_dict()
    names = [data[side].get("name") for side in SIDES]
    if named and not all(names):
        return named
    sides = (
        name or data[side][TROOPS][0]["race"].capitalize() for name, side in zip(names, SIDES, strict=True)
    )
    return " v ".join(sides)
