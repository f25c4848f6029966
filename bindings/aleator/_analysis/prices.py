"""The prices that even the races out."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import TYPE_CHECKING, Any, Unpack

from aleator._analysis import games
from aleator._analysis.matchups import Matchups, race_lines, race_table
from aleator._analysis.points import evaluate, evaluate_all
from aleator._errors import ScenarioError
from aleator._render.text import percent
from aleator._results.shapes import Json
from aleator._runs.plan import Options, Plan
from aleator._runs.progress import progress_bar
from aleator._systems.load import Source, load_changed

if TYPE_CHECKING:
    from aleator._analysis.races import Tournament

_ROUNDS = 8
_SECONDS_A_BATTLE = 0.001  # Mostly spent in making its scenario.
_LOPSIDED = 0.6


def prices(
    scenario: Source | None = None,
    *,
    gold: int | None = None,
    set: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> Prices:
    """The prices that bring every race's mean share nearest to a half, with men at 1 gold.

    The fit is simulated from a fixed seed, so it is always the same. The options of `odds` apply to the
    matchups that are then played to check it.
    """
    from aleator._analysis.races import Tournament, refuse_idle_changes
    from aleator._systems.ars.scenario import ArsScenario

    started, plan = time.perf_counter(), Plan(**options)
    base = load_changed("ford" if scenario is None else scenario, set)
    if not isinstance(base, ArsScenario):
        raise ScenarioError("system: only the ARS has prices; give an ARS scenario, or none")
    refuse_idle_changes(set)
    tournament = Tournament(base, gold)
    fitted = _fit(tournament, plan)
    matrix, how = tournament.play(fitted, plan, evaluate_all)
    lopsided = sorted(
        ((matrix[a][b], a, b) for a, b in permutations(matrix, 2) if matrix[a][b] >= _LOPSIDED), reverse=True
    )
    return Prices(
        base._compiled().heading()
        | how
        | race_table(matrix, fitted, tournament.gold, tournament.budgets)
        | {"old_prices": {race: price / 100 for race, price in tournament.prices.items()}}
        | {"lopsided": [{"race": a, "against": b, "share": taken} for taken, a, b in lopsided]}
        | {"timing": {"seconds": time.perf_counter() - started}}
    )


def _fit(tournament: Tournament, plan: Plan) -> dict[str, int]:
    """Raises each price by its race's log-odds of winning, over the rate at which gold buys log-odds."""
    quick = plan.but(method="simulate", trials=1000, precision=None, seed=0)
    rate = 9 * math.sqrt(tournament.gold / 2000)
    wanted = {race: float(price) for race, price in tournament.prices.items()}
    tried = []
    plan.announce(_ROUNDS * _SECONDS_A_BATTLE * len(wanted) ** 2 / 2 * len(tournament.budgets), 1)
    with progress_bar(plan.progress, "fits") as update:
        for done in range(1, _ROUNDS + 1):
            charged = {race: max(1, round(100 * price / wanted["men"])) for race, price in wanted.items()}
            shares = games.mean_shares(tournament.play(charged, quick, evaluate)[0])
            tried.append((max(abs(share - 0.5) for share in shares.values()), done, charged))
            for race, share in shares.items():
                # Far from even, shares flatten out, so the step is lengthened.
                log_odds = math.log((share + 0.001) / (1.001 - share))
                wanted[race] = charged[race] * math.exp(log_odds * (1 + 0.15 * abs(log_odds)) / rate)
            if update:
                update(done, _ROUNDS)
    return min(tried)[2]


class Prices(Matchups):
    """The matchups at the fitted prices. Its frame has a row for each race."""

    def __init__(self, data: Json) -> None:
        super().__init__(data)
        self.prices: dict[str, float] = dict(data["prices"])

    def _rows(self) -> list[Json]:
        data = self._data
        return [
            {
                "race": race,
                "old_price": data["old_prices"][race],
                "price": price,
                "share": data["shares"][race],
            }
            for race, price in data["prices"].items()
        ]

    def _lines(self) -> Iterable[str]:
        lopsided = self._data["lopsided"]
        yield from race_lines(self._data)
        yield ""
        yield f"Matchups of {_LOPSIDED:.0%} or worse: {len(lopsided)}. No price mends one without upsetting others."
        yield from (
            f"  {each['race']} take {percent(each['share'], 1)} from {each['against']}"
            for each in lopsided[:10]
        )
