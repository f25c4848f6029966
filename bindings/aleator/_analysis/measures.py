"""Is it a good game, and not only a fair one?"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

from aleator import _core
from aleator._analysis.trials import columns_of
from aleator._render.odds import basis_line
from aleator._render.text import table
from aleator._result_classes import Result, Rows
from aleator._results.shapes import SIDES, Z_95, Interval, RunData
from aleator._runs.plan import Plan
from aleator._runs.progress import progress_bar
from aleator._scenario import options as _options
from aleator._systems.base import Changes, Scenario, one_battle
from aleator._systems.load import Effort, Play, Source, load_changed

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy import float64, int32, number
    from numpy.typing import NDArray

MAX_TRIALS = 10_000_000
_ONE_TRIAL_SECONDS = 0.0003  # What it costs to play one alone, over its own time.

_MEANINGS = {
    "decisiveness": "Battles that somebody wins",
    "cost_of_victory": "The winner's losses, as a share of his army",
    "margin": "How much more of his army the loser loses",
    "comeback": "Wins for the side that is behind at half time",
    "length": "Length, in {round_unit}",
}


class _Measure(TypedDict):
    value: float | None
    low: float | None
    high: float | None
    battles: int


class MeasuresData(RunData):
    measures: dict[str, _Measure]


def measures(
    scenario: Source,
    *,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Changes | None = None,
    progress: bool | None = None,
    play: Play | None = None,
    effort: Effort | None = None,
) -> Measures:
    """Decisiveness, length, the cost of victory and comebacks, each with a 95% interval.

    Half time is after half of a battle's own rounds, rounded down. The side that has then lost the larger share
    of its army is behind; battles that are level are left out.
    """
    import numpy

    plan = Plan(trials=_options.trials(trials, MAX_TRIALS), seed=seed, threads=threads, progress=progress)
    loaded = load_changed(scenario, set, play, effort)
    system = one_battle(loaded)
    strength = numpy.array(system.strengths())[:, None]
    count = plan.trials or system.core.default_trials() // 5
    plan.announce(3 * count * system.core.trial_seconds())

    ended = columns_of(system, plan.seed, 0, count, plan.threads)
    lost = numpy.array([ended[f"{side}_losses"] for side in SIDES]) / strength
    early = _losses_after(loaded, ended["rounds"] // 2, plan) / strength
    decided = numpy.flatnonzero(ended["winner"] < len(SIDES))
    winners = ended["winner"][decided]
    uneven = early[0] != early[1]

    found = {
        "decisiveness": _chance(len(decided), count),
        "cost_of_victory": _mean(lost[winners, decided]),
        "margin": _mean(lost[1 - winners, decided] - lost[winners, decided]),
        "comeback": _chance(
            int((uneven & (ended["winner"] == early.argmax(axis=0))).sum()), int(uneven.sum())
        ),
        "length": _mean(ended["rounds"]),
    }
    return Measures(
        {**plan.heading(system, count), "measures": found, "timing": plan.timing()}, system.view.round_unit
    )


def _losses_after(scenario: Scenario, rounds: NDArray[int32], plan: Plan) -> NDArray[float64]:
    """Each trial's losses after its number of rounds. A battle that is cut short goes the same way until then."""
    import numpy

    system = one_battle(scenario)
    losses = numpy.zeros((len(SIDES), len(rounds)))
    lengths = numpy.unique(rounds[rounds > 0]).tolist()
    with progress_bar(plan.progress, None) as update:
        for done, length in enumerate(lengths, 1):
            short = system.cut_short(scenario, length)
            wanted = numpy.flatnonzero(rounds == length)
            if len(wanted) * _ONE_TRIAL_SECONDS < len(rounds) * short.core.trial_seconds():
                for trial in wanted.tolist():
                    columns = columns_of(short, plan.seed, trial, 1, 1)
                    losses[:, trial] = [columns[f"{side}_losses"][0] for side in SIDES]
            else:
                columns = columns_of(short, plan.seed, 0, len(rounds), plan.threads)
                losses[:, wanted] = [columns[f"{side}_losses"][wanted] for side in SIDES]
            update(done, len(lengths))
    return losses


def _chance(successes: int, battles: int) -> _Measure:
    if not battles:
        return {"value": None, "low": None, "high": None, "battles": 0}
    chance = _core.clopper_pearson(successes, battles)
    return {"value": chance["p"], "low": chance["low"], "high": chance["high"], "battles": battles}


def _mean(values: NDArray[number]) -> _Measure:
    if len(values) < 2:
        return {"value": None, "low": None, "high": None, "battles": len(values)}
    mean, margin = float(values.mean()), Z_95 * float(values.std(ddof=1)) / len(values) ** 0.5
    return {"value": mean, "low": mean - margin, "high": mean + margin, "battles": len(values)}


class Measures(Result[MeasuresData]):
    """Its frame has a row for each measure. One that too few battles define is None."""

    def __init__(self, data: MeasuresData, round_unit: str) -> None:
        super().__init__(data)
        self._meanings = {name: text.format(round_unit=round_unit) for name, text in _MEANINGS.items()}

    def _rows(self) -> Rows:
        return [{"measure": name, **found} for name, found in self._data["measures"].items()]

    def _lines(self) -> Iterable[str]:
        rows = []
        for name, found in self._data["measures"].items():
            style = ".2f" if name == "length" else ".1%"
            if found["value"] is None:
                rows.append([self._meanings[name], "-", "(too few such battles)"])
            else:
                interval = f"({found['low']:{style}} to {found['high']:{style}})"
                rows.append([self._meanings[name], f"{found['value']:{style}}", interval])
        yield from table(rows)
        yield ""
        yield basis_line(self._data)

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_effects

        bars = [
            (
                self._meanings[name],
                Interval(p=each["value"], low=each["low"] or 0, high=each["high"] or 0),
                True,
            )
            for name, each in self._data["measures"].items()
            if name != "length" and each["value"] is not None
        ]
        plot_effects(bars, "Percent", basis_line(self._data), axes)
