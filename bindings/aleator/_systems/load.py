"""Finds a scenario, and hands it to its system."""

import json
import os
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal, TypeAlias, TypeVar, overload

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, core_refusals, mend, quoted
from aleator._scenario.files import FOLDER, read_file
from aleator._scenario.values import choose, squash
from aleator._systems.base import Changes, Scenario, system_named

Source: TypeAlias = Scenario | Mapping[str, object] | str | os.PathLike[str]
Play: TypeAlias = Literal["script", "search"] | Mapping[str, object]
Effort: TypeAlias = float | Mapping[str, float]
ScenarioT = TypeVar("ScenarioT", bound=Scenario)

_EXAMPLES = Path(__file__).parent.parent / "examples"
EXAMPLE_SHEET = _EXAMPLES / "batch.csv"


@overload
def load(source: Source) -> Scenario: ...
@overload
def load(source: Source, kind: type[ScenarioT]) -> ScenarioT: ...
def load(source: Source, kind: type[Scenario] = Scenario) -> Scenario:
    """Reads and checks a TOML or JSON file, the name of a built-in example, or a dict.

    With a `kind`, such as `ArsScenario`, a type checker knows its keys, and any other system's is refused.
    """
    if not (isinstance(kind, type) and issubclass(kind, Scenario)):
        raise ScenarioError(
            f"kind: {quoted(kind)} is not a class of scenario; give one such as aleator.ArsScenario"
        )
    if not isinstance(scenario := _read(source), kind):
        raise ScenarioError(
            f"system: {quoted(scenario.system)} is not that of {kind.__name__}; name its own class"
        )
    return scenario


def _read(source: Source) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if isinstance(source, Mapping):
        return _from_values(source)
    if not isinstance(source, str | os.PathLike):
        raise ScenarioError(f"{quoted(source)} is not a scenario; give a path, an example's name or a dict")
    with blamed_on(os.fspath(source)[:300]):
        path = _find(source)
        before = FOLDER.set(path.parent)
        try:
            return _from_values(read_file(path))
        finally:
            FOLDER.reset(before)


def load_changed(
    source: Source, changes: Changes | None, play: Play | None = None, effort: Effort | None = None
) -> Scenario:
    """`play` and `effort` set every seat, or those that they name. `changes` come after them."""
    scenario = load(source)
    players: dict[str, object] = {}
    for key, given in {"play": play, "effort": effort}.items():
        if given is not None:
            players |= (
                {f"{key}.{seat}": each for seat, each in given.items()}
                if isinstance(given, Mapping)
                else {key: given}
            )
    if any(map(callable, players.values())):
        raise ScenarioError("play: a policy plays only in odds and in a game's advance; use one of those")
    changes = {} if changes is None else changes
    # They are checked together, since a change may add the seat that `play` names.
    both = {**players, **changes} if isinstance(changes, Mapping) else changes
    with blamed_on_source(source):
        return scenario if both == {} else scenario.set(both)


def blamed_on_source(source: Source) -> AbstractContextManager[None]:
    return blamed_on(os.fspath(source)) if isinstance(source, str | os.PathLike) else nullcontext()


def system_modules(name: str) -> list[ModuleType]:
    """Imports the module of this name from each system that has one, such as `commands`."""
    here = Path(__file__).parent
    packages = (system.replace("-", "_") for system in _core.SYSTEMS)
    return [
        import_module(f"aleator._systems.{package}.{name}")
        for package in packages
        if any((here / package / file).exists() for file in (f"{name}.py", f"{name}/__init__.py"))
    ]


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_EXAMPLES.glob("*.toml"))}


def example(name: str) -> Path | None:
    return next((path for known, path in examples().items() if squash(known) == squash(name)), None)


def as_it_was(source: Source, engine: int | None) -> Source:
    """An example that has changed gets back the data that it had under this engine. Any other source is itself."""
    if engine is None or not isinstance(source, str | os.PathLike):
        return source
    with blamed_on_source(source):
        path = _find(source)
    earlier = json.loads((_EXAMPLES / "earlier.json").read_bytes()).get(path.stem)
    is_changed = path.parent == _EXAMPLES and earlier and engine <= earlier["until"]
    return load(source).set(earlier["set"]) if is_changed else source


def _find(source: str | os.PathLike[str]) -> Path:
    """A file wins over an example of the same name, but a folder does not."""
    name = os.fspath(source)
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises for an unknown user
    exists = os.path.exists(path)  # noqa: PTH110 - Path.exists raises for an impossible name
    if exists and not path.is_dir():
        return path
    if path.name == name and (found := example(name)):
        return found
    if exists:
        raise ScenarioError("this is a folder; name a scenario file in it")
    raise ScenarioError(f"there is no such file or example; {mend(name, examples())}")


def _from_values(values: Mapping[str, object]) -> Scenario:
    named = [value for key, value in values.items() if squash(str(key)) == "system"]
    if not named:
        raise ScenarioError(
            f'system: this key is missing; start the scenario with system = "{next(iter(_core.SYSTEMS))}"'
        )
    with blamed_on("system"), core_refusals():
        system = choose(named[0], tuple(_core.SYSTEMS))
    return system_named(system).scenario_type._checked(values)
