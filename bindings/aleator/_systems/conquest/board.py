"""Reads a state by name, for orders and reports."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import get_args

from aleator._systems.common.grammar import Names
from aleator._systems.conquest import core
from aleator._systems.conquest.shapes import Setting, State

NOBODY = core.NOBODY
WORKS: tuple[core.Work, ...] = get_args(core.Work)
BATTLE_TITLES: dict[core.Ground, str] = {
    "territory": "the battle of {}",
    "lands": "the battle for the lands round {}",
    "keep": "the assault on {}",
    "siege lines": "the attack on the besiegers of {}",
    "border": "the fight on the border of {}",
}

_is_besieged = cache(core.is_besieged)


def gold(money: int) -> str:
    return f"{money / core.GOLD_PIECE:,.2f}".removesuffix(".00") + " gold"


def work_of(order: core.Order) -> "core.Work | int":
    return order["own"] if order.get("own", NOBODY) != NOBODY else order.get("work", WORKS[0])


def men(count: int) -> str:
    return f"{count:,} {'man' if count == 1 else 'men'}"


class Board:
    def __init__(self, setting: Setting, state: State) -> None:
        self.setting, self.state, self.game = setting, state, state["game"]
        self.is_team_play = any(seat["team"] for seat in setting["seats"])

    def place(self, at: int) -> str:
        return self.setting["territories"][at]["name"]

    def player(self, seat: int) -> str:
        return "the neutrals" if seat == NOBODY else self.setting["seats"][seat]["name"]

    def race(self, seat: int) -> core.ArsRace:
        return self.setting["neutrals"] if seat == NOBODY else self.setting["seats"][seat]["race"]

    def character(self, number: int, is_general: bool) -> str:
        first = self.setting["seats"][number]["leader"] if number < len(self.setting["seats"]) else None
        return self.state["names"].get(str(number)) or first or ("a general" if is_general else "the leader")

    def named(self, character: core.Character) -> str:
        return self.character(character["id"], character["is_general"])

    def team(self, seat: int) -> core.Team:
        return self.game["teams"][self.game["players"][seat]["team"]]

    def members(self, teams: int) -> list[int]:
        """The living players of a set of teams."""
        return [
            seat
            for seat, each in enumerate(self.game["players"])
            if teams >> each["team"] & 1 and not each["is_out"]
        ]

    def teammates(self, seat: int) -> list[int]:
        """He is among them."""
        return self.members(1 << self.game["players"][seat]["team"])

    def holdings(self, seat: int) -> list[int]:
        return [at for at, territory in enumerate(self.game["territories"]) if territory["owner"] == seat]

    def armies(self, seat: int) -> Iterator[tuple[int, core.Army]]:
        for at, territory in enumerate(self.game["territories"]):
            yield from ((at, army) for army in territory["armies"] if army["player"] == seat)

    def camps(self, seat: int) -> list[int]:
        return sorted({at for at, _ in self.armies(seat)})

    def characters(self, seat: int) -> Iterator[tuple[int, core.Character]]:
        return ((at, character) for at, army in self.armies(seat) for character in army["characters"])

    def neighbours(self, at: int) -> list[int]:
        territory = self.setting["territories"][at]
        return [*territory["borders"], *territory["crossings"]]

    def work(self, at: int, work: core.Work) -> core.Defence:
        return self.game["territories"][at]["works"][WORKS.index(work)]

    def work_name(self, work: "core.Work | int") -> str:
        """A defence of the GM's own is known by its number."""
        return work if isinstance(work, str) else list(self.setting["rulings"]["defences"])[work]

    def is_besieged(self, at: int) -> bool:
        territory = self.game["territories"][at]
        return _is_besieged(territory["owner"], territory["lands"])

    @cached_property
    def places(self) -> Names[int]:
        return Names.numbered("territory", (territory["name"] for territory in self.setting["territories"]))

    @cached_property
    def players(self) -> Names[int]:
        """A team's name stands for its leader."""
        seats = list(enumerate(self.setting["seats"]))
        teams = {each["team"]: self.team(seat)["head"] for seat, each in reversed(seats) if each["team"]}
        return Names(
            "player", teams | self.state.get("former", {}) | {each["name"]: seat for seat, each in seats}
        )

    @cached_property
    def works(self) -> "Names[core.Work | int]":
        others: dict[str, core.Work | int] = {
            "tower": "watchtower",
            "wall": "walls",
            "stake": "stakes",
            "ditches": "ditch",
            "trench": "ditch",
        }
        others |= {f"tier {tier}": work for tier, work in enumerate(core.TIERS, 1)}
        others |= {name: at for at, name in enumerate(self.setting["rulings"].get("defences", ()))}
        return Names("defence", {str(work): work for work in WORKS} | others)
