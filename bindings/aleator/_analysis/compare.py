"""What a change does: `compare` for one, and `sensitivity` for a step in every parameter."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypedDict, Unpack

from aleator._analysis.curves import shown
from aleator._analysis.paired import Difference, Paired, differences, holm
from aleator._analysis.points import Contender
from aleator._analysis.sweep import Labelled, cell
from aleator._errors import ScenarioError
from aleator._render.colours import COLOURS
from aleator._render.odds import basis_line, chance_label, outcome_label, whose
from aleator._render.text import Bar, percent, table
from aleator._result_classes import Chance, Result, Rows, as_chances
from aleator._results.shapes import Interval, RunData
from aleator._runs.plan import Options, Plan
from aleator._systems.base import Changes, Scenario
from aleator._systems.load import Source, blamed_on_source, load_changed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROUNDING = 1e-9
_MOST_BARS = 20

_Effect = TypedDict(
    "_Effect",
    {"path": str, "from": object, "to": object, "difference": dict[str, Difference], "finding": bool},
)


class ComparisonData(RunData, Paired):
    pass


class Effect(NamedTuple):
    path: str
    start: object
    to: object
    difference: Chance
    finding: bool


class SensitivityData(Labelled, Contender):
    outcomes: dict[str, Interval]
    rows: list[_Effect]


def compare(
    first: Source,
    second: Source | None = None,
    *,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """The second's chances less the first's, on paired trials. It takes the options of `odds`.

    `set` changes the second, which is a copy of the first if it is left out.
    """
    plan = Plan(**options)
    if second is None and not set:
        raise ScenarioError(
            "set: there is nothing to compare; give a second scenario, or a change to the first"
        )
    before = plan.load(first, None)
    if second is None:
        with blamed_on_source(first):
            after = load_changed(before, set)
    else:
        after = plan.load(second, set)
    usual = min(each._compiled().core.default_trials() for each in (before, after))
    trials, (found,) = differences(before, [after], plan, usual)
    return Comparison({**plan.heading(before._compiled(), trials), **found, "timing": plan.timing()})


def sensitivity(
    scenario: Source,
    vary: Changes | None = None,
    *,
    for_: str | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Sensitivity:
    """What one step in each parameter does to the chance of `for_`: the attacker, or the first player.

    `vary` gives your own steps, as each path's new value. It takes the options of `odds`.
    """
    plan = Plan(**options)
    base = plan.load(scenario, set)
    system = base._compiled()
    contender = system.contender(for_)
    if not isinstance(vary or {}, Mapping):
        raise ScenarioError('vary: give each path with its new value, such as {"defender.defence": 5}')
    known = {step.path: step.start for step in system.steps()}
    with blamed_on_source(scenario):
        steps = [
            (path, known.get(path, base._at(path)), base._typed({path: to}, path), base.set({path: to}))
            for path, to in (vary or {}).items()
        ]
    steps = steps or list(_usual_steps(base))
    if not steps:
        raise ScenarioError("vary: this system has no usual steps; give each path with its new value")
    trials, found = differences(base, [step[-1] for step in steps], plan, system.core.default_trials() // 5)

    effects = [each["difference"][contender] for each in found]
    findings = (
        holm([each["p_value"] or 0 for each in effects])
        if trials
        else [abs(each["p"]) > _ROUNDING for each in effects]
    )
    rows: list[_Effect] = [
        {"path": path, "from": start, "to": to, "difference": each["difference"], "finding": finding}
        for (path, start, to, _), each, finding in zip(steps, found, findings, strict=True)
    ]
    rows.sort(key=lambda row: -round(abs(row["difference"][contender]["p"]), 9))
    labels = {row["path"]: base._label(row["path"]) for row in rows}
    heading, outcomes = plan.heading(system, trials), found[0]["before"]
    return Sensitivity(
        {
            **heading,
            "for": contender,
            "outcomes": outcomes,
            "labels": labels,
            "rows": rows,
            "timing": plan.timing(),
        }
    )


def _usual_steps(base: Scenario) -> Iterator[tuple[str, object, object, Scenario]]:
    """The first of each parameter's next values that the scenario allows."""
    for path, start, choices in base._compiled().steps():
        for to in choices:
            with contextlib.suppress(ScenarioError):
                yield path, start, to, base.set({path: to})
                break


def _in_points(difference: Difference) -> list[str]:
    interval = f"({100 * difference['low']:+.2f} to {100 * difference['high']:+.2f})"
    return [f"{100 * difference['p']:+.2f}", *([] if difference["p_value"] is None else [interval])]


