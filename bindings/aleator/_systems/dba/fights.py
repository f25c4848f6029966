"""Checks the options of `combat`, and gives its JSON."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, Literal, cast, get_args

from pydantic import Field

from aleator import _core
from aleator._errors import ScenarioError, core_refusals
from aleator._scenario.paths import set_path
from aleator._scenario.tables import Table
from aleator._scenario.values import Flag, squash, whole
from aleator._systems.base import RESULT_FORMAT
from aleator._systems.dba import core, shapes
from aleator._systems.dba.rules import Rules, for_core, own_types, stated, troops_in_force
from aleator._systems.dba.troops import (
    GradedLabel,
    OwnTypes,
    graded,
    knowing_own_types,
    label_of,
    name_in_core,
    type_of,
)

PLACES: tuple[Literal["first", "second"], ...] = ("first", "second")
_VERBS: dict[core.Outcome, str] = {"destroyed": "destroyed", "flee": "flees", "recoil": "recoils"}


class Fighter(Table):
    type: GradedLabel | None = None
    moving: Flag = False
    general: Flag = False
    uphill: Flag = False
    bad_going: Flag = False
    dismounted: Flag = False
    demoralized: Flag = False
    overlaps: Annotated[int, whole(0, 3)] = 0
    extra_shooters: Annotated[int, whole(0, 9)] = 0
    behind: (
        Annotated[core.TroopType, knowing_own_types(lambda value, own: type_of(label_of(value, own), own))]
        | None
    ) = None


class Question(Table):
    first: Fighter
    second: Fighter
    rules: Rules = Field(default_factory=Rules)

    @classmethod
    def _context(cls, data: Mapping[str, object]) -> OwnTypes:
        return own_types(data)


def fights(
    types: tuple[str | None, str | None],
    kind: core.FightKind,
    charging: bool,
    modifiers: Mapping[str, object],
    edition: str | None,
    changes: Mapping[str, object] | None,
) -> shapes.Fights:
    given: dict[str, object] = {place: {"type": name} for place, name in zip(PLACES, types, strict=True)}
    given["rules"] = {"edition": edition}
    for path, value in (
        {name.replace("_", ".", 1): value for name, value in modifiers.items()} | dict(changes or {})
    ).items():
        set_path(given, path, value, squash)
    question = Question._validated(given)
    if charging and kind != "close_combat":
        raise ScenarioError(
            "charging: nobody in close combat shoots or is shot at; drop charging or shooting"
        )
    if question.first.uphill and question.second.uphill:
        raise ScenarioError("uphill: only one side can be; drop it from the other")
    if question.second.moving and (question.first.moving or charging):
        raise ScenarioError("second.moving: it is the first's bound if that moves or charges; drop one")

    for place in PLACES:
        _refuse_idle_facts(getattr(question, place), place, kind)

    with core_refusals():
        rules = for_core(question.rules)
        troops = troops_in_force(core.rules_in_force(rules))
    shoots = (kind != "close_combat", kind == "exchange")
    facts = [
        cast("core.Fighter", each.model_dump(exclude={"moving", "type"}))
        for each in (question.first, question.second)
    ]
    facts[0]["charging"] = charging
    pairs = list(
        product(
            *(
                _fighters(getattr(question, place), place, troops, question.rules._own_types(), must)
                for place, must in zip(PLACES, shoots, strict=True)
            )
        )
    )
    sides: list[list[core.Fighter]] = [
        [{**fact, "grade": grade} for fact, (_, grade) in zip(facts, pair, strict=True)] for pair in pairs
    ]
    found = core.fights(
        rules,
        [{"kind": kind, "fighters": each, "mover": int(question.second.moving)} for each in sides],
        [[name for name, _ in pair] for pair in pairs],
    )
    rows = [_describe(pair, odds) for pair, odds in zip(pairs, found, strict=True)]
    heading: shapes.Fights = {
        "format": RESULT_FORMAT,
        "engine": _core.SYSTEMS["dba"].engine,
        "system": "dba",
        "method": "exact",
        "kind": kind,
        "charging": charging,
        "rulings": stated(question.rules),
    }
    return {**heading, **rows[0]} if all(types) else {**heading, "rows": rows}


def _refuse_idle_facts(fighter: Fighter, place: str, kind: str) -> None:
    shot_at = kind == "exchange" or (kind == "shooting" and place == "second")
    if fighter.extra_shooters and not shot_at:
        raise ScenarioError(f"{place}.extra_shooters: it counts only for one that is shot at; drop it")
    for fact in ("uphill", "demoralized", "overlaps", "behind"):
        if getattr(fighter, fact) and kind != "close_combat":
            raise ScenarioError(f"{place}.{fact}: it counts only in close combat; drop it")


def _fighters(
    fighter: Fighter, place: str, troops: dict[str, core.Troop], own: OwnTypes, must_shoot: bool
) -> list[tuple[str, core.Grade]]:
    able = [name for name, troop in troops.items() if troop["range"] or not must_shoot]
    label, grade = graded(fighter.type, own) if fighter.type else ("", "O")
    chosen = [name_in_core(label)] if label else able
    if not able or chosen[0] not in able:
        raise ScenarioError(f"{place}.type: {fighter.type} cannot shoot; use one of: {', '.join(able)}")
    return [(name, grade) for name in chosen]


def _describe(pair: Sequence[tuple[str, core.Grade]], odds: core.FightOdds) -> shapes.Fight:
    described: shapes.Fight = {}
    throws: dict[str, dict[str, int]] = {}
    for at, place in enumerate(PLACES):
        described[place] = {
            "type": pair[at][0],
            "grade": pair[at][1],
            "factor": odds["ratings"][at]["factor"],
            "modifiers": {name: by for name, by in odds["ratings"][at]["modifiers"].items() if by},
            "beaten": odds["beaten"][at] / 36,
            "doubled": odds["doubled"][at] / 36,
        }
        suffers = dict(zip(get_args(core.Outcome), odds["suffers"][at], strict=True))
        throws[place] = {f"{place}_{verb}": suffers[result] for result, verb in _VERBS.items()}
    nothing = 36 - sum(count for side in throws.values() for count in side.values())
    counts = throws["first"] | {"none": nothing} | dict(reversed(throws["second"].items()))
    described["outcomes"] = {name: {"p": n / 36, "low": n / 36, "high": n / 36} for name, n in counts.items()}
    return described
