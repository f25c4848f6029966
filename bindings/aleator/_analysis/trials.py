"""A row for each trial, in a DataFrame or a file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aleator._errors import ScenarioError
from aleator._io.files import TABLE_SUFFIXES, whole_file
from aleator._results.shapes import Json
from aleator._runs.progress import progress_bar
from aleator._scenario import options as _options
from aleator._systems.base import System
from aleator._systems.load import Source, load_changed

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_ROWS_IN_MEMORY = 100_000_000
_ROWS_AT_A_TIME = 500_000


def trials(
    scenario: Source,
    n: int | None = None,
    *,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Mapping[str, Any] | None = None,
    progress: bool | None = None,
) -> DataFrame:
    """A row for each of `n` trials: the ones that `odds` plays with this seed, which is kept in `.attrs`.

    `trials` is another name for `n`.
    """
    import pandas

    if n is not None and trials is not None:
        raise ScenarioError("trials: the count is given twice; give either n or trials")
    count = _options.trials(trials if n is None else n, MAX_ROWS_IN_MEMORY)
    run = _Run(scenario, set, count, seed, threads)
    frame = pandas.concat(run.frames(progress), ignore_index=True)
    frame.attrs.update(run.facts.items())
    return frame


def write_trials(
    scenario: Source, out: Path, count: Any, seed: Any, threads: Any, changes: Mapping[str, Any]
) -> Json:
    """Streams rows to a CSV or Parquet file, which appears whole or not at all."""
    run = _Run(scenario, changes, _options.trials(count), seed, threads)
    with whole_file(out, TABLE_SUFFIXES) as partial:
        _write(run, partial, as_csv=out.suffix.lower() == ".csv")
    return run.facts | {"out": str(out)}


def _write(run: _Run, path: Path, as_csv: bool) -> None:
    import pyarrow.csv
    import pyarrow.parquet

    def as_table(frame: DataFrame) -> Any:
        frame.attrs.update(run.facts.items())
        return pyarrow.Table.from_pandas(frame, preserve_index=False)

    tables = map(as_table, run.frames(None))
    first = next(tables)
    with (pyarrow.csv.CSVWriter if as_csv else pyarrow.parquet.ParquetWriter)(
        str(path), first.schema
    ) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)


class _Run:
    def __init__(
        self, scenario: Source, changes: Mapping[str, Any] | None, count: int | None, seed: Any, threads: Any
    ) -> None:
        self._seed, self._threads = _options.seed(seed), _options.threads(threads)
        self._system = load_changed(scenario, changes)._compiled()
        self._count = count or self._system.core.default_trials()
        self.facts: Json = self._system.heading() | {"trials": self._count, "seed": self._seed}

    def frames(self, progress: bool | None) -> Iterator[DataFrame]:
        with progress_bar(progress, "trials") as update:
            for first in range(0, self._count, _ROWS_AT_A_TIME):
                size = min(_ROWS_AT_A_TIME, self._count - first)

                def advance(done: int, _total: int, first: int = first) -> None:
                    if update:
                        update(first + done, self._count)

                yield _frame(
                    first, size, self._system.core.rows(self._seed, first, size, self._threads, advance)
                )
                advance(size, size)


def columns_of(system: System, seed: int, first: int, count: int, threads: int) -> dict[str, Any]:
    """Each measure of some trials, as a NumPy array. A category is its code."""
    import numpy

    rows = system.core.rows(seed, first, count, threads, None)
    return {name: numpy.frombuffer(data, numpy.int32) for name, _, data in rows}


def _frame(first: int, size: int, columns: list[tuple[str, list[str], bytes]]) -> DataFrame:
    import numpy
    import pandas

    def column(labels: list[str], data: bytes) -> Any:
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
