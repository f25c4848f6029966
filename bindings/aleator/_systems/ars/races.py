"""The names of races, as people spell them."""

import re
from typing import Any

from aleator import _core
from aleator._scenario.values import squash

BUILT_IN: dict[str, dict[str, Any]] = {race["name"]: race for race in _core.ARS["races"]}

_SPELLINGS = [
    ("elves", "elf"),
    ("dwarves", "dwarf"),
    ("demon", "daemon"),
    ("ork", "orc"),
    ("bret+on+ian?", "bretonnian"),
]

# Names of the armies, and of the peoples. A scenario's own race of the same name comes first.
NICKNAMES = {
    "empire": "men",
    "theempire": "men",
    "human": "men",
    "chao": "chaos-warriors",
    "warriorsofchao": "chaos-warriors",
    "beastsofchao": "beastmen",
    "daemonsofchao": "daemons",
    "chaosdaemon": "daemons",
    "ogrekingdom": "ogres",
    "vampire": "vampire-counts",
}


def stem(name: str) -> str:
    """Equal for "High Elves", "high-elf" and "HighElfs"."""
    word = squash(name)
    for pattern, spelling in _SPELLINGS:
        word = re.sub(pattern, spelling, word)
    return re.sub("men$", "man", word.removesuffix("s"))


_BY_STEM = {stem(name): name for name in BUILT_IN}


def tidy_name(name: str) -> str:
    """A built-in race's own name, or else this one in the same style."""
    return _BY_STEM.get(stem(name)) or "-".join(re.findall(r"[^\W_]+", name.lower()))
