"""Troop types and lines of elements, as people write them."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, get_args

from pydantic import BeforeValidator, ValidationInfo

from aleator._errors import mend, quoted
from aleator._scenario.values import FrozenDict, singular, squash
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

_BY_SPELLING = {singular(word): label for label, name in FULL_NAMES.items() for word in (label, name)}

BOOK_NAMES = {
    name: label
    for label, names in {
        "Cv": "lch lightchariot",
        "Kn": "hch heavychariot",
        "LH": "lcm lightcamel lightcamelry",
        "Bw": "lb longbow",
        "Ax": "aux auxiliary auxiliarie",
        "WWg": "lit litter cp commandpost cwg commandwagon",
    }.items()
    for name in names.split()
}
"""The books' other kinds of troops, and the types that they fight as."""

OwnTypes = Mapping[str, core.TroopType]
"""A scenario's own troop types, and the built-in ones that they are like."""

NO_OWN_TYPES: OwnTypes = FrozenDict()


def is_built_in(name: str) -> bool:
    return singular(name) in _BY_SPELLING


def label_of(value: object, own: OwnTypes = NO_OWN_TYPES) -> str:
    """A type's own abbreviation, or `Cb`, or the name of one of the scenario's own."""
    if label := _BY_SPELLING.get(singular(str(value))) or {singular(name): name for name in own}.get(
        singular(str(value))
    ):
        return label
    raise ValueError(f"{quoted(value)} is not a troop type; {mend(str(value), [*FULL_NAMES, *own])}")


def _listed_label(value: object, own: OwnTypes) -> str:
    is_own = singular(str(value)) in map(singular, own)
    return label_of(value if is_own else BOOK_NAMES.get(singular(str(value)), value), own)


def type_of(label: str, own: OwnTypes = NO_OWN_TYPES) -> core.TroopType:
    """The built-in type that it is, or is like."""
    return "Bw" if label == "Cb" else own.get(label) or TYPES[TYPES.index(label)]


def name_in_core(label: str) -> str:
    return "Bw" if label == "Cb" else label


def grade_of(value: object) -> core.Grade:
    word = squash(str(value))
    for grade, name in GRADES.items():
        if word in {grade.lower(), name}:
            return grade
    raise ValueError(f"{quoted(value)} is not a grade; use S, O, I or F")


def graded(value: object, own: OwnTypes = NO_OWN_TYPES) -> tuple[str, core.Grade]:
    """The label and the grade in "Bd(S)", "Blades (superior)", "Bd S" or "BdS"."""
    text = str(value).strip()
    if found := re.fullmatch(r"([^()]+)\(([^()]*)\)", text) or re.fullmatch(r"(.+) ([OSIFosif])", text):
        return _listed_label(found[1].strip(), own), grade_of(found[2])
    if text[-1:] in GRADES and text[:-1].casefold() in map(str.casefold, FULL_NAMES) and text not in own:
        return label_of(text[:-1]), grade_of(text[-1])
    return _listed_label(text, own), "O"


def with_grade(label: str, grade: str) -> str:
    return label if grade == "O" else f"{label}({grade})"


def _tidy_line(line: object, own: OwnTypes) -> str:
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
        elements += [with_grade(*graded(name or word, own)) + star] * int(times or 1)
    return " ".join(elements)


def knowing_own_types(read: Callable[[object, OwnTypes], object]) -> BeforeValidator:
    def validate(value: object, info: ValidationInfo) -> object:
        return read(value, info.context or NO_OWN_TYPES)

    return BeforeValidator(validate)


Label = Annotated[str, knowing_own_types(_listed_label)]
Grade = Annotated[core.Grade, BeforeValidator(grade_of)]
GradedLabel = Annotated[str, knowing_own_types(lambda value, own: with_grade(*graded(value, own)))]
TroopType = Annotated[core.TroopType, BeforeValidator(lambda value: type_of(label_of(value)))]
Elements = Annotated[str, knowing_own_types(_tidy_line)]
