"""`aleator combat`."""

from collections.abc import Iterator
from typing import Any

from click import Option

from aleator._result_classes import Result
from aleator._systems.commands import SET, command, flag, option, optional

_FACTS = {
    "general": (None, "is a general"),
    "uphill": (None, "is uphill"),
    "bad-going": (None, "is in bad going"),
    "dismounted": (None, "is unhorsed"),
    "demoralized": (None, "is demoralized"),
    "overlaps": ("N", "is overlapped or touched on N sides"),
    "extra-shooters": ("N", "has N more shooting at it"),
    "behind": ("TYPE", "has this friend behind it"),
}


def _combat(**options: Any) -> Result:
    from aleator._systems.dba.combat import combat

    return combat(**options)


def _modifiers(place: str) -> Iterator[Option]:
    for key, (value, fact) in _FACTS.items():
        name, help = f"--{place}-{key}", f"The {place} {fact}."
        yield option(name, value, help) if value else flag(name, help)


COMMANDS = [
    command(
        _combat,
        "The exact odds of one DBA fight, such as Kn Bw. With fewer troop types, a table of all.",
        optional("first"),
        optional("second"),
        flag("--charging", "The first has just moved into the second's front."),
        flag("--shooting", "The first shoots at the second."),
        flag("--mutual", "Each shoots at the other."),
        flag("--second-moving", "The second has the bound; the first has it otherwise."),
        option("--edition", "1.1|2.2", "1.1 if absent."),
        *_modifiers("first"),
        *_modifiers("second"),
        SET,
    )
]
