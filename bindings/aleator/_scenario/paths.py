"""Dotted paths into a scenario's plain values."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel

from aleator._errors import ScenarioError, blamed_on, quoted
from aleator._scenario.values import structured

_DEEPEST = 12


def set_path(data: object, path: str, value: object, fold: Callable[[str], str]) -> tuple[Any, str | int]:
    """Sets the value, and gives the table or list that holds it, with its key there.

    Missing tables are made on the way: whether their keys are known is for the scenario's own check to say.
    """
    parts = [part.strip() for part in path.split(".")]
    if not all(parts) or len(parts) > _DEEPEST:
        raise ScenarioError(f"{quoted(path)} is not a path; write one like attacker.troops.0.men")
    holder: Any = data
    with blamed_on(path):
        for part in parts[:-1]:
            key = _key_in(holder, part, fold)
            # An earlier change may have given this list or table as text.
            holder[key] = structured(holder.get(key, {}) if isinstance(holder, dict) else holder[key])
            holder = holder[key]
        key = _key_in(holder, parts[-1], fold)
    holder[key] = _plain_copy(value)
    return holder, key


def value_at(data: Any, path: str, fold: Callable[[str], str]) -> Any:
    with blamed_on(path):
        for part in path.split("."):
            if data is not None:
                key = _key_in(data, part.strip(), fold)
                data = data.get(key) if isinstance(data, dict) else data[key]
    return data


def _plain_copy(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(value, Mapping):
        return {key: _plain_copy(item) for key, item in value.items()}
    return [_plain_copy(item) for item in value] if isinstance(value, list | tuple) else value


def _key_in(holder: object, part: str, fold: Callable[[str], str]) -> str | int:
    if isinstance(holder, dict):
        return next((key for key in holder if fold(str(key)) == fold(part)), part)
    if not isinstance(holder, list):
        raise ScenarioError(f"the value {quoted(holder)} has no part {quoted(part)}; end the path before it")
    if not holder:
        raise ScenarioError(f"there is no position {quoted(part)} in an empty list; set the whole list")
    if part not in map(str, range(len(holder))):
        raise ScenarioError(f"there is no position {quoted(part)} in this list; use 0 to {len(holder) - 1}")
    return int(part)
