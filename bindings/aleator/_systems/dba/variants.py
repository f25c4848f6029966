"""The other ways to play, set up and rule a battle that `robustness` tries."""

from collections.abc import Iterator, Mapping

from aleator._results.shapes import Side
from aleator._systems.base import Changes, Variant
from aleator._systems.dba import core
from aleator._systems.dba.scenario import Army

_HALF_A_BASE = 40
_AHEAD = {"south": (0, 1), "west": (1, 0), "north": (0, -1), "east": (-1, 0)}


def styles(names: Mapping[Side, str], doctrines: Mapping[Side, Mapping[str, Changes]]) -> Iterator[Variant]:
    for side, name in names.items():
        for doctrine, changes in doctrines[side].items():
            if doctrine != "search":
                yield Variant("play", f"{name}: {doctrine}", changes)
        yield Variant("play", f"{name}: search", {f"play.{side}": "search"})
    yield Variant("play", "both sides search", {"play": "search"}, leads=True)


def shifts(side: Side, name: str, edge: core.Direction, army: Army) -> Iterator[Variant]:
    """A whole army stands a little to one side, or a little nearer or further. A list deploys itself."""
    x, y = _AHEAD[edge]
    for words, (east, north) in {
        "left": (-y, x),
        "right": (y, -x),
        "forward": (x, y),
        "back": (-x, -y),
    }.items():
        places = {
            f"{side}.commands.{at}.lines.{number}.at": [
                line.at[0] + east * _HALF_A_BASE,
                line.at[1] + north * _HALF_A_BASE,
            ]
            for at, command in enumerate(army.commands or ())
            for number, line in enumerate(command.lines)
        }
        yield Variant("set-up", f"{name}: {_HALF_A_BASE} paces {words}", places)


def rulings(rules: core.Rules, *, has_pits: bool) -> Iterator[Variant]:
    morale = rules["morale"]
    others: dict[str, object] = {
        "edition": "2.2" if rules["edition"] == "1.1" else "1.1",
        "groups_in_bad_going": "any" if rules["groups_in_bad_going"] == "column" else "column",
        "zone_of_control": 0 if rules["zone_of_control"] else 80,
        "shooting_arc": 0 if rules["shooting_arc"] else 80,
    }
    if morale["enabled"]:
        others["morale.above"] = not morale["above"]
    if morale["enabled"] and morale["panic"]:
        others["morale.general_counts"] = not morale["general_counts"]
    if has_pits:
        others["pit_delay"] = rules["pit_delay"] + 1
    return (Variant.of("rulings", f"rules.{key}", value) for key, value in others.items())
