"""Reads a post back, after a forum, a chat program and a clipboard have each had their way with it."""

import html
import re
import unicodedata
from collections.abc import Iterable

from aleator._posts.boxes import defused

_ENTITY = re.compile(r"&#?\w{1,8};")
# Spacing, marks of quoting, and characters without width.
IGNORED = re.compile(r"[\s>|\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]+")
TYPESET = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212\u2192", "-")
    | {"\u2026": "..."}
)
BOX = re.compile(r"\{([A-Z][a-z]{1,10})(,message\d{1,7}of\d{1,7})?\}([^{]*)(\{end\})?")
# Between digits, this unseen mark makes 150 read as 051.
REVERSING = re.compile(r"(?<=\d)[ ,.\u00a0\u00ad\u200b-\u200d\u2060\ufeff]{0,9}\u200f(?=[^\w\n]{0,9}\d)")
# Normalizing takes quadratic time on a long run of accents, so it is done a little at a time.
NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,64}")
_LONGEST_QUOTE = 300
_LONGEST_WORD = 30  # Some forums put spaces into longer ones.


def _plain(text: str) -> str:
    decomposed = NOT_ASCII.sub(lambda found: unicodedata.normalize("NFD", found[0]), text)
    return IGNORED.sub("", decomposed).translate(TYPESET)


def _words(line: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_plain, line.split())))


def folded(lines: Iterable[str]) -> str:
    """What is left of our own lines when they are posted and read back."""
    return _plain("".join(map(defused, lines)))


class Pasted:
    """Text with its spacing gone, and the boxes in it. Whatever lies between the boxes is passed over."""

    def __init__(self, text: str) -> None:
        self._as_pasted = REVERSING.sub("\ufffd", _ENTITY.sub(lambda found: html.unescape(found[0]), text))
        self.text = _plain(self._as_pasted)
        self._starts: dict[tuple[str, ...], int] = {}
        self.unclosed: set[str] = set()
        """The boxes that do not run to an `{end}`."""

        for found in BOX.finditer(self.text):
            self._starts.setdefault(found.groups()[:3], found.start(3))  # A reply may quote a box again.
            if not found[4]:
                self.unclosed.add(found[1])

    def pieces(self, name: str) -> list[str]:
        return [inside for box, _, inside in self._starts if box == name]

    def inside(self, name: str) -> str:
        return "".join(self.pieces(name))

    def respaced(self, lines: Iterable[str]) -> str | None:
        """One of these lines of ours that is here whole, but with other spaces in it."""
        true = {_words(defused(line)): line for line in lines}
        joined = {
            "".join(words): line for words, line in true.items() if max(map(len, words)) <= _LONGEST_WORD
        }
        pasted = map(_words, dict.fromkeys(self._as_pasted.splitlines()))
        return next(filter(None, (joined.get("".join(words)) for words in pasted if words not in true)), None)

    def line_at(self, name: str, at: int) -> tuple[str, bool]:
        """The pasted line that has this character of `inside(name)`, and whether that starts a line or box."""
        for (box, _, inside), start in self._starts.items():
            if box == name and at < len(inside):
                line, starts_line = self._line_at(start + at)
                return line, starts_line or at == 0
            at -= len(inside) * (box == name)
        return "", True

    def _line_at(self, at: int) -> tuple[str, bool]:
        for line in self._as_pasted.splitlines():
            size = len(_plain(line))
            if at < size:
                near = at * len(line) // size if len(line) > _LONGEST_QUOTE else 0
                start = max(0, near - _LONGEST_QUOTE // 2)
                return line[start : start + _LONGEST_QUOTE].lstrip("> \t").strip(), at == 0
            at -= size
        return "", True
