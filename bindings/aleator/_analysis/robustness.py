"""How far the odds rest on the computer's play, the set-up and our rulings."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypedDict, Unpack

from aleator._analysis.points import Contender, evaluate_all, most_trials
from aleator._errors import ScenarioError
from aleator._render.colours import outcome_colours
from aleator._render.odds import chance_label, whose
from aleator._render.text import Bar, percent, table
from aleator._result_classes import Chance, Result, Rows, as_chances, outcome_columns
from aleator._results.shapes import Basis, Interval, RunData
from aleator._runs.plan import Options, Thrifty
from aleator._systems.base import Changes, Scenario, Variant
from aleator._systems.load import Source

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_KINDS = {"play": "Play", "set-up": "Set-up", "rulings": "Rulings"}


class _Row(Basis):
    change: str
    kind: str
    set: dict[str, object]
    outcomes: dict[str, Interval]


class _Range(TypedDict):
    low: float
    high: float


class RobustnessData(RunData, Contender):
    summary: str
    outcomes: dict[str, Interval]
    range: dict[str, _Range]
    rows: list[_Row]


def robustness(
    scenario: Source, *, for_: str | None = None, set: Changes | None = None, **options: Unpack[Options]
) -> Robustness:
    """The odds under each other reasonable style of play, set-up and reading of the rules.

    It takes the options of `odds`. Without `trials`, each row has a tenth of the usual number, or 200 if that is more.
    """
    plan = Thrifty(**options)
    base = plan.load(scenario, set)
    system = base._compiled()
    contender = system.contender(for_)
    is_scripted = {*(system.players() or {"": "none"}).values()} == {"script"}
    found = [(Variant("given", "as scripted" if is_scripted else "as given", {}), base), *_allowed(base)]

    points = evaluate_all([each for _, each in found], plan)
    rows: list[_Row] = [
        {
            "change": variant.words,
            "kind": variant.kind,
            "set": dict(variant.changes),
            "outcomes": point["outcomes"],
            **plan.how(point["trials"] or 0),
        }
        for (variant, _), point in zip(found, points, strict=True)
    ]
    return Robustness(
        {
            **plan.heading(system, most_trials(points)),
            "for": contender,
            "summary": _summary(contender, rows, [variant for variant, _ in found]),
            "outcomes": rows[0]["outcomes"],
            "range": {name: _range(rows, name) for name in rows[0]["outcomes"]},
            "rows": rows,
            "timing": plan.timing(),
        }
    )


def _allowed(base: Scenario) -> Iterator[tuple[Variant, Scenario]]:
    """A variant that changes nothing is left out, as is one that the scenario cannot take."""
    for variant in base._compiled().variants():
        with contextlib.suppress(ScenarioError):
            if (changed := base.set(variant.changes)) != base:
                yield variant, changed


def _range(rows: Iterable[_Row], outcome: str) -> _Range:
    chances = [row["outcomes"][outcome]["p"] for row in rows]
    return {"low": min(chances), "high": max(chances)}


def _summary(contender: str, rows: list[_Row], variants: list[Variant]) -> str:
    def span(*kinds: str) -> Iterator[str]:
        if others := [row for row in rows if row["kind"] in kinds]:
            ends = _range([rows[0], *others], contender)
            named = " and ".join(dict.fromkeys(row["kind"] for row in others))
            yield f"{percent(ends['low'], 0)} to {percent(ends['high'], 0)} by {named}"

    def chance(row: _Row) -> str:
        return percent(row["outcomes"][contender]["p"], 0)

    leading = [
        f"{chance(row)} when {row['change']}" for row, each in zip(rows, variants, strict=True) if each.leads
    ]
    parts = [f"{chance(rows[0])} {rows[0]['change']}", *span("play"), *leading, *span("set-up", "rulings")]
    return f"{whose(contender)} chance is {'; '.join(parts)}."


class Robustness(Result[RobustnessData]):
    """Its frame has a row for each change, with the chance of each outcome."""

    @property
    def summary(self) -> str:
        return self._data["summary"]

    @property
    def outcomes(self) -> dict[str, Chance]:
        """These are of the scenario as it was given."""
        return as_chances(self._data["outcomes"])

    @property
    def range(self) -> dict[str, tuple[float, float]]:
        """It has each outcome's lowest and highest chance under any change."""
        return {name: (ends["low"], ends["high"]) for name, ends in self._data["range"].items()}

    def _rows(self) -> Rows:
        return [
            {"change": row["change"], "kind": row["kind"], "trials": row["trials"]}
            | outcome_columns(row["outcomes"])
            for row in self._data["rows"]
        ]

    def _lines(self) -> Iterable[str]:
        data = self._data

        def cells(row: _Row, indent: str) -> list[str]:
            own = row["outcomes"][data["for"]]
            basis = (
                [f"{100 * (own['high'] - own['low']) / 2:.1f}", f"{row['trials']:,}"]
                if row["trials"]
                else ["", "exact"]
            )
            return [
                indent + row["change"],
                *(percent(each["p"], 1) for each in row["outcomes"].values()),
                *basis,
                Bar.between(0, own["p"], outcome_colours(row["outcomes"])[data["for"]]),
            ]

        lines = [["", *data["outcomes"], "margin", "trials", ""], cells(data["rows"][0], "")]
        for kind, title in _KINDS.items():
            if rows := [cells(row, "  ") for row in data["rows"] if row["kind"] == kind]:
                lines += [[title, *[""] * (len(lines[0]) - 1)], *rows]
        yield data["summary"]
        yield ""
        yield from table(lines)
        if data["trials"]:
            yield ""
            yield f"Each row makes one change. A margin is half the 95% interval of {data['for']}, in points."
            yield f"Seed {data['seed']}."

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_spread

        chances = [(row["change"], row["outcomes"][self._data["for"]]) for row in self._data["rows"]]
        plot_spread(
            chances,
            chance_label(self._data["for"], self._data),
            "One change at a time, with 95% intervals",
            axes,
        )
