"""Reads one order from a verb and its parts, in any order. It refuses whatever it cannot account for."""

import re
from collections.abc import Callable
from itertools import pairwise

from aleator._errors import quoted
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.wording import unclear
from aleator._systems.conquest import core, dealings, marches, standing
from aleator._systems.conquest.orders import checked_name, works_order
from aleator._systems.conquest.shapes import Order
from aleator._systems.conquest.words import GOING, WEIGHTY, Said

_Frame = Callable[[Said], list[Order]]

_TROOPS = (
    r"(?:recruit|troop|soldier|warrior|rais|lev[yi]|train|muster|infantry|knight|archer|lad|boy|zombie|skel|ghoul)\w*"
    r"|\w*men|undead"
)
_TELLING = (
    "is|are|has|have|had|got|seems?|looks?|like|nice|good|great|see|saw|heard|hope|your|their|his|those|that|what|how"
    "|why|who|lost|lose|sell|burn|destroy"
)
_OUTRANKED = {"build": {"trade", "ally", "give"}, "accept": {"give"}}
"""In "set up a trade" and "agree to pay", the second verb is the order."""

_NAME = r"\"?([^\W\d][\w' -]*?)\"?(?= (?:in|at|to|for|as)\b|[,.!()]|$)"
_NAMINGS = (
    re.compile(rf"(?i)\b(?:named|called|name(?: him| her| of| is)?|call (?:him|her|'?im)):? {_NAME}"),
    re.compile(rf"[Gg]eneral[,:]? \(?(?=\"?[A-Z]){_NAME}"),
    re.compile(
        r"\b(?:[Hh]ire|[Aa]ppoint|[Pp]romote|[Rr]ecruit) ([A-Z][\w' -]*?) (?:as|to) (?:a |my |our )?(?:new )?general"
    ),
)


def read(said: Said, verbs: frozenset[str]) -> list[Order]:
    frame, found = _frame(said, verbs), []
    if frame not in (
        _scheme,
        _general,
        dealings.payment,
        dealings.offer,
        dealings.parting,
        standing.for_duels,
    ):
        _check_names(said)
    if said.has("count") or frame in (dealings.offer, dealings.parting, _build, _general):
        said.allow("much|many|some|few|most|small")  # These leave only a force's size in doubt.
    if said.mentions("please|pls|plz") or frame is _scheme:
        said.allow(r"\?|could|would|may")
    try:
        found = frame(said)
    except OrderError as error:
        said.faults.append(str(error))
    if frame not in (_scheme, dealings.offer, standing.for_an_attack, standing.for_duels):
        _check_tail(said)
    if not said.has(*GOING, "hold", "disband"):
        said.take_all("character")  # He is only the sentence's subject.
    said.settle(*(() if said.faults else WEIGHTY))
    return found


def _frame(said: Said, verbs: frozenset[str]) -> _Frame:
    """Going is part of many orders, as in "rides out to attack" and "send an offer"."""
    if said.mentions("if|when|in case|in the event") or said.words[0].text.lower() == "should":
        return standing.for_an_attack
    main = verbs.difference(GOING) or _implied(said, is_going=bool(verbs))
    for weak, strong in _OUTRANKED.items():
        main = main - {weak} if main & strong and not said.has("work") else main
    if "duel" in main:
        is_fought = "attack" in main or any(said.before(at).is_a("to") for at in said.where("place"))
        main = main - {"duel", "accept"} | {"attack" if is_fought else "duel"}
    if main and main <= {"recruit", "build"}:
        return _build if said.has("work") else _general if said.has("general") else _recruit
    if main and main <= {"ally", "trade", "accept"}:
        return dealings.offer
    if main and main <= {"ally", "trade", "end", "betray"}:
        return dealings.parting
    return _FRAMES.get(" ".join(main), _unclear)


def _implied(said: Said, is_going: bool) -> frozenset[str]:
    """With no verb that we know, the parts may fit only one order. A line that tells of something is none."""
    if not is_going and said.mentions(_TELLING):
        return frozenset()
    places = said.where("place")
    goals = [at for at in places if said.before(at).is_a("to")]
    is_hostile = any(
        said.before(at).text.lower() in {"against", "upon"} or said.before(at).is_a("take") for at in places
    )
    # An unknown word may be a verb of any meaning, unless it is a nickname for troops, or "to" shows the way.
    is_plain = all(
        word.senses or said.before(at).is_a("count", "gold", "in") for at, word in enumerate(said.words)
    )
    is_new = any(
        word.text.lower() in {"a", "new"} and noun.is_a("work", "general")
        for word, noun in pairwise(said.words)
    )
    is_at_home = bool(places) and all(map(said.owns, places))
    is_ringed = is_at_home and all(any(w.is_a("with") for w in said.words[:at]) for at in said.where("work"))
    if not (is_going or is_plain or is_new or is_at_home or said.has("to", "unwilling")):
        return frozenset()
    fits = {
        "duel": said.has("unwilling") and not places,
        "give": said.has("gold") and not places,
        "recruit": said.has("general")
        or (said.has("work") and (is_plain or is_new or is_ringed) and not is_going),
        "attack": is_hostile,
        "move": is_going
        or (
            (goals or (is_at_home and places[1:] and said.has("from")))
            and (is_plain or all(map(said.owns, goals)))
            and said.has("count", "half", "all", "character")
        ),
    }
    is_more = said.has("gold") or (
        said.has("count") and (said.has("wish") or said.mentions(r"more|new|another|\+"))
    )
    return frozenset(
        [*(verb for verb, does in fits.items() if does), *["recruit"] * (is_more and is_plain)][:1]
    )


