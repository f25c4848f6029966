"""Finds the weapons and rules of a roster that the ARS has as special rules."""

import re

from aleator._scenario.values import squash
from aleator._systems.ars.units.fighters import Fighter
from aleator._systems.ars.units.items import UNSEEN_MOUNT, Item
from aleator._systems.ars.units.profiles import Unit

# Each pattern is matched with the whole of an item's plain name.
_RULES = {
    "hatred": "hatred",
    "frenzy": "frenzy",
    "poison": "poison(ed)?(attack)?",
    "killing-blow": "killingblow",
    "armour-piercing": "armourpiercing",
    "regeneration": "regenerat(e|ion)",
    "flaming": "flaming(attack)?",
    "strikes-first": "(always)?strikes?first",
    "strikes-last": "(always)?strikes?last",
    "fear": "(causes?)?(fear|terror)",
}
_TWO_HANDED = {
    "great-weapon": "great(weapon|axe|sword|hammer)|(double|two)handedweapon",
    "halberd": "halberd",
    "extra-weapon": "(additional|extra|two|2|second)(handweapon|choppa)",
}
_IN_HAND = _TWO_HANDED | {"lance": "lance"}
_SHOOTING = {"bows": "(long|short|war)?bow", "crossbows": "crossbow", "handguns": "(empire|dwarf)?handgun"}
_GUNS = re.compile(
    r"(?i)cannon|mortar|catapult|trebuchet|thrower|lobb(a|er)|chukka|\bgun\b|artillery|war machine"
)
_NEVER_FLEES = {"unbreakable", "undead"}
_NO_RULE = re.compile(r"(?i)|hand ?weapons?|general|musician|(battle )?standard bearer|.*\blevel \d.*")


def set_specials(unit: Unit, fighter: Fighter, counted: list[Item]) -> None:
    """A model fights with one weapon, and shoots with one, so the first of each is taken."""
    found: dict[str, list[Item]] = {}
    for item in fighter.items:
        for special, pattern in (_RULES | _IN_HAND | _SHOOTING).items():
            has_rival = any(
                special in kind and (kind.keys() - {special}) & found.keys() for kind in (_IN_HAND, _SHOOTING)
            )
            if re.fullmatch(pattern, item.plain_name()) and _holds(special, item, fighter) and not has_rival:
                found.setdefault(special, []).append(item)
    top = fighter.path[0]
    if fighter.is_machine() and _GUNS.search(" ".join([top.name, fighter.profile.name, *top.categories])):
        found["war-machine"] = []
    unit.special = tuple(found)
    unit.unbreakable = any(item.plain_name() in _NEVER_FLEES for item in fighter.items)
    if (weapon := found.keys() & _TWO_HANDED) and any(item.plain_name() == "shield" for item in counted):
        unit.notes.append(f"its save counts a shield, which it could not hold with its {weapon.pop()}")
    done = {item.plain_name() for items in [counted, *found.values()] for item in items} | _NEVER_FLEES
    rest = {
        item.plain_name(): item.name.replace("\u2019", "'")  # A pasted roster's quotes are made straight.
        for item in reversed(fighter.items)
        if item.plain_name() not in done
        and item.kind not in {"Base", "Unit", "Command", "Spell"}
        and not _NO_RULE.fullmatch(item.name)
        and not item.is_barding()
    }
    unit.not_counted = tuple(reversed(rest.values()))


def _holds(special: str, item: Item, fighter: Fighter) -> bool:
    """Brackets may narrow a rule, as in "Hatred (Dwarfs)", "Regeneration (6+)" and "Fear (mount only)"."""
    rides = fighter.mounts or any(each.is_barding() or each.kind == UNSEEN_MOUNT for each in fighter.items)
    if special == "lance" and not rides:
        return False
    narrowing = item.name.partition("(")[2].rstrip(") ").lower()
    if special in _RULES and narrowing.endswith(" only"):
        return squash(fighter.profile.name) in squash(narrowing)
    usual = r"|all( enemies)?|4\+|does not apply to .*mount.*"
    return special not in _RULES or re.fullmatch(usual, narrowing) is not None
