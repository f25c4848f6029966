"""Differences between scenarios that are played on the same dice."""

import math
from collections.abc import Sequence

from typing_extensions import TypedDict

from aleator import _core
from aleator._analysis.columns import blocks
from aleator._analysis.points import evaluate_all
from aleator._errors import ScenarioError
from aleator._results.shapes import Z_BY_RISK, Interval
from aleator._runs.plan import Plan
from aleator._runs.progress import progress_bar
from aleator._systems.base import Scenario, System

_TRIALS_AT_A_TIME = 200_000


class Difference(Interval):
    p_value: float | None
    """McNemar's exact test. An exact difference has none."""


class Paired(TypedDict):
    before: dict[str, Interval]
    after: dict[str, Interval]
    difference: dict[str, Difference]


def differences(
    base: Scenario, others: Sequence[Scenario], plan: Plan, usual_trials: int
) -> tuple[int, list[Paired]]:
    """The trials played, and each of `others` beside the base. They are exact only if every scenario can be."""
    if any(other.system != base.system for other in others):
        raise ScenarioError("system: the scenarios are of different systems; compare two of one")
    scenarios = [base, *others]
    systems = [scenario._compiled() for scenario in scenarios]
    if any(system.core.outcomes().keys() != systems[0].core.outcomes().keys() for system in systems):
        raise ScenarioError("players: the scenarios have different players; sweep them instead")
    if all([plan.exact(system) for system in systems]):  # noqa: C419 - each may be refused
        before, *points = (point["outcomes"] for point in evaluate_all(scenarios, plan))
        return 0, [_exact_pair(before, after) for after in points]

    most = plan.trials or (_core.MAX_TRIALS if plan.precision else usual_trials)
    sized = plan.but(method="simulate", trials=most)
    plan.announce(sum(map(sized.seconds, systems)))
    pairs = _Pairs(systems, plan)
    with progress_bar(plan.progress, "trials") as update:
        while True:
            look = _core.look_after(pairs.trials, most, plan.precision)
            while pairs.trials < look:
                pairs.play(
                    min(look - pairs.trials, _TRIALS_AT_A_TIME, math.ceil(pairs.patience / pairs.seconds))
                )
                update(pairs.trials, look)
            found = pairs.results(_core.risk_of_a_look(most, plan.precision))
            widest = max(each["high"] - each["low"] for pair in found for each in pair["difference"].values())
            if look == most or (plan.precision and widest <= 2 * plan.precision):
                return look, found


class _Pairs:
    def __init__(self, systems: list[System], plan: Plan) -> None:
        import numpy

        self._systems, self._plan = systems, plan
        self._outcomes = systems[0].core.outcomes()
        self.seconds = sum(system.core.trial_seconds() for system in systems)
        self.patience = 0.3 if plan.executor is None else 60
        self.trials = 0
        # By scenario and outcome: the trials that had it, and those in which the base had it too.
        self._alone = numpy.zeros((len(systems), len(self._outcomes)), numpy.int64)
        self._with_base = self._alone.copy()

    def play(self, count: int) -> None:
        import numpy

        for at, system in enumerate(self._systems):
            outcomes = list(map(system.core.outcomes().__getitem__, self._outcomes))
            played = blocks(system, self._plan, range(self.trials, self.trials + count))
            had = numpy.hstack(
                [[each.columns[measure] == code for measure, code in outcomes] for each in played]
            )
            if at == 0:
                base = had
            self._alone[at] += numpy.count_nonzero(had, axis=1)
            self._with_base[at] += numpy.count_nonzero(had & base, axis=1)
        self.trials += count

    def results(self, risk: float) -> list[Paired]:
        names = list(self._outcomes)
        base, *others = self._alone.tolist()

        def chances(counts: list[int]) -> dict[str, Interval]:
            return {
                name: _core.clopper_pearson(count, self.trials, risk)
                for name, count in zip(names, counts, strict=True)
            }

        return [
            {
                "before": chances(base),
                "after": chances(alone),
                "difference": {
                    name: paired_difference(alone[at] - both[at], base[at] - both[at], self.trials, risk)
                    for at, name in enumerate(names)
                },
            }
            for alone, both in zip(others, self._with_base.tolist()[1:], strict=True)
        ]


def _exact_pair(before: dict[str, Interval], after: dict[str, Interval]) -> Paired:
    gaps = {name: after[name]["p"] - before[name]["p"] for name in after}
    difference = {name: Difference(p=p, low=p, high=p, p_value=None) for name, p in gaps.items()}
    return {"before": before, "after": after, "difference": difference}


def paired_difference(gained: int, lost: int, trials: int, risk: float = 0.05) -> Difference:
    """Bonett and Price's interval, which adds one pair of each kind, and so is never of zero width."""
    from scipy.special import bdtr

    up, down = (gained + 1) / (trials + 2), (lost + 1) / (trials + 2)
    margin = Z_BY_RISK[risk] * math.sqrt((up + down - (up - down) ** 2) / (trials + 2))
    p = (gained - lost) / trials
    low, high = max(-1.0, min(p, up - down - margin)), min(1.0, max(p, up - down + margin))
    p_value = min(1.0, 2 * float(bdtr(min(gained, lost), gained + lost, 0.5))) if gained + lost else 1.0
    return {"p": p, "low": low, "high": high, "p_value": p_value}


def holm(p_values: list[float], level: float = 0.05) -> list[bool]:
    """Which are findings, with at most this chance that any one of those is false."""
    found = [False] * len(p_values)
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[at] > level / (len(p_values) - rank):
            break
        found[at] = True
    return found
