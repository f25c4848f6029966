"""The odds of many scenarios, each just as `odds` would find them alone."""

from collections.abc import Iterable, Iterator, Sequence

from typing_extensions import TypedDict

from aleator import _core
from aleator._analysis.design import Measure, design_of, design_seconds
from aleator._results.shapes import Average, Basis, Interval, Side, average
from aleator._runs.plan import Plan
from aleator._runs.progress import progress_bar, unwatched
from aleator._runs.remote import results_of, simulate_on, task_seconds
from aleator._systems.base import Scenario, one_battle

_BATCH_SECONDS = 0.5
_FEW_POINTS = 8

Contender = TypedDict("Contender", {"for": str})
"""The side or player whose chance is in question."""


class _Extras(Basis, total=False):
    measures: dict[str, Measure]


class Point(_Extras):
    """One scenario's odds in brief."""

    outcomes: dict[str, Interval]
    rounds: Average
    losses: dict[Side, Average]


def evaluate(scenarios: Sequence[Scenario], plan: Plan, measured: bool = False) -> list[Point]:
    """Prints nothing. If `measured`, each point has its design measures too."""
    return [point for batch in _batches(scenarios, plan, measured) for point in batch]


def evaluate_in_turn(
    scenarios: Sequence[Scenario], plan: Plan, measured: bool = False
) -> Iterator[list[Point]]:
    """Gives the points in order, a batch at a time, after saying how long it should take."""
    plan.announce(sum(seconds_for(each, plan, measured) for each in scenarios))
    with progress_bar(plan.progress, "points") as update:
        done = 0
        for batch in _batches(scenarios, plan, measured):
            yield batch
            done += len(batch)
            update(done, len(scenarios))


def evaluate_all(scenarios: Sequence[Scenario], plan: Plan, measured: bool = False) -> list[Point]:
    return [point for batch in evaluate_in_turn(scenarios, plan, measured) for point in batch]


def seconds_for(scenario: Scenario, plan: Plan, measured: bool) -> float:
    return plan.seconds(scenario._compiled()) + (
        design_seconds(one_battle(scenario), plan) if measured else 0
    )


def _batches(scenarios: Sequence[Scenario], plan: Plan, measured: bool) -> Iterator[list[Point]]:
    costs = [seconds_for(each, plan, measured) for each in scenarios]
    if plan.executor is None:
        for span in _spans(costs, _BATCH_SECONDS * plan.threads):
            yield _here(scenarios[span], plan, measured)
    elif len(scenarios) < _FEW_POINTS and not any(plan.exact(each._compiled()) for each in scenarios):
        for each in scenarios:
            yield [_summary(each, simulate_on(plan.executor, each, plan, unwatched), plan, measured)]
    else:
        alone = plan.but(threads=1, executor=None)
        tasks = [(scenarios[span], alone, measured) for span in _spans(costs, task_seconds(sum(costs)))]
        yield from results_of(plan.executor, _here, tasks)


def _here(scenarios: Sequence[Scenario], plan: Plan, measured: bool) -> list[Point]:
    found = _core.run_jobs([plan.job(each._compiled()) for each in scenarios], plan.threads)
    return [_summary(each, odds, plan, measured) for each, odds in zip(scenarios, found, strict=True)]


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


def _summary(scenario: Scenario, odds: _core.Odds, plan: Plan, measured: bool) -> Point:
    system = scenario._compiled()
    point: Point = {
        "method": "simulate" if odds.trials else "exact",
        "trials": odds.trials or None,
        "outcomes": system.chances(odds),
        "rounds": average(odds.measure("rounds")),
        "losses": {side: average(odds.measure(f"{side}_losses")) for side in system.sides},
    }
    if measured:
        point["measures"] = design_of(one_battle(scenario), plan)
    return point
