"""The JSON of Britannia's results."""

from collections.abc import Iterator

from aleator import _core
from aleator._render.colours import seat_colour
from aleator._results.shapes import Json, spread
from aleator._systems.base import Step
from aleator._systems.britannia.gazetteer import members
from aleator._systems.britannia.muster import Muster
from aleator._systems.britannia.scenario import BritanniaScenario
from aleator._systems.britannia.values import QUARTERS
from aleator._systems.britannia.view import BritanniaView
from aleator._systems.common.old import CampaignSystem, Referee


class BritanniaSystem(CampaignSystem):
    name = "britannia"
    scenario_type = BritanniaScenario
    core: _core.Britannia
    view = BritanniaView()

    def __init__(self, scenario: BritanniaScenario) -> None:
        self._scenario = scenario
        self._muster = Muster(scenario)
        self.plain = self._muster.plain()
        self.core = _core.Britannia(self.plain)

    def setting(self) -> Json:
        scenario, muster = self._scenario, self._muster
        places = []
        for name, link in zip(muster.places.names, muster.links, strict=True):
            area = scenario.areas.get(name)
            place = {
                "name": name,
                "at": list((area or scenario.seas[name]).at),
                "terrain": area.terrain if area else "sea",
            }
            places.append(
                place | {kind: members(link[kind]) for kind in ("borders", "straits", "wide_straits")}
            )
        return {
            "name": scenario.name,
            "seats": [
                {"name": name, "colour": player.colour or seat_colour(seat), "computer": player.computer}
                for seat, (name, player) in enumerate(scenario.players.items())
            ],
            "nations": [
                {key: nation[key] for key in ("name", "player", "roman", "submits_at")}
                for nation in self.plain["nations"]
            ],
            "turns": scenario.turns,
            "years": list(scenario.years),
            "brittany": scenario.brittany if scenario.rules.brittany else None,
            "leader_bonus": scenario.rules.battle.leader_bonus,
            "coast": scenario.coast,
            "places": places,
            "leaders": muster.leaders.names,
        }

    def layout(self) -> object:
        lines = [len(nation.get("card", ())) for nation in self.plain["nations"]]
        kinds = [(nation["name"], nation["roman"]) for nation in self.plain["nations"]]
        # A stack that was legal must stay so.
        grounds = [(link["ground"], link.get("island")) for link in self._muster.links]
        stacks = [limit for key, limit in self.plain["rules"].items() if key.endswith("stack")]
        return (
            self.seats(),
            kinds,
            lines,
            self._muster.places.names,
            grounds,
            stacks,
            self._muster.leaders.names,
        )

    def referee(self) -> Referee:
        from aleator._systems.britannia.referee import BritanniaReferee

        return BritanniaReferee(self.core, self.setting(), self.plain)

    def steps(self) -> Iterator[Step]:
        for turn, entries in self._scenario.chart.items():
            for nation, entry in entries.items():
                if entry.invasion and entry.armies:
                    yield Step.by(1, f"chart.{turn}.{nation}.armies", entry.armies)
        if self._scenario.rules.brittany:
            yield Step("brittany", self._scenario.brittany, [not self._scenario.brittany])

    def describe_odds(self, odds: _core.Odds) -> Json:
        setting = {
            key: value for key, value in self.setting().items() if key not in {"places", "leaders", "coast"}
        }
        scores = {
            key: {name: _in_points(spread(odds.measure(f"{name}_quarter_points"))) for name in names}
            for key, names in (("players", self.seats()), ("nations", self._muster.nations.names))
        }
        return super().describe_odds(odds) | {"setting": setting, "scores": scores}

    def describe_record(self, record: Json) -> Json:
        story = super().describe_record(record)
        nations = story["setting"]["nations"]
        points = [people["score"] / QUARTERS for people in record["turns"][-1]["state"]["nations"]]
        players = {
            name: sum(
                score for nation, score in zip(nations, points, strict=True) if nation["player"] == seat
            )
            for seat, name in enumerate(self.seats())
        }
        return story | {
            "scores": {
                "players": players,
                "nations": dict(zip(self._muster.nations.names, points, strict=True)),
            }
        }


def _in_points(found: Json) -> Json:
    distribution = found.pop("distribution")
    scaled = {key: value and value / QUARTERS for key, value in found.items()}
    return scaled | {
        "distribution": distribution | {"values": [value / QUARTERS for value in distribution["values"]]}
    }


SYSTEM = BritanniaSystem
