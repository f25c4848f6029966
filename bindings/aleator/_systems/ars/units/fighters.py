"""Tells from a roster's tree who is a unit's rank and file, who rides what, and what each of them carries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from aleator._errors import ScenarioError, quoted
from aleator._scenario.values import singular, squash
from aleator._systems.ars.core import Stat
from aleator._systems.ars.units.items import UNSEEN_MOUNT, Item, items_on
from aleator._systems.ars.units.profiles import stats_under
from aleator._systems.ars.units.roster import Entry, Selection

MAX_PROFILES_IN_A_UNIT = 50

_CREW = re.compile(r"(?i)crew|handler|(beast|pack)master|herder|apprentice")


@dataclass(eq=False)
class Fighter:
    profile: Entry
    path: tuple[Selection, ...]
    """It runs from the unit down to the selection that has the profile."""

    items: list[Item] = field(default_factory=list)
    maybe: list[Item] = field(default_factory=list)
    """The file leaves it open whether these are his."""

    is_mount: bool = False
    mounts: list["Fighter"] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def cells(self) -> dict[Stat, str]:
        return stats_under(self.profile.values)

    @property
    def move(self) -> str:
        return next((cell for name, cell in self.profile.values.items() if name.lower() in {"m", "mv"}), "")

    def number(self, stat: Stat) -> int:
        """Gives 0 for anything but a plain number."""
        return _plain(self.cells.get(stat, ""))

    def is_machine(self) -> bool:
        """A chariot or a gun can be hurt, but has no skill of its own."""
        return self.number("t") > 0 and not re.search(r"\w", self.cells.get("ws", "1"))

    def is_marked_as_mount(self) -> bool:
        """The Old World puts a steed's model inside its rider's, and the 6th edition gives it a save of "+1"."""
        above, own = self.path[:-1], self.path[-1]
        is_inside_rider = own.kind == "model" and any(s.kind == "model" and _profiles(s) for s in above[-1:])
        is_marked = any(map(_is_for_mounts, self.path[1:])) or self.cells.get("save", "").startswith("+")
        return is_marked or (is_inside_rider and not _is_crew(own))


def units_of(top: Selection) -> Iterator[tuple[Selection, list[Fighter]]]:
    """Gives this unit and each one that is bought with it. The rank and file come first among its fighters."""
    top = _with_profiles_placed(top)
    fighters = list(_fighters((top,)))
    if len(fighters) > MAX_PROFILES_IN_A_UNIT:
        raise ScenarioError(
            f"{quoted(top.name)} is past the limit of {MAX_PROFILES_IN_A_UNIT} profiles; split it"
        )
    yield top, fighters
    for inner in _units_inside(top, top):
        yield from units_of(inner)


def cast_roles(fighters: list[Fighter], mounts: set[str]) -> list[Fighter]:
    """Puts the rank and file first. `mounts` names the profiles that are marked so anywhere in the roster."""

    def is_marked(fighter: Fighter) -> bool:
        return fighter.is_marked_as_mount() or fighter.profile.name in mounts

    def claim(fighter: Fighter) -> tuple[int, ...]:
        is_plain = not is_marked(fighter) and not any(map(_is_command, fighter.path[1:]))
        is_ridden = any(_carries(fighter, other) for other in fighters if not is_marked(other))
        is_named = singular(fighter.profile.name) in singular(fighter.path[0].name)
        is_crew = _is_crew(fighter.path[-1]) or (
            _CREW.search(fighter.profile.name) is not None and not is_named
        )
        is_champion = fighter.path[-1].kind != "model" and any(_leads(fighter, other) for other in fighters)
        says_rider = re.search(r"(?i)\b(rider|knight)s?$", fighter.profile.name) is not None
        build = fighter.is_machine(), not is_crew, not is_ridden, fighter.number("t") > 0, not is_champion
        place = len(fighter.path) == 1, fighter.path[-1].number
        return is_plain, *build, *place, is_named if fighter.move else says_rider

    main = max(fighters, key=claim)
    others = [fighter for fighter in fighters if fighter is not main]
    for other in others:
        other.is_mount = is_marked(other) or _carries(other, main)
        if not other.is_mount and _is_second_profile(other, main):
            other.is_mount = True
            main.notes.append(f"its second profile, {quoted(other.profile.name)}, is taken to be its mount")
        if not other.is_mount and claim(other)[:-2] == claim(main)[:-2]:
            main.notes.append(
                f"it has the profile of {quoted(main.profile.name)}, not {quoted(other.profile.name)}"
            )
    main.mounts = [other for other in others if other.is_mount and not main.is_machine()]
    _share_out(main, others)
    return [main, *others]


def _share_out(main: Fighter, others: list[Fighter]) -> None:
    """What stands in no fighter's own selection is common to those of the rank and file's kind."""
    common = list(_items(main.path[:1]))
    main.items = list(_items(main.path))
    for other in others:
        own = [] if other.path[-1] in main.path else list(_items(other.path[-1:]))
        if other.is_mount:
            other.items = own
        elif main.is_machine():
            other.items = own + [item for item in common if item.is_worn_or_wielded()]
        elif _is_of_one_kind(other, main):
            shared = common if other.path[-1].kind == "model" and own else main.items
            has_suit = any(item.is_suit() for item in own)
            other.items = own + [item for item in shared if not (has_suit and item.is_suit())]
            other.mounts = main.mounts
        else:
            other.items, other.maybe = own, common
    if main.is_machine():
        main.items = [item for item in main.items if not item.is_worn_or_wielded()]


def _with_profiles_placed(unit: Selection) -> Selection:
    """A catalogue may list a champion's profile on the unit, and his equipment under an upgrade of his name."""
    profiles = _profiles(unit)
    placed = {
        child: [profile for profile in profiles if singular(profile.name) == singular(child.name)]
        for child in unit.children
        if child.kind == "upgrade" and len(profiles) > 1 and not _profiles(child)
    }
    return replace(
        unit,
        entries=[entry for entry in unit.entries if not any(entry in own for own in placed.values())],
        children=[replace(child, entries=child.entries + placed.get(child, [])) for child in unit.children],
    )


