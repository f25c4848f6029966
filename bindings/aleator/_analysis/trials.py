"""A row for each trial, or for each of its rounds, in a DataFrame or a file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Unpack

from aleator._analysis.columns import Block, blocks
from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._io.files import TABLE_SUFFIXES, whole_file
from aleator._render.cells import for_csv
from aleator._results.shapes import Heading
from aleator._runs.plan import Executor, Options, Plan
from aleator._runs.progress import progress_bar
from aleator._scenario import options as _options
from aleator._scenario.values import choose
from aleator._systems.base import Changes, System
from aleator._systems.load import Effort, Play, Source, load_changed

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_ROWS_IN_MEMORY = 100_000_000

By = Literal["trial", "round"]


class _Facts(Heading):
    trials: int
    seed: int


def trials(
    scenario: Source,
    n: int | None = None,
    *,
    by: By = "trial",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Changes | None = None,
    progress: bool | None = None,
    play: Play | None = None,
    effort: Effort | None = None,
    executor: Executor | None = None,
) -> DataFrame:
    """A row for each of `n` trials: the ones that `odds` plays with this seed, which is kept in `.attrs`.

    With `by="round"`, each trial has a row for each round, bound or turn, which tells how things then stood.
    `trials` is another name for `n`.
    """
    import pandas

    if n is not None and trials is not None:
        raise ScenarioError("trials: the count is given twice; give either n or trials")
    count = _options.trials(trials if n is None else n, MAX_ROWS_IN_MEMORY)
    plan = Plan(trials=count, seed=seed, threads=threads, progress=progress, executor=executor)
    system = load_changed(scenario, set, play, effort)._compiled()
    return pandas.concat(_frames(system, plan, by, MAX_ROWS_IN_MEMORY), ignore_index=True)


def write_trials(scenario: Source, out: Path, changes: Changes, by: By, **options: Unpack[Options]) -> _Facts:
    """Streams rows to a CSV or Parquet file, which appears whole or not at all."""
    import pyarrow.csv
    import pyarrow.parquet

    plan = Plan(**options)
    system = plan.load(scenario, changes)._compiled()
    is_csv = out.suffix.lower() == ".csv"
    kind = pyarrow.csv.CSVWriter if is_csv else pyarrow.parquet.ParquetWriter
    with whole_file(out, TABLE_SUFFIXES) as partial:
        frames = (for_csv(each) if is_csv else each for each in _frames(system, plan, by))
        tables = (pyarrow.Table.from_pandas(each, preserve_index=False) for each in frames)
        first = next(tables)
        # Arrow's CSV writer would leave a file of its own open, and Windows cannot move an open file.
        with partial.open("wb") as file, kind(file, first.schema) as writer:
            for table in chain([first], tables):
                writer.write_table(table)
    return _facts(system, plan)


def _facts(system: System, plan: Plan) -> _Facts:
    return {**system.heading(), "trials": plan.trials or system.core.default_trials(), "seed": plan.seed}


def _frames(system: System, plan: Plan, by: By, most_rows: float = float("inf")) -> Iterator[DataFrame]:
    with blamed_on("by"), core_refusals():
        by_round = choose(by, ("trial", "round", "bound", "turn")) != "trial"
    facts = _facts(system, plan)
    plan.announce(facts["trials"] * system.core.trial_seconds())
    with progress_bar(plan.progress, "trials") as update:
        for block in blocks(system, plan, range(facts["trials"]), update, by_round=by_round):
            frame = _frame(block, by_round)
            if block.first == 0 and len(frame) * facts["trials"] > most_rows * block.trials:
                raise ScenarioError(
                    f"trials: their rounds would pass the limit of {most_rows:,} rows in memory;"
                    " play fewer, or write them to a file with aleator trials --by round"
                )
            frame.attrs.update(facts.items())
            yield frame


def _frame(block: Block, by_round: bool) -> DataFrame:
    """Rounds make many more rows, so their counts keep to 32 bits."""
    import numpy
    import pandas

    def column(name: str) -> object:
        codes, labels = block.columns[name], block.labels[name]
        if labels == ["false", "true"]:
            return codes.astype(bool)
        if labels:
            return pandas.Categorical.from_codes(codes, pandas.Index(labels), validate=False)
        return codes if by_round else codes.astype(numpy.int64)

    offsets = block.columns["trial"] if by_round else numpy.arange(block.trials)
    named = {name: column(name) for name in block.columns if name != "trial"}
    return pandas.DataFrame(
        {"trial": numpy.add(offsets, block.first, dtype=numpy.int64), **named}, copy=False
    )
