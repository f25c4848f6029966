"""Pieces for reading orders as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from aleator._errors import mend, nearest, quoted
from aleator._scenario.values import squash, whole_number
from aleator._systems.common.chat import plain, without_lead_in

T = TypeVar("T")

NUMBER = r"\d(?:[\d,.' ]*\d)?k?"
_FEW_ENOUGH_TO_LIST = 12


class OrderError(ValueError):
    """Why an order cannot be carried out, and what would work."""


def amount(text: str, most: int = 1_000_000_000) -> int:
    """A whole number from 0, such as "1,000" or "2k"."""
    try:
        if text.lower().endswith("k"):
            return whole_number(text[:-1] + "e3", 0, most)
        return whole_number(text, 0, most)
    except ValueError as error:
        raise OrderError(str(error)) from None


def near_misses(typed: str, words: Iterable[str]) -> list[str]:
    """A slip is of a letter or two, in a word of five or more, and spares the first."""
    alike = [word for word in words if word[:1] == typed[:1] and abs(len(word) - len(typed)) <= 2]
    return difflib.get_close_matches(typed, alike, 6, 0.8) if len(typed) >= 5 else []


class Names(Generic[T]):
    """Finds what a name stands for, in any case, with or without accents, or from an unambiguous start."""

    def __init__(self, noun: str, named: Mapping[str, T]) -> None:
        self._noun, self._named = noun, named
        self._exact = {squash(name): name for name in named}
        self._loose = {name: _bare(name) for name in named}

    @staticmethod
    def numbered(noun: str, names: Iterable[str]) -> "Names[int]":
        return Names(noun, {name: at for at, name in enumerate(names)})

    def get(self, typed: str) -> T | None:
        found = self._matches(typed)
        return self._named[found[0]] if len(found) == 1 else None

    def is_whole(self, typed: str) -> bool:
        return squash(typed) in self._exact or _bare(typed) in self._loose.values()

    def meant_by(self, typed: str, *, guess: bool, cut_short: bool) -> "T | OrderError | None":
        """To `guess` is to take any of a name's words, or a slip, for the name. Several answers make an error."""
        found = self._matches(typed) if cut_short or self.is_whole(typed) else []
        if guess and not found:
            close = near_misses(word := _bare(typed), self._parts)
            found = [
                name for part in ([word] if word in self._parts else close) for name in self._parts[part]
            ]
        meant = {self._named[name]: name for name in found}
        if len(meant) > 1:
            return OrderError(
                f"{quoted(typed)} could be {' or '.join([*meant.values()][:6])}; write the name in full"
            )
        return next(iter(meant), None)

    @cached_property
    def _parts(self) -> dict[str, list[str]]:
        parts: dict[str, list[str]] = {}
        for name in self._named:
            words = re.split(r"[\s_]+", name)
            runs = (" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
            for part in {bare for run in runs if len(bare := _bare(run)) >= 3}:
                parts.setdefault(part, []).append(name)
        return parts

    def __getitem__(self, typed: str) -> T:
        found = self._matches(typed)
        if len(found) == 1:
            return self._named[found[0]]
        if found:
            raise OrderError(f"{quoted(typed)} could be {' or '.join(found[:6])}; write the name in full")
        hint = "check its spelling"
        if nearest(typed, self._named) or 0 < len(self._named) <= _FEW_ENOUGH_TO_LIST:
            hint = mend(typed, self._named)
        raise OrderError(f"there is no {self._noun} named {quoted(typed)}; {hint}")

    def _matches(self, typed: str) -> list[str]:
        if squash(typed) in self._exact:
            return [self._exact[squash(typed)]]
        word = _bare(typed)
        same = [name for name, bare in self._loose.items() if bare == word]
        return same or [
            name for name, bare in self._loose.items() if len(word) >= 4 and bare.startswith(word)
        ]


@lru_cache(4096)
def _bare(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return squash(re.sub(r"(?i)^\W*the\s+", "", "".join(letters)))


class Grammar(Generic[T]):
    """Forms of order. Each is a pattern whose named groups go to a function, which may raise `OrderError`.

    A name may hold a word of the pattern, as "Road to Ruin" does, so every form that fits is tried.
    """

    def __init__(self) -> None:
        self._forms: list[tuple[re.Pattern[str], Callable[..., T]]] = []
        self._examples: list[str] = []

    def form(self, example: str, *patterns: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
        """`<name>` in a pattern takes any words, and `<#name>` a number."""

        def register(read: Callable[..., T]) -> Callable[..., T]:
            self._examples.append(example)
            for pattern in patterns:
                pattern = re.sub(r"<#(\w+)>", lambda slot: f"(?P@{slot[1]}@{NUMBER})", pattern)
                for words in (".+?", ".+"):
                    filled = re.sub(r"(?<!\?P)<(\w+)>", rf"(?P<\1>{words})", pattern)
                    self._forms.append(
                        (re.compile(re.sub(r"@(\w+)@", r"<\1>", f"(?:{filled})[ .!;,]*"), re.I), read)
                    )
            return read

        return register

    def examples(self) -> list[str]:
        return list(self._examples)

    def fits(self, text: str) -> bool:
        """Whether it has the shape of an order, whatever it names."""
        return any(pattern.fullmatch(without_lead_in(text)) for pattern, _ in self._forms)

    def split(self, text: str) -> list[str]:
        """At each semicolon that an order follows. Any other belongs to some free text."""
        first, *rest = text.split(";")
        parts = [first]
        for part in rest:
            if self.fits(part.strip()):
                parts.append(part)
            else:
                parts[-1] += f";{part}"
        return [part.strip() for part in parts if part.strip()]

    def read(self, text: str, *context: object) -> T:
        """Last words such as "thanks" are dropped only if they can be no part of the order."""
        whole, short = without_lead_in(text), plain(text)
        if whole != short:
            with suppress(OrderError):
                return self._read(whole, context)
        return self._read(short, context)

    def _read(self, text: str, context: tuple[object, ...]) -> T:
        refusals = []
        for pattern, read in self._forms:
            if found := pattern.fullmatch(text):
                try:
                    return read(*context, **{k: v for k, v in found.groupdict().items() if v is not None})
                except OrderError as error:
                    refusals.append(error)
        if refusals:
            raise refusals[0]
        verbs = [re.split(r"\W", example)[0] for example in self._examples]
        if verb := nearest(re.split(r"\W", text)[0], verbs):
            like = (
                f'"{example}"' for each, example in zip(verbs, self._examples, strict=True) if each == verb
            )
            raise OrderError(f"this is not understood; write it like {' or '.join(like)}")
        raise OrderError(
            f"this is not an order; start with one of: {', '.join(dict.fromkeys(verbs))}. Put # before a remark"
        )
