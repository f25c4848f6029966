"""Reads loosely worded standing orders: for an attack, and for duels."""

import re

from aleator._systems.common.grammar import OrderError
from aleator._systems.conquest import core
from aleator._systems.conquest.shapes import Order
from aleator._systems.conquest.words import Said

_CONDITION = re.compile(
    r"\b(?:if|when|should|in case|in the event(?: of| that)?) (?:(?:any \w+|any\w*|some(?:one|body)|they|the|da"
    r"|an|enem\w+|foes?|i|i'm|we|we're|my|our"
    r"|army|am|are|is|be|gets?|it|it's|ever|dares?|to|comes? under|in|at|@) )*"
    r"(?:(?P<attacked>(?:attack|assault)(?:s|ed)?|invade[sd]?|comes?(?: to| for)?|hits?)|beaten|beat|defeated"
    r"|defeat|loses?|falls)"
    r"(?: (?:in|at|on|me|us|the|da|my|our|@|a battle|a fight|battle)(?= |$))*+"
    # Any other word that comes next may narrow the condition.
    r"(?=$| (?:[-,:;.!]|then|we|i|they|my|our|every\w+|army|men|just|stand|strike|shelter|hold|withdraw|retreat"
    r"|fall|pull"
    r"|hide|flee|run|leg it|sally|fight)(?: |$))"
)
_STANCES: dict[core.Stance, str] = {
    "shelter": r"shelter|hid(?:e|ing)|hole up|(?:behind|inside|within) (?:\w+ )?(?:walls|castle|keep|hold)",
    "strike": r"strike|sall(?:y|ies)|charge|counter-?attack|ride out",
    "withdraw": r"withdraw|retreat|(?:fall|pull)s? back|flee|to (?:\w+ )?@",
    "stand": r"stand|hold|fight|defend",
}


def for_an_attack(said: Said) -> list[Order]:
    """The one condition that the rules can honour is a battle in one place, whoever brings it."""
    outline = " ".join("@" if word.is_a("place") else word.text.lower() for word in said.words)
    condition = _CONDITION.search(outline)
    then = outline.replace(condition[0], "") if condition else ""
    stances = [stance for stance, words in _STANCES.items() if re.search(rf"\b(?:{words})", then)]
    if not condition or not stances or re.search(r"\b(?:if|when|should) ", then.removeprefix(" should")):
        raise OrderError('the only condition that can be honoured is like "if attacked in Fallow: withdraw"')
    said.allow("if|when|should|in case|in the event|attacked|assaulted|invaded|defeated|defend")
    if re.search(r"\b(?:don't|dont|do not|without) (?:a )?fight", then) and stances[:-1]:
        said.allow("don'?t|not")
        said.take_all("leave")
    if said.mentions("(?:the )?(?:walls|castle)"):
        said.take_all("work")
    leads_away = re.search(r"\b(?:to|back on|run for) (?:\w+ )?@", then)
    refuges = [said.take(at, "place") for at in said.where("place") if leads_away and _is_a_refuge(said, at)]
    # "Hold" is as often a place or a flourish, so any other stance outranks it.
    at, stance = said.place(), said.one(stances[:-1] if "stand" in stances[1:] else stances, "what to do")
    found: list[Order] = [{"verb": "stance", "at": at, "stance": stance}] if condition["attacked"] else []
    if refuges or not found:
        found.append({"verb": "fallback", "at": at, "to": said.one(refuges, "where to")})
    return found


def _is_a_refuge(said: Said, at: int) -> bool:
    way = " ".join(word.text.lower() for word in said.words[:at][-2:])
    return said.before(at).is_a("to", "for") or way.endswith("back on")


def for_duels(said: Said) -> list[Order]:
    said.take_all("character")
    refusals = said.allow(r"no|not|don'?t|won't|never|refuses?|declines?") + len(said.take_all("unwilling"))
    is_willing = said.has("accept") or said.mentions(
        "any|all|always|yes|on|happy|willing|yeah|aye|sure|ok|fine|welcomes?|up for"
    )
    if refusals > 1 or not (refusals or is_willing):
        raise OrderError('add ", duel" to an attack, or write "duels yes" or "duels no"')
    return [{"verb": "duels", "duel": "chance" if refusals else "agreed"}]
