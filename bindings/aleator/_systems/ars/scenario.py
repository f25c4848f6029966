"""The keys of an ARS scenario."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal, Self, cast, get_args

from pydantic import BeforeValidator, Field, model_validator

from aleator._errors import quoted
from aleator._scenario.tables import AT_THE_TOP, KeyRefusedError, Table, each_once
from aleator._scenario.values import (
    FROZEN,
    Flag,
    FrozenDict,
    Text,
    Whole,
    is_none,
    listed,
    money,
    one_of,
    squash,
    structured,
    text,
    whole,
    whole_number,
)
from aleator._systems.ars import core
from aleator._systems.ars.races import BUILT_IN, refuse_slips, respelt, stem, tidy_name
from aleator._systems.ars.specials import (
    BUILT_IN_STEMS,
    MAX_OWN_SPECIALS,
    Special,
    SpecialName,
    SpecialNames,
    refuse_special_slips,
    special_stem,
)
from aleator._systems.base import Scenario

UNKNOWN = "?"
MAX_RACES = 500
_USUAL_ARMY = core.USUAL["armies"][0]

LATER_RULES = {
    f"rules.{key}": core.USUAL["rules"].get(key, {}) for key in ("combat", "kill", "flee", "specials")
}

STATS: tuple[core.Stat, ...] = get_args(core.Stat)
BEST_SAVES: dict[core.Stat, int] = {"save": core.BEST_SAVE, "ward": core.BEST_WARD}
STAT_SYNONYMS: dict[str, core.Stat] = {
    "weaponskill": "ws",
    "strength": "s",
    "toughness": "t",
    "wounds": "w",
    "initiative": "i",
    "attacks": "a",
    **dict.fromkeys(["sv", "armour", "armor", "armoursave", "armorsave"], "save"),
    "wardsave": "ward",
}


def _save(best: int) -> BeforeValidator:
    def read(value: object) -> int:
        if is_none(value):
            return core.NO_SAVE
        return whole_number(value.rstrip("+ ") if isinstance(value, str) else value, best, core.NO_SAVE)

    return BeforeValidator(read)


def _is_unknown(value: object) -> bool:
    return isinstance(value, str) and value.strip() == UNKNOWN


def _race_name(value: object) -> str:
    if name := tidy_name(text(value)):
        return name
    raise ValueError(f'{quoted(value)} is not a name; use one such as "men"')


Stat = Annotated[int, whole(1, core.MAX_STAT)]
RaceName = Annotated[str, BeforeValidator(_race_name)]
DefenceMode = core.DefenceMode


class ArsTable(Table):
    synonyms: ClassVar[Mapping[str, str]] = {
        **STAT_SYNONYMS,
        "defense": "defence",
        "defensemode": "defence_mode",
        **dict.fromkeys(["specialrule", "specialrules"], "special"),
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
    save: Annotated[int, _save(core.BEST_SAVE)] | None = None
    ward: Annotated[int, _save(core.BEST_WARD)] | None = None
    special: SpecialNames | None = None


class Contingent(Stats):
    name: Text | None = None
    race: RaceName = "men"
    men: Annotated[int, whole(0, core.MAX_MEN)] | None = None
    gold: Annotated[float, money(0, core.MAX_GOLD)] | None = None
    unbreakable: Flag | None = None

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        if self.men is None and self.gold is None:
            raise KeyRefusedError("men", "this key is missing; give men, or gold to buy them with")
        if self.men is not None and self.gold is not None:
            raise KeyRefusedError("gold", f"{self.gold:g} is given as well as men = {self.men}; keep one")
        return self


class Character(Stats):
    rank: Annotated[core.Rank, one_of(core.Rank, factionleader="leader", councilmember="council")]
    name: Text | None = None
    race: RaceName | None = None


class Army(ArsTable):
    name: Text | None = None
    troops: Annotated[tuple[Contingent, ...], listed(core.MAX_CONTINGENTS, "contingents", least=1)]
    characters: Annotated[tuple[Character, ...], listed(core.MAX_CHARACTERS, "characters")] = ()
    morale: Whole = _USUAL_ARMY["morale"]
    fortified: Flag = _USUAL_ARMY["fortified"]


class Defender(Army):
    defence: Whole = core.USUAL["defence"]


class Race(Stats):
    """It changes a built-in race, or adds one that is `like` another, or else like men."""

    like: RaceName | None = None
    unbreakable: Flag | None = None
    price: Annotated[float, money(0.01, core.MAX_PRICE)] | None = None
    lord: Stats | None = None
    hero: Stats | None = None
    one_profile: Flag | None = None
    """Its characters start from its troops' stats."""

    unknown: Annotated[tuple[core.Stat, ...], listed(len(STATS), "stats")] | None = None
    """These stats are written as "?". Nobody fights on them until they are given."""

    @model_validator(mode="before")
    @classmethod
    def _set_unknowns_aside(cls, given: object) -> object:
        given = structured(given)
        if not isinstance(given, Mapping):
            return given
        stats = {key: ArsScenario._fold(str(key)) for key, value in given.items() if _is_unknown(value)}
        stats = {key: stat for key, stat in stats.items() if stat in STATS}
        if not stats:
            return given
        earlier = given.get("unknown")
        unknown = dict.fromkeys([*map(str, earlier if isinstance(earlier, list) else ()), *stats.values()])
        return {key: value for key, value in given.items() if key not in stats} | {"unknown": list(unknown)}


