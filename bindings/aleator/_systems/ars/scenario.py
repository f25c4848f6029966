"""The keys of an ARS scenario."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from aleator import _core
from aleator._errors import quoted
from aleator._scenario.tables import AT_THE_TOP, KeyRefusedError, Table, each_once
from aleator._scenario.values import (
    FROZEN,
    OR_NONE,
    Flag,
    FrozenDict,
    Percent,
    Text,
    Whole,
    is_none,
    listed,
    number,
    one_of,
    squash,
    structured,
    text,
    whole,
    whole_number,
)
from aleator._systems.ars.races import BUILT_IN, stem, tidy_name
from aleator._systems.base import Scenario

NO_SAVE = 7
UNKNOWN = "?"
MAX_MEN: int = _core.ARS["max_men"]
MAX_RACES = 500
_DEFAULTS = _core.ARS["rules"]


def _save(best: int) -> BeforeValidator:
    def read(value: object) -> int:
        if is_none(value):
            return NO_SAVE
        return whole_number(value.rstrip("+ ") if isinstance(value, str) else value, best, NO_SAVE)

    return BeforeValidator(read)


def _money(least: float, most: int) -> BeforeValidator:
    def read(value: object) -> float:
        amount = number(value)
        if not least <= float(amount) <= most:
            raise ValueError(f"{quoted(value)} is out of range; use {least} to {most:,}")
        if amount * 100 % 1:
            raise ValueError(f"{quoted(value)} is not in whole hundredths; use {amount:.2f}")
        return float(amount)

    return BeforeValidator(read)


def _is_unknown(value: object) -> bool:
    return isinstance(value, str) and value.strip() == UNKNOWN


def _race_name(value: object) -> str:
    if name := tidy_name(text(value)):
        return name
    raise ValueError(f'{quoted(value)} is not a name; use one such as "men"')


Stat = Annotated[int, whole(1, 10)]
RaceName = Annotated[str, BeforeValidator(_race_name)]
StatName = Literal["ws", "s", "t", "w", "i", "a", "save", "ward"]
Rank = Literal["leader", "general", "team-leader", "council"]
Duel = Literal["chance", "agreed", "champions"]
DefenceMode = Literal["dice", "percent"]


class ArsTable(Table):
    synonyms: ClassVar[Mapping[str, str]] = {
        "weaponskill": "ws",
        "strength": "s",
        "toughness": "t",
        "wounds": "w",
        "initiative": "i",
        "attacks": "a",
        "sv": "save",
        "armour": "save",
        "armor": "save",
        "armoursave": "save",
        "armorsave": "save",
        "wardsave": "ward",
        "defense": "defence",
        "defensemode": "defence_mode",
    }
    strays: ClassVar[Mapping[str, str]] = {
        "duel": AT_THE_TOP,
        **dict.fromkeys(["defence", "defense"], "only the defender has one: use defender.defence"),
    }


class Stats(ArsTable):
    """Each stat that is given overrides the race's."""

    ws: Stat | None = None
    s: Stat | None = None
    t: Stat | None = None
    w: Stat | None = None
    i: Stat | None = None
    a: Stat | None = None
    save: Annotated[int, _save(1)] | None = None
    ward: Annotated[int, _save(2)] | None = None


class Contingent(Stats):
    name: Text | None = None
    race: RaceName = "men"
    men: Annotated[int, whole(0, MAX_MEN)] | None = None
    gold: Annotated[float, _money(0, 10**12)] | None = None
    unbreakable: Flag | None = None

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        if self.men is None and self.gold is None:
            raise KeyRefusedError("men", "this key is missing; give men, or gold to buy them with")
        if self.men is not None and self.gold is not None:
            raise KeyRefusedError("gold", f"{self.gold:g} is given as well as men = {self.men}; keep one")
        return self


class Character(Stats):
    rank: Annotated[Rank, one_of(Rank, factionleader="leader", councilmember="council")]
    name: Text | None = None
    race: RaceName | None = None


class Army(ArsTable):
    name: Text | None = None
    troops: Annotated[tuple[Contingent, ...], listed(_core.ARS["max_contingents"], "contingents", least=1)]
    characters: Annotated[tuple[Character, ...], listed(_core.ARS["max_characters"], "characters")] = ()
    morale: Whole = 8
    fortified: Flag = False


class Defender(Army):
    defence: Whole = 0


class Race(Stats):
    """Changes to a built-in race, or a new race: one that is `like` another, or else like men."""

    like: RaceName | None = None
    unbreakable: Flag | None = None
    price: Annotated[float, _money(0.01, 1_000_000)] | None = None
    lord: Stats | None = None
    hero: Stats | None = None
    one_profile: Flag | None = None
    """Its characters start from its troops' stats."""

    unknown: Annotated[tuple[StatName, ...], listed(len(Stats.model_fields), "stats")] | None = None
    """The stats that are written as "?". Nobody fights on these until they are given."""

    @model_validator(mode="before")
    @classmethod
    def _set_unknowns_aside(cls, given: Any) -> Any:
        given = structured(given)
        if not isinstance(given, Mapping):
            return given
        stats = {key: ArsScenario._fold(str(key)) for key, value in given.items() if _is_unknown(value)}
        stats = {key: stat for key, stat in stats.items() if stat in Stats.model_fields}
        if not stats:
            return given
        earlier = given.get("unknown")
        unknown = dict.fromkeys([*map(str, earlier if isinstance(earlier, list) else ()), *stats.values()])
        return {key: value for key, value in given.items() if key not in stats} | {"unknown": list(unknown)}


class RankRules(ArsTable):
    retinue: Whole | None = None
    morale: Whole | None = None


class Ranks(ArsTable):
    leader: RankRules | None = None
    general: RankRules | None = None
    team_leader: RankRules | None = Field(None, alias="team-leader")
    council: RankRules | None = None


class Rules(ArsTable):
    group_size: Whole = _DEFAULTS["group_size"]
    break_point: Percent = _DEFAULTS["break_point"]
    break_step: Percent = _DEFAULTS["break_step"]
    meeting_die: Whole = _DEFAULTS["meeting_die"]
    contact: Whole = _DEFAULTS["contact"]
    defence_mode: Annotated[DefenceMode, one_of(DefenceMode)] = _DEFAULTS["defence_mode"]
    max_rounds: Annotated[Whole | None, OR_NONE] = None
    ranks: Ranks | None = None
    races: Annotated[dict[RaceName, Race], each_once(stem, "race", MAX_RACES), FROZEN] = FrozenDict()


class ArsScenario(Scenario, ArsTable):
    rivals: ClassVar[Mapping[str, str]] = {"men": "gold", "gold": "men"}

    system: Annotated[Literal["ars"], one_of(Literal["ars"])]
    duel: Annotated[Duel, one_of(Duel)] = "chance"
    attacker: Army
    defender: Defender
    rules: Rules = Field(default_factory=Rules)

    @classmethod
    def _fold(cls, key: str) -> str:
        folded = super()._fold(key)
        name = tidy_name(key)
        return squash(name) if name in BUILT_IN and stem(key) != "man" else folded
