"""This machine's speed, and a signature that shows whether any result has changed."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from aleator._analysis.verbs import odds
from aleator._render.text import table
from aleator._result_classes import Result
from aleator._results.shapes import SIDES, Json
from aleator._scenario import options as _options
from aleator._systems.base import RESULT_FORMAT, vector_path

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TRIALS = {"ford": 10_000_000, "lords": 2_000_000, "alliance": 500_000, "morlaix": 2_000, "flanks": 2_000}
_SEED = 1


class Bench(Result):
    """Its frame has a row for each example that was run."""

    def __init__(self, data: Json) -> None:
        super().__init__(data)
        self.signature: str = data["signature"]

    def _rows(self) -> list[Json]:
        seconds = self._data["timing"]["seconds"]
        return [
            {"scenario": name, **run, "nanoseconds_a_trial": 1e9 * seconds[name] / run["trials"]}
            for name, run in self._data["scenarios"].items()
        ]

    def _lines(self) -> Iterable[str]:
        timing = self._data["timing"]
        rows = [["Scenario", "Trials", "ns a trial", "Trials a second", "Signature"]]
        for row in self._rows():
            each = row["nanoseconds_a_trial"]
            rows.append(
                [
                    row["scenario"],
                    f"{row['trials']:,}",
                    f"{each:,.1f}",
                    f"{1e9 / each:,.0f}",
                    row["signature"],
                ]
            )
        yield from table(rows)
        yield ""
        yield f"Threads: {timing['threads']}. Vector path: {timing['vector_path']}."
        yield f"Signature: {self.signature}"

    def _plot(self, axes: Axes) -> None:
        rows = self._rows()
        axes.barh([row["scenario"] for row in rows], [row["nanoseconds_a_trial"] for row in rows], log=True)
        axes.set_xlabel("Nanoseconds a trial")


def bench(*, threads: int | None = None) -> Bench:
    """Times fixed runs of the examples. The signature is the same on every machine."""
    threads = _options.threads(threads)
    scenarios: Json = {}
    seconds: Json = {}
    for name, trials in _TRIALS.items():
        found = odds(name, trials=trials, seed=_SEED, threads=threads).to_dict()
        counted = [[chance["p"] for chance in found["outcomes"].values()], found["rounds"]["distribution"]]
        counted += [found["sides"][side]["losses"]["distribution"] for side in SIDES]
        scenarios[name] = {"engine": found["engine"], "trials": trials, "signature": _digest(counted)}
        seconds[name] = found["timing"]["seconds"]
    timing = {"threads": threads, "vector_path": vector_path(), "seconds": seconds}
    return Bench(
        {"format": RESULT_FORMAT, "signature": _digest(scenarios), "scenarios": scenarios, "timing": timing}
    )


def _digest(values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]
