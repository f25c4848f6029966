"""What `tune` aims at, and how each such figure is read from a point."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from aleator._analysis.design import LENGTHS, MEANINGS, figure
from aleator._analysis.points import Point
from aleator._errors import ScenarioError, blamed_on, core_refusals, mend, quoted
from aleator._results.shapes import Z_95, Interval
from aleator._scenario import options as _options
from aleator._scenario.values import number, squash
from aleator._systems.base import System

Targets: TypeAlias = Mapping[str, float | str | tuple[float, float]] | Iterable[str]
"""A value is a number, a pair of bounds, or text such as "<=6". A list has whole targets, such as "length<=6"."""

NEEDS_ROUNDS = {"cost_of_victory", "margin", "comeback"}
SIGNED = {"margin", "fair"}
_SLACK = 0.02
_SLACK_OF_A_LENGTH = 0.03
_SIGNS = {"<": "<=", "\u2264": "<=", ">": ">=", "\u2265": ">=", "==": "=", "": "="}
_WHOLE = re.compile(r"\s*(.*?)\s*(?:(<=?|>=?|==?|[\u2264\u2265])\s*(.*))?", re.DOTALL)


class Target(NamedTuple):
    name: str
    low: float
    high: float
    slack: float
    """One value cannot be hit exactly, so it is met within this. Every miss is measured in it."""

    @property
    def words(self) -> str:
        low, high = (figure(self.name, each) for each in (self.low, self.high))
        if self.low == self.high:
            return f"{low} \N{PLUS-MINUS SIGN} {figure(self.name, self.slack)}"
        if math.isinf(self.low) or math.isinf(self.high):
            return f"at most {high}" if math.isinf(self.low) else f"at least {low}"
        return f"{low} to {high}"

    def is_met(self, found: Interval | None) -> bool:
        """Noise gets the benefit of the doubt."""
        room = self.slack * (self.low == self.high) + 1e-9
        return found is not None and found["high"] >= self.low - room and found["low"] <= self.high + room

    def aim(self, noise: float) -> tuple[float, float]:
        """A search aims well inside the bounds, so that its answer still holds on fresh trials."""
        if self.low == self.high:
            return self.low - self.slack / 2, self.high + self.slack / 2
        inset = min(noise, (self.high - self.low) / 4)
        return self.low + inset, self.high - inset


def figure_name(system: System, name: str, option: str) -> str:
    """Gives an outcome's or a design measure's own spelling."""
    measures = ("length", "decisiveness") if system.view.is_campaign else tuple(MEANINGS)
    known = [*system.core.outcomes(), *measures, "rounds", "fair"]
    if found := next((each for each in known if squash(each) == squash(name)), None):
        return found
    raise ScenarioError(
        f"{option}: {quoted(name)} is not an outcome or a design measure here; {mend(name, known)}"
    )


def read(point: Point, name: str) -> Interval | None:
    """It gives None if too few battles define the figure. `fair` is the first side's lead, or the widest gap."""
    *contenders, nobody = point["outcomes"].values()
    if name in point["outcomes"]:
        return point["outcomes"][name]
    if name == "decisiveness":
        return {"p": 1 - nobody["p"], "low": 1 - nobody["high"], "high": 1 - nobody["low"]}
    if name == "fair":
        chances = [each["p"] for each in contenders]
        one, other = chances if len(chances) == 2 else (max(chances), min(chances))
        noise = Z_95 * math.sqrt(max(0, one + other - (one - other) ** 2) / (point["trials"] or math.inf))
        return {"p": one - other, "low": one - other - noise, "high": one - other + noise}
    found = point["rounds"] if name in LENGTHS else point.get("measures", {}).get(name)
    if found is None or found["low"] is None or found["high"] is None:
        return None
    value = point["rounds"]["mean"] if name in LENGTHS else point["measures"][name]["value"]
    return {"p": value or 0.0, "low": found["low"], "high": found["high"]}


def targets_of(system: System, given: Targets) -> list[Target]:
    if isinstance(given, Mapping):
        texts = [_joined(str(name), value) for name, value in given.items()]
    else:
        texts = (
            [given]
            if isinstance(given, str)
            else list(map(str, given))
            if isinstance(given, Iterable)
            else []
        )
    if not texts:
        raise ScenarioError(
            'targets: there is nothing to aim at; give some, such as {"attacker": 0.5, "length": "<=6"}'
        )
    targets: dict[str, Target] = {}
    for target in (_target(system, text) for text in texts):
        # Two bounds on one figure make a range.
        other = targets.setdefault(target.name, target)
        low, high = max(other.low, target.low), min(other.high, target.high)
        if low > high:
            raise ScenarioError(f"target: those for {target.name} leave no value; widen them")
        targets[target.name] = target._replace(low=low, high=high)
    return list(targets.values())


def _joined(name: str, value: object) -> str:
    text = (
        ":".join(map(str, value)) if isinstance(value, tuple | list) else "" if value is True else str(value)
    )
    has_sign = re.search(r"[<>=\u2264\u2265]", name + text[:2]) or not text
    return f"{name}{'' if has_sign else '='}{text}"


def _target(system: System, text: str) -> Target:
    given, sign, value = _WHOLE.fullmatch(re.sub(r"=\s*(?=[<>\u2264\u2265])", "", text)).groups("")  # type: ignore[union-attr]
    name, sign = figure_name(system, given, "target"), _SIGNS.get(sign, sign)
    if not value and name != "fair":
        raise ScenarioError(f"target: {quoted(text)} has no value; write {name}=VALUE, or use <= or >=")
    ends = [_value(name, each) for each in (value or "0").split(":", 1 if sign == "=" else 0)]
    slack = max(_SLACK_OF_A_LENGTH * ends[0], 0.05) if name in LENGTHS else _SLACK
    return Target(name, -math.inf if sign == "<=" else ends[0], math.inf if sign == ">=" else ends[-1], slack)


def _value(name: str, text: str) -> float:
    if name in LENGTHS:
        with blamed_on(f"target {name}"), core_refusals():
            return float(number(text))
    value, least = _options.chance(f"target {name}", text), -1 if name in SIGNED else 0
    if not least <= value <= 1:
        raise ScenarioError(f"target {name}: {quoted(text)} is out of range; use a share such as 0.2, or 20%")
    return value
