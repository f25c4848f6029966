"""Troop types and lines of elements, as people write them."""

import re
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from aleator import _core
from aleator._errors import mend, quoted
from aleator._scenario.values import squash

TYPES: list[str] = _core.DBA["troop_types"]
MAX_ELEMENTS: int = _core.DBA["max_elements"]

# In the order of TYPES.
_FULL_NAMES = [
    *("Knights", "Cavalry", "Light Horse", "Camelry", "Elephants", "Scythed Chariots", "Blades", "Spears"),
    *("Pikes", "Auxilia", "Warband", "Bows", "Psiloi", "Hordes", "Artillery", "War Wagons"),
]
FULL_NAMES = dict(zip(TYPES, _FULL_NAMES, strict=True)) | {"Cb": "Crossbows"}

_BY_SPELLING = {
    squash(word).removesuffix("s"): label for label, name in FULL_NAMES.items() for word in (label, name)
}


def label_of(value: object) -> str:
    """A type's own abbreviation, or `Cb`."""
    if label := _BY_SPELLING.get(squash(str(value)).removesuffix("s")):
        return label
    raise ValueError(f"{quoted(value)} is not a troop type; {mend(str(value), FULL_NAMES)}")


def type_of(label: str) -> str:
    return "Bw" if label == "Cb" else label


class Element(NamedTuple):
    label: str
    general: bool = False


def elements_in(line: object) -> list[Element]:
    """Reads "Kn Kn* 3xBw". "3Bw" is refused, since army lists use it for one element of three figures."""
    if isinstance(line, list | tuple):
        line = " ".join(str(word).replace(" ", "") for word in line)
    if not isinstance(line, str):
        raise ValueError(f'{quoted(line)} is not a line of elements; write one like "Kn Kn* Kn"')
    elements: list[Element] = []
    for word in re.sub(r"(?<=\d) ?[xX\u00d7] ?", "x", line).replace(",", " ").split():
        times, name, star = re.fullmatch(r"(?:(\d{1,9})x)?(.*?)(\*?)", word).groups()  # type: ignore[union-attr]
        if name[:1].isdigit():
            raise ValueError(f'{quoted(word)} could count figures or elements; write "Bw" for one, or "3xBw"')
        if len(elements) + int(times or 1) > MAX_ELEMENTS:
            raise ValueError(f"{quoted(line)} is past the limit; a side has at most {MAX_ELEMENTS} elements")
        elements += [Element(label_of(name or word), bool(star))] * int(times or 1)
    return elements


def _tidy_line(line: object) -> str:
    return " ".join(element.label + "*" * element.general for element in elements_in(line))


Label = Annotated[str, BeforeValidator(label_of)]
TroopType = Annotated[str, BeforeValidator(lambda value: type_of(label_of(value)))]
Elements = Annotated[str, BeforeValidator(_tidy_line)]
