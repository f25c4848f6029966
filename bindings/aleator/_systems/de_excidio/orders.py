"""An army's orders, as its player types them. Each gives values for the keys that it decides."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from aleator._errors import quoted
from aleator._scenario.values import squash
from aleator._systems.common.grammar import Grammar, Names, OrderError, amount
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.chart import hex_in
from aleator._systems.de_excidio.marches import numbers_in
from aleator._systems.de_excidio.names import NOWHERE, Cast
from aleator._systems.de_excidio.shapes import Orders, Units
from aleator._systems.de_excidio.units import UnitNames

CAN_STAND = ("retreat", "fall back", "remove", "reinstate", "computer")
"""The word "always" can keep these from round to round."""

_EVERYONE = {"all", "allarmies", "everyone", "everybody", "everyarmy"}


class ArmyNames:
    """Finds the armies that a name stands for."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._named = {squash(name): cast.armies_of(seat) for seat, name in enumerate(cast.factions)}
        for at, (army, title) in enumerate(zip(cast.setting["armies"], cast.armies, strict=True)):
            faction, number = cast.factions[army["faction"]], at + 1
            spellings = [title, army["name"], f"{number}{army['name']}", f"{army['name']}{number}"]
            for word in ("", "army", "player", faction, faction.removesuffix("s"), f"{faction}army"):
                spellings += [f"{word}{number}", f"{word}{number}{army['name']}"]
            spellings += [f"{number}{faction}", f"army{number}{faction}"]
            self._named |= {squash(each): [at] for each in spellings if each}

    def get(self, typed: str, seat: int | None = None) -> list[int] | None:
        word = squash(
            re.sub(r"(?i)^(orders )?(from|for|of) |'s orders$| orders$|(?<=\b)0(?=\d)", "", typed.strip())
        )
        return self._cast.armies_of(seat) if word in _EVERYONE else self._named.get(word)

    def one(self, typed: str) -> int:
        found = self.get(typed)
        if found is None or len(found) > 1:
            raise OrderError(f"{quoted(typed)} is no one army; {self.hint()}")
        return found[0]

    def hint(self) -> str:
        spans = []
        for seat, name in enumerate(self._cast.factions):
            first, *rest = (army + 1 for army in self._cast.armies_of(seat))
            spans.append(f"{first}{f'-{rest[-1]}' if rest else ''} for the {name}")
        return f"use its number: {', '.join(spans)}"


class Vocabulary(NamedTuple):
    """What an order's words can refer to."""

    cast: Cast
    armies: ArmyNames
    units: UnitNames
    structures: Names[int]

    def hex(self, typed: str) -> int:
        if hex := hex_in(re.sub(r" ?\(.*\)$", "", typed)):
            return hex
        if typed.isdigit():
            raise OrderError(f"{quoted(typed)} is no hex; write its column and row, as in 2417")
        return self.cast.structures[self.structures[typed]]["hex"]


GRAMMAR: Grammar[Mapping[str, object]] = Grammar()


@GRAMMAR.form(
    "cipher 7 -4 0 4 5",
    r"(?:c[iy]pher|enciphered|encrypted):? <cipher>,? (?:with )?key:? <key>",
    r"(?P<cipher>[-+\d][^a-z]*?),? (?:with )?key:? <key>",
    r"(?:c[iy]pher|enciphered|encrypted):? (?P<cipher>[^k]+)",
)
@GRAMMAR.form("key -3 10 0 2 -1", r"(?:decryption )?key:? <key>")
def _cipher(_: Vocabulary, **halves: str) -> dict[str, list[int]]:
    return {half: numbers_in(text, f"the {half}'s number") for half, text in halves.items()}


@GRAMMAR.form(
    "move 2 4 2 6 0 6",
    r"(?:moves?|march|go):? (?!(?:to|towards?|on) )<moves>",
    r"(?P<moves>[-+]?\d(?!.* key).*)",
)
@GRAMMAR.form("stay", r"stay|stays|stand(?: still)?|hold|rest|no moves?")
def _march(_: Vocabulary, moves: str = "") -> Orders:
    return {"march": numbers_in(moves)}


