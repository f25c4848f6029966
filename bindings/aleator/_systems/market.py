"""What a budget buys in one system, for `best` to search."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypedDict, TypeVar

from aleator._errors import ScenarioError, blamed_on, core_refusals, quoted
from aleator._results.shapes import Side
from aleator._scenario.values import is_none

KitT = TypeVar("KitT", bound=Hashable)
"""A kit is one kind of soldier or leader, as he can be bought."""

Names = str | Iterable[str]


class Shopping(TypedDict, total=False):
    """These are the options of `best`, as the user gave them."""

    gold: object
    points: object
    races: Names
    types: Names
    buy: Names
    characters: object


class Army(NamedTuple, Generic[KitT]):
    troops: tuple[tuple[KitT, int], ...]
    """Each kit comes with how many of it there are."""

    leaders: tuple[KitT, ...]


class Market(ABC, Generic[KitT]):
    """Prices are in hundredths of the currency."""

    currency: str
    budget: int
    kits: Sequence[KitT]
    leaders: Sequence[KitT]
    most_kinds: int
    """An army has no more entries of troops."""

    step: int
    """Fewer soldiers than this seldom make a difference."""

    usual_armies: int
    first_trials: int
    """Each army fights this many battles before any is dropped."""

    offer: str | None = None
    """It says what limits the choice, if that is not the budget."""

    enemies: Sequence[Army[KitT]] = ()
    """A campaign's seat races its armies against these."""

    usual: Sequence[Army[KitT]] = ()
    """Its own army is measured beside the winners, since whole games may favour it where battles did not."""

    @abstractmethod
    def price(self, kit: KitT) -> int: ...

    @abstractmethod
    def tidied(self, army: Army[KitT], spare: int) -> Army[KitT] | None:
        """Gives the army in its one spelling, with what is left of the budget spent on the entry at `spare`.

        It gives None for an army that the rules do not allow.
        """

    @abstractmethod
    def words(self, army: Army[KitT]) -> str: ...

    @abstractmethod
    def changes(self, army: Army[KitT], side: str) -> dict[str, object]:
        """These put the army in that side's place, or that seat's."""

    @abstractmethod
    def battle(self, armies: Mapping[Side, Army[KitT]]) -> Mapping[str, object]:
        """Gives the canonical scenario, without the cost of checking it. The core may refuse it."""

    def allowed(self, near: Army[KitT] | None) -> Iterable[Army[KitT]] | None:
        """A market of set armies gives those to start from, or those that are one change from another."""
        return None

    def refits(self, kit: KitT) -> Iterable[KitT]:
        """These are the same soldier, with something more bought or given up."""
        return ()

    def size(self, army: Army[KitT]) -> int:
        """It is in the unit of the system's losses."""
        return sum(count for _, count in army.troops) + len(army.leaders)

    def cost(self, army: Army[KitT]) -> int:
        return sum(count * self.price(kit) for kit, count in army.troops) + sum(map(self.price, army.leaders))


def refuse_others(wanted: Shopping, system: str, *own: str) -> None:
    """The first of a system's own options is its budget."""
    for option in wanted:
        if option not in own:
            raise ScenarioError(f"{option}: {system} does not use this; its options are {', '.join(own)}")
    if own[0] not in wanted:
        raise ScenarioError(f"{own[0]}: the budget is missing; give it")


def names_in(option: str, given: Names) -> list[str]:
    """Reads "men, dwarfs", or a list."""
    with blamed_on(option), core_refusals():
        parts = given.split(",") if isinstance(given, str) else given if isinstance(given, Iterable) else ()
        if names := [str(part).strip() for part in parts if not is_none(part)]:
            return names
        raise ValueError(f"{quoted(given)} names nothing; give names, with commas between")
