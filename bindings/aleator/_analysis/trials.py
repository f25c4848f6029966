"""A row for each trial, in a DataFrame or a file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from aleator._errors import ScenarioError
from aleator._io.files import TABLE_SUFFIXES, whole_file
from aleator._results.shapes import Heading
from aleator._runs.plan import Options, Plan
from aleator._runs.progress import progress_bar
from aleator._scenario import options as _options
from aleator._systems.base import Changes, System
from aleator._systems.load import Effort, Play, Source, load_changed

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray
    from pandas import DataFrame

MAX_ROWS_IN_MEMORY = 100_000_000
_ROWS_AT_A_TIME = 500_000


class _Facts(Heading):
    trials: int
    seed: int


def trials(
    scenario: Source,
    n: int | None = None,
    *,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Changes | None = None,
    progress: bool | None = None,
    play: Play | None = None,
    effort: Effort | None = None,
) -> DataFrame:
    """A row for each of `n` trials: the ones that `odds` plays with this seed, which is kept in `.attrs`.

    `trials` is another name for `n`.
    """
    import pandas

    if n is not None and trials is not None:
        raise ScenarioError("trials: the count is given twice; give either n or trials")
    count = _options.trials(trials if n is None else n, MAX_ROWS_IN_MEMORY)
    plan = Plan(trials=count, seed=seed, threads=threads, progress=progress)
    return pandas.concat(
        _frames(load_changed(scenario, set, play, effort)._compiled(), plan), ignore_index=True
    )


def write_trials(scenario: Source, out: Path, changes: Changes, **options: Unpack[Options]) -> _Facts:
    """Streams rows to a CSV or Parquet file, which appears whole or not at all."""
    import pyarrow.csv
    import pyarrow.parquet

    plan = Plan(**options)
    system = plan.load(scenario, changes)._compiled()
    kind = pyarrow.csv.CSVWriter if out.suffix.lower() == ".csv" else pyarrow.parquet.ParquetWriter
    with whole_file(out, TABLE_SUFFIXES) as partial:
        tables = (pyarrow.Table.from_pandas(frame, preserve_index=False) for frame in _frames(system, plan))
        first = next(tables)
        with kind(str(partial), first.schema) as writer:
            for table in chain([first], tables):
                writer.write_table(table)
    return _facts(system, plan)


def _facts(system: System, plan: Plan) -> _Facts:
    return {**system.heading(), "trials": plan.trials or system.core.default_trials(), "seed": plan.seed}


def _frames(system: System, plan: Plan) -> Iterator[DataFrame]:
    count = plan.trials or system.core.default_trials()
    with progress_bar(plan.progress, "trials") as update:

        def advance(done: int, _total: int) -> None:
            update(first + done, count)

        for first in range(0, count, _ROWS_AT_A_TIME):
            size = min(_ROWS_AT_A_TIME, count - first)
            frame = _frame(first, size, system.core.rows(plan.seed, first, size, plan.threads, advance))
            frame.attrs.update(_facts(system, plan).items())
            yield frame
            advance(size, size)


def columns_of(system: System, seed: int, first: int, count: int, threads: int) -> dict[str, NDArray[int32]]:
    """Each measure of some trials, as a NumPy array. A category is its code."""
    import numpy

    rows = system.core.rows(seed, first, count, threads, None)
    return {name: numpy.frombuffer(data, numpy.int32) for name, _, data in rows}


def _frame(first: int, size: int, columns: list[tuple[str, list[str], bytes]]) -> DataFrame:
    import numpy
    import pandas

    def column(labels: list[str], data: bytes) -> object:
        codes = numpy.frombuffer(data, numpy.int32)
        if labels == ["false", "true"]:
            return codes.astype(bool)
        return (
            pandas.Categorical.from_codes(codes, pandas.Index(labels))
            if labels
            else codes.astype(numpy.int64)
        )

    named = {name: column(labels, data) for name, labels, data in columns}
    return pandas.DataFrame({"trial": numpy.arange(first, first + size), **named})
