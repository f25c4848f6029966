"""A scenario, and the system that it compiles to: all that the verbs need from a game."""

from __future__ import annotations

import copy
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, NamedTuple, Self, cast

from pydantic import BeforeValidator, ValidationInfo, field_validator
from pydantic_core import to_jsonable_python

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, core_refusals, mend, quoted
from aleator._results.shapes import SIDES, Heading, Interval, Side
from aleator._results.view import OddsT, ReportT, View
from aleator._scenario.labels import label_of
from aleator._scenario.paths import expanded, set_path, value_at
from aleator._scenario.tables import Table
from aleator._scenario.values import Whole, choose, squash, whole_number

if TYPE_CHECKING:
    from aleator._render.cards import Card
    from aleator._systems.market import Market, Shopping

Changes = Mapping[str, object]
"""New values, by their dotted paths."""

FORMAT = 1
RESULT_FORMAT = 1
NO_SEAT = -1


def _format(value: object) -> int:
    found = whole_number(value, 1, 1_000_000)
    if found > FORMAT:
        raise ValueError(f"{found} is newer than this release, which reads format {FORMAT}; upgrade Aleator")
    return found


class Scenario(Table):
    """An immutable, checked scenario. `aleator.load` makes one."""

    # A slot is neither pickled, copied nor compared.
    __slots__ = ("_kept",)

    rivals: ClassVar[Mapping[str, str]] = {}
    """Keys that exclude each other, so that setting one drops the other."""

    old_engines: ClassVar[Mapping[int, Changes]] = {}
    """For each earlier engine, the switches that make today's core play as it did, by their canonical paths."""

    unsaid: ClassVar[Mapping[str, object]] = {}
    """Commitments hash `to_dict()`, so it leaves out these later keys, by their paths, while they have these values."""

    format: Annotated[int, BeforeValidator(_format)] = FORMAT
    system: str
    engine: Whole | None = None

    @field_validator("engine")
    @classmethod
    def _is_played(cls, engine: int, info: ValidationInfo) -> int | None:
        current = _core.SYSTEMS[info.data["system"]].engine
        if engine != current and engine not in cls.old_engines:
            played = ", ".join(map(str, [*cls.old_engines, current]))
            raise ValueError(f"{engine} is not one that this release plays; use one of: {played}")
        return None if engine == current else engine

    def get(self, path: str) -> Any:
        """The value at a dotted path, or a list of values for a path with `*`.

        A stat or a rule that the scenario leaves unsaid has the value that is in force. Any other gives None.
        """
        data = self._values_along(path := str(path))
        found = [self._in_force(data, each) for each in expanded(data, path, self._fold)]
        return found if "*" in map(str.strip, path.split(".")) else found[0]

    def _in_force(self, data: object, path: str) -> object:
        found = value_at(data, path, self._fold)
        if found is None:
            found = value_at(self._compiled().in_force(), path, self._fold)
        if found is None:
            self._validated(self._changed({path: None}))  # This refuses an unknown key.
        return copy.deepcopy(found)

    def set(self, changes: Changes) -> Self:
        """A copy with a new value at each dotted path, such as `attacker.troops.0.men`.

        A name may stand for a position in a list, and `*` for every position.
        """
        return self._checked(self._changed(changes))

    def _changed(self, changes: Changes, reached: dict[str, str] | None = None) -> Mapping[str, object]:
        """`reached` is given the first place that each path led to."""
        if not hasattr(changes, "items"):
            raise ScenarioError(f"set: {quoted(changes)} is not a dict of paths and values")
        data = self.to_dict()
        for path, value in changes.items():
            self._spell_out(data, str(path))
            for place in expanded(data, str(path), self._fold):
                holder, key = set_path(data, place, value, self._fold)
                if isinstance(key, str) and (rival := self.rivals.get(squash(key))):
                    holder.pop(rival, None)
                if reached is not None:
                    reached.setdefault(path, place)
        return data

    def to_toml(self) -> str:
        """The text of a file that `aleator.load` reads back."""
        import tomli_w

        return tomli_w.dumps(self.to_dict())

    def _repr_html_(self) -> str:
        from aleator._render.cards import html_of

        return html_of(self._card())

    def _card(self) -> Card:
        from aleator._render.battle_cards import scenario_card

        system = self._compiled()
        odds = system.describe_odds(system.core.simulation(0, 1, None).run(1, None))
        start = None
        with suppress(ValueError):  # A game may be too long to record.
            start = system.describe_record(system.core.replay(0, 0)) if system.view.has_map else None
        return scenario_card(system.name, system.view, odds, start, self.to_toml())

    def to_dict(self) -> dict[str, Any]:
        """Plain values that `aleator.load` reads back."""
        values = self._values()
        for path, usual in self.unsaid.items():
            table, _, key = path.rpartition(".")
            holder = values[table] if table else values
            if holder.get(key) == usual:
                del holder[key]
        return values

    def _for_seal(self) -> dict[str, Any]:
        """A commitment binds these values."""
        return self.to_dict()

    def _values(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)

    def _values_along(self, path: str) -> dict[str, Any]:
        self._spell_out(values := self._values(), path)
        return values

    def _under(self, engine: int | None) -> Self:
        """It is read as the engine that stored it would read it, unless it names its own."""
        return self.set({"engine": engine}) if self.engine is None and engine in self.old_engines else self

    def to_canonical(self) -> dict[str, object]:
        """The JSON that the C++ library's `compile_json` plays. For a campaign, names have become numbers."""
        return copy.deepcopy(self._compiled().canonical)

    def __getstate__(self) -> dict[str, object]:
        return {"__dict__": self.to_dict()}

    def __setstate__(self, state: dict[str, object]) -> None:
        """Checks the values afresh, so that a pickle outlives the classes of its tables. See `_pickles.py`."""
        values = to_jsonable_python(state["__dict__"], fallback=vars)
        super().__setstate__(Table.__getstate__(self._validated(values)))

    @classmethod
    def _checked(cls, data: Mapping[str, object]) -> Self:
        scenario = cls._validated(data)
        scenario._compiled()
        return scenario

    def _at(self, path: str) -> object:
        """The value at a path, or None if the scenario leaves it unsaid."""
        values = self._values_along(path)
        return value_at(values, expanded(values, path, self._fold)[0], self._fold)

    def _places(self, path: str) -> list[str]:
        """These are the paths that it stands for, with positions in place of names and stars."""
        values = self._values_along(path)
        return expanded(values, path, self._fold)

    def _typed(self, changes: Changes, path: str) -> object:
        """One of these changes' values as its key holds it: 1000 for "1,000", or "dwarfs" for "Dwarves"."""
        reached: dict[str, str] = {}
        held = self._validated(self._changed(changes, reached))._at(reached[path])
        return changes[path] if isinstance(held, dict | list) and isinstance(changes[path], str) else held

    def _label(self, path: str) -> str:
        """A path in words, such as "Reikland, dwarfs: strength"."""
        try:
            values = self._values_along(path)
            place = expanded(values, path, self._fold)[0].split(".")
            stars = [part.strip() == "*" for part in path.split(".")] + [False] * len(place)
            return label_of(values, ["*" if stars[at] else part for at, part in enumerate(place)], self._fold)
        except ScenarioError:
            return path  # Another change makes its list.

    def _compiled(self) -> System:
        """A scenario is compiled once, unless the vector path is changed."""
        path = vector_path()
        kept: dict[str, System] = getattr(self, "_kept", {})
        if path not in kept:
            with core_refusals():
                kept = {path: system_named(self.system)(self)}
            object.__setattr__(self, "_kept", kept)
        return kept[path]

    @classmethod
    def _spell_out(cls, data: dict[str, Any], path: str) -> None:
        """Writes into `data` any default that this path reaches inside."""

    @classmethod
    def _fold(cls, key: str) -> str:
        """Equal for any two spellings of a key."""
        return squash(cls.synonyms.get(squash(key), key))


