"""The keys `play` and `effort`, which say how the computer plays each seat."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from aleator import _core
from aleator._errors import quoted
from aleator._scenario.values import number, one_of

USUAL = {"play": "script", "effort": 1}


def effort_in(value: object) -> float:
    effort = float(number(value))
    if not _core.LEAST_EFFORT <= effort <= _core.MOST_EFFORT:
        raise ValueError(
            f"{quoted(value)} is out of range; use {_core.LEAST_EFFORT:g} to {_core.MOST_EFFORT:,g}"
        )
    return int(effort) if effort.is_integer() else effort


Way = Literal["script", "search"]
WAYS: tuple[str, ...] = get_args(Way)
Play = Annotated[Way, one_of(Way)]
Effort = Annotated[int | float, BeforeValidator(effort_in)]
