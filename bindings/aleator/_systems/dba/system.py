"""The JSON of DBA results."""

import copy
from collections.abc import Iterator
from functools import cached_property

from aleator import _core
from aleator._results.shapes import ENEMY, SIDES, Json, Side, average, chances_of, spread
from aleator._systems.base import Changes, OneBattle, Scenario, Step, System
from aleator._systems.dba.deploy import deploy, doctrine_in_force
from aleator._systems.dba.lists import Troops, is_usually_regular, spelt, troops_in
from aleator._systems.dba.rules import DBMM_STATUSES, for_core, in_force, stated
from aleator._systems.dba.scenario import PARAMETERS, Army, DbaScenario
from aleator._systems.dba.troops import GRADES, TYPES
from aleator._systems.dba.view import DbaView

_FATES: list[str] = _core.DBA["fates"]
_CAUSES = _FATES[_FATES.index("escaped") + 1 :]
_DBMM_TERMS = {ours: theirs for theirs, ours in DBMM_STATUSES.items()}
_MATCHED = ("hold", "advance", "charge", "flank", "withdraw")
_PIT_MEASURES = ("revealed", "revealed_real", "slowed", "dismounted", "recoiled")


class DbaSystem(OneBattle):
    name = "dba"
    scenario_type = DbaScenario
    core: _core.Dba
    view = DbaView()

    def __init__(self, scenario: DbaScenario) -> None:
        self._rules, self._first = scenario.rules, scenario.first
        self._scenario, self._deployed = scenario, deploy(scenario)
        self.core = _core.Dba(self._deployed, for_core(scenario.rules))
        self._lists = {side: troops_in(given) for side in SIDES if (given := getattr(scenario, side).list)}

    @cached_property
    def _in_force(self) -> Json:
        return in_force(self._rules)

    @cached_property
    def _armies(self) -> list[Json]:
        """With each list made into commands."""
        armies = [dict(army) for army in self._deployed["armies"]]
        for at, army in enumerate(armies):
            if listed := army.pop("list", None):
                labels = {troops["type"]: troops["label"] for troops in listed}
                orders = {"doctrine": army.pop("doctrine")}
                army["commands"] = [command | orders for command in self.core.commands(at)]
                for element in (each for command in army["commands"] for each in _elements_of(command)):
                    element["label"] = labels[element["type"]]
        return armies

    def _term(self, word: str) -> str:
        """A status or a modifier, as these rules call it."""
        return _DBMM_TERMS.get(word, word) if self._rules.preset == "dbmm" else word

    def _both_may_break(self) -> bool:
        return self._in_force["victory"]["rule"] in {"dbmm", "rout"}

    def cut_short(self, scenario: Scenario, rounds: int) -> System:
        """Lowering `max_bounds` would not do, since doctrines make for the objective in time for it."""
        short = copy.copy(self)
        short.core = _core.Dba(self._deployed | {"cut_short_at": rounds}, for_core(self._rules))
        return short

    def doctrines(self) -> dict[Side, dict[str, Changes]]:
        armies = zip(SIDES, (self._scenario.attacker, self._scenario.defender), strict=True)
        return {
            side: {
                name: _under_doctrine(army, side, name)
                for name in _MATCHED
                if name != "withdraw" or army.escape
            }
            for side, army in armies
        }

    def strengths(self) -> list[int]:
        return [army["elements"] for army in self._setting()["sides"].values()]

    def steps(self) -> Iterator[Step]:
        deployed, setting = self._deployed, self._setting()
        yield Step("rules.edition", self._rules.edition, ["2.2" if self._rules.edition == "1.1" else "1.1"])
        yield Step("first", self._first, [ENEMY.get(self._first, "attacker")])
        for at, pits in enumerate(deployed["pits"]):
            if isinstance(pits["real"], int):
                yield Step.by(1, f"pits.{at}.real", pits["real"])
        for side, army in setting["sides"].items():
            listed = self._lists.get(side, [])
            for at, troops in enumerate(listed):
                yield Step.by(1, f"{side}.list.{at}.count", troops.count)
            for at, command in enumerate(army["commands"][: 1 if listed else None]):
                holder = side if listed else f"{side}.commands.{at}"
                for key, size in (("patience", 1), ("leash", 80)):
                    if key in command["doctrine"]:
                        yield Step.by(size, f"{holder}.doctrine.{key}", command["doctrine"][key])
                if "bound" in (command["wait"] or {}):
                    yield Step.by(2, f"{side}.commands.{at}.wait.bound", command["wait"]["bound"])
        yield from self._factor_steps({element["type"] for element in setting["elements"]})
        for grade in sorted({GRADES[element["grade"]] for element in setting["elements"]} - {"ordinary"}):
            yield Step.by(1, f"rules.grades.{grade}", self._in_force["grades"][grade])

    def _factor_steps(self, fielded: set[str]) -> Iterator[Step]:
        troops = self._in_force["troops"]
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
            if self._in_force["score"]["enabled"]:
                army["score"] = spread(odds.measure(f"{side}_score"))
            if self._both_may_break():
                army["broke"] = odds.measure(f"{side}_broke").chance(1)
                army["percent_lost"] = spread(odds.measure(f"{side}_percent_lost"))
            for index, command in enumerate(army["commands"]):
                measure = f"{side}_command_{index}"
                command["status"] = {
                    self._term(name): odds.measure(f"{measure}_status").chance(code)
                    for code, name in enumerate(_core.DBA["statuses"])
                    if self._in_force["morale"].get(name, True)
                }
                command["losses"] = average(odds.measure(f"{measure}_losses"))
                command["general_lost"] = odds.measure(f"{measure}_general_died").chance(1)
        endings = [name for name in _core.DBA["endings"] if name != "both_broke" or self._both_may_break()]
        return {
            "rounds": spread(odds.measure("rounds")),
            "endings": chances_of(odds.measure("ending"), endings),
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
                "status": self._term(ended["status"]),
                "losses": ended["lost"],
                "general_lost": ended["general_lost"],
            }
        for at, army in enumerate(setting["sides"].values()):
            army |= {"losses": result["lost"][at], "survivors": army["elements"] - result["lost"][at]}
            army |= self._reckoning(result, at)
        setting["rulings"]["first"] = result["first"]
        if self._deployed["landscape"]:
            setting["table"]["terrain"] = record["terrain"]
        for element, ended in zip(setting["elements"], result["elements"], strict=True):
            element["fate"] = ended["fate"]
        for event in record["events"]:
            if "command" in event:
                event["command"] = commands[event["command"]]["name"]
            if "status" in event:
                event["status"] = self._term(event["status"])
            for combatant in event.get("sides", ()):
                modifiers = named_modifiers(combatant["modifiers"])
                combatant["modifiers"] = {self._term(name): value for name, value in modifiers.items()}
        summary = {"winner": result["winner"], "ending": result["ending"], "rounds": result["bounds"]}
        return summary | setting | {"markers": record["markers"], "events": record["events"]}

    def _reckoning(self, result: Json, side: int) -> Json:
        """What only some rules keep count of."""
        lost, whole = result["lost_weight"][side], result["weight"][side]
        counts = {"score": result["score"][side]} if self._in_force["score"]["enabled"] else {}
        if self._in_force["morale"]["equivalents"]:
            counts |= {"equivalents": whole / 2, "equivalents_lost": lost / 2}
        if self._both_may_break():
            counts |= {"broke": result["broken"][side], "percent_lost": 100 * lost // whole}
        return counts

    def _setting(self) -> Json:
        """All that is known before the battle."""
        deployed = self._deployed
        sides: Json = {}
        elements: list[Json] = []
        for side, army in zip(SIDES, self._armies, strict=True):
            commands = []
            for command in army["commands"]:
                own = _elements_of(command)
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
            if side in self._lists:
                sides[side]["list"] = spelt(self._lists[side])
            if side in self._lists or self._rules.preset == "dbmm":
                sides[side]["points"] = self._points(side, elements)
        table = deployed["table"] | {"objective": deployed["objective"], "terrain": deployed["terrain"]}
        return {
            "sides": sides,
            "rulings": {
                "first": self._first,
                "max_bounds": deployed["max_bounds"],
                **stated(self._rules),
            },
            "table": table | ({"landscape": deployed["landscape"]} if deployed["landscape"] else {}),
            "elements": elements,
        }

    def _points(self, side: str, elements: list[Json]) -> int:
        troops = self._lists.get(side) or [
            Troops(each["label"], each["grade"], is_usually_regular(each["label"]), 1, each["general"])
            for each in elements
            if each["side"] == side
        ]
        return _core.dba_points(for_core(self._rules), [each.for_core() for each in troops])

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


def _under_doctrine(army: Army, side: Side, doctrine: str) -> Changes:
    """Every command of the army follows this doctrine, and keeps its parameters and its wait."""
    if not army.commands:
        kept = army.doctrine.model_dump(include=set(PARAMETERS[doctrine])) if army.doctrine else {}
        return {f"{side}.doctrine": {"name": doctrine} | kept}
    return {
        f"{side}.commands.{at}.doctrine": {"name": doctrine}
        | command.doctrine.model_dump(include=set(command.parameters_for(doctrine)))
        for at, command in enumerate(army.commands)
    }


def _elements_of(command: Json) -> list[Json]:
    return [element for line in command["lines"] for element in line["elements"]]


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


SYSTEM = DbaSystem
