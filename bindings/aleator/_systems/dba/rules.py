"""The keys under a DBA scenario's `rules`. Each one that is given replaces its edition's.

The core declares them. Here are only those that people may type in more ways than a number or a flag.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self, cast, get_args

from pydantic import BeforeValidator, Field, create_model, model_validator

from aleator._errors import quoted
from aleator._scenario.tables import KeyRefusedError, Table, each_once
from aleator._scenario.values import FROZEN, FrozenDict, listed, number, one_of, singular, squash, structured
from aleator._systems.dba import core
from aleator._systems.dba.troops import (
    GRADES,
    TYPES,
    OwnTypes,
    TroopType,
    is_built_in,
    knowing_own_types,
    label_of,
    name_in_core,
    type_of,
)

TerrainKind = Annotated[
    core.TerrainKind, one_of(core.TerrainKind, forest="wood", swamp="marsh", lake="impassable")
]

GRADE_LETTERS = {grade.lower(): name for grade, name in GRADES.items()}
DBMM_STATUSES: dict[str, str] = {
    theirs: ours
    for theirs, ours in zip(core.DBMM_STATUSES, get_args(core.Status), strict=True)
    if theirs != ours
}
DBMM_TERMS = {ours: theirs for theirs, ours in DBMM_STATUSES.items()}


def _share(value: object) -> str:
    if isinstance(value, str) and (found := re.fullmatch(r"\s*(\d{1,4})\s*/\s*([1-9]\d{0,3})\s*", value)):
        share = Fraction(int(found[1]), int(found[2]))
    else:
        share = Fraction(number(value)).limit_denominator(1000)
    if not 0 < share <= 1:
        raise ValueError(f'{quoted(value)} is out of range; use a share above 0 and up to 1, such as "1/3"')
    return str(share)


def _equivalents(value: object) -> float:
    halves = 2 * (Fraction(1, 2) if str(value).strip() in {"1/2", "\u00bd"} else Fraction(number(value)))
    if halves.denominator != 1 or not 1 <= halves <= core.MAX_HALVES:
        raise ValueError(
            f"{quoted(value)} cannot be used; give 0.5 to {core.MAX_HALVES // 2}, in steps of 0.5"
        )
    return float(halves / 2)


Equivalents = Annotated[float, BeforeValidator(_equivalents)]
Share = Annotated[str, BeforeValidator(_share)]
PitTable = Annotated[
    tuple[Annotated[core.PitResult, one_of(core.PitResult)], ...], listed(6, "results", least=6)
]


class Unless(core.ExceptionTable):
    result: Annotated[core.Outcome, one_of(core.Outcome)] = Field()
    by: Annotated[tuple[TroopType, ...], listed(len(TYPES), "troop types")] = ()


class OutcomeRule(core.OutcomeRuleChanges):
    unless: Annotated[tuple[Unless, ...], listed(32, "exceptions")] | None = None


class PointsByGrade(core.ByGradeChanges):
    synonyms: ClassVar[Mapping[str, str]] = GRADE_LETTERS


class EquivalentsByGrade(core.EquivalentsChanges):
    synonyms: ClassVar[Mapping[str, str]] = GRADE_LETTERS

    ordinary: Equivalents | None = None
    superior: Equivalents | None = None
    inferior: Equivalents | None = None
    fast: Equivalents | None = None


class Troop(core.TroopChanges):
    like: TroopType | None = None
    beaten: OutcomeRule | None = None
    doubled: OutcomeRule | None = None
    regular_points: PointsByGrade | None = None
    irregular_points: PointsByGrade | None = None
    equivalents: EquivalentsByGrade | None = None


class Grades(core.GradeRulesChanges):
    synonyms: ClassVar[Mapping[str, str]] = GRADE_LETTERS


class Modifiers(core.ModifierRulesChanges):
    synonyms: ClassVar[Mapping[str, str]] = DBMM_STATUSES


class PitRules(core.PitRulesChanges):
    unknown: PitTable | None = None
    known: PitTable | None = None


class Morale(core.MoraleRulesChanges):
    synonyms: ClassVar[Mapping[str, str]] = DBMM_STATUSES

    general_equivalents: Equivalents | None = None
    disorganized: Share | None = None
    demoralized: Share | None = None
    destroyed: Share | None = None
    shattered: Share | None = None


class Victory(core.VictoryRulesChanges):
    army_fraction: Share | None = None
    rout: Share | None = None
    early_rout: Share | None = None
    margin: Share | None = None


class LandscapeRules(core.LandscapeRulesChanges):
    kinds: Annotated[tuple[TerrainKind, ...], listed(6, "kinds", least=6)] | None = None


Landscapes = create_model(
    "Landscapes",
    __base__=Table,
    __module__=__name__,
    **dict.fromkeys(get_args(core.Landscape), (LandscapeRules | None, None)),  # type: ignore[call-overload]
)


def troop_key(name: str) -> str:
    try:
        return type_of(label_of(name))
    except ValueError:
        return name


def _table(given: object) -> Mapping[object, object]:
    """Anything else counts as empty, since the table's own reader will refuse it."""
    with suppress(ValueError):
        if isinstance(table := structured(given), Mapping):
            return table
    return {}


