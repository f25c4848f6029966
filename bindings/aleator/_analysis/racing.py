"""Searches for the armies that do best against some rivals.

Every army fights a few battles. Only the most promising fight more, and only their neighbours are tried next.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Generic, NamedTuple

from aleator._analysis.armies import Armies
from aleator._analysis.heats import Heat, run_heats
from aleator._errors import ScenarioError
from aleator._results.shapes import ENEMY, SIDES, Side
from aleator._runs.plan import Plan
from aleator._runs.progress import Progress
from aleator._systems.market import Army, KitT, Market

LAST_LAP = 3
_GROWTH = 4
_TIE_BREAK = 1e-4
_PARENTS = 6
_BROOD = 24


class Rival(NamedTuple, Generic[KitT]):
    """It meets each army that fights on `side`. With no army, it is the scenario's own."""

    side: Side
    army: Army[KitT] | None = None


class _Form(NamedTuple):
    lap: int
    score: float


class Racing(Generic[KitT]):
    def __init__(self, market: Market[KitT], plan: Plan, strengths: Sequence[int]) -> None:
        self._market, self._armies, self._plan = market, Armies(market, plan.seed), plan
        self._strengths = dict(zip(SIDES, strengths, strict=True))
        self._forms: dict[tuple[Army[KitT], Rival[KitT]], _Form] = {}
        self._refusals: dict[Army[KitT], ScenarioError] = {}
        self.tried: dict[Army[KitT], None] = {}
        self.battles = 0
        self.is_exhaustive = False
        """Whether the last search ran out of armies to try."""

    def search(
        self, rivals: Mapping[Rival[KitT], float], most: int, wanted: int, update: Progress
    ) -> list[Army[KitT]]:
        """Tries about `most` armies against a mix of rivals, and gives the best of `wanted` families."""
        starts = list(dict.fromkeys(self._armies.starts()))
        field = self.scores(starts, rivals, 0)
        if not field:
            why = f" ({self._refusals[starts[-1]]})" if starts else ""
            raise ScenarioError(
                f"{self._market.currency}: this buys no army that can fight here{why}; give more"
            )
        seen, fertile = set(starts), dict(field)
        broods: dict[Army[KitT], Iterator[Army[KitT]]] = {}
        while fertile and len(seen) < most:
            fertile |= self.scores(self._leading(fertile, 2 * _PARENTS, 6), rivals, 1)
            young = []
            for parent in self._leading(fertile, _PARENTS, 3):
                brood = broods.setdefault(
                    parent, (army for army in self._armies.near(parent) if army not in seen)
                )
                born = list(islice(brood, _BROOD))
                seen.update(born)
                young += born
                if len(born) < _BROOD:
                    field[parent] = fertile.pop(parent)
            fertile |= self.scores(young, rivals, 0)
            update(min(len(seen), most), most)
        self.is_exhaustive = not fertile
        field |= fertile
        for lap in range(1, LAST_LAP + 1):
            kept = 2 ** (LAST_LAP - lap)
            field = self.scores(self._leading(field, 3 * kept * (wanted + 1), 3 * kept), rivals, lap)
        return self._leading(field, wanted, 1)

    def scores(
        self, armies: Iterable[Army[KitT]], rivals: Mapping[Rival[KitT], float], lap: int
    ) -> dict[Army[KitT], float]:
        """Each army's share against the mix, from this lap's trials or a later one's. A refused army has none."""
        armies = [army for army in dict.fromkeys(armies) if army not in self._refusals]
        pairs = [(army, rival) for army in armies for rival in rivals]
        self._run([pair for pair in pairs if pair not in self._forms or self._forms[pair].lap < lap], lap)
        return {
            army: sum(weight * self._forms[army, rival].score for rival, weight in rivals.items())
            for army in armies
            if army not in self._refusals
        }

    def _leading(
        self, scores: Mapping[Army[KitT], float], count: int, from_a_family: int
    ) -> list[Army[KitT]]:
        """A family has more than its share of the places only if there are too few other families."""
        taken = Counter[object]()
        first, reserves = list[Army[KitT]](), list[Army[KitT]]()
        for army in sorted(scores, key=scores.__getitem__, reverse=True):
            taken[family := self._armies.family(army)] += 1
            (first if taken[family] <= from_a_family else reserves).append(army)
            if len(first) == count:
                break
        return [*first, *reserves][:count]

    def _run(self, pairs: Sequence[tuple[Army[KitT], Rival[KitT]]], lap: int) -> None:
        battles = {}
        for army, rival in pairs:
            try:
                battles[army, rival] = self._market.battle(lined_up(army, rival))
            except ScenarioError as refusal:
                self._refusals[army] = refusal
        # Each lap has a seed of its own, and the run's is kept for the fresh trials.
        trials = self._market.first_trials * _GROWTH**lap
        heats = run_heats(list(battles.values()), self._plan.later(1 + lap), trials, may_solve=True)
        for (army, rival), heat in zip(battles, heats, strict=True):
            if isinstance(heat, ScenarioError):
                self._refusals[army] = heat
            else:
                self._forms[army, rival] = _Form(
                    LAST_LAP if heat.is_exact else lap, self._score(army, rival, heat)
                )
                self.tried[army] = None
                self.battles += 0 if heat.is_exact else trials

    def _score(self, army: Army[KitT], rival: Rival[KitT], heat: Heat) -> float:
        """Losses break ties, so that the search has a slope to climb where every battle is won, or lost."""
        sizes = self._strengths | {
            side: self._market.size(each) for side, each in lined_up(army, rival).items()
        }
        attacker, defender = (lost / sizes[side] for side, lost in zip(SIDES, heat.losses, strict=True))
        score = heat.share + _TIE_BREAK * (defender - attacker)
        return score if rival.side == "attacker" else 1 - score


def lined_up(army: Army[KitT], rival: Rival[KitT]) -> dict[Side, Army[KitT]]:
    return {rival.side: army} | ({ENEMY[rival.side]: rival.army} if rival.army else {})
