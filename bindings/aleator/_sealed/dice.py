"""Sealed dice: SHA-256 in counter mode, keyed by the GM's secret and the players' phrases."""

import hashlib
import re
import struct
from collections.abc import Iterable, Iterator
from itertools import count

from aleator._errors import ScenarioError, quoted
from aleator._io.digest import digest
from aleator._io.unicode import normalized
from aleator._render.text import printable
from aleator._results.shapes import DiceRun

MAX_PHRASES = 200
MAX_PHRASE_LENGTH = 500
MAX_SIDES = 2**32

# Listed by hand, since Unicode's own categories change between versions of Python.
INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\U000e0000-\U000e0fff]"
)
STRAIGHT = str.maketrans("\u2018\u2019\u201a\u201c\u201d\u201e", "'''\"\"\"")

Phrases = Iterable[str] | str


def tidy_phrases(phrases: Phrases) -> list[str]:
    """Sorted, and without what a reader cannot see, so that the GM has no spellings or orders to choose from."""
    given = [phrases] if isinstance(phrases, str) or not isinstance(phrases, Iterable) else list(phrases)
    if len(given) > MAX_PHRASES:
        raise ScenarioError(f"phrase: {len(given):,} phrases are past the limit; use at most {MAX_PHRASES}")
    return sorted(map(_tidy, given))


def _tidy(phrase: object) -> str:
    if not isinstance(phrase, str):
        raise ScenarioError(f"phrase: {quoted(phrase)} is not text; put it in quotes")
    if len(phrase) <= MAX_PHRASE_LENGTH:
        plain = normalized("NFKC", printable(INVISIBLE.sub("", phrase))).translate(STRAIGHT)
        phrase = " ".join(plain.split())
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise ScenarioError(
            f"phrase: {quoted(phrase)} is too long; use at most {MAX_PHRASE_LENGTH} characters"
        )
    if not phrase:
        raise ScenarioError("phrase: one is empty; give a player's words, or leave it out")
    return phrase


class Dice:
    """One labelled stream. `log` keeps its rolls in order, as runs of `{sides, faces}`."""

    def __init__(self, secret: bytes, commitment: bytes, label: str, phrases: Phrases) -> None:
        self._words = _words(digest("aleator dice 1", secret, commitment, label, *tidy_phrases(phrases)))
        self.log: list[DiceRun] = []

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= MAX_SIDES:
            raise ValueError(f"a die cannot have {sides} sides")
        even = MAX_SIDES - MAX_SIDES % sides
        while (word := next(self._words)) >= even:
            pass
        if not self.log or self.log[-1]["sides"] != sides:
            self.log.append({"sides": sides, "faces": []})
        face = word % sides + 1
        self.log[-1]["faces"].append(face)
        return face


def _words(key: bytes) -> Iterator[int]:
    for counter in count():
        yield from struct.unpack(">8I", hashlib.sha256(key + counter.to_bytes(8)).digest())
