"""The names of races, as people spell them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from aleator._errors import ScenarioError, mend, nearest, quoted
from aleator._render.text import printable
from aleator._scenario.values import squash
from aleator._systems.ars import core

BUILT_IN = {race["name"]: race for race in core.races({})}


@lru_cache(4096)
def stem(name: str) -> str:
    """It is equal for "High Elves", "high-elf" and "HighElfs"."""
    return core.stem(squash(name))


_BY_STEM = {stem(name): name for name in BUILT_IN}


def tidy_name(name: str) -> str:
    """Gives a built-in race's own name, or else this one in the same style."""
    return _BY_STEM.get(stem(name)) or "-".join(re.findall(r"[^\W_]+", name.lower()))


def built_in(name: str) -> "core.Race | None":
    """Finds a built-in race by any spelling or nickname."""
    return BUILT_IN.get(core.NICKNAMES.get(stem(name)) or _BY_STEM.get(stem(name), ""))


def respelt(name: str, own: Iterable[str]) -> str:
    """Spells a name so that the core, which folds only ASCII, matches "strasse" with a scenario's own "straße"."""
    usual = squash(name) if stem(name) in core.NICKNAMES else name
    meant = next((each for each in own if stem(each) == stem(name)), usual)
    return name if name.isascii() and meant.isascii() else meant


def refuse_slips(stated: "Mapping[str, core.StatedRace]", used: Iterable[str]) -> None:
    """A slip of the keyboard would otherwise add a race that nobody uses, and change nothing."""
    stems = set(map(stem, used))
    for name, changes in stated.items():
        is_idle = not changes.get("like") and not built_in(name) and stem(name) not in stems
        if is_idle and (meant := nearest(name, BUILT_IN)):
            raise ScenarioError(
                f"rules.races.{name}: no army is of this race; did you mean {quoted(meant)}?"
                ' If it is a new race, add like = "men"'
            )


def race_in(rules: "core.StatedRules", name: str, option: str = "") -> "core.Race":
    """Finds a race that an option names, by any spelling."""
    race = core.find_race(rules, respelt(tidy_name(name), rules["races"]))
    if race is None:
        known = mend(name, [*BUILT_IN, *(each for each in rules["races"] if each not in BUILT_IN)])
        raise ScenarioError(f"{option}{': ' * bool(option)}{quoted(name)} is not a known race; {known}")
    return race


@contextmanager
def race_refusals() -> Iterator[None]:
    """Turns the core's refusals into ours, which suggest the nearest race or rule and cut a long name short."""
    try:
        yield
    except ValueError as error:
        refusal = re.sub(
            r'"([^"]*)"( is not a known (?:race|special rule)); use one of: (.*)',
            lambda found: f"{quoted(found[1])}{found[2]}; {mend(found[1], found[3].split(', '))}",
            str(error),
        )
        refusal = re.sub(r'"([^"]*)"(?= has "\?")', lambda found: quoted(found[1]), refusal)
        raise ScenarioError(printable(refusal)) from None
