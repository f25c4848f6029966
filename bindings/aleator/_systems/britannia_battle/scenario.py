"""The keys of one Britannia battle."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from aleator import _core
from aleator._scenario.tables import AT_THE_TOP, KeyRefusedError, Table
from aleator._scenario.values import Flag, Text, Whole, choose, is_none, one_of, squash, structured, whole
from aleator._systems.base import Scenario

USUAL = _core.BRITANNIA["battle_rules"]

Armies = Annotated[int, whole(0, _core.BRITANNIA["max_armies"])]
Cavalry = Annotated[int, whole(0, _core.BRITANNIA["max_cavalry"])]
Terrain = Literal["clear", "difficult"]

_POLICIES: dict[str, dict[str, Any]] = {
    "never": {},
    "outnumbered": {"outnumbered": True},
    "always": {"after": 1},
}
_DIFFICULT = dict.fromkeys(("highland", "highlands", "hiland", "mountain", "marsh", "swamp"), "difficult")


class BattleRules(Table):
    kills_on: Whole = USUAL["kills_on"]
    elite_kills_on: Whole = USUAL["elite_kills_on"]
    hard_kills_on: Whole = USUAL["hard_kills_on"]
    leader_bonus: Whole = USUAL["leader_bonus"]
    sixes_on_cavalry: Flag = USUAL["sixes_on_cavalry"]


class Retreat(Table):
    at: Armies = 0
    after: Annotated[int, whole(0, 1000)] = 0
    outnumbered: Flag = False
    leave: Armies = 0


def _policy(value: object) -> object:
    value = structured(value)
    return _POLICIES[choose(value, tuple(_POLICIES))] if isinstance(value, str) else value


def _leader(value: object) -> object:
    """A name, or yes or no."""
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

    @model_validator(mode="after")
    def _is_one_nation(self) -> Self:
        if (self.romans or self.fort) and (self.armies or self.cavalry):
            key = "armies" if self.armies else "cavalry"
            raise KeyRefusedError(
                key, "Romans and their forts have no others with them; count them all as romans"
            )
        return self


class BattleScenario(Scenario):
    system: Annotated[Literal["britannia-battle"], one_of(Literal["britannia-battle"])]
    terrain: Annotated[Terrain, one_of(Terrain, **_DIFFICULT)] = "clear"
    max_rounds: Whole = 1000
    attacker: Army
    defender: Army
    rules: BattleRules = Field(default_factory=BattleRules)
