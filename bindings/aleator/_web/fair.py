"""`balance`, for a GM who names a value but no range."""

import math
import re

import aleator
from aleator._errors import ScenarioError, quoted
from aleator._results.shapes import ENEMY, Json
from aleator._runs.plan import Options
from aleator._systems.ars.muster import muster
from aleator._systems.ars.scenario import ArsScenario
from aleator._web import limits
from aleator._web.odds import quick_options
from aleator._web.scenarios import checked, groups_of

_CORE_SECONDS_A_POINT = 0.1
_AS_FAIR = 0.001
_RANGES = {"attacker.morale": (1, 18), "defender.morale": (1, 18), "defender.defence": (0, 100)}
_SIZE = re.compile(r"(attacker|defender)\.troops\.(0|[1-9][0-9]?)\.(men|gold)")


def make_fair(scenario: Json, path: str) -> Json:
    loaded = checked(scenario)
    if not isinstance(loaded, ArsScenario):
        raise ScenarioError("The page can make only an ARS battle fair. For DBA, use `aleator balance`.")
    low, high = _RANGES.get(path) or _sizes(loaded, path)
    options = quick_options(loaded.set({path: high}), _CORE_SECONDS_A_POINT)
    found = aleator.balance(loaded, path, low, high, **options).to_dict()
    how = (
        "Each was solved exactly."
        if not found["trials"]
        else f"Each had {found['trials']:,} simulated battles."
    )
    # The usual step for a little gold is a hundredth, which no GM wants.
    value = found["value"] and math.ceil(found["value"])
    if value and path.endswith(".men"):
        value = _rounded(loaded, path, value, options)
    return {
        "value": value,
        "method": f"{len(found['rows'])} values from {low:,} to {high:,} were tried. {how}",
    }


def _rounded(scenario: ArsScenario, path: str, men: int, options: Options) -> int:
    """Whole groups, if they are as fair: 400 men often fight just as 449 do."""

    def lead(men: int) -> float:
        chances = aleator.odds(scenario.set({path: men}), **options).outcomes
        return abs(chances["attacker"].p - chances["defender"].p)

    size = scenario.rules.group_size
    nearest = min(men // size * size, -(-men // size) * size, key=lead)
    return nearest if lead(nearest) <= lead(men) + _AS_FAIR else men


def _sizes(scenario: ArsScenario, path: str) -> tuple[int, int]:
    """From one group, to enough groups to be the favourite or the most that the page allows."""
    parts = _SIZE.fullmatch(path)
    if not parts or scenario._at(path) is None:
        raise ScenarioError(f"{quoted(path)} is not a value that the page can change")
    side, troops = parts[1], muster(scenario)[parts[1]]["troops"][int(parts[2])]
    group_size = scenario.rules.group_size
    cost = group_size * (troops["price"] if parts[3] == "gold" else 1)
    groups = max(2, troops["men"] // group_size)
    most = max(groups, groups + limits.GROUPS_A_SIDE - groups_of(scenario)[side] - 2)
    while groups < most:
        groups = min(2 * groups, most)
        trial = scenario.set({path: math.ceil(groups * cost)})
        chances = aleator.odds(trial, **quick_options(trial, _CORE_SECONDS_A_POINT)).outcomes
        if chances[side].low > chances[ENEMY[side]].high:
            break
    return math.ceil(cost), math.ceil(groups * cost)
