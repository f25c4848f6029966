"""Reads a GM's sheet of territories as a scenario's values."""

import re
from collections.abc import Iterator
from typing import Any

from aleator._errors import ScenarioError, mend, nearest, quoted
from aleator._scenario.sheets.files import File, content_of
from aleator._scenario.sheets.grid import Date, Spoilt, one_line
from aleator._scenario.sheets.headings import Vocabulary
from aleator._scenario.sheets.table import Problem, Row, Table, read_tables, refuse
from aleator._scenario.values import is_none, squash
from aleator._systems.ars.races import BUILT_IN
from aleator._systems.conquest import core
from aleator._systems.conquest.backdrop import backdrop_in as backdrop_in
from aleator._systems.conquest.scenario import Player, Territory

RACES = tuple(BUILT_IN)

_HEADINGS = {
    "name": "territory name territoryname province region place area",
    "kind": "kind type terrain settlement",
    "income": "income revenue goldperturn",
    "garrison": "garrison neutrals neutralgarrison",
    "borders": "borders neighbours neighbors adjacent adjacentto connections landborders",
    "crossings": "crossings sea searoute searoutes seacrossing seacrossings bysea",
    "x": "x",
    "y": "y",
    "defence": "defence defense",
    "tiers": "tiers",
    "recruits": "recruits",
    "warns": "warns",
    "owner": "owner player ruler heldby",
    "race": "race",
    "team": "team",
    "men": "men startingmen",
    "gold": "startinggold treasury",
    "leader": "leader",
}
_KEYS = {heading: key for key, headings in _HEADINGS.items() for heading in headings.split()}
_COLUMNS = Vocabulary(
    lambda heading: _KEYS.get(squash(heading)),
    [*_KEYS, "route", "routes"],
    lambda keys: "name" in keys and bool({"borders", "crossings"} & set(keys)),
)
_WAYS = ("borders", "crossings")
_OF_A_TERRITORY = ("kind", "income", "garrison", "defence", "tiers", "recruits", "warns")
_OF_A_PLAYER = ("race", "team", "men", "gold", "leader")
_UNOWNED = {"neutral", "neutrals", "nobody", "unclaimed"}


def read_map(sheet: File) -> tuple[dict[str, Any], list[str]]:
    """One error names every bad cell."""
    table, *others = read_tables(content_of(sheet), _COLUMNS, None, '"Territory" and "Borders"')
    table.refuse_repeats()
    table.account_for_others()
    table.notes += [f"The worksheet {quoted(each.worksheet)} is not read." for each in others]
    if not 2 <= len(table.rows) <= core.MAX_TERRITORIES:
        refuse(table.problems, table.worksheet)
        raise ScenarioError(
            f"a map has 2 to {core.MAX_TERRITORIES:,} territories, and this has {len(table.rows):,}"
        )
    reader = _Reader(table)
    territories = reader.territories()
    players = reader.players(territories)
    refuse(table.problems, table.worksheet)
    return {"format": 1, "system": "conquest", "players": players, "territories": territories}, table.notes


