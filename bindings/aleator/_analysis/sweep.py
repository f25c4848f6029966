"""Odds over a grid."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from aleator._analysis.checkpoint import Checkpoint, engine_of
from aleator._analysis.curves import Points
from aleator._analysis.design import figure
from aleator._analysis.grid import axes_of, listed_points, points_of
from aleator._analysis.points import Point, evaluate_in_turn, most_trials
from aleator._errors import blamed_on
from aleator._io.files import TABLE_SUFFIXES, whole_file
from aleator._render.cells import for_csv
from aleator._render.odds import basis_line, chance_cells
from aleator._render.text import counted, percent, table
from aleator._result_classes import Chance, Result, Rows, as_chances, drawn_on, outcome_columns
from aleator._results.shapes import RunData
from aleator._runs.plan import Executor, LocalOptions, Plan
from aleator._systems.base import Changes, Scenario, one_battle
from aleator._systems.load import Source, as_it_was, blamed_on_source

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from aleator._render.cards import Card

_MOST_LINES = 60


class Labelled(RunData, total=False):
    labels: dict[str, str]
    """Each path that was varied is put in words."""


class SweepData(Labelled):
    paths: list[str]
    rows: list[Point]


def sweep(
    scenario: Source,
    vary: Mapping[str, Iterable[object]] | Iterable[Changes] | DataFrame,
    *,
    measures: bool = False,
    set: Changes | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    **options: Unpack[LocalOptions],
) -> Sweep:
    """The odds at every combination of some paths' values; or at each of a list of dicts, or a DataFrame's rows.

    With `measures`, each point has its design measures too. It takes the options of `odds`.
    All points share the seed, and each equals `odds` for that point alone. Finished points are kept in the
    `checkpoint` file, and the same call takes up from there.
    """
    plan = Plan(executor=executor, **options)
    engine = None if checkpoint is None else engine_of(Path(checkpoint))
    base = plan.load(as_it_was(scenario, engine), set)
    stated = base.to_dict()
    base = base._under(engine)
    with blamed_on_source(scenario):
        grid, places, scenarios = _places(base, vary)
    system = one_battle(base) if measures else base._compiled()
    paths = list(places[0])

    done: dict[int, Point] = {}
    kept = None
    if checkpoint is not None:
        identity = {
            "scenario": {key: value for key, value in stated.items() if key != "engine"},
            "grid": grid,
            "engine": system.heading()["engine"],
            "method": plan.method,
            "trial count": plan.trials,
            "precision": plan.precision,
        }
        identity |= {"choice of measures": True} if measures else {}
        kept = Checkpoint(Path(checkpoint), identity, plan.seed, options.get("seed") is not None)
        plan, done = plan.but(seed=kept.seed), kept.points
    wanted = [at for at in range(len(places)) if at not in done]
    numbers = iter(wanted)
    for batch in evaluate_in_turn([scenarios[at] for at in wanted], plan, measures):
        numbered = {next(numbers): point for point in batch}
        done |= numbered
        if kept:
            kept.add(numbered)

    rows = [row_of(place, done[at]) for at, place in enumerate(places)]
    heading = plan.heading(system, most_trials(rows))
    if measures:
        heading["seed"] = plan.seed
    labels = {path: base._label(path) for path in paths}
    return Sweep({**heading, "paths": paths, "labels": labels, "rows": rows, "timing": plan.timing()})


def _places(base: Scenario, vary: Any) -> tuple[object, list[dict[str, object]], list[Scenario]]:
    """It gives what a checkpoint knows the sweep by, each point's value for every path, and its scenario."""
    if isinstance(vary, Mapping):
        axes = axes_of(base, vary)
        places = points_of(axes)
        return axes, places, [base.set(place) for place in places]
    given = listed_points(vary)
    paths = dict.fromkeys(path for point in given for path in point)
    places, scenarios = [], []
    for at, point in enumerate(given):
        with blamed_on(f"point {at}"):
            scenarios.append(base.set(point))
            places.append(
                {path: base._typed(point, path) if path in point else base.get(path) for path in paths}
            )
    return places, places, scenarios


