"""Groups a distribution's values for a histogram."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from aleator._results.shapes import Histogram, total

_THIN_TAIL = 0.001


class Bin(NamedTuple):
    low: int
    high: int
    p: float


def bins(distribution: Histogram, most: int) -> list[Bin]:
    """The bins are even, on the lattice that the values lie on. The end ones take in any thin tail."""
    values, chances = distribution["values"], distribution["p"]
    reached = list(accumulate(chances))
    body = [
        value
        for value, p, so_far in zip(values, chances, reached, strict=True)
        if so_far > _THIN_TAIL and so_far - p < reached[-1] - _THIN_TAIL
    ]
    gaps = sorted(after - before for before, after in pairwise(body))
    step = gaps[len(gaps) // 2] if gaps else 1
    width = step * math.ceil(((body[-1] - body[0]) // step + 1) / most)
    count = (body[-1] - body[0]) // width + 1

    members: list[list[tuple[int, float]]] = [[] for _ in range(count)]
    for value, p in zip(values, chances, strict=True):
        members[min(max((value - body[0]) // width, 0), count - 1)].append((value, p))
    return [
        Bin(held[0][0], held[-1][0], total(p for _, p in held))
        if held
        else Bin(body[0] + at * width, body[0] + (at + 1) * width - step, 0.0)
        for at, held in enumerate(members)
    ]
