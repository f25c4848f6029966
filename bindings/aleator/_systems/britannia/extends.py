"""Lays one scenario's keys over an example's, as an add-on is laid on the board."""

from collections.abc import Mapping
from functools import cache

from aleator._errors import ScenarioError, mend, quoted
from aleator._scenario.files import read_file
from aleator._scenario.values import squash, structured
from aleator._systems.load import example

_BASES = ("britannia", "britannia-ireland")


def flattened(data: Mapping[str, object]) -> Mapping[str, object]:
    """The same scenario, with `extends` and `renames` replaced by all that they stand for."""
    own = {key: value for key, value in data.items() if squash(str(key)) not in {"extends", "renames"}}
    given = {squash(str(key)): value for key, value in data.items()}
    if "extends" not in given:
        return data
    name = next((base for base in _BASES if squash(base) == squash(str(given["extends"]))), None)
    if name is None:
        raise ScenarioError(
            f"extends: {quoted(given['extends'])} is not known; {mend(str(given['extends']), _BASES)}"
        )
    base, renames = _example(name), structured(given.get("renames", {}))
    if not isinstance(renames, Mapping):
        raise ScenarioError(
            f'renames: {quoted(renames)} is not a table; write one like {{ Irish = "Lagin" }}'
        )
    assert isinstance(base["nations"], Mapping)
    nations = {squash(nation): nation for nation in base["nations"]}
    for old, new in renames.items():
        if squash(str(old)) not in nations:
            raise ScenarioError(
                f"renames: there is no nation named {quoted(old)}; {mend(str(old), nations.values())}"
            )
        base = _renamed(base, nations[squash(str(old))], str(new))
    return _laid_over(base, own)


@cache
def _example(name: str) -> Mapping[str, object]:
    path = example(name)
    assert path is not None
    return flattened(read_file(path))


def _renamed(table: Mapping[str, object], old: str, new: str) -> dict[str, object]:
    return {new if key == old else key: _renamed_in(item, old, new) for key, item in table.items()}


def _renamed_in(value: object, old: str, new: str) -> object:
    if isinstance(value, Mapping):
        return _renamed(value, old, new)
    if isinstance(value, list):
        return [_renamed_in(item, old, new) for item in value]
    if isinstance(value, str):
        return ", ".join(new if part == old else part for part in value.split(", "))
    return value


def _laid_over(base: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, object]:
    merged = dict(base)
    spellings = {squash(key): key for key in base}
    for typed, value in changes.items():
        # Each is matched once, so that a key that is given twice is still refused.
        key = spellings.pop(squash(str(typed)), str(typed))
        if isinstance(value, str) and value.strip().lower() == "none" and key in base:
            merged.pop(key, None)
        elif isinstance(value, Mapping) and isinstance(under := base.get(key), Mapping):
            merged[key] = _laid_over(under, value)
        else:
            merged[key] = value
    return merged
