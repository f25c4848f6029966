"""The odds of many scenarios, each just as `odds` would find them alone."""

from collections.abc import Iterable, Iterator, Sequence

from typing_extensions import TypedDict

from aleator import _core
from aleator._results.shapes import Average, Basis, Interval, Side, average
from aleator._runs.plan import Plan
from aleator._runs.progress import progress_bar, unwatched
from aleator._runs.remote import Executor, cores_of, results_of, simulate_on, task_seconds
from aleator._systems.base import Scenario, System

_BATCH_SECONDS = 0.5
_FEW_POINTS = 8

Contender = TypedDict("Contender", {"for": str})
"""The side or player whose chance is in question."""


class Point(Basis):
    """One scenario's odds in brief."""

    outcomes: dict[str, Interval]
    rounds: Average
    losses: dict[Side, Average]


def evaluate(scenarios: Sequence[Scenario], plan: Plan) -> list[Point]:
    """Runs on this machine, and prints nothing."""
    systems = [scenario._compiled() for scenario in scenarios]
    found = _core.run_jobs([plan.job(system) for system in systems], plan.threads)
    return [_summary(system, odds) for system, odds in zip(systems, found, strict=True)]


def evaluate_in_turn(
    scenarios: Sequence[Scenario], plan: Plan, executor: Executor | None = None
) -> Iterator[list[Point]]:
    """Gives the points in order, a batch at a time, after saying how long it should take."""
    systems = [scenario._compiled() for scenario in scenarios]
    costs = [plan.seconds(system) for system in systems]
    plan.announce(sum(costs), cores_of(executor))

    batches: Iterator[list[Point]]
    if executor is None:
        batches = (evaluate(scenarios[span], plan) for span in _spans(costs, _BATCH_SECONDS * plan.threads))
    elif len(systems) < _FEW_POINTS and not any(map(plan.exact, systems)):
        found = (simulate_on(executor, scenario, plan, unwatched) for scenario in scenarios)
        batches = ([_summary(system, odds)] for system, odds in zip(systems, found, strict=True))
    else:
        tasks = [(scenarios[span], plan.but(threads=1)) for span in _spans(costs, task_seconds(sum(costs)))]
        batches = results_of(executor, evaluate, tasks)

    with progress_bar(plan.progress, "points") as update:
        done = 0
        for batch in batches:
            yield batch
            done += len(batch)
            update(done, len(systems))


def evaluate_all(scenarios: Sequence[Scenario], plan: Plan) -> list[Point]:
    return [point for batch in evaluate_in_turn(scenarios, plan) for point in batch]


def share(point: Point) -> float:
    """The attacker's share, with a draw counting half."""
    return point["outcomes"]["attacker"]["p"] + point["outcomes"]["draw"]["p"] / 2


def most_trials(points: Iterable[Point]) -> int:
    """A result is said to be simulated if any of its points was, with the most trials that any had."""
    return max(point["trials"] or 0 for point in points)


def _spans(costs: list[float], seconds: float) -> Iterator[slice]:
    start, spent = 0, 0.0
    for end, cost in enumerate(costs, 1):
        spent += cost
        if spent >= seconds or end == len(costs):
            yield slice(start, end)
            start, spent = end, 0.0


def _summary(system: System, odds: _core.Odds) -> Point:
    return {
        "method": "simulate" if odds.trials else "exact",
        "trials": odds.trials or None,
        "outcomes": system.chances(odds),
        "rounds": average(odds.measure("rounds")),
        "losses": {side: average(odds.measure(f"{side}_losses")) for side in system.sides},
    }
