"""Fills in what a scenario leaves unsaid, and spells out its lines."""

from aleator import _core
from aleator._results.shapes import ENEMY, SIDES, Json, Side
from aleator._scenario.values import squash
from aleator._systems.dba.lists import troops_in
from aleator._systems.dba.scenario import PARAMETERS, Army, Command, DbaScenario, Doctrine, Line, Terrain
from aleator._systems.dba.troops import Element, elements_in, graded, type_of

_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


def deploy(scenario: DbaScenario) -> Json:
    """The scenario as `_core.Dba` reads it, apart from its rules."""
    plain = scenario.model_dump(
        mode="json", include={"first", "max_bounds", "table", "objective", "pits", "landscape"}
    )
    armies = [_army(getattr(scenario, side), side, _edge(scenario, side)) for side in SIDES]
    _match_waits([command for army in armies for command in army["commands"]])
    if scenario.first == "dice":
        plain |= {"first": "attacker", "roll_for_first": True}
    return plain | {"terrain": [_terrain(feature) for feature in scenario.terrain], "armies": armies}


def doctrine_in_force(doctrine: Json) -> Json:
    """Its name, and the value of each parameter that it reads."""
    values = _core.DBA["doctrine"] | doctrine
    return {key: values[key] for key in ("name", *PARAMETERS[doctrine["name"]]) if values[key] is not None}


def _edge(scenario: DbaScenario, side: Side) -> str:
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
    commands = [_command(each, f"{name} {at + 1}", edge) for at, each in enumerate(army.commands or ())]
    plain: Json = {
        "name": name,
        "edge": edge,
        "escape": army.escape and list(army.escape),
        "commands": commands,
    }
    if army.list:
        plain["list"] = [troops.for_core() for troops in troops_in(army.list)]
        plain["doctrine"] = (army.doctrine or Doctrine()).model_dump(mode="json", exclude_none=True)
    return plain


def _command(command: Command, unnamed: str, edge: str) -> Json:
    plain = command.model_dump(mode="json", exclude_none=True, exclude={"lines"})
    return plain | {"name": command.name or unnamed, "lines": [_line(line, edge) for line in command.lines]}


def _line(line: Line, edge: str) -> Json:
    elements = elements_in(line.elements)
    if line.extra:
        added = [Element(*graded(line.extra.type))]
        elements = added * (line.extra.count // 2) + elements + added * ((line.extra.count + 1) // 2)
    listed = [{"type": type_of(element.label), **element._asdict()} for element in elements]
    return {"elements": listed, "at": line.at, "facing": line.facing or _OPPOSITE[edge]}


def _match_waits(commands: list[Json]) -> None:
    """A wait may name its command in any case."""
    names = [command["name"] for command in commands]
    for wait in (command["wait"] for command in commands if "command" in command.get("wait", {})):
        alike = [name for name in names if squash(name) == squash(wait["command"])]
        if len(alike) == 1:
            wait["command"] = alike[0]
