"""Fills in what a scenario leaves unsaid, and spells out its lines."""

from aleator import _core
from aleator._dba.scenario import Army, Command, DbaScenario, Line, Terrain
from aleator._dba.troops import Element, elements_in, type_of
from aleator._scenario.values import squash
from aleator._system import ENEMY, SIDES, Json

_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}

_PARAMETERS = {
    "hold": ("min_lead", "leash"),
    "advance": ("min_lead", "patience"),
    "flank": ("min_lead", "patience", "wing", "berth"),
    "withdraw": ("enemy_destroyed", "status", "bound", "min_lead", "leash"),
}


def deploy(scenario: DbaScenario) -> Json:
    """The scenario as `_core.Dba` reads it, apart from its rules."""
    plain = scenario.model_dump(mode="json", include={"first", "max_bounds", "table", "objective", "pits"})
    armies = [_army(getattr(scenario, side), side, _edge(scenario, side)) for side in SIDES]
    _match_waits([command for army in armies for command in army["commands"]])
    return plain | {"terrain": [_terrain(feature) for feature in scenario.terrain], "armies": armies}


def doctrine_in_force(doctrine: Json) -> Json:
    """Its name, and the value of each parameter that it reads."""
    values = _core.DBA["doctrine"] | doctrine
    return {
        key: values[key]
        for key in ("name", *_PARAMETERS.get(doctrine["name"], ()))
        if values[key] is not None
    }


def _edge(scenario: DbaScenario, side: str) -> str:
    own, enemy = getattr(scenario, side).edge, getattr(scenario, ENEMY[side]).edge
    return str(own or _OPPOSITE.get(enemy) or ("south" if side == "attacker" else "north"))


def _terrain(feature: Terrain) -> Json:
    plain = feature.model_dump(mode="json", exclude={"rect"})
    if feature.rect:
        x0, y0, x1, y1 = feature.rect
        plain["polygon"] = [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]
    return plain


def _army(army: Army, side: str, edge: str) -> Json:
    name = army.name or side.capitalize()
    commands = [_command(each, f"{name} {at + 1}", edge) for at, each in enumerate(army.commands)]
    return {"name": name, "edge": edge, "escape": army.escape and list(army.escape), "commands": commands}


def _command(command: Command, unnamed: str, edge: str) -> Json:
    plain = command.model_dump(mode="json", exclude_none=True, exclude={"lines"})
    return plain | {"name": command.name or unnamed, "lines": [_line(line, edge) for line in command.lines]}


def _line(line: Line, edge: str) -> Json:
    elements = elements_in(line.elements)
    if line.extra:
        added = [Element(line.extra.type)]
        elements = added * (line.extra.count // 2) + elements + added * ((line.extra.count + 1) // 2)
    listed = [{"type": type_of(label), "label": label, "general": general} for label, general in elements]
    return {"elements": listed, "at": line.at, "facing": line.facing or _OPPOSITE[edge]}


def _match_waits(commands: list[Json]) -> None:
    """A wait may name its command in any case."""
    names = [command["name"] for command in commands]
    for wait in (command["wait"] for command in commands if "command" in command.get("wait", {})):
        alike = [name for name in names if squash(name) == squash(wait["command"])]
        if len(alike) == 1:
            wait["command"] = alike[0]
