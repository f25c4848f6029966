"""Finds the fighters in a roster's tree, and what each of them carries."""

import difflib
import re
from collections.abc import Iterator
from typing import NamedTuple

from aleator._errors import ScenarioError, quoted
from aleator._scenario.values import squash
from aleator._systems.ars.core import Stat
from aleator._systems.ars.scenario import BEST_SAVES, STATS
from aleator._systems.ars.units.profiles import STAT_NAMES, Unit, UnitKind
from aleator._systems.ars.units.roster import Entry, Roster, Selection
from aleator._systems.ars.units.saves import Item, is_barding, work_out_save, work_out_ward

MAX_PROFILES_IN_A_UNIT = 50

_NOT_COUNTED = (
    "Weapons, magic, special rules and a mount's attacks are not counted: a profile is the model's own."
)
_CHARACTERS = re.compile(r"(?i)(special |named )?(characters?|lords?|hero(es)?)")
_STEEDS = re.compile(r"(?i)steed|horse\b|\bmount\b|\bboar\b|^cold one$")
_NEVER_FLEES = {"unbreakable", "undead"}


class _Fighter(NamedTuple):
    profile: Entry
    path: tuple[Selection, ...]
    """It runs from the unit down to the selection that has the profile."""


def units_in_roster(roster: Roster) -> tuple[list[Unit], list[str]]:
    found = [(army, top, list(_fighters((top,)))) for army, top in roster.units]
    # One unit's list may mark as a mount what another's only names.
    mounts = {f.profile.name for _, _, fighters in found for f in fighters if any(map(_is_mount, f.path[1:]))}
    units: list[Unit] = []
    notes = [_NOT_COUNTED]
    if not roster.game:
        notes.append("The roster does not name its game, so nothing is added to a save for being mounted.")
    for army, top, fighters in found:
        if len(fighters) > MAX_PROFILES_IN_A_UNIT:
            raise ScenarioError(
                f"{quoted(top.name)} is past the limit of {MAX_PROFILES_IN_A_UNIT} profiles; split it"
            )
        if fighters:
            units += _units(top, fighters, mounts, roster.game, army)
        elif top.kind in {"unit", "model"}:
            notes.append(f"{quoted(top.name)} is not read: the roster gives it no profile.")
    return units, notes


def _stats(profile: Entry) -> dict[Stat, str]:
    return {
        STAT_NAMES[squash(name)]: cell for name, cell in profile.values.items() if squash(name) in STAT_NAMES
    }


def _is_fighter(profile: Entry) -> bool:
    """A weapon may have an S, an A and even a WS."""
    stats = _stats(profile)
    return len(stats) >= 4 and "t" in stats


def _fighters(path: tuple[Selection, ...]) -> Iterator[_Fighter]:
    yield from (_Fighter(entry, path) for entry in path[-1].entries if _is_fighter(entry))
    for child in path[-1].children:
        yield from _fighters((*path, child))


def _is_mount(selection: Selection) -> bool:
    return selection.kind == "mount" or re.match(r"(?i)(mounts?|steeds?)\b", selection.group) is not None


def _units(
    top: Selection, fighters: list[_Fighter], mounts: set[str], game: str, army: str
) -> Iterator[Unit]:
    def is_ridden(fighter: _Fighter) -> bool:
        return fighter.profile.name in mounts or _STEEDS.search(fighter.profile.name) is not None

    def claim(fighter: _Fighter) -> tuple[bool, float, bool]:
        names = fighter.profile.name.lower()[:100], top.name.lower()[:100]
        likeness = difflib.SequenceMatcher(None, *names).ratio()
        is_marked = any(map(_is_mount, fighter.path[1:]))
        return not is_marked, likeness if likeness > 0.6 else 0, not is_ridden(fighter)

    main = max(fighters, key=claim)
    steeds = [fighter for fighter in fighters if fighter is not main and is_ridden(fighter)]
    is_character = any(map(_CHARACTERS.fullmatch, top.categories))
    for fighter in [main, *(other for other in fighters if other is not main)]:
        is_steed = any(fighter is steed for steed in steeds)
        name = (top.name if fighter is main else "") or fighter.profile.name or "Unit"
        kind: UnitKind = "mount" if is_steed else "character" if is_character else "troops"
        source = f"in {top.name}" if fighter is not main else "another entry in the roster"
        unit = Unit(name, source, kind, army or None)
        items = _mount_items(fighter, main) if is_steed else _rider_items(fighter, main, steeds)
        cells = _stats(fighter.profile)
        for stat in STATS:
            if stat not in BEST_SAVES or cells.get(stat):
                unit.read(stat, cells.get(stat, ""))
        if not cells.get("save"):
            work_out_save(unit, items, bool(steeds) and not is_steed, game)
        elif any(item.is_armour() for item in items):
            unit.notes.append("the save is its profile's, with nothing added for its armour")
        if not cells.get("ward"):
            work_out_ward(unit, items)
        unit.unbreakable = any(squash(item.name) in _NEVER_FLEES for item in items)
        yield unit


def _items(selection: Selection, owners: tuple[Selection, ...]) -> Iterator[Item]:
    """Gives all below a selection, but for what another fighter there carries."""
    entries = [entry for entry in selection.entries if not _is_fighter(entry)]
    yield from (Item(entry.name, entry.kind, entry.text(), selection.group) for entry in entries)
    if not selection.entries and selection.kind not in {"unit", "model"}:
        yield Item(selection.name, "", "", selection.group)
    for child in selection.children:
        if child in owners or not (_is_mount(child) or any(map(_is_fighter, child.entries))):
            yield from _items(child, owners)


def _rider_items(fighter: _Fighter, main: _Fighter, steeds: list[_Fighter]) -> list[Item]:
    """A champion with no armour of his own wears his unit's."""
    items = list(_items(fighter.path[0], fighter.path))
    if fighter.path[-1].kind in {"crew", "upgrade"} and not any(item.is_armour() for item in items):
        items += _items(main.path[0], main.path)
    return items + [item for steed in steeds for item in _items(steed.path[-1], ()) if is_barding(item)]


def _mount_items(mount: _Fighter, rider: _Fighter) -> list[Item]:
    """Barding guards the rider."""
    return (
        [] if mount.path[-1] in rider.path else [i for i in _items(mount.path[-1], ()) if not is_barding(i)]
    )
