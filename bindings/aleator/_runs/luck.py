"""Sets one battle's result beside its scenario's odds."""

from collections.abc import Callable
from functools import lru_cache

from aleator._results.shapes import SIDES, Basis, Interval, LossLuck, Luck, ReportData, Side, Spread, total
from aleator._runs.cache import cached
from aleator._runs.plan import Plan
from aleator._systems.base import Scenario

Watch = Callable[[], None]
"""It is called often during long work, and may raise to stop it."""

# Enough for a line about luck, and little enough for a sheet of hundreds. A report records which it used.
_MOST_TRIALS = 5000
_MOST_EXACT_SECONDS = 0.02


def usual_trials(scenario: Scenario) -> int:
    """How many trials lie behind a new report's luck. 0 stands for exact odds."""
    system = scenario._compiled()
    exact = Plan().exact(system)
    if exact and exact.seconds <= _MOST_EXACT_SECONDS:
        return 0
    return min(system.core.default_trials(), _MOST_TRIALS)


def seconds_for(scenario: Scenario, trials: int) -> float:
    return _plan(trials, 1).seconds(scenario._compiled())


class _UsualOdds(Basis):
    outcomes: dict[str, Interval]
    losses: dict[Side, Spread]


def _usual_odds(scenario: Scenario, trials: int, threads: int | None, watch: Watch) -> _UsualOdds:
    def find() -> _UsualOdds:
        system, plan = scenario._compiled(), _plan(trials, threads)
        found = plan.job(system).run(plan.threads, lambda *_: watch())
        sides = system.describe_odds(found)["sides"]
        losses = {side: sides[side]["losses"] for side in SIDES}
        return {**plan.how(found.trials), "outcomes": system.chances(found), "losses": losses}

    known = _remembered(scenario, trials)
    if not known:
        known.append(cached({"luck": scenario.to_dict(), "trials": trials}, find))
    return known[0]


@lru_cache(maxsize=256)
def _remembered(scenario: Scenario, trials: int) -> list[_UsualOdds]:
    """The list is empty until `_usual_odds` fills it, so that threads and `watch` are no part of the key."""
    return []


def _plan(trials: int, threads: int | None) -> Plan:
    """The seed is fixed, so that a report depends on its own dice alone."""
    return Plan("simulate" if trials else "exact", trials or None, seed=0, threads=threads)


def luck(report: ReportData, scenario: Scenario, trials: int, threads: int | None, watch: Watch) -> Luck:
    """The chance of this winner, and for each side the chances of losing fewer, as many, and more."""
    odds = _usual_odds(scenario, trials, threads, watch)
    return {
        "outcome": odds["outcomes"][report["winner"]].copy(),
        "losses": {side: _rank(report["sides"][side]["losses"], odds["losses"][side]) for side in SIDES},
        "odds": {"method": odds["method"], "trials": odds["trials"], "seed": odds["seed"]},
    }


def _rank(losses: int, usual: Spread) -> LossLuck:
    chances = list(zip(usual["distribution"]["values"], usual["distribution"]["p"], strict=True))
    return {
        "mean": usual["mean"],
        "fewer": total(p for value, p in chances if value < losses),
        "same": total(p for value, p in chances if value == losses),
        "more": total(p for value, p in chances if value > losses),
    }
