"""Is it a good game, and not only a fair one?"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from aleator._analysis.design import MAX_TRIALS, MEANINGS, Measure, design_of, design_seconds, design_trials
from aleator._render.colours import COLOURS
from aleator._render.odds import basis_line
from aleator._render.text import Bar, table
from aleator._result_classes import Result, Rows
from aleator._results.shapes import Interval, RunData
from aleator._runs.plan import Executor, Plan
from aleator._runs.progress import progress_bar
from aleator._scenario import options as _options
from aleator._systems.base import Changes, one_battle
from aleator._systems.load import Effort, Play, Source, load_changed

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class MeasuresData(RunData):
    measures: dict[str, Measure]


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
    executor: Executor | None = None,
) -> Measures:
    """Decisiveness, length, the cost of victory and comebacks, each with a 95% interval.

    Half time is after half of a battle's own rounds, rounded down. The side that has then lost the larger share
    of its army is behind; battles that are level are left out.
    """
    plan = Plan(
        trials=_options.trials(trials, MAX_TRIALS),
        seed=seed,
        threads=threads,
        progress=progress,
        executor=executor,
    )
    system = one_battle(load_changed(scenario, set, play, effort))
    plan.announce(design_seconds(system, plan))
    with progress_bar(plan.progress, "trials") as update:
        found = design_of(system, plan, update)
    heading = plan.heading(system, design_trials(system, plan))
    return Measures({**heading, "measures": found, "timing": plan.timing()}, system.view.round_unit)


class Estimate(NamedTuple):
    """A figure and its 95% interval, from so many battles. All three are None if too few define it."""

    value: float | None
    low: float | None
    high: float | None
    battles: int


class Measures(Result[MeasuresData]):
    """Its frame has a row for each measure. One that too few battles define is None."""

    _title = "Design measures"

    def __init__(self, data: MeasuresData, round_unit: str) -> None:
        super().__init__(data)
        self._meanings = {name: text.format(round_unit=round_unit) for name, text in MEANINGS.items()}

    def _estimate(self, name: str) -> Estimate:
        return Estimate(**self._data["measures"][name])

    @property
    def decisiveness(self) -> Estimate:
        return self._estimate("decisiveness")

    @property
    def length(self) -> Estimate:
        return self._estimate("length")

    @property
    def cost_of_victory(self) -> Estimate:
        return self._estimate("cost_of_victory")

    @property
    def margin(self) -> Estimate:
        return self._estimate("margin")

    @property
    def comeback(self) -> Estimate:
        return self._estimate("comeback")

    def _answer(self) -> str:
        answer = f"Somebody wins {self.decisiveness.value:.0%} of battles"
        if self.length.value is not None:
            answer += (
                f", which last {self.length.value:.1f} {self._meanings['length'].split()[-1]} on average"
            )
        if self.comeback.value is not None:
            answer += f". The side that is behind at half time wins {self.comeback.value:.0%}"
        return f"{answer}."

    def _rows(self) -> Rows:
        return [{"measure": name, **found} for name, found in self._data["measures"].items()]

    def _lines(self) -> Iterable[str]:
        rows = []
        for name, found in self._data["measures"].items():
            style = ".2f" if name == "length" else ".1%"
            if found["value"] is None:
                rows.append([self._meanings[name], "-", "(too few such battles)", ""])
            else:
                interval = f"({found['low']:{style}} to {found['high']:{style}})"
                drawn = "" if name == "length" else Bar.between(0, max(0, found["value"]), COLOURS["draw"])
                rows.append([self._meanings[name], f"{found['value']:{style}}", interval, drawn])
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
