"""Works out saves from equipment, as Warhammer Fantasy does. The working is shown, and any doubt is a gap."""

import re
from typing import NamedTuple

from aleator._errors import quoted
from aleator._systems.ars.core import BEST_SAVE, NO_SAVE, Stat
from aleator._systems.ars.units.fighters import Fighter
from aleator._systems.ars.units.items import SUITS, UNSEEN_MOUNT, Item
from aleator._systems.ars.units.profiles import Gap, Unit, shown

_ARMOUR = re.compile(
    r"(?i)armou?r(ed)?\b(?! ?(piercing|bane))|\bshields?\b|\bbard(ing|ed)|\bhelm|scaly skin|(mail|plate)\b"
)
_SAVE = re.compile(
    r"(?i)(?:(?:armou?r(?: value| save)?|save) ?:? ?(?:of )?)?\(?([1-6]) ?\+\)?(?: armou?r save)?\.?"
    r"(?: [2-6] ?\+ ward save)?"
)
_SPEAKS_OF_SAVE = re.compile(
    r"(?i)\d ?\+ (armou?r )?sav(e|ing)|scaly skin|thick.skin|(\+\d to|improves?) (\S+ ){0,3}armou?r (save|value)"
)
_WARD = re.compile(r"(?i)([2-6]) ?\+ ?ward|ward(?: save| saving throw)?(?: of| ?:)? ?\(?([2-6]) ?\+")
_ALWAYS = re.compile(r"(?i)against (any|all) (wounds?|attacks)( suffered)?(?=\.|$)")
_CONDITION = re.compile(
    r"(?i)\b(against|if|when|while|whilst|unless|until|only|except|once|first|vs|one use)\b"
)
_NARROWED = re.compile(
    r"(?i)ward(?: sav(?:e|ing throw))?(?: of)?[ (]*(?:[2-6] ?\+\)?)?,? (?:from|in|to|for|during|on|at)\b"
)


class Worked(NamedTuple):
    value: int
    working: str
    items: list[Item]


def set_saves(unit: Unit, fighter: Fighter, game: str, lists_equipment: bool) -> list[Item]:
    """Gives the items that were counted."""
    saves: dict[Stat, Worked | Gap] = {"save": _armour(fighter, game), "ward": _ward(fighter.items)}
    if saves["save"] == Worked(NO_SAVE, "", []) and not lists_equipment:
        saves["save"] = Gap(None, "the file gives no save or armour")
    for stat, worked in saves.items():
        cell = fighter.cells.get(stat, "")
        _settle(unit, stat, "" if fighter.is_mount and cell.startswith("+") else cell, worked)
    return [item for worked in saves.values() if isinstance(worked, Worked) for item in worked.items]


def _settle(unit: Unit, stat: Stat, cell: str, worked: Worked | Gap) -> None:
    """A profile often states the save that a model has before its options, so equipment may better it."""
    unit.read(stat, cell)
    stated = unit.stats.get(stat, NO_SAVE)
    if isinstance(worked, Gap):
        if stated == NO_SAVE and (worked.value or stat in unit.gaps):
            unit.stats.pop(stat, None)
            unit.gaps[stat], unit.ward_is_unsaid = worked, False
        elif worked.value:
            unit.notes.append(f"the {stat} is its profile's, since {worked.why}")
    elif worked.value < stated:
        unit.gaps.pop(stat, None)
        unit.stats[stat], unit.ward_is_unsaid = worked.value, False
        differs = f", though its profile says {quoted(cell)}" * bool(cell.strip("-"))
        unit.notes.append(f"{stat} {shown(stat, worked.value)} is from {worked.working}{differs}")
    elif stat == "save" and not cell:
        del unit.gaps[stat]
        unit.stats[stat] = NO_SAVE
    elif stated < worked.value < NO_SAVE:
        unit.notes.append(f"the {stat} is its profile's, though {worked.value}+ is from {worked.working}")


def _is_armour(item: Item) -> bool:
    is_listed_so = _ARMOUR.search(f"{item.name}, {item.kind}") or (
        not item.text and re.search(r"(?i)magic armou?r$", item.group)
    )
    is_armour = is_listed_so or _SPEAKS_OF_SAVE.search(item.text) or _SAVE.fullmatch(item.name)
    return (
        item.protects_owner()
        and item.kind != UNSEEN_MOUNT
        and bool(is_armour)
        and not _ward_in_brackets(item)
    )


def _suit(item: Item) -> int | None:
    stated = _SAVE.fullmatch(item.name) or _SAVE.fullmatch(item.text.strip(" -"))
    return int(stated[1]) if stated and "shield" not in item.plain_name() else SUITS.get(item.plain_name())


