"""Dotted paths into a scenario's plain values. A list's item is reached by its position, its name, or `*` for all."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from aleator._errors import ScenarioError, blamed_on, mend, quoted
from aleator._scenario.values import squash, structured

Fold = Callable[[str], str]
"""It gives the same for any two spellings of a key."""

_DEEPEST = 12
_STAND_INS_FOR_A_NAME = ("rank", "race", "kind", "type")


def expanded(data: object, path: str, fold: Fold) -> list[str]:
    """Gives each path that this one stands for, with positions in place of names and stars."""
    parts = _parts_of(path)
    with blamed_on(path):
        return [".".join(each) for each in _expanded(data, parts, fold)]


def _expanded(holder: object, parts: Sequence[str], fold: Fold) -> Iterator[list[str]]:
    if not parts:
        yield []
    elif isinstance(holder := structured(holder), list):
        # A name may have a dot in it.
        lengths = () if parts[0].isdigit() or parts[0] == "*" else range(len(parts), 1, -1)
        used = next(
            (n for n in lengths if "*" not in parts[:n] and _named(holder, ".".join(parts[:n]), fold)), 1
        )
        places = (
            range(len(holder))
            if parts[0] == "*" and holder
            else [_key_in(holder, ".".join(parts[:used]), fold)]
        )
        for place in map(int, places):
            yield from ([str(place), *rest] for rest in _expanded(holder[place], parts[used:], fold))
    elif parts[0] == "*":
        raise ScenarioError("* stands for every item of a list, and there is no list here; give a key")
    else:
        inner = holder.get(_key_in(holder, parts[0], fold)) if isinstance(holder, dict) else None
        yield from ([parts[0], *rest] for rest in _expanded(inner, parts[1:], fold))


def set_path(data: object, path: str, value: object, fold: Fold) -> tuple[Any, str | int]:
    """Sets the value, and gives the table or list that holds it, with its key there.

    Missing tables are made on the way: whether their keys are known is for the scenario's own check to say.
    """
    *parts, last = _parts_of(path)
    holder: Any = data
    with blamed_on(path):
        for part in parts:
            key = _key_in(holder, part, fold)
            # An earlier change may have given this list or table as text.
            holder[key] = structured(holder.get(key, {}) if isinstance(holder, dict) else holder[key])
            holder = holder[key]
        key = _key_in(holder, last, fold)
    holder[key] = _plain_copy(value)
    return holder, key


def value_at(data: Any, path: str, fold: Fold) -> Any:
    with blamed_on(path):
        for part in path.split("."):
            if data is not None:
                key = _key_in(data, part.strip(), fold)
                data = data.get(key) if isinstance(data, dict) else data[key]
    return data


def name_of(item: object) -> str | None:
    """It is what people call a list's item."""
    keys = ("name", *_STAND_INS_FOR_A_NAME)
    return next((str(item[key]) for key in keys if item.get(key)), None) if isinstance(item, dict) else None


def _parts_of(path: str) -> list[str]:
    parts = [part.strip() for part in path.split(".")]
    if not all(parts) or len(parts) > _DEEPEST:
        raise ScenarioError(f"{quoted(path)} is not a path; write one like attacker.troops.0.men")
    return parts


def _plain_copy(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(value, Mapping):
        return {key: _plain_copy(item) for key, item in value.items()}
    return [_plain_copy(item) for item in value] if isinstance(value, list | tuple) else value


def _named(items: list[object], name: str, fold: Fold) -> list[int]:
    """An item's own name comes before any that stands in for one."""
    tables = {at: item for at, item in enumerate(items) if isinstance(item, dict) and squash(name)}
    for keys, spelt in ((("name",), squash), (_STAND_INS_FOR_A_NAME, fold)):
        wanted = spelt(name)
        if found := [
            at for at, item in tables.items() if any(spelt(str(item.get(key, ""))) == wanted for key in keys)
        ]:
            return found
    return []


def _key_in(holder: object, part: str, fold: Fold) -> str | int:
    if isinstance(holder, dict):
        return next((key for key in holder if fold(str(key)) == fold(part)), part)
    if not isinstance(holder, list):
        raise ScenarioError(f"the value {quoted(holder)} has no part {quoted(part)}; end the path before it")
    if not holder:
        raise ScenarioError(f"there is no position {quoted(part)} in an empty list; set the whole list")
    if part in map(str, range(len(holder))):
        return int(part)
    found = _named(holder, part, fold)
    if len(found) == 1:
        return found[0]
    if found:
        raise ScenarioError(
            f"{quoted(part)} fits more than one item; use a position: {' or '.join(map(str, found))}"
        )
    names = [name for name in dict.fromkeys(map(name_of, holder)) if name]
    if names and not part.lstrip("-").isdigit():
        raise ScenarioError(f"nothing in this list is named {quoted(part)}; {mend(part, names[:200])}")
    raise ScenarioError(f"there is no position {quoted(part)} in this list; use 0 to {len(holder) - 1}")
