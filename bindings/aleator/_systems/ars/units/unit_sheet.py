"""A sheet with a unit's profile in each row."""

import re
from functools import lru_cache

from aleator._errors import quoted
from aleator._scenario.sheets.grid import Date, Spoilt, one_line
from aleator._scenario.sheets.headings import Column, Vocabulary
from aleator._scenario.sheets.table import Problem, Row, Table, read_tables, refuse
from aleator._scenario.values import squash
from aleator._systems.ars.scenario import BEST_SAVES, STATS
from aleator._systems.ars.units.profiles import STAT_NAMES, Unit, is_second_save

# The first of each that a sheet has is used.
_NAMES = ("name", "unitname", "unit", "units", "profile", "model", "character", "troops", "troop")
_ARMIES = ("race", "army", "faction")
_FLAGS = dict.fromkeys(["yes", "y", "true", "x", "1", "1.0"], True)
_FLAGS |= dict.fromkeys(["no", "n", "false", "0", "0.0", "-", ""], False)
_WANTED = 'of a profile, such as "Name", "WS", "S", "T", "W", "I", "A" and "Save"; add them above the units'


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> str | None:
    word = squash(heading)
    if heading.lower().endswith(" s"):  # The S under a group called "Attack" is not its attacks.
        return None
    if is_second_save(heading):
        return "save+"
    return word if word in {*_NAMES, *_ARMIES, "unbreakable"} else STAT_NAMES.get(word)


_WORDS = "weapon skill strength toughness wounds initiative attacks armour save ward wsave unbreakable"
_UNITS = Vocabulary(_meaning, _WORDS.split(), lambda keys: len(set(keys) & set(STATS)) >= 3)


def units_in_sheet(data: bytes, worksheet: str | None) -> tuple[list[Unit], list[str]]:
    """Every worksheet that has profiles is read."""
    units: list[Unit] = []
    notes: list[str] = []
    tables = read_tables(data, _UNITS, worksheet, _WANTED)
    for table in tables:
        place = f"worksheet {quoted(table.worksheet)}, " if len(tables) > 1 else ""
        units += _units(table, place)
        refuse(table.problems, table.worksheet)
        notes += [f"In {place}{note[0].lower()}{note[1:]}" if place else note for note in table.notes]
    return units, notes


def _units(table: Table[str], place: str) -> list[Unit]:
    table.refuse_repeats()
    columns = {key: column for column, key in table.columns.items()}
    if second := columns.get("save+"):
        if {"save", "ward"} <= columns.keys():
            table.problems.append(Problem(table.header_row, second, "this is a third save; keep two"))
        columns["ward" if "save" in columns else "save"] = second
    army = next(filter(None, map(columns.get, _ARMIES)), None)
    name = next(filter(None, map(columns.get, _NAMES)), None) or _first_of_words(table) or army
    table.others = [column for column in table.others if column != name]
    table.account_for_others()
    if name is None:
        table.problems.append(Problem(table.header_row, None, 'no column names the units; head one "Name"'))
        return []
    units = []
    for row in table.rows:
        cells = {stat: row(columns[stat]) if stat in columns else "" for stat in STATS}
        if not any(cells.values()):
            table.leave_out(row, "it has no stats")
            continue
        unit = Unit(_name(table, row, name), f"{place}row {row.number}")
        unit.army = one_line(row(army)) or None if army and army != name else None
        for stat, cell in cells.items():
            unit.read(stat, cell)
        if column := columns.get("unbreakable"):
            if row(column).lower() not in _FLAGS:
                table.problems.append(
                    Problem(row.number, column, f"{quoted(row(column))} is not yes or no; write one")
                )
            unit.unbreakable = _FLAGS.get(row(column).lower(), False)
        units.append(unit)
    return units


def _first_of_words(table: Table[str]) -> Column | None:
    """Army books leave the names' heading empty, or put the section's name there."""
    first_stat = min(column.at for column, key in table.columns.items() if key in {*STATS} - {*BEST_SAVES})
    worded = (c for c in table.others if all(re.search(r"[^\W\d]{2}|^$", row(c)) for row in table.rows))
    return next((column for column in worded if column.at < first_stat), None)


def _name(table: Table[str], row: Row, column: Column) -> str:
    cell = row(column)
    if isinstance(cell, Spoilt) and not isinstance(cell, Date):
        table.problems.append(Problem(row.number, column, cell.why))
    elif not cell:
        table.notes.append(f"Row {row.number} has no name in {column}.")
    return cell or f"Row {row.number}"
