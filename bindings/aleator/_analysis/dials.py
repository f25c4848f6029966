"""The parameters that `tune`, `global_sensitivity` and `explore` may turn, and how far."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

from aleator._analysis.grid import axes_of, int_or_float, range_ends, range_in, step_of
from aleator._errors import ScenarioError, blamed_on, quoted
from aleator._systems.base import Scenario

Ranges: TypeAlias = Mapping[str, tuple[float, float] | tuple[float, float, float] | Iterable[object]]
"""A tuple of numbers is a range, with any step. A list, or a `range`, has the values to choose from."""

MOST_DIALS = 12
_MOST_CHOICES = 1000


class Dial(NamedTuple):
    """Its places count from 0. Each stands for one of its `choices`, or else for so many steps above `low`."""

    path: str
    label: str
    own: Any
    """It is the scenario's value."""

    size: int
    choices: Sequence[Any] = ()
    low: Decimal = Decimal(0)
    step: Decimal = Decimal(1)

    @property
    def is_ordered(self) -> bool:
        return all(type(each) in {int, float} for each in self.choices)

    def value(self, place: int) -> Any:
        return self.choices[place] if self.choices else int_or_float(self.low + place * self.step)

    def own_place(self) -> int:
        """It is the nearest to the scenario's value."""
        if not self.is_ordered:
            return self.choices.index(self.own) if self.own in self.choices else 0
        if type(self.own) not in {int, float}:
            return self.size // 2
        if self.choices:
            return min(range(self.size), key=lambda place: abs(self.choices[place] - self.own))
        return min(max(round((Decimal(str(self.own)) - self.low) / self.step), 0), self.size - 1)


def dials_of(base: Scenario, vary: Ranges) -> list[Dial]:
    """Refuses a path, or an end of a range, that the scenario cannot take."""
    if not isinstance(vary, Mapping) or not vary:
        raise ScenarioError(
            'vary: nothing is varied; give paths and ranges, such as {"defender.defence": (0, 10)}'
        )
    if len(vary) > MOST_DIALS:
        raise ScenarioError(f"vary: {len(vary)} paths are past the limit of {MOST_DIALS}; vary fewer")
    dials = [_dial(base, str(path), given) for path, given in vary.items()]
    reached: dict[tuple[str, ...], str] = {}
    for dial in dials:
        for place in base._places(dial.path):
            if (
                other := reached.setdefault(tuple(map(base._fold, place.split("."))), dial.path)
            ) != dial.path:
                raise ScenarioError(f"{dial.path}: {other} reaches the same value; keep one")
    return dials


def values_at(dials: Sequence[Dial], places: Iterable[int]) -> dict[str, Any]:
    return {dial.path: dial.value(place) for dial, place in zip(dials, places, strict=True)}


def _dial(base: Scenario, path: str, given: Any) -> Dial:
    is_range = (
        isinstance(given, tuple) and len(given) in {2, 3} and all(isinstance(each, Number) for each in given)
    )
    ends = given if is_range else range_in(given) if isinstance(given, str) else None
    if isinstance(given, range) and len(given) > 1 and given.step > 0:
        ends = given[0], given[-1], given.step
    dial = _ranged(base, path, *ends) if ends else _listed(base, path, given)
    values = dial.choices or (dial.value(0), dial.value(dial.size - 1))
    # A choice may be spelt otherwise than the scenario holds it, as a doctrine's name is.
    unchanged = [value for value in values if base.set({path: value}) == base]
    held = list(map(base.get, base._places(path)))
    own = unchanged[0] if unchanged else held[0] if held.count(held[0]) == len(held) else held
    return dial._replace(label=base._label(path), own=own)


def _ranged(base: Scenario, path: str, low: object, high: object, step: object = None) -> Dial:
    """Without a step, a whole number moves by 1, and a real one by 0.01, or by 1 if its range is over 100."""
    with blamed_on(path):
        least, most = range_ends(low, high)
        given_step = None if step is None else step_of(step)
    typed = [base._typed({path: int_or_float(end)}, path) for end in (least, most)]
    if any(type(end) not in {int, float} for end in typed):
        raise ScenarioError(f"{path}: this is not a number; give a list of its choices")
    is_real = any(isinstance(end, float) for end in typed) and most - least <= 100
    unit = given_step or Decimal("0.01" if is_real else 1)
    if most - least < unit:
        raise ScenarioError(f"{path}: the range from {least} to {most} is empty; widen it")
    base._typed({path: int_or_float(least + unit)}, path)
    return Dial(path, path, None, int((most - least) / unit) + 1, (), least, unit)


def _listed(base: Scenario, path: str, given: Any) -> Dial:
    typed = axes_of(base, {path: given})[path]
    if len(typed) > _MOST_CHOICES:
        raise ScenarioError(
            f"{path}: {len(typed):,} choices are past the limit of {_MOST_CHOICES:,}; give a range"
        )
    choices: list[Any] = [each for at, each in enumerate(typed) if each not in typed[:at]]
    if len(choices) < 2:
        raise ScenarioError(
            f"{path}: {quoted(choices[0])} leaves nothing to choose; give a range, or more values"
        )
    dial = Dial(path, path, None, len(choices), choices)
    return dial._replace(choices=sorted(choices)) if dial.is_ordered else dial
