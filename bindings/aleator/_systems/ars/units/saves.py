"""Works out saves from equipment, as Warhammer Fantasy does. The working is shown, and any doubt is a gap."""

import re
from typing import NamedTuple

from aleator._errors import quoted
from aleator._scenario.values import squash
from aleator._systems.ars.core import BEST_SAVE, NO_SAVE
from aleator._systems.ars.units.profiles import Gap, Unit, shown

_SUITS = {"lightarmour": 6, "heavyarmour": 5, "fullplatearmour": 4}
_ARMOUR = re.compile(r"(?i)armou?r(ed)?\b(?! ?(piercing|bane))|\bshields?\b|\bbarding|\bhelm|scaly skin")
_SAVE = re.compile(r"(?i)(?:armou?r (?:value|save):? (?:of )?)?([1-6])\+(?: armou?r save)?\.?")
_SPEAKS_OF_SAVE = re.compile(r"(?i)\d\+ (armou?r|scaly skin) save|\+\d to (\w+ ){0,3}armou?r save")
_WARD = re.compile(r"(?i)([2-6])\+ ward|ward(?: save)?(?: of|:)? \(?([2-6])\+")
_CONDITION = re.compile(r"(?i)\b(against|if|when|while|whilst|unless|until|only|except|once|first|vs)\b")
_MOUNTS_GUARD = re.compile(r"(?i)\b[5-8]th\b")


class Item(NamedTuple):
    """A piece of equipment, or a rule."""

    name: str
    kind: str
    text: str
    group: str

    def plain_name(self) -> str:
        return squash(self.name.partition("(")[0]).replace("armor", "armour")

    def protects_owner(self) -> bool:
        return re.search(r"(?i)weapon|spell", self.kind) is None

    def is_armour(self) -> bool:
        is_listed_so = _ARMOUR.search(f"{self.name}, {self.kind}") or (
            not self.text and re.search(r"(?i)magic armou?r$", self.group)
        )
        return self.protects_owner() and bool(is_listed_so or _SPEAKS_OF_SAVE.search(self.text))


def is_barding(item: Item) -> bool:
    return item.plain_name() == "barding"


def work_out_save(unit: Unit, items: list[Item], is_mounted: bool, game: str) -> None:
    suits: list[tuple[int, str]] = []
    extras: set[str] = set()
    for item in filter(Item.is_armour, items):
        stated = _SAVE.fullmatch(item.text.strip(" -"))
        if item.plain_name() in {"shield", "shields", "barding"}:
            extras.add(item.plain_name().removesuffix("s"))
        elif "shield" not in item.plain_name() and (stated or item.plain_name() in _SUITS):
            suits.append((int(stated[1]) if stated else _SUITS[item.plain_name()], item.name))
        else:
            unit.gaps["save"] = Gap(item.name, f"the file gives no plain save for {quoted(item.name)}")
            return
    if len({save for save, _ in suits}) > 1:
        names = " and ".join(dict.fromkeys(quoted(name) for _, name in suits))
        unit.gaps["save"] = Gap(None, f"the file does not say how {names} combine")
    elif not suits and not extras:
        unit.gaps["save"] = Gap(None, "the file gives no save or armour")
    else:
        steps = sorted(extras, reverse=True)
        if (is_mounted or "barding" in extras) and _MOUNTS_GUARD.search(game):
            steps.append("being mounted")
        unit.stats["save"] = max(BEST_SAVE, (suits[0][0] if suits else NO_SAVE) - len(steps))
        working = [f"{name} {save}+" for save, name in suits[:1]] + [f"1 for {step}" for step in steps]
        unit.notes.append(
            f"save {shown('save', unit.stats['save'])} is from its equipment: {', '.join(working)}"
        )


def work_out_ward(unit: Unit, items: list[Item]) -> None:
    wards = []
    for item in filter(Item.protects_owner, items):
        words = f"{item.name}. {item.text}"
        values = {int(before or after) for before, after in _WARD.findall(words)}
        if len(values) > 1 or (values and _CONDITION.search(item.text)):
            unit.gaps["ward"] = Gap(item.name, f"the ward from {quoted(item.name)} has conditions")
            return
        if not values and not item.text and re.search(r"(?i)talisman|\bward\b", f"{words} {item.group}"):
            unit.gaps["ward"] = Gap(
                item.name, f"the file does not say whether {quoted(item.name)} gives a ward"
            )
            return
        wards += [(value, item.name) for value in values]
    unit.read("ward", str(min(wards)[0]) if wards else "")
    if wards:
        unit.notes.append(f"ward {min(wards)[0]}+ is from {min(wards)[1]}")
