"""The search behind `tune`."""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle, product

from aleator._analysis.dials import Dial, values_at
from aleator._analysis.points import Point, evaluate, seconds_for
from aleator._analysis.surrogate import Place, Readings, Surrogate
from aleator._analysis.targets import NEEDS_ROUNDS, Target, read
from aleator._errors import ScenarioError
from aleator._runs.plan import Plan
from aleator._runs.progress import Progress
from aleator._systems.base import Scenario

_APART = (0.0, 0.015, 0.004, 0.05)
"""In turn, a new place must be so far from the old ones. Men round into groups, so near places often play alike."""

_FINALISTS = 3
_STEPS_FOR_A_TRADE_OFF = 4
_SECONDS_A_PROPOSAL = 0.03


class Tuner:
    def __init__(
        self, base: Scenario, dials: Sequence[Dial], targets: Sequence[Target], plan: Plan, most: int | None
    ) -> None:
        self._base, self._dials, self._targets, self._plan = base, dials, targets, plan
        self._model = Surrogate(dials, targets, plan.seed)
        self._is_measured = any(target.name in NEEDS_ROUNDS for target in targets)
        self.grid = math.prod(dial.size for dial in dials)
        self._most = most or min(
            60 * len(dials), max(self.grid // 11 - 4 * len(targets), 10 * len(dials) + 10)
        )
        self.tried: dict[Place, Readings] = {}
        self._refused: dict[Place, ScenarioError] = {}
        self.evaluations = 0
        plan.announce(
            self._most * (seconds_for(base, plan, self._is_measured) + _SECONDS_A_PROPOSAL * plan.threads)
        )

    def search(self, update: Progress) -> Place:
        """Gives the least change that meets the targets, or else the nearest miss."""
        own = tuple(dial.own_place() for dial in self._dials)
        self._try([own])
        if own in self.tried and self.are_met(self.tried[own]):
            return own
        if self.grid <= self._most:
            self._try(product(*(range(dial.size) for dial in self._dials)))
        else:
            choices = max(dial.size * (not dial.is_ordered) for dial in self._dials)
            self._try(self._model.spread(min(self._most // 2, max(6 * len(self._dials), 2 * choices))))
        if not self.tried:
            raise next(iter(self._refused.values()))
        best, idle, weights = self._ranked()[0], 0, [1.0] * len(self._targets)
        for apart in cycle(_APART):
            if idle >= 12 + 6 * len(self._dials) or len(self.tried) + len(self._refused) >= min(
                self._most, self.grid
            ):
                break
            self._step(weights, apart)
            idle = 0 if (leader := self._ranked()[0]) != best else idle + 1
            best = leader
            update(len(self.tried), self._most)
        return self._confirmed()

    def trade_offs(self) -> list[Place]:
        """Each is the nearest to all the targets but one."""
        places = []
        for spared in range(len(self._targets)):
            weights = [0.01 if at == spared else 1.0 for at in range(len(self._targets))]
            for apart in _APART[: _STEPS_FOR_A_TRADE_OFF * (len(self.tried) < self.grid)]:
                self._step(weights, apart)
            misses = self._model.misses(list(self.tried.values())) @ weights
            places.append(list(self.tried)[misses.argmin()])
        return list(dict.fromkeys(places))

    def are_met(self, found: Readings) -> bool:
        return all(target.is_met(each) for target, each in zip(self._targets, found, strict=True))

    def measure(self, places: Sequence[Place], plan: Plan) -> list[Point]:
        self.evaluations += len(places)
        return evaluate(
            [self._base.set(values_at(self._dials, each)) for each in places], plan, self._is_measured
        )

    def readings(self, point: Point) -> Readings:
        return [read(point, target.name) for target in self._targets]

    def _step(self, weights: Sequence[float], apart: float) -> None:
        # A refused place is shown to the model as one where nothing is defined, so that it looks elsewhere.
        nothing: Readings = [None] * len(self._targets)
        self._try([self._model.propose(self.tried | dict.fromkeys(self._refused, nothing), weights, apart)])

    def _try(self, places: Iterable[Place]) -> None:
        fresh = []
        for place in (each for each in places if each not in self.tried and each not in self._refused):
            try:
                self._base.set(values_at(self._dials, place))
                fresh.append(place)
            except ScenarioError as refusal:
                self._refused[place] = refusal
        self.tried |= zip(fresh, map(self.readings, self.measure(fresh, self._plan)), strict=True)

    def _ranked(self) -> list[Place]:
        places = list(self.tried)
        misses, changes = (
            self._model.misses(list(self.tried.values())).sum(axis=1),
            self._model.change(places),
        )
        order = sorted(
            range(len(places)),
            key=lambda at: (not self.are_met(self.tried[places[at]]), misses[at], changes[at]),
        )
        return [places[at] for at in order]

    def _confirmed(self) -> Place:
        """The leader may only have been lucky, so the first few play again, for longer and on other dice."""
        leaders = self._ranked()[:_FINALISTS]
        if any(each and each["low"] < each["high"] for place in leaders for each in self.tried[place]):
            trials = 4 * (
                self._plan.trials or self._plan.trials_for(self._base._compiled().core.default_trials())
            )
            longer = self._plan.later(2).but(trials=trials)
            self.tried |= zip(leaders, map(self.readings, self.measure(leaders, longer)), strict=True)
        return next(place for place in self._ranked() if place in leaders)
