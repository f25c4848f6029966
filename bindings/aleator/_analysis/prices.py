"""The prices that even the races out."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import permutations
from typing import TypedDict, Unpack

from aleator._analysis.matchups import USUAL_SCENARIO, Matchups, RaceTable, race_shares, race_table
from aleator._analysis.points import evaluate
from aleator._analysis.ratings import mean_shares
from aleator._errors import ScenarioError
from aleator._render.text import percent
from aleator._result_classes import Rows
from aleator._runs.plan import Options, Plan
from aleator._runs.progress import progress_bar
from aleator._systems.base import Changes, Tournament
from aleator._systems.load import Source

_ROUNDS = 8
_SECONDS_A_BATTLE = 0.001  # Mostly spent in making its scenario.
_LOPSIDED = 0.6


class _Lopsided(TypedDict):
    race: str
    against: str
    share: float


class PricesData(RaceTable):
    old_prices: dict[str, float]
    lopsided: list[_Lopsided]


def prices(
    scenario: Source | None = None,
    *,
    gold: int | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Prices:
    """The prices that bring every race's mean share nearest to a half, with men at 1 gold.

    The fit is simulated from a fixed seed, so it is always the same. The options of `odds` apply to the
    matchups that are then played to check it.
    """
    plan = Plan(**options)
    system = plan.load(USUAL_SCENARIO if scenario is None else scenario, set)._compiled()
    tournament = system.tournament(gold, set or {})
    if tournament is None:
        raise ScenarioError("system: only the ARS has prices; give an ARS scenario, or none")
    found = race_table(system, tournament, _fit(tournament, plan), plan)
    timing = found.pop("timing")
    old_prices = {race: price / 100 for race, price in tournament.prices.items()}
    pairs = sorted(((found["matrix"][a][b], a, b) for a, b in permutations(old_prices, 2)), reverse=True)
    lopsided = [_Lopsided(race=a, against=b, share=taken) for taken, a, b in pairs if taken >= _LOPSIDED]
    return Prices({**found, "old_prices": old_prices, "lopsided": lopsided, "timing": timing})


def _fit(tournament: Tournament, plan: Plan) -> dict[str, int]:
    """Raises each price by its race's log-odds of winning, over the rate at which gold buys log-odds."""
    quick = plan.but(method="simulate", trials=1000, precision=None, seed=0)
    rate = 9 * math.sqrt(tournament.gold / 2000)
    wanted = {race: float(price) for race, price in tournament.prices.items()}
    tried = []
    plan.announce(_ROUNDS * _SECONDS_A_BATTLE * len(wanted) ** 2 / 2 * len(tournament.budgets), 1)
    with progress_bar(plan.progress, "fits") as update:
        for done in range(1, _ROUNDS + 1):
            charged = {
                race: max(1, round(100 * price / wanted[tournament.standard]))
                for race, price in wanted.items()
            }
            shares = mean_shares(race_shares(tournament, charged, quick, evaluate)[0])
            tried.append((max(abs(share - 0.5) for share in shares.values()), done, charged))
            for race, share in shares.items():
                # Far from even, shares flatten out, so the step is lengthened.
                log_odds = math.log((share + 0.001) / (1.001 - share))
                wanted[race] = charged[race] * math.exp(log_odds * (1 + 0.15 * abs(log_odds)) / rate)
            update(done, _ROUNDS)
    return min(tried)[2]


class Prices(Matchups[PricesData]):
    """The matchups at the fitted prices. Its frame has a row for each race."""

    def __init__(self, data: PricesData) -> None:
        super().__init__(data)
        self.prices: dict[str, float] = dict(data["prices"])

    def _rows(self) -> Rows:
        old, shares = self._data["old_prices"], self._data["shares"]
        return [
            {"race": race, "old_price": old[race], "price": price, "share": shares[race]}
            for race, price in self._data["prices"].items()
        ]

    def _lines(self) -> Iterable[str]:
        lopsided = self._data["lopsided"]
        yield from super()._lines()
        yield ""
        yield f"Matchups of {_LOPSIDED:.0%} or worse: {len(lopsided)}. No price mends one without upsetting others."
        yield from (
            f"  {each['race']} take {percent(each['share'], 1)} from {each['against']}"
            for each in lopsided[:10]
        )
