"""The keys under a DBA scenario's `rules`. Each one that is given replaces its edition's."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator

from aleator import _core
from aleator._errors import quoted
from aleator._results.shapes import Json
from aleator._scenario.tables import Table, each_once
from aleator._scenario.values import FROZEN, Flag, FrozenDict, Whole, listed, number, one_of
from aleator._systems.dba.troops import GRADES, TYPES, TroopType, label_of, type_of

Edition = Literal["1.1", "2.2"]
Outcome = Literal["none", "recoil", "flee", "destroyed"]
Going = Literal["any", "good", "bad"]
Occasion = Literal["any", "close_combat", "shooting", "charging"]
PitResult = Literal["none", "slowed", "dismounted", "recoiled"]
VictoryRule = Literal["half", "dba", "dbmm", "rout"]
Preset = Literal["lanmeur", "dbmm", "fog2"]
Landscape = Literal["agricultural", "wooded", "hilly", "marshy", "mountains"]
Kind = Literal["hill", "wood", "field", "graveyard", "village", "marsh", "rough", "road", "impassable"]
TerrainKind = Annotated[Kind, one_of(Kind, forest="wood", swamp="marsh", lake="impassable")]

GRADE_LETTERS = {grade.lower(): name for grade, name in GRADES.items()}
DBMM_STATUSES = {"disheartened": "demoralized", "broken": "destroyed"}
_SHARES = {
    "disorganized",
    "demoralized",
    "destroyed",
    "shattered",
    "army_fraction",
    "rout",
    "early_rout",
    "margin",
}


def _share(value: Any) -> str:
    if isinstance(value, str) and (found := re.fullmatch(r"\s*(\d{1,4})\s*/\s*([1-9]\d{0,3})\s*", value)):
        share = Fraction(int(found[1]), int(found[2]))
    else:
        share = Fraction(number(value)).limit_denominator(1000)
    if not 0 < share <= 1:
        raise ValueError(f'{quoted(value)} is out of range; use a share above 0 and up to 1, such as "1/3"')
    return str(share)


def _equivalents(value: Any) -> float:
    halves = 2 * (Fraction(1, 2) if str(value).strip() in {"1/2", "\u00bd"} else Fraction(number(value)))
    if halves.denominator != 1 or not 1 <= halves <= 200:
        raise ValueError(f"{quoted(value)} cannot be used; give 0.5 to 100, in steps of 0.5")
    return float(halves / 2)


Equivalents = Annotated[float, BeforeValidator(_equivalents)]
Share = Annotated[str, BeforeValidator(_share)]
PitTable = Annotated[tuple[Annotated[PitResult, one_of(PitResult)], ...], listed(6, "results", least=6)]


class Unless(Table):
    result: Annotated[Outcome, one_of(Outcome)]
    by: Annotated[tuple[TroopType, ...], listed(len(TYPES), "troop types")] = ()
    going: Annotated[Going, one_of(Going)] = "any"
    when: Annotated[Occasion, one_of(Occasion)] = "any"


class OutcomeRule(Table):
    result: Annotated[Outcome, one_of(Outcome)] | None = None
    unless: Annotated[tuple[Unless, ...], listed(32, "exceptions")] | None = None


class PointsByGrade(Table):
    synonyms: ClassVar[Mapping[str, str]] = GRADE_LETTERS

    ordinary: Whole | None = None
    superior: Whole | None = None
    inferior: Whole | None = None
    fast: Whole | None = None


class EquivalentsByGrade(Table):
    synonyms: ClassVar[Mapping[str, str]] = GRADE_LETTERS

    ordinary: Equivalents | None = None
    superior: Equivalents | None = None
    inferior: Equivalents | None = None
    fast: Equivalents | None = None


class Troop(Table):
    mounted: Flag | None = None
    v_foot: Whole | None = None
    v_mounted: Whole | None = None
    shooting_v_foot: Whole | None = None
    shooting_v_mounted: Whole | None = None
    move: Whole | None = None
    bad_going_move: Whole | None = None
    depth: Whole | None = None
    range: Whole | None = None
    rear_support: Whole | None = None
    skirmisher_support: Whole | None = None
    hampered: Flag | None = None
    skirmisher: Flag | None = None
    pursues: Flag | None = None
    pushable: Flag | None = None
    beaten: OutcomeRule | None = None
    doubled: OutcomeRule | None = None
    regular_points: PointsByGrade | None = None
    irregular_points: PointsByGrade | None = None
    equivalents: EquivalentsByGrade | None = None


class Grades(Table):
    synonyms: ClassVar[Mapping[str, str]] = GRADE_LETTERS

    superior: Whole | None = None
    inferior: Whole | None = None
    fast: Whole | None = None
    fast_move: Whole | None = None


class GeneralPoints(Table):
    regular: Whole | None = None
    irregular: Whole | None = None


class Modifiers(Table):
    synonyms: ClassVar[Mapping[str, str]] = DBMM_STATUSES

    general: Whole | None = None
    uphill: Whole | None = None
    overlap: Whole | None = None
    bad_going: Whole | None = None
    extra_shooters: Whole | None = None
    dismounted: Whole | None = None
    demoralized: Whole | None = None


class PitRules(Table):
    foot: Annotated[PitResult, one_of(PitResult)] | None = None
    unknown: PitTable | None = None
    known: PitTable | None = None
    slowing: Whole | None = None
    recoil: Whole | None = None


class Morale(Table):
    synonyms: ClassVar[Mapping[str, str]] = DBMM_STATUSES

    enabled: Flag | None = None
    panic: Flag | None = None
    equivalents: Flag | None = None
    general_equivalents: Equivalents | None = None
    above: Flag | None = None
    disorganized: Share | None = None
    demoralized: Share | None = None
    destroyed: Share | None = None
    shattered: Share | None = None
    disorganized_pips: Whole | None = None
    demoralized_pips: Whole | None = None


class March(Table):
    distance: Whole | None = None
    limit: Whole | None = None
    cheap: Whole | None = None
    extra_pips: Whole | None = None


class CommandRules(Table):
    distance: Whole | None = None
    unseen_distance: Whole | None = None
    extra_pips: Whole | None = None


class Victory(Table):
    rule: Annotated[VictoryRule, one_of(VictoryRule)] | None = None
    army_fraction: Share | None = None
    elements: Whole | None = None
    rout: Share | None = None
    early_rout: Share | None = None
    margin: Share | None = None


class Score(Table):
    enabled: Flag | None = None
    total: Whole | None = None
    defender: Whole | None = None
    penalty: Whole | None = None


class LandscapeRules(Table):
    pieces: Whole | None = None
    kinds: Annotated[tuple[TerrainKind, ...], listed(6, "kinds", least=6)] | None = None
    centre: Whole | None = None
    steep: Flag | None = None


class Landscapes(Table):
    agricultural: LandscapeRules | None = None
    wooded: LandscapeRules | None = None
    hilly: LandscapeRules | None = None
    marshy: LandscapeRules | None = None
    mountains: LandscapeRules | None = None


def troop_key(name: str) -> str:
    try:
        return type_of(label_of(name))
    except ValueError:
        return name


class Rules(Table):
    edition: Annotated[Edition, one_of(Edition)] = "1.1"
    preset: Annotated[Preset, one_of(Preset, dbmm20="dbmm", dbmm2="dbmm", fogii="fog2")] | None = None
    troops: Annotated[dict[TroopType, Troop], each_once(troop_key, "troop type", 32), FROZEN] = FrozenDict()
    modifiers: Modifiers | None = None
    grades: Grades | None = None
    general_points: GeneralPoints | None = None
    pits: PitRules | None = None
    morale: Morale | None = None
    march: March | None = None
    command: CommandRules | None = None
    victory: Victory | None = None
    score: Score | None = None
    landscapes: Landscapes | None = None
    pit_delay: Whole | None = None
    slide: Whole | None = None
    zone_of_control: Whole | None = None
    max_recoil: Whole | None = None
    shooting_arc: Whole | None = None
    max_shooters: Whole | None = None


def stated(rules: Rules) -> Json:
    """The edition, and what the scenario changes in it."""
    return {
        key: value for key, value in rules.model_dump(mode="json", exclude_none=True).items() if value != {}
    }


def for_core(rules: Rules) -> Json:
    changes = stated(rules)
    changes["troops"] = [changes.get("troops", {}).get(name, {}) for name in TYPES]
    for table in (changes.get("morale", {}), changes.get("victory", {})):
        for key in table.keys() & _SHARES:
            table[key] = Fraction(table[key]).as_integer_ratio()
    if general := changes.get("morale", {}).pop("general_equivalents", None):
        changes["morale"]["general_half_equivalents"] = round(2 * general)
    for troop in changes["troops"]:
        if by_grade := troop.pop("equivalents", None):
            troop["half_equivalents"] = {grade: round(2 * value) for grade, value in by_grade.items()}
    if landscapes := changes.pop("landscapes", None):
        changes["landscapes"] = [landscapes.get(name, {}) for name in get_args(Landscape)]
    return changes


def in_force(rules: Rules) -> Json:
    """Every value, as the core holds it."""
    values = _core.dba_rules(for_core(rules))
    return values | {
        "troops": dict(zip(TYPES, values["troops"], strict=True)),
        "landscapes": dict(zip(get_args(Landscape), values["landscapes"], strict=True)),
    }
