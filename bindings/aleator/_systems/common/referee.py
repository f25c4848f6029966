"""The one referee, which plays a campaign for people through the game protocol."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from typing import Any, ClassVar, Generic, Literal

from typing_extensions import TypeVar

from aleator import _core
from aleator._systems.base import Scenario
from aleator._systems.common.blanks import Form
from aleator._systems.common.campaign import CampaignSystem
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import Grammar
from aleator._systems.common.shapes import EventT, StateT

SystemT = TypeVar("SystemT", bound=CampaignSystem, default=CampaignSystem)
MatchT = TypeVar("MatchT", bound="_core.Match", default="_core.Match")
ActionT = TypeVar("ActionT", default=Any)


class Reply(Enum):
    """What may answer a question in place of an action."""

    COMPUTER = "The computer takes this decision."
    WAIT = "The step ends here, and a later one must answer."


class Referee(ABC, Generic[SystemT, MatchT, StateT, ActionT, EventT]):
    """A referee plays one step: a turn, or as much of one as the orders allow.

    A campaign's subclass reads orders and turns them into actions. The core alone knows what comes next.
    """

    grammar: ClassVar[Grammar[Any]] = Grammar()
    """A line that fits one of its forms is never taken for chat."""

    def __init__(self, system: SystemT, state: StateT | None, desk: Desk) -> None:
        """With no `state`, it starts a game. It may change the one that it is given."""
        self.system, self.desk = system, desk
        self.match: MatchT = system.core.resume(state["game"]) if state else system.core.start(desk.roll)
        self.state = state or self.first_state()
        self.events: list[EventT] = []
        self.turns_before = self.match.progress()["turn"]

    @classmethod
    def reseated(cls, scenario: Scenario, state: StateT, desk: Desk) -> Scenario:
        """The GM's lines may change who plays, and so the scenario under which the step is played."""
        return scenario

    def has_orders(self) -> bool:
        return self.desk.has_orders()

    def play(self) -> None:
        """Every order is read, and every bad one refused, before a die is rolled."""
        self.read_orders()
        self.desk.settle()
        while self.goes_on() and (answer := self.answer()) is not Reply.WAIT:
            self.apply(answer)
            self.desk.settle()

    def goes_on(self) -> bool:
        progress = self.match.progress()
        return progress["turn"] == self.turns_before and not progress["finished"]

    def apply(self, answer: ActionT | Literal[Reply.COMPUTER]) -> None:
        if answer is Reply.COMPUTER:
            self.events += self.match.script(self.desk.roll, self.desk.players_roll)
        else:
            self.events += self.match.apply(answer, self.desk.roll)

    def fault(self, action: ActionT) -> str:
        """The core's words for why this does not answer the pending question, or nothing if it does."""
        return next((refusal["words"] for refusal in self.match.check(action)), "")

    def reopen(self) -> bool:
        """This takes the place of `play` once the game is over. It tells whether the orders let the game go on."""
        return False

    @abstractmethod
    def first_state(self) -> StateT: ...

    @abstractmethod
    def read_orders(self) -> None: ...

    @abstractmethod
    def answer(self) -> ActionT | Reply:
        """What the orders, or a battle, say to the pending question."""

    @abstractmethod
    def stored(self) -> StateT:
        """The state to keep, once the step has ended."""

    @abstractmethod
    def examples(self, seat: int | None) -> Iterator[str]:
        """Orders that this player, or the GM, might give. They head his order form."""

    def order_form(self, seat: int) -> Iterator[str]:
        """It ends his private report. Whatever he leaves as it is gives no order."""
        for example in (line for line in self.examples(seat) if not line.startswith("phrase")):
            # A post would wrap a long line, and its second half would then be no comment.
            yield from textwrap.wrap(example, 100, initial_indent="# ", subsequent_indent="#   ")

    def forms(self) -> Iterator[Form]:
        """They make the GM's own lines."""
        yield from ()


def grammar_for(system: CampaignSystem) -> Grammar[Any]:
    return referee_of(system).grammar


def referee_of(system: CampaignSystem) -> type[Referee]:
    """Only a GM's turn needs one, so it is imported only then, from beside its system."""
    package = type(system).__module__.rpartition(".")[0]
    referee: type[Referee] = import_module(f"{package}.referee").REFEREE
    return referee


def referee_for(system: CampaignSystem, state: StateT | None, desk: Desk) -> Referee:
    return referee_of(system)(system, state, desk)