@GRAMMAR.form("march to Coria", r"(?:moves?|march(?:es)?|go(?:es)?):? (?:to|towards?|on) <place>")
def _march_to(words: Vocabulary, place: str) -> Orders:
    return {"march": words.hex(place)}


@GRAMMAR.form("start at Coria", r"start(?:s|ing point)?:?(?: at| in)? <place>")
def _start(words: Vocabulary, place: str) -> Orders:
    hex = words.hex(place)
    found = [at for at, structure in enumerate(words.cast.structures) if structure["hex"] == hex]
    if not found:
        raise OrderError(f"{quoted(place)} is no starting point; name one, as the first report lists them")
    return {"start": found[0]}


@GRAMMAR.form("pool 16 Warband, 4 Superior Warband, 8 Archers", r"pool:? <units>")
def _pool(words: Vocabulary, units: str) -> Orders:
    return {"pool": words.units.counts(units)}


@GRAMMAR.form("fight", r"(?:stand and )?fights?|no retreat|do(?: not|n't) retreat")
def _fight(_: Vocabulary) -> Orders:
    return {"retreat": NOWHERE}


@GRAMMAR.form("retreat to 2417", r"retreats?", r"retreats? to <place>")
def _retreat(words: Vocabulary, place: str = "") -> Orders:
    return {"retreat": words.hex(place) if place else "usual"}


@GRAMMAR.form("fall back to Venonis", r"(?:falls? ?back|withdraws?)(?: to <place>)?")
def _fall_back(words: Vocabulary, place: str = "") -> Orders:
    return {"fall back": words.hex(place) if place else "usual"}


@GRAMMAR.form(
    "hire 2 Warband against 7",
    r"(?:hires?|mercenaries):? <units> (?:against|vs?\.?) <enemy>",
    r"(?:hires?|mercenaries):? (?P<units>(?:(?! (?:against|vs?\.?) ).)+)",
)
def _hire(words: Vocabulary, units: str, enemy: str = "") -> dict[str, int | Units]:
    key = f"hire {words.armies.one(enemy)}" if enemy else "hire"
    if found := re.fullmatch(r"(?i)(\d+|no|none|nothing)(?: mercenar(?:y|ies))?(?: units?)?", units):
        return {key: amount(found[1], core.MAX_UNIT_COUNT) if found[1].isdigit() else 0}
    return {key: words.units.counts(units)}


@GRAMMAR.form("remove 1 Warband", r"(?:removes?|eliminate):? (?:the )?<units>")
@GRAMMAR.form("postpone", r"postpones?(?: removal)?")
def _remove(words: Vocabulary, units: str = "nothing") -> Orders:
    named: dict[str, core.Removal] = {
        "dearest": "dearest",
        "cheapest": "cheapest",
        "nothing": "postpone",
        "none": "postpone",
    }
    return {"remove": named.get(units.lower()) or words.units.counts(units)}


@GRAMMAR.form("reinstate 1 Warband", r"reinstates?:? (?:the )?<units>")
def _reinstate(words: Vocabulary, units: str) -> Orders:
    if units.lower() in {"nothing", "none"}:
        return {"reinstate": "nothing"}
    return {"reinstate": "usual" if units.lower() == "dearest" else words.units.counts(units)}


@GRAMMAR.form("transfer 2 Warband to 4", r"(?:transfers?|sends?):? <units> to <army>")
def _transfer(words: Vocabulary, units: str, army: str) -> dict[str, Units]:
    return {f"transfer {words.armies.one(army)}": words.units.counts(units)}


@GRAMMAR.form("computer", r"computer(?: plays)?")
@GRAMMAR.form("always fight", r"(?!)")
def _computer(_: Vocabulary) -> Orders:
    return {"computer": True}


@GRAMMAR.form("cancel", r"cancel(?: all)?(?: (?:my )?orders)?")
def _cancel(_: Vocabulary) -> Orders:
    return {"cancel": True}
