"""Checks the layers that import-linter cannot see: those of the C++, and imports of the public package."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parent.parent

# A file may include only from its own folder's layer and those before it. A * is any one system.
LAYERS = (
    "core/common",
    "core/*",
    "core/campaigns",
    "core/campaigns/*",
    "sim",
    "sim/registry",
    "sim/*",
    "sim/include",
    "bindings",
)
LISTS_OF_SYSTEMS = ("sim/registry/systems.cpp", "sim/include/aleator/aleator.hpp")


def folders_in(parent: str) -> set[str]:
    return {path.name for path in (ROOT / parent).iterdir() if any(path.rglob("*.?pp"))}


BATTLES = folders_in("core") - {"common", "campaigns"}
SYSTEMS = BATTLES | folders_in("core/campaigns")
SYSTEM_NAME = re.compile("|".join(rf"(?:(?<![A-Za-z]){name}|{name.title()})(?![a-z])" for name in SYSTEMS))


def place_of(path: str) -> tuple[int, str | None]:
    """A file's layer, and its system if it has one."""
    folders = path.split("/")[:-1]
    system = next((name for name in folders if name in SYSTEMS), None)
    general = "/".join("*" if name == system else name for name in folders) + "/"
    layer = max((each for each in LAYERS if general.startswith(f"{each}/")), key=len)
    return LAYERS.index(layer), system


def cpp_faults(path: str, line: str) -> Iterator[str]:
    layer, system = place_of(path)
    if included := re.match(r'#include ["<]((?:core|sim|bindings)/.*)[">]', line):
        other_layer, other_system = place_of(included[1])
        if other_layer > layer:
            yield f"{included[1]} is in a higher layer"
        if (
            system
            and other_system not in (None, system)
            and (system in BATTLES or other_system not in BATTLES)
        ):
            yield f"{included[1]} is another system's, and only a campaign may use a battle system"
    if not system and path not in LISTS_OF_SYSTEMS and (named := SYSTEM_NAME.search(line.partition("//")[0])):
        yield f"shared code names the system {named[0]}"


def python_faults(path: str, line: str) -> Iterator[str]:
    """import-linter takes `from aleator import _core` for one of these, so it must pass over them all."""
    if re.match(r"\s*(import aleator\b(?!\.)|from aleator import (.*, )?[^_])", line):
        yield "the public names are for users; import from the module that defines this one"


def faults() -> Iterator[str]:
    for pattern, check in (("*.[ch]pp", cpp_faults), ("*.py", python_faults)):
        for file in sorted(
            file for top in ("core", "sim", "bindings") for file in (ROOT / top).rglob(pattern)
        ):
            path = file.relative_to(ROOT).as_posix()
            for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
                yield from (f"{path}:{number}: {fault}" for fault in check(path, line))


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
