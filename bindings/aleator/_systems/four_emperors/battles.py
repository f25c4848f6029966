"""A season's battles and raids: as scenarios for the stand-in, and as results from a real table."""

import re
from typing import NamedTuple

from aleator._results.shapes import SIDES, Json
from aleator._systems.common.blanks import Form, form, pick
from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.lists import spelt_for_table
from aleator._systems.four_emperors.names import NOBODY, SCORE, Cast
from aleator._systems.four_emperors.shapes import ListedArmy, Setting
from aleator._systems.four_emperors.system import EmperorsSystem

_RESULT = re.compile(
    r"(?:(?P<first>major|minor)(?: victory| win)? (?:for|to|by) )?(?P<winner>.+?),?(?: (?:wins?|won))?,?(?: an?)?"
    r"(?: (?P<kind>major|minor)(?: victory| win)?)?"
    r"(?:,?(?: by)? \(?(?P<points>\d{1,6})(?: ?(?:[-\u2013\u2014:/]|to) ?(?P<rest>\d{1,6}))?\)?)?"
    r"(?:,? (?P<last>major|minor)(?: victory| win)?)?",
    re.I,
)


class Battle(NamedTuple):
    name: str
    """Its area, or the raiding people."""

    title: str
    commanders: list[str]
    """The invader first."""

    phase: core.Phase
    position: int

    @property
    def example(self) -> str:
        return f"result {self.name}: {self.commanders[0]} major 21-4"

    def form(self) -> Form:
        scores = (f"{points}-{SCORE - points}" for points in range(SCORE, SCORE // 2, -1))
        outcome = (
            pick("Winner", self.commanders),
            " ",
            pick("Victory", ["major", "minor"]),
            " ",
            pick("Score", scores),
        )
        return form(f"The result of {self.title}", f"result {self.name}: ", *outcome)

    def armies(self, system: EmperorsSystem, game: core.State) -> list[ListedArmy]:
        armies = system.core.resume(game | {"phase": self.phase, "next": self.position}).armies()
        return [
            {"name": name, "list": spelt_for_table(army)}
            for name, army in zip(self.commanders, armies, strict=True)
        ]

    def scenario(self, system: EmperorsSystem, game: core.State) -> dict[str, object]:
        return {
            "system": "dba",
            "rules": system.table,
            **dict(zip(SIDES, self.armies(system, game), strict=True)),
        }

    def result_in(self, text: str) -> core.BattleResult:
        """From what the umpire typed."""
        found = _RESULT.fullmatch(text.rstrip(" .!"))
        kind = found and (found["first"] or found["kind"] or found["last"])
        if not found or not kind:
            raise OrderError(
                f'name the winner, "major" if only the loser broke or else "minor", and the score, as in "{self.example}"'
            )
        names = {name: side for side, name in enumerate(self.commanders)}
        if self.phase == "raids":
            names |= {self.name: 0, "Barbarians": 0, "Romans": 1, "Rome": 1}
        winner = Names("commander in this battle", names)[found["winner"]]
        if found["points"] is None and self.phase == "raids":
            raise OrderError(
                f'a raid\'s score counts towards the best king and general; add it, as in "{self.example}"'
            )
        is_major = kind.lower() == "major"
        points = int(found["points"] or (SCORE if is_major else SCORE // 2 + 1))
        if points + int(found["rest"] or max(0, SCORE - points)) != SCORE:
            raise OrderError(f"the two sides share {SCORE} points; give a score such as 21-4")
        if 2 * points < SCORE:
            raise OrderError(
                f"the winner has the higher score; put his first, as in {SCORE - points}-{points}"
            )
        return {
            "broken": [is_major and side != winner for side in range(2)],
            "invader_points": SCORE - points if winner else points,
        }


def battles_left(setting: Setting, game: core.State) -> list[Battle]:
    """In the order that they are fought, once both commanders are known."""
    cast = Cast(setting, game)
    battles = []
    if game["phase"] not in {"reinforcements", "deputy", "battles", "raids"}:
        return []
    for at, clash in enumerate(game["clashes"]):
        if game["phase"] != "raids" and not (game["phase"] == "battles" and at < game["next"]):
            area, commanders = cast.areas[clash["area"]], [cast.players[seat] for seat in clash["seats"]]
            battles.append(Battle(area, f"the battle in {area}", commanders, "battles", at))
    for at, raid in enumerate(game["raids"]):
        if raid["general"] != NOBODY and not (game["phase"] == "raids" and at < game["next"]):
            people, commanders = (
                cast.peoples[raid["people"]],
                [cast.players[raid["king"]], cast.players[raid["general"]]],
            )
            battles.append(Battle(people, f"the raid of the {people}", commanders, "raids", at))
    return battles


def result_of(report: Json) -> core.BattleResult:
    sides = report["sides"]
    return {"broken": [sides[side]["broke"] for side in SIDES], "invader_points": sides["attacker"]["score"]}
