"""The odds of many scenarios, each just as `odds` would find them alone."""

from collections.abc import Iterator, Sequence

from aleator import _core
from aleator._results.shapes import Json, average
from aleator._runs.plan import Plan
from aleator._runs.progress import progress_bar
from aleator._runs.remote import Executor, cores_of, gathered, simulate_on, task_seconds
from aleator._systems.base import Scenario, System

_BATCH_SECONDS = 0.5
_FEW_POINTS = 8


def evaluate(scenarios: Sequence[Scenario], plan: Plan) -> list[Json]:
    """Quietly, on this machine."""
    return _evaluate([scenario._compiled() for scenario in scenarios], plan)


def evaluate_in_turn(
    scenarios: Sequence[Scenario], plan: Plan, executor: Executor | None = None
) -> Iterator[list[Json]]:
    """A batch at a time and in order, after saying how long it should take."""
    systems = [scenario._compiled() for scenario in scenarios]
    costs = [plan.seconds(system) for system in systems]
    plan.announce(sum(costs), cores_of(executor))

    batches: Iterator[list[Json]]
    if executor is None:
        batches = (_evaluate(systems[span], plan) for span in _spans(costs, _BATCH_SECONDS * plan.threads))
    elif len(systems) < _FEW_POINTS and not any(map(plan.exact, systems)):
        found = (simulate_on(executor, scenario, plan, None) for scenario in scenarios)
        batches = ([_summary(system, odds)] for system, odds in zip(systems, found, strict=True))
    else:
        tasks = [(scenarios[span], plan.but(threads=1)) for span in _spans(costs, task_seconds(sum(costs)))]
        batches = gathered(executor, evaluate, tasks)

    with progress_bar(plan.progress, "points") as update:
        done = 0
        for batch in batches:
            yield batch
            done += len(batch)
            if update:
                update(done, len(systems))


def evaluate_all(scenarios: Sequence[Scenario], plan: Plan) -> list[Json]:
    return [point for batch in evaluate_in_turn(scenarios, plan) for point in batch]


def share(point: Json) -> float:
    """The attacker's, with a draw counting half."""
    return float(point["outcomes"]["attacker"]["p"] + point["outcomes"]["draw"]["p"] / 2)


def basis(points: Sequence[Json], plan: Plan) -> Json:
    """How they were got: `simulate` if any was, with the most trials that any had."""
    return plan.how(max(point["trials"] or 0 for point in points))


def _spans(costs: list[float], seconds: float) -> Iterator[slice]:
    start, spent = 0, 0.0
    for end, cost in enumerate(costs, 1):
        spent += cost
        if spent >= seconds or end == len(costs):
            yield slice(start, end)
            start, spent = end, 0.0


def _evaluate(systems: Sequence[System], plan: Plan) -> list[Json]:
    found = _core.run_jobs([plan.job(system) for system in systems], plan.threads)
    return [_summary(system, odds) for system, odds in zip(systems, found, strict=True)]


def _summary(system: System, odds: _core.Odds) -> Json:
    return {
        "method": "simulate" if odds.trials else "exact",
        "trials": odds.trials or None,
        "outcomes": {name: odds.outcome(name) for name in system.core.outcomes()},
        "rounds": average(odds.measure("rounds")),
        "losses": {side: average(odds.measure(f"{side}_losses")) for side in system.sides},
    }
