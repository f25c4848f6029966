"""The keys under a DBA scenario's `rules`. Each one that is given replaces its edition's."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from aleator._dba.troops import TYPES, TroopType, label_of, type_of
from aleator._errors import quoted
from aleator._scenario.base import Table, each_once
from aleator._scenario.values import FROZEN, Flag, FrozenDict, Whole, listed, number, one_of
from aleator._system import Json

Edition = Literal["1.1", "2.2"]
Outcome = Literal["none", "recoil", "flee", "destroyed"]
Going = Literal["any", "good", "bad"]
Occasion = Literal["any", "close_combat", "shooting", "charging"]
PitResult = Literal["none", "slowed", "dismounted", "recoiled"]
VictoryRule = Literal["half", "dba"]


def _share(value: Any) -> str:
    if isinstance(value, str) and (found := re.fullmatch(r"\s*(\d{1,4})\s*/\s*([1-9]\d{0,3})\s*", value)):
        share = Fraction(int(found[1]), int(found[2]))
    else:
        share = Fraction(number(value)).limit_denominator(1000)
    if not 0 < share <= 1:
        raise ValueError(f'{quoted(value)} is out of range; use a share above 0 and up to 1, such as "1/3"')
    return str(share)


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


class Modifiers(Table):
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
    enabled: Flag | None = None
    panic: Flag | None = None
    disorganized: Share | None = None
    demoralized: Share | None = None
    destroyed: Share | None = None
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


def _troop_key(name: str) -> str:
    try:
        return type_of(label_of(name))
    except ValueError:
        return name


class Rules(Table):
    edition: Annotated[Edition, one_of(Edition)] = "1.1"
    troops: Annotated[dict[TroopType, Troop], each_once(_troop_key, "troop type", 32), FROZEN] = FrozenDict()
    modifiers: Modifiers | None = None
    pits: PitRules | None = None
    morale: Morale | None = None
    march: March | None = None
    command: CommandRules | None = None
    victory: Victory | None = None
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
        for key in table.keys() & {"disorganized", "demoralized", "destroyed", "army_fraction"}:
            table[key] = Fraction(table[key]).as_integer_ratio()
    return changes
