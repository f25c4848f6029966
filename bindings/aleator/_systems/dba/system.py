"""A DBA scenario, compiled, and the JSON of its results."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import cast, get_args

from aleator import _core
from aleator._errors import ScenarioError
from aleator._render.text import counted, listing
from aleator._results.shapes import ENEMY, SIDES, Side, average, chances_of, spread
from aleator._scenario.values import squash
from aleator._systems.base import Changes, OneBattle, Step, Variant
from aleator._systems.dba import core, shapes, variants
from aleator._systems.dba.core import CommandResult, ListedArmy, ListedElement, Result, Rules
from aleator._systems.dba.list_text import ListText
from aleator._systems.dba.lists import Troops, spelt, troops_in
from aleator._systems.dba.market import DbaMarket, OptionsMarket
from aleator._systems.dba.rules import DBMM_TERMS, for_core, stated, troops_in_force
from aleator._systems.dba.scenario import PARAMETERS, Army, DbaScenario
from aleator._systems.dba.troops import GRADES, name_in_core, with_grade
from aleator._systems.dba.view import DbaView
from aleator._systems.market import Market, Shopping

_FATES: tuple[str, ...] = get_args(core.Fate)
_CAUSES = _FATES[_FATES.index("escaped") + 1 :]
_ORDINARY_SIZE = 12
_MATCHED = ("hold", "advance", "charge", "flank", "withdraw")
_PIT_MEASURES = ("revealed", "revealed_real", "slowed", "dismounted", "recoiled")


class DbaSystem(OneBattle[shapes.Odds, shapes.Report]):
    name = "dba"
    scenario_type = DbaScenario
    core: core.Compiled
    view = DbaView()

    def __init__(self, scenario: DbaScenario) -> None:
        self._scenario = scenario
        self._armies = dict(zip(SIDES, (scenario.attacker, scenario.defender), strict=True))
        own = scenario.rules._own_types()
        lists = {side: army.list for side, army in self._armies.items() if army.list}
        self._texts = {side: ListText(given, own) for side, given in lists.items() if isinstance(given, str)}
        self._lists = {
            side: troops_in(self._texts[side].first() if side in self._texts else given, own)
            for side, given in lists.items()
        }
        for side, army in self._armies.items():
            if army.fielded not in (None, spelt(self._lists.get(side, []))):
                raise ScenarioError(f"{side}.fielded: this is not what the list gives; leave it out")
        self.compile(_canonical(scenario, self._lists), scenario.engine)

    @cached_property
    def _rules(self) -> Rules:
        return core.rules_in_force(cast("Rules", self.canonical["rules"]))

    def troop_types(self) -> list[str]:
        """They are in the order of the core's numbers for them."""
        return list(troops_in_force(self._rules))

    def _term(self, word: str) -> str:
        """A status or a modifier, as these rules call it."""
        return DBMM_TERMS.get(word, word) if self._rules["preset"].startswith("dbmm") else word

    def _both_may_break(self) -> bool:
        return core.both_may_break(self._rules["victory"]["rule"])

    def in_force(self) -> dict[str, object]:
        armies = {str(side): army for side, army in self.setting()["sides"].items()}
        return {**armies, "rules": {**self._rules, "troops": troops_in_force(self._rules)}}

    def players(self) -> dict[str, str]:
        return {str(side): play for side, play in self._scenario._by_side("play").items()}

    def doctrines(self) -> dict[Side, dict[str, Changes]]:
        """A side that searches is matched against its doctrines too."""
        found: dict[Side, dict[str, Changes]] = {}
        for side, army in self._armies.items():
            scripted = {f"play.{side}": "script"} if self.players()[side] == "search" else {}
            names = (name for name in _MATCHED if name != "withdraw" or army.escape)
            found[side] = {name: {**_under_doctrine(army, side, name), **scripted} for name in names}
            if scripted:
                found[side]["search"] = {}
        return found

    def market(self, wanted: Shopping, side: str | None) -> Market[Troops]:
        text = self._texts.get(cast(Side, side)) if side and "types" not in wanted else None
        if text and any(len(choice) > 1 for choice in text.choices()):
            return OptionsMarket(self._scenario, self._rules, wanted, text.choices())
        return DbaMarket(self._scenario, self._rules, wanted)

    def variants(self) -> Iterator[Variant]:
        armies = self.setting()["sides"]
        yield from variants.styles({side: army["name"] for side, army in armies.items()}, self.doctrines())
        for side, army in armies.items():
            yield from variants.shifts(side, army["name"], army["edge"], self._armies[side])
        yield from variants.rulings(self._rules, has_pits=bool(self._scenario.pits))

    def strengths(self) -> list[int]:
        return [army["elements"] for army in self.setting()["sides"].values()]

    def steps(self) -> Iterator[Step]:
        scenario, setting = self._scenario, self.setting()
        yield Step(
            "rules.edition", scenario.rules.edition, ["2.2" if scenario.rules.edition == "1.1" else "1.1"]
        )
        yield Step(
            "first", scenario.first, ["attacker" if scenario.first == "dice" else ENEMY[scenario.first]]
        )
        for at, pits in enumerate(scenario.pits):
            if isinstance(pits.real, int):
                yield Step.by(1, f"pits.{at}.real", pits.real)
        for side, army in setting["sides"].items():
            listed = self._lists.get(side, [])
            for at, troops in enumerate(listed):
                yield Step.by(1, f"{side}.list.{at}.count", troops.count)
            for at, command in enumerate(army["commands"][: 1 if listed else None]):
                holder = side if listed else f"{side}.commands.{at}"
                for key, size in (("patience", 1), ("leash", 80)):
                    if "effort" not in army and isinstance(value := command["doctrine"].get(key), int):
                        yield Step.by(size, f"{holder}.doctrine.{key}", value)
                if command["wait"] and (bound := command["wait"].get("bound")) is not None:
                    yield Step.by(2, f"{side}.commands.{at}.wait.bound", bound)
        yield from self._rule_steps(setting["elements"])

    def _rule_steps(self, elements: list[ListedElement]) -> Iterator[Step]:
        for name in sorted({element["type"] for element in elements}):
            troop = _numbers(troops_in_force(self._rules)[name])
            for prefix in ("", "shooting_") if troop["range"] else ("",):
                for factor in (f"{prefix}v_foot", f"{prefix}v_mounted"):
                    yield Step.by(1, f"rules.troops.{name}.{factor}", troop[factor])
        for grade in sorted({GRADES[element["grade"]] for element in elements} - {"ordinary"}):
            yield Step.by(1, f"rules.grades.{grade}", _numbers(self._rules["grades"])[grade])

    def describe_odds(self, odds: _core.Odds) -> shapes.Odds:
        setting, laid_out = self.setting(), self.core.setting()
        endings = [name for name in get_args(core.Ending) if name != "both_broke" or self._both_may_break()]
        cell, columns = laid_out["grid"]["cell"], laid_out["grid"]["columns"]

        def deaths(side: Side) -> list[list[float]]:
            found = odds.measure(f"{side}_deaths")
            squares = zip(found.values, found.chances(), strict=True)
            return [[square % columns * cell, square // columns * cell, mean] for square, mean in squares]

        return {
            "rounds": spread(odds.measure("rounds")),
            "endings": chances_of(odds.measure("ending"), endings),
            "sides": {side: self._army_odds(odds, side, setting) for side in SIDES},
            "rulings": setting["rulings"],
            "table": setting["table"],
            "elements": setting["elements"],
            "pits": {name: average(odds.measure(f"pits_{name}")) for name in _PIT_MEASURES},
            "markers": laid_out["markers"],
            "deployment": laid_out["deployment"],
            "deaths": {"cell": cell, "attacker": deaths("attacker"), "defender": deaths("defender")},
        }

    def _army_odds(self, odds: _core.Odds, side: Side, setting: shapes.Setting) -> shapes.ArmyOdds:
        commands: list[shapes.CommandOdds] = [
            {
                **command,
                "status": {
                    self._term(name): odds.measure(f"{side}_command_{at}_status").chance(code)
                    for code, name in enumerate(get_args(core.Status))
                    if self._rules["morale"].get(name, True)
                },
                "losses": average(odds.measure(f"{side}_command_{at}_losses")),
                "general_lost": odds.measure(f"{side}_command_{at}_general_died").chance(1),
            }
            for at, command in enumerate(setting["sides"][side]["commands"])
        ]
        counts: shapes.CountOdds = {}
        if self._rules["score"]["enabled"]:
            counts["score"] = spread(odds.measure(f"{side}_score"))
        if self._both_may_break():
            counts["broke"] = odds.measure(f"{side}_broke").chance(1)
            counts["percent_lost"] = spread(odds.measure(f"{side}_percent_lost"))
        return {
            **setting["sides"][side],
            "commands": commands,
            "losses": _losses(odds, side, setting["elements"], self.troop_types()),
            "escaped": average(odds.measure(f"{side}_escaped")),
            **counts,
        }

    def describe_record(self, record: shapes.Record) -> shapes.Report:
        setting, result = self.setting(), record["result"]
        setting["rulings"]["first"] = result["first"]
        if self._scenario.landscape:
            setting["table"]["terrain"] = record["terrain"]
        names = [command["name"] for army in setting["sides"].values() for command in army["commands"]]
        for event in record["events"]:
            if "command" in event:
                event["command"] = names[int(event["command"])]
            if "status" in event:
                event["status"] = self._term(event["status"])
            for fighter in event.get("sides", ()):
                fighter["modifiers"] = {
                    self._term(name): by for name, by in fighter["modifiers"].items() if by
                }
        commands = dict(zip(names, result["commands"], strict=True))
        return {
            "winner": result["winner"],
            "ending": result["ending"],
            "rounds": result["bounds"],
            "sides": {
                side: self._army_report(setting["sides"][side], at, result, commands)
                for at, side in enumerate(SIDES)
            },
            "rulings": setting["rulings"],
            "table": setting["table"],
            "elements": [
                {**element, "fate": ended["fate"]}
                for element, ended in zip(setting["elements"], result["elements"], strict=True)
            ],
            "markers": record["markers"],
            "events": record["events"],
        }

    def _army_report(
        self, army: shapes.Army, side: int, result: Result, ended: Mapping[str, CommandResult]
    ) -> shapes.ArmyReport:
        commands: list[shapes.CommandReport] = [
            {
                **command,
                "status": self._term(ended[command["name"]]["status"]),
                "losses": ended[command["name"]]["lost"],
                "general_lost": ended[command["name"]]["general_lost"],
            }
            for command in army["commands"]
        ]
        losses, lost, whole = result["lost"][side], result["lost_weight"][side], result["weight"][side]
        counts: shapes.Counts = {}
        if self._rules["score"]["enabled"]:
            counts["score"] = result["score"][side]
        if self._rules["morale"]["equivalents"]:
            counts.update({"equivalents": whole / 2, "equivalents_lost": lost / 2})
        if self._both_may_break():
            counts.update({"broke": result["broken"][side], "percent_lost": 100 * lost // whole})
        return {
            **army,
            "commands": commands,
            "losses": losses,
            "survivors": army["elements"] - losses,
            **counts,
        }

    def setting(self) -> shapes.Setting:
        scenario, laid_out = self._scenario, self.core.setting()
        table: shapes.Table = {
            "width": scenario.table.width,
            "depth": scenario.table.depth,
            "objective": list(scenario.objective) if scenario.objective else None,
            "terrain": laid_out["terrain"],
        }
        if scenario.landscape:
            table["landscape"] = scenario.landscape
        return {
            "sides": {
                side: self._army(side, laid_out["sides"][side], laid_out["elements"]) for side in SIDES
            },
            "rulings": {"first": scenario.first, "max_bounds": scenario.max_bounds, **stated(scenario.rules)},
            "table": table,
            "elements": list(self._labelled(laid_out["elements"])),
        }

    def _labelled(self, elements: list[ListedElement]) -> Iterator[ListedElement]:
        """The core's lists do not tell crossbows from bows. A list's elements have their keys in another order."""
        for side in SIDES:
            listed = self._lists.get(side, [])
            labels = {name_in_core(troops.label): troops.label for troops in listed}
            crossbows = Counter(
                (each.grade, each.general) for each in listed if each.label == "Cb" for _ in range(each.count)
            )
            # An earlier engine's posts gave all of a side's bows one name.
            has_both = {"Bw", "Cb"} <= {each.label for each in listed} and self._scenario.engine is None
            for element in (each for each in elements if each["side"] == side):
                if listed:
                    del element["label"]
                    element["grade"] = element.pop("grade")
                    element["label"] = labels[element["type"]]
                if has_both and element["type"] == "Bw":
                    kind = element["grade"], element["general"]
                    element["label"] = "Cb" if crossbows[kind] > 0 else "Bw"
                    crossbows[kind] -= 1
                yield element

    def _notes(self, side: Side, elements: list[ListedElement]) -> Iterator[str]:
        own = [element for element in elements if element["side"] == side]
        if text := self._texts.get(side):
            yield from text.notes
        # An earlier engine's posts keep their words.
        if self._scenario.engine is None and not any(
            each.general and each.count for each in self._lists[side]
        ):
            chosen = [with_grade(each["label"], each["grade"]) for each in own if each["general"]]
            yield f"the list names no general, so it is led by its dearest troops: {listing(chosen)}"
        if self._rules["preset"] == "dba" and len(own) != _ORDINARY_SIZE:
            yield f"it has {counted(len(own), 'element')}, where the ordinary game has {_ORDINARY_SIZE}"
        if self._rules["preset"] == "dba" and (generals := sum(each["general"] for each in own)) > 1:
            yield f'it has {generals} generals, where the ordinary game has one; "3xKn (inc. Gen)" makes one of three'

    def _army(self, side: Side, listed: ListedArmy, elements: list[ListedElement]) -> shapes.Army:
        army: shapes.Army = {
            "name": listed["name"],
            "edge": listed["edge"],
            "escape": listed["escape"],
            "commands": [
                {
                    "name": each["name"],
                    "elements": each["elements"],
                    "doctrine": _in_force(each["doctrine"]),
                    "wait": each["wait"],
                }
                for each in listed["commands"]
            ],
            "elements": sum(each["elements"] for each in listed["commands"]),
        }
        if self.players()[side] == "search":
            army["effort"] = self._scenario._by_side("effort")[side]
        if side in self._lists:
            army["list"] = spelt(self._lists[side])
            if notes := list(self._notes(side, elements)):
                army["notes"] = notes
        if side in self._lists or self._rules["preset"].startswith("dbmm"):
            army["points"] = listed["points"]
        return army


def _canonical(scenario: DbaScenario, lists: Mapping[Side, list[Troops]]) -> dict[str, object]:
    """It is `to_dict()`, but with `play` and `effort` by side, with its command's exact name in each wait, with
    each list's first options, and with its own troop types spelt out.
    """
    data = scenario.to_dict()
    if scenario.rules._own_types():
        data["rules"] = for_core(scenario.rules)
    for side, troops in lists.items():
        if isinstance(data[side]["list"], str):
            data[side]["list"] = spelt(troops)
    data |= {key: scenario._by_side(key) for key in scenario.unsaid}
    commands = (command for side in SIDES for command in data[side].get("commands", ()))
    waits = [command["wait"] for command in commands if "command" in command.get("wait", {})]
    names = core.command_names(data["attacker"], data["defender"], data["rules"]) if waits else []
    for wait in waits:
        alike = [name for name in names if squash(name) == squash(wait["command"])]
        if len(alike) == 1:
            wait["command"] = alike[0]
    return data


def _numbers(table: Mapping[str, object]) -> dict[str, int]:
    return {key: value for key, value in table.items() if isinstance(value, int)}


def _in_force(doctrine: core.Doctrine) -> dict[str, int | str]:
    """Its name, and the value of each parameter that it reads."""
    read = ("name", *PARAMETERS[doctrine["name"]])
    return {key: value for key in read if isinstance(value := doctrine.get(key), int | str)}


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


def _losses(odds: _core.Odds, side: Side, elements: list[ListedElement], types: list[str]) -> shapes.Losses:
    fates = odds.measure(f"{side}_fates")
    means = dict(zip(fates.values, fates.chances(), strict=True))
    by_type: dict[str, shapes.TypeLosses] = {}
    for index, name in enumerate(types):
        if count := sum(element["side"] == side and element["type"] == name for element in elements):
            causes = {cause: means.get(index * len(_FATES) + _FATES.index(cause), 0.0) for cause in _CAUSES}
            by_type[name] = {
                "elements": count,
                **average(odds.measure(f"{side}_lost_{name}")),
                "by_cause": causes,
            }
    return {
        **spread(odds.measure(f"{side}_losses")),
        "by_type": by_type,
        "by_cause": {cause: average(odds.measure(f"{side}_lost_{cause}")) for cause in _CAUSES},
    }


SYSTEM = DbaSystem