class _Reader:
    def __init__(self, table: Table[str]) -> None:
        self._table = table
        self._columns = {key: column for column, key in table.columns.items()}
        self._names = [one_line(self._cell(row, "name")) for row in table.rows]
        self._numbers: dict[str, int] = {}
        for at, (row, name) in enumerate(zip(table.rows, self._names, strict=True)):
            if not squash(name):
                self._refuse(row, "name", "this territory has no name; give it one")
            elif (first := self._numbers.setdefault(squash(name), at)) != at:
                self._refuse(
                    row, "name", f"{quoted(name)} is also in row {table.rows[first].number}; keep one"
                )

    def territories(self) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for row, name in zip(self._table.rows, self._names, strict=True):
            found.append({"name": name} | self._checked(Territory, row, _OF_A_TERRITORY, {"name": "a name"}))
            if any(place := [self._cell(row, "x"), self._cell(row, "y")]):
                # A sheet counts pixels downwards, and a scenario has north up.
                for x, y in self._valid(Territory, row, "x", {"name": "a name"}, {"at": place}).values():
                    found[-1]["at"] = [x, 0 - y]
        for kind in _WAYS:
            pairs = {
                (at, other) for at, row in enumerate(self._table.rows) for other in self._ways(at, row, kind)
            }
            for at, other in sorted(pairs | {pair[::-1] for pair in pairs}):
                found[at].setdefault(kind, []).append(self._names[other])
        return found

    def players(self, territories: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """A player's capital is his first territory of that kind, or else his first."""
        realms: dict[str, list[tuple[Row, dict[str, Any]]]] = {}
        for row, site in zip(self._table.rows, territories, strict=True):
            if (owner := squash(self._cell(row, "owner"))) and owner not in _UNOWNED:
                realms.setdefault(owner, []).append((row, site))
        if not realms:
            homes = [
                pair
                for pair in zip(self._table.rows, territories, strict=True)
                if pair[1].get("kind") == "capital"
            ]
            ends = [(self._table.rows[at], territories[at]) for at in (0, -1)]
            realms = {f"Player {n}": [home] for n, home in enumerate(homes if homes[1:] else ends, 1)}
            self._table.notes.append(
                "The sheet names no owners, so the players are made up: give them your own."
            )
        return [self._player(name, realm) for name, realm in realms.items()]

    def _player(self, made_up: str, realm: list[tuple[Row, dict[str, Any]]]) -> dict[str, Any]:
        capital, *others = (
            site["name"] for _, site in sorted(realm, key=lambda each: each[1].get("kind") != "capital")
        )
        name = one_line(self._cell(realm[0][0], "owner")) if squash(made_up) == made_up else made_up
        player: dict[str, Any] = {"name": name, "capital": capital} | (
            {"territories": others} if others else {}
        )
        for row, _ in realm:
            for key, value in self._checked(Player, row, _OF_A_PLAYER, {"name": "a", "capital": "a"}).items():
                if player.setdefault(key, value) != value:
                    self._refuse(row, key, f"{name} has another {key} in a row above; give it once")
        return player

    def _ways(self, at: int, row: Row, kind: str) -> Iterator[int]:
        """A name may hold a comma, so the longest run of parts that is a name is taken."""
        parts = [part for part in re.split(r"[,;/|\n]", self._cell(row, kind)) if squash(part)]
        while parts:
            runs = (
                n for n in range(min(len(parts), 4), 0, -1) if squash("".join(parts[:n])) in self._numbers
            )
            used = next(runs, 1)
            typed, parts = ",".join(parts[:used]).strip(), parts[used:]
            if (other := self._numbers.get(squash(typed))) is None:
                hint = mend(typed, self._names) if nearest(typed, self._names) else "give it a row"
                self._refuse(row, kind, f"there is no territory named {quoted(typed)}; {hint}")
            elif other == at:
                self._refuse(row, kind, f"{quoted(typed)} lists itself; take it out")
            else:
                yield other

    def _checked(
        self, kind: type[Territory | Player], row: Row, keys: tuple[str, ...], needed: dict[str, str]
    ) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key in keys:
            if cell := one_line(self._cell(row, key)):
                found |= self._valid(
                    kind, row, key, needed, {key: {"name": cell} if key == "leader" else cell}
                )
        return found

    def _valid(
        self,
        kind: type[Territory | Player],
        row: Row,
        column: str,
        needed: dict[str, str],
        given: dict[str, Any],
    ) -> dict[str, Any]:
        try:
            return kind._validated(needed | given).model_dump(
                mode="json", include=set(given), exclude_none=True
            )
        except ScenarioError as error:
            self._refuse(row, column, str(error).partition(": ")[2])
            return {}

    def _cell(self, row: Row, key: str) -> str:
        cell = row(self._columns[key]) if key in self._columns else ""
        if isinstance(cell, Spoilt) and not (isinstance(cell, Date) and key == "name"):
            self._refuse(row, key, cell.why)
            return ""
        return "" if key != "name" and is_none(cell) else cell

    def _refuse(self, row: Row, key: str, why: str) -> None:
        self._table.problems.append(Problem(row.number, self._columns.get(key), why))
