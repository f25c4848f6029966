"""Value types that take what people type: "1,000", "Yes", "Team Leader"."""

import math
import numbers
import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, NoReturn, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator

from aleator._errors import mend, quoted
from aleator._io.unicode import normalized, words_of
from aleator._scenario.files import AMBIGUOUS_NUMBER, parse

MAX_NAME_LENGTH = 200
_FITS_CPP = 1_000_000_000

GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_' ]\d{3})+(\.\d*)?")
DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_FLAGS = {"true": True, "yes": True, "y": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "n": False, "off": False, "0": False}

K = TypeVar("K")
V = TypeVar("V")


def squash(word: str) -> str:
    """Drops a word's case, spaces and punctuation, and spells "-ised" as "-ized"."""
    return "".join(words_of(unicodedata.normalize("NFKC", word).casefold())).replace("ised", "ized")


def singular(word: str) -> str:
    """It is squashed, and without a plural's s."""
    return squash(word).removesuffix("s")


def is_none(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in {"none", "null", "-", ""})


def number(value: object) -> Decimal:
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip().replace("\u2212", "-")
        if AMBIGUOUS_NUMBER.fullmatch(text):
            decimal = text.rstrip("0").rstrip(".") if text.endswith("0") else f"{text}0"
            raise ValueError(f"{text} can be read two ways; write {text.replace('.', '')} or {decimal}")
        if GROUPED.fullmatch(text):
            text = re.sub(r"[^\d.+-]", "", text)
        if len(text) < 100 and DECIMAL.fullmatch(text):
            return Decimal(text)
    elif isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool):
        if isinstance(value, numbers.Integral) or float(value).is_integer():
            return Decimal(int(value))  # type: ignore[arg-type]
        if math.isfinite(value):
            # This drops the noise in 0.1 + 0.2, and in a NumPy float32.
            return Decimal(f"{float(value):.{6 if getattr(value, 'itemsize', 8) < 8 else 15}g}")
    raise ValueError(f"{quoted(value)} is not a number; write it in digits, such as 3 or 1,000")


def whole_number(value: object, least: int = -_FITS_CPP, most: int = _FITS_CPP) -> int:
    """The default range only keeps a number fit for the C++ side, which states the real one."""
    exact = number(value)
    if exact != exact.to_integral_value():
        raise ValueError(f"{quoted(value)} is not a whole number; round it")
    if not least <= exact <= most:
        allowed = "a far smaller number" if least == -_FITS_CPP else f"{least:,} to {most:,}"
        raise ValueError(f"{quoted(value)} is out of range; use {allowed}")
    return int(exact)


def whole(least: int, most: int) -> BeforeValidator:
    return BeforeValidator(lambda value: whole_number(value, least, most))


def percentage(least: int, most: int) -> BeforeValidator:
    return BeforeValidator(lambda value: whole_number(str(value).rstrip("% "), least, most))


def money(least: float, most: int) -> BeforeValidator:
    def read(value: object) -> float:
        amount = number(value)
        if not least <= float(amount) <= most:
            raise ValueError(f"{quoted(value)} is out of range; use {least:,} to {most:,}")
        if amount * 100 % 1:
            raise ValueError(f"{quoted(value)} is not in whole hundredths; use {amount:.2f}")
        return float(amount)

    return BeforeValidator(read)


def choose(value: object, choices: tuple[str, ...]) -> str:
    word = squash(str(value))
    for choice in choices:
        if word in {squash(choice), squash(choice) + "s"}:
            return choice
    raise ValueError(f"{quoted(value)} is not known; {mend(str(value), choices)}")


def one_of(literal: object, **synonyms: str) -> BeforeValidator:
    return BeforeValidator(lambda value: synonyms.get(squash(str(value))) or choose(value, get_args(literal)))


def _flag(value: object) -> bool:
    try:
        return _FLAGS[str(value).strip().lower()]
    except KeyError:
        raise ValueError(f"{quoted(value)} is neither true nor false; use one of those") from None


def text(value: object) -> str:
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise ValueError(f"{quoted(value)} is not text; put it in quotes")
    if re.search("[\ud800-\udfff]", str(value)):
        raise ValueError(f"{quoted(value)} has half of a character, as a cut emoji does; type it again")
    stripped = normalized("NFC", str(value)).replace("\u00a0", " ").strip()
    if len(stripped) > MAX_NAME_LENGTH:
        raise ValueError(f"{quoted(value)} is too long; use at most {MAX_NAME_LENGTH} characters")
    return stripped


def structured(value: object) -> object:
    """Reads a list or table that is given as text, as on the command line."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        return parse(f"value = {value}")["value"]
    return value


def listed(most: int, noun: str, least: int = 0) -> BeforeValidator:
    """One table stands for a list of one."""

    def read(value: object) -> object:
        value = structured(value)
        if isinstance(value, Mapping):
            return [value]
        if not isinstance(value, list | tuple):
            raise ValueError(f"{quoted(value)} is not a list; write the {noun} between [ and ]")
        if not least <= len(value) <= most:
            allowed = most if least == most else f"{least} to {most}"
            raise ValueError(f"a list of {len(value):,} {noun} will not do; use {allowed}")
        return value

    return BeforeValidator(read)


def parted(separators: str) -> BeforeValidator:
    """One text stands for a list of the names between these characters."""

    def read(value: object) -> object:
        value = structured(value)
        if not isinstance(value, str):
            return value
        return [name for name in re.split(f"[{separators}]", value) if name.strip()]

    return BeforeValidator(read)


def degrees(value: object, most: int) -> float:
    # 41.250 is a latitude, and never forty-one thousand.
    found = float(number(f"{value}0" if isinstance(value, str) and "." in value else value))
    if abs(found) > most:
        raise ValueError(f"{quoted(value)} is out of range; use -{most:,} to {most:,}")
    return found


class FrozenDict(dict[K, V]):
    """Keeps a scenario's tables of names as immutable as the rest of it."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a scenario cannot be changed; use its set() method")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (dict(self),)


FROZEN = AfterValidator(FrozenDict)

# TOML and the command line have no null.
OR_NONE = BeforeValidator(lambda value: None if is_none(value) else value)

Whole = Annotated[int, BeforeValidator(lambda value: whole_number(value))]
Percent = Annotated[
    int, BeforeValidator(lambda value: whole_number(value.rstrip("% ") if isinstance(value, str) else value))
]
Flag = Annotated[bool, BeforeValidator(_flag)]
Text = Annotated[str, BeforeValidator(text)]
