"""Reads the text of an army list, as DBA's books and DBM's players write it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from aleator._errors import nearest, printable, quoted
from aleator._systems.dba import core
from aleator._systems.dba.troops import BOOK_NAMES, GRADES, MAX_ELEMENTS, NO_OWN_TYPES, OwnTypes, graded

EXAMPLE = '"16 Reg Bd(O), 2 Irr LH(F), 3 Reg Cv(O) generals"'

_LONGEST_ENTRY = 400
_DEEPEST = 4
_MOST_WAYS = 200

_GENERAL = re.compile(
    r"(?i)\*|\(?\b(?:as )?(?:(?:sub|ally)[- ]?)?(?:generals?|gens?|c-?in-?c)\b(?: as\b|:(?! ?\d+$)|\.)?(?:\)|(?![^()]*\)))"
)
_WITH_GENERAL = re.compile(r"(?i)\(?\b(?:inc|incl|including|one is)\b\.? (?:the |a )?gen(?:eral)?\b\.?\)?")
_TRAINING = re.compile(r"(?i)\b(?:(reg(?:ular)?)|irr(?:eg(?:ular)?)?)\b\.?")
_INITIAL = re.compile(r"([RI])(?=[A-Z][A-Za-z])")  # As in "RBdO".
_FIGURES = r"[1-8](?:/[1-8])*"
_SPELLINGS = {
    r"(?<=\d)(?:\* ?| \* | \*(?=\d))(?=\w)": "x",
    r"(?i)(\d ?x)(?=gen|c-?in)": r"\1 ",
    r"(?i) ?\((or [^()]+|x ?\d+)\)": r" \1",
}


class Item(NamedTuple):
    """It has only what the text says: `regular` may be None, and `type` is empty for generals of no type."""

    type: str
    grade: core.Grade = "O"
    regular: bool | None = None
    count: int = 1  # type: ignore[assignment]
    general: bool = False


Way = tuple[Item, ...]
Choice = list[Way]
"""An army takes one way of each choice. Most choices have only one."""


class ListText:
    def __init__(self, text: str, own: OwnTypes = NO_OWN_TYPES) -> None:
        text = unicodedata.normalize("NFKC", text).replace("\u00d7", "x")
        for typed, usual in _SPELLINGS.items():
            text = re.sub(typed, usual, text)
        parts = (" ".join(part.split()).strip(" .\u2022") for part in _split(text, r"[,;\n]|\band\b"))
        self.entries = [printable(part.removeprefix("- ")) for part in parts if part.strip("- +")]
        if not self.entries:
            raise ValueError(f"the list is empty; write one like {EXAMPLE}")
        _require_few(len(self.entries), f"{len(self.entries):,} entries are")
        self.notes: list[str] = []
        """They say what was taken, and what was left out."""

        self._own = own
        self._counts_figures = re.search(rf"\d ?[xX] ?{_FIGURES} ?[^\W\d]", text) is not None
        self._choices = [self._entry(entry, 0) for entry in self.entries]

    def choices(self) -> list[Choice]:
        return [choice for entry in self._choices for choice in entry]

    def first(self) -> list[Item]:
        """An entry with no options keeps its place, so that a path can reach it."""
        found: list[Item] = []
        for entry in self._choices:
            items = [item for choice in entry for item in choice[0]]
            found += items if all(len(choice) == 1 for choice in entry) else merged(items)
        return found

    def _entry(self, text: str, depth: int) -> list[Choice]:
        """In "2xSp + 1xCv or (3xAx)", the last option is for the whole entry, as its size shows."""
        if depth > _DEEPEST or len(text) > _LONGEST_ENTRY * (1 + text.count("+")):
            raise ValueError(f"{quoted(text)} is too long for one entry; put commas between entries")
        parts = [part.strip() for part in _split(text, r"\+") if part.strip()]
        _require_few(len(parts), f"{len(parts):,} entries are")
        read = [self._options(part, depth) for part in parts]
        if any(len(options) > 1 or len(options[0]) > 1 for options, _ in read) and not depth:
            self._note(f"{quoted(text)} has options, and the first is taken")
        last = read[-1][0] if read else []
        whole = last.pop() if len(read) > 1 and _size(last[-1][0]) != _size(last[0][0]) else None
        choices = [choice for options, mixes in read for choice in _choices_among(options, mixes)]
        return [[*_ways(choices), *whole]] if whole else choices

    def _options(self, text: str, depth: int) -> tuple[list[Choice], bool]:
        """Each element may be any that "or" joins. A stroke makes them all alike."""
        text, is_led = _WITH_GENERAL.subn(" ", text)
        is_one_general = re.search(r"(?i)\b(general|gen|c-?in-?c)\b", text) is not None
        rest, generals = (
            (text, 0) if text.startswith("(") and not _GENERAL.match(text) else _GENERAL.subn(" ", text)
        )
        options: list[Choice] = []
        count, mixes = 1, True
        for option in _split(rest, r"\bor\b"):
            is_bare_group = option.lstrip().startswith("(")
            count, option = self._count(option.strip(), count, is_one_general or bool(options or depth))
            inner = self._types_in_brackets(option)
            if inner is not None:
                group = self._entry(inner, depth + 1)
                has_counts = is_bare_group and re.search(r"\+|\d[ xX]", inner)
                options.append([_times(way, 1 if has_counts else count) for way in _ways(group)])
                mixes &= len(group) == 1 and "/" not in re.sub(_FIGURES, "", inner)
                continue
            option, dismounts, _ = option.partition("//")
            if dismounts:
                self._note(f"{quoted(text)} stays mounted, since dismounting is not built")
            kinds = _split(re.sub(rf"(?:^|(?<=/)) ?{_FIGURES} ?(?=[^\W\d])", "", option), "/")
            mixes &= len(kinds) == 1
            options += [[(self._item(kind, text, generals > 0)._replace(count=count),)] for kind in kinds]
        if generals or is_led:
            options = [[_led(way, wholly=not is_led) for way in option] for option in options]
        return options, mixes and not is_led

    def _count(self, text: str, usual: int, is_one: bool) -> tuple[int, str]:
        """DBA's lists write "3x4Bd" for three elements of four figures, so a bare "4Bd" has two readings."""
        is_own = any(text.partition(" ")[2].lower().startswith(name.lower()) for name in self._own)
        if found := re.fullmatch(r"(\d+) (.*)" if is_own else r"(\d+)(?: ?[xX] ?| (?!\d+ )|$)(.*)", text):
            digits, rest = found.groups()
        elif found := re.fullmatch(r"(\D.*?)(?:(?<=[ )])[xX] ?|: ?)(\d+)", text):
            rest, digits = found.groups()
        elif re.match(r"\d+ ", text):
            raise ValueError(f"{quoted(text)} has two numbers; put a comma between entries, as in {EXAMPLE}")
        elif found := re.fullmatch(r"(\d+)([^\W\d].*)", text):
            if not re.fullmatch("[1-8]", found[1]) or not (is_one or self._counts_figures):
                both = (
                    f'"{found[1][:9]} {found[2][:40]}" for so many elements, or "1x{found[2][:40]}" for one'
                )
                raise ValueError(f"{quoted(text)} could count figures or elements; write {both}")
            if not is_one:
                self._note(f"{quoted(text)} is one element of {found[1]} figures")
            return usual, text
        else:
            return usual, text
        _require_few(int(digits[:10]), f"{quoted(text)} is")
        return int(digits), rest

    def _types_in_brackets(self, text: str) -> str | None:
        """The book prints "hoplites (Sp)" and "General (3Kn or Cv)", and a group has nothing before it."""
        found = re.fullmatch(r"([^()]*)\((.*)\)", text.strip())
        if not found or not found[1].strip():
            return found and found[2]
        is_short = re.search(r"\d|\b[A-Z]\w{1,2}\b", found[1]) is not None
        with suppress(ValueError):
            self._item(re.sub(rf"^{_FIGURES} ?", "", re.split(r"/|\bor\b", found[2])[0].strip()), text, False)
            return None if is_short else found[2]
        return None

    def _item(self, text: str, entry: str, is_general: bool) -> Item:
        training = {bool(regular) for regular in _TRAINING.findall(text)}
        rest = re.sub(r"\( *\)", "", _TRAINING.sub(" ", text)).strip()
        if (initial := _INITIAL.match(rest)) and not training and rest.partition("(")[0] not in self._own:
            training, rest = {initial[1] == "R"}, rest[1:]
        if len(training) > 1:
            raise ValueError(f"{quoted(entry)} is both regular and irregular; keep one")
        for label in filter(_is_a_label, re.findall(r"\([^()]*\)", rest)):
            self._note(f"the label {quoted(label)} changes nothing")
            rest = rest.replace(label, "").strip()
        rest, rides = re.subn(rf"(?i)^mtd[-. ]+(?:{_FIGURES})?", "", rest)
        if rides:
            self._note("mounted infantry move and fight as foot")
        if "+" in rest:
            raise ValueError(
                f"{quoted(entry)} has two entries in one; put a comma between them, as in {EXAMPLE}"
            )
        if re.search(r"\d", rest):
            raise ValueError(f"{quoted(entry)} has two numbers; put a comma between entries, as in {EXAMPLE}")
        if not rest and not is_general:
            raise ValueError(f"{quoted(entry)} names no troop type; write entries like {EXAMPLE}")
        label, grade = graded(rest, self._own) if rest else ("", "O")
        if label == "WWg" and BOOK_NAMES.get(rest.lower()) == label:
            self._note(f"{quoted(rest)} fights as a war wagon")
        return Item(label, grade, training.pop() if training else None)

    def _note(self, note: str) -> None:
        self.notes += [note] * (note not in self.notes)


