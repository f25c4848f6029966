"""Cuts a loosely worded line into orders. Each campaign says what its words are, and what one order needs."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from aleator._systems.common.chat import is_chat, plain, without_asides
from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.common.sentence import Clause, Vocabulary, Word

T = TypeVar("T")

CONDITIONS = "if|when|whenever|should|in case|in the event|until|once"

_MOST_WORDS = 80
_SENTENCES = re.compile(r"(?<=\w{3}\.) |(?<=[!?]) ")  # A name such as "St. Ives" does not end one.
_REMARKS = re.compile(rf"{_SENTENCES.pattern}|(?<=,) ")
_SECOND_THOUGHTS = re.compile(
    r"(?i)\b(?:if|unless|when|only|provided|or|else|otherwise|instead|actually|mind|thoughts?|scratch|scrap|ignore"
    r"|forget|kidding|joking|maybe|perhaps|sure|turn|yet|later"
    r"|disregard|wrong|nvm|oops|undo|name[ds]?|call(?:ed)?)\b"
)
_TAKING_BACK = re.compile(
    r"(?i)^(?:or|unless)\b|\b(?:(?:better|rather|perhaps|maybe) not|hm+|nah|nope|hold o(?:n|ff))\b"
)


class LooseReader(ABC, Generic[T]):
    vocabulary: ClassVar[Vocabulary]
    parts: ClassVar[tuple[str, ...]]
    """A sentence that has none of these kinds of word, and no verb, holds no order."""

    def __init__(self, names: Mapping[str, Names[Any]], players: Sequence[str] = ()) -> None:
        self.names, self._players = names, players

    def words_in(self, text: str) -> list[Word]:
        return self.vocabulary.words_in(text, self.names)

    @abstractmethod
    def one(self, words: Sequence[Word], line: str, verbs: frozenset[str]) -> list[T]:
        """Reads one order. If the words have no verb, `verbs` are those of the order before."""

    def read(self, text: str) -> list[T]:
        """Raises an `OrderError` with the faults of every part."""
        try:
            return self._read(text, _SENTENCES)
        except OrderError as error:
            with suppress(OrderError):
                return self._read(text, _REMARKS)
            raise error from None

    def _read(self, text: str, pieces: re.Pattern[str]) -> list[T]:
        if (sentences := pieces.split(text))[1:]:
            text = " ".join(each for each in sentences if not self._is_flourish(each)).rstrip(",") or text
        words, verbs_in = self.words_in(text := plain(text)), self.vocabulary.verbs_in
        if not 0 < len(words) <= _MOST_WORDS:
            raise OrderError("this is too long to be sure of; give each order a short line")

        def attempt(some: Sequence[Word], implied: frozenset[str]) -> list[T] | OrderError:
            try:
                return self.one(some, text, verbs_in(some) or implied)
            except OrderError as error:
                return error

        @cache
        def orders_from(start: int, implied: frozenset[str]) -> list[T] | OrderError:
            """The words are cut at the first pause that leaves orders on both sides, or else are one order."""
            faults: list[list[str]] = []
            for cut in self.cuts(words, start):
                verbs = verbs_in(words[start:cut])
                first, rest = attempt(words[start:cut], implied), orders_from(cut + 1, verbs or implied)
                if isinstance(first, list) and isinstance(rest, list):
                    return [*first, *rest]
                if verbs and verbs_in(words[cut:]):
                    faults.append([str(each) for each in (first, rest) if isinstance(each, OrderError)])
            whole, fewest = attempt(words[start:], implied), min(faults, key=len, default=None)
            return OrderError("; ".join(fewest)) if fewest and isinstance(whole, OrderError) else whole

        if isinstance(found := orders_from(0, frozenset()), OrderError):
            raise found
        return found

    def cuts(self, words: Sequence[Word], start: int) -> Iterator[int]:
        """A condition binds the rest of its sentence. What follows a cut has a verb, or is another "300 in Fallow"."""
        is_bound = False
        for cut in range(start + 1, len(words) - 1):
            rest, is_stop = words[cut + 1 :], words[cut].text in ".;!?"
            is_bound |= bool(re.fullmatch(CONDITIONS, words[cut - 1].text, re.I))
            opens = rest[0].text.lower() == "if" and words[cut].text.lower() in {"and", "but"}
            is_pause = (
                words[cut].is_a("pause") and not rest[0].is_a("pause") and (is_stop or opens or not is_bound)
            )
            if is_pause and (self.vocabulary.verbs_in(rest) or opens or _repeats(rest)):
                yield cut

    def _is_flourish(self, sentence: str) -> bool:
        """Beside an order, a sentence with no part of one is colour, unless it may take the order back."""
        words = self.words_in(sentence)
        has_a_part = self.vocabulary.verbs_in(words) or any(word.is_a(*self.parts) for word in words)
        is_colour = (
            not has_a_part
            and sum(not word.senses for word in words) >= 2
            and not _SECOND_THOUGHTS.search(sentence)
        )
        return (is_colour or is_chat(sentence, self._players)) and not _TAKING_BACK.search(sentence)


def _repeats(words: Sequence[Word]) -> bool:
    first = next((word for word in words if not word.is_a("filler")), words[0])
    has_its_parts = any(word.is_a("count", "work", "army") for word in words[:5]) and any(
        word.is_a("place") for word in words
    )
    return has_its_parts and not first.is_a("with", "from", "leave", "to")


class Rewording(LooseReader[str]):
    """It puts a loose line into the manual's words, so that the campaign's own grammar judges every order."""

    @abstractmethod
    def worded(self, said: Clause, verbs: frozenset[str]) -> list[str]: ...

    def one(self, words: Sequence[Word], line: str, verbs: frozenset[str]) -> list[str]:
        said = Clause(words, line)
        found = self.worded(said, verbs)
        said.settle(*self.parts)
        return found

    def strictly_or_loosely(
        self, text: str, read: Callable[[str], list[T]], *, fits: bool
    ) -> tuple[list[T], bool]:
        """It also tells whether it guessed. A line that `fits` one of the manual's forms keeps that form's fault."""
        try:
            return read(text), False
        except OrderError as strict:
            try:
                lines = self.read(without_asides(text) or text)
            except OrderError as loose:
                raise (strict if fits or not self._has_a_verb(text) else loose) from None
        return [order for line in lines for order in read(line)], True

    def _has_a_verb(self, text: str) -> bool:
        with suppress(OrderError):
            return bool(self.vocabulary.verbs_in(self.words_in(text)))
        return False


def under_a_condition(said: Clause) -> None:
    """An order that stands may say when it applies. A word that we do not know might narrow that."""
    if said.allow(CONDITIONS) and not said.is_known():
        unknown = next(word.text for word in said.words if not word.senses)
        said.faults.append(
            f'"{unknown}" may be part of a condition that cannot be honoured; give a plain order'
        )


def route(said: Clause) -> tuple[list[int], list[int], list[int]]:
    """It takes the places where a march starts, passes and ends. One with no such word is a start if another follows."""
    places = said.where("place")
    starts, vias, ends = list[int](), list[int](), list[int]()
    has_start = any(said.before(at).is_a("from") for at in places)
    for at in places:
        before = said.before(at)
        leads = any(not said.before(each).is_a("via") for each in places if each > at)
        is_bare = not before.is_a("to", "for", "attack") and before.text.lower() != "on"
        if before.is_a("via"):
            vias.append(said.take(at, "place"))
        elif before.is_a("from") or (is_bare and leads and not (has_start or starts)):
            starts.append(said.take(at, "place"))
        else:
            ends.append(said.take(at, "place"))
    return starts, vias, ends


def unclear() -> OrderError:
    return OrderError("it is not clear which order this is; give each a line")
