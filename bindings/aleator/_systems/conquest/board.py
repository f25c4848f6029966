"""Reads a state by name, for orders and reports."""

from collections.abc import Iterator
from functools import cached_property

from aleator import _core
from aleator._results.shapes import Json
from aleator._systems.common.grammar import Names

NOBODY = -1
DESTROYED = 3
WORKS: list[str] = _core.CONQUEST["works"]
TIERS = WORKS[2:]


def gold(hundredths: int) -> str:
    return f"{hundredths / 100:,.2f}".removesuffix(".00") + " gold"


def men(count: int) -> str:
    return f"{count:,} {'man' if count == 1 else 'men'}"


class Board:
    def __init__(self, setting: Json, state: Json) -> None:
        self.setting, self.state, self.game = setting, state, state["game"]
        self.is_team_play = any(seat["team"] for seat in setting["seats"])

    def place(self, at: int) -> str:
        return str(self.setting["territories"][at]["name"])

    def player(self, seat: int) -> str:
        return "the neutrals" if seat == NOBODY else str(self.setting["seats"][seat]["name"])

    def character(self, number: int, is_general: bool) -> str:
        first = self.setting["seats"][number]["leader"] if number < len(self.setting["seats"]) else None
        return str(
            self.state["names"].get(str(number)) or first or ("a general" if is_general else "the leader")
        )

    def named(self, character: Json) -> str:
        return self.character(character["id"], character["is_general"])

    def team(self, seat: int) -> Json:
        team: Json = self.game["teams"][self.game["players"][seat]["team"]]
        return team

    def members(self, teams: int) -> list[int]:
        """The living players of a set of teams."""
        return [
            seat
            for seat, each in enumerate(self.game["players"])
            if teams >> each["team"] & 1 and not each["is_out"]
        ]

    def teammates(self, seat: int) -> list[int]:
        """Himself among them."""
        return self.members(1 << self.game["players"][seat]["team"])

    def holdings(self, seat: int) -> list[int]:
        return [at for at, territory in enumerate(self.game["territories"]) if territory["owner"] == seat]

    def armies(self, seat: int) -> Iterator[tuple[int, Json]]:
        for at, territory in enumerate(self.game["territories"]):
            yield from ((at, army) for army in territory["armies"] if army["player"] == seat)

    def characters(self, seat: int) -> Iterator[tuple[int, Json]]:
        return ((at, character) for at, army in self.armies(seat) for character in army["characters"])

    def neighbours(self, at: int) -> list[int]:
        territory = self.setting["territories"][at]
        return [*territory["borders"], *territory["crossings"]]

    def work(self, at: int, work: str) -> Json:
        built: Json = self.game["territories"][at]["works"][WORKS.index(work)]
        return built

    def is_besieged(self, at: int) -> bool:
        territory = self.game["territories"][at]
        return territory["lands"] not in {territory["owner"], NOBODY}

    @cached_property
    def places(self) -> Names[int]:
        return Names.numbered("territory", (territory["name"] for territory in self.setting["territories"]))

    @cached_property
    def players(self) -> Names[int]:
        """A team's name stands for its leader."""
        seats = list(enumerate(self.setting["seats"]))
        teams = {each["team"]: self.team(seat)["head"] for seat, each in reversed(seats) if each["team"]}
        return Names("player", teams | {each["name"]: seat for seat, each in seats})

    @cached_property
    def works(self) -> Names[str]:
        others = {
            "tower": "watchtower",
            "wall": "walls",
            "stake": "stakes",
            "ditches": "ditch",
            "trench": "ditch",
        }
        others |= {f"tier {tier}": work for tier, work in enumerate(TIERS, 1)}
        return Names("defence", {work: work for work in WORKS} | others)