def merged(items: Iterable[Item]) -> list[Item]:
    counts = Counter[Item]()
    for item in items:
        counts[item._replace(count=1)] += item.count
    return [item._replace(count=count) for item, count in counts.items()]


def _is_a_label(bracket: str) -> bool:
    """What may be a count, or a grade that is cut short or misspelt, must be read or refused."""
    word = bracket.strip("( .)").lower()
    is_a_grade = nearest(word, GRADES.values()) or any(name.startswith(word) for name in GRADES.values())
    return len(word) > 1 and not is_a_grade and not re.search(r"[\d+]", word)


def _require_few(count: int, subject: str) -> None:
    if count > MAX_ELEMENTS:
        raise ValueError(f"{subject} past the limit; a side has at most {MAX_ELEMENTS} elements")


def _split(text: str, mark: str) -> list[str]:
    """Splits where no bracket is open. A bracket that is never closed ends with its line."""
    parts, depth = [""], 0
    for at, piece in enumerate(re.split(f"(?i)([()]|{mark})", text)):
        depth = 0 if piece == "\n" else max(0, depth + (piece == "(") - (piece == ")"))
        if at % 2 and piece not in "()" and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


def _size(way: Way) -> int:
    return sum(item.count for item in way)


def _times(way: Way, count: int) -> Way:
    _require_few(_size(way) * count, "a group in brackets is")
    return tuple(item._replace(count=item.count * count) for item in way)


def _led(way: Way, *, wholly: bool) -> Way:
    if wholly or _size(way) < 2:
        return tuple(item._replace(general=True) for item in way)
    return (way[0]._replace(count=1, general=True), way[0]._replace(count=way[0].count - 1), *way[1:])


def _choices_among(options: Sequence[Choice], mixes: bool) -> list[Choice]:
    ways = [way for option in options for way in option]
    size = _size(ways[0])
    if mixes and len(ways) > 1 and size and all(len(way) == 1 and _size(way) == size for way in ways):
        return [[(item._replace(count=1),) for (item,) in ways]] * size
    return [ways]


def _ways(choices: Sequence[Choice]) -> Iterator[Way]:
    for picks in islice(product(*choices), _MOST_WAYS):
        yield tuple(merged(item for way in picks for item in way))
