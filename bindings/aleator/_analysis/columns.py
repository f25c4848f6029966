"""Each trial's measures as arrays, a block at a time, from this machine or an executor."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from aleator import _core
from aleator._runs.plan import Plan
from aleator._runs.progress import Progress, unwatched
from aleator._runs.remote import ranges_of, results_of
from aleator._systems.base import System, compiled

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray

_CELLS_AT_A_TIME = 4_000_000
_FIRST_TRIALS = 2048

_Columns = list[tuple[str, list[str], bytearray]]


class Block(NamedTuple):
    first: int
    trials: int
    columns: dict[str, NDArray[int32]]
    """A category is its code. By round, `trial` counts from `first`."""

    labels: dict[str, list[str]]


def blocks(
    system: System, plan: Plan, trials: range, update: Progress = unwatched, *, by_round: bool = False
) -> Iterator[Block]:
    """The blocks come in order. Each is of about the same size in memory, however long the games are."""
    first, size = trials.start, _FIRST_TRIALS
    while first < trials.stop:
        count, cells = min(size, trials.stop - first), 0

        def advance(done: int, _total: int, before: int = first - trials.start) -> None:
            update(before + done, len(trials))

        for block in _played(system, plan, range(first, first + count), by_round, advance):
            cells += sum(map(len, block.columns.values()))
            advance(block.first + block.trials - first, count)
            yield block
        first, size = first + count, max(_FIRST_TRIALS, count * _CELLS_AT_A_TIME // max(1, cells))


def _played(system: System, plan: Plan, trials: range, by_round: bool, update: Progress) -> Iterator[Block]:
    if plan.executor is None:
        play = system.core.round_rows if by_round else system.core.rows
        yield _block(trials, play(plan.seed, trials.start, len(trials), plan.threads, update))
        return
    parts = ranges_of(trials, system.core.trial_seconds())
    tasks = [(system.canonical, by_round, plan.seed, part) for part in parts]
    yield from map(_block, parts, results_of(plan.executor, _play, tasks))


def _play(canonical: Mapping[str, object], by_round: bool, seed: int, trials: range) -> _Columns:
    core: _core.Compiled = compiled(canonical)
    return (core.round_rows if by_round else core.rows)(seed, trials.start, len(trials), 1, None)


def _block(trials: range, columns: _Columns) -> Block:
    import numpy

    arrays = {name: numpy.frombuffer(data, numpy.int32) for name, _, data in columns}
    return Block(trials.start, len(trials), arrays, {name: labels for name, labels, _ in columns})