def _bonus(item: Item) -> tuple[str, int] | None:
    """Gives what adds to any suit, and how much. Two of one kind count once."""
    name = item.plain_name()
    is_only_a_shield = re.search(r"(?i)\bis a shield\.", item.text) and not re.search(
        r"(?i)armou?r|sav(e|ing)", item.text
    )
    if name == "shield" or is_only_a_shield:
        return "shield", 1
    if item.is_barding():
        return "barding", 1
    if name == "scalyskin" and (save := re.search(r"([2-6]) ?\+", item.name) or _SAVE.fullmatch(item.text)):
        return "scaly skin", NO_SAVE - int(save[1])
    if name == "armouredhide" and (hide := re.search(r"\(([1-3])\)", item.name)):
        return "armoured hide", int(hide[1])
    return None


def _armour(fighter: Fighter, game: str) -> Worked | Gap:
    """Barding guards the rider, and not the mount."""
    on_mounts = [item for mount in fighter.mounts for item in mount.items]
    items = [
        item for item in fighter.items if _is_armour(item) and not (fighter.is_mount and item.is_barding())
    ]
    items += filter(Item.is_barding, on_mounts)
    bonuses = dict(filter(None, map(_bonus, items)))
    suits = {suit: item.name for item in reversed(items) if not _bonus(item) and (suit := _suit(item))}
    # A catalogue may give one thing twice, as a profile with its save and as a rule in words.
    known = {item.plain_name() for item in items if _bonus(item) or _suit(item)}
    if odd := next((item.name for item in items if item.plain_name() not in known), None):
        return Gap(odd, f"the file gives no plain save for {quoted(odd)}")
    if len(suits) > 1:
        names = " and ".join(map(quoted, suits.values()))
        return Gap(names, f"the file does not say how {names} combine")
    suit = min(suits, default=NO_SAVE)
    for item in filter(_is_armour, [*fighter.maybe, *on_mounts]):
        if item not in items and (_suit(item) or 0) < suit:
            whose = "its mount's" if item in on_mounts else "its unit's"
            return Gap(item.name, f"the file does not say whether {whose} {quoted(item.name)} guards it")
    unseen = [item.name for item in fighter.items if item.kind == UNSEEN_MOUNT and _edition(game)]
    if unseen and not re.search(r"(?i)horse|steed", unseen[0]):
        return Gap(unseen[0], f"the file does not say whether {quoted(unseen[0])} adds to its rider's save")
    if (
        unseen
        or _is_guarded_by_mount(fighter, game)
        or ("barding" in bonuses and _edition(game) and not fighter.mounts)
    ):
        bonuses["being mounted"] = 1
    working = [f"{name} {suit}+".replace(f"{suit}+ {suit}+", f"{suit}+") for name in suits.values()]
    working += [f"{bonus} for {name}" for name, bonus in bonuses.items()]
    value = max(BEST_SAVE, suit - sum(bonuses.values()))
    return Worked(value, f"its equipment: {', '.join(working)}" * bool(working), items)


def _edition(game: str) -> int:
    """Gives 0 for any but the four editions in which riding adds to a save."""
    return int(found[1]) if (found := re.search(r"(?i)\b([5-8])(th|ª|e)\b", game)) else 0


def _is_guarded_by_mount(fighter: Fighter, game: str) -> bool:
    """A monster or a chariot adds nothing to its rider's save. The 8th edition's monsters are the larger."""
    most_wounds = 3 if _edition(game) == 8 else 1
    steeds = (not mount.is_machine() and mount.number("w") <= most_wounds for mount in fighter.mounts)
    return _edition(game) > 0 and any(steeds)


def _ward_in_brackets(item: Item) -> int | None:
    """The Old World writes "Chaos Armour (5+)", and says in the rule's text that the number is a ward."""
    found = re.search(r"\(([2-6]) ?\+\)", item.name)
    is_ward = re.search(r"(?i)\bhas a ward save", item.text) or item.plain_name() == "chaosarmour"
    return int(found[1]) if found and is_ward else None


def _ward(items: list[Item]) -> Worked | Gap:
    best = Worked(NO_SAVE, "", [])
    for item in filter(Item.protects_owner, items):
        words = f"{item.name}. {item.text}"
        values = {int(before or after) for before, after in _WARD.findall(words)}
        values |= set(filter(None, [_ward_in_brackets(item)]))
        if len(values) > 1 or (
            values and (_CONDITION.search(_ALWAYS.sub("", words)) or _NARROWED.search(words))
        ):
            return Gap(item.name, f"the ward from {quoted(item.name)} has conditions")
        if not values and not item.text and re.search(r"(?i)talisman|\bward\b", f"{words} {item.group}"):
            return Gap(item.name, f"the file does not say whether {quoted(item.name)} gives a ward")
        if values and min(values) < best.value:
            best = Worked(min(values), item.name, [item])
    return best
