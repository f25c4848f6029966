"""A step of Britannia for real players: one nation's moves, and then any that the computer plays.

Its state holds the C++ `game`, each nation's standing `answers`, and the mover's `powers` in words.
"""

import re
from collections.abc import Iterator

from aleator import _core
from aleator._errors import quoted
from aleator._results.shapes import Json
from aleator._scenario.values import squash
from aleator._systems.britannia.board import NONE, Board
from aleator._systems.britannia.gazetteer import bits, members
from aleator._systems.britannia.orders import GRAMMAR, Said, Sender, no_answers
from aleator._systems.britannia.refusals import refusal
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.common.old import Referee

Given = list[tuple[Line, Json]]


class BritanniaReferee(Referee):
    def __init__(self, core: _core.Britannia, setting: Json, plain: Json) -> None:
        self._core, self._setting, self._plain = core, setting, plain

    def start(self, desk: Desk) -> Json:
        answers = [no_answers() for _ in self._setting["nations"]]
        return self._played({"game": self._core.start(desk.roll), "answers": answers}, None, 0, desk)[0]

    def play(self, state: Json, desk: Desk) -> tuple[Json, list[Json]]:
        board = Board(self._setting, state)
        for line in desk.orders_of(None):
            desk.refuse(
                line, "in Britannia the GM gives no orders; put it in a player's file, or use --set or undo"
            )
        if board.mover == NONE:  # The GM has added turns to a finished game.
            for line in desk.orders:
                desk.refuse(line, 'the next turn has yet to open; send "pass" first')
            desk.settle()
            return self._played(state, None, 0, desk)

        seats = range(len(desk.seats))
        mover = board.seat_of(board.mover)
        moves = [self._read(board, seat, desk) for seat in seats][mover]
        if moves is None and desk.has_passed(mover):
            moves = []
        if moves is not None:
            self._check(board, moves, desk)
        desk.settle()
        if moves is None and not desk.computer_plays(mover):
            desk.warnings.append(
                f"{board.player(mover)} sent no moves for the {board.nation(board.mover)},"
                ' so the game still waits; "pass" makes none.'
            )
        orders = None if moves is None else [order for _, order in moves]
        return self._played(state, orders, bits(filter(desk.computer_plays, seats)), desk)

    def examples(self, state: Json, seat: int | None) -> Iterator[str]:
        board = Board(self._setting, state)
        if seat is None:
            yield "phrase: any words of your own. The GM gives no other orders in Britannia."
            return
        if board.mover != NONE and board.seat_of(board.mover) == seat:
            yield f"{board.nation(board.mover)}:"
            yield from self._likely_moves(board)
            yield "no moves"
        for nation in board.nations_of(seat):
            if self._setting["nations"][nation]["submits_at"]:
                yield f"{board.nation(nation)}: submit"
        own = board.nation(board.nations_of(seat)[-1]) if board.nations_of(seat) else ""
        yield from ("retreat when outnumbered", f"{own}: never retreat", f"vote for the {own}")
        yield "phrase: any words of your own, which help to decide the dice"

    def _likely_moves(self, board: Board) -> Iterator[str]:
        stacks = [at for at, host, _ in board.stacks(board.mover) if host[0]]
        if stacks and board.game["due"]["host"][0] and stacks[0] < board.area_count:
            yield f"place 1 in {board.place(stacks[0])}"
        for at in stacks[-1:]:
            for to in range(board.area_count):
                verdicts = self._core.check(board.game, [{"from": at, "to": to, "host": [1, 0]}])
                if all(verdict["fault"] == "none" for verdict in verdicts):
                    yield f"move 1 from {board.place(at)} to {board.place(to)}"
                    break

    def _read(self, board: Board, seat: int, desk: Desk) -> Given | None:
        """His orders for the phase, if he gave any. His standing answers go into the state."""
        moves: Given | None = None
        heading = Sender(board, seat, None)
        for line in desk.orders_of(seat):
            with desk.reading(line):
                sender, text = _addressed(heading, line.text)
                if not text:
                    heading = sender
                for said in _sayings(text, sender):
                    if said.orders is not None:
                        moves = [*(moves or ()), *((line, order) for order in said.orders)]
                    if said.answer:
                        self._answer(board, sender, said)
        return moves

    def _answer(self, board: Board, sender: Sender, said: Said) -> None:
        assert said.answer
        for nation in sender.speaks_for():
            answers = board.state["answers"][nation]
            said.answer(answers)
            if not self._setting["nations"][nation]["submits_at"]:
                answers["submits_at"] = None

    def _check(self, board: Board, moves: Given, desk: Desk) -> None:
        verdicts = self._core.check(board.game, [order for _, order in moves])
        refused = set()
        self._check_disbanding(board, moves, desk)
        for at, verdict in enumerate(verdicts):
            if verdict["fault"] != "none" and moves:
                line = moves[at][0] if at < len(moves) else _to_blame(moves, verdict)
                if (line, why := refusal(board, verdict)) not in refused:
                    refused.add((line, why))
                    desk.refuse(line, why)

    def _check_disbanding(self, board: Board, moves: Given, desk: Desk) -> None:
        manned = {at for at, _, _ in board.stacks(board.mover)} | {order.get("to") for _, order in moves}
        for line, order in moves:
            if order["verb"] == "disband" and order["from"] not in manned:
                desk.refuse(
                    line,
                    f"the {board.nation(board.mover)} have no army in {board.the(order['from'])}, and send none;"
                    " name another place",
                )

    def _played(
        self, state: Json, orders: list[Json] | None, computers: int, desk: Desk
    ) -> tuple[Json, list[Json]]:
        step = {"orders": orders, "answers": state["answers"], "computers": computers}
        game, events = self._core.play(state["game"], step, desk.roll, desk.players_roll)
        after = state | {"game": game}
        return after | {"powers": list(self._powers(Board(self._setting, after)))}, events

    def _powers(self, board: Board) -> Iterator[str]:
        if board.mover == NONE:
            return
        entry, man = self._plain["chart"][board.turn - 1][board.mover], self._plain["rules"].get("man")
        if entry.get("boats"):
            yield "They have Boats."
        elif (
            man
            and board.turn in members(man["turns"])
            and board.game["areas"][members(man["area"])[0]]["nation"] == board.mover
        ):
            yield f"{board.places(man['area'])} gives them Boats in the {board.places(man['seas'])}."
        if entry.get("raid", "no") != "no":
            yield f"Their armies at sea {entry['raid']} raid, and go back."
        if entry.get("raids_from"):
            yield "Armies on their coasts may raid by sea, and go back."
        if entry.get("invasion") and not board.game["half"]:
            yield "It is a major invasion: they will move and fight twice."
        if entry.get("withdraws"):
            yield f'They must then withdraw {entry["withdraws"]} armies; "disband 1 in ..." says which.'
        if board.game["due"]["emigrants"]:
            yield f"They may send {board.game['due']['emigrants']} armies to Brittany."


