"""The keys that the scenarios of all campaigns share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator

from aleator._errors import blamed_on, core_refusals
from aleator._scenario.tables import KeyRefusedError
from aleator._scenario.values import FrozenDict, choose, squash, structured
from aleator._systems.base import Scenario
from aleator._systems.play import USUAL, effort_in


def _alike_or_by_seat(key: str, read: Callable[[object], object]) -> BeforeValidator:
    """Reads one value for all seats, or a table by seat, which keeps only what is not the default."""

    def read_all(given: object) -> object:
        if not isinstance(given := structured(given), Mapping):
            return read(given)
        table = {}
        for seat, value in given.items():
            try:
                table[str(seat)] = USUAL[key] if value is None else read(value)
            except ValueError as error:
                raise KeyRefusedError(str(seat), str(error)) from None
        return FrozenDict({seat: each for seat, each in table.items() if each != USUAL[key]}) or USUAL[key]

    return BeforeValidator(read_all)


class CampaignScenario(Scenario):
    unsaid: ClassVar[Mapping[str, object]] = USUAL

    play: Annotated[Any, _alike_or_by_seat("play", lambda way: choose(way, ("script", "search")))] = "script"
    effort: Annotated[Any, _alike_or_by_seat("effort", effort_in)] = 1

    def _by_seat(self, key: str, seats: Sequence[str]) -> dict[str, Any]:
        if not isinstance(given := getattr(self, key), Mapping):
            return dict.fromkeys(seats, given)
        with blamed_on(key), core_refusals():
            named = {choose(seat, tuple(seats)): value for seat, value in given.items()}
        return dict.fromkeys(seats, USUAL[key]) | named

    def _open_up(self, data: dict[str, Any], path: str) -> None:
        """One seat's `play` or `effort` needs a table by seat."""
        key, dot, _ = path.partition(".")
        if dot and (key := squash(key)) in USUAL:
            given, seats = structured(data.get(key, USUAL[key])), self._compiled().seats()
            if isinstance(given, Mapping):
                unsaid = (seat for seat in seats if squash(seat) not in map(squash, given))
                data[key] = dict.fromkeys(unsaid, USUAL[key]) | dict(given)
            else:
                data[key] = dict.fromkeys(seats, given)
