"""The JSON that Python adds to the core's."""

from typing import NotRequired, TypeAlias

from typing_extensions import TypedDict

from aleator._results.shapes import Average, Named
from aleator._systems.britannia import core
from aleator._systems.common import shapes


class Seat(Named):
    colour: str
    computer: str


class Nation(Named):
    player: int
    roman: bool
    submits_at: int


class Place(Named):
    at: list[float]
    terrain: str
    borders: list[int]
    straits: list[int]
    wide_straits: list[int]


class Summary(shapes.Setting):
    """As much of the setting as odds carry."""

    seats: list[Seat]
    nations: list[Nation]
    turns: int
    years: list[int]
    brittany: bool | None
    leader_bonus: int


class Setting(Summary):
    coast: str | None
    places: list[Place]
    leaders: list[str]


class State(shapes.StoredState):
    game: core.State
    answers: NotRequired[list[core.Answers]]
    ahead: NotRequired[dict[str, list[str]]]
    """Under a nation's name are the moves that were sent ahead of its turn, in standard wording."""

    lapsed: NotRequired[dict[str, str]]
    """It says why such moves were dropped in this step."""

    powers: NotRequired[list[str]]
    """They say in words what the mover may do."""


_Keywords = TypedDict("_Keywords", {"from": int, "for": int}, total=False)


class Event(shapes.Event, _Keywords, total=False):
    nation: int
    defender: int
    leader: int
    at: int
    to: int
    via1: int
    via2: int
    via3: int
    armies: int
    cavalry: int
    elite: int
    fort: int
    led: int
    number: int
    half: int
    round: int
    faces: int
    die: int
    deed: int
    quarters: int
    votes: int


class Histogram(TypedDict):
    values: list[float]
    p: list[float]
    tail: float


class Score(Average):
    """A `Spread` in points, which need not be whole."""

    p5: float
    median: float
    p95: float
    distribution: Histogram


class Scores(TypedDict):
    players: dict[str, Score]
    nations: dict[str, Score]


class FinalScores(TypedDict):
    players: dict[str, float]
    nations: dict[str, float]


class Odds(shapes.CampaignOdds[Summary]):
    scores: Scores


class Report(shapes.GameReport[Setting, State, Event]):
    scores: FinalScores


Scene: TypeAlias = shapes.Scene[Setting, State, Event]