def sweep_to_file(scenario: Source, vary: Mapping[str, Iterable[object]], out: Path, **options: Any) -> Sweep:
    """Until the file is whole, finished points are kept beside it."""
    beside = out.with_name(f"{out.name}.checkpoint")
    with whole_file(out, TABLE_SUFFIXES) as partial:
        options["checkpoint"] = options.get("checkpoint") or beside
        result = sweep(scenario, vary, **options)
        frame = result.to_frame()
        if out.suffix.lower() == ".csv":
            for_csv(frame).to_csv(partial, index=False)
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
    flat |= outcome_columns(row["outcomes"])
    losses = {f"{side}_losses": losses["mean"] for side, losses in row["losses"].items()}
    flat |= {"rounds": row["rounds"]["mean"], **losses}
    for name, found in row.get("measures", {}).items():
        flat |= {name: found["value"], f"{name}_low": found["low"], f"{name}_high": found["high"]}
    return flat


def outcomes_in(points: Iterable[Point]) -> list[str]:
    """A campaign's may differ from point to point, as the players do."""
    names = dict.fromkeys(name for point in points for name in point["outcomes"])
    return sorted(names, key=lambda name: name == "unfinished")


def points_in(data: Labelled, rows: list[Point], paths: list[str]) -> Points:
    flat = [flat_row(row, paths) for row in rows]
    return Points(flat, paths, outcomes_in(rows), data.get("names", {}), data.get("labels", {}))


class Sweep(Result[SweepData]):
    """Its frame has a row for each point."""

    @property
    def paths(self) -> list[str]:
        return list(self._data["paths"])

    @property
    def outcomes(self) -> list[dict[str, Chance]]:
        """Each point has its own."""
        return [as_chances(row["outcomes"]) for row in self._data["rows"]]

    def _rows(self) -> Rows:
        return [flat_row(row, self._data["paths"]) for row in self._data["rows"]]

    def _lines(self) -> Iterable[str]:
        paths, rows = self._data["paths"], self._data["rows"]
        outcomes = outcomes_in(rows)
        measured = list(rows[0].get("measures", ()))
        cells = [[*paths, *outcomes, *measured]]
        for row in rows[:_MOST_LINES]:
            found = (row["outcomes"].get(name) for name in outcomes)
            chances = (" ".join(chance_cells(row, chance)) if chance else "-" for chance in found)
            cells.append(
                [
                    *map(str, values_in(row, paths).values()),
                    *chances,
                    *(figure(name, row["measures"][name]["value"]) for name in measured),
                ]
            )
        yield from table(cells, left=0)
        if len(rows) > _MOST_LINES:
            yield f"...and {len(rows) - _MOST_LINES:,} more points: use --out, --format json or to_frame() for all."
        yield ""
        yield self._basis()

    def _basis(self) -> str:
        line, first = basis_line(self._data, "a point"), self._data["rows"][0]
        if "measures" not in first:
            return line
        trials = first["measures"]["decisiveness"]["battles"]
        return f"{line} The design measures are from {counted(trials, 'trial')} a point, seed {self._data['seed']}."

    def _points(self) -> Points:
        return points_in(self._data, self._data["rows"], self._data["paths"])

    def plot(
        self, ax: Axes | None = None, column: str | None = None, *, x: str | None = None, y: str | None = None
    ) -> Axes:
        """Draws any `column` of the frame, or else the odds, along the path `x` or over `x` and `y`.

        They are the first two paths, unless others are named. With `x` alone, every point is drawn against it.
        """
        from aleator._analysis.plots import plot_points

        points = self._points()
        if y is not None and y not in points.paths:
            column, y = y, None
        if x is None:
            x, *rest = [path for path in points.paths if path != y] or points.paths
            y = y or next(iter(rest), None)
        along, over, shown = points.known(x), y, column and points.known(column)
        title = self._basis()
        return drawn_on(ax, lambda axes: plot_points(points, shown, along, over, title, axes))

    def _plot(self, axes: Axes) -> None:
        self.plot(axes)

    def _answer(self) -> str:
        points = self._points()
        first = points.outcomes[0]
        chances = [row.get(first, 0) for row in points.rows]
        span = f"{percent(min(chances), 1)} to {percent(max(chances), 1)}"
        return f"Over {counted(len(chances), 'point')}, the chance for {points.names.get(first, first)} runs from {span}."

    def _card(self) -> Card:
        from aleator._render.cards import Folded

        card, charts = super()._card(), list(self._points().charts())
        return card._replace(pieces=[*charts, Folded("Each point", card.pieces)]) if charts else card