def _addressed(heading: Sender, text: str) -> tuple[Sender, str]:
    """A nation's name heads the lines below it, or with a colon the rest of its own."""
    name, _, rest = text.partition(":")
    nation = heading.nations.get(re.sub(r"(?i) (?:moves|orders)$", "", name.strip(" .=-[]")))
    if nation is None:
        return heading, text
    if squash(name) in (squash(place["name"]) for place in heading.board.setting["places"]):
        raise OrderError(
            f'{quoted(name)} is a place; write "from {name}" in the order, or head it with a nation'
        )
    board = heading.board
    if board.seat_of(nation) != heading.seat:
        yours = ", ".join(map(board.nation, board.nations_of(heading.seat)))
        raise OrderError(
            f"the {board.nation(nation)} are {board.player(board.seat_of(nation))}'s; yours are: {yours}"
        )
    return Sender(board, heading.seat, nation), rest.strip()


def _sayings(text: str, sender: Sender) -> list[Said]:
    text = re.sub(r" ?(?:-+>|=>|\u2192) ?", " to ", text)
    text = re.sub(r"(?i),? then(?= to )|[()]", "", text)
    # In "place 1 in Kent and 1 in Essex", the second order borrows the verb.
    if verb := re.match(r"(?i)(?:move|place) ", text):
        text = re.sub(
            r"(?i)( (?:to|in) [^\d,;]+?)(?:,? and|,) (?=\d+ (?:arm\w+ )?(?:from|in) )",
            rf"\1; {verb[0]}",
            text,
        )
    return [GRAMMAR.read(part.strip(), sender) for part in text.split(";") if part.strip()]


def _to_blame(moves: Given, verdict: Json) -> Line:
    """For a fault of the moves as a whole: the last line that has to do with its place."""
    place = verdict["place"]
    if verdict["fault"] == "overrun":
        moves = [(line, order) for line, order in moves if order.get("to") != place] or moves
    for key in ("via",) if verdict["fault"] == "overrun" else ("to", "from"):
        for line, order in reversed(moves):
            if place in (members(order.get("via", 0)) if key == "via" else [order.get(key)]):
                return line
    return moves[-1][0]
