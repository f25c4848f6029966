"""What every phase of an administrator's step needs: the game, the orders, and who is still to be heard."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from aleator._errors import quoted
from aleator._systems.common.desk import Desk
from aleator._systems.common.referee import Reply
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.reader import OrderReader
from aleator._systems.de_excidio.shapes import Action, Event, Prompt, State
from aleator._systems.de_excidio.system import ExcidioSystem

T = TypeVar("T")

_PASS_COVERS = {"results": ("withdrawals", "pools"), "withdrawals": ("withdrawals", "pools")}


class Step(OrderReader):
    def __init__(
        self, system: ExcidioSystem, match: core.Match, state: State, desk: Desk, events: list[Event]
    ) -> None:
        super().__init__(system, state, desk)
        self.system, self.match, self.events, self.questions = system, match, events, state["questions"]
        self.questions.clear()
        self.armies, self.results = self.cast.armies_of(None), desk.results()
        self._first_phase = self.game["phase"]
        self._is_overtaken = False

    def choice(self, given: T | None, usual: T, prompt: Prompt) -> T | Literal[Reply.COMPUTER]:
        """An army's order, or the computer, or the `usual` choice. If it has to be asked, the step will stop."""
        army, desk = prompt["army"], self.desk
        if given is not None:
            return given
        if "computer" in self.orders_of(army):
            return Reply.COMPUTER
        has_passed = (
            army in self.passing or desk.has_passed(None) or desk.has_passed(self.cast.faction_of(army))
        )
        if has_passed and self.game["phase"] in _PASS_COVERS.get(self._first_phase, (self._first_phase,)):
            self.give(army, prompt["ask"], usual)
        elif not desk.auto:
            self.questions.append(prompt)
        elif "march" not in self.orders_of(army):
            return Reply.COMPUTER
        return usual

    def completed(self, choices: dict[int, core.Order | Literal[Reply.COMPUTER]]) -> Action:
        """Where the computer plays an army, it plans for the whole faction, and only that army obeys."""
        left = [army for army, order in choices.items() if order is Reply.COMPUTER]
        orders = [order for order in choices.values() if order is not Reply.COMPUTER]
        for faction in dict.fromkeys(map(self.cast.faction_of, left)):
            plan = self.match.computer_orders(self.cast.armies_of(faction), self.desk.players_roll)
            orders += [order for order in plan if order["army"] in left]
        return sorted(orders, key=lambda order: order["army"])

    def by_faction(self, orders: Action) -> Iterator[Action]:
        for seat in range(len(self.cast.factions)):
            yield [order for order in orders if self.cast.faction_of(order["army"]) == seat]

    def is_meant_now(self, army: int, key: str) -> bool:
        """Otherwise the order was sent ahead, or to several armies, in case it is needed."""
        line = self.lines.get((army, key))
        return (
            self.game["phase"] == self._first_phase and sum(each == line for each in self.lines.values()) == 1
        )

    def allows(self, army: int, key: str, fault: str) -> bool:
        """A bad order is refused if it answers what the step began by asking. One given ahead is dropped."""
        if not fault:
            return True
        text = self.pages[army].pop(key)["text"]
        if self.game["phase"] == self._first_phase and (line := self.lines.get((army, key))):
            self.desk.refuse(line, fault)
        else:
            self.events.append({"type": "overtaken", "army": army, "order": text, "why": fault})
            self.desk.warnings.append(
                f"The order {quoted(text)} of {self.cast.armies[army]} is dropped: {fault}."
            )
            self._is_overtaken = True
        return False

    def may_go_on(self) -> bool:
        """Reports every bad order. The step stops if anyone is to be asked, or should think again."""
        self.desk.settle()
        return not self.questions and (self.desk.auto or not self._is_overtaken)
