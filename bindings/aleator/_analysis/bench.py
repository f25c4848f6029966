"""This machine's speed, and a signature that shows whether any result has changed."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

from aleator._analysis.verbs import odds
from aleator._render.text import table
from aleator._result_classes import Result, Rows
from aleator._results.shapes import SIDES, Heading
from aleator._scenario import options as _options
from aleator._systems.base import RESULT_FORMAT, vector_path

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TRIALS = {"ford": 10_000_000, "lords": 2_000_000, "alliance": 500_000, "morlaix": 2_000, "flanks": 2_000}
_SEED = 1


class _Run(TypedDict):
    engine: int
    trials: int
    signature: str


class _Timing(TypedDict):
    threads: int
    vector_path: str
    seconds: dict[str, float]


class BenchData(Heading):
    signature: str
    scenarios: dict[str, _Run]
    timing: _Timing


class Bench(Result[BenchData]):
    """Its frame has a row for each example that was run."""

    def __init__(self, data: BenchData) -> None:
        super().__init__(data)
        self.signature: str = data["signature"]

    def _runs(self) -> list[tuple[str, _Run, float]]:
        """Each has its nanoseconds a trial."""
        seconds = self._data["timing"]["seconds"]
        return [
            (name, run, 1e9 * seconds[name] / run["trials"]) for name, run in self._data["scenarios"].items()
        ]

    def _answer(self) -> str:
        name, _, nanoseconds = self._runs()[0]
        return f"This machine plays {1e9 / nanoseconds:,.0f} battles of {name} a second."

    def _rows(self) -> Rows:
        return [{"scenario": name, **run, "nanoseconds_a_trial": each} for name, run, each in self._runs()]

    def _lines(self) -> Iterable[str]:
        timing = self._data["timing"]
        rows = [["Scenario", "Trials", "ns a trial", "Trials a second", "Signature"]]
        for name, run, each in self._runs():
            rows.append([name, f"{run['trials']:,}", f"{each:,.1f}", f"{1e9 / each:,.0f}", run["signature"]])
        yield from table(rows)
        yield ""
        yield f"Threads: {timing['threads']}. Vector path: {timing['vector_path']}."
        yield f"Signature: {self.signature}"

    def _plot(self, axes: Axes) -> None:
        names, _, nanoseconds = zip(*self._runs(), strict=True)
        axes.barh(names, nanoseconds, log=True)
        axes.set_xlabel("Nanoseconds a trial")


def bench(*, threads: int | None = None) -> Bench:
    """Times fixed runs of the examples. The signature is the same on every machine."""
    threads = _options.threads(threads)
    scenarios: dict[str, _Run] = {}
    seconds = {}
    for name, trials in _TRIALS.items():
        found = odds(name, trials=trials, seed=_SEED, threads=threads)._data
        spreads = [found["rounds"], *(found["sides"][side]["losses"] for side in SIDES)]
        counted = [[each["p"] for each in found["outcomes"].values()], *(s["distribution"] for s in spreads)]
        scenarios[name] = {"engine": found["engine"], "trials": trials, "signature": _digest(counted)}
        seconds[name] = found["timing"]["seconds"]
    timing: _Timing = {"threads": threads, "vector_path": vector_path(), "seconds": seconds}
    return Bench(
        {"format": RESULT_FORMAT, "signature": _digest(scenarios), "scenarios": scenarios, "timing": timing}
    )


def _digest(values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]