class Step(NamedTuple):
    """One step in a parameter: the first of `choices` that the scenario allows."""

    path: str
    start: object
    choices: list[object]

    @classmethod
    def by(cls, size: float, path: str, start: float) -> Step:
        return cls(path, start, [start + size, start - size])


class Variant(NamedTuple):
    """Another reasonable style of play, set-up or reading of the rules, for `robustness`."""

    kind: str
    words: str
    changes: Changes
    leads: bool = False
    """If so, its figure is in the first sentence."""

    @classmethod
    def of(cls, kind: str, path: str, value: object) -> Variant:
        return cls(kind, f"{path} = {quoted(value)}", {path: value})


class Tournament(ABC):
    """Races meet at equal gold, for `matchups` and `prices`. A price is in hundredths of a gold piece."""

    gold: int
    budgets: list[int]
    prices: dict[str, int]
    standard: str
    """This race costs 1 gold, whatever the others are fitted to."""

    @property
    @abstractmethod
    def has_sides(self) -> bool:
        """Whether a rule favours one side, so that each pair must meet on both."""

    @abstractmethod
    def race_named(self, name: str) -> str: ...

    @abstractmethod
    def with_prices(self, prices: Mapping[str, object]) -> dict[str, int]:
        """Every race's price, once the user has given some in gold."""

    @abstractmethod
    def upgrades(self, race: str) -> dict[str, str]:
        """Enters the race again with each stat, save and special rule added, and gives each one's entrant."""

    @abstractmethod
    def battles(self, pair: tuple[str, str], prices: Mapping[str, int]) -> list[Mapping[str, object]]:
        """A canonical scenario for each budget, which `load` reads too. The first of the pair attacks."""

    @abstractmethod
    def rules_with(self, prices: Mapping[str, float], worth: Mapping[str, float]) -> dict[str, object]:
        """The tables under `rules` that charge these prices for races, and this worth for upgrades."""


