import difflib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

# Control codes, and the marks that reorder or break a line.
UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class ScenarioError(ValueError):
    """Bad input. The message names the file, the key, the value and the mend."""


@contextmanager
def blamed_on(source: str) -> Iterator[None]:
    """Puts the name of a file or key in front of any refusal."""
    try:
        yield
    except ScenarioError as error:
        raise ScenarioError(f"{printable(source)}: {error}") from None


@contextmanager
def core_refusals() -> Iterator[None]:
    """The C++ side refuses with a ValueError, whose message already names the key."""
    try:
        yield
    except ScenarioError:
        raise
    except ValueError as error:
        raise ScenarioError(printable(str(error))) from None


def printable(text: str) -> str:
    """Users' text can neither drive the terminal nor forge a line of a report."""
    return UNPRINTABLE.sub(" ", text)


def quoted(value: object) -> str:
    """A value as a scenario file would spell it, cut short if it is long."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError, RecursionError):
        return f"this {type(value).__name__}"
    return printable(text if len(text) <= 60 else text[:57] + "...")


def nearest(word: str, choices: Iterable[str]) -> str | None:
    lowered = {choice.lower(): choice for choice in choices}
    return next(
        (lowered[match] for match in difflib.get_close_matches(word[:100].lower(), lowered, 1, 0.7)), None
    )


def mend(word: str, choices: Iterable[str]) -> str:
    """The nearest match, or else all the choices."""
    choices = list(choices)
    match = nearest(word, choices)
    return f"did you mean {quoted(match)}?" if match else f"use one of: {', '.join(choices)}"
