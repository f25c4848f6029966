"""The odds, worded for the page, and quick enough to follow typing."""

import math

import aleator
from aleator._errors import ScenarioError
from aleator._render.odds import chance_cells
from aleator._render.text import percent
from aleator._results.shapes import SIDES, Json
from aleator._results.view import View
from aleator._runs.plan import Options
from aleator._systems.base import Scenario, one_battle
from aleator._web import limits
from aleator._web.scenarios import checked

_CORE_SECONDS = 0.4
_SLOWEST_SECONDS = 10
_BARS = 30


def quick_options(scenario: Scenario, seconds: float) -> Options:
    """Exact if that should take this long, or else as many trials as should. One seed keeps figures steady."""
    system = scenario._compiled()
    options: Options = {"seed": 0, "threads": limits.THREADS, "progress": False}
    if (exact := system.exact()) and exact.cost.is_quick and exact.cost.seconds <= seconds:
        return options
    each = system.core.trial_seconds()
    if each * limits.FEWEST_TRIALS > _SLOWEST_SECONDS:
        raise ScenarioError("This battle is too long for the page to find its odds. Use the command line.")
    trials = int(float(f"{seconds / each:.1g}"))
    return options | {"trials": min(max(trials, limits.FEWEST_TRIALS), limits.TRIALS)}


def odds(scenario: Json) -> Json:
    loaded = checked(scenario)
    system = one_battle(loaded)
    found = aleator.odds(loaded, **quick_options(loaded, _CORE_SECONDS)).to_dict()
    step = found["rulings"].get("group_size", 1)
    rounds = found["rounds"]
    return {
        "outcomes": {name: worded(found, chance) for name, chance in found["outcomes"].items()},
        "sides": {
            side: _side(found, found["sides"][side], strength, step, system.view)
            for side, strength in zip(SIDES, system.strengths(), strict=True)
        },
        "length": f"The battle lasts {rounds['mean']:,.1f} {system.view.round_unit} on average.",
        "method": method_line(found),
        "armies": list(system.view.armies(found)),
    }


def worded(result: Json, chance: Json) -> Json:
    interval = "".join(chance_cells(result, chance)[1:]).strip("()")
    return {"p": chance["p"], "text": percent(chance["p"], 1), "interval": interval}


def method_line(result: Json) -> str:
    if result["method"] == "exact":
        return "Solved exactly, over every way that the dice can fall."
    return (
        f"Estimated from {result['trials']:,} simulated battles, with seed {result['seed']}. "
        "The range by each chance is its 95% interval."
    )


def _side(found: Json, army: Json, strength: int, step: int, view: View) -> Json:
    losses = army["losses"]
    mean = f"{losses['mean']:,.{0 if step > 1 else 1}f}"
    deaths = [(each["name"], each["death"]) for each in army.get("characters", ())]
    return {
        key: army.get(key) for key in ("name", "troops", "characters", "morale", "break_point", "unbreakable")
    } | {
        "strength": strength,
        "unit": view.loss_unit,
        "bars": _bars(losses["distribution"], strength, step),
        "losses": f"Loses {mean} of {strength:,} {view.loss_unit} on average, "
        f"and {losses['p5']:,} to {losses['p95']:,} in nine battles of ten.",
        "deaths": [{"name": name} | worded(found, chance) for name, chance in deaths],
    }


def _bars(distribution: Json, strength: int, step: int) -> list[Json]:
    """From nothing to the whole army, each of a whole number of groups, so that no bar is fuller by luck."""
    width = step * math.ceil((strength // step + 1) / _BARS)
    chances = [0.0] * (strength // width + 1)
    for value, chance in zip(distribution["values"], distribution["p"], strict=True):
        chances[min(value, strength) // width] += chance
    spans = [(low, min(low + width - 1, strength)) for low in range(0, strength + 1, width)]
    return [
        {"p": p, "text": f"{low:,}{f' to {high:,}' if high > low else ''} lost: {percent(p, 1)}"}
        for p, (low, high) in zip(chances, spans, strict=True)
    ]
