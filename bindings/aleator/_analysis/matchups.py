"""Who beats whom: races at equal gold, or doctrines in one scenario."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice, product
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from typing_extensions import TypeIs, TypeVar

from aleator._analysis.points import Point, evaluate_all, most_trials, share
from aleator._analysis.ratings import (
    CLEAR_WIN,
    Cycle,
    Matrix,
    best_mix,
    cycles,
    elo,
    elo_by_name,
    mean_shares,
)
from aleator._errors import ScenarioError, blamed_on
from aleator._render.odds import basis_line
from aleator._render.text import percent, table
from aleator._result_classes import Result, Rows
from aleator._results.shapes import SIDES, RunData, Side
from aleator._runs.plan import Options, Plan
from aleator._scenario.files import read_file
from aleator._systems.base import Changes, Scenario, System, Tournament
from aleator._systems.load import Source

if TYPE_CHECKING:
    from matplotlib.axes import Axes

USUAL_SCENARIO = "ford"


class RaceTable(RunData):
    gold: int
    budgets: list[int]
    prices: dict[str, float]
    shares: dict[str, float]
    matrix: Matrix
    ratings: dict[str, float]
    cycles: list[Cycle]
    equilibrium: dict[str, float]


class DoctrineTable(RunData):
    shares: dict[Side, dict[str, float]]
    matrix: Matrix
    ratings: dict[Side, dict[str, float]]
    equilibrium: dict[Side, dict[str, float]]
    value: float
    margin: float


TableT = TypeVar("TableT", bound=RaceTable | DoctrineTable, default=RaceTable | DoctrineTable)


def matchups(
    scenario: Source | None = None,
    *,
    gold: int | None = None,
    prices: Mapping[str, float] | str | os.PathLike[str] | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Matchups:
    """Every race against every other at about this much gold. It takes the options of `odds`.

    A scenario lends its rules and its own races. If it has doctrines instead, then doctrine meets doctrine.
    """
    plan = Plan(**options)
    base = plan.load(USUAL_SCENARIO if scenario is None else scenario, set)
    system = base._compiled()
    if tournament := system.tournament(gold, set or {}):
        charged = tournament.prices if prices is None else _with_prices(tournament, prices)
        return Matchups(race_table(system, tournament, charged, plan))
    doctrines = system.doctrines()
    if system.view.is_campaign:
        raise ScenarioError(
            "system: this is a campaign, and matchups are for battles; sweep its races or players"
        )
    if doctrines is None:
        raise ScenarioError("system: this battle has no races or doctrines to match; sweep its armies")
    if gold is not None or prices is not None:
        raise ScenarioError(f"gold: a {system.name.upper()} scenario has no prices; drop gold and prices")
    return Matchups(_doctrine_table(base, doctrines, plan))


def _with_prices(
    tournament: Tournament, prices: Mapping[str, object] | str | os.PathLike[str]
) -> dict[str, int]:
    """A file or a dict gives prices by race, on their own or under `prices`."""
    with blamed_on(os.fspath(prices) if isinstance(prices, str | os.PathLike) else "prices"):
        whole = read_file(Path(prices)) if isinstance(prices, str | os.PathLike) else dict(prices)
        given = whole.get("prices", whole)
        if not isinstance(given, Mapping):
            raise ScenarioError("prices: this is not a table; give each race's price, such as orcs = 1.1")
        return tournament.with_prices(given)


def race_shares(
    tournament: Tournament,
    prices: dict[str, int],
    plan: Plan,
    evaluate: Callable[[Sequence[Scenario], Plan], list[Point]],
) -> tuple[Matrix, int]:
    """Each share is the mean over the budgets. The most trials of any battle come with them."""
    battles = tournament.battles(prices)
    points = evaluate([battle for pair in battles.values() for battle in pair], plan)
    shares = map(share, points)
    matrix = {own: dict.fromkeys(prices, 0.5) for own in prices}
    for (first, second), pair in battles.items():
        matrix[first][second] = math.fsum(islice(shares, len(pair))) / len(pair)
        matrix[second][first] = 1 - matrix[first][second]
    return matrix, most_trials(points)


def race_table(system: System, tournament: Tournament, prices: dict[str, int], plan: Plan) -> RaceTable:
    matrix, trials = race_shares(tournament, prices, plan, evaluate_all)
    return {
        **plan.heading(system, trials),
        "gold": tournament.gold,
        "budgets": tournament.budgets,
        "prices": {race: price / 100 for race, price in prices.items()},
        "shares": mean_shares(matrix),
        "matrix": matrix,
        "ratings": elo_by_name(matrix),
        "cycles": cycles(matrix),
        "equilibrium": best_mix(matrix)[0],
        "timing": plan.timing(),
    }


def _doctrine_table(base: Scenario, choices: dict[Side, dict[str, Changes]], plan: Plan) -> DoctrineTable:
    system = base._compiled()
    pairs = list(product(*choices.values()))
    scenarios = [base.set({**choices["attacker"][own], **choices["defender"][other]}) for own, other in pairs]
    if not (plan.trials or plan.precision):
        plan = plan.but(trials=system.core.default_trials() // 10)
    points = dict(zip(pairs, evaluate_all(scenarios, plan), strict=True))

    attacking = {
        own: {other: share(points[own, other]) for other in choices["defender"]}
        for own in choices["attacker"]
    }
    defending = {
        own: {other: 1 - attacking[other][own] for other in attacking} for own in choices["defender"]
    }
    by_side = dict(zip(SIDES, (attacking, defending), strict=True))
    return {
        **plan.heading(system, most_trials(points.values())),
        "shares": {
            side: {own: sum(row.values()) / len(row) for own, row in rows.items()}
            for side, rows in by_side.items()
        },
        "matrix": attacking,
        "ratings": _ratings_by_side(by_side),
        "equilibrium": {side: best_mix(rows)[0] for side, rows in by_side.items()},
        "value": best_mix(attacking)[1],
        "margin": max(
            (c["high"] - c["low"]) / 2 for point in points.values() for c in point["outcomes"].values()
        ),
        "timing": plan.timing(),
    }


def _ratings_by_side(by_side: dict[Side, Matrix]) -> dict[Side, dict[str, float]]:
    """A side's doctrines never meet each other, so the fit has only the games across the table."""
    entrants = [(side, name) for side, rows in by_side.items() for name in rows]
    shares = [
        [by_side[side][own][other] if side != facing else float("nan") for facing, other in entrants]
        for side, own in entrants
    ]
    fitted = dict(zip(entrants, elo(shares), strict=True))
    return {side: {name: fitted[side, name] for name in rows} for side, rows in by_side.items()}


