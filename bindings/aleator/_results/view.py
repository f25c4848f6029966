"""What a system must offer for its results to be shown."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from typing_extensions import TypeVar

from aleator._results.shapes import Fate, OddsData, ReportData, Side, TroopLosses

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A system names its own two types. Shared code, which serves every system, leaves them out.
OddsT = TypeVar("OddsT", bound=OddsData, default=Any)
ReportT = TypeVar("ReportT", bound=ReportData, default=Any)


class View(ABC, Generic[OddsT, ReportT]):
    """A view shows a system's results. It reads only their JSON, so that results stay plain values."""

    loss_unit: str
    round_unit: str
    is_campaign = False
    has_map = False

    @abstractmethod
    def armies(self, result: OddsT | ReportT) -> Iterator[str]:
        """Who fights."""

    def army_table(self, result: OddsT | ReportT) -> Iterator[str]:
        """Who fights, for a card, which has more room."""
        return self.armies(result)

    @abstractmethod
    def odds_details(self, odds: OddsT) -> Iterator[str]:
        """What follows the outcomes, losses and length."""

    def caveats(self, result: OddsT | ReportT) -> Iterator[str]:
        """What a reader must know, even where the rulings are not shown."""
        yield from ()

    @abstractmethod
    def report(self, report: ReportT) -> Iterator[str]:
        """One game, from start to finish."""

    def strengths_by_round(self, report: ReportT) -> Mapping[Side, Sequence[int]]:
        """What each side of a battle had at its start, and after each round."""
        raise NotImplementedError

    def steps_of(self, report: ReportT) -> str:
        """It labels the rounds of `strengths_by_round`."""
        return self.round_unit.removesuffix("s").capitalize()

    def plot_map(self, report: ReportT, axes: Axes) -> None:
        """A campaign is plotted as its last map."""
        raise NotImplementedError

    # A battle can be posted, and a campaign cannot. `verify` compares old posts with these words.

    def post_summary(self, report: ReportT) -> Iterator[str]:
        """The result, which heads a post."""
        raise NotImplementedError

    def post_armies(self, report: ReportT) -> Iterator[str]:
        """Who fights, and under which rules."""
        *_, rules = self.report(report)
        yield from [*self.armies(report), rules]

    def post_rounds(self, report: ReportT) -> Iterator[str]:
        """For a short post: a line for each round, and how each character fell."""
        raise NotImplementedError

    def post_battle(self, report: ReportT) -> Iterator[str]:
        """The fighting, which follows the armies and rules in a post."""
        raise NotImplementedError

    # A sheet of results lists these for each army, if its system has any.

    def troop_losses(self, report: ReportT, side: Side) -> Iterable[TroopLosses]:
        return ()

    def character_fates(self, report: ReportT, side: Side) -> Iterable[Fate]:
        return ()

    # A system that is played on a table can draw it. The rest give None.

    def odds_svg(self, odds: OddsT) -> str | None:
        return None

    def report_svg(self, report: ReportT, bound: int) -> str | None:
        return None

    def report_page(
        self, report: ReportT, notes: list[str], curve: Sequence[Mapping[str, float]]
    ) -> str | None:
        return None
