"""Finds where two JSON values first part."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from aleator._errors import quoted
from aleator._render.text import printable

_ABSENT = object()


class Discrepancy(NamedTuple):
    place: str
    given: str
    true: str


def first_difference(
    given: object, true: object, *, tolerance: float, older: bool = False, place: str = ""
) -> Discrepancy | None:
    """Fractions may differ by a relative `tolerance`. An `older` value may lack keys, which are newer than it."""
    pairs: list[tuple[object, object, object]]
    if isinstance(given, dict) and isinstance(true, dict):
        keys = [key for key in true | given if key in given or not older]
        pairs = [(key, given.get(key, _ABSENT), true.get(key, _ABSENT)) for key in keys]
    elif isinstance(given, list | tuple) and isinstance(true, list | tuple):
        pairs = [(at, _item(given, at), _item(true, at)) for at in range(max(len(given), len(true)))]
    else:
        same = _same(given, true, tolerance)
        return None if same else Discrepancy(printable(place[1:200]), _shown(given), _shown(true))
    for key, mine, theirs in pairs:
        if found := first_difference(mine, theirs, tolerance=tolerance, older=older, place=f"{place}.{key}"):
            return found
    return None


def _item(values: Sequence[object], at: int) -> object:
    return values[at] if at < len(values) else _ABSENT


def _same(given: object, true: object, tolerance: float) -> bool:
    if isinstance(given, bool) != isinstance(true, bool):
        return False
    if isinstance(true, float) and (isinstance(given, float) or given in (0, 1)):
        return math.isclose(given, true, rel_tol=tolerance, abs_tol=tolerance / 1000)
    return bool(given == true)


def _shown(value: object) -> str:
    return "absent" if value is _ABSENT else quoted(value)
