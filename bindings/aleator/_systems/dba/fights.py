"""Checks the options of `combat`, and gives its JSON."""

from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any

from pydantic import Field

from aleator import _core
from aleator._errors import ScenarioError, core_refusals
from aleator._results.shapes import Json
from aleator._scenario.paths import set_path
from aleator._scenario.tables import Table
from aleator._scenario.values import Flag, squash, whole
from aleator._systems.base import RESULT_FORMAT
from aleator._systems.dba.rules import Rules, for_core, in_force, stated
from aleator._systems.dba.system import named_modifiers
from aleator._systems.dba.troops import GradedLabel, TroopType, graded, type_of

_PLACES = ("first", "second")
_VERBS = {"destroyed": "destroyed", "flee": "flees", "recoil": "recoils"}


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
    behind: TroopType | None = None


class Question(Table):
    first: Fighter
    second: Fighter
    rules: Rules = Field(default_factory=Rules)


def fights(
    types: tuple[str | None, str | None],
    kind: str,
    charging: bool,
    modifiers: Mapping[str, Any],
    edition: str | None,
    changes: Mapping[str, Any] | None,
) -> Json:
    given: Json = {place: {"type": name} for place, name in zip(_PLACES, types, strict=True)}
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

    for place in _PLACES:
        _refuse_idle_facts(getattr(question, place), place, kind)

    rules = for_core(question.rules)
    with core_refusals():
        troops = in_force(question.rules)["troops"]
    shoots = (kind != "close_combat", kind == "exchange")
    choices = [
        _fighters(getattr(question, place), place, troops, must)
        for place, must in zip(_PLACES, shoots, strict=True)
    ]
    pairs = [[first | {"charging": charging}, second] for first, second in product(*choices)]
    found = _core.dba_fights(
        rules, [{"kind": kind, "fighters": pair, "mover": int(question.second.moving)} for pair in pairs]
    )
    rows = [_describe(pair, odds) for pair, odds in zip(pairs, found, strict=True)]

    heading = {"format": RESULT_FORMAT, "engine": _core.Dba.engine, "system": "dba", "method": "exact"}
    heading |= {"kind": kind, "charging": charging, "rulings": stated(question.rules)}
    return heading | (rows[0] if all(types) else {"rows": rows})


def _refuse_idle_facts(fighter: Fighter, place: str, kind: str) -> None:
    shot_at = kind == "exchange" or (kind == "shooting" and place == "second")
    if fighter.extra_shooters and not shot_at:
        raise ScenarioError(f"{place}.extra_shooters: it counts only for one that is shot at; drop it")
    for fact in ("uphill", "demoralized", "overlaps", "behind"):
        if getattr(fighter, fact) and kind != "close_combat":
            raise ScenarioError(f"{place}.{fact}: it counts only in close combat; drop it")


def _fighters(fighter: Fighter, place: str, troops: Json, must_shoot: bool) -> list[Json]:
    able = [name for name, troop in troops.items() if troop["range"] or not must_shoot]
    label, grade = graded(fighter.type) if fighter.type else ("", "O")
    chosen = [type_of(label)] if label else able
    if not able or chosen[0] not in able:
        raise ScenarioError(f"{place}.type: {fighter.type} cannot shoot; use one of: {', '.join(able)}")
    return [fighter.model_dump() | {"type": name, "grade": grade} for name in chosen]


def _describe(pair: list[Json], odds: Json) -> Json:
    described: Json = {}
    throws: dict[str, dict[str, int]] = {}
    for at, place in enumerate(_PLACES):
        rating = odds["ratings"][at]
        described[place] = {"type": pair[at]["type"], "grade": pair[at]["grade"], "factor": rating["factor"]}
        described[place] |= {"modifiers": named_modifiers(rating["modifiers"])}
        described[place] |= {"beaten": odds["beaten"][at] / 36, "doubled": odds["doubled"][at] / 36}
        suffers = dict(zip(_core.DBA["results"], odds["suffers"][at], strict=True))
        throws[place] = {f"{place}_{verb}": suffers[result] for result, verb in _VERBS.items()}
    nothing = 36 - sum(count for side in throws.values() for count in side.values())
    counts = throws["first"] | {"none": nothing} | dict(reversed(throws["second"].items()))
    return described | {
        "outcomes": {name: dict.fromkeys(("p", "low", "high"), count / 36) for name, count in counts.items()}
    }
