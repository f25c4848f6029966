"""A scenario in the plain numbers that the rules need."""

from collections.abc import Mapping, Sequence
from typing import Any

from aleator import _core
from aleator._errors import ScenarioError
from aleator._results.shapes import Json
from aleator._scenario.values import squash
from aleator._systems.ars import scenario as ars
from aleator._systems.ars.core import MAX_CONTINGENTS
from aleator._systems.ars.muster import muster as muster_battle
from aleator._systems.ars.races import stem
from aleator._systems.conquest.chart import Chart
from aleator._systems.conquest.scenario import TABLES, ConquestScenario, Player, Territory

HUNDREDTHS = 100
_MONEY = ("repair_damaged", "repair_destroyed", "sea_fare", "leader_cost", "general_cost", "trade_value")


def _overlaid(usual: Mapping[str, Any], changes: Mapping[str, Any]) -> Json:
    both = {
        key: _overlaid(value, changes.get(key, {})) for key, value in usual.items() if isinstance(value, dict)
    }
    return {**usual, **changes, **both}


class Muster:
    def __init__(self, scenario: ConquestScenario) -> None:
        self._scenario = scenario
        given = scenario.rules.model_dump(mode="json", by_alias=True, exclude_none=True)
        self.tables = _overlaid(TABLES, {key: value for key, value in given.items() if key in TABLES})
        self.chart = Chart(scenario.territories)
        self.teams = _teams(scenario.players)

        named = {"neutrals": scenario.neutrals}
        named |= {f"players.{seat}.race": player.race for seat, player in enumerate(scenario.players)}
        battle_rules = {key: value for key, value in given.items() if key not in TABLES}
        self.races: dict[str, Json] = {}
        for key, race in named.items():
            if race not in self.races:
                self.races[race], self.battle_rules = _race(race, key, battle_rules, list(named.values()))

    def plain(self) -> Json:
        scenario, tables = self._scenario, self.tables
        rules = tables | {key: tables[key] * HUNDREDTHS for key in _MONEY}
        rules["works"] = [
            {"defence": work["defence"], "cost": work["cost"] * HUNDREDTHS}
            for work in map(tables["works"].get, _core.CONQUEST["works"])
        ]
        rules["open_defence"] = tables["kinds"]["open"]["defence"]
        rules["battle"] = self.battle_rules | {"ranks": list(self.battle_rules["ranks"].values())}
        starts = self.chart.starts(scenario.players)
        return {
            "sites": [self._site(at, territory) for at, territory in enumerate(scenario.territories)],
            "seats": [self._seat(*each) for each in zip(scenario.players, self.teams, starts, strict=True)],
            "neutrals": self.races[scenario.neutrals],
            "teams": any(player.team for player in scenario.players),
            "max_turns": scenario.max_turns,
            "rules": rules,
        }

    def _site(self, at: int, territory: Territory) -> Json:
        own = territory.model_dump(
            include={"defence", "recruits", "warns", "garrison", "tiers"}, exclude_none=True
        )
        site: Json = self.tables["kinds"][territory.kind] | own
        welcome = set(map(stem, territory.recruits_for))
        recruits = sum(
            1 << seat
            for seat, player in enumerate(self._scenario.players)
            if site.get("recruits") or stem(player.race) in welcome
        )
        ways = {"borders": self.chart.borders[at], "crossings": self.chart.crossings[at]}
        return site | ways | {"recruits": recruits, "income": territory.income * HUNDREDTHS}

    def _seat(self, player: Player, team: int, territories: list[int]) -> Json:
        race = self.races[player.race]
        return {
            "name": player.name,
            "race": race,
            "leader": race["lord"] | player.leader.model_dump(exclude={"name"}, exclude_none=True),
            "temperament": player.temperament,
            "team": team,
            "territories": territories,
            "men": player.men,
            "gold": player.gold * HUNDREDTHS,
        }


def _race(race: str, key: str, rules: Json, in_play: Sequence[str]) -> tuple[Json, Json]:
    """As the ARS would field it, and the ARS's rules in full."""
    army = {"troops": [{"race": race, "men": 1}], "characters": [{"rank": "leader"}, {"rank": "general"}]}
    # The ARS refuses a new race that nobody uses, so it is shown the others too.
    others = [{"race": name, "men": 1} for name in in_play if name in rules["races"]][:MAX_CONTINGENTS]
    battle = {
        "system": "ars",
        "rules": rules,
        "attacker": army,
        "defender": {"troops": others or army["troops"]},
    }
    try:
        mustered = muster_battle(ars.ArsScenario._validated(battle))
    except ScenarioError as error:
        raise ScenarioError(str(error).replace("attacker.troops.0.race", key)) from None
    (troops,), (lord, hero) = mustered["attacker"]["troops"], mustered["attacker"]["characters"]
    rows = {"troops": troops["profile"], "lord": lord["profile"], "hero": hero["profile"]}
    facts = {
        "name": troops["race"],
        "unbreakable": troops["unbreakable"],
        "price": round(troops["price"] * HUNDREDTHS),
    }
    return rows | facts, {name: value for name, value in mustered["rules"].items() if name != "races"}


def _teams(players: Sequence[Player]) -> list[int]:
    """For each player, the seat of his team's first member."""
    if not any(player.team for player in players):
        return list(range(len(players)))
    firsts: dict[str, int] = {}
    for seat, player in enumerate(players):
        if not player.team:
            raise ScenarioError(
                f"players.{seat}.team: this key is missing; give every player a team, or none"
            )
        firsts.setdefault(squash(player.team), seat)
    if len(firsts) == 1:
        raise ScenarioError("players.1.team: all are in one team, with nobody to fight; name a second team")
    return [firsts[squash(player.team or "")] for player in players]
