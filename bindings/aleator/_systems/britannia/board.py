"""A state, with the names that its numbers stand for."""

from collections.abc import Iterator

from aleator._render.text import listing
from aleator._results.shapes import Json
from aleator._systems.britannia.gazetteer import members
from aleator._systems.britannia.values import QUARTERS
from aleator._systems.britannia_battle.view import pieces

NONE = -1


def points(quarters: int) -> str:
    return f"{quarters / QUARTERS:g}"


class Board:
    def __init__(self, setting: Json, state: Json) -> None:
        self.setting, self.state = setting, state
        self.game: Json = state["game"]
        self.mover: int = self.game["nation"]
        self.turn: int = self.game["turn"] + 1
        self.area_count = len(self.game["areas"])

    def place(self, at: int) -> str:
        return str(self.setting["places"][at]["name"])

    def the(self, at: int) -> str:
        """As it stands in a sentence."""
        return f"the {self.place(at)}" if self.setting["places"][at]["terrain"] == "sea" else self.place(at)

    def places(self, some: int, word: str = "and") -> str:
        return listing(sorted(map(self.place, members(some))), word)

    def nation(self, nation: int) -> str:
        return str(self.setting["nations"][nation]["name"])

    def seat_of(self, nation: int) -> int:
        return int(self.setting["nations"][nation]["player"])

    def player(self, seat: int) -> str:
        return str(self.setting["seats"][seat]["name"])

    def leader(self, leader: int) -> str:
        return str(self.setting["leaders"][leader])

    def nations_of(self, seat: int) -> list[int]:
        return [nation for nation in range(len(self.game["nations"])) if self.seat_of(nation) == seat]

    def score(self, seat: int) -> int:
        return sum(self.game["nations"][nation]["score"] for nation in self.nations_of(seat))

    def stacks(self, nation: int) -> Iterator[tuple[int, list[int], bool]]:
        """Each place where it has a piece, with its armies and cavalry there, and whether it has a fort."""
        for at, area in enumerate(self.game["areas"]):
            if area["nation"] == nation:
                yield at, area["host"], area["fort"]
        for at, host in enumerate(self.game["nations"][nation]["waiting"], self.area_count):
            if any(host):
                yield at, host, False

    def forces(self, nation: int) -> str:
        people = self.game["nations"][nation]
        told = []
        for at, (armies, cavalry), fort in self.stacks(nation):
            parts = [str(armies)] * bool(armies) + [f"{cavalry} cavalry"] * bool(cavalry) + ["fort"] * fort
            parts += [self.leader(people["leader"])] if people["leader_at"] == at else []
            told.append(f"{self.place(at)} {'+'.join(parts)}")
        return ", ".join(told)

    def due(self) -> str:
        """What the mover has yet to place."""
        due = self.game["due"]
        parts = [pieces(*due["host"])] if any(due["host"]) else []
        parts += [f"{pieces(due['garrisons'])} in the Romans' old forts"] if due["garrisons"] else []
        return listing(parts + ([self.leader(due["leader"])] if due["leader"] != NONE else []))

    def years(self, turn: int) -> str:
        years = self.setting["years"]
        return f" ({years[turn - 1]}-{years[turn]})" if 0 < turn < len(years) else ""