def _check_names(said: Said) -> None:
    """A word that stands where a name would, and names nothing, may be a name that is badly misspelt."""
    for at, word in enumerate(said.words):
        before, after = said.before(at), said.after(at)
        if (
            word.senses
            or not word.text[0].isalpha()
            or after.is_a("character", "place", "player", "all", "count")
        ):
            continue
        is_capital = word.text[0].isupper() and not (said.text.isupper() or word.text.startswith("I'"))
        is_subject = after.is_a("attack", *GOING) and after.text.lower().split()[0].endswith("s")
        try:
            if before.is_a("from") or (is_capital and before.is_a("to", "in", "attack")):
                said.board.places[word.text]
            elif is_capital and (is_subject or before.is_a("with") or before.text in {"and", "+", "&"}):
                said.sender.characters()[word.text]
        except OrderError as error:
            said.faults.append(str(error))


def _check_tail(said: Said) -> None:
    """Words after "and" that play no part may be a second order, in words that we do not know."""
    for at, word in enumerate(said.words):
        tail = said.words[at + 1 :]
        is_idle = all(
            not each.senses or each.is_a("filler", "wish", "with", "in", "to", "for") for each in tail
        )
        if word.text.lower() in {"and", "then", "also", "n"} and len(tail) > 1 and is_idle:
            said.faults.append(
                f"{quoted(said.line[tail[0].start : tail[-1].end])} may be another order; reword it"
            )


def _unclear(_said: Said) -> list[Order]:
    raise unclear()


def _recruit(said: Said) -> list[Order]:
    counts, spent = [marches.soldiers(said, at) for at in said.where("count")], said.take_all("gold")
    race = said.board.race(said.sender.seat)
    men = said.one(counts or [gold * core.GOLD_PIECE // race["price"] for gold in spent], "how many men")
    is_his_race = any(race["name"] in marches.races_called(word.text) for word in said.words)
    if spent and not (counts or is_his_race or said.mentions(_TROOPS)):
        said.faults.append("say what the gold is for")
    return [{"verb": "recruit", "at": said.place(), "men": men}]


def _general(said: Said) -> list[Order]:
    found = next(filter(None, (naming.search(said.text) for naming in _NAMINGS)), None)
    name = range(*(said.words[0].start + end for end in found.span(1))) if found else range(0)
    said.drop(lambda word: word.start in name or word.is_a("general", "gold"))
    said.allow("called|named")
    for before, word in pairwise(said.words):
        if word.start not in name and not word.senses and word.text.istitle() and before.text not in ".!?":
            raise OrderError(f'if that is his name, write "named {word.text}"')
    return [{"verb": "general", "at": said.place(), "name": checked_name(found[1] if found else None)}]


def _build(said: Said) -> list[Order]:
    verb: core.Verb = "repair" if said.has("repair") else "raze" if said.has("raze") else "build"
    works, at = said.take_all("work"), said.place()
    said.take_all("gold")
    said.one(works[:1], "which defence")
    return [works_order(verb, at, work) for work in works]


def _hold(said: Said) -> list[Order]:
    """An army stays unless it is told to go. A place that is not his may be one that he means to take."""
    if not all(map(said.owns, said.where("place"))):
        raise OrderError("that place is not his; attack it, or say nothing of it")
    if said.has(*GOING):
        raise OrderError("it is not clear who goes and who stays")
    said.take_all("place")
    return []


def _scheme(said: Said) -> list[Order]:
    """The GM reads the rest."""
    if said.has("count") and said.has(*GOING):
        raise OrderError('if men go, write "move"; if this is for the GM to rule on, start it with "other:"')
    said.allow("some|few|many|much|small|through|or|could|might|may|was|were|plans?|planning")
    said.drop(lambda word: not word.is_a("doubt"))
    return [{"verb": "scheme", "terms": said.text}]


_FRAMES: dict[str, _Frame] = {
    "attack": marches.attack,
    "move": marches.move,
    "reinforce": marches.move,
    "disband": marches.disband,
    "give": dealings.payment,
    "duel": standing.for_duels,
    "repair": _build,
    "raze": _build,
    "hold": _hold,
    "scheme": _scheme,
}