class System(ABC, Generic[OddsT, ReportT]):
    """A compiled scenario."""

    name: str
    scenario_type: type[Scenario]
    core: _core.Compiled
    view: View[OddsT, ReportT]
    sides: tuple[Side, ...] = SIDES
    """A campaign has none: its outcomes are its players."""

    guests: tuple[str, ...] = ()
    """Policies play these seats."""

    _is_solvable = True

    @abstractmethod
    def __init__(self, scenario: Scenario) -> None: ...

    def compile(self, canonical: Mapping[str, object], engine: int | None = None) -> None:
        """Hands the core a scenario in the form that it reads, as any C++ program may."""
        self.canonical: dict[str, Any] = {"system": self.name, **canonical}
        self.canonical.pop("engine", None)
        if engine is not None:
            self.canonical = copy.deepcopy(self.canonical)
            for path, value in self.scenario_type.old_engines[engine].items():
                if value_at(self.canonical, path, str) is None:
                    set_path(self.canonical, path, value, str)
        self.core = compiled(self.canonical)
        self.engine = engine or self.core.engine

    def with_core(self, core: _core.Compiled, *, is_solvable: bool = True) -> Self:
        other = copy.copy(self)
        other.core, other._is_solvable = core, is_solvable
        return other

    def heading(self) -> Heading:
        """How every result starts."""
        return {"format": RESULT_FORMAT, "engine": self.engine, "system": self.name}

    def seats(self) -> list[str]:
        """The sides or the players. The last outcome is nobody's: a draw, or an unfinished game."""
        return list(self.core.outcomes())[:-1]

    def contender(self, name: object) -> str:
        """The side or player that an option names. The first, if it names none."""
        names = tuple(self.seats())
        with blamed_on("for"), core_refusals():
            return names[0] if name is None else choose(name, names)

    def chances(self, odds: _core.Odds) -> dict[str, Interval]:
        return {name: odds.outcome(name) for name in self.core.outcomes()}

    def exact_cost(self) -> _core.ExactCost | None:
        return self.core.exact_cost() if self._is_solvable else None

    def in_force(self) -> Mapping[str, object]:
        """These are stats and rules that a scenario may leave unsaid, under the keys that it would give them."""
        return {}

    def army_names(self) -> dict[str, str]:
        """A campaign has none."""
        return {side: str(self.canonical[side].get("name") or side.capitalize()) for side in self.sides}

    def players(self) -> dict[str, str]:
        """How the computer plays each seat. It is empty if there are no decisions."""
        return {}

    def variants(self) -> Iterator[Variant]:
        """What `robustness` tries."""
        yield from ()

    def position_in(self, report: ReportT, rounds: int) -> object:
        """A system without decisions gives its core's `Position` after these rounds of a report."""
        raise ScenarioError(f"at: {self.name} has no odds from a position; find them from its start")

    def tournament(self, gold: object, changes: Changes) -> Tournament | None:
        """A system with priced races sets them against each other. `changes` were made to this scenario."""
        return None

    def market(self, wanted: Shopping, side: str | None) -> Market[Any] | None:
        """A system with priced troops says what a budget buys for one side or seat, or for both sides."""
        return None

    def doctrines(self) -> dict[Side, dict[str, Changes]] | None:
        """A system with doctrines gives the changes that put a whole side under each."""
        return None

    @abstractmethod
    def steps(self) -> Iterator[Step]:
        """What `sensitivity` tries."""

    @abstractmethod
    def describe_odds(self, odds: _core.Odds) -> OddsT:
        """The system's own part of the JSON of `odds`."""

    @abstractmethod
    def describe_record(self, record: Any) -> ReportT:
        """The system's own part of the JSON of `resolve` and `replay`."""


class OneBattle(System[OddsT, ReportT]):
    """A system that is fought between two sides."""

    @abstractmethod
    def strengths(self) -> list[int]:
        """What each side starts with, in the unit of its losses."""


def system_named(name: str) -> type[System]:
    """Each is imported only when a scenario asks for it, from the package that bears its name."""
    found: type[System] = import_module(f"aleator._systems.{name.replace('-', '_')}.system").SYSTEM
    return found


def plays(system: str, engine: int) -> bool:
    """Whether this release can play a system as that engine did."""
    return system in _core.SYSTEMS and (
        engine == _core.SYSTEMS[system].engine or engine in system_named(system).scenario_type.old_engines
    )


def one_battle(scenario: Scenario) -> OneBattle:
    system = scenario._compiled()
    if system.view.is_campaign:
        raise ScenarioError("system: this is a campaign, and only a battle has these measures; use odds")
    return cast(OneBattle, system)


def compiled(canonical: Mapping[str, object]) -> _core.Compiled:
    return _core.Compiled(canonical, _core.vector_paths().index(vector_path()))


def vector_path() -> str:
    paths = _core.vector_paths()
    wanted = os.environ.get("ALEATOR_VECTOR_PATH") or paths[-1]
    if wanted not in paths:
        raise ScenarioError(f"ALEATOR_VECTOR_PATH: {quoted(wanted)} cannot run here; {mend(wanted, paths)}")
    return wanted
