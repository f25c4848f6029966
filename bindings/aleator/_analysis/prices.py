"""The prices that even the races out."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations, product
from typing import NotRequired, TypedDict, Unpack

from aleator._analysis.heats import run_heats
from aleator._analysis.matchups import USUAL_SCENARIO, Matchups, RaceTable, pair_shares, race_table
from aleator._analysis.ratings import mean_shares
from aleator._errors import ScenarioError, blamed_on
from aleator._render.text import listing, percent, table
from aleator._result_classes import Rows
from aleator._runs.plan import Options, Plan
from aleator._runs.progress import progress_bar
from aleator._systems.base import Changes, Tournament
from aleator._systems.load import Source
from aleator._systems.market import Names, names_in

_ROUNDS = 8
_SECONDS_A_BATTLE = 0.0002
_TRIALS = 1000
_LOPSIDED = 0.6


class _Lopsided(TypedDict):
    race: str
    against: str
    share: float


class _Worth(TypedDict):
    race: str
    gold: dict[str, float]


class PricesData(RaceTable):
    old_prices: dict[str, float]
    lopsided: list[_Lopsided]
    fitted: NotRequired[list[str]]
    worth: NotRequired[_Worth]
    rules: NotRequired[dict[str, object]]


def prices(
    scenario: Source | None = None,
    *,
    gold: int | None = None,
    races: Names | None = None,
    worth: str | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Prices:
    """The prices that bring every race's mean share nearest to a half, with men at 1 gold.

    With `races`, only those are fitted, and the rest keep their prices. With `worth`, each stat, save and special
    rule is valued for a soldier of that race. The fit is simulated from a fixed seed, so it is always the same.
    The options of `odds` apply to the matchups that are then played to check it.
    """
    plan = Plan(**options)
    system = plan.load(USUAL_SCENARIO if scenario is None else scenario, set)._compiled()
    tournament = system.tournament(gold, set or {})
    if tournament is None:
        raise ScenarioError("system: only the ARS has prices; give an ARS scenario, or none")
    names = list(tournament.prices) if races is None else names_in("races", races)
    with blamed_on("races"):
        fitted = list(dict.fromkeys(map(tournament.race_named, names)))
    with blamed_on("worth"):
        valued = None if worth is None else tournament.race_named(str(worth))

    pairs = [pair for pair in combinations(tournament.prices, 2) if pair[0] in fitted or pair[1] in fitted]
    charged = _fit(tournament, pairs, tournament.prices, dict.fromkeys(fitted, 0.5), plan)
    found = race_table(system, tournament, charged, plan)
    del found["timing"]
    shares = sorted(((found["matrix"][a][b], a, b) for a, b in permutations(charged, 2)), reverse=True)
    data: PricesData = {
        **found,  # type: ignore[typeddict-item]
        "old_prices": {race: price / 100 for race, price in tournament.prices.items()},
        "lopsided": [
            _Lopsided(race=a, against=b, share=taken) for taken, a, b in shares if taken >= _LOPSIDED
        ],
        "fitted": fitted,
    }
    upgrades = _worth(tournament, valued, charged, plan) if valued else {}
    if valued:
        data["worth"] = {"race": valued, "gold": upgrades}
    data["rules"] = tournament.rules_with({race: found["prices"][race] for race in fitted}, upgrades)
    data["timing"] = plan.timing()
    return Prices(data)


def _mean_shares(
    tournament: Tournament, pairs: Sequence[tuple[str, str]], charged: Mapping[str, int], plan: Plan
) -> dict[str, float]:
    def shares_in(battles: list[Mapping[str, object]]) -> Iterable[float]:
        for heat in run_heats(battles, plan.but(seed=0), _TRIALS):
            if isinstance(heat, ScenarioError):
                raise heat
            yield heat.share

    matrix = pair_shares(tournament, pairs, charged, shares_in)
    return mean_shares({own: row for own, row in matrix.items() if len(row) > 1})


def _fit(
    tournament: Tournament,
    pairs: Sequence[tuple[str, str]],
    start: Mapping[str, int],
    targets: Mapping[str, float],
    plan: Plan,
) -> dict[str, int]:
    """Raises each price by its log-odds of winning above its target, over the rate at which gold buys log-odds."""
    rate = 9 * math.sqrt(tournament.gold / 2000)
    wanted = {name: float(price) for name, price in start.items()}
    are_all_free = len(targets) == len(start)
    tried = []
    plan.announce(_ROUNDS * _SECONDS_A_BATTLE * len(pairs) * len(tournament.budgets), 1)
    with progress_bar(plan.progress, "fits") as update:
        for done in range(1, _ROUNDS + 1):
            standard = wanted[tournament.standard] if are_all_free else 100
            charged = {name: max(1, round(100 * price / standard)) for name, price in wanted.items()}
            shares = _mean_shares(tournament, pairs, charged, plan)
            tried.append((max(abs(shares[name] - target) for name, target in targets.items()), done, charged))
            for name, target in targets.items():
                # Far from even, shares flatten out, so the step is lengthened.
                ahead = _log_odds(shares[name]) - _log_odds(target)
                wanted[name] = charged[name] * math.exp(ahead * (1 + 0.15 * abs(ahead)) / rate)
            update(done, _ROUNDS)
    return min(tried)[2]


def _log_odds(share: float) -> float:
    return math.log((share + 0.001) / (1.001 - share))


def _worth(tournament: Tournament, race: str, charged: Mapping[str, int], plan: Plan) -> dict[str, float]:
    """An upgrade is worth the rise in price that leaves the race's mean share against every race as it was."""
    entrants = tournament.upgrades(race)
    start = {**charged, **dict.fromkeys(entrants.values(), charged[race])}
    own = _mean_shares(tournament, [(race, other) for other in charged if other != race], charged, plan)[race]
    target = (own * (len(charged) - 1) + 0.5) / len(charged)
    pairs = list(product(entrants.values(), charged))
    found = _fit(tournament, pairs, start, dict.fromkeys(entrants.values(), target), plan)
    return {name: (found[entrant] - charged[race]) / 100 for name, entrant in entrants.items()}


class Prices(Matchups[PricesData]):
    """The matchups at the fitted prices. Its frame has a row for each race."""

    def __init__(self, data: PricesData) -> None:
        super().__init__(data)
        self.prices: dict[str, float] = dict(data["prices"])

    @property
    def worth(self) -> dict[str, float]:
        """It has the gold that each upgrade is worth to one soldier, if that was asked for."""
        return dict(self._data["worth"]["gold"]) if "worth" in self._data else {}

    def to_toml(self) -> str:
        """The prices, to paste at the end of a scenario in place of any tables of races and special rules there."""
        import tomli_w

        rules = self._data.get("rules") or {
            "races": {race: {"price": gold} for race, gold in self.prices.items()}
        }
        note = (
            "# Put these in place of any [rules.races] and [rules.specials] tables that the scenario has.\n"
        )
        return note + tomli_w.dumps({"rules": rules})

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
        if len(fitted := self._data.get("fitted", self.prices)) < len(self.prices):
            yield ""
            yield f"Fitted: {listing(f'{race} at {self.prices[race]:.2f}' for race in fitted)}. The rest are held."
        if self.worth:
            race = self._data["worth"]["race"]
            yield ""
            yield f"What each upgrade is worth to a soldier of {race}, who costs {self.prices[race]:.2f}:"
            yield from table([[f"  {name}", f"{gold:+.2f}"] for name, gold in self.worth.items()])
