"""What campaigns that are not yet on the game protocol still use."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from aleator._results.shapes import Json
from aleator._systems.common import campaign
from aleator._systems.common.desk import Desk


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


class CampaignSystem(campaign.CampaignSystem):
    def progress(self, game: Any) -> Any:
        return self.core.progress(game)

    def describe_record(self, record: Any) -> Any:
        return super().describe_record(record["turns"])

    def describe_odds(self, odds: Any) -> Any:
        return self.shared_odds(odds)
