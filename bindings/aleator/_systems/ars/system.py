"""The JSON of ARS results."""

import re
from collections.abc import Iterator

from aleator import _core
from aleator._results.shapes import ENEMY, SIDES, Json, chances_of, spread
from aleator._systems.ars.muster import Profile, muster
from aleator._systems.ars.scenario import ArsScenario
from aleator._systems.ars.tournament import ArsTournament
from aleator._systems.ars.view import ArsView
from aleator._systems.base import Changes, Exact, ExactCost, OneBattle, Scenario, Step, System, vector_path


class ArsSystem(OneBattle):
    name = "ars"
    scenario_type = ArsScenario
    core: _core.Ars
    view = ArsView()

    def __init__(self, scenario: ArsScenario) -> None:
        self._scenario, self._mustered = scenario, muster(scenario)
        rules = self._mustered["rules"]
        by_position = {
            "armies": [self._mustered[side] for side in SIDES],
            "rules": rules | {"ranks": list(rules["ranks"].values())},
        }
        try:
            self.core = _core.Ars(self._mustered | by_position, _core.vector_paths().index(vector_path()))
        except ValueError as error:
            raise ValueError(_blaming_gold(str(error), scenario)) from None

    def exact(self) -> Exact:
        return Exact(ExactCost(*self.core.exact_cost()), self.core.solution)

    def tournament(self, gold: object, changes: Changes) -> ArsTournament:
        return ArsTournament(self._scenario, gold, changes)

    def cut_short(self, scenario: Scenario, rounds: int) -> System:
        return scenario.set({"rules.max_rounds": rounds})._compiled()

    def strengths(self) -> list[int]:
        return [force["men"] for force in self.core.forces().values()]

    def steps(self) -> Iterator[Step]:
        rules = self._mustered["rules"]
        for side in SIDES:
            army = self._mustered[side]
            for at, troops in enumerate(army["troops"]):
                yield Step.by(rules["group_size"], f"{side}.troops.{at}.men", troops["men"])
            for kind in ("troops", "characters"):
                for at, unit in enumerate(army[kind]):
                    for stat, value in unit["profile"].items():
                        # A lower save is the better one.
                        yield Step.by(
                            -1 if stat in {"save", "ward"} else 1, f"{side}.{kind}.{at}.{stat}", value
                        )
            yield Step.by(1, f"{side}.morale", army["morale"])
        yield Step.by(1, "defender.defence", self._mustered["defence"])
        if any(self._mustered[side]["characters"] for side in SIDES):
            yield Step.by(1, "rules.contact", rules["contact"])

    def describe_odds(self, odds: _core.Odds) -> Json:
        sides = self._sides()
        for side, army in sides.items():
            army["losses"] = spread(odds.measure(f"{side}_losses"))
            for index, character in enumerate(army["characters"]):
                character["death"] = odds.measure(f"{side}_character_{index}_died").chance(1)
        return {
            "rounds": spread(odds.measure("rounds")),
            "endings": chances_of(odds.measure("ending"), _core.ARS["endings"]),
            "sides": sides,
            "rulings": self._rulings(),
        }

    def describe_record(self, record: Json) -> Json:
        sides = self._sides()
        for side, army in sides.items():
            for troops, lost in zip(army["troops"], record["losses"][side], strict=True):
                troops |= {"losses": lost, "survivors": troops["men"] - lost}
            for character, wounds in zip(army["characters"], record["character_wounds"][side], strict=True):
                fate = "killed" if wounds == character["profile"]["w"] else "wounded" if wounds else "unhurt"
                character |= {"wounds": wounds, "fate": fate}
            army["losses"] = sum(record["losses"][side])
            army["survivors"] = army["men"] - army["losses"]
        for event in record["events"]:
            if event["type"] == "strike":
                _explain(event, sides)
        result = {key: record[key] for key in ("winner", "ending", "rounds")}
        return result | {"sides": sides, "rulings": self._rulings(), "events": record["events"]}

    def _rulings(self) -> Json:
        return {"duel": self._mustered["duel"], **self._mustered["rules"]}

    def _sides(self) -> dict[str, Json]:
        """The armies as they took the field: retinues have joined, and morale has its bonuses."""
        forces = self.core.forces()
        sides = {}
        for side in SIDES:
            army, force = self._mustered[side], forces[side]
            troops = [
                listed | mustered for listed, mustered in zip(army["troops"], force["troops"], strict=True)
            ]
            sides[side] = (
                army | force | {"troops": troops, "characters": [dict(each) for each in army["characters"]]}
            )
        sides["defender"]["defence"] = self._mustered["defence"]
        return sides


def _blaming_gold(refusal: str, scenario: ArsScenario) -> str:
    """The C++ side knows only the men that gold has bought."""
    found = re.match(r"(\w+)\.troops\.(\d+)\.men: ", refusal)
    if found and (gold := getattr(scenario, found[1]).troops[int(found[2])].gold) is not None:
        return refusal.replace(".men: ", f".gold: {gold:g} is not enough: ", 1)
    return refusal


def _explain(strike: Json, sides: dict[str, Json]) -> None:
    """Adds the names of those involved, and the stats behind each target number."""

    def profile_of(unit: Json, side: str) -> Profile:
        listed = sides[side]["characters" if unit["kind"] == "character" else "troops"][unit["index"]]
        unit["name"] = listed["name"]
        profile: Profile = listed["profile"]
        return profile

    striker = profile_of(strike["striker"], strike["side"])
    target = profile_of(strike["target"], ENEMY[strike["side"]])
    reasons = {
        "hit": f"WS {striker['ws']} against WS {target['ws']}",
        "wound": f"S {striker['s']} against T {target['t']}",
        "armour": f"save {target['save']}+ against S {striker['s']}",
        "ward": f"ward {target['ward']}+",
    }
    for roll in strike["rolls"]:
        roll["why"] = reasons[roll["roll"]]


SYSTEM = ArsSystem
