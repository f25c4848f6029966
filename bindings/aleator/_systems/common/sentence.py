"""Finds the verbs, names and numbers in a line, wherever they stand in it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from aleator._errors import quoted
from aleator._systems.common.grammar import Names, OrderError, amount, near_misses

_TOKEN = re.compile(
    r"\d+(?:st|nd|rd|th)\b|(?:(?<!\S)-)?\d+(?:[,.']\d+)*(?:k\b)?|->|w/|/turn|[^\W\d][\w\u0900-\u109f]*(?:['-]\w+)*|[^\w\s]",
    re.I,
)
_NEGATION = re.compile(r"\w+n't|(?:ca|wo|do|does|did|is|are|ai|sha|should|would|could|must)nt")
_LONGEST_PHRASE = 6
_NEARBY = {"around", "round", "near", "outside", "next to"}
_GOING = ("attack", "move", "march", "send")
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {
    f"{unit} {name}": count * size
    for count, unit in [(1, "a"), *enumerate(_UNITS, 1), (15, "fifteen")]
    for name, size in (("hundred", 100), ("thousand", 1000))
}
_FEW = {unit: count for count, unit in enumerate(_UNITS, 1)} | {"a single": 1, "twice": 2, "thrice": 3}
_DOUBTS = (
    "no|not|don't|dont|never|won't|cannot|can't|nor|decline|refuse|reject|avoid|forget|ignore|is off|call off|abort"
    "|abandon|halt|postpone|delay|if|unless|when|whenever|until|after|before|once|provided|assuming|depending"
    "|in case|in the event"
    "|as long as|only|otherwise|else|maybe|perhaps|probably|might|may|could|should|would|or|either|whichever|whoever"
    "|wherever|instead|turn|later|soon|tomorrow|eventually|?|some|few|most|many|much|third|quarter|part|small|handful"
    "|couple|dozen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|%|percent|each|both|twice"
    "|double|as many|at least|at most|same|again|via|through|plan|think|consider|pretend|feint|fake|threaten|jk"
    "|kidding|joking|scrap|scratch|second thought|second thoughts|actually|mind"
    "|disregard|wrong|nvm|oops|undo|deny|embargo|boycott|revoke|rescind|retract|every|per|next|was|were|did"
    "|so that|so i|so we|so he|so she|so they|so it|beside|halfway|half way|adjacent|bordering|neighbouring|neighboring"
)
"""A sentence with one of these may not mean what its other words say."""

_SHARED_WORDS = {
    "pause": ",|;|.|!|and|n|then|also|plus|+|&|but|while|so|/",
    "from": "from|out of|frm",
    "to": "to|into|onto|->|\u2192|>|toward|towards|against|upon",
    "in": "in|at|@|on|around|round|inside|outside|near",
    "with": "with|w/|wiv|using|under|led by|alongside",
    "for": "for",
    "half": "half",
    "leave": "leave|keep|all but|everything but|everyone but|except|apart from|without|minus",
    "filler": "the|da|a|an|me|my|our|of|i|we|up|out|back|over|down|more|another|new|fresh|extra|land|lands|(|)|:|-|'"
    '|"|this turn|right now|from now on|no mercy|no quarter|no prisoners|behind|gm'
    "|please|is|are|will|shall|it|would like|would also like|as agreed|as promised|as discussed|next to|just",
    "wary": "defend|prepare|expect|fear|beware|guard|prevent|help|tell|ask|watch",
    "doubt": "|".join([_DOUBTS, *_UNITS[1:]]),
}


class Word(NamedTuple):
    """It may be a phrase. An unknown one has no senses, and a name that fits several things has an `OrderError`."""

    text: str
    start: int
    senses: Mapping[str, Any]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def is_a(self, *kinds: str) -> bool:
        return any(kind in self.senses for kind in kinds)


class Vocabulary:
    """Each kind of word has its phrases, parted by bars. Their first words may end in -s or -ing.

    The verbs may be misspelt, and so may these `nouns`. Where pieces are few, "two" is a number and no doubt.
    """

    def __init__(
        self,
        verbs: Mapping[str, str],
        others: Mapping[str, str],
        nouns: Sequence[str] = (),
        *,
        counts_few: bool = False,
    ) -> None:
        self.verbs = tuple(verbs)
        self._senses: dict[str, dict[str, object]] = {
            phrase: {kind: True}
            for kind, phrases in {**_SHARED_WORDS, **others, **verbs}.items()
            for phrase in phrases.split("|")
        }
        self._senses |= {phrase: {"count": count} for phrase, count in _NUMBERS.items()}
        self._senses |= {word: {"count": count} for word, count in _FEW.items() if counts_few}
        plain_verbs = (phrases for verb, phrases in verbs.items() if verb != "scheme")
        self._spellings = [word for phrases in plain_verbs for word in phrases.split("|")] + list(nouns)

    def verbs_in(self, words: Sequence[Word]) -> frozenset[str]:
        return frozenset(verb for word in words for verb in self.verbs if word.is_a(verb))

    def words_in(self, text: str, names: Mapping[str, Names[Any]]) -> list[Word]:
        tokens, words = list(_TOKEN.finditer(text)), list[Word]()
        while tokens:
            spans = [text[tokens[0].start() : last.end()] for last in tokens[:_LONGEST_PHRASE]]
            used, senses = next(
                self._readings(spans, [each[0] for each in tokens[: len(spans)]], names, words)
            )
            words.append(Word(spans[used - 1], tokens[0].start(), senses))
            del tokens[:used]
        verbs = [at for at, word in enumerate(words) if word.is_a(*self.verbs)]
        for at, word in enumerate(words):
            if not word.senses:
                words[at] = self._guessed(word, words[at - 1] if at else None, bool(verbs))
            elif word.text.lower() == "should" and _is_a_command(words, at):
                words[at] = word._replace(senses={"filler": True})
            elif word.text.lower() in _NEARBY and _leads_elsewhere(words[:at], word):
                words[at] = word._replace(senses={"doubt": True})
            elif word.is_a("wary") and any(words[each].is_a("attack") for each in verbs if each > at):
                words[at] = word._replace(senses={"doubt": True})  # The attack is somebody else's.
        return words

    def _readings(
        self, spans: list[str], tokens: list[str], names: Mapping[str, Names[Any]], before: Sequence[Word]
    ) -> Iterator[tuple[int, Mapping[str, Any]]]:
        """The longest comes first. "Marches" is a place after "the" or a verb, and a verb after its subject."""
        uses_capitals = any(word.text.istitle() for word in before[1:]) or any(map(str.istitle, tokens[1:]))
        wants_a_name = bool(before) and before[-1].is_a("filler", "from", "to", "in", *self.verbs)
        for used in range(len(spans), 0, -1):
            span, ends = re.sub(r"(?i)'s$", "", spans[used - 1]), (tokens[0], tokens[used - 1])
            known = self._known(" ".join(tokens[:used]).lower())
            if all(end[0].isalnum() for end in ends) and (wants_a_name or not known):
                is_free = not any(
                    len(end) < 3 or end[0].isdigit() or self._known(end.lower()) for end in ends
                )
                # One who gives names their capitals means no name by "the axe".
                is_free &= not (
                    used == 1
                    and uses_capitals
                    and span.islower()
                    and before[-1:] != []
                    and before[-1].text == "the"
                )
                found = {
                    kind: each.meant_by(
                        span, guess=is_free, cut_short=is_free and (wants_a_name or span.istitle())
                    )
                    for kind, each in names.items()
                }
                if named := {kind: meant for kind, meant in found.items() if meant is not None}:
                    exact = {kind: meant for kind, meant in named.items() if names[kind].is_whole(span)}
                    if not (
                        used > 1
                        and self._known(tokens[0].lower())
                        and tokens[0].lower() != "the"
                        and not exact
                    ):
                        yield used, exact or named
            if known:
                yield used, known
        yield 1, {"count": amount(tokens[0])} if re.fullmatch(r"(?i)-?\d[\d,.']*k?", tokens[0]) else {}

    def _known(self, phrase: str) -> Mapping[str, object]:
        first, space, rest = phrase.partition(" ")
        stems = [first, re.sub("s$", "", first), re.sub("es$|ing$", "", first), re.sub("ing$", "e", first)]
        stems.append(re.sub(r"(.)\1ing$", r"\1", first))
        stems = [stem for stem in stems if stem == first or len(stem) > 2 or stem == "go"]
        return next(
            (self._senses[each] for stem in stems if (each := stem + space + rest) in self._senses), {}
        )

    def _guessed(self, word: Word, before: Word | None, has_verb: bool) -> Word:
        """A verb may be misspelt where one is due. Its past tense tells a story, but "are raised" is an order."""
        text, helper = word.text.lower(), before.text.lower() if before else ""
        if _NEGATION.fullmatch(text):
            return word._replace(senses={"doubt": True})
        if text.endswith("ed"):
            senses = self._known(text[:-1]) or self._known(text[:-2]) or self._known(text[:-3])
            is_verb, is_passive = (
                any(kind in self.verbs for kind in senses),
                helper in {"is", "are", "be", "they're"},
            )
            is_doubtful = (is_verb and not helper.endswith("'s")) or (is_passive and not has_verb)
            return word._replace(
                senses=senses if is_verb and is_passive else {"doubt": True} if is_doubtful else {}
            )
        if (
            has_verb
            and before
            and not before.is_a("pause")
            and helper not in {"a", "an"}
            and not before.is_a("with", *self.verbs)
        ):
            return word
        meant = {kind for each in near_misses(text, self._spellings) for kind in self._senses[each]}
        return word._replace(senses=dict.fromkeys(meant, True)) if len(meant) == 1 else word


def _leads_elsewhere(before: Sequence[Word], word: Word) -> bool:
    """To march near a place is not to march to it. The lands around a city are its own, and so are those it claims."""
    clause = list(takewhile(lambda each: not each.is_a("pause"), before[::-1]))
    said = " ".join(each.text.lower() for each in [*clause[::-1], word])
    return any(each.is_a(*_GOING) for each in clause) and not re.search(r"claim|lands? a?round$", said)


def _is_a_command(words: Sequence[Word], should: int) -> bool:
    """In "Borri should go", it follows its subject. In "should Bob come" and "should I?", it does not."""
    before, after = words[should - 1], words[should + 1 :][:1]
    has_subject = should > 0 and not before.is_a("pause", "doubt") and before.text.lower() not in {"i", "we"}
    return has_subject and all(word.senses and not word.is_a("filler", "place", "player") for word in after)


class Clause:
    """An order takes the words that it needs. Any that matter and are left over make it doubtful."""

    def __init__(self, words: Sequence[Word], line: str) -> None:
        while words[1:] and words[-1].is_a("pause"):
            words = words[:-1]
        self.words, self.line = words, line
        self.text = line[words[0].start : words[-1].end]
        self.faults: list[str] = []
        self._left = dict(enumerate(words))

    def has(self, *kinds: str) -> bool:
        return any(word.is_a(*kinds) for word in self.words)

    def mentions(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, word.text, re.I) for word in self.words)

    def allow(self, pattern: str) -> int:
        """These words raise no doubt in this order. It gives how many there were."""
        before = len(self._left)
        self.drop(lambda word: word.is_a("doubt") and bool(re.fullmatch(pattern, word.text, re.I)))
        return before - len(self._left)

    def drop(self, is_idle: Callable[[Word], bool]) -> None:
        self._left = {at: word for at, word in self._left.items() if not is_idle(word)}

    def where(self, *kinds: str) -> list[int]:
        """These are the positions of such words that are not yet taken."""
        return [at for at, word in self._left.items() if word.is_a(*kinds)]

    def take(self, at: int, kind: str) -> Any:
        meant = self._left.pop(at).senses[kind]
        if isinstance(meant, OrderError):
            raise OrderError("; ".join([*self.faults, str(meant)]))
        return meant

    def take_all(self, kind: str) -> list[Any]:
        return list(dict.fromkeys([self.take(at, kind) for at in self.where(kind)]))

    def is_known(self) -> bool:
        """Whether every word is. Only then is it safe to supply a part that is missing."""
        return all(word.senses for word in self.words)

    def one(self, found: Sequence[Any], what: str, usual: Any = None) -> Any:
        found = list(dict.fromkeys(found))
        if len(found) > 1:
            self.faults.append(f"there are two readings of {what}; give each order a line")
        elif not found and usual is None:
            self.faults.append(f"say {what}")
        return found[0] if found else usual

    def before(self, at: int) -> Word:
        """It is the nearest word that is no filler, or an empty one."""
        return next((word for word in self.words[:at][::-1] if not word.is_a("filler")), Word("", 0, {}))

    def after(self, at: int) -> Word:
        return next((word for word in self.words[at + 1 :] if not word.is_a("filler")), Word("", 0, {}))

    def settle(self, *weighty: str) -> None:
        """Raises every fault at once."""
        for word in map(self.words.__getitem__, self.where("doubt", "count", "half", "leave", *weighty)):
            why = (
                "makes it uncertain; give a plain order" if word.is_a("doubt") else "has no clear part in it"
            )
            self.faults.append(f"{quoted(word.text)} {why}")
        if self.faults:
            raise OrderError("; ".join(dict.fromkeys(self.faults)))
