"""`ford` as users of other tools would write it. Each finds the attacker's chance alone."""

from fractions import Fraction
from typing import Any

import icepool
import numba
import numpy

MEN, DWARFS, DEFENCE = 40, 30, 3
MEN_BREAK_WITH, DWARFS_BREAK_WITH = 13, 10


def _loop(trials: int) -> float:
    wins = 0
    for _ in range(trials):
        men, dwarfs = MEN, DWARFS
        while men > MEN_BREAK_WITH and dwarfs > DWARFS_BREAK_WITH:
            dwarfs -= numpy.random.binomial(men, 1 / 9)
            if dwarfs > 0:
                men -= numpy.random.binomial(dwarfs + DEFENCE, 2 / 9)
        wins += men > MEN_BREAK_WITH
    return wins / trials


with_numba = numba.njit(_loop)


def with_numpy(trials: int) -> float:
    random = numpy.random.default_rng(1)
    men, dwarfs = numpy.full(trials, MEN), numpy.full(trials, DWARFS)
    wins = 0
    while men.size:
        dwarfs -= random.binomial(men, 1 / 9)
        men -= random.binomial(numpy.where(dwarfs > 0, dwarfs + DEFENCE, 0), 2 / 9)
        holding = men > MEN_BREAK_WITH
        wins += int(numpy.count_nonzero(holding & (dwarfs <= DWARFS_BREAK_WITH)))
        fighting = holding & (dwarfs > DWARFS_BREAK_WITH)
        men, dwarfs = men[fighting], dwarfs[fighting]
    return wins / trials


def half_with_icepool() -> Fraction:
    """20 groups against 15, which break with 6 and 5 left. icepool keeps exact fractions throughout."""
    man, dwarf = icepool.coin(1, 9), icepool.coin(2, 9)

    def after_reply(men: int, dwarfs: int) -> Any:
        losses = (dwarfs + DEFENCE if dwarfs else 0) @ dwarf
        return losses.map(lambda lost: (max(men - lost, 0), dwarfs))

    def after_round(men: int, dwarfs: int) -> Any:
        if men <= 6 or dwarfs <= 5:
            return men, dwarfs
        return (men @ man).map(lambda lost: after_reply(men, max(dwarfs - lost, 0)))

    ends = icepool.Die([(20, 15)]).map(after_round, repeat="inf", star=True)
    return Fraction(ends.map(lambda men, _dwarfs: men > 6, star=True).probability(True))
