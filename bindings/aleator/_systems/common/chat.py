"""Tells a forum's courtesies and chat from what may be an order."""

import re
from collections.abc import Iterable

from aleator._scenario.values import squash

_ASIDE = re.compile(
    r"\s*[(\[]\s*(?:(?:note )?(?:to|for) )?(?:the )?(?:gm|ooc|ps|note|secret(?:ly)?"
    r"|private(?:ly)?)\b[^()\[\]]*[)\]]?",
    re.I,
)
_SMILEY = r"(?:[:;=]-?[)(dp]|:\w+:|<3|\^\^|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])"
_LEAD_IN = re.compile(
    r"^(?:(?:please|pls|plz|kindly|ok|okay|right|so|now|oh|yeah|and|then|also|first|finally|lastly|this turn|gm"
    r"|hi|hello|hey|evening|morning|i think|i guess|gonna|going to|ill|just|yes please|let's|let us|(?:could"
    r"|can|would|will) you|(?:i|we)(?:'ll| will| shall|'d like to| would like to"
    r"| want to| wanna| wish to|'m going to| am going to|'re going to| are going to|'m gonna| hereby)?),? )+",
    re.I,
)
_SIGN_OFF = re.compile(
    rf"(?:[ ,.!]+(?:if you please|please|pls|plz|(?:thanks|thank you|thx|ty|ta|cheers)(?:,? gm)?"
    rf"|lol|haha|sorry|this turn|as well|too|{_SMILEY}))+[ .!]*$",
    re.I,
)
_REQUEST = re.compile(
    r"(?i)^(?:\w+(?: gm)?, )?(?:(?:could|can|would) you|(?:could|can|may) i (?=have|get|please)) ?([^?]*)\?"
)
"""It is put to the GM as a question, but it is an order."""

_BEARING = re.compile(r"(?i)\d|\b(?:if|unless|only|instead|access|half)\b")
_FRIENDLY = re.compile(
    r"\b(?:hi|hello|hey|greetings|morning|evening|thanks|thank you|thx|cheers|regards|sorry|apologies|luck|gl|gg"
    r"|congrats|congratulations|welcome|well (?:played|done)|(?:good|great|nice|lovely|awesome|cool) \w+|fun|enjoy\w*"
    r"|lov(?:e|ing)|looking forward|can't wait|lol|lmao|(?:mw?u?a)?ha(?:ha)+|wow|oops|brb|bump|happy|weekend|holiday"
    r"|glad|long live|death to|glory|wa+gh+)\b"
    rf"|^for .*!|\?$|^\*.*\*$|\b(?:i|we) (?:\w+ed|was|were|had|love|hope|miss)\b|{_SMILEY}",
    re.I,
)
_ORDERLY = re.compile(
    r"\d|\b(?:yes|no|pass|phrase|result|other|tell|announce|news|story|mission|army|armies|men|troops|gold"
    r"|general|capital"
    r"|north|south|east|west|if|unless|cancel|ignore|instead|scratch|change|same"
    r"|accept|all(?:y|i)|assault|attack|besieg|betray|brib|build|buy|claim|declar|defend|disband|duel|elect"
    r"|fight|fortif"
    r"|break|ties|deal|offer|agree|end|stop|muster|lev[yi]|train|dig|storm|conquer|reinforc|stakes|ditch|wall|castle"
    r"|give|hir(?:e|ing)|hold|invad|land|march|mov(?:e|ing)|pay|peace|pillag|place|poison|raid|rais|raz|rebel|recruit"
    r"|tight|wait|camp|loyal|usurp|join|support|remain|advanc|oath|allegiance"
    r"|repair|rest|retreat|sail|scout|search|send|spy|stand|stay|submit|tak(?:e|ing)|trad|transfer|vot|withdraw)"
    r"(?:e|es|ed|s|ing|ance|y)?\b",
    re.I,
)


def plain(text: str) -> str:
    """It is the order without the politeness round it."""
    return _SIGN_OFF.sub("", without_lead_in(_REQUEST.sub(r"\1.", text).strip()))


def without_lead_in(text: str) -> str:
    return _LEAD_IN.sub("", text)


def without_asides(text: str) -> str:
    """An aside is in brackets, and for the GM's eyes. One that may bear on the order stays."""
    return _ASIDE.sub(lambda aside: aside[0] if _BEARING.search(aside[0]) else "", text).strip()


def is_chat(text: str, players: Iterable[str]) -> bool:
    """Each sentence is friendly before its last smile. It has no word of an order, no figure, and only players' names."""
    known = ["gm", *map(squash, players)]
    names = [] if text.isupper() else re.findall(r"(?<=[\w,] )[A-Z][\w-]+", text)
    is_cry = re.match(r"(?i)(?:for|long live|death to|glory to) .*!$", text)
    return (
        all(_FRIENDLY.search(_SIGN_OFF.sub("", each)) for each in re.split(r"(?<=[.!?]) ", text))
        and not _ORDERLY.search(text)
        and bool(is_cry or all(any(squash(name) in each for each in known) for name in names))
    )
