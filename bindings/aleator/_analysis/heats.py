"""Many short runs, for searches and fits. They go straight to the core, since checking a scenario costs more."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aleator import _core
from aleator._errors import ScenarioError, core_refusals
from aleator._results.shapes import SIDES
from aleator._runs.plan import Plan
from aleator._runs.remote import results_of
from aleator._systems.base import compiled

Canonical = Mapping[str, object]

_TASKS = 16


class Heat(NamedTuple):
    share: float
    """It is the attacker's, with a draw counting half."""

    losses: tuple[float, ...]
    is_exact: bool


def run_heats(
    battles: Sequence[Canonical], plan: Plan, trials: int, *, may_solve: bool = False
) -> list[Heat | ScenarioError]:
    """A battle that the core refuses gives its refusal. With `may_solve`, one is solved if that is no slower."""
    if plan.executor is None:
        return _run(battles, plan.seed, trials, plan.threads, may_solve)
    size = -(-len(battles) // _TASKS) or 1
    tasks = [
        (battles[at : at + size], plan.seed, trials, 1, may_solve) for at in range(0, len(battles), size)
    ]
    return [heat for part in results_of(plan.executor, _run, tasks) for heat in part]


def _run(
    battles: Sequence[Canonical], seed: int, trials: int, threads: int, may_solve: bool
) -> list[Heat | ScenarioError]:
    jobs: list[_core.Job | ScenarioError] = []
    for battle in battles:
        try:
            with core_refusals():
                core = compiled(battle)
        except ScenarioError as refusal:
            jobs.append(refusal)
            continue
        cost = core.exact_cost() if may_solve else None
        is_solved = cost and cost.is_quick and cost.seconds <= trials * core.trial_seconds()
        jobs.append(core.solution() if is_solved else core.simulation(seed, trials, None))
    found = iter(_core.run_jobs([job for job in jobs if isinstance(job, _core.Job)], threads))
    return [_heat(next(found)) if isinstance(job, _core.Job) else job for job in jobs]


def _heat(odds: _core.Odds) -> Heat:
    share = odds.outcome("attacker")["p"] + odds.outcome("draw")["p"] / 2
    return Heat(share, tuple(odds.measure(f"{side}_losses").mean() for side in SIDES), not odds.trials)
