"""Who beats whom: races at equal gold, or doctrines in one DBA scenario."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Mapping
from itertools import product
from typing import TYPE_CHECKING, Any, Unpack

from aleator._analysis import games
from aleator._analysis.points import basis, evaluate_all, share
from aleator._errors import ScenarioError
from aleator._render.odds import basis_line
from aleator._render.text import percent, table
from aleator._result_classes import Result
from aleator._results.shapes import SIDES, Json
from aleator._runs.plan import Options, Plan
from aleator._systems.load import Source, load_changed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from aleator._systems.dba.scenario import Army, DbaScenario

_DOCTRINES = ("hold", "advance", "charge", "flank", "withdraw")


def matchups(
    scenario: Source | None = None,
    *,
    gold: int | None = None,
    prices: Mapping[str, float] | str | os.PathLike[str] | None = None,
    set: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> Matchups:
    """Every race against every other at about this much gold. It takes the options of `odds`.

    An ARS scenario lends its rules and its own races. With a DBA scenario, doctrine meets doctrine instead.
    """
    from aleator._analysis.races import Tournament, refuse_idle_changes
    from aleator._systems.ars.scenario import ArsScenario

    started, plan = time.perf_counter(), Plan(**options)
    base: Any = load_changed("ford" if scenario is None else scenario, set)
    if isinstance(base, ArsScenario):
        refuse_idle_changes(set)
        tournament = Tournament(base, gold)
        charged = tournament.with_prices(prices)
        matrix, how = tournament.play(charged, plan, evaluate_all)
        found = how | race_table(matrix, charged, tournament.gold, tournament.budgets)
    elif base.system != "dba":
        raise ScenarioError(
            "system: this is a campaign, and matchups are for battles; sweep its races or players"
        )
    elif gold is None and prices is None:
        found = _doctrine_table(base, plan)
    else:
        raise ScenarioError("gold: a DBA scenario has no prices; drop gold and prices")
    return Matchups(
        base._compiled().heading() | found | {"timing": {"seconds": time.perf_counter() - started}}
    )


def race_table(matrix: games.Matrix, prices: dict[str, int], gold: int, budgets: list[int]) -> Json:
    return {
        "gold": gold,
        "budgets": budgets,
        "prices": {race: price / 100 for race, price in prices.items()},
        "shares": games.mean_shares(matrix),
        "matrix": matrix,
        "ratings": games.ratings(matrix),
        "cycles": games.cycles(matrix),
        "equilibrium": games.best_mix(matrix)[0],
    }


def _doctrine_table(base: DbaScenario, plan: Plan) -> Json:
    """Every command of a side follows one doctrine, and keeps its parameters and its wait."""
    armies = {side: getattr(base, side) for side in SIDES}
    choices = {
        side: [name for name in _DOCTRINES if name != "withdraw" or armies[side].escape] for side in SIDES
    }
    pairs = list(product(*choices.values()))
    orders = [
        _orders(armies["attacker"], "attacker", first) | _orders(armies["defender"], "defender", second)
        for first, second in pairs
    ]
    if not (plan.trials or plan.precision):
        plan = plan.but(trials=base._compiled().core.default_trials() // 10)
    points = dict(zip(pairs, evaluate_all([base.set(changes) for changes in orders], plan), strict=True))

    attacking = {
        own: {other: share(points[own, other]) for other in choices["defender"]}
        for own in choices["attacker"]
    }
    defending = {
        own: {other: 1 - attacking[other][own] for other in attacking} for own in choices["defender"]
    }
    by_side = dict(zip(SIDES, (attacking, defending), strict=True))
    return basis(list(points.values()), plan) | {
        "shares": {
            side: {own: sum(row.values()) / len(row) for own, row in rows.items()}
            for side, rows in by_side.items()
        },
        "matrix": attacking,
        "ratings": _ratings_by_side(by_side),
        "equilibrium": {side: games.best_mix(rows)[0] for side, rows in by_side.items()},
        "value": games.best_mix(attacking)[1],
        "margin": max(
            (c["high"] - c["low"]) / 2 for point in points.values() for c in point["outcomes"].values()
        ),
    }


def _orders(army: Army, side: str, doctrine: str) -> Json:
    if not army.commands:
        from aleator._systems.dba.scenario import PARAMETERS

        kept = army.doctrine.model_dump(include=set(PARAMETERS[doctrine])) if army.doctrine else {}
        return {f"{side}.doctrine": {"name": doctrine} | kept}
    return {
        f"{side}.commands.{at}.doctrine": {"name": doctrine}
        | command.doctrine.model_dump(include=set(command.parameters_for(doctrine)))
        for at, command in enumerate(army.commands)
    }


def _ratings_by_side(by_side: dict[str, games.Matrix]) -> Json:
    """A side's doctrines never meet each other, so the fit has only the games across the table."""
    entrants = [(side, name) for side, rows in by_side.items() for name in rows]
    shares = [
        [by_side[side][own][other] if side != facing else float("nan") for facing, other in entrants]
        for side, own in entrants
    ]
    fitted = dict(zip(entrants, games.elo(shares), strict=True))
    return {side: {name: fitted[side, name] for name in rows} for side, rows in by_side.items()}


def race_lines(data: Json) -> Iterable[str]:
    rows = [["Race", "Price", "Mean share", "Rating", "Best mix"]]
    for race in sorted(data["shares"], key=lambda race: -data["shares"][race]):
        mix = data["equilibrium"][race]
        rows.append(
            [
                race,
                f"{data['prices'][race]:.2f}",
                percent(data["shares"][race], 1),
                f"{data['ratings'][race]:+.0f}",
                percent(mix, 0) if mix else "",
            ]
        )
    yield from table(rows)
    yield ""
    yield f"Cycles in which each takes {games.CLEAR_WIN:.0%} or more from the next: {len(data['cycles']) or 'none'}"
    yield from (
        f"  {' > '.join([*each['cycle'], each['cycle'][0]])}: {percent(each['share'], 1)}"
        for each in data["cycles"][:5]
    )
    yield ""
    budgets = data["budgets"]
    yield f"A draw counts half. Each pair fights at {len(budgets)} budgets, from {budgets[0]:,} to {budgets[-1]:,} gold."
    yield basis_line(data, "a battle")


class Matchups(Result):
    """Its frame has a row for each ordered pair, with the share that the first takes."""

    def _rows(self) -> list[Json]:
        names = ("race", "against") if "gold" in self._data else SIDES
        return [
            dict(zip(names, (own, other), strict=True)) | {"share": taken}
            for own, row in self._data["matrix"].items()
            for other, taken in row.items()
        ]

    def _lines(self) -> Iterable[str]:
        data = self._data
        if "gold" in data:
            yield from race_lines(data)
            return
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

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_shares

        matrix, title = self._data["matrix"], basis_line(self._data, "a battle")
        if "gold" not in self._data:
            plot_shares(
                matrix, "Defender's doctrine", "Attacker's doctrine", "The attacker's share", title, axes
            )
            return
        order = sorted(matrix, key=lambda race: -self._data["shares"][race])
        ranked = {own: {other: matrix[own][other] for other in order} for own in order}
        plot_shares(
            ranked,
            "Against",
            "Race",
            "The row's share",
            f"At about {self._data['gold']:,} gold. {title}",
            axes,
        )
