"""The keys of a Britannia scenario: the board, the nations, the chart and the cards."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from aleator._scenario.tables import AT_THE_TOP, Table, each_once
from aleator._scenario.values import (
    FROZEN,
    OR_NONE,
    Flag,
    FrozenDict,
    Text,
    Whole,
    listed,
    one_of,
    squash,
    whole_number,
)
from aleator._systems.base import Changes
from aleator._systems.britannia import core
from aleator._systems.britannia.extends import flattened
from aleator._systems.britannia.values import (
    Colour,
    Count,
    Divisor,
    Names,
    Point,
    Points,
    Turn,
    Turns,
)
from aleator._systems.britannia_battle.scenario import Armies, BattleRules, Cavalry
from aleator._systems.common.scenario import CampaignScenario

Terrain = Literal["clear", "highland", "marsh", "holding"]
Computer = Literal["standard", "random"]
Coast = Literal["british-isles"]

DEEDS: tuple[core.Deed, ...] = ("hold", "occupy", "kill", "death", "high_king")

MaybeText = Annotated[Text | None, OR_NONE]


class Part(Table):
    strays: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("system", "extends", "order", "brittany"), AT_THE_TOP
    )


class Player(Part):
    colour: Colour | None = None
    computer: Annotated[Computer, one_of(Computer)] = "standard"


class Bretwalda(Part):
    turns: Turns = ()
    region: Names = ()
    """Votes are counted here, and so are a King's areas."""
    points: Points = 0


class King(Part):
    turns: Turns = ()
    areas: Count = 0
    lead: Count = 0
    points: Points = 0
    armies: Armies = 0


class HighKing(Part):
    nations: Names
    region: Names
    areas: Divisor
    seat: Text
    turns: Turns
    points: Points
    rises_on: Turn
    rises_to: Points


class Man(Part):
    area: Text
    turns: Turns
    seas: Names


class Landing(Part):
    areas: Names
    nations: Names


class Brittany(Part):
    nation: Text
    turns: Turns
    ports: Names
    most: Armies
    points: Points
    bonus: Points


class _FirstRules(Part):
    """These keys stand before the core's numbers in a scenario's table."""

    battle: BattleRules = Field(default_factory=BattleRules)
    clear_growth: Points
    difficult_growth: Points
    army_cost: Points


class Rules(core.NumericRulesTable, _FirstRules):
    leaders_stay: Turns = ()
    bretwalda: Bretwalda = Field(default_factory=Bretwalda)
    king: King = Field(default_factory=King)
    high_king: Annotated[HighKing | None, OR_NONE] = None
    man: Annotated[Man | None, OR_NONE] = None
    landing: Annotated[Landing | None, OR_NONE] = None
    brittany: Annotated[Brittany | None, OR_NONE] = None


class Nation(Part):
    player: Text
    armies: Armies
    cavalry: Cavalry = 0
    roman: Flag = False
    submits_at: Count = 0
    lands_in: Names | None = None
    never_raids: Names = ()
    estates: Turns = ()


class Sea(Part):
    at: Point
    borders: Names = ()


class Area(Sea):
    terrain: Annotated[Terrain, one_of(Terrain, hiland="highland", mountain="highland", swamp="marsh")]
    region: MaybeText = None
    island: Text = "Britain"
    start: MaybeText = None
    straits: Names = ()
    irish_straits: Names = ()
    seas: Names = ()


class Arrival(Part):
    armies: Armies = 0
    cavalry: Cavalry = 0
    at: MaybeText = None


class Levy(Part):
    areas: Names
    per: Divisor = 1
    bonus: Armies = 0
    if_slain: Names = ()


class Entry(Arrival):
    also: Annotated[Arrival | None, OR_NONE] = None
    minimum: Armies = 0
    levy: Annotated[Levy | None, OR_NONE] = None
    leader: MaybeText = None
    leader_needs: Names = ()
    leader_in: Names | None = None
    boats: Flag = False
    raid: Annotated[core.Raid, one_of(core.Raid, true="may", yes="may", false="no")] = "no"
    raids_from: Names = ()
    invasion: Flag = False
    invasion_in: Names | None = None
    crowded: Annotated[core.Crowded, one_of(core.Crowded)] = "never"
    leaves: Flag = False
    replaces_forts: Armies = 0
    withdraws: Armies = 0


class Line(Part):
    hold: Turns | None = None
    occupy: Turns | None = None
    kill: Turns | None = None
    death: Turns | None = None
    high_king: Turns | None = None
    own_turn: Flag = False
    by: Names | None = None
    points: Annotated[dict[Text, Points], each_once(squash, "name", 200), FROZEN]

    @model_validator(mode="after")
    def _has_one_deed(self) -> Self:
        if sum(getattr(self, deed) is not None for deed in DEEDS) != 1:
            raise ValueError(
                f"a line of a card scores in one way; give its turns as just one of: {', '.join(DEEDS)}"
            )
        return self

    @property
    def deed(self) -> core.Deed:
        return next(deed for deed in DEEDS if getattr(self, deed) is not None)


def _turn_key(value: object) -> str:
    return str(whole_number(value, 1, core.MAX_TURNS))


_NATIONS = each_once(squash, "nation", core.MAX_NATIONS)

Card = Annotated[dict[Text, Line], each_once(squash, "line", 50), FROZEN]
ChartTurn = Annotated[dict[Text, Entry], _NATIONS, FROZEN]


class BritanniaScenario(CampaignScenario):
    old_engines: ClassVar[Mapping[int, Changes]] = {1: {"mended": False}}

    strays: ClassVar[Mapping[str, str]] = {
        "maxturns": "use turns",
        "extends": "it can be given only in a file",
        "renames": 'it goes with extends = "britannia"',
    }

    system: Annotated[Literal["britannia"], one_of(Literal["britannia"])]
    name: Text = "Britannia"
    coast: Annotated[Annotated[Coast, one_of(Coast)] | None, OR_NONE] = None
    turns: Turn
    years: Annotated[tuple[Whole, ...], listed(core.MAX_TURNS + 1, "years")] = ()
    brittany: Flag = False
    order: Names
    players: Annotated[dict[Text, Player], each_once(squash, "player", core.MAX_PLAYERS), FROZEN]
    rules: Rules
    nations: Annotated[dict[Text, Nation], _NATIONS, FROZEN]
    seas: Annotated[dict[Text, Sea], each_once(squash, "sea", core.MAX_PLACES), FROZEN] = FrozenDict()
    areas: Annotated[dict[Text, Area], each_once(squash, "area", core.MAX_PLACES), FROZEN]
    chart: Annotated[
        dict[Annotated[str, BeforeValidator(_turn_key)], ChartTurn],
        each_once(_turn_key, "turn", core.MAX_TURNS),
        FROZEN,
    ] = FrozenDict()
    cards: Annotated[dict[Text, Card], _NATIONS, FROZEN]

    def to_dict(self) -> dict[str, Any]:
        """The chart's many empty keys are left out."""
        data = super().to_dict()
        data["chart"] = self.model_dump(mode="json", include={"chart"}, exclude_defaults=True).get(
            "chart", {}
        )
        return data

    @classmethod
    def _checked(cls, data: Mapping[str, Any]) -> Self:
        return super()._checked(flattened(data))