class RankRules(core.RankRulesChanges, ArsTable):
    pass


class Ranks(ArsTable):
    leader: RankRules | None = None
    general: RankRules | None = None
    team_leader: RankRules | None = Field(None, alias="team-leader")
    council: RankRules | None = None


class Rules(core.RulesTable, ArsTable):
    ranks: Ranks | None = None
    specials: Annotated[
        dict[SpecialName, Special], each_once(special_stem, "rule", MAX_OWN_SPECIALS), FROZEN
    ] = FrozenDict()
    races: Annotated[dict[RaceName, Race], each_once(stem, "race", MAX_RACES), FROZEN] = FrozenDict()

    def refuse_slips(self, units: "Iterable[core.StatedTroops | core.StatedCharacter]" = ()) -> None:
        profiles = [each for race in self.races.values() for each in (race, race.lord, race.hero) if each]
        lists = [*(each.special for each in profiles), *(unit.get("special") for unit in units)]
        refuse_special_slips(self.specials, {name for names in lists for name in names or ()})


class ArsScenario(Scenario, ArsTable):
    rivals: ClassVar[Mapping[str, str]] = {"men": "gold", "gold": "men"}
    unsaid: ClassVar[Mapping[str, object]] = LATER_RULES

    system: Annotated[Literal["ars"], one_of(Literal["ars"])]
    duel: Annotated[core.Duel, one_of(core.Duel)] = core.USUAL["duel"]
    attacker: Army
    defender: Defender
    rules: Rules = Field(default_factory=Rules)

    def _for_core(self) -> "core.Canonical":
        """It is `to_dict()`, unless a race is spelt in two ways that differ beyond ASCII."""
        stated = cast("core.Canonical", self.to_dict())
        races = stated["rules"]["races"]
        armies = (stated["attacker"], stated["defender"])
        units = [unit for army in armies for kind in ("troops", "characters") for unit in army[kind]]
        used = [(unit, name) for unit in units if (name := unit.get("race"))]
        refuse_slips(races, (name for _, name in used))
        self.rules.refuse_slips(units)
        for unit, name in used:
            unit["race"] = respelt(name, races)
        for race in races.values():
            if like := race.get("like"):
                race["like"] = respelt(like, ())
        return stated

    @classmethod
    def _fold(cls, key: str) -> str:
        folded = super()._fold(key)
        if special_stem(key) in BUILT_IN_STEMS:
            return special_stem(key)
        name = tidy_name(key)
        return squash(name) if name in BUILT_IN and stem(key) != "man" else folded
