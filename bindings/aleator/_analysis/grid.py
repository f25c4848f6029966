"""The values that a path is to take."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice, product

from aleator._errors import ScenarioError, blamed_on, core_refusals, quoted
from aleator._scenario.values import number
from aleator._systems.base import Scenario

MAX_POINTS = 100_000
_LEFT_OUT = object()


def range_ends(low: object, high: object) -> tuple[Decimal, Decimal]:
    with core_refusals():
        least, most = number(low), number(high)
    if least > most:
        raise ScenarioError(f"the range from {least} to {most} is reversed; put the lower end first")
    return least, most


def int_or_float(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def range_in(text: str) -> list[str] | None:
    """Gives the parts of "A:B" or "A:B:STEP"."""
    parts = text.split(":")
    return (
        parts
        if len(parts) in {2, 3} and all(re.fullmatch(r"[\d\s,.eE+_-]*", part) for part in parts)
        else None
    )


def step_of(given: object) -> Decimal:
    with core_refusals():
        step = number(given)
    if step <= 0:
        raise ScenarioError(f"a step of {step} goes nowhere; use one above 0")
    return step


def _values_in(text: str) -> list[object]:
    """Reads "A:B:STEP", which includes B if a step lands on it, or "a,b,c"."""
    if not (parts := range_in(text)):
        if re.search(r"(?:^|,)\s*\d,\d{3}(?:,|$)|,0\d\d(?:,|$)", text):
            raise ScenarioError(
                f"{quoted(text)} can be read two ways; write 1000 for 1,000, or put a space after each comma"
            )
        return [value.strip() for value in text.split(",") if value.strip()]
    low, high = range_ends(*parts[:2])
    step = step_of(parts[2] if len(parts) == 3 else 1)
    count = min(MAX_POINTS + 1, math.floor((high - low) / step) + 1)
    return [int_or_float(low + at * step) for at in range(count)]


def axes_of(scenario: Scenario, vary: Mapping[str, Iterable[object]]) -> dict[str, list[object]]:
    if not isinstance(vary, Mapping) or not vary:
        raise ScenarioError(
            'vary: nothing is varied; give paths and values, such as {"defender.defence": range(11)}'
        )
    axes = {}
    for path, values in vary.items():
        with blamed_on(path):
            if not isinstance(values, Iterable):
                raise ScenarioError(f"{quoted(values)} is not a list of values; put it in one")
            axes[path] = (
                _values_in(values) if isinstance(values, str) else list(islice(values, MAX_POINTS + 1))
            )
            if not axes[path]:
                raise ScenarioError("there are no values to try; give at least one")
    if math.prod(map(len, axes.values())) > MAX_POINTS:
        raise ScenarioError(f"vary: the grid is past the limit of {MAX_POINTS:,} points; use fewer values")
    firsts = {path: values[0] for path, values in axes.items()}
    return {
        path: [scenario._typed(firsts | {path: each}, path) for each in values]
        for path, values in axes.items()
    }


def listed_points(points: object) -> list[dict[str, object]]:
    """Reads a list of dicts, or a DataFrame. A path that a point leaves out, or has as NaN, is left as it is."""
    if hasattr(points, "columns") and hasattr(points, "to_dict"):
        rows = points.astype(object).where(points.notna(), _LEFT_OUT).to_dict("records")  # type: ignore[attr-defined]
        points = [{path: value for path, value in row.items() if value is not _LEFT_OUT} for row in rows]
    if isinstance(points, str) or not isinstance(points, Iterable):
        raise ScenarioError(
            f"vary: {quoted(points)} is not a dict of paths, a list of points or a DataFrame; give one"
        )
    given = list(islice(points, MAX_POINTS + 1))
    if len(given) > MAX_POINTS:
        raise ScenarioError(f"vary: the list is past the limit of {MAX_POINTS:,} points; use fewer")
    for at, point in enumerate(given):
        if not isinstance(point, Mapping):
            raise ScenarioError(f"vary: point {at} is {quoted(point)}; make each a dict of paths and values")
    if not any(given):
        raise ScenarioError("vary: there are no points to try; give at least one, with a path")
    return [{str(path): value for path, value in point.items()} for point in given]


def points_of(axes: Mapping[str, list[object]]) -> list[dict[str, object]]:
    """The last path varies fastest."""
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
