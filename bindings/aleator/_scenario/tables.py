"""The base of every table in a scenario."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from aleator._errors import ScenarioError, mend, printable, quoted
from aleator._scenario.values import squash, structured

AT_THE_TOP = "move it to the top of the file, above every [table]"


class KeyRefusedError(ValueError):
    """A table's refusal of one of its keys."""

    def __init__(self, key: object, why: str) -> None:
        super().__init__(why)
        self.key = key


class Table(BaseModel):
    """A table takes its keys in any case, and with any spaces or hyphens."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    synonyms: ClassVar[Mapping[str, str]] = {}
    """These are other names for keys, squashed."""

    strays: ClassVar[Mapping[str, str]] = {}
    """These keys are often put in the wrong table. Each has a hint at where it goes."""

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, given: object) -> object:
        given = structured(given)
        if isinstance(given, cls):
            return given
        if not isinstance(given, Mapping):
            raise ValueError(f"{quoted(given)} is not a table; write keys and values between {{ and }}")
        keys = _keys_by_spelling(cls)
        table = {}
        for key, value in given.items():
            name = keys.get(squash(str(key)))
            if name is None:
                hint = cls.strays.get(squash(str(key))) or mend(str(key), dict.fromkeys(keys.values()))
                raise KeyRefusedError(key, f"unknown key, with the value {quoted(value)}; {hint}")
            if name in table:
                raise KeyRefusedError(key, f"{name} is given twice; keep one")
            table[name] = value
        return {name: value for name, value in table.items() if value is not None}

    @classmethod
    def _context(cls, data: Mapping[str, object]) -> object:
        """What one key's reader must know of the others, which may not have been read yet."""
        return None

    @classmethod
    def _validated(cls, data: Mapping[str, object]) -> Self:
        try:
            return cls.model_validate(data, context=cls._context(data))
        except ValidationError as error:
            raise ScenarioError(_explain(error)) from None


@cache
def _keys_by_spelling(table: type[Table]) -> dict[str, str]:
    names = {squash(name): field.alias or name for name, field in table.model_fields.items()}
    return names | {other: name for other, name in table.synonyms.items() if name in names.values()}


def each_once(identity: Callable[[str], str], noun: str, most: int) -> BeforeValidator:
    """Refuses two spellings of one name, in a table whose keys are names."""

    def check(table: object) -> object:
        table = structured(table)
        if not isinstance(table, Mapping):
            return table
        if len(table) > most:
            raise ValueError(f"{len(table):,} {noun}s are past the limit; use at most {most}")
        seen: dict[str, object] = {}
        for name in table:
            if (other := seen.setdefault(identity(str(name)), name)) != name:
                raise KeyRefusedError(name, f"this is the same {noun} as {quoted(other)}; keep one")
        return table

    return BeforeValidator(check)


def _explain(error: ValidationError) -> str:
    problems = error.errors(include_url=False)
    problem = next((each for each in problems if each["type"] != "missing"), problems[0])
    place = [str(part) for part in problem["loc"] if part != "[key]"]
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, KeyRefusedError):
        place.append(str(cause.key)[:60])
    if cause is not None:
        why = str(cause)
    elif problem["type"] == "missing":
        why = "this key is missing; add it"
    else:
        why = f"{quoted(problem['input'])} cannot be used: {problem['msg'].lower()}"
    return printable(f"{'.'.join(place)}: {why}" if place else why)
