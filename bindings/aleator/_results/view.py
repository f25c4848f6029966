"""What a system must offer for its results to be shown."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from aleator._results.shapes import Json

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class View(ABC):
    """Shows a system's results. It reads only their JSON, so that results stay plain values."""

    loss_unit: str
    round_unit: str

    @abstractmethod
    def armies(self, result: Json) -> Iterator[str]:
        """Who fights."""

    @abstractmethod
    def odds_details(self, odds: Json) -> Iterator[str]:
        """What follows the outcomes, losses and length."""

    @abstractmethod
    def report(self, report: Json) -> Iterator[str]:
        """One game, from start to finish."""

    @abstractmethod
    def plot_report(self, report: Json, axes: Axes) -> None: ...

    # A system that is played on a table can draw it. The rest give None.

    def odds_svg(self, odds: Json) -> str | None:
        return None

    def report_svg(self, report: Json, bound: int) -> str | None:
        return None

    def report_page(self, report: Json, notes: list[str]) -> str | None:
        return None
