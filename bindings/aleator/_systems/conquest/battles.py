"""A GM's battles: each is an ordinary ARS scenario, fought on sealed dice or entered by hand."""

import re
from collections.abc import Mapping

from aleator._errors import quoted
from aleator._render.text import listing
from aleator._results.shapes import SIDES, Json
from aleator._scenario.values import MAX_NAME_LENGTH
from aleator._systems.ars.races import BUILT_IN
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import NUMBER, Names, OrderError, amount
from aleator._systems.conquest.board import NOBODY, Board, men

TITLES = {
    "territory": "the battle of {}",
    "lands": "the battle for the lands round {}",
    "keep": "the assault on {}",
    "siege lines": "the attack on the besiegers of {}",
    "border": "the fight on the border of {}",
}


class Battle:
    def __init__(self, board: Board, engagement: Json) -> None:
        self._board, self._engagement = board, engagement
        self._armies, self._players = engagement["battle"]["armies"], engagement["players"]
        self._place = board.place(engagement["territory"])
        self._title = TITLES[engagement["ground"]].format(self._place)
        self._characters = [
            {
                number: board.character(number, each["rank"] == "general")
                for number, each in zip(ids, army["characters"], strict=True)
            }
            for ids, army in zip(engagement["characters"], self._armies, strict=True)
        ]

    def settle(self, desk: Desk) -> Json:
        """The winner, each contingent's losses, and the characters who were killed."""
        if line := desk.entered(self._place):
            with desk.reading(line):
                return self._read(line.text) | {"entered": True}
        elif desk.by_hand:
            desk.wait_for(self._title, self._scenario(), f"result {self._place}: {self._example()}")
        else:
            seats = [seat for side in self._players for seat in side if seat != NOBODY]
            return self._aftermath(desk.fight(self._title, self._scenario(), seats))
        return {"winner": "draw", "losses": [[0] * len(side) for side in self._players], "killed": []}

    def _scenario(self) -> Json:
        battle = self._engagement["battle"]
        ranks = dict(zip(self._board.setting["rulings"]["ranks"], battle["rules"]["ranks"], strict=True))
        sides = {side: self._army(at) for at, side in enumerate(SIDES)}
        sides["defender"]["defence"] = battle["defence"]
        return {"system": "ars", "duel": battle["duel"], "rules": battle["rules"] | {"ranks": ranks}} | sides

    def _army(self, side: int) -> Json:
        board, seats = self._board, self._players[side]
        army: Json = self._armies[side]
        races = [
            board.setting["neutrals"] if seat == NOBODY else board.setting["seats"][seat]["race"]
            for seat in seats
        ]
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
        return army | {
            "name": _cut("The garrison" if seats == [NOBODY] else listing(map(board.player, seats))),
            "troops": troops,
            "characters": characters,
        }

    def _aftermath(self, report: Json) -> Json:
        armies = [report["sides"][side] for side in SIDES]
        killed = [
            number
            for numbers, army in zip(self._characters, armies, strict=True)
            for number, character in zip(numbers, army["characters"], strict=True)
            if character["fate"] == "killed"
        ]
        losses = [[troops["losses"] for troops in army["troops"]] for army in armies]
        return {"winner": report["winner"], "losses": losses, "killed": killed}

    def _example(self) -> str:
        names = [self._board.player(seat) for side in self._players for seat in side]
        deaths = [f"{name} killed" for name in self._characters[1].values()]
        return ", ".join([f"{names[0]} wins", *(f"{name} lost 0" for name in names), *deaths[:1]])

    def _read(self, text: str) -> Json:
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
        winners, lost, killed = set(), {}, []
        for part in re.split(r"[,;] (?:and )?", text.rstrip(".")):
            if re.fullmatch(r"(?i)(a )?draw", part):
                winners.add("draw")
            elif found := re.fullmatch(r"(?i)(.+) (?:wins?|won)", part):
                winners.add(SIDES[fighters[found[1]][0]])
            elif found := re.fullmatch(rf"(?i)(.+) los(?:t|es?) ({NUMBER})(?: men)?", part):
                lost[fighters[found[1]]] = amount(found[2])
            elif found := re.fullmatch(r"(?i)(.+?) (?:(?:is |was )?(?:killed|slain)|die[sd])", part):
                killed.append(characters[found[1]])
            else:
                raise OrderError(f"{quoted(part)} is not understood; write it like: {self._example()}")
        if len(winners) != 1 or len(lost) != len(places):
            raise OrderError(f"give one winner or a draw, and everyone's losses, like: {self._example()}")
        for name, (side, at) in places.items():
            if lost[side, at] > (had := self._armies[side]["troops"][at]["men"]):
                raise OrderError(f"{name} had only {men(had)} in this battle; enter no more losses than that")
        losses = [[lost[side, at] for at in range(len(seats))] for side, seats in enumerate(self._players)]
        return {"winner": winners.pop(), "losses": losses, "killed": killed}


def _unusual(profile: Json, usual: Mapping[str, object]) -> Json:
    return {stat: value for stat, value in profile.items() if value != usual[stat]}


def _cut(name: str) -> str:
    return name[:MAX_NAME_LENGTH]
