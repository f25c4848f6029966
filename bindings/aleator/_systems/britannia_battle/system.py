"""One Britannia battle, compiled."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast, get_args

from aleator import _core
from aleator._results.shapes import SIDES, Side, chances_of, spread
from aleator._systems.base import OneBattle, Step, Variant
from aleator._systems.britannia_battle import core
from aleator._systems.britannia_battle.scenario import BattleScenario
from aleator._systems.britannia_battle.view import BattleView

if TYPE_CHECKING:
    from aleator._systems.britannia_battle.core import Recorded
    from aleator._systems.britannia_battle.shapes import Army, ArmyOdds, ArmyReport, Odds, Report


class BattleSystem(OneBattle["Odds", "Report"]):
    name = "britannia-battle"
    scenario_type = BattleScenario
    core: core.Compiled
    view = BattleView()

    def __init__(self, scenario: BattleScenario) -> None:
        self._stated = cast("core.Canonical", scenario.to_dict())
        self.compile(self._stated)

    def strengths(self) -> list[int]:
        armies = (self._stated[side] for side in SIDES)
        return [army["armies"] + army["cavalry"] + army["romans"] + army["fort"] for army in armies]

    def variants(self) -> Iterator[Variant]:
        for side in SIDES:
            yield Variant("play", f"the {side} never retreats", {f"{side}.retreat": {}})
            yield Variant(
                "play", f"the {side} retreats when outnumbered", {f"{side}.retreat": {"outnumbered": True}}
            )
        yield Variant.of("rulings", "rules.sixes_on_cavalry", not self._stated["rules"]["sixes_on_cavalry"])

    def position_in(self, report: Report, rounds: int) -> object:
        fought = report["events"][:rounds]
        if not fought:
            return None
        return {
            "rounds": rounds,
            "forces": [fought[-1][side]["survivors"] for side in SIDES],
            "withdrawn": [sum(each[side]["withdrawn"] for each in fought[:-1]) for side in SIDES],
        }

    def steps(self) -> Iterator[Step]:
        for side in SIDES:
            army = self._stated[side]
            for kind in ("armies", "cavalry", "romans"):
                if army[kind]:
                    yield Step.by(1, f"{side}.{kind}", army[kind])
            yield Step(f"{side}.leader", bool(army["leader"]), [not army["leader"]])
        terrain = self._stated["terrain"]
        yield Step("terrain", terrain, ["difficult" if terrain == "clear" else "clear"])

    def describe_odds(self, odds: _core.Odds) -> Odds:
        sides: dict[Side, ArmyOdds] = {}
        for side in SIDES:
            sides[side] = {**self._army(side), "losses": spread(odds.measure(f"{side}_losses"))}
            for leader in sides[side]["characters"]:
                leader["death"] = odds.measure(f"{side}_leader_died").chance(1)
        return {
            "rounds": spread(odds.measure("rounds")),
            "endings": chances_of(odds.measure("ending"), list(get_args(core.BattleEnding))),
            "sides": sides,
            "terrain": self._stated["terrain"],
            "rulings": self._stated["rules"].copy(),
        }

    def describe_record(self, record: Recorded) -> Report:
        sides: dict[Side, ArmyReport] = {}
        for side, strength in zip(SIDES, self.strengths(), strict=True):
            sides[side] = {
                **self._army(side),
                "losses": record["losses"][side],
                "survivors": strength - record["losses"][side],
                "withdrawn": sum(event[side]["withdrawn"] for event in record["events"]),
            }
            for leader in sides[side]["characters"]:
                leader["fate"] = "killed" if record["leader_died"][side] else "unhurt"
        return {
            "winner": record["winner"],
            "ending": record["ending"],
            "rounds": record["rounds"],
            "sides": sides,
            "events": record["events"],
            "terrain": self._stated["terrain"],
            "rulings": self._stated["rules"].copy(),
        }

    def _army(self, side: Side) -> Army:
        army = self._stated[side]
        return {
            "name": army["name"] or side.capitalize(),
            "armies": army["armies"],
            "cavalry": army["cavalry"],
            "romans": army["romans"],
            "fort": army["fort"],
            "retreat": army["retreat"].copy(),
            "characters": [{"name": army["leader"]}] if army["leader"] else [],
        }


SYSTEM = BattleSystem
