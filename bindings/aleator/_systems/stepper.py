"""How a game is played by text, one action at a time. A system with decisions exports a `STEPPER` from its own `stepper`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, NamedTuple, cast

from typing_extensions import TypeVar

from aleator import _core
from aleator._errors import ScenarioError
from aleator._systems.base import System

SystemT = TypeVar("SystemT", bound=System, default=Any)
MatchT = TypeVar("MatchT", bound="_core.Match", default=Any)
Roll = Callable[[int], int]

END = "end"
COMPUTER = "computer"


class Turn(NamedTuple):
    logs: tuple[Any, ...]
    match: _core.Match
    """It is the state that they left, and is never changed."""


class Stepper(ABC, Generic[SystemT, MatchT]):
    """The defaults suit a campaign."""

    choices: tuple[str, ...]
    """These questions are a player's. The computer answers the rest, such as a battle's result."""

    gathers: tuple[str, ...] = ()
    """These take any number of orders, which are gathered one by one until `END`."""

    most_actions = 1024
    most_numbers = 8192

    def __init__(self, system: SystemT) -> None:
        self.system = system

    @abstractmethod
    def suggestions(self, match: MatchT) -> Iterable[str]:
        """Orders that might answer the pending question. Those that are illegal are never shown."""

    @abstractmethod
    def reader(self, match: MatchT) -> Callable[[Sequence[str]], object]:
        """The function gives the core's action for some orders, and raises ValueError if they make none."""

    def fault(self, match: MatchT, action: Any) -> str:
        return next((refusal["words"] for refusal in match.check(action)), "")

    def legal(self, match: MatchT, lines: Sequence[str]) -> object:
        action = self.reader(match)(lines)
        if fault := self.fault(match, action):
            raise ValueError(fault)
        return action

    def actions(self, match: MatchT, gathered: Sequence[str]) -> list[str]:
        read = self.reader(match)

        def is_legal(*lines: str) -> bool:
            try:
                return not match.check(read([*gathered, *lines]))
            except ValueError:
                return False

        # With the end first, a player who always takes the first action gets through the game.
        ends = [END] * (match.pending()["ask"] in self.gathers and is_legal())
        orders = [
            line for line in dict.fromkeys(self.suggestions(match)) if line not in gathered and is_legal(line)
        ]
        return ends + orders[: self.most_actions - 2] + [COMPUTER] * (not gathered)

    def start(self, roll: Roll) -> Turn:
        return Turn(([],), self.system.core.start(roll))

    def decide(self, match: MatchT, play: str | None, roll: Roll, players_roll: Roll) -> object:
        """The computer answers the pending question, and this gives the log."""
        efforts = list(getattr(self.system, "efforts", {}).values())
        if play == "search" and not efforts:
            raise ScenarioError(f'play: {self.system.name} has no player that searches; use "script"')
        if play is None or not efforts:
            return match.script(roll, players_roll)
        effort = efforts[match.pending()["seat"]] if play == "search" else 0
        return cast(Any, match).answer(effort, roll, players_roll)

    def view(self, match: MatchT, seat: int) -> dict[str, Any]:
        return dict(match.view(seat))

    def numbers(self, view: Mapping[str, Any]) -> Iterator[float]:
        """A view as an observation for a learner."""
        return _numbers_in(view)

    def record(self, turns: Sequence[Turn]) -> object:
        """What `describe_record` takes."""
        return [
            {"events": [event for log in logs for event in log], "state": match.state()}
            for logs, match in turns
        ]


def _numbers_in(value: object) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(each)


def stepper_for(system: System) -> Stepper | None:
    """A system without decisions has none."""
    module = f"{type(system).__module__.rpartition('.')[0]}.stepper"
    return import_module(module).STEPPER(system) if find_spec(module) else None
