"""What the verbs need from a system."""

from __future__ import annotations

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, core_refusals, mend, quoted
from aleator._scenario.values import choose

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from aleator._scenario.base import Scenario

Json = dict[str, Any]
Progress = Callable[[int, int], None] | None

SIDES = ("attacker", "defender")
ENEMY = {"attacker": "defender", "defender": "attacker"}
RESULT_FORMAT = 1
Z_95 = 1.959964


class Step(NamedTuple):
    """One step in a parameter: the first of `choices` that the scenario allows."""

    path: str
    start: Any
    choices: list[Any]

    @classmethod
    def by(cls, size: float, path: str, start: Any) -> Step:
        return cls(path, start, [start + size, start - size])


class ExactCost(NamedTuple):
    seconds: float
    bytes: float
    is_quick: bool
    is_feasible: bool


class Exact(NamedTuple):
    cost: ExactCost
    job: Callable[[], _core.Job]


class View(ABC):
    """Shows a system's results. It reads only their JSON, so that results stay plain values."""

    loss_unit: str
    round_unit: str

    @abstractmethod
    def armies(self, result: Json) -> Iterator[str]:
        """Who fights."""

    @abstractmethod
    def odds_details(self, odds: Json) -> Iterator[str]:
        """What follows the outcomes, losses and length."""

    @abstractmethod
    def report(self, report: Json) -> Iterator[str]:
        """One game, from start to finish."""

    @abstractmethod
    def plot_report(self, report: Json, axes: Axes) -> None: ...

    # A system that is played on a table can draw it. The rest give None.

    def odds_svg(self, odds: Json) -> str | None:
        return None

    def report_svg(self, report: Json, bound: int) -> str | None:
        return None

    def report_page(self, report: Json, notes: list[str]) -> str | None:
        return None


class System(ABC):
    """A compiled scenario."""

    name: str
    core: _core._System
    view: View
    sides: tuple[str, ...] = SIDES
    """A campaign has none: its outcomes are its players."""

    def heading(self) -> Json:
        """How every result starts."""
        return {"format": RESULT_FORMAT, "engine": self.core.engine, "system": self.name}

    def contender(self, name: object) -> str:
        """The side or player that an option names. The first, if it names none."""
        names = tuple(self.core.outcomes())[:-1]
        with blamed_on("for"), core_refusals():
            return names[0] if name is None else choose(name, names)

    def exact(self) -> Exact | None:
        return None

    @abstractmethod
    def steps(self) -> Iterator[Step]:
        """What `sensitivity` tries."""

    @abstractmethod
    def describe_odds(self, odds: _core.Odds) -> Json:
        """The system's own part of the JSON of `odds`."""

    @abstractmethod
    def describe_record(self, record: Json) -> Json:
        """The system's own part of the JSON of `resolve` and `replay`."""


class OneBattle(System):
    """A system that is fought between two sides."""

    @abstractmethod
    def strengths(self) -> list[int]:
        """What each side starts with, in the unit of its losses."""

    @abstractmethod
    def cut_short(self, scenario: Scenario, rounds: int) -> System:
        """Its scenario, whose battles go just the same way until they are stopped after this many rounds."""


def one_battle(scenario: Scenario) -> OneBattle:
    system = scenario._compiled()
    if not isinstance(system, OneBattle):
        raise ScenarioError("system: this is a campaign, and only a battle has these measures; use odds")
    return system


def vector_path() -> str:
    paths = _core.vector_paths()
    wanted = os.environ.get("ALEATOR_VECTOR_PATH") or paths[-1]
    if wanted not in paths:
        raise ScenarioError(f"ALEATOR_VECTOR_PATH: {quoted(wanted)} cannot run here; {mend(wanted, paths)}")
    return wanted


def average(found: _core.Distribution) -> Json:
    """`low` and `high` are the mean's 95% interval, by the normal approximation. One trial gives none."""
    mean, deviation = found.mean(), found.standard_deviation()
    if found.trials == 1:
        return {"mean": mean, "low": None, "high": None, "sd": deviation}
    margin = Z_95 * deviation / math.sqrt(found.trials - 1) if found.trials else 0.0
    return {"mean": mean, "low": mean - margin, "high": mean + margin, "sd": deviation}


def spread(found: _core.Distribution) -> Json:
    return average(found) | {
        "p5": found.quantile(0.05),
        "median": found.quantile(0.5),
        "p95": found.quantile(0.95),
        "distribution": {"values": found.values, "p": found.chances(), "tail": found.tail()},
    }


def chances_of(found: _core.Distribution, labels: list[str]) -> Json:
    return {label: found.chance(code) for code, label in enumerate(labels)}
