"""A campaign as a system: whole games played by the computer, and a referee for games played by people."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from aleator import _core
from aleator._errors import ScenarioError, quoted
from aleator._results.shapes import Json, spread
from aleator._scenario.values import squash
from aleator._systems.base import Step, System
from aleator._systems.common.view import CampaignView

if TYPE_CHECKING:
    from aleator._systems.common.desk import Desk

GM_NAMES = ("gm", "umpire", "administrator", "referee", "gamemaster")
RESERVED = (*GM_NAMES, "shared", "unfinished")


class Referee(ABC):
    """Plays the steps of a campaign for people. A state is plain JSON, and is stored after each step."""

    @abstractmethod
    def start(self, desk: Desk) -> Json: ...

    @abstractmethod
    def play(self, state: Json, desk: Desk) -> tuple[Json, list[Json]]:
        """The next state, and the events that led to it. A step is a turn, or as much of one as can be played.

        It reads every order and calls `desk.settle()` before it rolls a die. It may change `state`.
        """

    @abstractmethod
    def examples(self, state: Json, seat: int | None) -> Iterator[str]:
        """Orders that this player, or the GM, might give. They head his order form."""

    def reopen(self, state: Json, desk: Desk) -> tuple[Json, list[Json]] | None:
        """In place of `play` once the game is over, if these orders let it go on."""
        return None


class CampaignSystem(System):
    core: _core._Campaign
    view: CampaignView
    sides = ()
    battles: tuple[str, ...] = ()
    """The systems that fight its sealed battles."""

    gm_speaks_for_all = False
    """If so, orders that nobody has signed are the GM's."""

    @abstractmethod
    def setting(self) -> Json:
        """What the view needs: a `name`, the `seats` (each with a `name`), and any map and rulings."""

    @abstractmethod
    def referee(self) -> Referee: ...

    def progress(self, state: Json) -> Json:
        """Of a referee's state: `turn` (how many are complete), `finished`, and the `winners`' seats."""
        return self.core.progress(state["game"])

    def layout(self) -> object:
        """What cannot change in the middle of a campaign: what a state's numbers stand for, and how it began."""
        return self.seats()

    def seats(self) -> list[str]:
        return list(self.core.outcomes())[:-1]

    def steps(self) -> Iterator[Step]:
        yield from ()

    def describe_odds(self, odds: _core.Odds) -> Json:
        lengths = {name: spread(odds.measure(name)) for name in ("rounds", "decided")}
        return lengths | {"setting": self.setting()}

    def shown_state(self, game: Json) -> Json:
        """A computer's game as the view reads it. A referee's state holds more than the `game`."""
        return {"game": game}

    def describe_record(self, record: Json) -> Json:
        turns = record["turns"]
        progress, seats = self.core.progress(turns[-1]["state"]), self.seats()
        winners = [seats[seat] for seat in progress["winners"]]
        return {
            "winner": winners[0] if len(winners) == 1 else "shared" if winners else "unfinished",
            "winners": winners,
            "rounds": progress["turn"],
            "setting": self.setting(),
            "states": [self.shown_state(turn["state"]) for turn in turns],
            "events": [{"turn": at} | event for at, turn in enumerate(turns) for event in turn["events"]],
        }


def require_distinct(names: Sequence[str], key: str, reserved: Sequence[str] = RESERVED) -> None:
    """Orders name things loosely, so names must differ by more than case and punctuation."""
    seen: dict[str, str] = {}
    for at, name in enumerate(names):
        word = squash(name)
        if not word:
            why = "has no letter or digit"
        elif word in reserved:
            why = "has a meaning of its own"
        elif word in seen:
            why = f"cannot be told from {quoted(seen[word])}"
        else:
            seen[word] = name
            continue
        raise ScenarioError(f"{key}.{at}.name: {quoted(name)} {why}; choose another name")
