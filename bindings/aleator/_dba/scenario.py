"""The keys of a DBA scenario."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from aleator import _core
from aleator._dba.rules import Rules, for_core, troop_key
from aleator._dba.troops import MAX_ELEMENTS, TYPES, Elements, Label
from aleator._errors import core_refusals
from aleator._scenario.base import AT_THE_TOP, KeyRefusedError, Scenario, Table
from aleator._scenario.paths import set_path, value_at
from aleator._scenario.values import (
    OR_NONE,
    Text,
    Whole,
    listed,
    one_of,
    structured,
    whole,
    whole_number,
)
from aleator._system import System

_LIMITS = _core.DBA

Side = Literal["attacker", "defender"]
Direction = Literal["north", "east", "south", "west"]
TerrainKind = Literal["hill", "wood", "field", "graveyard", "village", "marsh", "road", "impassable"]
DoctrineName = Literal["hold", "advance", "charge", "flank", "withdraw", "random"]
Wing = Literal["nearest", "left", "right"]
Status = Literal["steady", "disorganized", "demoralized", "destroyed"]

PARAMETERS = {
    "hold": ("min_lead", "leash"),
    "advance": ("min_lead", "patience"),
    "charge": (),
    "flank": ("min_lead", "patience", "wing", "berth"),
    "withdraw": ("enemy_destroyed", "status", "bound", "min_lead", "leash"),
    "random": (),
}

Point = Annotated[tuple[Whole, Whole], listed(2, "coordinates", least=2)]
Rect = Annotated[tuple[Whole, Whole, Whole, Whole], listed(4, "coordinates", least=4)]


class DbaTable(Table):
    strays: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ["first", "maxbounds", "table", "objective", "terrain", "pits"], AT_THE_TOP
    )


class TableSize(Table):
    synonyms: ClassVar[Mapping[str, str]] = {"height": "depth"}

    width: Whole = 2400
    depth: Whole = 2400


class Terrain(DbaTable):
    synonyms: ClassVar[Mapping[str, str]] = {"type": "kind"}

    kind: Annotated[TerrainKind, one_of(TerrainKind, forest="wood", swamp="marsh", lake="impassable")]
    rect: Rect | None = None
    polygon: Annotated[tuple[Point, ...], listed(_LIMITS["max_corners"], "corners", least=3)] | None = None
    crest: Annotated[Annotated[tuple[Point, Point], listed(2, "points", least=2)] | None, OR_NONE] = None

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if (self.rect is None) == (self.polygon is None):
            raise KeyRefusedError(
                "rect", "give one shape: rect = [x0, y0, x1, y1], or polygon = [[x, y], ...]"
            )
        return self


def _real(value: object) -> object:
    value = structured(value)
    if isinstance(value, list | tuple):
        return tuple(whole_number(position, 0, _LIMITS["max_markers"] - 1) for position in value)
    return whole_number(value, 0, _LIMITS["max_markers"])


class Pits(DbaTable):
    owner: Annotated[Side, one_of(Side)] = "defender"
    real: Annotated[int | tuple[int, ...], BeforeValidator(_real)]
    markers: Annotated[tuple[Point, ...], listed(_LIMITS["max_markers"], "markers")]


class Doctrine(Table):
    name: Annotated[DoctrineName, one_of(DoctrineName)] = "advance"
    min_lead: Whole | None = None
    patience: Whole | None = None
    leash: Whole | None = None
    wing: Annotated[Wing, one_of(Wing)] | None = None
    berth: Whole | None = None
    enemy_destroyed: Whole | None = None
    status: Annotated[Annotated[Status, one_of(Status)] | None, OR_NONE] = None
    bound: Annotated[Whole | None, OR_NONE] = None


def _name_or_table(value: object) -> object:
    value = structured(value)
    return {"name": value} if isinstance(value, str) else value


class Wait(Table):
    command: Text | None = None
    status: Annotated[Status, one_of(Status)] = "demoralized"
    bound: Annotated[Whole | None, OR_NONE] = None


class Extra(Table):
    type: Label
    count: Annotated[int, whole(0, MAX_ELEMENTS)]


class Line(Table):
    elements: Elements = ""
    at: Point
    facing: Annotated[Direction, one_of(Direction)] | None = None
    extra: Annotated[Extra | None, OR_NONE] = None


class Command(DbaTable):
    name: Text | None = None
    doctrine: Annotated[Doctrine, BeforeValidator(_name_or_table)] = Field(default_factory=Doctrine)
    wait: Annotated[Wait | None, OR_NONE] = None
    ammunition: Annotated[Whole | None, OR_NONE] = None
    lines: Annotated[tuple[Line, ...], listed(MAX_ELEMENTS, "lines", least=1)]

    def parameters_for(self, doctrine: str) -> tuple[str, ...]:
        """A command holds while it waits."""
        return PARAMETERS[doctrine] + (PARAMETERS["hold"] if self.wait else ())

    @model_validator(mode="after")
    def _reads_its_parameters(self) -> Self:
        name = self.doctrine.name
        for key in self.doctrine.model_dump(exclude_none=True, exclude={"name"}):
            if key not in self.parameters_for(name):
                has = ", ".join(PARAMETERS[name]) or "none"
                raise KeyRefusedError(
                    f"doctrine.{key}", f'"{name}" does not use it; its parameters are: {has}'
                )
        return self


class Army(DbaTable):
    name: Text | None = None
    edge: Annotated[Direction, one_of(Direction)] | None = None
    escape: Annotated[Rect | None, OR_NONE] = None
    commands: Annotated[tuple[Command, ...], listed(_LIMITS["max_commands"], "commands", least=1)]


class DbaScenario(Scenario):
    synonyms: ClassVar[Mapping[str, str]] = TableSize.synonyms

    rivals: ClassVar[Mapping[str, str]] = {"rect": "polygon", "polygon": "rect"}

    system: Annotated[Literal["dba"], one_of(Literal["dba"])]
    first: Annotated[Side, one_of(Side)] = "attacker"
    max_bounds: Whole = 80
    table: TableSize = Field(default_factory=TableSize)
    objective: Annotated[Rect | None, OR_NONE] = None
    terrain: Annotated[tuple[Terrain, ...], listed(_LIMITS["max_terrain"], "features")] = ()
    pits: Annotated[tuple[Pits, ...], listed(_LIMITS["max_markers"], "sets of pits")] = ()
    attacker: Army
    defender: Army
    rules: Rules = Field(default_factory=Rules)

    def _compile(self) -> System:
        from aleator._dba.system import DbaSystem

        return DbaSystem(self)

    @classmethod
    def _spell_out(cls, data: dict[str, Any], path: str) -> None:
        """An entry of one of the edition's lists can be set only once that list is in the scenario."""
        found = re.fullmatch(r"(?i)\s*rules\.(pits\.\w+|troops\.[^.]+\.\w+\.unless)\.\d+(\..*)?", path)
        if found and value_at(data, f"rules.{found[1]}", cls._fold) is None:
            with core_refusals():
                in_force = _core.dba_rules(for_core(Rules._validated(data["rules"])))
            in_force["troops"] = dict(zip(TYPES, in_force["troops"], strict=True))
            set_path(data, f"rules.{found[1]}", value_at(in_force, found[1], cls._fold), cls._fold)

    @classmethod
    def _fold(cls, key: str) -> str:
        return super()._fold(troop_key(key))
