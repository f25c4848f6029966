"""Odds over a grid."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from aleator._analysis.checkpoint import Checkpoint, engine_of
from aleator._analysis.grid import axes_of, points_of
from aleator._analysis.points import Point, evaluate_in_turn, most_trials
from aleator._io.files import TABLE_SUFFIXES, whole_file
from aleator._render.cells import not_a_formula
from aleator._render.odds import basis_line, chance_cells
from aleator._render.text import table
from aleator._result_classes import Result, Rows
from aleator._results.shapes import RunData
from aleator._runs.plan import Options, Plan
from aleator._runs.remote import Executor
from aleator._systems.base import Changes
from aleator._systems.load import Source, blamed_on_source

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LINES = 60


class SweepData(RunData):
    paths: list[str]
    rows: list[Point]


def sweep(
    scenario: Source,
    vary: Mapping[str, Iterable[object]],
    *,
    set: Changes | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Sweep:
    """The odds at every combination of the values of some paths. It takes the options of `odds`.

    All points share the seed, and each equals `odds` for that point alone. Finished points are kept in the
    `checkpoint` file, and the same call takes up from there.
    """
    plan = Plan(**options)
    base = plan.load(scenario, set)
    stated = base.to_dict()
    if checkpoint is not None:
        base = base._under(engine_of(Path(checkpoint)))
    with blamed_on_source(scenario):
        axes = axes_of(base, vary)
        places = points_of(axes)
        scenarios = [base.set(place) for place in places]
    system = base._compiled()

    done: dict[int, Point] = {}
    kept = None
    if checkpoint is not None:
        identity = {
            "scenario": {key: value for key, value in stated.items() if key != "engine"},
            "grid": axes,
            "engine": system.heading()["engine"],
            "method": plan.method,
            "trial count": plan.trials,
            "precision": plan.precision,
        }
        kept = Checkpoint(Path(checkpoint), identity, plan.seed, options.get("seed") is not None)
        plan, done = plan.but(seed=kept.seed), kept.points
    wanted = [at for at in range(len(places)) if at not in done]
    numbers = iter(wanted)
    for batch in evaluate_in_turn([scenarios[at] for at in wanted], plan, executor):
        numbered = {next(numbers): point for point in batch}
        done |= numbered
        if kept:
            kept.add(numbered)

    rows = [row_of(place, done[at]) for at, place in enumerate(places)]
    heading = plan.heading(system, most_trials(rows))
    return Sweep({**heading, "paths": list(axes), "rows": rows, "timing": plan.timing()})


def sweep_to_file(scenario: Source, vary: Mapping[str, Iterable[object]], out: Path, **options: Any) -> Sweep:
    """Until the file is whole, finished points are kept beside it."""
    beside = out.with_name(f"{out.name}.checkpoint")
    with whole_file(out, TABLE_SUFFIXES) as partial:
        options["checkpoint"] = options.get("checkpoint") or beside
        result = sweep(scenario, vary, **options)
        frame = result.to_frame()
        if out.suffix.lower() == ".csv":
            frame.map(not_a_formula).to_csv(partial, index=False)
        else:
            frame.to_parquet(partial)
    beside.unlink(missing_ok=True)
    return result


def cell(value: object) -> object:
    """A list or a table becomes text, to fit in one cell."""
    return json.dumps(value) if isinstance(value, list | dict) else value


def row_of(values: Changes, point: Point) -> Point:
    """A row is a point with one more key for each path that was varied. `values_in` reads those."""
    return cast(Point, {**values, **point})


def values_in(row: Mapping[str, object], paths: list[str]) -> dict[str, object]:
    return {path: cell(row[path]) for path in paths}


def flat_row(row: Point, paths: list[str]) -> dict[str, object]:
    flat = values_in(row, paths) | {"method": row["method"], "trials": row["trials"]}
    for name, chance in row["outcomes"].items():
        flat |= {name: chance["p"], f"{name}_low": chance["low"], f"{name}_high": chance["high"]}
    losses = {f"{side}_losses": losses["mean"] for side, losses in row["losses"].items()}
    return flat | {"rounds": row["rounds"]["mean"], **losses}


def outcomes_in(points: Iterable[Point]) -> list[str]:
    """A campaign's may differ from point to point, as the players do."""
    names = dict.fromkeys(name for point in points for name in point["outcomes"])
    return sorted(names, key=lambda name: name == "unfinished")


class Sweep(Result[SweepData]):
    """Its frame has a row for each point."""

    def _rows(self) -> Rows:
        return [flat_row(row, self._data["paths"]) for row in self._data["rows"]]

    def _lines(self) -> Iterable[str]:
        paths, rows = self._data["paths"], self._data["rows"]
        outcomes = outcomes_in(rows)
        cells = [[*paths, *outcomes]]
        for row in rows[:_MOST_LINES]:
            found = (row["outcomes"].get(name) for name in outcomes)
            chances = (" ".join(chance_cells(row, chance)) if chance else "-" for chance in found)
            cells.append([*map(str, values_in(row, paths).values()), *chances])
        yield from table(cells, left=0)
        if len(rows) > _MOST_LINES:
            yield f"...and {len(rows) - _MOST_LINES:,} more points: use --out, --format json or to_frame() for all."
        yield ""
        yield basis_line(self._data, "a point")

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_sweep

        outcomes = outcomes_in(self._data["rows"])
        plot_sweep(self._rows(), self._data["paths"], outcomes, basis_line(self._data, "a point"), axes)
