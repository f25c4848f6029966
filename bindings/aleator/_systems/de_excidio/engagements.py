"""Engagements: as results from Field of Glory II, and as battles for the stand-in."""

import re
from collections.abc import Sequence

from aleator import _core
from aleator._errors import quoted
from aleator._results.shapes import SIDES, Json
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import OrderError
from aleator._systems.dba.lists import Troops, spelt
from aleator._systems.dba.troops import label_of
from aleator._systems.de_excidio.names import Cast, example, pairing
from aleator._systems.de_excidio.orders import Roll

_VERSUS = re.compile(r"(.+?)(?: (?:vs?\.?|versus|against) |(?<=\d) ?(?:vs?|-) ?(?=\d))(.+)", re.I)
_OUTCOME = re.compile(
    r"(?:an? )?(?:(?P<draw>draw|drawn|tie)|(?:won by|win for|winner) (?P<by>.+?)"
    r"|(?P<army>.+?) (?:(?P<won>won|wins?)|lost|loses))"
    r"[ ,;:(]+(?:casualties:? )?(?P<first>\d{1,6}) ?%?"
    r"(?: ?[,/\u2013-] ?| to | and | v | )(?P<second>\d{1,6}) ?%?\)?[ .]*",
    re.I,
)


def named(text: str, engagements: Sequence[Json], roll: Roll) -> tuple[int, list[int]]:
    """The engagement's position, and its armies in the order that they were typed."""
    choices = ", ".join(map(pairing, engagements))
    if not engagements:
        raise OrderError("no engagement is waiting for a result; leave this line out")
    found = _VERSUS.fullmatch(text.strip())
    if not found:
        raise OrderError(f"{quoted(text)} names no engagement; use one of: {choices}")
    armies = [roll.one(name) for name in found.groups()]
    for at, engagement in enumerate(engagements):
        if sorted(engagement["armies"]) == sorted(armies):
            return at, armies
    raise OrderError(f"these two armies have no engagement; use one of: {choices}")


def verdict_in(text: str, engagement: Json, typed: list[int], roll: Roll) -> Json:
    found = _OUTCOME.fullmatch(text.strip())
    if not found:
        raise OrderError(
            f'say who won, or "draw", and then each army\'s casualties in the order named, as in "{example(engagement)}"'
        )
    casualties = dict(zip(typed, (int(found["first"]), int(found["second"])), strict=True))
    winner = "draw"
    if not found["draw"]:
        name = found["by"] or found["army"]
        sides = [side for side, army in enumerate(engagement["armies"]) if army in (roll.get(name) or ())]
        if len(sides) != 1:
            raise OrderError(
                f"{quoted(name)} is not one side of this engagement; name army {typed[0] + 1} or {typed[1] + 1}"
            )
        winner = SIDES[sides[0] if found["by"] or found["won"] else 1 - sides[0]]
    return {"winner": winner, "casualties": [casualties[army] for army in engagement["armies"]]}


def table_list(board: _core.ExcidioBoard, units: list[int]) -> str:
    return spelt(
        Troops(label_of(each["type"]), each["grade"], each["regular"], each["count"])
        for each in board.elements(units)
    )


def fight(board: _core.ExcidioBoard, at: int, cast: Cast, table: Json, desk: Desk) -> Json:
    """The stand-in's verdict."""
    if cast.setting["rules"]["stand_in"] == "coin":
        return _core.excidio_toss(desk.roll)
    engagement = board.state()["engagements"][at]
    scenario: Json = {"system": "dba", "rules": table, "landscape": cast.landscape(engagement["hex"])}
    for side, army in enumerate(engagement["armies"]):
        scenario[SIDES[side]] = {
            "name": cast.armies[army][:100],
            "list": table_list(board, board.fielded(at, side)),
        }
    report = desk.fight(f"the stand-in for {pairing(engagement)}", scenario, range(len(desk.seats)))
    return {
        "winner": report["winner"],
        "casualties": [report["sides"][side]["percent_lost"] for side in SIDES],
    }
