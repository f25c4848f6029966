"""Reads typed lines into each army's standing orders."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from aleator._errors import quoted
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.common.standing import StandingOrders
from aleator._systems.de_excidio.loose import LooseOrders, point_in
from aleator._systems.de_excidio.marches import deciphered
from aleator._systems.de_excidio.names import Cast, phase_past
from aleator._systems.de_excidio.orders import CAN_STAND, GRAMMAR, ArmyNames, Vocabulary
from aleator._systems.de_excidio.shapes import Orders, State
from aleator._systems.de_excidio.system import ExcidioSystem
from aleator._systems.de_excidio.wording import in_standard_words

ALWAYS = "always "
_ROUND = re.compile(r"(?:(?:my )?orders (?:for )?)?round #?(\d{1,6})(?: orders)?\W*", re.I)
_STAND_IN = re.compile(r"stand[- ]?in\b:?(?: fights?)?(?: for)?(?: the rest| all)? ?(.*?)\W*", re.I)
_LONGEST_ADDRESS = 5


class _Said(NamedTuple):
    armies: list[int]
    choices: Mapping[str, object]
    is_standing: bool


class OrderReader(StandingOrders):
    """An order lasts for the round, unless its key starts with `ALWAYS`."""

    def __init__(self, system: ExcidioSystem, state: State, desk: Desk) -> None:
        super().__init__(state["orders"])
        self.desk, self.game, self.cast = desk, state["game"], Cast(system.setting())
        self.army_names = ArmyNames(self.cast)
        structures = Names.numbered("structure", system.scenario.map.structures)
        self._words = Vocabulary(self.cast, self.army_names, system.unit_names, structures)
        self.passing: set[int] = set()
        """These armies take the default, as a whole faction does with a bare "pass"."""

        self.stand_ins: list[tuple[Line, str]] = []
        """These are the calls for the stand-in, each with the engagement that it names, if any."""

    def orders_of(self, army: int) -> Orders:
        """This round's orders, and those given for always where it has none."""
        values = self.values(army)
        lasting = {key.removeprefix(ALWAYS): value for key, value in values.items() if key.startswith(ALWAYS)}
        orders: Orders = lasting | values
        return orders

    def read(self) -> None:
        armies: list[int] = []
        source = None
        for line in self.desk.orders:
            if source != (source := (line.seat, line.place.rpartition(",")[0])):
                armies = [] if line.seat is None else self.cast.armies_of(line.seat)
            with self.desk.reading(line):
                if found := _ROUND.fullmatch(line.text):
                    if int(found[1]) != self.game["round"]:
                        raise OrderError(
                            f"this is round {self.game['round']}; check that these are the right orders"
                        )
                elif found := _STAND_IN.fullmatch(line.text):
                    if line.seat is not None:
                        raise OrderError(
                            "only the administrator calls on the stand-in; put this line in gm.txt"
                        )
                    self.stand_ins.append((line, found[1]))
                else:
                    armies = self._read(line, armies)

    def _read(self, line: Line, heading: list[int]) -> list[int]:
        """It gives the armies that the next line is for. Nothing under a bad heading may go to the army above it."""
        loose = LooseOrders(self._words, line.seat)
        unaddressed = None
        try:
            armies, text = self._addressed(line, heading)
        except OrderError as error:
            armies, text, unaddressed = [], line.text, error
        with suppress(OrderError):
            if not GRAMMAR.fits(text):
                text = loose.with_several_armies(line.text) or text
        named = armies

        def read(order: str) -> list[_Said]:
            """A loose line may name its armies anywhere, and an order that names none is for the last."""
            nonlocal named
            is_named = order != text and re.match(r"\d+: ", order)
            if unaddressed and not is_named and not named:
                raise unaddressed
            named, order = self._addressed(line._replace(text=order), []) if is_named else (named, order)
            return [self._parsed(named, each) for each in GRAMMAR.split(order)]

        has_points = any(map(point_in, text.replace(",", " ").split()))
        try:
            if has_points and re.match(r"\d+ ", line.text) and text != line.text:
                raise OrderError('its first number may be an army or a distance; write it like "1: 2 north"')
            found, is_guess = loose.strictly_or_loosely(
                text, read, fits=GRAMMAR.fits(text) and not has_points
            )
            wording = [words for said in found for words in self._take(line, said)]
            self.desk.read_as(line, wording or [line.text], is_guess=is_guess)
        except OrderError as error:
            self.desk.refuse(line, str(error))
            return armies
        return found[-1].armies if found else armies

    def _addressed(self, line: Line, armies: list[int]) -> tuple[list[int], str]:
        """Whose order it is, and the order. A line that names no army is for the last one named."""
        names, cast = self.army_names, self.cast
        head, colon, rest = line.text.partition(":")
        splits = [(head, rest)] if colon else []
        words = line.text.split()
        # Without a colon, a number among numbers is a move: "Picts 4 6" is never army 4's order.
        for count in range(min(len(words), _LONGEST_ADDRESS), 0, -1):
            name, order = " ".join(words[:count]), " ".join(words[count:])
            is_unclear = (
                name[-1].isdigit()
                and re.match(r"[-+]?\d", order or name)
                and not re.match(r"(?i)army|player", name)
            )
            if not is_unclear and not re.search(r"\d\W+\d", name):
                splits.append((name, order.lstrip("-=\u2013\u2014 ") if re.match(r"\W ", order) else order))
        for name, order in splits:
            if (named := names.get(name, line.seat)) is not None:
                if not set(named) <= set(cast.armies_of(line.seat)):
                    raise OrderError(
                        f"{quoted(name)} is not of this faction; {names.hint()}, or put the line in gm.txt"
                    )
                return named, order.strip()
            if colon and name is head and not _is_verb(head):
                raise OrderError(f"there is no army {quoted(head)}; {names.hint()}")
        if not armies:
            raise OrderError(
                'it is not clear whose order this is; start with the army\'s number and a colon, as in "1: 2 4 6"'
            )
        return armies, line.text

    def _parsed(self, armies: list[int], text: str) -> _Said:
        if re.fullmatch(r"(?i)(?:pass|no orders|none|defaults?)\W*", text):
            return _Said(armies, {}, False)
        order = re.sub(r"(?i)^always:? ", "", text)
        return _Said(armies, GRAMMAR.read(order, self._words), order != text)

    def _take(self, line: Line, said: _Said) -> list[str]:
        """It gives the orders in standard wording."""
        armies, choices, is_standing = said
        if not choices:
            self.passing.update(armies)
            return [f"{army + 1}: pass" for army in armies]
        self._check(choices, armies, is_standing)
        for army in armies:
            if "cancel" in choices:
                self.pages[army].clear()
                self.lines = {place: each for place, each in self.lines.items() if place[0] != army}
                continue
            for key, value in choices.items():
                self._store(line, army, ALWAYS * is_standing + key, value)
            if "march" in choices:
                self.drop(army, ("cipher", "key"))
            elif choices.keys() & {"cipher", "key"}:
                self._decipher(line, army)
        wording = list(in_standard_words(choices, self.cast))
        return [f"{army + 1}: {ALWAYS * is_standing}{words}" for army in armies for words in wording]

    def _decipher(self, line: Line, army: int) -> None:
        if (army, "march") not in self.lines:
            self.drop(army, ["march"])
        if "cipher" in (given := self.orders_of(army)) and "key" in given:
            self._store(line, army, "march", deciphered(given["cipher"], given["key"]))

    def _check(self, choices: Mapping[str, object], armies: list[int], is_standing: bool) -> None:
        cast = self.cast
        key, value = next(iter(choices.items()))
        if is_standing and (key not in CAN_STAND or isinstance(value, list)):
            raise OrderError(
                'this cannot be a standing order; "always" goes with fight, retreat, fall back, postpone,'
                " remove dearest, remove cheapest, reinstate dearest, reinstate nothing and computer"
            )
        if len(armies) > 1 and (
            key in {"start", "cipher", "key"} or (key == "march" and isinstance(value, list) and any(value))
        ):
            raise OrderError(
                f'this is an order for one army; start with its number and a colon, as in "{armies[0] + 1}: "'
            )
        if key in {"start", "pool"} and (self.game["round"], self.game["phase"]) != (1, "marches"):
            raise OrderError(
                "pools and starting points are chosen before the first march; leave this line out"
            )
        if not is_standing and (last := phase_past(key, self.game["phase"])):
            raise OrderError(
                f"this round's {last} are over, and it waits for its {self.game['phase']};"
                " send this once the next round has begun"
            )
        if key.startswith("transfer "):
            receiver = int(key.split()[1])
            if any(army == receiver or cast.faction_of(army) != cast.faction_of(receiver) for army in armies):
                raise OrderError(
                    f"units can go only to another army of the same faction; {self.army_names.hint()}"
                )

    def _store(self, line: Line, army: int, key: str, value: object) -> None:
        earlier = self.lines.get((army, key))
        held = self.pages[army].get(key)
        # To remove a unit twice may mean two units, or the same line pasted again.
        counts_units = key.split()[0] in {"remove", "reinstate", "transfer"} and isinstance(value, list)
        if held and not earlier and held["value"] != value:
            self.desk.warnings.append(
                f"For army {army + 1}, {quoted(line.text)} replaces {quoted(held['text'])}."
            )
        if earlier and held and earlier != line and (held["value"] != value or counts_units):
            raise OrderError(f"army {army + 1} already has the order {quoted(earlier.text)}; keep one")
        self.give(army, key, value, line)


def _is_verb(head: str) -> bool:
    """Whether the words before a colon start an order, and do not name an army."""
    verbs = (
        "always|move|march|go|c[iy]pher|enciphered|encrypted|key|decryption|start|pool|"
        "hire|mercenaries|remove|eliminate|reinstate|transfer|send"
    )
    return bool(re.search(rf"(?i)\b(?:{verbs})(?:s|ing)?\b", head))
