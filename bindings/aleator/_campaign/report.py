"""What the `campaign` commands give back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from aleator._posts.boxes import plain_post
from aleator._result_classes import Result
from aleator._results.shapes import Json
from aleator._systems.common.desk import Desk
from aleator._systems.common.shapes import Scene
from aleator._systems.common.view import CampaignView

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from aleator._render.cards import Piece


class CampaignReport(Result):
    """One turn, for one reader. Its plot is the map, and its frame has a row for each event.

    A player's holds only his text. Any other also holds the whole state, which is for the GM alone.
    """

    _title = "Campaign"
    _desk: Desk | None = None
    """A step that was not stored can say what became of each line."""

    _warnings: Sequence[str] = ()
    """These are the notes that do not speak of files."""

    def __init__(self, data: Json, view: CampaignView, scene: Scene) -> None:
        super().__init__(data)
        self._view, self._scene = view, scene

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_desk"}

    @property
    def turn(self) -> int:
        """How many turns are complete."""
        return int(self._data["turn"])

    @property
    def finished(self) -> bool:
        return bool(self._data["finished"])

    def to_svg(self) -> str:
        """The public map."""
        return self._view.picture(self._scene, "svg").decode()

    def _figures(self) -> Iterable[Piece]:
        from aleator._render.cards import Figure, Figures

        return [Figures([Figure("", self.to_svg())])]

    def _post(self, markup: str, limit: object = None) -> list[str]:
        return plain_post(markup, self._data["text"], limit)

    def _lines(self) -> Iterable[str]:
        notes = self._data["notes"]
        return [*self._data["text"], *([""] if notes else []), *notes]

    def _rows(self) -> list[Json]:
        return list(self.to_dict().get("events", [{"text": line} for line in self._data["text"]]))

    def _plot(self, axes: Axes) -> None:
        self._view.draw(self._scene, axes)
