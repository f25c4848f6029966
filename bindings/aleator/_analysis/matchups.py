"""Who beats whom: races at equal gold, or doctrines in one scenario."""

from __future__ import annotations

import copy
import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, islice, product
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
from aleator._render.colours import COLOURS
from aleator._render.odds import basis_line
from aleator._render.text import Bar, Shade, percent, table
from aleator._result_classes import Result, Rows
from aleator._results.shapes import SIDES, RunData, Side
from aleator._runs.plan import Options, Plan
from aleator._scenario.files import read_file
from aleator._systems.base import Changes, Scenario, System, Tournament
from aleator._systems.load import Source, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from aleator._render.cards import Piece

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


def pair_shares(
    tournament: Tournament,
    pairs: Sequence[tuple[str, str]],
    prices: Mapping[str, int],
    shares_in: Callable[[list[Mapping[str, object]]], Iterable[float]],
) -> Matrix:
    """Each share is the mean over the budgets. `shares_in` gives the attacker's share of each battle."""
    meetings = [*pairs, *((second, first) for first, second in pairs if tournament.has_sides)]
    shares = iter(shares_in([battle for pair in meetings for battle in tournament.battles(pair, prices)]))
    taken = {
        pair: math.fsum(islice(shares, len(tournament.budgets))) / len(tournament.budgets)
        for pair in meetings
    }
    matrix = {own: {own: 0.5} for own in prices}
    for first, second in pairs:
        attacking = taken[first, second]
        matrix[first][second] = (
            (attacking + 1 - taken[second, first]) / 2 if (second, first) in taken else attacking
        )
        matrix[second][first] = 1 - matrix[first][second]
    return {own: {other: row[other] for other in prices if other in row} for own, row in matrix.items()}


def race_table(system: System, tournament: Tournament, prices: dict[str, int], plan: Plan) -> RaceTable:
    points: list[Point] = []

    def shares_in(battles: list[Mapping[str, object]]) -> Iterable[float]:
        points.extend(evaluate_all(list(map(load, battles)), plan))
        return map(share, points)

    matrix = pair_shares(tournament, list(combinations(prices, 2)), prices, shares_in)
    return {
        **plan.heading(system, most_trials(points)),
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


def _ranked(data: RaceTable) -> list[str]:
    return sorted(data["shares"], key=lambda race: -data["shares"][race])


def _race_lines(data: RaceTable) -> Iterable[str]:
    rows = [["Race", "Price", "Mean share", "Rating", "Best mix", ""]]
    for race in _ranked(data):
        mix = data["equilibrium"][race]
        price, rating = f"{data['prices'][race]:.2f}", f"{data['ratings'][race]:+.0f}"
        rows.append(
            [
                race,
                price,
                percent(data["shares"][race], 1),
                rating,
                percent(mix, 0) if mix else "",
                Bar.between(0, data["shares"][race], COLOURS["attacker"]),
            ]
        )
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
    rows = [
        [own, *(Shade.of(taken, percent(taken, 1)) for taken in row.values())]
        for own, row in data["matrix"].items()
    ]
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

    @property
    def matrix(self) -> Matrix:
        """`matrix[a][b]` is the share that a takes from b. With doctrines, a is the attacker's."""
        return copy.deepcopy(self._data["matrix"])

    @property
    def shares(self) -> dict[str, float]:
        """It has each row's mean share against the others."""
        data: RaceTable | DoctrineTable = self._data
        return dict(data["shares"] if _is_of_races(data) else data["shares"]["attacker"])

    def _answer(self) -> str:
        data: RaceTable | DoctrineTable = self._data
        if not _is_of_races(data):
            return (
                f"If both choose their doctrines well, the attacker's share is {percent(data['value'], 0)}."
            )
        (least, weakest), *_, (most, strongest) = sorted(
            (taken, race) for race, taken in data["shares"].items()
        )
        return (
            f"Mean shares run from {percent(least, 0)} for {weakest} to {percent(most, 0)} for {strongest}."
        )

    def _figures(self) -> Iterable[Piece]:
        from aleator._render.cards import Folded, Grid

        data: RaceTable | DoctrineTable = self._data
        if _is_of_races(data):
            order = _ranked(data)
            rows = [
                [f"{at} {own}", *(Shade.of(data["matrix"][own][other]) for other in order)]
                for at, own in enumerate(order, 1)
            ]
            yield Folded(
                "The percent that each row takes from each column",
                [Grid(["", *(str(at + 1) for at in range(len(order)))], rows)],
            )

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
            order = _ranked(data)
            ranked = {own: {other: matrix[own][other] for other in order} for own in order}
            title = f"At about {data['gold']:,} gold. {title}"
            plot_shares(ranked, "Against", "Race", "The row's share", title, axes)
        else:
            attacker, defender = (data.get("names", {}).get(side, side.capitalize()) for side in SIDES)
            plot_shares(
                matrix, f"{defender}: doctrine", f"{attacker}: doctrine", f"Share for {attacker}", title, axes
            )
