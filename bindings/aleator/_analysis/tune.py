"""Values for several parameters that meet several targets at once."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Unpack

from typing_extensions import TypedDict

from aleator._analysis.curves import shown
from aleator._analysis.design import figure
from aleator._analysis.dials import Ranges, dials_of, values_at
from aleator._analysis.points import most_trials
from aleator._analysis.sweep import Labelled, cell
from aleator._analysis.targets import Target, Targets, targets_of
from aleator._render.odds import outcome_label
from aleator._render.text import counted, table
from aleator._result_classes import Chance, Result, Rows, as_chances
from aleator._results.shapes import Interval
from aleator._runs.plan import Hasty, Options, Plan
from aleator._runs.progress import progress_bar
from aleator._scenario import options as _options
from aleator._systems.base import Changes
from aleator._systems.load import Source, blamed_on_source

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_Start = TypedDict("_Start", {"from": dict[str, Any]})


class _Measured(TypedDict):
    """`p` repeats `value`, so that it reads as any other chance does."""

    value: float | None
    p: float | None
    low: float | None
    high: float | None
    met: bool
    doubtful: bool
    """It is met only because its interval reaches the target."""


class _Answer(TypedDict):
    set: dict[str, Any]
    measured: dict[str, _Measured]


class _Bounds(TypedDict):
    low: float | None
    high: float | None
    words: str


class TuningData(Labelled, _Answer, _Start):
    status: Literal["found", "none"]
    targets: dict[str, _Bounds]
    outcomes: dict[str, Interval]
    trade_offs: list[_Answer]
    evaluations: int
    grid: int
    rows: list[_Answer]


def tune(
    scenario: Source,
    vary: Ranges,
    targets: Targets,
    *,
    evaluations: int | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Tuning:
    """The least change to the paths in `vary` that meets all the `targets`. It takes the options of `odds`.

    A path has a range, as `(low, high)` or `(low, high, step)`, or a list of choices. A target names an outcome, a
    design measure or `fair`, and has a value, a pair of bounds, or text such as "<=6". The search tries at most about
    this many `evaluations`, and its answer is measured again on fresh trials.
    """
    from aleator._analysis.tuner import Tuner

    plan = Plan(**options)
    base = plan.load(scenario, set)
    system = base._compiled()
    aims = targets_of(system, targets)
    with blamed_on_source(scenario):
        dials = dials_of(base, vary)
    most = None if evaluations is None else _options.count("evaluations", evaluations, 2, 2000)
    tuner = Tuner(base, dials, aims, Hasty(**plan.options()), most)

    def answer(place: Sequence[int], found: Sequence[Interval | None]) -> _Answer:
        measured = {aim.name: _measured(aim, each) for aim, each in zip(aims, found, strict=True)}
        return {"set": values_at(dials, place), "measured": measured}

    with progress_bar(plan.progress, "points") as update:
        places = [tuner.search(update)]
    points = tuner.measure(places, plan.later(1))
    if not tuner.are_met(tuner.readings(points[0])) and len(aims) > 1:
        places += [place for place in tuner.trade_offs() if place != places[0]]
        points += tuner.measure(places[1:], plan.later(1))
    # The search for trade-offs may come upon an answer after all.
    fresh = sorted(
        zip(places, points, strict=True), key=lambda each: not tuner.are_met(tuner.readings(each[1]))
    )
    answers = [answer(place, tuner.readings(point)) for place, point in fresh]
    is_found = all(each["met"] for each in answers[0]["measured"].values())
    return Tuning(
        {
            **plan.heading(system, most_trials(points)),
            "seed": plan.seed,
            "status": "found" if is_found else "none",
            **answers[0],
            "from": {dial.path: dial.own for dial in dials},
            "labels": {dial.path: dial.label for dial in dials},
            "targets": {aim.name: _bounds(aim) for aim in aims},
            "outcomes": fresh[0][1]["outcomes"],
            "trade_offs": [] if is_found else answers,
            "evaluations": tuner.evaluations,
            "grid": tuner.grid,
            "rows": [answer(place, found) for place, found in tuner.tried.items()],
            "timing": plan.timing(),
        }
    )


def _measured(target: Target, found: Interval | None) -> _Measured:
    if found is None:
        return {"value": None, "p": None, "low": None, "high": None, "met": False, "doubtful": False}
    return {
        "value": found["p"],
        "p": found["p"],
        "low": found["low"],
        "high": found["high"],
        "met": target.is_met(found),
        "doubtful": target.is_met(found)
        and not target.is_met({**found, "low": found["p"], "high": found["p"]}),
    }


def _bounds(target: Target) -> _Bounds:
    low, high = (None if math.isinf(each) else each for each in (target.low, target.high))
    return {"low": low, "high": high, "words": target.words}


class Tuning(Result[TuningData]):
    """Its frame has a row for each point that was tried. If the `status` is "none", `set` is the nearest miss."""

    def __init__(self, data: TuningData) -> None:
        super().__init__(data)
        self.status = data["status"]
        self.set = dict(data["set"])
        self.evaluations = data["evaluations"]
        self.outcomes = as_chances(data["outcomes"])

    @property
    def measured(self) -> dict[str, Chance]:
        """Each target's figure is from fresh trials. One that too few battles define is NaN."""
        return {
            name: Chance(
                *(math.nan if end is None else end for end in (each["value"], each["low"], each["high"]))
            )
            for name, each in self._data["measured"].items()
        }

    def _rows(self) -> Rows:
        return [
            {path: cell(value) for path, value in row["set"].items()}
            | {name: each["value"] for name, each in row["measured"].items()}
            | {"met": all(each["met"] for each in row["measured"].values())}
            for row in self._data["rows"]
        ]

    def _named(self, target: str) -> str:
        if target in self.outcomes:
            return outcome_label(target, self._data["names"])
        return "The gap in chances" if target == "fair" else target.replace("_", " ").capitalize()

    def _lines(self) -> Iterable[str]:
        data = self._data
        changed = [path for path, value in self.set.items() if value != data["from"][path]]
        if self.status == "found":
            changes = "; ".join(f"{data['labels'][path]} = {shown(self.set[path])}" for path in changed)
            yield (
                f"Every target is met with {changes}."
                if changed
                else "The scenario meets every target as it is."
            )
        else:
            yield "No values were found that meet every target. These came nearest:"
        yield ""
        moves = [[path, shown(data["from"][path]), shown(value)] for path, value in self.set.items()]
        yield from table([["Path", "From", "To"], *moves], headed=True)
        yield ""
        rows = [["Target", "Wanted", "Measured", "95% interval", ""]]
        for name, each in data["measured"].items():
            low, high = figure(name, each["low"]), figure(name, each["high"])
            interval = "exact" if each["low"] == each["high"] else f"{low} to {high}"
            verdict = "met, within the noise" if each["doubtful"] else "met" if each["met"] else "MISSED"
            rows.append(
                [
                    self._named(name),
                    data["targets"][name]["words"],
                    figure(name, each["value"]),
                    interval,
                    verdict,
                ]
            )
        yield from table(rows, headed=True)
        if len(data["trade_offs"]) > 1:
            yield ""
            yield "The trade-offs, with each miss starred:"
            yield from table(
                [[*self.set, *data["targets"]], *map(_trade_off, data["trade_offs"])], left=0, headed=True
            )
        yield ""
        yield f"{counted(self.evaluations, 'evaluation')}, of a grid of {data['grid']:,}, from seed {data['seed']}."
        yield "The figures above are measured afresh, or are exact."

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_tuning

        data = self._data
        names = {name: self._named(name) for name in data["targets"]} | data["labels"]
        answer = {path: cell(value) for path, value in self.set.items()}
        answer |= {name: each["value"] for name, each in data["measured"].items()}
        y, x, *_ = *data["targets"], *self.set
        bounds = {name: (each["low"], each["high"]) for name, each in data["targets"].items()}
        plot_tuning(self._rows(), answer, (x, y), names, bounds, axes)


def _trade_off(answer: _Answer) -> list[str]:
    figures = (
        figure(name, each["value"]) + " *"[not each["met"]] for name, each in answer["measured"].items()
    )
    return [*map(shown, answer["set"].values()), *figures]
