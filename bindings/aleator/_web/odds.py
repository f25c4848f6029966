"""Odds and fair values, worded for the page, and quick enough to follow typing."""

import math
from collections.abc import Mapping
from typing import TypedDict

from aleator._analysis import verbs
from aleator._analysis.balance import balance
from aleator._errors import ScenarioError
from aleator._render.odds import chance_cells
from aleator._render.text import percent
from aleator._result_classes import Odds
from aleator._results.shapes import SIDES, Histogram, Interval, OddsData, Side
from aleator._runs.plan import Options
from aleator._systems.base import Scenario, one_battle
from aleator._web import limits
from aleator._web.scenarios import Unchecked, checked
from aleator._web.systems import FORM, SYSTEMS

CORE_SECONDS = 0.4
_CORE_SECONDS_A_VALUE = 0.1
SLOWEST_SECONDS = 10
BARS = 30


class _Bar(TypedDict):
    p: float
    text: str


class _Chance(_Bar):
    interval: str


class _Losses(TypedDict):
    name: str
    strength: int
    unit: str
    bars: list[_Bar]
    losses: str
    deaths: list[Mapping[str, object]]


class WordedOdds(TypedDict):
    outcomes: dict[str, _Chance]
    sides: dict[Side, Mapping[str, object]]
    """Each has its `_Losses`, and the keys that the form asks for."""

    length: str
    method: str
    armies: list[str]


class Fair(TypedDict):
    value: int | None
    method: str


def odds(scenario: Unchecked) -> WordedOdds:
    loaded = checked(scenario)
    system = one_battle(loaded)
    result = _quick_odds(loaded, CORE_SECONDS)
    found = result._data
    method = "Solved exactly, over every way that the dice can fall."
    if result.method != "exact":
        method = (
            f"Estimated from {result.trials:,} simulated battles, with seed {result.seed}. "
            "The range by each chance is its 95% interval."
        )
    return {
        "outcomes": {name: _worded(found, chance) for name, chance in found["outcomes"].items()},
        "sides": {
            side: {key: found["sides"][side].get(key) for key in FORM.army_keys}
            | {**_losses(result, side, strength)}
            for side, strength in zip(SIDES, system.strengths(), strict=True)
        },
        "length": f"The battle lasts {found['rounds']['mean']:,.1f} {system.view.round_unit} on average.",
        "method": " ".join([method, *system.view.caveats(found)]),
        "armies": list(system.view.armies(found)),
    }


def make_fair(scenario: Unchecked, path: str) -> Fair:
    """Runs `balance` for a GM who names a value but no range."""
    loaded = checked(scenario)
    if loaded.system != FORM.name:
        label = SYSTEMS[loaded.system].label
        raise ScenarioError(
            f"The page can make only {FORM.one_battle} fair. For {label}, use `aleator balance`."
        )
    low, high = FORM.fair_range(loaded, path, limits.GROUPS_A_SIDE, _quick_odds)
    options = _quick_options(loaded.set({path: high}), _CORE_SECONDS_A_VALUE)
    found = balance(loaded, path, low, high, **options)._data
    # The usual step for a little gold is a hundredth, which no GM wants.
    value = None if found["value"] is None else math.ceil(found["value"])
    how = (
        f"Each had {found['trials']:,} simulated battles." if found["trials"] else "Each was solved exactly."
    )
    return {
        "value": value and FORM.rounded(loaded, path, value, lambda each: verbs.odds(each, **options)),
        "method": f"{len(found['rows'])} values from {low:,} to {high:,} were tried. {how}",
    }


def _quick_odds(scenario: Scenario, seconds: float = _CORE_SECONDS_A_VALUE) -> Odds:
    return verbs.odds(scenario, **_quick_options(scenario, seconds))


def _quick_options(scenario: Scenario, seconds: float) -> Options:
    """The odds are exact if that should take this long, or else from as many trials as should."""
    system = scenario._compiled()
    # One seed keeps figures steady.
    options: Options = {"seed": 0, "threads": limits.THREADS, "progress": False}
    if (exact := system.exact_cost()) and exact.is_quick and exact.seconds <= seconds:
        return options
    each = system.core.trial_seconds()
    if each * limits.FEWEST_TRIALS > SLOWEST_SECONDS:
        raise ScenarioError("This battle is too long for the page to find its odds. Use the command line.")
    trials = int(float(f"{seconds / each:.1g}"))
    return options | {"trials": min(max(trials, limits.FEWEST_TRIALS), limits.TRIALS)}


def _worded(found: OddsData, chance: Interval) -> _Chance:
    interval = "".join(chance_cells(found, chance)[1:]).strip("()")
    return {"p": chance["p"], "text": percent(chance["p"], 1), "interval": interval}


def _losses(result: Odds, side: Side, strength: int) -> _Losses:
    found, unit = result._data, result._view.loss_unit
    system, losses = SYSTEMS[found["system"]], found["sides"][side]["losses"]
    step = system.loss_step(found)
    return {
        "name": found["sides"][side]["name"],
        "strength": strength,
        "unit": unit,
        "bars": _bars(losses["distribution"], strength, step),
        "losses": f"Loses {losses['mean']:,.{0 if step > 1 else 1}f} of {strength:,} {unit} on average, "
        f"and {losses['p5']:,} to {losses['p95']:,} in nine battles of ten.",
        "deaths": [{"name": name, **_worded(found, chance)} for name, chance in system.deaths(found, side)],
    }


def _bars(distribution: Histogram, strength: int, step: int) -> list[_Bar]:
    """The bars run from nothing to the whole army. Each spans whole steps, so that none is fuller by luck."""
    width = step * math.ceil((strength // step + 1) / BARS)
    chances = [0.0] * (strength // width + 1)
    for value, chance in zip(distribution["values"], distribution["p"], strict=True):
        chances[min(value, strength) // width] += chance
    spans = [(low, min(low + width - 1, strength)) for low in range(0, strength + 1, width)]
    return [
        {"p": p, "text": f"{low:,}{f' to {high:,}' if high > low else ''} lost: {percent(p, 1)}"}
        for p, (low, high) in zip(chances, spans, strict=True)
    ]
