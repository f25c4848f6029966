"""Hands work to a Dask client, or to any `concurrent.futures` executor."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TypeVar

from aleator import _core
from aleator._errors import ScenarioError, quoted
from aleator._render.text import listing
from aleator._runs.plan import Executor, Plan
from aleator._runs.progress import Progress
from aleator._systems.base import Scenario

T = TypeVar("T")

_TASK_SECONDS = (0.05, 10.0)
_USUAL_TASKS = 64
_MOST_TASKS = 10_000


def task_seconds(total: float) -> float:
    """Long enough to be worth sending, and short enough that a lost worker costs little."""
    least, most = _TASK_SECONDS
    return max(min(max(total / _USUAL_TASKS, least), most), total / _MOST_TASKS)


def ranges_of(trials: range, trial_seconds: float) -> list[range]:
    """Each is one task's."""
    seconds = len(trials) * trial_seconds
    parts = min(len(trials), math.ceil(seconds / task_seconds(seconds)))
    return [trials[len(trials) * part // parts : len(trials) * (part + 1) // parts] for part in range(parts)]


def results_of(
    executor: Executor, work: Callable[..., T], tasks: Sequence[tuple[object, ...]]
) -> Iterator[T]:
    """Each task's result, in order. Any that are left when the caller stops are cancelled."""
    futures = [executor.submit(_on_worker, _build(), work, *task) for task in tasks]
    try:
        for future in futures:
            yield future.result()
    finally:
        for future in futures:
            if not future.done():
                future.cancel()


def simulate_on(executor: Executor, scenario: Scenario, plan: Plan, update: Progress) -> _core.Odds:
    """Tallies are integers, so it makes no difference where each range of trials was played."""
    core = scenario._compiled().core

    def play(first: int, count: int) -> list[_core._Counts]:
        ranges = ranges_of(range(first, first + count), core.trial_seconds())
        tasks = [(scenario, plan.seed, each.start, len(each)) for each in ranges]
        tallies = []
        for played, found in zip(ranges, results_of(executor, _tally, tasks), strict=True):
            tallies += found
            update(played.stop, first + count)
        return tallies

    return core.simulate_with(plan.trials, plan.precision, play)


@contextmanager
def dask_client(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ScenarioError("--scheduler: Dask is not installed; install aleator[dask]") from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise ScenarioError(f"--scheduler: {quoted(address)} cannot be reached: {error}") from None
    with client:
        if not client.nthreads():
            raise ScenarioError(
                f"--scheduler: {quoted(address)} has no workers; start some with: dask worker {address}"
            )

        def has_aleator() -> bool:
            return find_spec("aleator") is not None

        # A function inside another is sent whole, so it runs where this module is missing.
        found = {"the scheduler": client.run_on_scheduler(has_aleator), **client.run(has_aleator)}
        if lacking := [name for name, has_it in found.items() if not has_it]:
            raise ScenarioError(
                f"--scheduler: Aleator is not installed on {listing(lacking)}; install it there"
            )
        yield client


def _build() -> tuple[object, ...]:
    return _core.VERSION, *(each.engine for each in _core.SYSTEMS.values())


def _on_worker(build: tuple[object, ...], work: Callable[..., T], *arguments: object) -> T:
    if tuple(build) != _build():
        raise ScenarioError(f"executor: a worker has another release of Aleator; install {build[0]} on it")
    return work(*arguments)


def _tally(scenario: Scenario, seed: int, first: int, count: int) -> list[_core._Counts]:
    return scenario._compiled().core.tally(seed, first, count, 1)