def _swing(difference: Difference, widest: float) -> Bar:
    colour = COLOURS["attacker" if difference["p"] >= 0 else "defender"]
    return Bar.between(0.5, 0.5 + difference["p"] / (2 * widest or 1), colour)


class Comparison(Result[ComparisonData]):
    """Its frame has a row for each outcome."""

    def __init__(self, data: ComparisonData) -> None:
        super().__init__(data)
        self.difference = as_chances(data["difference"])

    @property
    def before(self) -> dict[str, Chance]:
        return as_chances(self._data["before"])

    @property
    def after(self) -> dict[str, Chance]:
        return as_chances(self._data["after"])

    def _answer(self) -> str:
        name, before, after, change = next(self._outcomes())
        chance = f"the chance for {self._data.get('names', {}).get(name, name)}"
        if change["low"] <= _ROUNDING and change["high"] >= -_ROUNDING:
            return f"No difference was seen in {chance}."
        moves = "raises" if change["p"] > 0 else "lowers"
        return f"The change {moves} {chance} from {percent(before, 1)} to {percent(after, 1)}."

    def _outcomes(self) -> Iterator[tuple[str, float, float, Difference]]:
        for name, change in self._data["difference"].items():
            yield name, self._data["before"][name]["p"], self._data["after"][name]["p"], change

    def _rows(self) -> Rows:
        return [
            {"outcome": name, "before": a, "after": b, **change} for name, a, b, change in self._outcomes()
        ]

    def _lines(self) -> Iterable[str]:
        widest = max(abs(change.p) for change in self.difference.values())
        rows = [
            [name, percent(a), percent(b), *_in_points(change), _swing(change, widest)]
            for name, a, b, change in self._outcomes()
        ]
        yield from table(
            [[*["", "First", "Second", "Points", "95% interval"][: len(rows[0]) - 1], ""], *rows]
        )
        yield ""
        yield basis_line(self._data, "of each, paired")

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_effects

        names = self._data.get("names", {})
        bars = [
            (outcome_label(name, names), each, not each["low"] <= 0 <= each["high"])
            for name, _, _, each in self._outcomes()
        ]
        plot_effects(bars, "Second less first, in points", basis_line(self._data, "of each"), axes)


class Sensitivity(Result[SensitivityData]):
    """Its frame has a row for each parameter, largest effect first, with the change in the chance."""

    def _rows(self) -> Rows:
        return [
            {"path": row["path"], "from": cell(row["from"]), "to": cell(row["to"])}
            | {**row["difference"][self._data["for"]], "finding": row["finding"]}
            for row in self._data["rows"]
        ]

    @property
    def effects(self) -> list[Effect]:
        """The largest comes first."""
        rows, name = self._data["rows"], self._data["for"]
        return [
            Effect(row["path"], row["from"], row["to"], as_chances(row["difference"])[name], row["finding"])
            for row in rows
        ]

    def _answer(self) -> str:
        (label, change, is_finding), *_ = self._effects(in_words=True)
        return (
            f"The largest effect is of {label}, at {100 * change['p']:+.1f} points."
            if is_finding
            else "No step was seen to matter."
        )

    def _effects(self, *, in_words: bool = False) -> Iterator[tuple[str, Difference, bool]]:
        labels = self._data.get("labels", {})
        for row in self._data["rows"]:
            label = f"{row['path']}: {'' if row['from'] is None else row['from']} -> {row['to']}"
            if in_words and row["path"] in labels:
                start = "" if row["from"] is None else shown(row["from"])
                label = f"{labels[row['path']]}, {start} \N{RIGHTWARDS ARROW} {shown(row['to'])}"
            yield label, row["difference"][self._data["for"]], row["finding"]

    def _lines(self) -> Iterable[str]:
        data = self._data
        chance = percent(data["outcomes"][data["for"]]["p"])
        yield f"{whose(data['for'])} chance is {chance}. Each step moves it, in points:"
        yield ""
        widest = max(abs(change["p"]) for _, change, _ in self._effects())
        yield from table(
            [
                [label, *_in_points(change), "*" * found, _swing(change, widest)]
                for label, change, found in self._effects()
            ]
        )
        yield ""
        yield "* A finding, under Holm's correction at 5%." if data["trials"] else "* It makes a difference."
        yield basis_line(data, "of each, paired")

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_effects

        meaning = f"{chance_label(self._data['for'], self._data)}: the change, in points"
        title = f"What one step does. {basis_line(self._data, 'of each')}"
        plot_effects(list(self._effects(in_words=True))[:_MOST_BARS], meaning, title, axes)
