"""The keys of a DBA scenario."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._results.shapes import SIDES, Side
from aleator._scenario.paths import set_path, value_at
from aleator._scenario.tables import AT_THE_TOP, KeyRefusedError, Table
from aleator._scenario.values import (
    OR_NONE,
    Text,
    Whole,
    listed,
    one_of,
    squash,
    structured,
    whole,
    whole_number,
)
from aleator._systems.base import Changes, Scenario
from aleator._systems.dba import core
from aleator._systems.dba.lists import ArmyList, as_tables
from aleator._systems.dba.rules import (
    DBMM_STATUSES,
    GRADE_LETTERS,
    Rules,
    TerrainKind,
    for_core,
    is_ordinary_game,
    own_types,
    troop_key,
    troops_in_force,
)
from aleator._systems.dba.troops import MAX_ELEMENTS, Elements, GradedLabel, OwnTypes
from aleator._systems.play import USUAL, Effort, Play

Direction = Annotated[core.Direction, one_of(core.Direction)]
Landscape = Annotated[core.Landscape, one_of(core.Landscape, mountainous="mountains")]
Status = Annotated[core.Status, one_of(core.Status, **DBMM_STATUSES)]

PARAMETERS: dict[str, tuple[str, ...]] = {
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
        ["first", "maxbounds", "table", "objective", "terrain", "landscape", "pits"], AT_THE_TOP
    )


class TableSize(core.TableTable):
    synonyms: ClassVar[Mapping[str, str]] = {"height": "depth"}


class Terrain(DbaTable):
    synonyms: ClassVar[Mapping[str, str]] = {"type": "kind"}

    kind: TerrainKind
    rect: Rect | None = None
    polygon: Annotated[tuple[Point, ...], listed(core.MAX_CORNERS, "corners", least=3)] | None = None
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
        return tuple(whole_number(position, 0, core.MAX_MARKERS - 1) for position in value)
    return whole_number(value, 0, core.MAX_MARKERS)


class Pits(DbaTable):
    owner: Annotated[core.Side, one_of(core.Side)] = "defender"
    real: Annotated[int | tuple[int, ...], BeforeValidator(_real)]
    markers: Annotated[tuple[Point, ...], listed(core.MAX_MARKERS, "markers")]


class Doctrine(core.DoctrineChanges):
    name: Annotated[core.DoctrineName, one_of(core.DoctrineName)] = "advance"
    status: Annotated[Status | None, OR_NONE] = None
    bound: Annotated[Whole | None, OR_NONE] = None


def _refuse_unread(doctrine: Doctrine, read: tuple[str, ...]) -> None:
    for key in doctrine.model_dump(exclude_none=True, exclude={"name"}):
        if key not in read:
            has = ", ".join(PARAMETERS[doctrine.name]) or "none"
            raise KeyRefusedError(
                f"doctrine.{key}", f'"{doctrine.name}" does not use it; its parameters are: {has}'
            )


def _name_or_table(value: object) -> object:
    value = structured(value)
    return {"name": value} if isinstance(value, str) else value


class Wait(core.WaitTable):
    command: Text | None = None
    status: Status = "demoralized"


class Extra(Table):
    type: GradedLabel
    count: Annotated[int, whole(-MAX_ELEMENTS, MAX_ELEMENTS)]


class Line(Table):
    elements: Elements = ""
    at: Point
    facing: Direction | None = None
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
        _refuse_unread(self.doctrine, self.parameters_for(self.doctrine.name))
        return self


class Army(DbaTable):
    synonyms: ClassVar[Mapping[str, str]] = {"armylist": "list"}

    name: Text | None = None
    edge: Direction | None = None
    escape: Annotated[Rect | None, OR_NONE] = None
    commands: Annotated[tuple[Command, ...], listed(core.MAX_COMMANDS, "commands", least=1)] | None = None
    list: ArmyList | None = None
    fielded: str | None = Field(None, exclude=True)
    """A seal spells out what it took from a list with options, since the site cannot read such a list."""

    doctrine: Annotated[Doctrine, BeforeValidator(_name_or_table)] | None = None

    @model_validator(mode="after")
    def _is_given_one_way(self) -> Self:
        if self.commands and self.list:
            raise KeyRefusedError("list", "commands are given too; keep one or the other")
        if not self.commands and not self.list:
            raise KeyRefusedError("commands", 'this key is missing; add it, or a list such as "8 Bd, 4 Cv"')
        if self.doctrine and self.commands:
            raise KeyRefusedError(
                "doctrine", "only a list has one for the whole army; move it into a command"
            )
        if self.doctrine:
            _refuse_unread(self.doctrine, PARAMETERS[self.doctrine.name])
        return self


def _has_list(army: object) -> bool:
    army = structured(army)
    return isinstance(army, Mapping) and any(
        squash(str(key)) in {"list", *Army.synonyms} and value is not None for key, value in army.items()
    )


class PlayBySide(Table):
    attacker: Play = "script"
    defender: Play = "script"


class EffortBySide(Table):
    attacker: Effort = 1
    defender: Effort = 1


def _alike_or(table: type[Table]) -> BeforeValidator:
    """Reads one value for both sides, or a table by side. A table whose two are alike becomes that one value."""

    def read(given: object) -> object:
        given = structured(given)
        try:
            both: Any = table._validated(given if isinstance(given, Mapping) else dict.fromkeys(SIDES, given))
        except ScenarioError as error:
            key, _, why = str(error).partition(": ")
            raise KeyRefusedError(key, why) if isinstance(given, Mapping) else ValueError(why) from None
        return both.attacker if both.attacker == both.defender else both

    return BeforeValidator(read)


class DbaScenario(Scenario):
    old_engines: ClassVar[Mapping[int, Changes]] = {
        2: {"rules.groups_in_bad_going": "any", "rules.general_post": "anywhere"},
        3: {"rules.general_post": "anywhere"},
    }
    unsaid: ClassVar[Mapping[str, object]] = USUAL

    synonyms: ClassVar[Mapping[str, str]] = {
        **TableSize.synonyms,
        **Army.synonyms,
        **GRADE_LETTERS,
        **DBMM_STATUSES,
    }

    rivals: ClassVar[Mapping[str, str]] = {
        "rect": "polygon",
        "terrain": "landscape",
        "list": "commands",
        "polygon": "rect",
        "landscape": "terrain",
        "commands": "list",
    }

    system: Annotated[Literal["dba"], one_of(Literal["dba"])]
    first: Annotated[core.First, one_of(core.First, random="dice")] = "attacker"
    max_bounds: Whole = core.USUAL_BOUNDS
    table: TableSize = Field(default_factory=TableSize)
    objective: Annotated[Rect | None, OR_NONE] = None
    terrain: Annotated[tuple[Terrain, ...], listed(core.MAX_TERRAIN, "features")] = ()
    landscape: Annotated[Landscape | None, OR_NONE] = None
    pits: Annotated[tuple[Pits, ...], listed(core.MAX_MARKERS, "sets of pits")] = ()
    attacker: Army
    defender: Army
    rules: Rules = Field(default_factory=Rules)
    play: Annotated[Play | PlayBySide, _alike_or(PlayBySide)] = "script"
    effort: Annotated[Effort | EffortBySide, _alike_or(EffortBySide)] = 1

    def _by_side(self, key: str) -> dict[Side, Any]:
        given = getattr(self, key)
        return {side: getattr(given, side, given) for side in SIDES}

    def _for_seal(self) -> dict[str, Any]:
        data, canonical = self.to_dict(), self._compiled().canonical
        for side in SIDES:
            if data[side].get("list") != canonical[side].get("list"):
                data[side]["fielded"] = canonical[side]["list"]
        return data

    @model_validator(mode="before")
    @classmethod
    def _suit_lists(cls, given: object) -> object:
        """A battle with an army list has defaults of its own, and so has the ordinary game."""
        if not isinstance(given, Mapping):
            return given
        said = {squash(str(key)): value for key, value in given.items() if value is not None}
        defaults: dict[str, object] = {}
        if any(_has_list(said.get(side)) for side in SIDES):
            defaults = {"first": "dice", "max_bounds": core.LIST_BOUNDS, "table": core.LIST_TABLE}
            defaults |= {} if "terrain" in said else {"landscape": "agricultural"}
        if is_ordinary_game(given):
            defaults["table"] = core.DBA_TABLE
        return {**given, **{key: value for key, value in defaults.items() if squash(key) not in said}}

    @classmethod
    def _context(cls, data: Mapping[str, object]) -> OwnTypes:
        return own_types(data)

    def _changed(self, changes: Changes, reached: dict[str, str] | None = None) -> Mapping[str, object]:
        """Two lists on their preset's usual table move to a new preset's."""
        data = dict(super()._changed(changes, reached))
        was_ordinary = self.rules.preset == "dba"
        is_usual = data.get("table") == (core.DBA_TABLE if was_ordinary else core.LIST_TABLE)
        is_free = all(_has_list(data.get(side)) for side in SIDES)
        is_free &= not any(data.get(key) for key in ("terrain", "pits", "objective"))
        is_said = any(squash(str(path)).startswith("table") for path in changes)
        if is_ordinary_game(data) != was_ordinary and is_usual and is_free and not is_said:
            del data["table"]
        return data

    @classmethod
    def _spell_out(cls, data: dict[str, Any], path: str) -> None:
        """An entry of one of the edition's lists can be set only once that list is in the scenario, and
        one of an army list only once that is a list of tables. One side's `play` or `effort` needs a table by side.
        """
        key, dot, _ = path.partition(".")
        if (
            dot
            and (key := squash(key)) in cls.unsaid
            and not isinstance(alike := structured(data.get(key, cls.unsaid[key])), dict)
        ):
            data[key] = dict.fromkeys(SIDES, alike)
        if found := re.match(r"(?i)\s*((?:attacker|defender)\.list)\.", path):
            if isinstance(text := value_at(data, found[1], cls._fold), str):
                with blamed_on(found[1]), core_refusals():
                    set_path(data, found[1], as_tables(text, own_types(data)), cls._fold)
            return
        found = re.fullmatch(
            r"(?i)\s*rules\.(pits\.\w+|landscapes\.\w+\.kinds|troops\.[^.]+\.\w+\.unless)\.(\d+|\*)(\..*)?",
            path,
        )
        if found and value_at(data, f"rules.{found[1]}", cls._fold) is None:
            with core_refusals():
                rules = core.rules_in_force(for_core(Rules._validated(data["rules"])))
            values = {**rules, "troops": troops_in_force(rules)}
            set_path(data, f"rules.{found[1]}", value_at(values, found[1], cls._fold), cls._fold)

    @classmethod
    def _fold(cls, key: str) -> str:
        return super()._fold(troop_key(key))