def _race_lines(data: RaceTable) -> Iterable[str]:
    rows = [["Race", "Price", "Mean share", "Rating", "Best mix"]]
    for race in sorted(data["shares"], key=lambda race: -data["shares"][race]):
        mix = data["equilibrium"][race]
        price, rating = f"{data['prices'][race]:.2f}", f"{data['ratings'][race]:+.0f}"
        rows.append([race, price, percent(data["shares"][race], 1), rating, percent(mix, 0) if mix else ""])
    yield from table(rows)
    yield ""
    yield f"Cycles in which each takes {CLEAR_WIN:.0%} or more from the next: {len(data['cycles']) or 'none'}"
    yield from (
        f"  {' > '.join([*each['cycle'], each['cycle'][0]])}: {percent(each['share'], 1)}"
        for each in data["cycles"][:5]
    )
    yield ""
    budgets = data["budgets"]
    yield f"A draw counts half. Each pair fights at {len(budgets)} budgets, from {budgets[0]:,} to {budgets[-1]:,} gold."
    yield basis_line(data, "a battle")


def _doctrine_lines(data: DoctrineTable) -> Iterable[str]:
    yield "The attacker's share, by his doctrine (rows) and the defender's. A draw counts half."
    yield ""
    rows = [[own, *(percent(taken, 1) for taken in row.values())] for own, row in data["matrix"].items()]
    yield from table([["", *data["shares"]["defender"]], *rows])
    yield ""
    yield f"If both choose well, the attacker's share is {percent(data['value'], 1)}."
    for side, mix in data["equilibrium"].items():
        yield f"  The {side} plays {', '.join(f'{name} {percent(p, 0)}' for name, p in mix.items() if p)}."
    yield ""
    yield f"{basis_line(data, 'a pair')} No chance's margin is over {100 * data['margin']:.1f} points."


def _is_of_races(data: RaceTable | DoctrineTable) -> TypeIs[RaceTable]:
    return "gold" in data


class Matchups(Result[TableT]):
    """Its frame has a row for each ordered pair, with the share that the first takes."""

    def _rows(self) -> Rows:
        names = ("race", "against") if _is_of_races(self._data) else SIDES
        return [
            dict(zip(names, (own, other), strict=True)) | {"share": taken}
            for own, row in self._data["matrix"].items()
            for other, taken in row.items()
        ]

    def _lines(self) -> Iterable[str]:
        data: RaceTable | DoctrineTable = self._data
        return _race_lines(data) if _is_of_races(data) else _doctrine_lines(data)

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_shares

        data: RaceTable | DoctrineTable = self._data
        matrix, title = data["matrix"], basis_line(data, "a battle")
        if _is_of_races(data):
            order = sorted(matrix, key=data["shares"].__getitem__, reverse=True)
            ranked = {own: {other: matrix[own][other] for other in order} for own in order}
            title = f"At about {data['gold']:,} gold. {title}"
            plot_shares(ranked, "Against", "Race", "The row's share", title, axes)
        else:
            plot_shares(
                matrix, "Defender's doctrine", "Attacker's doctrine", "The attacker's share", title, axes
            )
