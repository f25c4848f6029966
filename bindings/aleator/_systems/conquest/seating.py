"""The GM's lines that add or rename a player. They change the scenario, before the turn reads them as decrees."""

import re
from collections.abc import Mapping
from typing import cast

from aleator._errors import ScenarioError, quoted
from aleator._scenario.values import squash
from aleator._systems.base import Changes, Scenario
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import NUMBER, Grammar, OrderError
from aleator._systems.common.scenario import CampaignScenario
from aleator._systems.conquest.board import NOBODY, Board

JOIN = r"join:? <name> (?:at|in) <at>(?:, <details>)?"
RENAME = r"rename:? <who> (?:to|as) <name>"
RETIRE = r"retire:? <who>"

_DETAILS = {
    "men": rf"({NUMBER}) men",
    "gold": rf"({NUMBER}) gold",
    "team": r"(?:in )?team (.+)",
    "leader": r"(?:leader|led by) (.+)",
    "race": r"(?:as |race )?(.+)",
}
_GRAMMAR: Grammar[Changes] = Grammar()


class _Seating:
    def __init__(self, scenario: Scenario, board: Board) -> None:
        self.scenario, self.board = scenario, board
        self.retiring: set[int] = set()
        self.taken: set[int] = set()


def reseated(scenario: Scenario, board: Board, desk: Desk) -> Scenario:
    """A line that is refused here leaves the desk."""
    seating = _Seating(scenario, board)
    for line in (line for line in desk.orders_of(None) if _GRAMMAR.fits(line.text)):
        try:
            seating.scenario = seating.scenario.set(_GRAMMAR.read(line.text, seating))
        except (OrderError, ScenarioError) as error:
            desk.refuse(line, re.sub(r"^players\.\d+\.", "", str(error)))
            desk.orders.remove(line)
    return seating.scenario


@_GRAMMAR.form("join", JOIN)
def _join(seating: _Seating, name: str, at: str, details: str = "") -> Changes:
    board, capital = seating.board, seating.board.places[at]
    holders = {board.game["territories"][capital][key] for key in ("owner", "lands")}
    if holders - {NOBODY, *seating.retiring} or capital in seating.taken:
        raise OrderError(
            f"{board.place(capital)} is held; name a neutral territory, or retire its holder above"
        )
    player: dict[str, object] = {
        "name": _free(name),
        "capital": board.place(capital),
        "joins": board.game["turn"] + 1,
    }
    for detail in filter(None, details.split(", ")):
        key, value = next(
            (key, found[1]) for key, form in _DETAILS.items() if (found := re.fullmatch(form, detail, re.I))
        )
        if key in player:
            raise OrderError(f"{quoted(detail)} gives his {key} again; keep one")
        player[key] = {"name": value} if key == "leader" else value
    seating.taken.add(capital)
    return {"players": [*seating.scenario.get("players"), player]}


@_GRAMMAR.form("rename", RENAME)
def _rename(seating: _Seating, who: str, name: str) -> Changes:
    scenario = cast(CampaignScenario, seating.scenario)
    seat, old = seating.board.players[who], scenario._compiled().seats()
    new = [_free(name) if at == seat else each for at, each in enumerate(old)]
    by_seat = {
        key: dict(zip(new, scenario._by_seat(key, old).values(), strict=True))
        for key in ("play", "effort")
        if isinstance(getattr(scenario, key), Mapping)
    }
    return {f"players.{seat}.name": name, **by_seat}


@_GRAMMAR.form("retire", RETIRE)
def _retire(seating: _Seating, who: str) -> Changes:
    seating.retiring.add(seating.board.players[who])
    return {}


def _free(name: str) -> str:
    if re.fullmatch("(the)?neutrals?|nobody", squash(name)):
        raise OrderError(f"{quoted(name)} has a meaning of its own; choose another name")
    return name
