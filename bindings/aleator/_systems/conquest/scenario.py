"""The keys of a World Conquest scenario."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field, create_model, field_validator, model_validator

from aleator._errors import mend, quoted
from aleator._scenario.files import read_file
from aleator._scenario.tables import AT_THE_TOP, KeyRefusedError, each_once
from aleator._scenario.values import (
    FROZEN,
    Flag,
    FrozenDict,
    Text,
    Whole,
    listed,
    number,
    one_of,
    parted,
    squash,
    structured,
    whole,
)
from aleator._systems.ars import scenario as ars
from aleator._systems.base import Changes
from aleator._systems.common.scenario import CampaignScenario
from aleator._systems.conquest import core
from aleator._systems.conquest.backdrop import Backdrop, backdrop_of
from aleator._systems.load import example


def _coordinate(value: object) -> float:
    if abs(place := number(value)) > Decimal(1_000_000):
        raise ValueError(f"{quoted(value)} is out of range; use -1,000,000 to 1,000,000")
    return float(place)


Coordinate = Annotated[float, BeforeValidator(_coordinate)]
Kind = Annotated[
    core.Kind,
    one_of(core.Kind, tradepost="outpost", special="special-location", town="small-town", fortress="citadel"),
]
Names = Annotated[tuple[Text, ...], listed(core.MAX_TERRITORIES, "names"), parted(",")]


class ConquestTable(ars.ArsTable):
    synonyms: ClassVar[Mapping[str, str]] = {
        **ars.ArsTable.synonyms,
        **dict.fromkeys(["neighbours", "neighbors", "adjacent"], "borders"),
        "type": "kind",
        "sea": "crossings",
    }
    strays: ClassVar[Mapping[str, str]] = {"maxturns": AT_THE_TOP}


class Territory(core.SiteTable, ConquestTable):
    name: Text
    kind: Kind = core.SiteTable.model_fields["kind"].default
    borders: Names = ()
    crossings: Names = ()
    at: Annotated[tuple[Coordinate, ...], listed(2, "numbers", 2)] | None = None
    defence: Annotated[int, whole(0, core.MAX_DEFENCE)] | None = None
    recruits: Flag | None = None
    recruits_for: Annotated[tuple[ars.RaceName, ...], listed(100, "races"), parted(",")] = ()
    warns: Flag | None = None


class Leader(ars.Stats):
    name: Text | None = None


class Player(core.SeatTable, ConquestTable):
    """People write names where the core has numbers."""

    name: Text
    race: ars.RaceName = core.SeatTable.model_fields["race"].default
    capital: Text  # type: ignore[assignment]
    territories: Names = ()
    team: Text | None = None  # type: ignore[assignment]
    leader: Leader = Field(default_factory=Leader)  # type: ignore[assignment]


class ActionRules(core.ActionRulesChanges, ConquestTable):
    pass


class WorkRules(core.WorkRulesChanges, ConquestTable):
    pass


class KindRules(core.KindRulesChanges, ConquestTable):
    pass


class OwnDefence(core.OwnDefenceTable, ConquestTable):
    pass


_WORKS: dict[str, Any] = dict.fromkeys(get_args(core.Work), (WorkRules | None, None))
Works = create_model("Works", __base__=ConquestTable, **_WORKS)


class Rules(core.CampaignRulesChanges, ars.Rules):
    """The ARS's own rules, and changes to the campaign's."""

    defence_mode: Annotated[core.ArsDefenceMode, one_of(core.ArsDefenceMode)] = core.USUAL["rules"][
        "defence_mode"
    ]
    actions: ActionRules | None = None
    works: Works | None = None  # type: ignore[valid-type]
    kinds: Annotated[dict[Kind, KindRules], each_once(squash, "kind", 100), FROZEN] = FrozenDict()
    defences: Annotated[dict[Text, OwnDefence], each_once(squash, "defence", 100), FROZEN] | None = None

    @field_validator("defences")
    @classmethod
    def _are_new(cls, defences: Mapping[str, OwnDefence]) -> Mapping[str, OwnDefence]:
        for name in defences:
            if not squash(name) or squash(name) in _WORKS:
                raise KeyRefusedError(
                    name, "give it a name of its own; the usual defences are changed under works"
                )
        return defences


class ConquestScenario(CampaignScenario, ConquestTable):
    unsaid: ClassVar[Mapping[str, object]] = {**CampaignScenario.unsaid, **ars.LATER_RULES}
    old_engines: ClassVar[Mapping[int, Changes]] = {1: {"mended": False}}

    system: Annotated[Literal["conquest"], one_of(Literal["conquest"], worldconquest="conquest")]
    name: Text = "World Conquest"
    max_turns: Whole = core.USUAL["max_turns"]
    neutrals: ars.RaceName = core.USUAL["neutrals"]
    players: Annotated[tuple[Player, ...], listed(core.MAX_PLAYERS, "players", 2)]
    territories: Annotated[tuple[Territory, ...], listed(core.MAX_TERRITORIES, "territories", 2)]
    rules: Rules = Field(default_factory=Rules)
    picture: Annotated[Backdrop | None, BeforeValidator(backdrop_of)] = None

    @model_validator(mode="before")
    @classmethod
    def _borrow_map(cls, given: Mapping[str, object]) -> Mapping[str, object]:
        """`territories = "conquest"` stands for that example's."""
        key = next((key for key in given if squash(str(key)) == "territories"), None)
        if key is None or not isinstance(name := structured(given[key]), str):
            return given
        if squash(name) != "conquest" or not (path := example(name)):
            raise KeyRefusedError(key, f"{quoted(name)} is not a built-in map; {mend(name, ['conquest'])}")
        return {**given, key: read_file(path)["territories"]}
