"""An ARS scenario, compiled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast, get_args

from aleator import _core
from aleator._results.shapes import SIDES, Side, chances_of, spread
from aleator._systems.ars import core
from aleator._systems.ars.races import BUILT_IN, race_refusals
from aleator._systems.ars.scenario import BEST_SAVES, STATS, ArsScenario
from aleator._systems.ars.view import ArsView
from aleator._systems.base import Changes, OneBattle, Step, Tournament, Variant

if TYPE_CHECKING:
    from aleator._systems.ars.core import Recorded
    from aleator._systems.ars.shapes import Army, ArmyOdds, ArmyReport, Odds, Report, Rulings
    from aleator._systems.market import Market, Shopping


class ArsSystem(OneBattle["Odds", "Report"]):
    name = "ars"
    scenario_type = ArsScenario
    core: core.Compiled
    view = ArsView()

    def __init__(self, scenario: ArsScenario) -> None:
        self._scenario = scenario
        stated = scenario._for_core()
        with race_refusals():
            self.compile(stated)

    def tournament(self, gold: object, changes: Changes) -> Tournament:
        from aleator._systems.ars.tournament import ArsTournament

        return ArsTournament(self._scenario, gold, changes)

    def market(self, wanted: Shopping, side: str | None) -> Market[Any]:
        from aleator._systems.ars.market import ArsMarket

        return ArsMarket(self._scenario, self.core.fielded()["ranks"], wanted)

    def in_force(self) -> dict[str, object]:
        fielded, rules = self.core.fielded(), self._scenario._for_core()["rules"]
        armies = {
            str(side): {
                "name": army["name"],
                "troops": [{"special": [], **each, **each["profile"]} for each in army["troops"]],
                "characters": [{"special": [], **each, **each["profile"]} for each in army["characters"]],
            }
            for side, army in fielded["sides"].items()
        }
        named = (core.find_race(rules, name) for name in (*BUILT_IN, *rules["races"]))
        races = {
            each["name"]: {**each, **each["troops"], "price": each["price"] / 100} for each in named if each
        }
        return {**armies, "rules": {"ranks": fielded["ranks"], "races": races, "specials": core.SPECIALS}}

    def strengths(self) -> list[int]:
        return [army["men"] for army in self.core.fielded()["sides"].values()]

    def variants(self) -> Iterator[Variant]:
        battle = self.core.in_numbers()
        rules = battle["rules"]
        others: dict[str, Sequence[object]] = {"combat": get_args(core.Combat), "flee": get_args(core.Flee)}
        others["group_size"] = [rules["group_size"] // 2, 2 * rules["group_size"]]
        others["break_point"] = [50, 75]
        if battle["defence"]:
            others["defence_mode"] = ["dice", "percent"]
        if any(army["characters"] for army in battle["armies"]):
            others["contact"] = [rules["contact"] - 1, rules["contact"] + 1]
        if all(army["characters"] for army in battle["armies"]):
            yield from (Variant.of("play", "duel", each) for each in get_args(core.Duel))
        yield from (Variant.of("rulings", f"rules.{key}", each) for key in others for each in others[key])

    def position_in(self, report: Report, rounds: int) -> object:
        troops, characters = [0, 0], [[0] * core.MAX_CHARACTERS for _ in SIDES]
        duellists = None
        for event in (each for each in report["events"] if max(1, each["round"]) <= rounds):
            if event["type"] == "duel":
                duellists = [event["characters"][side] for side in SIDES]
            elif event["type"] == "strike":
                hurt, target = 1 - SIDES.index(event["side"]), event["target"]
                wounds, at = (
                    (troops, hurt) if target["kind"] == "troops" else (characters[hurt], target["index"])
                )
                wounds[at] += event["wounds"]
        return {
            "rounds": rounds,
            "troop_wounds": troops,
            "character_wounds": characters,
            "duellists": duellists,
        }

    def steps(self) -> Iterator[Step]:
        battle = self.core.in_numbers()
        for side, army in zip(SIDES, battle["armies"], strict=True):
            for at, troops in enumerate(army["troops"]):
                yield Step.by(battle["rules"]["group_size"], f"{side}.troops.{at}.men", troops["men"])
            for kind in ("troops", "characters"):
                for at, unit in enumerate(army[kind]):
                    for stat in STATS:
                        better = -1 if stat in BEST_SAVES else 1
                        yield Step.by(better, f"{side}.{kind}.{at}.{stat}", unit["profile"][stat])
                    names = unit["profile"].get("special", [])
                    for name in names:
                        yield Step(
                            f"{side}.{kind}.{at}.special", names, [[each for each in names if each != name]]
                        )
            yield Step.by(1, f"{side}.morale", army["morale"])
        yield Step.by(1, "defender.defence", battle["defence"])
        if battle["rules"]["combat"] == "flat":
            yield Step.by(1, "rules.kill", battle["rules"]["kill"])
        if any(army["characters"] for army in battle["armies"]):
            yield Step.by(1, "rules.contact", battle["rules"]["contact"])

    def describe_odds(self, odds: _core.Odds) -> Odds:
        armies, rulings = self._fielded()
        sides: dict[Side, ArmyOdds] = {}
        for side, army in armies.items():
            for index, character in enumerate(army["characters"]):
                character["death"] = odds.measure(f"{side}_character_{index}_died").chance(1)
            sides[side] = {**army, "losses": spread(odds.measure(f"{side}_losses"))}
        return {
            "rounds": spread(odds.measure("rounds")),
            "endings": chances_of(odds.measure("ending"), list(get_args(core.Ending))),
            "sides": sides,
            "rulings": rulings,
        }

    def describe_record(self, record: Recorded) -> Report:
        armies, rulings = self._fielded()
        sides: dict[Side, ArmyReport] = {}
        for side, army in armies.items():
            for troops, lost in zip(army["troops"], record["losses"][side], strict=True):
                troops.update({"losses": lost, "survivors": troops["men"] - lost})
            for character, wounds in zip(army["characters"], record["character_wounds"][side], strict=True):
                is_dead = wounds == character["profile"]["w"]
                character["wounds"] = wounds
                character["fate"] = "killed" if is_dead else "wounded" if wounds else "unhurt"
            losses = sum(record["losses"][side])
            sides[side] = {**army, "losses": losses, "survivors": army["men"] - losses}
        return {
            "winner": record["winner"],
            "ending": record["ending"],
            "rounds": record["rounds"],
            "sides": sides,
            "rulings": rulings,
            "events": record["events"],
        }

    def _fielded(self) -> tuple[dict[Side, Army], Rulings]:
        """Gives fresh copies of the armies as they took the field, and of the rules in full."""
        fielded, rules = self.core.fielded(), self._scenario.rules
        given = cast("core.StatedRules", self._scenario.to_dict()["rules"])
        rulings: Rulings = {
            "duel": self._scenario.duel,
            **given,
            "ranks": fielded["ranks"],
            "max_rounds": rules.max_rounds,
            "switched_off": fielded["switched_off"],
        }
        if not rulings["switched_off"]:
            del rulings["switched_off"]
        return cast("dict[Side, Army]", fielded["sides"]), rulings


SYSTEM = ArsSystem
