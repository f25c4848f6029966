"""A piece of equipment, or a rule, as a roster names it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aleator._systems.ars.specials import special_stem
from aleator._systems.ars.units.roster import Entry, Selection

SUITS = {"lightarmour": 6, "heavyarmour": 5, "fullplatearmour": 4, "fullplate": 4, "gromrilarmour": 4}
UNSEEN_MOUNT = "Mount with no profile"


class Item(NamedTuple):
    name: str
    kind: str
    text: str
    group: str

    def plain_name(self) -> str:
        """It is without what follows in brackets, a save or a plural's s."""
        name = re.split(r"\(|\d ?\+", self.name)[0]
        return special_stem(name)

    def protects_owner(self) -> bool:
        return re.search(r"(?i)weapon|spell", self.kind) is None

    def is_suit(self) -> bool:
        return self.plain_name() in SUITS or ("armour" in self.plain_name() and "armo" in self.kind.lower())

    def is_barding(self) -> bool:
        return self.plain_name() in {"barding", "barded"}

    def is_worn_or_wielded(self) -> bool:
        return self.plain_name() in {*SUITS, "shield"} or "weapon" in f"{self.kind} {self.name}".lower()


def items_on(selection: Selection, entries: list[Entry]) -> Iterator[Item]:
    """A selection such as "Spears and Shield" may have a profile for only one of the things in its name."""
    yield from (Item(entry.name, entry.kind, entry.text(), selection.group) for entry in entries)
    is_bare = not selection.entries and not selection.children
    if selection.kind == "unit" or (selection.kind == "model" and not selection.group):
        return
    parts = re.split(r"(?i),|&|\b(?:and|with)\b|(?<=\bbarded) ", selection.name.partition("(")[0])
    named = [Item(part.strip(), "", "", selection.group) for part in parts if part.strip()]
    armour = [item for item in named if item.plain_name() in {*SUITS, "shield"} or item.is_barding()]
    if is_bare:
        yield from named if armour and len(named) > 1 else [Item(selection.name, "", "", selection.group)]
    else:
        yield from armour
