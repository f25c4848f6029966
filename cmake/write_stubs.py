"""Writes each system's core.pyi from what its C++ declares, so that mypy checks every key against that."""

from __future__ import annotations

from collections.abc import Iterator
from keyword import iskeyword
from pathlib import Path

from aleator import _core, _systems
from aleator._scenario.tables import Table
from aleator._systems.declared import SCALARS

HEADING = '''"""cmake/write_stubs.py writes this file."""
from collections.abc import Callable
from typing import Literal, TypeAlias
from typing_extensions import TypedDict
from aleator import _core
from aleator._scenario.tables import Table as _Table
Roll: TypeAlias = Callable[[int], int]'''

# _core.pyi types these once for every game.
PROTOCOL = {"start", "restore", "state", "pending", "check", "apply", "script", "progress", "deal_afresh"}


def type_lines(name: str, types: dict[str, _core._Entry]) -> Iterator[str]:
    entry = types[name]
    if entry["names"] or entry["alternatives"]:
        yield f"{name}: TypeAlias = " + (" | ".join(entry["alternatives"]) or f"Literal{entry['names']}")
        return
    keys = {member["key"]: member["type"] for member in entry["members"]}
    yield f"{name} = TypedDict({name!r}, {keys}, total=False)"
    for flavour, unsaid in (("Table", ""), ("Changes", " | None")):
        yield f"class {name}{flavour}(_Table):"
        yield "    pass"
        for key, annotation in keys.items():
            bare = annotation.removesuffix(" | None")
            if (
                (bare in SCALARS or bare in types)
                and key.isidentifier()
                and not iskeyword(key)
                and not hasattr(Table, key)
            ):
                typed = bare + flavour * bool(bare in types and types[bare]["members"])
                yield f"    {key}: {typed}{unsaid or annotation.removeprefix(bare)} = ..."


def stub_lines(description: _core._Description) -> Iterator[str]:
    def functions(owner: str, indent: str, *first: str) -> Iterator[str]:
        for each in description["functions"]:
            if each["owner"] == owner and not (owner == "match" and each["name"] in PROTOCOL):
                takes = [*first, *(f"_{at}: {taken}" for at, taken in enumerate(each["takes"]))]
                yield f"{indent}def {each['name']}({', '.join([*takes, '/'] if takes else [])}) -> {each['gives']}: ..."

    yield HEADING
    for name in description["types"]:
        yield from type_lines(name, description["types"])
    yield from (f"{name}: TypeAlias = {of}" for name, of in description["aliases"].items() if name != of)
    yield from (f"{name}: {of}" for name, of in description["constants"].items())
    yield from functions("module", "")
    steps = {each["name"]: each for each in description["functions"] if each["owner"] == "match"}
    if steps:
        state = steps["state"]["gives"] if "state" in steps else "object"
        yield f"class Match(_core.Match[{state}, {steps['apply']['takes'][0]}, Question, Explained]):"
        yield from functions("match", "    ", "self")
    yield f"class Compiled(_core.Compiled[{'Match' if steps else 'None'}]):"
    yield "    pass"
    yield from functions("compiled", "    ", "self")


for system, declared in _core.SYSTEMS.items():
    stub = Path(_systems.__file__).with_name(system.replace("-", "_")) / "core.pyi"
    stub.write_text("".join(f"{line}\n" for line in stub_lines(declared.describe())), "utf-8")
