"""Sets one battle's result beside its scenario's odds."""

from collections.abc import Callable
from functools import lru_cache

from aleator._results.shapes import SIDES, Json
from aleator._runs.cache import cached
from aleator._runs.plan import Plan
from aleator._systems.base import Scenario

Watch = Callable[[], None]

# Enough for a line about luck, and little enough for a sheet of hundreds. A report records which it used.
_MOST_TRIALS = 5000
_MOST_EXACT_SECONDS = 0.02


def usual_trials(scenario: Scenario) -> int:
    """How many trials lie behind a new report's luck. 0 stands for exact odds."""
    system = scenario._compiled()
    exact = Plan().exact(system)
    if exact and exact.cost.seconds <= _MOST_EXACT_SECONDS:
        return 0
    return min(system.core.default_trials(), _MOST_TRIALS)


def seconds_for(scenario: Scenario, trials: int) -> float:
    return _plan(trials, 1).seconds(scenario._compiled())


def usual_odds(scenario: Scenario, trials: int, threads: int | None, watch: Watch | None = None) -> Json:
    """The odds that `luck` needs. `watch` is called while they are found, and may raise to stop that."""

    def find() -> Json:
        system, plan = scenario._compiled(), _plan(trials, threads)
        found = plan.job(system).run(plan.threads, (lambda *_: watch()) if watch else None)
        outcomes = {name: found.outcome(name) for name in system.core.outcomes()}
        return plan.how(found.trials) | {"outcomes": outcomes, "sides": system.describe_odds(found)["sides"]}

    known = _remembered(scenario, trials)
    if not known:
        known |= cached({"luck": scenario.to_dict(), "trials": trials}, find)
    return known


@lru_cache(maxsize=256)
def _remembered(scenario: Scenario, trials: int) -> Json:
    """Empty until `usual_odds` fills it."""
    return {}


def _plan(trials: int, threads: int | None) -> Plan:
    """The seed is fixed, so that a report depends on its own dice alone."""
    return Plan("simulate" if trials else "exact", trials or None, seed=0, threads=threads)


def luck(report: Json, odds: Json) -> Json:
    """The chance of this winner, and for each side the chances of losing fewer, as many, and more."""
    return {
        "outcome": dict(odds["outcomes"][report["winner"]]),
        "losses": {
            side: _rank(report["sides"][side]["losses"], odds["sides"][side]["losses"]) for side in SIDES
        },
        "odds": {key: odds[key] for key in ("method", "trials", "seed")},
    }


def _rank(losses: int, usual: Json) -> Json:
    chances = list(zip(usual["distribution"]["values"], usual["distribution"]["p"], strict=True))
    return {
        "mean": usual["mean"],
        "fewer": float(sum(p for value, p in chances if value < losses)),
        "same": float(sum(p for value, p in chances if value == losses)),
        "more": float(sum(p for value, p in chances if value > losses)),
    }
