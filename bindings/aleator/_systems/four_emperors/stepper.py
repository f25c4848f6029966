"""The Four Emperors, one answer at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.answers import candidates, reinforcements
from aleator._systems.four_emperors.orders import GRAMMAR
from aleator._systems.four_emperors.sender import Sender
from aleator._systems.four_emperors.system import EmperorsSystem
from aleator._systems.stepper import Stepper

_FORMS = {
    "rebellion": ["usurp"],
    "allegiance": ["join the usurper", "loyal"],
    "move": ["hold", "move to {area}"],
    "withdrawal": ["stand", "withdraw to {area}"],
    "retreat": ["retreat to {area}"],
    "downgrade": ["downgrade Ax, Cv, Bd", "downgrade Bd, Cv, Ax"],
    "restoration": ["restore Bd, Cv, Ax", "restore Ax, Cv, Bd"],
    "list": [],
    "reinforcements": ["no reinforcements", "reinforce {player} with {points} AP"],
    "deputy": ["deputy {player}"],
}


class EmperorsStepper(Stepper[EmperorsSystem, core.Match]):
    choices = tuple(_FORMS)

    def __init__(self, system: EmperorsSystem) -> None:
        super().__init__(system)
        self._setting = system.setting()

    def suggestions(self, match: core.Match) -> list[str]:
        points = self._setting["rules"]["reinforcement_points"]
        return ["pass"] + [
            form.format(area=area["name"], player=player, points=points)
            for form in _FORMS[match.pending()["ask"]]
            for area in self._setting["areas"]
            for player in self.system.seats()
        ]

    def reader(self, match: core.Match) -> Callable[[Sequence[str]], object]:
        return partial(self._read, match)

    def _read(self, match: core.Match, lines: Sequence[str]) -> core.Action:
        question = match.pending()
        ask, seat = question["ask"], question["seat"]
        if lines[0].lower() == "pass":
            return match.usual_action(question)
        sender = Sender(self._setting, match, seat)
        said: Any = {
            key: value
            for part in GRAMMAR.split(lines[0])
            for key, value in GRAMMAR.read(part, sender).items()
        }
        if ask == "reinforcements" and all(key.startswith("reinforce ") for key in said):
            return reinforcements(
                {int(to): gift for key, gift in said.items() if (to := key.split()[1]).isdigit()}, match, seat
            )
        if f"next {ask}" in said:
            return {"brigade": said[f"next {ask}"]}
        if not (actions := candidates(said, match)):
            raise ValueError(f"he is asked only for his {ask} now")
        return next((action for action in actions if not match.check(action)), actions[0])


STEPPER = EmperorsStepper
