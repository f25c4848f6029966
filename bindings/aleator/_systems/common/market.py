"""What a seat of a campaign may field, for `best` to search."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from aleator._errors import ScenarioError
from aleator._results.shapes import Side
from aleator._systems.load import load
from aleator._systems.market import Army, Market, Shopping

Counts = Sequence[int]


class SeatMarket(Market[int]):
    """A kit is a position in `prices`. Armies are raced in single battles, which tell more than whole games do."""

    step = 1
    usual_armies = 300
    leaders = ()

    def __init__(
        self, prices: Counts, budget: int, usual: Counts, enemies: Sequence[str], table: object
    ) -> None:
        """`enemies` are lists for the table."""
        self._prices, self._usual, self._table = prices, usual, table
        self.budget, self.kits = 100 * budget, range(len(prices))
        self._lists = {Army((), (at,)): enemy for at, enemy in enumerate(dict.fromkeys(enemies))}
        self.enemies = list(self._lists)
        self.usual = [_army(usual)] * self.is_legal(usual)
        self.first_trials = max(2, 16 // len(self.enemies))

    @abstractmethod
    def is_legal(self, counts: Counts) -> bool: ...

    @abstractmethod
    def table_list(self, counts: Counts) -> str: ...

    def price(self, kit: int) -> int:
        return 100 * self._prices[kit]

    def size(self, army: Army[int]) -> int:
        """The table's elements are not its kits, and losses only break ties."""
        return 50

    def counts(self, army: Army[int]) -> list[int]:
        return [dict(army.troops).get(kit, 0) for kit in self.kits]

    def tidied(self, army: Army[int], spare: int) -> Army[int] | None:
        return army

    def battle(self, armies: Mapping[Side, Army[int]]) -> Mapping[str, object]:
        sides: dict[str, object] = {
            side: {"list": self._lists.get(army) or self.table_list(self.counts(army))}
            for side, army in armies.items()
        }
        return load({"system": "dba", "rules": self._table, **sides})._compiled().canonical

    def allowed(self, near: Army[int] | None) -> Iterator[Army[int]]:
        """It starts from the usual army, and from one with all that it may have of each kind."""
        if near is None:
            drafts = [list(self._usual), *map(self._most_of, self.kits)]
        else:
            counts = self.counts(near)
            drafts = [
                self._traded(counts, sold, bought, -(-counts[sold] // share))
                for share in (1, 2, 5)
                for sold, bought in permutations(self.kits, 2)
                if counts[sold]
            ]
        return map(_army, filter(self.is_legal, map(self._topped_up, drafts)))

    def _left(self, counts: Counts) -> int:
        return self.budget - sum(count * self.price(kit) for kit, count in enumerate(counts))

    def _traded(self, counts: Counts, sold: int, bought: int, number: int) -> list[int]:
        draft = list(counts)
        draft[sold] -= number
        while self._left(draft) >= self.price(bought) and self.is_legal(more := _one_more(draft, bought)):
            draft = more
        return draft

    def _most_of(self, kit: int) -> list[int]:
        draft = list(self._usual)
        for sold in (other for other in self.kits if other != kit):
            trades = (self._traded(draft, sold, kit, number) for number in range(draft[sold], 0, -1))
            full = (each for each in trades if self.is_legal(each) and self._left(each) < self.price(kit))
            draft = next(full, draft)
        return draft

    def _topped_up(self, counts: list[int]) -> list[int]:
        """What is left goes on the kinds that it has most of."""
        for kit in sorted(self.kits, key=counts.__getitem__, reverse=True):
            counts = self._traded(counts, kit, kit, 0)
        return counts


def _army(counts: Counts) -> Army[int]:
    return Army(tuple((kit, count) for kit, count in enumerate(counts) if count), ())


def _one_more(counts: Counts, kit: int) -> list[int]:
    return [count + (at == kit) for at, count in enumerate(counts)]


def seat_for(seat: str | None, wanted: Shopping, system: str, *own: str) -> str:
    """The rules set the budget, so a campaign takes few of the options."""
    for option in [*(option for option in wanted if option not in own), *["both"] * (seat is None)]:
        raise ScenarioError(
            f"{option}: {system} does not use this, since its rules say what a seat may buy; leave it out"
        )
    return str(seat)
