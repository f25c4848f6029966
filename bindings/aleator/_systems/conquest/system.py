"""The JSON of World Conquest's results."""

from collections.abc import Iterator

from aleator import _core
from aleator._results.shapes import Json, average, chances_of
from aleator._systems.base import Step
from aleator._systems.common.campaign import require_distinct
from aleator._systems.common.old import CampaignSystem, Referee
from aleator._systems.conquest.muster import Muster
from aleator._systems.conquest.scenario import ConquestScenario
from aleator._systems.conquest.view import ConquestView


class ConquestSystem(CampaignSystem):
    name = "conquest"
    scenario_type = ConquestScenario
    battles = ("ars",)
    core: _core.Conquest
    view = ConquestView()

    def __init__(self, scenario: ConquestScenario) -> None:
        require_distinct([player.name for player in scenario.players], "players")
        self._scenario = scenario
        self.muster = Muster(scenario)
        self.core = _core.Conquest(self.muster.plain())

    def setting(self) -> Json:
        scenario, muster = self._scenario, self.muster
        seats = [
            player.model_dump(include={"name", "team", "capital", "temperament"})
            | {"race": muster.races[player.race], "leader": player.leader.name}
            for player in scenario.players
        ]
        territories = [
            {"name": territory.name, "kind": territory.kind, "at": territory.at and list(territory.at)}
            | {"walled": muster.tables["kinds"][territory.kind].get("walled", False)}
            | {"borders": muster.chart.borders[at], "crossings": muster.chart.crossings[at]}
            for at, territory in enumerate(scenario.territories)
        ]
        return {
            "name": scenario.name,
            "seats": seats,
            "neutrals": muster.races[scenario.neutrals],
            "territories": territories,
            "rulings": muster.tables | muster.battle_rules,
        }

    def layout(self) -> object:
        players = {"name", "team", "capital", "territories", "men", "gold", "leader"}
        starting = {
            "players": {"__all__": players},
            "territories": {"__all__": {"name", "garrison", "tiers"}},
        }
        return self._scenario.model_dump(include=starting)

    def referee(self) -> Referee:
        from aleator._systems.conquest.referee import ConquestReferee

        return ConquestReferee(self.core, self.setting())

    def shown_state(self, game: Json) -> Json:
        return {"game": game, "names": {}}

    def steps(self) -> Iterator[Step]:
        for seat, player in enumerate(self._scenario.players):
            yield Step.by(500, f"players.{seat}.men", player.men)
        for key, size in {"upkeep": 5, "victory_share": 10, "sea_fare": 250}.items():
            yield Step.by(size, f"rules.{key}", self.muster.tables[key])

    def describe_odds(self, odds: _core.Odds) -> Json:
        setting = self.setting()
        del setting["territories"]
        held = {name: average(odds.measure(f"{name}_territories")) for name in self.seats()}
        endings = chances_of(odds.measure("ending"), _core.CONQUEST["victories"])
        return super().describe_odds(odds) | {"setting": setting, "endings": endings, "territories": held}


SYSTEM = ConquestSystem
