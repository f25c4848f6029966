"""A system's types, constants and functions, made from what its C++ declares.

cmake/write_stubs.py writes the same names out for mypy. For a C++ struct `Rules` there are:

- `Rules`, the TypedDict of its JSON;
- `RulesTable`, a scenario's table with its keys and their defaults;
- `RulesChanges`, the same table with every key unsaid until it is given.

A table reads numbers, flags, names and tables as people type them. A subclass declares how to read any other key.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model
from typing_extensions import TypedDict

from aleator import _core
from aleator._scenario.tables import Table
from aleator._scenario.values import OR_NONE, Flag, Percent, Text, Whole, one_of, percentage, whole

TABLE_NAME = re.compile(r"(\w+)(Table|Changes)")
SCALARS: dict[str, object] = {"int": Whole, "bool": Flag, "str": Text}


def attributes_of(system: str, module: str, *, checks_ranges: bool = False) -> Callable[[str], Any]:
    """The `__getattr__` of a system's `core` module.

    With `checks_ranges`, its tables refuse a number that is out of range as it was typed, before the core sees it.
    """
    declared = _core.SYSTEMS[system]
    offers, description = declared.offers(), declared.describe()
    types = description["types"]

    @cache
    def attribute(name: str) -> Any:
        if name in offers:
            return offers[name]
        if name in {"Compiled", "Match"}:
            return getattr(_core, name)
        if name in types and types[name]["names"]:
            return Literal[tuple(types[name]["names"])]
        if name in types or name in description["aliases"]:
            return TypedDict(name, {})  # type: ignore[operator]
        if (found := TABLE_NAME.fullmatch(name)) and found[1] in types:
            members = types[found[1]]["members"]
            fields: dict[str, Any] = {
                each["key"]: _field(each, found[2], types, attribute, checks_ranges) for each in members
            }
            return create_model(name, __base__=Table, __module__=module, **fields)
        raise AttributeError(f"{module} has no {name}")

    return attribute


def _field(
    member: _core._Member,
    flavour: str,
    types: dict[str, _core._Entry],
    named: Callable[[str], Any],
    checks_ranges: bool,
) -> tuple[Any, Any]:
    """How a table reads one key, and that key's default."""
    bare, usual = (
        member["type"].removesuffix(" | None"),
        json.loads(member["default"]) if member["default"] else ...,
    )
    reader: Any = Percent if member["percent"] else SCALARS.get(bare, object)
    default = Field(usual if flavour == "Table" else None)
    if checks_ranges and bare == "int" and member["range"]:
        reader = Annotated[int, (percentage if member["percent"] else whole)(*member["range"])]
    elif bare in types and types[bare]["names"]:
        reader = Annotated[named(bare), one_of(named(bare))]
    elif bare in types:
        reader = named(bare + flavour)
        default = Field(default_factory=reader) if flavour == "Table" and usual else Field(None)
    if flavour == "Changes":
        reader = reader | None
    elif bare != member["type"]:
        reader = Annotated[reader | None, OR_NONE]
    return reader, default
