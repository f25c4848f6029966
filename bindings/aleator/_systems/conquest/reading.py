"""Reads a player's line as orders, and gives them back in standard wording."""

import re
from collections.abc import Iterator, Sequence

from aleator._systems.common.chat import plain, without_asides
from aleator._systems.common.grammar import NUMBER, OrderError
from aleator._systems.common.sentence import Word
from aleator._systems.common.wording import LooseReader
from aleator._systems.conquest import loose
from aleator._systems.conquest.orders import GRAMMAR, Sender
from aleator._systems.conquest.shapes import Order
from aleator._systems.conquest.words import GOING, VOCABULARY, Said, verbs_in, words_in

_PRICE = re.compile(rf" \((?:costs?:? )?{NUMBER} ?(?:gold|gp|g)\)", re.I)
_HEDGE = re.compile(
    r"(?i)(?<=duel),? if (?:possible|i can|they accept|he accepts)|,? if that(?:'s| is) (?:allowed|ok|okay)"
)
"""Such a condition is always implied."""

_KIND = (
    r"(?:(?P<free>other|special)|(?P<diplomatic>diplomatic|diplomacy|diplo?|political)"
    r"|(?P<attack>(?:land )?attack|atk)|free|military|mil|standing orders?)"
)
_LABELS = (
    re.compile(rf"{_KIND}(?: actions?)?(?: ?#?\d)? ?[:-] ?(?=.)", re.I),
    re.compile(
        rf"(?:spend|use|using|for|with|as) (?:a|an|my|one)(?: \w+)? {_KIND} action,? (?:to |on )?(?=.)", re.I
    ),
    re.compile(r"(?P<free>)(?P<diplomatic>)(?P<attack>)(?:order|action) ?#?\d ?[:-] ?(?=.)", re.I),
)
_DEALINGS = {"ally", "trade", "accept", "end", "betray", "give"}
_NOT_TERMS = re.compile(r"(?i)[(\[]|(?<=\w{3})\. |[!?] |\b(?:gm|ooc|p\.?s|secret(?:ly)?|private(?:ly)?:)\b")


def read(text: str, sender: Sender) -> list[Order]:
    """Raises an `OrderError` with the faults of every part."""
    text = _HEDGE.sub("", _PRICE.sub("", without_asides(text) or text))
    label = next(filter(None, (each.match(plain(text)) for each in _LABELS)), None)
    text = label.string[label.end() :] if label else text
    if (
        label
        and not re.match(r"(?i)other ?:", text)
        and (label["free"] or (label["diplomatic"] and _is_free_form(text, sender)))
    ):
        return [{"verb": "scheme", "terms": text}]
    if label and label["attack"] and (verbs := verbs_in(words_in(text, sender))) <= {*GOING, "duel"}:
        text = f"{text}, to attack" if verbs & {*GOING} else f"attack {text}"
    found, faults = [], []
    for part in GRAMMAR.split(text):
        try:
            is_scheme = re.match(r"(?i)other ?:", plain(part))
            found += GRAMMAR.read(part, sender) if is_scheme else _Reader(sender).read(part)
        except OrderError as error:
            faults.append(str(error))
    if faults and label and label["diplomatic"] and not GRAMMAR.fits(text):
        return [{"verb": "scheme", "terms": text}]
    if faults:
        raise OrderError("; ".join(faults))
    return found


def by_the_manual(text: str, sender: Sender) -> list[Order] | None:
    """The order form's own labels are no guess."""
    text = re.sub(r"(?i)^(?:military|land attack|diplomatic) \d+: ?", "", text)
    try:
        return [order for part in GRAMMAR.split(text) for order in GRAMMAR.read(part, sender)]
    except OrderError:
        return None


def _is_free_form(text: str, sender: Sender) -> bool:
    words = words_in(text, sender)
    verbs, has_figures = verbs_in(words), any(word.is_a("gold", "count") for word in words)
    if verbs & {"scheme", *GOING} and not has_figures:
        return not verbs & _DEALINGS
    return not (GRAMMAR.fits(text) or verbs & _DEALINGS or any(word.is_a("gold") for word in words))


class _Reader(LooseReader[Order]):
    vocabulary = VOCABULARY
    parts = ("count", "half", "all", "leave", "place", "character", "work", "gold")

    def __init__(self, sender: Sender) -> None:
        super().__init__({}, [seat["name"] for seat in sender.board.setting["seats"]])
        self._sender = sender

    def words_in(self, text: str) -> list[Word]:
        return words_in(text, self._sender)

    def cuts(self, words: Sequence[Word], start: int) -> Iterator[int]:
        """In an offer's terms, only a plain command after a comma or a stop is an order of its own."""
        for cut in super().cuts(words, start):
            is_command = verbs_in(words[cut + 1 :][:1]) and any(
                word.text in ",;." for word in words[cut - 1 : cut + 1]
            )
            if is_command or not 0 < _colon(words[start:]) < cut - start:
                yield cut

    def one(self, words: Sequence[Word], line: str, verbs: frozenset[str]) -> list[Order]:
        found = _one(Said(words, line, self._sender), verbs)
        for order in found:
            if order["verb"] != "scheme" and "terms" in order:
                order["terms"] = _NOT_TERMS.split(order["terms"])[0].strip(" ,;.-")
        return found


def _one(said: Said, verbs: frozenset[str]) -> list[Order]:
    """The forms of the manual come first, so that they always mean what it says."""
    text, (head, terms) = plain(said.text), _with_terms(said)
    try:
        found = GRAMMAR.read(text, said.sender)
        if not _has_swallowed(said, found):
            return found
        complaint = OrderError("a name in it looks like another order; give each a line")
    except OrderError as error:
        complaint = error
    try:
        found = loose.read(head, verbs_in(head.words) or verbs)
    except OrderError as error:
        tells_more = (
            not GRAMMAR.fits(text) or str(error).count("there is no") > 1 or "uncertain" in str(error)
        )
        raise error if verbs and tells_more else complaint from None
    for order in found if terms else ():
        order["terms"] = terms
        if "access" in order and said.has("closed"):
            order["access"] = False
    return found


def _has_swallowed(said: Said, found: Sequence[Order]) -> bool:
    """A form's open slots take any words, as "hire a general dig a ditch in Fallow" shows."""
    names = "" if said.mentions("named|called") else " ".join(order.get("name") or "" for order in found)
    is_errand = said.has("scheme") and any(order["verb"] == "move" for order in found)
    return is_errand or bool(verbs_in(words_in(names, said.sender)) and not names.istitle())


def _colon(words: Sequence[Word]) -> int:
    """An offer's terms follow the first colon after the other player's name, unless that is in brackets."""
    for at, word in enumerate(words[:-1]):
        if word.text in "([":
            break
        if word.text == ":" and any(each.is_a("player") for each in words[:at]):
            return at if verbs_in(words[:at]) & {"ally", "trade", "accept"} else 0
    return 0


def _with_terms(said: Said) -> tuple[Said, str]:
    if not (colon := _colon(said.words)):
        return said, ""
    terms = said.words[colon + 1 :]
    for at, word in enumerate(terms):
        parts = {kind for each in terms[at:] for kind in each.senses} & {
            "place",
            "count",
            "gold",
            "player",
            "work",
        }
        if word.is_a("pause") and ((parts and verbs_in(terms[at + 1 : at + 4])) or parts > {"place"}):
            raise OrderError("the terms seem to hold another order; give it a line of its own")
    return Said(said.words[:colon], said.line, said.sender), said.line[terms[0].start : terms[-1].end]
