"""What every phase of an administrator's step needs: the board, the orders, and who is still to be heard."""

from typing import Any

from aleator import _core
from aleator._errors import quoted
from aleator._results.shapes import Json
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import Names
from aleator._systems.de_excidio.book import Book
from aleator._systems.de_excidio.names import Cast
from aleator._systems.de_excidio.orders import Roll, Writer
from aleator._systems.de_excidio.system import ExcidioSystem

COMPUTER = "computer"

_PASS_COVERS = {"results": ("withdrawals", "pools"), "withdrawals": ("withdrawals", "pools")}


class Step:
    def __init__(self, system: ExcidioSystem, state: Json, desk: Desk) -> None:
        self.system, self.desk = system, desk
        self.cast = Cast(system.setting())
        self.roll = Roll(self.cast)
        self.board = _core.ExcidioBoard(system.core, state["game"])
        structures = Names.numbered("structure", system.scenario.map.structures)
        self.book = Book(state["orders"], Writer(self.cast, self.roll, system.unit_names, structures), desk)
        self.results = desk.results()
        self.events: list[Json] = []
        self.questions: list[Json] = []
        """What the step stopped to ask: each has an `army`, and what it can choose."""

        self.first_phase: str = state["game"]["phase"]
        self.phase = self.first_phase
        self._is_overtaken = False

    @property
    def game(self) -> Json:
        return self.board.state()

    @property
    def armies(self) -> range:
        return range(len(self.cast.armies))

    def note(self, type: str, **facts: object) -> None:
        self.flush()
        self.events.append({"type": type, **facts})

    def flush(self) -> None:
        self.events += self.board.take_events()

    def choice(self, army: int, key: str, usual: Any, /, **question: object) -> Any:
        """Its order, or `COMPUTER`, or the `usual` choice if it passes. Otherwise it is asked, and this is None."""
        if (given := self.book.value(army, key)) is not None:
            return given
        if self.book.value(army, COMPUTER):
            return COMPUTER
        has_passed = army in self.book.passing or any(
            map(self.desk.has_passed, (None, self.cast.faction_of(army)))
        )
        if has_passed and self.phase in _PASS_COVERS.get(self.first_phase, (self.first_phase,)):
            self.book.pages[army][key] = {"value": usual, "text": "pass"}
            return usual
        if self.desk.auto:
            return usual if "march" in self.book.pages[army] else COMPUTER
        self.questions.append({"army": army, "ask": key, **question})
        return None

    def is_meant_now(self, army: int, key: str) -> bool:
        """Otherwise the order was sent ahead, or to several armies, in case it is needed."""
        line = self.book.lines.get((army, key))
        return self.phase == self.first_phase and sum(each == line for each in self.book.lines.values()) == 1

    def allows(self, army: int, key: str, objection: str) -> bool:
        """A bad order is refused if it answers what the step began by asking. One given ahead is dropped."""
        if not objection:
            return True
        order = self.book.pages[army].pop(key)
        if self.phase == self.first_phase and (line := self.book.lines.get((army, key))):
            self.desk.refuse(line, objection)
        else:
            self.note("overtaken", army=army, order=order["text"], why=objection)
            self.desk.warnings.append(
                f"The order {quoted(order['text'])} of {self.cast.armies[army]} is dropped: {objection}."
            )
            self._is_overtaken = True
        return False

    def may_go_on(self) -> bool:
        """Reports every bad order. The step stops if anyone is to be asked, or should think again."""
        self.desk.settle()
        return not self.questions and (self.desk.auto or not self._is_overtaken)
