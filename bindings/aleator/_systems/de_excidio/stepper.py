"""De Excidio, one army's order at a time, as in "1: march 2 4 6"."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from aleator._systems.common.grammar import Names
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.names import UNLIMITED, Cast
from aleator._systems.de_excidio.orders import GRAMMAR, ArmyNames, Vocabulary
from aleator._systems.de_excidio.shapes import Action
from aleator._systems.de_excidio.system import ExcidioSystem
from aleator._systems.stepper import Stepper


class ExcidioStepper(Stepper[ExcidioSystem, core.Match]):
    choices = gathers = ("deployment", "marches", "retreats", "hires", "withdrawals", "pools")

    def __init__(self, system: ExcidioSystem) -> None:
        super().__init__(system)
        self._cast = Cast(system.setting())
        structures = Names.numbered("structure", system.scenario.map.structures)
        self._words = Vocabulary(self._cast, ArmyNames(self._cast), system.unit_names, structures)

    def suggestions(self, match: core.Match) -> Iterator[str]:
        question, cast = match.pending(), self._cast
        for army in cast.armies_of(question["seat"]):
            hexes = match.choices(army)["hexes"]
            orders = {
                "deployment": [
                    f"start at {cast.structures[at]['name']}"
                    for at in cast.setting["seats"][question["seat"]]["starts"]
                ],
                "marches": [
                    "march" + f" {hour}" * steps for hour in range(2, 13, 2) for steps in range(1, 7)
                ],
                "retreats": [f"retreat to {hex:04}" for hex in hexes],
                "hires": [f"hire {count}" for count in (1, 2, 3)],
                "withdrawals": [f"fall back to {hex:04}" for hex in hexes],
                "pools": ["remove dearest", "remove cheapest", "reinstate dearest"],
            }[question["ask"]]
            yield from (f"{army + 1}: {order}" for order in orders)

    def reader(self, match: core.Match) -> Callable[[Sequence[str]], object]:
        return partial(self._read, match)

    def _read(self, match: core.Match, lines: Sequence[str]) -> Action:
        orders: Action = []
        for line in lines:
            name, _, text = line.partition(":")
            army = self._words.armies.one(name)
            for part in GRAMMAR.split(text):
                orders += (
                    self._order(match, army, *said) for said in GRAMMAR.read(part, self._words).items()
                )
        return orders

    def _order(self, match: core.Match, army: int, key: str, given: Any) -> core.Order:
        offered, word = match.choices(army), key.split()[0]
        nothing = [0] * len(self._cast.setting["units"])
        if key == "march":
            return {
                "verb": "march",
                "army": army,
                "moves": match.march_towards(army, given) if isinstance(given, int) else given,
            }
        if key == "start":
            return {"verb": "start", "army": army, "target": given}
        if key in ("retreat", "fall back"):
            verb: core.Verb = "retreat" if key == "retreat" else "fall back"
            return {"verb": verb, "army": army, "hex": offered["nearest"] if given == "usual" else given}
        if key in ("pool", "remove", "reinstate"):
            usual = offered["reinstating"] if given == "usual" else nothing
            verb = "pool" if key == "pool" else "remove" if key == "remove" else "reinstate"
            return {
                "verb": verb,
                "army": army,
                "units": given if isinstance(given, list) else offered["removals"].get(given, usual),
            }
        others = [int(each) for each in key.split()[1:]]
        if word == "transfer":
            return {"verb": "transfer", "army": army, "target": others[0], "units": given}
        fights = [
            at
            for at, each in enumerate(match.state()["engagements"])
            if {army, *others} <= set(each["armies"])
        ]
        if word != "hire" or not fights:
            raise ValueError(
                "the army has no such engagement"
                if word == "hire"
                else f"{word} has no use in a game by steps"
            )
        if isinstance(given, int):
            given = self.system.core.usual_mercenaries(self._cast.faction_of(army), given, UNLIMITED)
        return {"verb": "hire", "army": army, "target": fights[0], "units": given}


STEPPER = ExcidioStepper
