"""The orders that armies have given and that are still to be used, and the reading of new ones."""

import re
from typing import Any

from aleator._errors import quoted
from aleator._results.shapes import Json
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.de_excidio.marches import deciphered
from aleator._systems.de_excidio.names import phase_past
from aleator._systems.de_excidio.orders import CAN_STAND, GRAMMAR, Choices, Writer

_ALWAYS = "always "
_ROUND = re.compile(r"(?:(?:my )?orders (?:for )?)?round #?(\d{1,6})(?: orders)?\W*", re.I)
_STAND_IN = re.compile(r"stand[- ]?in\b:?(?: fights?)?(?: for)?(?: the rest| all)? ?(.*?)\W*", re.I)
_LONGEST_ADDRESS = 5


class Book:
    """For each army and key, a `value` and the `text` that gave it. A standing order's key starts "always"."""

    def __init__(self, pages: list[Json], writer: Writer, desk: Desk) -> None:
        self.pages = pages
        self.lines: dict[tuple[int, str], Line] = {}
        """Where this step's orders were read."""

        self.passing: set[int] = set()
        """Armies that take the default, as a whole faction does with a bare "pass"."""

        self.stand_ins: list[tuple[Line, str]] = []
        """Calls for the stand-in, each with the engagement that it names, if any."""

        self._writer, self._desk = writer, desk

    def value(self, army: int, key: str) -> Any:
        order = self.pages[army].get(key) or self.pages[army].get(_ALWAYS + key)
        return order and order["value"]

    def with_word(self, word: str) -> list[tuple[int, str]]:
        return [(army, key) for army, page in enumerate(self.pages) for key in page if key.split()[0] == word]

    def close_round(self) -> None:
        self.pages = [
            {key: order for key, order in page.items() if key.startswith(_ALWAYS)} for page in self.pages
        ]

    def read(self, game: Json) -> None:
        armies: list[int] = []
        source = None
        for line in self._desk.orders:
            if source != (source := (line.seat, line.place.rpartition(",")[0])):
                armies = [] if line.seat is None else self._writer.cast.armies_of(line.seat)
            with self._desk.reading(line):
                if found := _ROUND.fullmatch(line.text):
                    if int(found[1]) != game["round"]:
                        raise OrderError(
                            f"this is round {game['round']}; check that these are the right orders"
                        )
                elif found := _STAND_IN.fullmatch(line.text):
                    if line.seat is not None:
                        raise OrderError(
                            "only the administrator calls on the stand-in; put this line in gm.txt"
                        )
                    self.stand_ins.append((line, found[1]))
                else:
                    heading, armies = (
                        armies,
                        [],
                    )  # So that nothing under a bad heading goes to the army above it.
                    armies, text = self._addressed(line, heading)
                    for order in GRAMMAR.split(text):
                        self._take(line, armies, order, game)

    def _addressed(self, line: Line, armies: list[int]) -> tuple[list[int], str]:
        """Whose order it is, and the order. A line that names no army is for the last one named."""
        roll, cast = self._writer.roll, self._writer.cast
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
            if (named := roll.get(name, line.seat)) is not None:
                if not set(named) <= set(cast.armies_of(line.seat)):
                    raise OrderError(
                        f"{quoted(name)} is not of this faction; {roll.hint()}, or put the line in gm.txt"
                    )
                return named, order.strip()
            if colon and name is head and not _is_verb(head):
                raise OrderError(f"there is no army {quoted(head)}; {roll.hint()}")
        if not armies:
            raise OrderError(
                'it is not clear whose order this is; start with the army\'s number and a colon, as in "1: 2 4 6"'
            )
        return armies, line.text

    def _take(self, line: Line, armies: list[int], text: str, game: Json) -> None:
        if re.fullmatch(r"(?i)(?:pass|no orders|none|defaults?)\W*", text):
            self.passing.update(armies)
            return
        order = re.sub(r"(?i)^always:? ", "", text)
        is_standing = order != text
        choices = GRAMMAR.read(order, self._writer)
        self._check(choices, armies, is_standing, game)
        for army in armies:
            page = self.pages[army]
            if "cancel" in choices:
                page.clear()
                self.lines = {place: each for place, each in self.lines.items() if place[0] != army}
                continue
            for key, value in choices.items():
                self._keep(line, army, _ALWAYS * is_standing + key, value)
            if "march" in choices:
                page.pop("cipher", None)
                page.pop("key", None)
            elif choices.keys() & {"cipher", "key"}:
                self._decipher(line, army)

    def _decipher(self, line: Line, army: int) -> None:
        page = self.pages[army]
        if (army, "march") not in self.lines:
            page.pop("march", None)
        if "cipher" in page and "key" in page:
            self._keep(line, army, "march", deciphered(page["cipher"]["value"], page["key"]["value"]))

    def _check(self, choices: Choices, armies: list[int], is_standing: bool, game: Json) -> None:
        cast = self._writer.cast
        key, value = next(iter(choices.items()))
        if is_standing and (key not in CAN_STAND or isinstance(value, list)):
            raise OrderError(
                'this cannot be a standing order; "always" goes with fight, retreat, fall back, postpone,'
                " remove dearest, remove cheapest, reinstate dearest, reinstate nothing and computer"
            )
        if len(armies) > 1 and (key in {"start", "cipher", "key"} or (key == "march" and any(value))):
            raise OrderError(
                f'this is an order for one army; start with its number and a colon, as in "{armies[0] + 1}: "'
            )
        if key in {"start", "pool"} and (game["round"], game["phase"]) != (1, "marches"):
            raise OrderError(
                "pools and starting points are chosen before the first march; leave this line out"
            )
        if not is_standing and (last := phase_past(key, game["phase"])):
            raise OrderError(
                f"this round's {last} are over, and it waits for its {game['phase']};"
                " send this once the next round has begun"
            )
        if key.startswith("transfer "):
            receiver = int(key.split()[1])
            if any(army == receiver or cast.faction_of(army) != cast.faction_of(receiver) for army in armies):
                raise OrderError(
                    f"units can go only to another army of the same faction; {self._writer.roll.hint()}"
                )

    def _keep(self, line: Line, army: int, key: str, value: object) -> None:
        earlier = self.lines.get((army, key))
        held = self.pages[army].get(key)
        # To remove a unit twice may mean two units, or the same line pasted again.
        counts_units = key.split()[0] in {"remove", "reinstate", "transfer"} and isinstance(value, list)
        if held and not earlier and held["value"] != value:
            self._desk.warnings.append(
                f"For army {army + 1}, {quoted(line.text)} replaces {quoted(held['text'])}."
            )
        if earlier and held and earlier != line and (held["value"] != value or counts_units):
            raise OrderError(f"army {army + 1} already has the order {quoted(earlier.text)}; keep one")
        self.lines[army, key] = line
        self.pages[army][key] = {"value": value, "text": line.text}


def _is_verb(head: str) -> bool:
    """Whether the words before a colon start an order, and do not name an army."""
    verbs = (
        "always|move|march|go|c[iy]pher|enciphered|encrypted|key|decryption|start|pool|"
        "hire|mercenaries|remove|eliminate|reinstate|transfer|send"
    )
    return bool(re.search(rf"(?i)\b(?:{verbs})(?:s|ing)?\b", head))
