"""The one store of orders that have been given and are still to be used."""

from collections.abc import Callable, Iterable
from typing import Any

from typing_extensions import TypedDict

from aleator._systems.common.inbox import Line


class StandingOrder(TypedDict):
    value: Any
    text: str


Page = dict[str, StandingOrder]


class StandingOrders:
    """Each holder (a seat, an army or a nation) has a page, with at most one order under each key."""

    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        """They are stored as they are, and changed in place."""

        self.lines: dict[tuple[int, str], Line] = {}
        """It tells where each order of this step was read, even once that order is used."""

    def values(self, holder: int) -> Any:
        """A holder's orders by key. The caller gives them their campaign's TypedDict."""
        return {key: order["value"] for key, order in self.pages[holder].items()}

    def give(self, holder: int, key: str, value: object, line: Line | None = None) -> None:
        """An order with no line is the usual one, which a pass stands for."""
        self.pages[holder][key] = {"value": value, "text": line.text if line else "pass"}
        if line:
            self.lines[holder, key] = line

    def drop(self, holder: int, keys: Iterable[str]) -> None:
        for key in keys:
            self.pages[holder].pop(key, None)

    def keep(self, lasts: Callable[[int, str], bool]) -> None:
        """Every order lapses unless `lasts(holder, key)`."""
        for holder, page in enumerate(self.pages):
            self.drop(holder, [key for key in page if not lasts(holder, key)])

    def starting(self, word: str) -> list[tuple[int, str]]:
        """The holder and key of each order whose key has this first word."""
        return [(at, key) for at, page in enumerate(self.pages) for key in page if key.split()[0] == word]
