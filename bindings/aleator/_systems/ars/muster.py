"""The armies before they form groups, for World Conquest's races."""

from aleator._results.shapes import Json
from aleator._systems.ars import core
from aleator._systems.ars.races import race_refusals
from aleator._systems.ars.scenario import ArsScenario


def muster(scenario: ArsScenario) -> Json:
    stated = scenario._for_core()
    with race_refusals():
        listed = core.line_up(
            {"attacker": stated["attacker"], "defender": stated["defender"], "rules": stated["rules"]}
        )
    rules = scenario.rules.model_dump(by_alias=True, exclude_none=True)
    sides: Json = {str(side): army for side, army in listed["sides"].items()}
    return sides | {"rules": rules | {"ranks": listed["ranks"], "max_rounds": scenario.rules.max_rounds}}
