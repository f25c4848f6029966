"""A step of Britannia for people: one nation's moves, and then any that the computer plays."""

from collections.abc import Iterator
from functools import partial

from aleator._systems.britannia import core
from aleator._systems.britannia.board import NONE, Board
from aleator._systems.britannia.forms import example_orders, powers
from aleator._systems.britannia.loose import LooseOrders
from aleator._systems.britannia.orders import GRAMMAR, Instruction, Sender, addressed, instructions
from aleator._systems.britannia.places import members
from aleator._systems.britannia.refusals import explain
from aleator._systems.britannia.shapes import Event, State
from aleator._systems.britannia.system import BritanniaSystem
from aleator._systems.britannia.wording import in_standard_words
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.common.referee import Referee, Reply
from aleator._systems.common.standing import StandingOrders

Given = list[tuple[Line, core.Order]]


class BritanniaReferee(Referee[BritanniaSystem, core.Match, State, core.Action, Event]):
    grammar = GRAMMAR

    def __init__(self, system: BritanniaSystem, state: State | None, desk: Desk) -> None:
        super().__init__(system, state, desk)
        self._board = Board(system.setting(), self.state)
        self._standing = StandingOrders([{} for _ in self._board.game["nations"]])
        for nation, answers in enumerate(self.state.get("answers", ())):
            self._keep(nation, answers)
        self._moves: Given | None = None
        self._ahead = self.state.get("ahead", {})
        self._lapsed: dict[str, str] = {}
        self._has_opened = False
        """A step that opens a turn ends at that turn's first moves."""

        if state is None:
            self.play()

    def first_state(self) -> State:
        return {"game": self.match.state()}

    def examples(self, seat: int | None) -> Iterator[str]:
        return example_orders(self._board, self.match, seat)

    def has_orders(self) -> bool:
        board = self._board
        return super().has_orders() or (board.mover != NONE and board.nation(board.mover) in self._ahead)

    def read_orders(self) -> None:
        board, desk = self._board, self.desk
        for line in desk.orders_of(None):
            desk.refuse(
                line, "in Britannia the GM gives no orders; put it in a player's file, or use --set or undo"
            )
        if board.mover == NONE:  # The game is new, or the GM has added turns to a finished one.
            for line in desk.orders:
                desk.refuse(line, 'the next turn has yet to open; send "pass" first')
            return
        mover = board.seat_of(board.mover)
        self._moves = [] if desk.has_passed(mover) else None
        for seat in range(len(desk.seats)):
            self._read(seat)
        if self._moves is not None:
            self._ahead.pop(board.nation(board.mover), None)
        if self._moves:
            self._check(self._moves)
        elif self._moves is None and not (
            desk.computer_plays(mover) or board.nation(board.mover) in self._ahead
        ):
            desk.warnings.append(
                f"{board.player(mover)} sent no moves for the {board.nation(board.mover)},"
                ' so the game still waits; "pass" makes none.'
            )

    def goes_on(self) -> bool:
        return self.match.pending()["ask"] != "nothing"

    def answer(self) -> core.Action | Reply:
        question = self.match.pending()
        if question["ask"] == "opening":
            self._has_opened = True
            return {}
        is_computers = self.desk.computer_plays(question["seat"]) and not self._has_opened
        if question["ask"] == "orders":
            moves, self._moves = self._moves, None
            if moves is not None:
                return {"orders": [order for _, order in moves]}
            if not self._has_opened and (ahead := self._sent_ahead(question["seat"])) is not None:
                return ahead
            return Reply.COMPUTER if is_computers else Reply.WAIT
        if (choice := self.match.standing_choice(self._answers())) is not None:
            return {"choice": choice}
        return Reply.COMPUTER if is_computers else {"choice": self.match.usual_choice()}

    def stored(self) -> State:
        state: State = {"game": self.match.state(), "answers": self._answers()}
        board = Board(self._board.setting, state)
        if self._ahead:
            state["ahead"] = self._ahead
        if self._lapsed:
            state["lapsed"] = self._lapsed
        return state | {"powers": list(powers(board, self.match, self.system.stated))}

    def _read(self, seat: int) -> None:
        board = self._board
        heading, ahead = Sender(board, seat, None), dict[str, list[str]]()
        for line in self.desk.orders_of(seat):
            with self.desk.reading(line):
                sender, text = addressed(heading, line.text)
                if not text:
                    heading = sender
                    continue
                found, is_guess = LooseOrders(sender).strictly_or_loosely(
                    text, partial(instructions, sender=sender), fits=GRAMMAR.fits(text)
                )
                nation = "" if sender.nation is None else f"{board.nation(sender.nation)}: "
                wording = [nation + each for said in found for each in in_standard_words(said, board)]
                self.desk.read_as(line, wording, is_guess=is_guess)
                for said in found:
                    if isinstance(said, list) and sender.is_ahead:
                        ahead.setdefault(board.nation(sender.mover()), []).extend(
                            in_standard_words(said, board)
                        )
                    else:
                        self._take(line, sender, said)
        self._ahead |= ahead

    def _take(self, line: Line, sender: Sender, said: Instruction) -> None:
        if isinstance(said, list):
            self._moves = [*(self._moves or ()), *((line, order) for order in said)]
            return
        for nation in sender.speaks_for():
            self._keep(nation, said, line)
            if not self._board.submits_at(nation):
                self._standing.drop(nation, ["submits_at"])
            if not said:
                self._ahead.pop(self._board.nation(nation), None)

    def _sent_ahead(self, seat: int) -> core.Action | Reply | None:
        """If any of them no longer holds, all are dropped, and the step stops to ask him again."""
        board = Board(self._board.setting, {"game": self.match.state()})
        if (lines := self._ahead.pop(name := board.nation(board.mover), None)) is None:
            return None
        try:
            found = [said for line in lines for said in instructions(line, Sender(board, seat, board.mover))]
            action: core.Action = {
                "orders": [order for said in found if isinstance(said, list) for order in said]
            }
            why = "; ".join(dict.fromkeys(explain(board, refusal) for refusal in self.match.check(action)))
        except OrderError as error:
            why = str(error)
        if not why:
            return action
        self._lapsed[name] = f"The moves sent ahead for the {name} ({'; '.join(lines)}) are dropped: {why}."
        self.desk.warnings.append(self._lapsed[name])
        return Reply.WAIT

    def _keep(self, nation: int, answers: core.Answers, line: Line | None = None) -> None:
        """An empty set of answers forgets all the earlier ones."""
        if not answers:
            self._standing.keep(lambda holder, _: holder != nation)
        given = {f"retreat {each['area']} {each['side']}": each for each in answers.get("retreats", ())}
        for key, value in [*given.items(), *answers.items()]:
            if key != "retreats" and value is not None:
                self._standing.drop(nation, [key])  # The newest stands last.
                self._standing.give(nation, key, value, line)

    def _answers(self) -> list[core.Answers]:
        """Every nation's standing orders, as the core reads them and a folder stores them."""
        found: list[core.Answers] = []
        for nation in range(len(self._standing.pages)):
            page = self._standing.values(nation)
            singles: core.Answers = page
            retreats: list[core.RetreatAnswer] = [page[key] for key in page if key.startswith("retreat ")]
            # The last that fits is used, so the more particular come later.
            retreats.sort(key=lambda each: (each["area"] != NONE, each["side"] is not None))
            found.append(
                {"retreats": retreats, "submits_at": singles.get("submits_at"), "vote": singles.get("vote")}
            )
        return found

    def _check(self, moves: Given) -> None:
        """A line whose orders share a fault is refused for it once, unless it is an idle order to disband."""
        refused = set()
        for refusal in self.match.check({"orders": [order for _, order in moves]}):
            line = _to_blame(moves, refusal) if refusal["order"] == NONE else moves[refusal["order"]][0]
            why = explain(self._board, refusal)
            if (line, why) not in refused or refusal["fault"] == "none_to_disband":
                refused.add((line, why))
                self.desk.refuse(line, why)


def _to_blame(moves: Given, refusal: core.Explained) -> Line:
    """A fault of the moves as a whole is laid on the last line that has to do with its place."""
    place = refusal["subject"]
    if refusal["fault"] == "overrun":
        moves = [(line, order) for line, order in moves if order.get("to") != place] or moves
        lines = [line for line, order in moves if place in members(order.get("via", 0))]
    else:
        lines = [line for line, order in moves if order.get("from") == place]
        lines += [line for line, order in moves if order.get("to") == place]
    return lines[-1] if lines else moves[-1][0]


REFEREE = BritanniaReferee
