"""Makes a unit of each fighter in a roster."""

import re

from aleator._errors import ScenarioError, quoted
from aleator._systems.ars.scenario import BEST_SAVES, STATS
from aleator._systems.ars.units.fighters import Fighter, cast_roles, units_of
from aleator._systems.ars.units.profiles import Unit, UnitKind
from aleator._systems.ars.units.roster import Roster
from aleator._systems.ars.units.saves import set_saves
from aleator._systems.ars.units.weapons import set_specials

_CHARACTERS = re.compile(r"(?i)(special |named )?(characters?|lords?|hero(es)?)")
_OTHER_GAMES = re.compile(
    r"(?i)40[,. ]?000|40k|sigmar|heresy|kill team|necromunda|(9th|ninth) age|kings of war"
)
_NOT_COUNTED = "A profile is the model's own: a mount's attacks, toughness and wounds are not added to it."


def units_in_roster(roster: Roster) -> tuple[list[Unit], list[str]]:
    found = [(army, *unit) for army, top in roster.units for unit in units_of(top)]
    if roster.game and (_OTHER_GAMES.search(roster.game) or not any(fighters for _, _, fighters in found)):
        raise ScenarioError(
            f"no unit here has a profile of Warhammer Fantasy's kind, and the roster is for {quoted(roster.game)}; "
            "export it with its profiles, or put each unit's WS, S, T, W, I and A in a spreadsheet"
        )
    mounts = {each.profile.name for _, _, fighters in found for each in fighters if each.is_marked_as_mount()}
    found = [(army, top, fighters and cast_roles(fighters, mounts)) for army, top, fighters in found]
    lists_equipment = any(each.items for _, _, fighters in found for each in fighters)
    units: list[Unit] = []
    notes = [_NOT_COUNTED, *["A unit whose equipment has no armour has no save."] * lists_equipment]
    if not roster.game:
        notes.append("The roster does not name its game, so nothing is added to a save for being mounted.")
    for army, top, fighters in found:
        for fighter in fighters:
            unit = _profile(fighter, army, is_main=fighter is fighters[0])
            set_specials(unit, fighter, set_saves(unit, fighter, roster.game, lists_equipment))
            units.append(unit)
        if not fighters and top.kind in {"unit", "model"} and len(list(units_of(top))) == 1:
            notes.append(f"{quoted(top.name)} is not read: the roster gives it no profile.")
    return units, notes


def _profile(fighter: Fighter, army: str, is_main: bool) -> Unit:
    top = fighter.path[0]
    is_character = any(map(_CHARACTERS.fullmatch, top.categories))
    kind: UnitKind = "mount" if fighter.is_mount else "character" if is_character else "troops"
    name = (top.name if is_main else "") or fighter.profile.name or "Unit"
    source = "another entry in the roster" if is_main else f"in {top.name}"
    unit = Unit(name, source, kind, army or None, notes=fighter.notes)
    for stat in STATS:
        if stat not in BEST_SAVES:
            unit.read(stat, fighter.cells.get(stat, ""))
    return unit
