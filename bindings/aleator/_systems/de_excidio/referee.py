"""One step of an administrator's round: it plays on from the stored state for as long as it has answers."""

from collections.abc import Iterator

from aleator._systems.common.blanks import Form
from aleator._systems.common.desk import Desk
from aleator._systems.common.referee import Referee, Reply
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.answers import ANSWERS
from aleator._systems.de_excidio.forms import example_orders, result_forms
from aleator._systems.de_excidio.names import Cast
from aleator._systems.de_excidio.orders import GRAMMAR
from aleator._systems.de_excidio.reader import ALWAYS
from aleator._systems.de_excidio.shapes import Action, Event, State
from aleator._systems.de_excidio.step import Step
from aleator._systems.de_excidio.system import ExcidioSystem


class ExcidioReferee(Referee[ExcidioSystem, core.Match, State, Action, Event]):
    grammar = GRAMMAR

    def __init__(self, system: ExcidioSystem, state: State | None, desk: Desk) -> None:
        """People start from the usual places and pools, and not from those that the computer would pick."""
        self.system = system
        super().__init__(system, state or self.first_state(), desk)

    def first_state(self) -> State:
        game = self.system.core.opening()
        return {"game": game, "orders": [{} for _ in game["armies"]], "questions": []}

    def examples(self, seat: int | None) -> Iterator[str]:
        return example_orders(Cast(self.system.setting()), self.state, seat)

    def forms(self) -> Iterator[Form]:
        return result_forms(Cast(self.system.setting()), self.state["game"])

    def play(self) -> None:
        super().play()
        step, phase = self._step, self.match.state()["phase"]
        if not self.goes_on():
            step.keep(lambda _, key: key.startswith(ALWAYS))
        for line in [*step.results, *(line for line, _ in step.stand_ins)]:
            self.desk.refuse(
                line, f"the round waits for its {phase}, not for results; leave this line out, or undo"
            )

    def read_orders(self) -> None:
        self._step = Step(self.system, self.match, self.state, self.desk, self.events)
        self._step.read()
        self._judge()

    def answer(self) -> Action | Reply:
        if self.match.pending()["ask"] != self._ask:
            self._judge()
        return next(self._actions, Reply.WAIT)

    def stored(self) -> State:
        """The next step asks every faction afresh, so that each may change its deployment or its hires."""
        game = self.match.state()
        game.pop("answers", None)
        return self.state | {"game": game}

    def _judge(self) -> None:
        """Deployments and hires are played at once, so that the phase's bad orders are all refused together."""
        self._ask: core.Ask = self.match.pending()["ask"]
        self._step.game = self.match.state()
        self._actions: Iterator[Action] = iter(ANSWERS[self._ask](self._step))
        if self._ask in {"deployment", "hires"}:
            for action in self._actions:
                self.apply(action)
            self._judge()


REFEREE = ExcidioReferee
