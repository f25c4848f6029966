"""What follows from a table of who beats whom. `matrix[a][b]` is the share that a takes from b."""

import math
from collections.abc import Mapping
from itertools import permutations
from typing import TypedDict, TypeVar

from aleator import _core

Matrix = dict[str, dict[str, float]]
KeyT = TypeVar("KeyT")

CLEAR_WIN = 0.55


class Cycle(TypedDict):
    cycle: list[str]
    share: float


def mean_shares(matrix: Matrix) -> dict[str, float]:
    """Each row's mean share against all the others."""
    return {
        own: sum(share for other, share in row.items() if other != own) / (len(row) - 1)
        for own, row in matrix.items()
    }


def elo(shares: list[list[float]]) -> list[float]:
    """Bradley-Terry ratings on Elo's scale, where 400 points are odds of ten to one. NaN is no game."""
    return [rating * 400 / math.log(10) for rating in _core.bradley_terry(shares)]


def elo_by_name(matrix: Matrix) -> dict[str, float]:
    return dict(zip(matrix, elo([list(row.values()) for row in matrix.values()]), strict=True))


def cycles(matrix: Matrix) -> list[Cycle]:
    """Threes in which each clearly beats the next, strongest first. `share` is the weakest of its links."""
    found = [
        (min(matrix[a][b], matrix[b][c], matrix[c][a]), [a, b, c])
        for a, b, c in permutations(matrix, 3)
        if a < b and a < c
    ]
    return [
        {"cycle": names, "share": share} for share, names in sorted(found, reverse=True) if share >= CLEAR_WIN
    ]


def best_mix(matrix: Mapping[KeyT, Mapping[KeyT, float]]) -> tuple[dict[KeyT, float], float]:
    """The mix of rows whose worst share against any column is greatest, and that share."""
    from scipy.optimize import linprog

    rows, columns = list(matrix), list(next(iter(matrix.values())))
    solved = linprog(
        [0] * len(rows) + [-1],
        A_ub=[[-matrix[row][column] for row in rows] + [1] for column in columns],
        b_ub=[0] * len(columns),
        A_eq=[[1] * len(rows) + [0]],
        b_eq=[1],
    )
    *weights, value = (max(0.0, round(float(each), 9)) for each in solved.x)
    return dict(zip(rows, weights, strict=True)), value
