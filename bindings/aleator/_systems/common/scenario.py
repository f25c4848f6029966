"""The keys that the scenarios of all campaigns share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator

from aleator._errors import blamed_on, core_refusals
from aleator._scenario.paths import set_path
from aleator._scenario.tables import KeyRefusedError
from aleator._scenario.values import FrozenDict, choose, squash, structured
from aleator._systems.base import Changes, Scenario
from aleator._systems.play import USUAL, WAYS, effort_in


def _alike_or_by_seat(key: str, read: Callable[[object], object]) -> BeforeValidator:
    """Reads one value for all seats, or a table by seat."""

    def read_all(given: object) -> object:
        if not isinstance(given := structured(given), Mapping):
            return read(given)
        table = {}
        for seat, value in given.items():
            try:
                table[str(seat)] = USUAL[key] if value is None else read(value)
            except ValueError as error:
                raise KeyRefusedError(str(seat), str(error)) from None
        return FrozenDict(table)

    return BeforeValidator(read_all)


class CampaignScenario(Scenario):
    unsaid: ClassVar[Mapping[str, object]] = USUAL

    play: Annotated[Any, _alike_or_by_seat("play", lambda way: choose(way, WAYS))] = "script"
    effort: Annotated[Any, _alike_or_by_seat("effort", effort_in)] = 1

    def _by_seat(self, key: str, seats: Sequence[str]) -> dict[str, Any]:
        if not isinstance(given := getattr(self, key), Mapping):
            return dict.fromkeys(seats, given)
        with blamed_on(key), core_refusals():
            named = {choose(seat, tuple(seats)): value for seat, value in given.items()}
        return dict.fromkeys(seats, USUAL[key]) | named

    def _changed(self, changes: Changes, reached: dict[str, str] | None = None) -> Mapping[str, object]:
        """One seat's `play` or `effort` needs a table by seat, and the other changes may alter the seats."""
        if not isinstance(changes, Mapping) or not any(map(_is_a_seats, changes)):
            return super()._changed(changes, reached)
        rest = {path: value for path, value in changes.items() if _key_of(path) not in USUAL}
        seats = (self.set({**rest, **USUAL}) if rest else self)._compiled().seats()
        data = dict(super()._changed(rest, reached))
        for path, value in changes.items():
            if (key := _key_of(path)) in USUAL:
                alike = structured(data.get(key, USUAL[key]))
                if _is_a_seats(path) and not isinstance(alike, Mapping):
                    data[key] = dict.fromkeys(seats if alike != USUAL[key] else (), alike)
                set_path(data, str(path), value, self._fold)
                if reached is not None:
                    reached[path] = path
        return data

    def _values_along(self, path: str) -> dict[str, Any]:
        values = super()._values_along(path)
        if _is_a_seats(path):
            values[_key_of(path)] = self._by_seat(_key_of(path), self._compiled().seats())
        return values


def _key_of(path: object) -> str:
    return squash(str(path).partition(".")[0])


def _is_a_seats(path: object) -> bool:
    return "." in str(path) and _key_of(path) in USUAL
