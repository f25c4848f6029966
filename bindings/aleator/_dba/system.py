"""The JSON of DBA results."""

from collections.abc import Iterator

from aleator import _core
from aleator._dba.deploy import deploy, doctrine_in_force
from aleator._dba.rules import for_core, stated
from aleator._dba.scenario import DbaScenario
from aleator._dba.troops import TYPES
from aleator._dba.view import DbaView
from aleator._system import ENEMY, SIDES, Json, Step, System, average, chances_of, spread

_FATES: list[str] = _core.DBA["fates"]
_CAUSES = _FATES[_FATES.index("escaped") + 1 :]
_PIT_MEASURES = ("revealed", "revealed_real", "slowed", "dismounted", "recoiled")


class DbaSystem(System):
    name = "dba"
    core: _core.Dba
    view = DbaView()
    length_path = "max_bounds"

    def __init__(self, scenario: DbaScenario) -> None:
        self._rules = scenario.rules
        self._deployed = deploy(scenario)
        self.core = _core.Dba(self._deployed, for_core(scenario.rules))

    def strengths(self) -> list[int]:
        return [army["elements"] for army in self._setting()["sides"].values()]

    def steps(self) -> Iterator[Step]:
        deployed, setting = self._deployed, self._setting()
        yield Step("rules.edition", self._rules.edition, ["2.2" if self._rules.edition == "1.1" else "1.1"])
        yield Step("first", deployed["first"], [ENEMY[deployed["first"]]])
        for at, pits in enumerate(deployed["pits"]):
            if isinstance(pits["real"], int):
                yield Step.by(1, f"pits.{at}.real", pits["real"])
        for side, army in setting["sides"].items():
            for at, command in enumerate(army["commands"]):
                for key, size in (("patience", 1), ("leash", 80)):
                    if key in command["doctrine"]:
                        yield Step.by(size, f"{side}.commands.{at}.doctrine.{key}", command["doctrine"][key])
                if "bound" in (command["wait"] or {}):
                    yield Step.by(2, f"{side}.commands.{at}.wait.bound", command["wait"]["bound"])
        yield from self._factor_steps({element["type"] for element in setting["elements"]})

    def _factor_steps(self, fielded: set[str]) -> Iterator[Step]:
        troops = dict(zip(TYPES, _core.dba_rules(for_core(self._rules))["troops"], strict=True))
        for name in sorted(fielded):
            for prefix in ("", "shooting_") if troops[name]["range"] else ("",):
                for factor in (f"{prefix}v_foot", f"{prefix}v_mounted"):
                    yield Step.by(1, f"rules.troops.{name}.{factor}", troops[name][factor])

    def describe_odds(self, odds: _core.Odds) -> Json:
        setting = self._setting()
        for side, army in setting["sides"].items():
            army["losses"] = spread(odds.measure(f"{side}_losses")) | _kinds_of_loss(
                odds, side, setting["elements"]
            )
            army["escaped"] = average(odds.measure(f"{side}_escaped"))
            for index, command in enumerate(army["commands"]):
                measure = f"{side}_command_{index}"
                command["status"] = chances_of(odds.measure(f"{measure}_status"), _core.DBA["statuses"][:4])
                command["losses"] = average(odds.measure(f"{measure}_losses"))
                command["general_lost"] = odds.measure(f"{measure}_general_died").chance(1)
        return {
            "rounds": spread(odds.measure("rounds")),
            "endings": chances_of(odds.measure("ending"), _core.DBA["endings"][:5]),
            **setting,
            "pits": {name: average(odds.measure(f"pits_{name}")) for name in _PIT_MEASURES},
            "markers": self._markers(),
            "deployment": self.core.deployment(),
            "deaths": self._deaths(odds),
        }

    def describe_record(self, record: Json) -> Json:
        setting, result = self._setting(), record["result"]
        commands = [command for army in setting["sides"].values() for command in army["commands"]]
        for command, ended in zip(commands, result["commands"], strict=True):
            command |= {
                "status": ended["status"],
                "losses": ended["lost"],
                "general_lost": ended["general_lost"],
            }
        for army, lost in zip(setting["sides"].values(), result["lost"], strict=True):
            army |= {"losses": lost, "survivors": army["elements"] - lost}
        for element, ended in zip(setting["elements"], result["elements"], strict=True):
            element["fate"] = ended["fate"]
        for event in record["events"]:
            if "command" in event:
                event["command"] = commands[event["command"]]["name"]
            for combatant in event.get("sides", ()):
                combatant["modifiers"] = named_modifiers(combatant["modifiers"])
        summary = {"winner": result["winner"], "ending": result["ending"], "rounds": result["bounds"]}
        return summary | setting | {"markers": record["markers"], "events": record["events"]}

    def _setting(self) -> Json:
        """All that is known before the battle."""
        deployed = self._deployed
        sides: Json = {}
        elements: list[Json] = []
        for side, army in zip(SIDES, deployed["armies"], strict=True):
            commands = []
            for command in army["commands"]:
                own = [element for line in command["lines"] for element in line["elements"]]
                for element in own:
                    elements.append(
                        {"id": len(elements), "side": side, "command": command["name"], **element}
                    )
                doctrine, wait = doctrine_in_force(command["doctrine"]), command.get("wait")
                commands.append(
                    {"name": command["name"], "elements": len(own), "doctrine": doctrine, "wait": wait}
                )
            sides[side] = army | {
                "elements": sum(each["elements"] for each in commands),
                "commands": commands,
            }
        return {
            "sides": sides,
            "rulings": {
                "first": deployed["first"],
                "max_bounds": deployed["max_bounds"],
                **stated(self._rules),
            },
            "table": deployed["table"] | {"objective": deployed["objective"], "terrain": deployed["terrain"]},
            "elements": elements,
        }

    def _markers(self) -> list[Json]:
        width, depth = _core.DBA["marker"]
        corners = (corner for pits in self._deployed["pits"] for corner in pits["markers"])
        return [{"id": id, "rect": [x, y, x + width, y + depth]} for id, (x, y) in enumerate(corners)]

    def _deaths(self, odds: _core.Odds) -> Json:
        """For each side, [x, y, elements a battle] by the south-west corners of squares."""
        cell, columns = self.core.grid()
        deaths: Json = {"cell": cell}
        for side in SIDES:
            found = odds.measure(f"{side}_deaths")
            squares = zip(found.values, found.chances(), strict=True)
            deaths[side] = [
                [square % columns * cell, square // columns * cell, mean] for square, mean in squares
            ]
        return deaths


def named_modifiers(values: list[int]) -> dict[str, int]:
    return {name: value for name, value in zip(_core.DBA["modifiers"], values, strict=True) if value}


def _kinds_of_loss(odds: _core.Odds, side: str, elements: list[Json]) -> Json:
    fates = odds.measure(f"{side}_fates")
    means = dict(zip(fates.values, fates.chances(), strict=True))
    by_type = {}
    for index, name in enumerate(TYPES):
        if count := sum(element["side"] == side and element["type"] == name for element in elements):
            causes = {cause: means.get(index * len(_FATES) + _FATES.index(cause), 0.0) for cause in _CAUSES}
            by_type[name] = {
                "elements": count,
                **average(odds.measure(f"{side}_lost_{name}")),
                "by_cause": causes,
            }
    return {
        "by_type": by_type,
        "by_cause": {cause: average(odds.measure(f"{side}_lost_{cause}")) for cause in _CAUSES},
    }
