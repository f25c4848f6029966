"""A GM's battles. Each is an ordinary ARS scenario, fought on sealed dice or entered by hand."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from aleator._errors import quoted
from aleator._render.text import listing
from aleator._results.shapes import SIDES
from aleator._scenario.values import MAX_NAME_LENGTH
from aleator._systems.ars.races import BUILT_IN
from aleator._systems.common.blanks import Blank, Form, fill, form, pick
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import NUMBER, Names, OrderError, amount
from aleator._systems.conquest import core
from aleator._systems.conquest.board import BATTLE_TITLES, NOBODY, Board, men

if TYPE_CHECKING:
    from aleator._systems.ars.shapes import Report


class Battle:
    def __init__(self, board: Board, match: core.Match) -> None:
        engagement = match.pending_battle()
        self._board, self._match, self._battle = board, match, engagement["battle"]
        self._armies, self._players = engagement["battle"]["armies"], engagement["players"]
        self.place = board.place(engagement["territory"])
        self.title = BATTLE_TITLES[engagement["ground"]].format(self.place)
        self._characters = [
            {
                number: board.character(number, each["rank"] == "general")
                for number, each in zip(ids, army["characters"], strict=True)
            }
            for ids, army in zip(engagement["characters"], self._armies, strict=True)
        ]

    def bloodless_draw(self) -> core.BattleResult:
        return {"winner": "draw", "losses": [[0] * len(side) for side in self._players]}

    def scenario(self) -> Mapping[str, object]:
        battle = self._battle
        armies = {"attacker": self._army(0), "defender": self._army(1) | {"defence": battle["defence"]}}
        return {"system": "ars", "duel": battle["duel"], "rules": battle["rules"], **armies}

    def _army(self, side: int) -> dict[str, object]:
        board, seats, army = self._board, self._players[side], self._armies[side]
        races = [board.race(seat) for seat in seats]
        usual = [BUILT_IN.get(race["name"], BUILT_IN["men"]) for race in races]
        troops = [
            {
                "name": _cut(
                    race["name"].replace("-", " ") + (f" of {board.player(seat)}" if len(seats) > 1 else "")
                )
            }
            | {"race": base["name"], "men": each["men"], "unbreakable": each["unbreakable"]}
            | _unusual(each["profile"], base["troops"])
            for seat, race, base, each in zip(seats, races, usual, army["troops"], strict=True)
        ]
        characters = [
            {"name": name, "rank": each["rank"], "race": usual[0]["name"]}
            | _unusual(each["profile"], usual[0]["hero" if each["rank"] == "general" else "lord"])
            for name, each in zip(self._characters[side].values(), army["characters"], strict=True)
        ]
        name = _cut("The garrison" if seats == [NOBODY] else listing(map(board.player, seats)))
        return {**army, "name": name, "troops": troops, "characters": characters}

    def fought(self, desk: Desk) -> core.BattleResult:
        seats = [seat for side in self._players for seat in side if seat != NOBODY]
        report: Report = desk.fight(self.title, self.scenario(), seats)
        armies = [report["sides"][side] for side in SIDES]
        killed = [
            number
            for numbers, army in zip(self._characters, armies, strict=True)
            for number, character in zip(numbers, army["characters"], strict=True)
            if character["fate"] == "killed"
        ]
        losses = [[troops["losses"] for troops in army["troops"]] for army in armies]
        return {"winner": cast(core.Winner, report["winner"]), "losses": losses, "killed": killed}

    def example(self) -> str:
        names = [self._board.player(seat) for side in self._players for seat in side]
        deaths = [f"{name} killed" for name in self._characters[1].values()]
        return ", ".join([f"{names[0]} wins", *(f"{name} lost 0" for name in names), *deaths[:1]])

    def form(self) -> Form:
        names = [[self._board.player(seat) for seat in side] for side in self._players]
        outcomes = [*(f"{side[0]} won" for side in names), "a draw"]
        parts: list[str | Blank] = [f"result {self.place}: ", pick("Outcome", outcomes)]
        for name in (name for side in names for name in side):
            parts += [f", {name} lost ", fill(f"Men lost by {name}", "200")]
        for name in (name for side in self._characters for name in side.values()):
            parts += [f", {name} ", pick(name, ["survived", "was killed"])]
        return form(f"The result of {self.title}", *parts)

    def result_in(self, text: str) -> core.BattleResult:
        places = {
            self._board.player(seat): (side, at)
            for side, seats in enumerate(self._players)
            for at, seat in enumerate(seats)
        }
        fighters = Names("side in this battle", {name: (side, 0) for side, name in enumerate(SIDES)} | places)
        characters = Names(
            "character in this battle",
            {name: number for side in self._characters for number, name in side.items()},
        )
        winners: set[core.Winner] = set()
        lost, killed = {}, []
        for part in re.split(r"[,;] (?:and )?", text.rstrip(".")):
            if re.fullmatch(r"(?i)(a )?draw", part):
                winners.add("draw")
            elif found := re.fullmatch(r"(?i)(.+) (?:wins?|won)", part):
                winners.add(SIDES[fighters[found[1]][0]])
            elif found := re.fullmatch(rf"(?i)(.+) los(?:t|es?) ({NUMBER})(?: men)?", part):
                lost[fighters[found[1]]] = amount(found[2])
            elif found := re.fullmatch(r"(?i)(.+?) (?:(?:is |was )?(?:killed|slain)|die[sd])", part):
                killed.append(characters[found[1]])
            elif not (
                part.endswith(" survived") and characters.get(part.removesuffix(" survived")) is not None
            ):
                raise OrderError(f"{quoted(part)} is not understood; write it like: {self.example()}")
        if len(winners) != 1 or len(lost) != len(places):
            raise OrderError(f"give one winner or a draw, and everyone's losses, like: {self.example()}")
        losses = [[lost[side, at] for at in range(len(seats))] for side, seats in enumerate(self._players)]
        result: core.BattleResult = {"winner": winners.pop(), "losses": losses, "killed": killed}
        for refusal in self._match.check({"result": result}):
            name, had = self._board.player(refusal["subject"]), men(refusal["limit"])
            raise OrderError(f"{name} had only {had} in this battle; enter no more losses than that")
        return result


def _unusual(profile: Mapping[str, object], usual: Mapping[str, object]) -> dict[str, object]:
    return {stat: value for stat, value in profile.items() if value != usual.get(stat)}


def _cut(name: str) -> str:
    return name[:MAX_NAME_LENGTH]
