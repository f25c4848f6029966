"""The keys of one Britannia battle."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from aleator._scenario.tables import AT_THE_TOP, Table
from aleator._scenario.values import Flag, Text, Whole, choose, is_none, one_of, squash, structured, whole
from aleator._systems.base import Scenario
from aleator._systems.britannia_battle import core

Armies = Annotated[int, whole(0, core.MAX_ARMIES)]
Cavalry = Annotated[int, whole(0, core.MAX_CAVALRY)]

_POLICIES = {"never": {}, "outnumbered": {"outnumbered": True}, "always": {"after": 1}}
_DIFFICULT = dict.fromkeys(("highland", "highlands", "hiland", "mountain", "marsh", "swamp"), "difficult")


class BattleRules(core.BattleRulesTable):
    pass


class Retreat(Table):
    at: Armies = 0
    after: Annotated[int, whole(0, core.MAX_ROUNDS)] = 0
    outnumbered: Flag = False
    leave: Armies = 0


def _policy(value: object) -> object:
    value = structured(value)
    return _POLICIES[choose(value, tuple(_POLICIES))] if isinstance(value, str) else value


def _leader(value: object) -> object:
    """Takes a name, or yes or no."""
    word = squash(str(value))
    if is_none(value) or word in {"false", "no", "n", "off", "0"}:
        return ""
    return "Leader" if word in {"true", "yes", "y", "on", "1"} else value


class Army(Table):
    synonyms: ClassVar[Mapping[str, str]] = {"army": "armies", "infantry": "armies", "roman": "romans"}
    strays: ClassVar[Mapping[str, str]] = dict.fromkeys(("system", "terrain", "maxrounds"), AT_THE_TOP)

    name: Text = ""
    armies: Armies = 0
    cavalry: Cavalry = 0
    romans: Armies = 0
    fort: Flag = False
    leader: Annotated[Text, BeforeValidator(_leader)] = ""
    retreat: Annotated[Retreat, BeforeValidator(_policy)] = Field(default_factory=Retreat)


class BattleScenario(Scenario):
    system: Annotated[Literal["britannia-battle"], one_of(Literal["britannia-battle"])]
    terrain: Annotated[core.BattleTerrain, one_of(core.BattleTerrain, **_DIFFICULT)] = "clear"
    max_rounds: Whole = core.MAX_ROUNDS
    attacker: Army
    defender: Army
    rules: BattleRules = Field(default_factory=BattleRules)
