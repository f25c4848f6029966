"""Engagements: as results from Field of Glory II, and as battles for the stand-in."""

import re
from collections.abc import Sequence

from aleator._errors import quoted
from aleator._results.shapes import SIDES
from aleator._systems.common.grammar import OrderError
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.names import example, pairing
from aleator._systems.de_excidio.orders import ArmyNames
from aleator._systems.de_excidio.step import Step
from aleator._systems.de_excidio.units import table_list

_VERSUS = re.compile(r"(.+?)(?: (?:vs?\.?|versus|against) |(?<=\d) ?(?:vs?|-) ?(?=\d))(.+)", re.I)
_OUTCOME = re.compile(
    r"(?:an? )?(?:(?P<draw>draw|drawn|tie)|(?:won by|win for|winner) (?P<by>.+?)"
    r"|(?P<army>.+?) (?:(?P<won>won|wins?)|lost|loses))"
    r"[ ,;:(]+(?:casualties:? )?(?P<first>\d{1,6}) ?%*"
    r"(?: ?[,/\u2013-] ?| to | and | v | )(?P<second>\d{1,6}) ?%*\)?[ .]*",
    re.I,
)


def named(text: str, engagements: Sequence[core.Engagement], names: ArmyNames) -> tuple[int, list[int]]:
    """The engagement's position, and its armies in the order that they were typed."""
    choices = ", ".join(map(pairing, engagements))
    if not engagements:
        raise OrderError("no engagement is waiting for a result; leave this line out")
    found = _VERSUS.fullmatch(text.strip())
    if not found:
        raise OrderError(f"{quoted(text)} names no engagement; use one of: {choices}")
    armies = [names.one(name) for name in found.groups()]
    for at, engagement in enumerate(engagements):
        if sorted(engagement["armies"]) == sorted(armies):
            return at, armies
    raise OrderError(f"these two armies have no engagement; use one of: {choices}")


def result_in(
    text: str, engagement: core.Engagement, typed: list[int], names: ArmyNames
) -> core.EngagementResult:
    found = _OUTCOME.fullmatch(text.strip())
    if not found:
        raise OrderError(
            f'say who won, or "draw", and then each army\'s casualties in the order named, as in "{example(engagement)}"'
        )
    casualties = dict(zip(typed, (int(found["first"]), int(found["second"])), strict=True))
    winner: core.Winner = "draw"
    if not found["draw"]:
        name = found["by"] or found["army"]
        sides = [side for side, army in enumerate(engagement["armies"]) if army in (names.get(name) or ())]
        if len(sides) != 1:
            raise OrderError(
                f"{quoted(name)} is not one side of this engagement; name army {typed[0] + 1} or {typed[1] + 1}"
            )
        winner = SIDES[sides[0] if found["by"] or found["won"] else 1 - sides[0]]
    return {"winner": winner, "casualties": [casualties[army] for army in engagement["armies"]]}


def fight(step: Step, at: int) -> core.EngagementResult:
    """The stand-in decides an engagement."""
    cast, desk, engagement = step.cast, step.desk, step.game["engagements"][at]
    if cast.setting["rules"]["stand_in"] == "coin":
        return core.toss(desk.roll)
    scenario = {"system": "dba", "rules": step.system.table, "landscape": cast.landscape(engagement["hex"])}
    for side, army, units in zip(SIDES, engagement["armies"], step.match.fielded(at), strict=True):
        scenario[side] = {"name": cast.armies[army][:100], "list": table_list(step.system.core, units)}
    report = desk.fight(f"the stand-in for {pairing(engagement)}", scenario, range(len(desk.seats)))
    return {
        "winner": report["winner"],
        "casualties": [report["sides"][side]["percent_lost"] for side in SIDES],
    }
