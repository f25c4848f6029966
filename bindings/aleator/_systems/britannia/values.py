"""The kinds of value in a Britannia scenario."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from aleator._errors import quoted
from aleator._scenario.values import degrees, number, structured, text, whole, whole_number
from aleator._systems.britannia import core

MAX_POINTS = core.MAX_QUARTERS // core.QUARTERS

_SPAN = re.compile(r"(\d+)(?:[-\u2013](\d+))?")


def _items(value: object) -> list[object]:
    """A list, or one text with commas between its items."""
    value = structured(value)
    if isinstance(value, str):
        value = re.split("[,;]", value)
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > 2 * core.MAX_PLACES:
        raise ValueError(f"a list of {len(items):,} is past the limit; use at most {2 * core.MAX_PLACES}")
    return [item for item in items if str(item).strip()]


def _names(value: object) -> tuple[str, ...]:
    return tuple(map(text, _items(value)))


def _turns(value: object) -> tuple[int, ...]:
    turns: set[int] = set()
    for item in _items(value):
        span = _SPAN.fullmatch("".join(item.split())) if isinstance(item, str) else None
        ends = (span[1], span[2] or span[1]) if span else (item, item)
        first, last = (whole_number(end, 1, core.MAX_TURNS) for end in ends)
        if first > last:
            raise ValueError(f'{quoted(item)} runs backwards; write "{last}-{first}"')
        turns.update(range(first, last + 1))
    return tuple(sorted(turns))


def _points(value: object) -> int | float:
    points = number(value)
    if not 0 <= points <= MAX_POINTS:
        raise ValueError(f"{quoted(value)} is out of range; use 0 to {MAX_POINTS}")
    if points * 2 % 1:
        raise ValueError(f"{quoted(value)} is finer than the game counts; use whole points or halves")
    return float(points) if points % 1 else int(points)


def _point(value: object) -> tuple[float, ...]:
    items = _items(value)
    if len(items) != 2:
        raise ValueError(f"{quoted(value)} is not a place; write [longitude, latitude]")
    return tuple(degrees(item, 1000) for item in items)


def _colour(value: object) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour := text(value)):
        raise ValueError(f'{quoted(value)} is not a colour; write one like "#8E5BB5"')
    return colour


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
Turns = Annotated[tuple[int, ...], BeforeValidator(_turns)]
Turn = Annotated[int, whole(1, core.MAX_TURNS)]
Points = Annotated[int | float, BeforeValidator(_points)]
Point = Annotated[tuple[float, ...], BeforeValidator(_point)]
Colour = Annotated[str, BeforeValidator(_colour)]
Count = Annotated[int, whole(0, core.MAX_PLACES)]
Divisor = Annotated[int, whole(1, core.MAX_PLACES)]
