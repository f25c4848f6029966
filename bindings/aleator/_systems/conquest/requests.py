"""Keeps each request for a ruling until the GM has answered it."""

import re
from collections.abc import Iterable, Sequence

from aleator._systems.conquest.board import NOBODY
from aleator._systems.conquest.shapes import Decree, Request


def still_open(requests: Sequence[Request], decrees: Iterable[Decree]) -> list[Request]:
    """A line that tells or tests a player answers one request: that with most of its words, or else the oldest."""
    left = list(requests)
    answers = {
        (each["tag"], each.get("witness", each.get("player", NOBODY))): _words(each["line"])
        for each in decrees
        if "says" in each or "witness" in each
    }
    for (_, player), words in answers.items():
        if own := [each for each in left if each["player"] == player]:
            left.remove(max(own, key=lambda each: len(words & _words(each["text"]))))
    return left


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) - {
        "a",
        "an",
        "the",
        "to",
        "of",
        "in",
        "on",
        "and",
        "for",
        "my",
        "tell",
    }
