"""A World Conquest turn for real players.

Its state holds the C++ `game`, a `survey` of that, the characters' `names`, and the players' `missions`.
"""

import re
from collections.abc import Iterator
from itertools import count

from aleator import _core
from aleator._results.shapes import Json
from aleator._scenario.values import squash
from aleator._systems.common.desk import Desk
from aleator._systems.common.inbox import Line
from aleator._systems.common.old import Referee
from aleator._systems.conquest import decrees, orders
from aleator._systems.conquest.battles import Battle
from aleator._systems.conquest.board import NOBODY, Board
from aleator._systems.conquest.refusals import refusal

_TEAM_ORDER = re.compile("grant|assign|exile|elect|rebel")


class ConquestReferee(Referee):
    def __init__(self, core: _core.Conquest, setting: Json) -> None:
        self._core, self._setting = core, setting

    def start(self, desk: Desk) -> Json:
        names: dict[str, str] = {}
        for number, seat in enumerate(self._setting["seats"]):
            names[str(number)] = _unused(seat["leader"] or f"Lord {seat['name']}", names)
        return self._surveyed({"game": self._core.start(desk.roll), "names": names, "missions": []})

    def play(self, state: Json, desk: Desk) -> tuple[Json, list[Json]]:
        board = Board(self._setting, self._surveyed(state))
        # An order's tag is its position here. A computer's orders have the first.
        typed: list[Json] = [{}]
        plans = [self._plan(board, seat, desk, typed) for seat in range(len(desk.seats))]
        decreed: list[Json] = []
        for tag, line in enumerate(desk.orders_of(None)):
            with desk.reading(line):
                decreed += [each | {"tag": tag, "line": line.text} for each in decrees.read(line.text, board)]
        desk.settle()

        aftermaths = []

        def fight(engagement: Json) -> Json:
            aftermaths.append(Battle(board, engagement).settle(desk))
            return aftermaths[-1]

        game, events = self._core.play(state["game"], plans, decreed, fight, desk.roll)
        for event, aftermath in zip((e for e in events if e["type"] == "battle"), aftermaths, strict=True):
            event["entered"] = aftermath.get("entered", False)
        for event in events:
            _add_words(event, typed, decreed)
        desk.warnings += [
            f"The GM's line had nothing to act on: {e['line']}"
            for e in events
            if e["type"] == "decree_lapsed"
        ]
        after = state | {"game": game, "missions": _missions(state["missions"], events, game["turn"])}
        _name_the_new(Board(self._setting, after), events, [*typed, *decreed])
        return self._surveyed(after), events

    def reopen(self, state: Json, desk: Desk) -> tuple[Json, list[Json]] | None:
        lines = [line for line in desk.orders if line.seat is None and squash(line.text) == "resistance"]
        if not lines:
            return None
        if state["game"]["victory"] != "capitals":
            desk.refuse(lines[0], "a Resistance forms only after a win by capitals")
        for line in (line for line in desk.orders if line not in lines):
            desk.refuse(line, "the Resistance forms in a step of its own; keep this order for the next")
        return state | {"game": self._core.resistance(state["game"])}, [{"type": "resistance"}]

    def examples(self, state: Json, seat: int | None) -> Iterator[str]:
        board, own = Board(self._setting, state), seat or 0
        home = board.game["players"][own]["capital"]
        if seat is None:
            examples = [
                *decrees.GRAMMAR.examples(),
                "result Fallow: Otto wins, Otto lost 200, Hilda lost 650",
            ]
        else:
            examples = ["claim Oldbridge"] * (board.game["territories"][home]["lands"] == NOBODY)
            examples += [
                each
                for each in orders.GRAMMAR.examples()
                if board.is_team_play or not _TEAM_ORDER.match(each)
            ]
            examples.append("phrase: any words of your own, which help to decide the dice")
        names = {"Oldbridge": board.place(home), "Fallow": board.place(board.neighbours(home)[0])}
        names |= {"Otto": board.player(own), "Hilda": board.player((own + 1) % len(board.game["players"]))}
        return (re.sub("|".join(names), lambda found: names[found[0]], example) for example in examples)

    def _plan(self, board: Board, seat: int, desk: Desk, typed: list[Json]) -> list[Json]:
        if desk.computer_plays(seat):
            return self._core.computer_orders(board.game, seat, desk.players_roll)
        if desk.is_silent(seat) and not board.game["players"][seat]["is_out"]:
            desk.warnings.append(f"{board.player(seat)} sent no orders.")
        given: list[tuple[Line, Json]] = []
        for line in desk.orders_of(seat):
            with desk.reading(line):
                for order in orders.read(line.text, orders.Sender(board, seat)):
                    typed.append(order | {"tag": len(typed), "player": seat, "line": line.text})
                    given.append((line, typed[-1]))
        verdicts, plan = self._core.check(board.game, seat, [order for _, order in given])
        for (line, order), verdict in zip(given, verdicts, strict=True):
            if verdict["fault"] != "none":
                desk.refuse(line, refusal(board, seat, order, verdict))
        return plan

    def _surveyed(self, state: Json) -> Json:
        return state | {"survey": self._core.survey(state["game"])}


def _add_words(event: Json, typed: list[Json], decreed: list[Json]) -> None:
    if "decree" in event:
        decree = decreed[event["decree"]]
        event |= {
            key: decree[key] for key in ("line", "says", "turns", "work", "other", "profile") if key in decree
        }
    elif event["type"] == "tested":
        test = [decree for decree in decreed if decree["tag"] == event["tag"]]
        event |= {"line": test[0]["line"], "player": test[0]["witness"]}
    elif event.get("tag"):
        event["line"] = typed[event["tag"]]["line"]


def _missions(missions: list[Json], events: list[Json], turn: int) -> list[Json]:
    begun = [
        {"player": event["player"], "text": event["says"], "until": turn + event["turns"]}
        for event in events
        if event["type"] == "decreed" and "says" in event and "turns" in event
    ]
    return [mission for mission in missions + begun if mission["until"] > turn]


def _name_the_new(board: Board, events: list[Json], given: list[Json]) -> None:
    names = board.state["names"]
    wishes = [each for each in given if each.get("name")]
    for event in (event for event in events if event["type"] == "raised"):
        key = event["player"], event["at"], bool(event["general"])
        wish = next((w for w in wishes if (w["player"], w["at"], w.get("verb") != "heir") == key), None)
        if wish:
            wishes.remove(wish)
        usual = (
            f"General of {board.place(event['at'])}"
            if event["general"]
            else f"Heir of {board.player(event['player'])}"
        )
        names[str(event["character"])] = _unused(wish["name"] if wish else usual, names)


def _unused(name: str, names: dict[str, str]) -> str:
    taken = set(map(squash, names.values()))
    return next(
        each for n in count(1) if squash(each := name[:190] + (f" {n}" if n > 1 else "")) not in taken
    )
