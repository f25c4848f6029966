"""The JSON of one Britannia battle."""

from collections.abc import Iterator

from aleator import _core
from aleator._results.shapes import SIDES, Json, chances_of, spread
from aleator._systems.base import Exact, ExactCost, OneBattle, Scenario, Step, System
from aleator._systems.britannia_battle.scenario import Army, BattleScenario
from aleator._systems.britannia_battle.view import BattleView

_QUICK_SECONDS = 0.5
_FEASIBLE_SECONDS = 120


class BattleSystem(OneBattle):
    name = "britannia-battle"
    scenario_type = BattleScenario
    core: _core.BritanniaBattle
    view = BattleView()

    def __init__(self, scenario: BattleScenario) -> None:
        if scenario.attacker.fort:
            raise ValueError("attacker.fort: a fort cannot attack; leave it out")
        self._scenario = scenario
        self._armies = {"attacker": scenario.attacker, "defender": scenario.defender}
        self.core = _core.BritanniaBattle(
            {
                "forces": [_force(army) for army in self._armies.values()],
                "retreats": [army.retreat.model_dump() for army in self._armies.values()],
                "difficult": scenario.terrain == "difficult",
                "rules": scenario.rules.model_dump(),
                "max_rounds": scenario.max_rounds,
            }
        )

    def exact(self) -> Exact:
        seconds = self.core.exact_seconds()
        return Exact(
            ExactCost(seconds, 0, seconds < _QUICK_SECONDS, seconds < _FEASIBLE_SECONDS), self.core.solution
        )

    def cut_short(self, scenario: Scenario, rounds: int) -> System:
        return scenario.set({"max_rounds": rounds})._compiled()

    def strengths(self) -> list[int]:
        return [army.armies + army.cavalry + army.romans + army.fort for army in self._armies.values()]

    def steps(self) -> Iterator[Step]:
        for side, army in self._armies.items():
            for kind in ("armies", "cavalry", "romans"):
                if count := getattr(army, kind):
                    yield Step.by(1, f"{side}.{kind}", count)
            yield Step(f"{side}.leader", bool(army.leader), [not army.leader])
        terrain = self._scenario.terrain
        yield Step("terrain", terrain, ["difficult" if terrain == "clear" else "clear"])

    def describe_odds(self, odds: _core.Odds) -> Json:
        sides = self._sides()
        for side, army in sides.items():
            army["losses"] = spread(odds.measure(f"{side}_losses"))
            for leader in army["characters"]:
                leader["death"] = odds.measure(f"{side}_leader_died").chance(1)
        endings = chances_of(odds.measure("ending"), _core.BRITANNIA["endings"])
        return {"rounds": spread(odds.measure("rounds")), "endings": endings, "sides": sides} | self._ground()

    def describe_record(self, record: Json) -> Json:
        sides = self._sides()
        events: list[Json] = [
            {"round": number, "type": "round"}
            | {side: {key: event[key][at] for key in event} for at, side in enumerate(SIDES)}
            for number, event in enumerate(record["events"], 1)
        ]
        for (side, army), strength in zip(sides.items(), self.strengths(), strict=True):
            army["losses"] = record[f"{side}_losses"]
            army["survivors"] = strength - army["losses"]
            army["withdrawn"] = sum(event[side]["withdrawn"] for event in events)
            for leader in army["characters"]:
                leader["fate"] = "killed" if record[f"{side}_leader_died"] == "true" else "unhurt"
        result = {key: record[key] for key in ("winner", "ending", "rounds")}
        return result | {"sides": sides, "events": events} | self._ground()

    def _ground(self) -> Json:
        return {"terrain": self._scenario.terrain, "rulings": self._scenario.rules.model_dump()}

    def _sides(self) -> dict[str, Json]:
        return {
            side: army.model_dump(exclude={"leader"})
            | {
                "name": army.name or side.capitalize(),
                "characters": [{"name": army.leader}] if army.leader else [],
            }
            for side, army in self._armies.items()
        }


def _force(army: Army) -> Json:
    return {
        "armies": army.armies,
        "elite": army.cavalry + army.romans,
        "fort": army.fort,
        "leader": bool(army.leader),
    }


SYSTEM = BattleSystem
