"""Reads a player's line as orders, and gives them back in standard wording."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from aleator._systems.common.chat import is_chat, plain, without_asides
from aleator._systems.common.grammar import NUMBER, OrderError
from aleator._systems.common.sentence import Word
from aleator._systems.conquest import loose
from aleator._systems.conquest.orders import GRAMMAR, Sender
from aleator._systems.conquest.shapes import Order
from aleator._systems.conquest.words import GOING, Said, verbs_in, words_in

_MOST_WORDS = 80
_PRICE = re.compile(rf" \((?:costs?:? )?{NUMBER} ?(?:gold|gp|g)\)", re.I)
_KIND = (
    r"(?:(?P<free>other|special)|(?P<diplomatic>diplomatic|diplomacy|political)"
    r"|free|military|land attack|standing orders?)"
)
_LABELS = (
    re.compile(rf"{_KIND}(?: actions?)?(?: ?#?\d)? ?[:-] ?(?=.)", re.I),
    re.compile(
        rf"(?:spend|use|using|for|with|as) (?:a|an|my|one)(?: \w+)? {_KIND} action,? (?:to |on )?(?=.)", re.I
    ),
    re.compile(r"(?P<free>)(?P<diplomatic>)(?:order|action) ?#?\d ?[:-] ?(?=.)", re.I),
)
_DEALINGS = {"ally", "trade", "accept", "end", "betray", "give"}
_SECOND_THOUGHTS = re.compile(
    r"(?i)\b(?:if|unless|when|only|provided|or|else|otherwise|instead|actually|mind|thoughts?|scratch|scrap|ignore"
    r"|forget|kidding|joking|maybe|perhaps|sure|turn|yet|later"
    r"|disregard|wrong|nvm|oops|undo|name[ds]?|call(?:ed)?)\b"
)
_NOT_TERMS = re.compile(r"(?i)[(\[]|(?<=\w{3})\. |[!?] |\b(?:gm|ooc|p\.?s|secret(?:ly)?|private(?:ly)?:)\b")


def read(text: str, sender: Sender) -> list[Order]:
    """Raises an `OrderError` with the faults of every part."""
    text = _PRICE.sub("", without_asides(text) or text)
    label = next(filter(None, (each.match(plain(text)) for each in _LABELS)), None)
    text = label.string[label.end() :] if label else text
    if label and (label["free"] or (label["diplomatic"] and _is_free_form(text, sender))):
        return [{"verb": "scheme", "terms": text}]
    found, faults = [], []
    for part in GRAMMAR.split(text):
        try:
            found += _read_part(part, sender)
        except OrderError as error:
            faults.append(str(error))
    if faults and label and label["diplomatic"] and not GRAMMAR.fits(text):
        return [{"verb": "scheme", "terms": text}]
    if faults:
        raise OrderError("; ".join(faults))
    return found


def by_the_manual(text: str, sender: Sender) -> list[Order] | None:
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


def _is_flourish(sentence: str, sender: Sender) -> bool:
    """Beside an order, a sentence with no part of one is colour, unless it may take the order back."""
    words = words_in(sentence, sender)
    has_a_part = verbs_in(words) or any(
        word.is_a("count", "half", "all", "leave", "place", "character", "work", "gold") for word in words
    )
    is_colour = (
        not has_a_part
        and sum(not word.senses for word in words) >= 2
        and not _SECOND_THOUGHTS.search(sentence)
    )
    return is_colour or is_chat(sentence, [seat["name"] for seat in sender.board.setting["seats"]])


def _read_part(text: str, sender: Sender) -> list[Order]:
    if re.match(r"(?i)other ?:", plain(text)):
        return GRAMMAR.read(text, sender)
    # A name such as "St. Ives" does not end a sentence.
    sentences = re.split(r"(?<=\w{3}\.) |(?<=[!?]) ", text)
    if sentences[1:]:
        text = " ".join(each for each in sentences if not _is_flourish(each, sender)) or text
    words = words_in(text := plain(text), sender)
    if not 0 < len(words) <= _MOST_WORDS:
        raise OrderError("this is too long to be sure of; give each order a short line")

    @cache
    def orders_from(start: int, implied: frozenset[str]) -> list[Order] | OrderError:
        """The words are cut at the first pause that leaves orders on both sides, or else are one order."""
        faults: list[list[str]] = []
        for cut in _cuts(words, start):
            verbs = verbs_in(words[start:cut])
            first = _attempt(Said(words[start:cut], text, sender), implied)
            rest = orders_from(cut + 1, verbs or implied)
            if isinstance(first, list) and isinstance(rest, list):
                return [*first, *rest]
            if verbs and verbs_in(words[cut:]):
                faults.append([str(each) for each in (first, rest) if isinstance(each, OrderError)])
        whole = _attempt(Said(words[start:], text, sender), implied)
        fewest = min(faults, key=len, default=None)
        return OrderError("; ".join(fewest)) if fewest and isinstance(whole, OrderError) else whole

    if isinstance(found := orders_from(0, frozenset()), OrderError):
        raise found
    return found


def _cuts(words: Sequence[Word], start: int) -> Iterator[int]:
    """A condition binds a whole sentence. What follows a cut has a verb, or is another "300 in Fallow"."""
    is_bound = any(word.text.lower() in {"if", "when", "should"} for word in words[start:])
    for cut in range(start + 1, len(words) - 1):
        rest = words[cut + 1 :]
        repeats = any(word.is_a("place") for word in rest) and any(
            word.is_a("count", "work") for word in rest[:5]
        )
        is_pause = (
            words[cut].is_a("pause")
            and not rest[0].is_a("pause")
            and (words[cut].text in ".;!" or not is_bound)
        )
        # In an offer's terms, only a plain command after a comma or a stop is an order of its own.
        is_command = verbs_in(rest[:1]) and ",;.".count(words[cut].text) + ",;.".count(words[cut - 1].text)
        is_term = 0 < _colon(words[start:]) < cut - start and not is_command
        if is_pause and not is_term and (verbs_in(rest) or repeats):
            yield cut


def _attempt(said: Said, implied: frozenset[str]) -> list[Order] | OrderError:
    try:
        found = _one(said, verbs_in(said.words) or implied)
    except OrderError as error:
        return error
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
