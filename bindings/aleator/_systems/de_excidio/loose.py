"""Reads loosely worded orders for an army, and marches by the compass."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.common.sentence import Clause, Vocabulary, Word
from aleator._systems.common.wording import Rewording, unclear, under_a_condition
from aleator._systems.de_excidio import orders
from aleator._systems.de_excidio.chart import label
from aleator._systems.de_excidio.marches import spaced

_POINTS = {"n": 12, "ne": 2, "se": 4, "s": 6, "sw": 8, "nw": 10}
_POINT = re.compile(r"(?i)(?:(n)(?:orth)?|(s)(?:outh)?)?[- ]?(?:(e)(?:ast)?|(w)(?:est)?)?(?:wards?)?")
_ORDINALS = (("first", "1st"), ("second", "2nd"), ("third", "3rd"))
_OTHER_VERBS = ("stay", "fight", "away", "hire", "transfer", "beaten")
_MOST_MOVES = 24


def point_in(word: str) -> str:
    """It gives "ne" for "North-east", and nothing for a word that is no point of the compass."""
    found = _POINT.fullmatch(word)
    return "".join(filter(None, found.groups())).lower() if found else ""


class LooseOrders(Rewording):
    vocabulary = Vocabulary(
        verbs={
            "march": "move|march|go|head|advance|proceed|travel|make for|make its way|makes its way|push|take"
            "|lead|set off",
            "send": "send",
            "stay": "stay|hold|remain|wait|rest|sit tight|no move|stand still|camp",
            "fight": "fight|give battle|engage|attack|stand|accept battle|offer battle",
            "away": "retreat|withdraw|fall back|pull back|flee|run|retire|back off|regroup|avoid combat"
            "|avoid battle|refuse battle",
            "hire": "hire|recruit|take on",
            "transfer": "transfer|detach|give|hand|pass",
        },
        others={
            "point": "north east|north west|south east|south west",
            "met": "meet|met|contact|run into|show up|encounter|attacked|engaged|intercepted|appear|bump into",
            "beaten": "beaten|defeated|defeat|lose|lost|loss",
            "hired": "mercenary|mercenaries|merc",
            "idle": "hex|hexes|o'clock|unit|enemy|enemies|any|anyone|anybody|battle|they|its|it's|be|get|where"
            "|position"
            "|put|x|times|this round|straight|due",
        },
        counts_few=True,
    )
    parts = ("place", "count", "army", "unit", "point", "met", "beaten")

    def __init__(self, words: orders.Vocabulary, seat: int | None) -> None:
        cast = self._cast = words.cast
        armies = {f"{word}{at + 1}": at for at in cast.armies_of(None) for word in ("army ", "a")}
        armies |= {each["name"]: at for at, each in enumerate(cast.setting["armies"]) if each["name"]}
        for at, ordinals in zip(cast.armies_of(seat) if seat is not None else (), _ORDINALS, strict=False):
            armies |= {f"{ordinal} army": at for ordinal in ordinals}
        units = Names(
            "unit", {unit["name"] + s: at for at, unit in enumerate(cast.setting["units"]) for s in ("s", "")}
        )
        super().__init__(
            {"place": words.structures, "army": Names("army", armies), "unit": units}, cast.factions
        )

    def words_in(self, text: str) -> list[Word]:
        words = super().words_in(text)
        for at, word in enumerate(words):
            if point := point_in(word.text):
                words[at] = word._replace(senses={"point": point})
            elif word.is_a("place") and not isinstance(place := word.senses["place"], OrderError):
                words[at] = word._replace(senses={"place": label(self._cast.structures[place]["hex"])})
            elif re.fullmatch(r"\d{4}", word.text):
                words[at] = word._replace(senses={"place": word.text})
            elif word.text.lower() == "should" and self.vocabulary.verbs_in(words[at + 1 : at + 2]):
                words[at] = word._replace(senses={"idle": True})
        return words

    def cuts(self, words: Sequence[Word], start: int) -> Iterator[int]:
        """Another army's name starts another order, but the legs of one march are not parted."""
        for cut in range(start + 1, len(words) - 1):
            has_begun = any(not word.is_a("army", "pause", "filler") for word in words[start:cut])
            if has_begun and words[cut].is_a("pause") and words[cut + 1].is_a("army"):
                yield cut
        for cut in super().cuts(words, start):
            rest = words[cut + 1 :]
            leg = list(takewhile(lambda word: not word.is_a("army", *_OTHER_VERBS), rest))
            is_leg = any(word.is_a("point", "place") for word in leg) or leg == rest
            if all(word.is_a("army", "pause") for word in words[start:cut]):
                continue
            if not (is_leg and any(word.is_a("point", "place") for word in words[start:cut])):
                yield cut

    def worded(self, said: Clause, verbs: frozenset[str]) -> list[str]:
        if said.has("unit") and verbs and verbs <= {"transfer", "send", "march"}:
            takers = [said.take(at, "army") + 1 for at in said.where("army") if said.before(at).is_a("to")]
            order = f"transfer {self._units(said)} to {said.one(takers, 'to which army')}"
        elif verbs == {"hire"}:
            order = f"hire {self._units(said) if said.has('unit') else said.one(said.take_all('count'), 'how many')}"
        elif verbs & {"fight", "away"} or said.has("beaten"):
            order = self._in_battle(said, verbs)
        elif verbs == {"stay"}:
            order = "stay"
        elif verbs <= {"march", "send"} and (verbs or said.is_known()):
            order = f"march {self._march(said)}"
        else:
            raise unclear()
        places = said.where("army")
        are_together = not places or all(
            word.is_a("army", "pause") for word in said.words[places[0] : places[-1]]
        )
        armies = said.take_all("army")
        return [
            f"{army + 1}: {order}" for army in (armies if are_together else [said.one(armies, "which army")])
        ] or [order]

    def with_several_armies(self, line: str) -> str | None:
        """Gives a line that starts with one army and goes on to another's order, with each called by a name."""
        line = re.sub(r"(?:^|(?<=[,;.] ))(\d{1,2}):", r"army \1", line)
        words = self.words_in(line)
        subjects = (word for before, word in pairwise(words) if word.is_a("army") and not before.is_a("to"))
        return line if words and words[0].is_a("army") and any(subjects) else None

    def _units(self, said: Clause) -> str:
        names = [unit["name"] for unit in self._cast.setting["units"]]
        counted = [at for at in said.where("unit") if at and said.words[at - 1].is_a("count")]
        return ", ".join(f"{said.take(at - 1, 'count')} {names[said.take(at, 'unit')]}" for at in counted)

    def _in_battle(self, said: Clause, verbs: frozenset[str]) -> str:
        under_a_condition(said)
        is_met, is_beaten, places = said.take_all("met"), said.take_all("beaten"), said.take_all("place")
        if verbs <= {"fight", "stay"} and not (is_beaten or places):
            return "fight"
        if not verbs <= {"away", "march"} or (is_met and is_beaten):
            raise unclear()
        is_after = is_beaten or (not is_met and said.mentions("falls? back|withdraws?"))
        return ("fall back" if is_after else "retreat") + (
            f" to {said.one(places, 'where to')}" if places else ""
        )

    def _march(self, said: Clause) -> str:
        if any(said.before(at).is_a("from") for at in said.where("place")):
            said.faults.append("an army marches from where it is; say only where to")
        if not said.has("point") and not said.mentions("o'clock"):
            return f"to {said.one(said.take_all('place'), 'where to')}"
        if not said.has("point"):
            return spaced(
                [said.take(at, "count") for at in said.where("count") if said.after(at).text == "o'clock"]
            )
        return spaced([hour for leg in _legs(said) for hour in self._hours(said, leg)])

    def _hours(self, said: Clause, leg: list[int]) -> Iterator[int]:
        """A leg's numbers all stand before their points, or all after."""
        shape = "".join("p" if said.words[at].is_a("point") else "n" for at in leg)
        if not re.fullmatch("p+|(?:np)+|(?:pn)+", shape):
            raise OrderError(
                'it is not clear which way each number goes; write it like "2 north, 1 north-east"'
            )
        counts = [said.take(at, "count") for at in leg if said.words[at].is_a("count")]
        points = [said.take(at, "point") for at in leg if said.words[at].is_a("point")]
        for point, count in zip(points, counts or [1] * len(points), strict=True):
            if point not in _POINTS:
                side = "east" if point == "e" else "west"
                raise OrderError(f"no hex lies due {side}; go north-{side} and south-{side} by turns")
            yield from [_POINTS[point]] * min(count, _MOST_MOVES + 1)


def _legs(said: Clause) -> Iterator[list[int]]:
    """They are the positions of the points and numbers, as pauses part them."""
    leg: list[int] = []
    for at, word in enumerate([*said.words, Word("", 0, {"pause": True})]):
        if word.is_a("point", "count"):
            leg.append(at)
        elif word.is_a("pause") and leg:
            yield leg
            leg = []
