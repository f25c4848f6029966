"""The JSON that Python adds to the core's."""

from typing import NotRequired, TypeAlias

from typing_extensions import TypedDict

from aleator._results.shapes import Average, Interval, Named
from aleator._systems.common import shapes
from aleator._systems.conquest import core


class Seat(Named):
    capital: str
    team: str | None
    temperament: core.Temperament
    race: core.ArsRace
    leader: str | None


class Site(Named):
    kind: core.Kind
    at: list[float] | None
    walled: bool
    borders: list[int]
    crossings: list[int]


class Picture(TypedDict):
    width: int
    height: int
    jpeg: str


class Setting(shapes.Setting):
    seats: list[Seat]
    neutrals: core.ArsRace
    territories: NotRequired[list[Site]]
    """Odds leave the map out."""

    rulings: core.Rules
    picture: NotRequired[Picture]


class Mission(TypedDict):
    player: int
    text: str
    until: int


class Request(TypedDict):
    player: int
    text: str
    turn: int


class State(shapes.StoredState):
    game: core.State
    names: dict[str, str]
    """Each character's name stands under his id."""

    missions: NotRequired[list[Mission]]
    requests: NotRequired[list[Request]]
    """These await the GM's ruling."""

    former: NotRequired[dict[str, int]]
    """A renamed player still answers to his old name."""

    survey: NotRequired[core.Survey]


class Order(core.Order, total=False):
    name: str | None
    """A new character is to bear it."""

    terms: str
    """They are all that the other player reads of an offer. For a scheme, they are what the GM is asked."""


class Decree(core.Decree, total=False):
    name: str | None
    line: str
    says: str
    renamed: int
    witness: int
    """He sees the roll of its test."""


class Event(shapes.Event, total=False):
    """Players, places and categories stand as their numbers."""

    player: int
    other: int
    at: int
    to: int
    character: int
    general: int
    men: int
    of: int
    gold: int
    fee: int
    due: int
    land: int
    trade: int
    pooled: int
    work: int | core.Work
    own: int
    damage: int
    stance: int
    ground: int
    winner: int
    victory: int
    access: int
    follows: int
    die: int
    needs: int
    tag: int
    decree: int
    effect: int
    amount: int
    turns: int
    profile: core.ArsProfile
    line: str
    terms: str
    says: str
    entered: bool


class Odds(shapes.CampaignOdds[Setting]):
    endings: dict[str, Interval]
    territories: dict[str, Average]


Scene: TypeAlias = shapes.Scene[Setting, State, Event]
