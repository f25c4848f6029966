"""What the web page needs from a system. One that the page can take has a `web` module, with a `WEB`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Generic, TypedDict

from aleator._errors import ScenarioError
from aleator._result_classes import Odds
from aleator._results.shapes import Interval, Side
from aleator._results.view import OddsT
from aleator._systems.base import Scenario


class RosterUnit(TypedDict):
    name: str
    race: str
    rules: Mapping[str, object]


class Roster(TypedDict):
    units: list[RosterUnit]
    notes: list[str]


class WebSystem(Generic[OddsT]):
    """The page can open, save, seal and resolve this system's battles, and show their odds."""

    name: str
    label: str
    one_battle: str
    """The label in a phrase, with its article."""

    credit: str
    has_table = False

    def check_size(self, scenario: Scenario, most_groups: int) -> None:
        """Refuses a battle that is too large for the page."""

    def loss_step(self, odds: OddsT) -> int:
        """Losses come in multiples of this."""
        return 1

    def deaths(self, odds: OddsT, side: Side) -> Iterable[tuple[str, Interval]]:
        return ()


class WebForm(WebSystem[OddsT], ABC):
    """The page can edit this system's battles too. Only one system has a form."""

    folder: Path
    """It holds `form.html` and `static/armies.js`."""

    army_keys: tuple[str, ...]
    """The form shows these keys of an army's odds."""

    @abstractmethod
    def template_values(self) -> Mapping[str, object]: ...

    @abstractmethod
    def reworded(self, refusal: ScenarioError) -> ScenarioError:
        """Names the field of the form that can mend a refused scenario."""

    @abstractmethod
    def read_roster(self, data: bytes) -> Roster: ...

    @abstractmethod
    def fair_range(
        self, scenario: Scenario, path: str, most_groups: int, odds: Callable[[Scenario], Odds]
    ) -> tuple[int, int]:
        """Says where to look for the value of `path` that makes the battle fair."""

    @abstractmethod
    def rounded(self, scenario: Scenario, path: str, value: int, odds: Callable[[Scenario], Odds]) -> int:
        """Gives a rounder value, if there is one that is as fair."""
