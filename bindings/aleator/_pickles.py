"""Keeps old pickles loadable. They name private modules of release 0.1.0, which are made here when asked for."""

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from aleator import _results

# Each old name stands for that module and all below it. The longest name that fits is used.
_MOVED = {
    "_bench": "aleator",
    "_campaign.view": "aleator._systems.common.view",
    "_combat": "aleator",
    "_lab": "aleator",
    "_results": "aleator._result_classes",
    "_scenario.base": "aleator",
    "_scenario.load": "aleator",
    "_sheets": "aleator",
    "_sheets.profiles": "aleator._systems.ars.units.profiles",
    "_trials": "aleator",
    "_verbs": "aleator",
}
_SYSTEMS = {
    "_ars": "ars",
    "_britannia": "britannia",
    "_britannia.battle": "britannia-battle",
    "_conquest": "conquest",
    "_dba": "dba",
    "_emperors": "four-emperors",
    "_excidio": "de-excidio",
}


class _OldTable:
    """Stands for any table inside an old scenario, and only holds its values until the scenario checks them."""

    def __setstate__(self, state: dict[str, dict[str, object]]) -> None:
        vars(self).update((key, value) for key, value in state["__dict__"].items() if value is not None)


def _attribute(old: str, name: str) -> object:
    if old in _MOVED and not name.startswith("_"):
        return getattr(import_module(_MOVED[old]), name)
    if old in _SYSTEMS and name[:1].isupper():
        from aleator._systems.base import system_named

        system = system_named(_SYSTEMS[old])
        if name.endswith("Scenario"):
            return system.scenario_type
        return type(system.view) if name.endswith("View") else _OldTable
    raise AttributeError(f"module 'aleator.{old}' has no attribute {name!r}")


class _OldModules:
    """An import finder and loader. It is asked last, so only a failing import reaches it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        fits = [old for old in _MOVED | _SYSTEMS if f"{name}.".startswith(f"aleator.{old}.")]
        if not fits:
            return None
        return ModuleSpec(name, self, loader_state=max(fits, key=len), is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _answering(ModuleType(spec.name), spec.loader_state)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _answering(module: ModuleType, old: str) -> ModuleType:
    vars(module)["__getattr__"] = partial(_attribute, old)
    return module


def keep_old_names() -> None:
    sys.meta_path.append(_OldModules())
    _answering(
        _results, "_results"
    )  # A package now bears this old name, so the finder is never asked for it.