def _under(table: object, key: str) -> object:
    return next((value for name, value in _table(table).items() if squash(str(name)) == key), None)


def own_types(scenario: Mapping[str, object]) -> OwnTypes:
    """Finds them in a scenario that is not yet checked."""
    troops = _table(_under(_under(scenario, "rules"), "troops"))
    likes = {str(name): _under(troop, "like") for name, troop in troops.items()}
    kin = {name: troop_key(str(like)) for name, like in likes.items() if like and not is_built_in(name)}
    return {name: type_of(like if like in TYPES else "Bd") for name, like in kin.items()}


def is_ordinary_game(scenario: Mapping[str, object]) -> bool:
    return squash(str(_under(_under(scenario, "rules"), "preset"))) == "dba"


def _troop_name(name: object, own: OwnTypes) -> str:
    if name in own and not re.fullmatch(
        r"(?i)(?!(or|and|as|reg|irr|gen|general|mtd)s?$)[^\W\d_]{2,20}", str(name)
    ):
        raise ValueError("a list could not name this type; use one word of 2 to 20 letters")
    try:
        return name_in_core(label_of(name, own if name in own else {}))
    except ValueError as error:
        raise ValueError(f'{error} (a battle may add a type, with a key such as like = "Bw")') from None


class Rules(core.RulesChanges):
    own_troops: ClassVar[None] = None
    """The core has these apart, and a scenario has them among its `troops`."""

    edition: Annotated[core.Edition, one_of(core.Edition)] = "1.1"
    preset: Annotated[core.Preset, one_of(core.Preset, dbmm20="dbmm", dbmm2="dbmm", fogii="fog2")] | None = (
        None
    )
    troops: Annotated[
        dict[Annotated[str, knowing_own_types(_troop_name)], Troop],
        each_once(lambda name: singular(troop_key(name)), "troop type", 32),
        FROZEN,
    ] = FrozenDict()
    modifiers: Modifiers | None = None
    grades: Grades | None = None
    pits: PitRules | None = None
    morale: Morale | None = None
    victory: Victory | None = None
    landscapes: Landscapes | None = None  # type: ignore[valid-type]

    @model_validator(mode="after")
    def _is_like_only_if_new(self) -> Self:
        for name, troop in self.troops.items():
            if troop.like and name in TYPES:
                raise KeyRefusedError(
                    f"troops.{name}.like", f"{name} is built in; give the new type a name of its own"
                )
        return self

    @classmethod
    def _context(cls, data: Mapping[str, object]) -> OwnTypes:
        return own_types({"rules": data})

    def _own_types(self) -> OwnTypes:
        return {name: troop.like for name, troop in self.troops.items() if troop.like}


def stated(rules: Rules) -> core.Rules:
    """The edition, and what the scenario changes in it. `core.rules_in_force` fills in the rest."""
    said = rules.model_dump(mode="json", exclude_none=True)
    return cast("core.Rules", {key: value for key, value in said.items() if value != {}})


def for_core(rules: Rules) -> core.Rules:
    """An own type starts from the type that it is like, as this scenario has that."""
    said: dict[str, Any] = dict(stated(rules))
    if own := {name: said["troops"].pop(name) for name in rules._own_types()}:
        usual = core.rules_in_force(cast("core.Rules", said))["troops"]
        said["own_troops"] = {name: _laid_over(usual[troop["like"]], troop) for name, troop in own.items()}
    return cast("core.Rules", said)


def troops_in_force(rules: core.Rules) -> dict[str, core.Troop]:
    return {**{str(name): troop for name, troop in rules["troops"].items()}, **rules.get("own_troops", {})}


def _laid_over(usual: object, changes: object) -> object:
    if not isinstance(usual, dict) or not isinstance(changes, dict):
        return changes
    return usual | {key: _laid_over(usual.get(key), value) for key, value in changes.items()}


TABLE_ENGINES: dict[int, Mapping[str, object]] = {
    1: {"mended": False, "table.groups_in_bad_going": "any", "table.general_post": "anywhere"},
    2: {"mended": False, "table.general_post": "anywhere"},
    3: {"mended": False},
}
"""These are the `old_engines` of a campaign that fights on this table."""

TABLE_MENDS = {
    2: ["On the stand-in's table, groups cross bad going only in column."],
    3: ["On the stand-in's table, a general no longer stands at the end of his line."],
}
"""These are what a campaign's second and third engines changed, if it fights on this table."""


def departures(rules: core.Rules, preset: core.Preset) -> dict[str, object]:
    """What these rules change in a preset of the first edition, fitted or not."""
    usual = [("preset", preset), ("preset", f"{preset}-fitted"), ("edition", "1.1")]
    return {key: value for key, value in rules.items() if (key, value) not in usual}
