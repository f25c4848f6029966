"""The JSON that every campaign shares. Each campaign subclasses its `Setting`, `StoredState` and `Event`."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, NotRequired, Required

from typing_extensions import ReadOnly, TypedDict, TypeVar

from aleator._results.shapes import Named, OddsData, ReportData, Spread


class Setting(Named):
    """What a view needs of a scenario."""

    seats: ReadOnly[Sequence[Named]]
    searchers: NotRequired[list[str]]
    """The computer searched for these seats. Only its own games have the key, and only if there are any."""


class StoredState(TypedDict):
    """What a GM's folder keeps after each step. A computer's game has only the core's `game`."""

    game: ReadOnly[object]


class Event(TypedDict):
    type: str
    turn: NotRequired[int]


# A campaign names its own types. Shared code, which serves every campaign, leaves them out.
SettingT = TypeVar("SettingT", bound=Setting, default=Any)
StateT = TypeVar("StateT", bound=StoredState, default=Any)
EventT = TypeVar("EventT", bound=Event, default=Any)


class Scene(NamedTuple, Generic[SettingT, StateT, EventT]):
    """Some events, and the state that they left."""

    setting: SettingT
    state: StateT
    events: list[EventT]


class CampaignOdds(OddsData, Generic[SettingT]):
    decided: Spread
    setting: Required[SettingT]


class GameReport(ReportData, Generic[SettingT, StateT, EventT]):
    """A whole game that the computer played."""

    winners: list[str]
    setting: SettingT
    states: list[StateT]
    events: list[EventT]


CampaignOddsT = TypeVar("CampaignOddsT", bound=CampaignOdds, default=Any)
