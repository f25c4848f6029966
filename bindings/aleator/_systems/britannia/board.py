"""A state, with the names that its numbers stand for."""

from collections.abc import Iterator

from aleator._render.text import listing
from aleator._systems.britannia import core
from aleator._systems.britannia.places import members
from aleator._systems.britannia.shapes import Setting, State
from aleator._systems.britannia_battle.view import pieces

NONE = -1


def points(quarters: int) -> str:
    return f"{quarters / core.QUARTERS:g}"


class Board:
    def __init__(self, setting: Setting, state: State) -> None:
        self.setting, self.state = setting, state
        self.game = state["game"]
        self.mover = self.game["nation"]
        self.turn = self.game["turn"] + 1
        self.area_count = len(self.game["areas"])

    def place(self, at: int) -> str:
        return self.setting["places"][at]["name"]

    def the(self, at: int) -> str:
        """A place's name as it stands in a sentence."""
        return f"the {self.place(at)}" if self.setting["places"][at]["terrain"] == "sea" else self.place(at)

    def places(self, some: int, word: str = "and") -> str:
        return listing(sorted(map(self.place, members(some))), word)

    def nation(self, nation: int) -> str:
        return self.setting["nations"][nation]["name"]

    def seat_of(self, nation: int) -> int:
        return self.setting["nations"][nation]["player"]

    def submits_at(self, nation: int) -> int:
        return self.setting["nations"][nation]["submits_at"]

    def player(self, seat: int) -> str:
        return self.setting["seats"][seat]["name"]

    def leader(self, leader: int) -> str:
        return self.setting["leaders"][leader]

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
        parts = [pieces(due["host"][0], due["host"][1])] if any(due["host"]) else []
        parts += [f"{pieces(due['garrisons'])} in the Romans' old forts"] if due["garrisons"] else []
        return listing(parts + ([self.leader(due["leader"])] if due["leader"] != NONE else []))

    def years(self, turn: int) -> str:
        years = self.setting["years"]
        return f" ({years[turn - 1]}-{years[turn]})" if 0 < turn < len(years) else ""
