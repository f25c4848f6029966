"""Forms with blanks, which spare the GM the wording of his own lines."""

from collections.abc import Iterable

from typing_extensions import TypedDict


class Blank(TypedDict):
    label: str
    choices: list[str]
    """With none, any text will do."""

    example: str


class Form(TypedDict):
    title: str
    parts: list[str | Blank]
    """Once they are filled in and joined, they make one line."""


def form(title: str, *parts: str | Blank) -> Form:
    return {"title": title, "parts": list(parts)}


def pick(label: str, choices: Iterable[str]) -> Blank:
    return {"label": label, "choices": list(choices), "example": ""}


def fill(label: str, example: str) -> Blank:
    return {"label": label, "choices": [], "example": example}
