"""The keys of a World Conquest scenario."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, model_validator

from aleator import _core
from aleator._errors import mend, quoted
from aleator._scenario.files import read_file
from aleator._scenario.tables import AT_THE_TOP, KeyRefusedError, each_once
from aleator._scenario.values import (
    FROZEN,
    Flag,
    FrozenDict,
    Text,
    Whole,
    choose,
    listed,
    number,
    one_of,
    parted,
    squash,
    structured,
    whole,
    whole_number,
)
from aleator._systems.ars import scenario as ars
from aleator._systems.base import Scenario

TABLES: dict[str, Any] = read_file(Path(__file__).with_name("tables.toml"))
MAX_GOLD = 10_000_000

_KIND_SYNONYMS = {
    "tradepost": "outpost",
    "special": "special-location",
    "town": "small-town",
    "fortress": "citadel",
}


def _percent(most: int) -> BeforeValidator:
    return BeforeValidator(lambda value: whole_number(str(value).rstrip("% "), 0, most))


def _kind(value: object) -> str:
    return _KIND_SYNONYMS.get(squash(str(value))) or choose(value, tuple(TABLES["kinds"]))


def _coordinate(value: object) -> float:
    if abs(place := number(value)) > Decimal(1_000_000):
        raise ValueError(f"{quoted(value)} is out of range; use -1,000,000 to 1,000,000")
    return float(place)


Gold = Annotated[int, whole(0, MAX_GOLD)]
Men = Annotated[int, whole(0, _core.CONQUEST["max_men"])]
Count = Annotated[int, whole(0, 1000)]
Size = Annotated[int, whole(1, 1000)]
Defence = Annotated[int, whole(0, 100)]
Kind = Annotated[str, BeforeValidator(_kind)]
Names = Annotated[tuple[Text, ...], listed(_core.CONQUEST["max_territories"], "names"), parted(",")]
Temperament = Literal["steady", "bold", "wary", "random"]


class ConquestTable(ars.ArsTable):
    synonyms: ClassVar[Mapping[str, str]] = {
        **ars.ArsTable.synonyms,
        **dict.fromkeys(["neighbours", "neighbors", "adjacent"], "borders"),
        "type": "kind",
        "sea": "crossings",
    }
    strays: ClassVar[Mapping[str, str]] = {"maxturns": AT_THE_TOP}


class Territory(ConquestTable):
    name: Text
    kind: Kind = "open"
    income: Gold = 0
    borders: Names = ()
    crossings: Names = ()
    garrison: Men = 0
    tiers: Annotated[int, whole(0, 3)] = 0
    at: (
        Annotated[tuple[Annotated[float, BeforeValidator(_coordinate)], ...], listed(2, "numbers", 2)] | None
    ) = None
    defence: Defence | None = None
    recruits: Flag | None = None
    recruits_for: Annotated[tuple[ars.RaceName, ...], listed(100, "races"), parted(",")] = ()
    warns: Flag | None = None


class Leader(ars.Stats):
    name: Text | None = None


class Player(ConquestTable):
    name: Text
    race: ars.RaceName = "men"
    capital: Text
    territories: Names = ()
    men: Men = 1000
    gold: Gold = 1000
    team: Text | None = None
    leader: Leader = Field(default_factory=Leader)
    temperament: Annotated[Temperament, one_of(Temperament)] = "steady"


class Actions(ConquestTable):
    military: Count | None = None
    diplomatic: Count | None = None
    attack: Count | None = None
    band: Size | None = None
    wide_after: Size | None = None
    wide_band: Size | None = None
    attacks_for_military: Size | None = None


class WorkRules(ConquestTable):
    defence: Defence | None = None
    cost: Gold | None = None


class Works(ConquestTable):
    stakes: WorkRules | None = None
    ditch: WorkRules | None = None
    watchtower: WorkRules | None = None
    walls: WorkRules | None = None
    castle: WorkRules | None = None


class KindRules(ConquestTable):
    defence: Defence | None = None
    recruits: Flag | None = None
    walled: Flag | None = None
    warns: Flag | None = None


class Rules(ars.Rules):
    """The ARS's own, and changes to `TABLES`."""

    defence_mode: Annotated[ars.DefenceMode, one_of(ars.DefenceMode)] = "percent"
    short_term_turns: Size | None = None
    repair_damaged: Gold | None = None
    repair_destroyed: Gold | None = None
    upkeep: Annotated[int, _percent(100)] | None = None
    sea_fare: Gold | None = None
    sea_load: Annotated[int, whole(1, 1_000_000)] | None = None
    leader_cost: Gold | None = None
    general_cost: Gold | None = None
    trade_value: Gold | None = None
    pooled: Annotated[int, _percent(100)] | None = None
    victory_share: Annotated[int, _percent(100)] | None = None
    morale: Annotated[int, whole(1, 18)] | None = None
    actions: Actions | None = None
    works: Works | None = None
    kinds: Annotated[dict[Kind, KindRules], each_once(squash, "kind", 100), FROZEN] = FrozenDict()


class ConquestScenario(Scenario, ConquestTable):
    system: Annotated[Literal["conquest"], one_of(Literal["conquest"], worldconquest="conquest")]
    name: Text = "World Conquest"
    max_turns: Whole = 100
    neutrals: ars.RaceName = "men"
    players: Annotated[tuple[Player, ...], listed(_core.CONQUEST["max_players"], "players", 2)]
    territories: Annotated[tuple[Territory, ...], listed(_core.CONQUEST["max_territories"], "territories", 2)]
    rules: Rules = Field(default_factory=Rules)

    @model_validator(mode="before")
    @classmethod
    def _borrow_map(cls, given: Any) -> Any:
        """`territories = "conquest"` stands for that example's."""
        from aleator._systems.load import example

        key = next((key for key in given if squash(str(key)) == "territories"), None)
        if key is None or not isinstance(name := structured(given[key]), str):
            return given
        if squash(name) != "conquest" or not (path := example(name)):
            raise KeyRefusedError(key, f"{quoted(name)} is not a built-in map; {mend(name, ['conquest'])}")
        return {**given, key: read_file(path)["territories"]}
