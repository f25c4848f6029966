"""Troop types and lines of elements, as people write them."""

import re
from typing import Annotated, get_args

from pydantic import BeforeValidator

from aleator._errors import mend, quoted
from aleator._scenario.values import squash
from aleator._systems.dba import core

TYPES: tuple[core.TroopType, ...] = get_args(core.TroopType)
MAX_ELEMENTS = core.MAX_ELEMENTS

GRADES: dict[core.Grade, str] = dict(zip(get_args(core.Grade), core.ByGradeChanges.model_fields, strict=True))

# In the order of TYPES.
_FULL_NAMES = [
    *("Knights", "Cavalry", "Light Horse", "Camelry", "Elephants", "Scythed Chariots", "Blades", "Spears"),
    *("Pikes", "Auxilia", "Warband", "Bows", "Psiloi", "Hordes", "Artillery", "War Wagons"),
]
FULL_NAMES: dict[str, str] = dict[str, str](zip(TYPES, _FULL_NAMES, strict=True)) | {"Cb": "Crossbows"}

_BY_SPELLING = {
    squash(word).removesuffix("s"): label for label, name in FULL_NAMES.items() for word in (label, name)
}


def label_of(value: object) -> str:
    """A type's own abbreviation, or `Cb`."""
    if label := _BY_SPELLING.get(squash(str(value)).removesuffix("s")):
        return label
    raise ValueError(f"{quoted(value)} is not a troop type; {mend(str(value), FULL_NAMES)}")


def type_of(label: str) -> core.TroopType:
    return "Bw" if label == "Cb" else TYPES[TYPES.index(label)]


def grade_of(value: object) -> core.Grade:
    word = squash(str(value))
    for grade, name in GRADES.items():
        if word in {grade.lower(), name}:
            return grade
    raise ValueError(f"{quoted(value)} is not a grade; use S, O, I or F")


def graded(value: object) -> tuple[str, core.Grade]:
    """The label and the grade in "Bd(S)", "Blades (superior)", "Bd S" or "BdS"."""
    text = str(value).strip()
    if found := re.fullmatch(r"([^()]+)\(([^()]*)\)", text) or re.fullmatch(r"(.+) ([OSIFosif])", text):
        return label_of(found[1].strip()), grade_of(found[2])
    if text[-1:] in GRADES and text[:-1].casefold() in map(str.casefold, FULL_NAMES):
        return label_of(text[:-1]), grade_of(text[-1])
    return label_of(text), "O"


def with_grade(label: str, grade: str) -> str:
    return label if grade == "O" else f"{label}({grade})"


def _tidy_line(line: object) -> str:
    """Reads "Kn Kn(S)* 3xBw". "3Bw" is refused, since army lists use it for one element of three figures."""
    if isinstance(line, list | tuple):
        line = " ".join(str(word).replace(" ", "") for word in line)
    if not isinstance(line, str):
        raise ValueError(f'{quoted(line)} is not a line of elements; write one like "Kn Kn* Kn"')
    line = re.sub(r"(?i)\b(light|scythed|war|cross) +(?=horse|chariot|wagon|band|bow)", r"\1", line)
    line = re.sub(r"\*(\(\w*\))", r"\1*", re.sub(r" ?\( ?(\w*) ?\)", r"(\1)", line))
    elements: list[str] = []
    for word in re.sub(r"(?<=\d) ?[xX\u00d7] ?", "x", line).replace(",", " ").split():
        times, name, star = re.fullmatch(r"(?:(\d{1,9})x)?(.*?)(\*?)", word).groups()  # type: ignore[union-attr]
        if name[:1].isdigit():
            count = re.match(r"\d*", name)[0]  # type: ignore[index]
            kind = name.removeprefix(count) or "Bw"
            raise ValueError(
                f'{quoted(word)} could count figures or elements; write "{kind}" or "{count}x{kind}"'
            )
        if len(elements) + int(times or 1) > MAX_ELEMENTS:
            raise ValueError(f"{quoted(line)} is past the limit; a side has at most {MAX_ELEMENTS} elements")
        elements += [with_grade(*graded(name or word)) + star] * int(times or 1)
    return " ".join(elements)


Label = Annotated[str, BeforeValidator(label_of)]
Grade = Annotated[core.Grade, BeforeValidator(grade_of)]
GradedLabel = Annotated[str, BeforeValidator(lambda value: with_grade(*graded(value)))]
TroopType = Annotated[core.TroopType, BeforeValidator(lambda value: type_of(label_of(value)))]
Elements = Annotated[str, BeforeValidator(_tidy_line)]
