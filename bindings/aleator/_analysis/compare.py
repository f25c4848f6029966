"""What a change does: `compare` for one, and `sensitivity` for a step in every parameter."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Unpack

from aleator._analysis.paired import differences, holm
from aleator._analysis.sweep import cell
from aleator._errors import ScenarioError
from aleator._render.odds import basis_line, whose
from aleator._render.text import percent, table
from aleator._result_classes import Chance, Result
from aleator._results.shapes import Json
from aleator._runs.plan import Options, Plan
from aleator._systems.base import Scenario
from aleator._systems.load import Source, blamed_on_source, load, load_changed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROUNDING = 1e-9


def compare(
    first: Source,
    second: Source | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """The second's chances less the first's, on paired trials. It takes the options of `odds`.

    `set` changes the second, which is a copy of the first if it is left out.
    """
    started, plan = time.perf_counter(), Plan(**options)
    if second is None and not set:
        raise ScenarioError(
            "set: there is nothing to compare; give a second scenario, or a change to the first"
        )
    before, after = load(first), load_changed(first if second is None else second, set)
    trials = min(each._compiled().core.default_trials() for each in (before, after))
    how, (found,) = differences(before, [after], plan, trials)
    return Comparison(
        before._compiled().heading() | how | found | {"timing": {"seconds": time.perf_counter() - started}}
    )


def sensitivity(
    scenario: Source,
    vary: Mapping[str, Any] | None = None,
    *,
    for_: str | None = None,
    set: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> Sensitivity:
    """What one step in each parameter does to the chance of `for_`: the attacker, or the first player.

    `vary` gives your own steps, as each path's new value. It takes the options of `odds`.
    """
    started, plan = time.perf_counter(), Plan(**options)
    base = load_changed(scenario, set)
    system = base._compiled()
    contender = system.contender(for_)
    if not isinstance(vary or {}, Mapping):
        raise ScenarioError('vary: give each path with its new value, such as {"defender.defence": 5}')
    known = {step.path: step.start for step in system.steps()}
    with blamed_on_source(scenario):
        steps = [
            (path, known.get(path, base._at(path)), base._typed({path: to}, path))
            for path, to in (vary or {}).items()
        ]
    steps = steps or list(_usual_steps(base))
    if not steps:
        raise ScenarioError("vary: this system has no usual steps; give each path with its new value")
    how, found = differences(
        base, [base.set({path: to}) for path, _, to in steps], plan, system.core.default_trials() // 5
    )

    effects = [each["difference"][contender] for each in found]
    findings = (
        holm([each["p_value"] for each in effects])
        if how["trials"]
        else [abs(each["p"]) > _ROUNDING for each in effects]
    )
    rows = [
        {"path": path, "from": start, "to": to, "difference": each["difference"], "finding": finding}
        for (path, start, to), each, finding in zip(steps, found, findings, strict=True)
    ]
    rows.sort(key=lambda row: -round(abs(row["difference"][contender]["p"]), 9))
    timing = {"seconds": time.perf_counter() - started}
    return Sensitivity(
        system.heading()
        | how
        | {"for": contender, "outcomes": found[0]["before"], "rows": rows, "timing": timing}
    )


def _usual_steps(base: Scenario) -> Iterator[tuple[str, Any, Any]]:
    """The first of each parameter's next values that the scenario allows."""
    for path, start, choices in base._compiled().steps():
        for to in choices:
            with contextlib.suppress(ScenarioError):
                base.set({path: to})
                yield path, start, to
                break


def _points(difference: Json) -> list[str]:
    interval = f"({100 * difference['low']:+.2f} to {100 * difference['high']:+.2f})"
    return [f"{100 * difference['p']:+.2f}", *([] if difference["p_value"] is None else [interval])]


class Comparison(Result):
    """Its frame has a row for each outcome."""

    def __init__(self, data: Json) -> None:
        super().__init__(data)
        self.difference = {
            name: Chance(d["p"], d["low"], d["high"]) for name, d in data["difference"].items()
        }

    def _rows(self) -> list[Json]:
        data = self._data
        return [
            {
                "outcome": name,
                "before": data["before"][name]["p"],
                "after": data["after"][name]["p"],
                **difference,
            }
            for name, difference in data["difference"].items()
        ]

    def _lines(self) -> Iterable[str]:
        rows = [
            [row["outcome"], percent(row["before"]), percent(row["after"]), *_points(row)]
            for row in self._rows()
        ]
        yield from table([["", "First", "Second", "Points", "95% interval"][: len(rows[0])], *rows])
        yield ""
        yield basis_line(self._data, "of each, paired")

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_effects

        rows: list[Json] = [row | {"finding": not row["low"] <= 0 <= row["high"]} for row in self._rows()]
        plot_effects(
            [row["outcome"] for row in rows],
            rows,
            "Second less first, in points",
            basis_line(self._data, "of each"),
            axes,
        )


class Sensitivity(Result):
    """Its frame has a row for each parameter, largest effect first, with the change in the chance."""

    def _rows(self) -> list[Json]:
        return [
            {
                "path": row["path"],
                "from": cell(row["from"]),
                "to": cell(row["to"]),
                **row["difference"][self._data["for"]],
                "finding": row["finding"],
            }
            for row in self._data["rows"]
        ]

    def _labels(self) -> list[str]:
        return [
            f"{row['path']}: {'' if row['from'] is None else row['from']} -> {row['to']}"
            for row in self._data["rows"]
        ]

    def _lines(self) -> Iterable[str]:
        contender = self._data["for"]
        chance = percent(self._data["outcomes"][contender]["p"])
        yield f"{whose(contender)} chance is {chance}. Each step moves it, in points:"
        yield ""
        yield from table(
            [
                [label, *_points(row), "*" * row["finding"]]
                for label, row in zip(self._labels(), self._rows(), strict=True)
            ]
        )
        yield ""
        yield (
            "* A finding, under Holm's correction at 5%."
            if self._data["trials"]
            else "* It makes a difference."
        )
        yield basis_line(self._data, "of each, paired")

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_effects

        shown = slice(20)
        title = f"What one step does. {basis_line(self._data, 'of each')}"
        plot_effects(
            self._labels()[shown],
            self._rows()[shown],
            f"{whose(self._data['for'])} chance: the change, in points",
            title,
            axes,
        )
