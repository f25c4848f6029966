"""The armies that a search starts from, and those that are one change away from another."""

import random
from collections.abc import Hashable, Iterator
from itertools import pairwise, permutations, product
from typing import Generic

from aleator._systems.market import Army, KitT, Market

Troops = list[tuple[KitT, int]]
Draft = tuple[Troops[KitT], tuple[KitT, ...], int | None]
"""It has troops, leaders, and the entry that takes up the difference in cost. None stands for the dearest."""


class Armies(Generic[KitT]):
    """Unless the market has set armies, each one spends all that it can of the budget."""

    def __init__(self, market: Market[KitT], seed: int) -> None:
        self._market, self._random = market, random.Random(seed)

    def family(self, army: Army[KitT]) -> Hashable:
        """The armies of one family have as many leaders, and spend most on the same troops."""
        costs = [(kit, count * self._market.price(kit)) for kit, count in army.troops]
        least = max((cost for _, cost in costs), default=0) / 3
        return frozenset(kit for kit, cost in costs if cost >= least), len(army.leaders)

    def starts(self) -> Iterator[Army[KitT]]:
        """Each kit stands alone, with no leader and with each of its own."""
        market = self._market
        if (allowed := market.allowed(None)) is not None:
            yield from allowed
            return
        for at, kit in enumerate(market.kits):
            own = market.leaders[at :: len(market.kits)]
            for leaders in [(), *((each,) for each in own), (own[0], own[-1])]:
                yield from self._made([(kit, 0)], leaders, 0)

    def near(self, army: Army[KitT]) -> Iterator[Army[KitT]]:
        """Small changes come first, and the rest in a random order, since a search seldom takes them all."""
        if (allowed := self._market.allowed(army)) is not None:
            yield from allowed
            return
        for changes in (
            [*self._resized(army), *self._reordered(army)],
            [*self._replaced(army), *self._joined(army), *self._led_otherwise(army)],
        ):
            self._random.shuffle(changes)
            for troops, leaders, spare in changes:
                yield from self._made(troops, leaders, spare)

    def _made(
        self, troops: Troops[KitT], leaders: tuple[KitT, ...], spare: int | None
    ) -> Iterator[Army[KitT]]:
        if spare is None:
            spare = max(range(len(troops)), key=lambda at: troops[at][1] * self._market.price(troops[at][0]))
        is_split = any(one[0] == other[0] for one, other in pairwise(troops))
        if not is_split and (army := self._market.tidied(Army(tuple(troops), leaders), spare)):
            yield army

    def _bought(self, kit: KitT, money: int) -> tuple[KitT, int]:
        return kit, max(self._market.step, money // max(1, self._market.price(kit)))

    def _resized(self, army: Army[KitT]) -> Iterator[Draft[KitT]]:
        for at, spare in permutations(range(len(army.troops)), 2):
            kit, count = army.troops[at]
            sizes = {count + by * self._market.step for by in (-2, -1, 0, 1, 2)} | {
                count * 2 // 3,
                count * 3 // 2,
            }
            yield from (
                (_with(army, at, (kit, size)), army.leaders, spare) for size in sorted(sizes) if size > 0
            )

    def _reordered(self, army: Army[KitT]) -> Iterator[Draft[KitT]]:
        for at, place in permutations(range(len(army.troops)), 2):
            others = _with(army, at)
            yield others, army.leaders, place - (place > at)
            yield [*others[:place], army.troops[at], *others[place:]], army.leaders, None

    def _replaced(self, army: Army[KitT]) -> Iterator[Draft[KitT]]:
        for at, (kit, count) in enumerate(army.troops):
            for other in (*self._market.kits, *self._market.refits(kit)):
                yield (
                    _with(army, at, self._bought(other, count * self._market.price(kit))),
                    army.leaders,
                    None,
                )

    def _joined(self, army: Army[KitT]) -> Iterator[Draft[KitT]]:
        """A new entry takes a quarter of the money, or as little as it can."""
        if len(army.troops) < self._market.most_kinds:
            dearest = max(army.troops, key=lambda entry: entry[1] * self._market.price(entry[0]))
            places = range(len(army.troops) + 1)
            for kit, money, at in product(self._market.kits, (self._market.budget // 4, 0), places):
                troops = [*army.troops[:at], self._bought(kit, money), *army.troops[at:]]
                yield troops, army.leaders, troops.index(dearest)

    def _led_otherwise(self, army: Army[KitT]) -> Iterator[Draft[KitT]]:
        fewer = [army.leaders[:at] + army.leaders[at + 1 :] for at in range(len(army.leaders))]
        for kept in dict.fromkeys([army.leaders, *fewer]):
            for leaders in (kept, *((*kept, kit) for kit in self._market.leaders)):
                yield list(army.troops), leaders, None


def _with(army: Army[KitT], at: int, *entries: tuple[KitT, int]) -> Troops[KitT]:
    return [*army.troops[:at], *entries, *army.troops[at + 1 :]]