def _plain(cell: str) -> int:
    return int(found[1]) if (found := re.fullmatch(r'([0-9]{1,3})"?', cell)) else 0


def _profiles(selection: Selection) -> list[Entry]:
    """A weapon may have an S, an A and even a WS."""
    return [e for e in selection.entries if len(stats := stats_under(e.values)) >= 4 and "t" in stats]


def _is_for_mounts(selection: Selection) -> bool:
    return selection.kind == "mount" or bool(
        re.search(r"(?i)(^|::)(mounts?|steeds?|monturas?)\b", selection.group)
    )


def _is_crew(selection: Selection) -> bool:
    is_named_so = _CREW.search(selection.name) is not None
    return selection.kind == "crew" or (is_named_so and selection.kind != "unit")


def _is_command(selection: Selection) -> bool:
    is_grouped_so = re.search(r"(?i)(^|::)(command|champion|grupo de mando)", selection.group) is not None
    return is_grouped_so or squash(selection.name) in {"champion", "musician"}


def _is_own_unit(selection: Selection, top: Selection) -> bool:
    """Some catalogues wrap a chariot's crew in a second unit, which only repeats the first one's profiles."""
    names = {profile.name for inner in selection.walk() for profile in _profiles(inner)}
    if not names or _is_for_mounts(selection) or _is_command(selection):
        return False
    is_new = bool(_profiles(selection)) or not names <= {profile.name for profile in _profiles(top)}
    return "detachment" in selection.group.lower() or (selection.kind == "unit" and is_new)


def _units_inside(selection: Selection, top: Selection) -> Iterator[Selection]:
    for child in selection.children:
        yield from [child] if _is_own_unit(child, top) else _units_inside(child, top)


def _fighters(path: tuple[Selection, ...]) -> Iterator[Fighter]:
    yield from (Fighter(profile, path) for profile in _profiles(path[-1]))
    for child in path[-1].children:
        if not _is_own_unit(child, path[0]):
            yield from _fighters((*path, child))


def _carries(mount: Fighter, rider: Fighter) -> bool:
    """A mount is much faster than its rider, who may have no move at all, and there are as many of each."""
    own, riders = mount.path[-1], rider.path[-1]
    if mount.is_machine() or (own.kind == riders.kind == "model" and own.number != riders.number):
        return False
    if rider.is_machine():
        return _plain(mount.move) > 0 and not mount.number("t")
    return _plain(mount.move) >= _plain(rider.move) + 2 and (rider.move == "-" or _plain(rider.move) > 0)


def _is_second_profile(other: Fighter, main: Fighter) -> bool:
    """Where no moves tell them apart, it is a mount's unless it is a champion's or a crew's."""
    is_beside = other.path == main.path and not main.is_machine() and not (other.move and main.move)
    return is_beside and not _leads(other, main) and not _CREW.search(other.profile.name)


def _leads(champion: Fighter, other: Fighter) -> bool:
    """A champion is one of the rank and file, with more attacks."""
    is_no_worse = all(champion.number(stat) >= other.number(stat) for stat in ("ws", "s", "i"))
    return champion.number("a") > other.number("a") > 0 and is_no_worse and _build(champion) == _build(other)


def _build(fighter: Fighter) -> tuple[str | None, ...]:
    return fighter.move, fighter.cells.get("t"), fighter.cells.get("w")


def _is_of_one_kind(other: Fighter, main: Fighter) -> bool:
    return _build(other) == _build(main) or any(map(_is_command, other.path[1:]))


def _items(path: tuple[Selection, ...]) -> Iterator[Item]:
    """Gives all below the path's first selection, but for what another fighter there carries."""
    selection = path[0]
    profiles = _profiles(selection)
    yield from items_on(selection, [entry for entry in selection.entries if entry not in profiles])
    for child in selection.children:
        if child in path:
            yield from _items(path[1:])
        elif child.kind == "unit" or _profiles(child):
            continue
        elif _is_for_mounts(child):
            if not any(map(_profiles, child.walk())) and not Item(child.name, "", "", "").is_barding():
                yield Item(child.name, UNSEEN_MOUNT, "", "")
            yield from (item for item in _items((child,)) if item.is_barding())
        elif not _is_command(child) or re.search(r"(?i)standard|banner", child.name):
            yield from _items((child,))
