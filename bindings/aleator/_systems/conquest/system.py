"""A World Conquest scenario, compiled."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, cast, get_args

from aleator import _core
from aleator._errors import ScenarioError
from aleator._results.shapes import average, chances_of
from aleator._scenario.values import squash
from aleator._systems.ars.races import race_refusals, refuse_slips, respelt, stem
from aleator._systems.base import Step, Variant
from aleator._systems.common.campaign import CampaignSystem, require_distinct
from aleator._systems.conquest import core
from aleator._systems.conquest.core import State as Game
from aleator._systems.conquest.map import Map
from aleator._systems.conquest.scenario import ConquestScenario, Player
from aleator._systems.conquest.shapes import Event, Odds, Seat, Setting, Site, State
from aleator._systems.conquest.view import ConquestView


class ConquestSystem(CampaignSystem[Setting, State, Event, Odds]):
    name = "conquest"
    scenario_type = ConquestScenario
    battles = ("ars",)
    mends: ClassVar[Mapping[int, Sequence[str]]] = {
        2: [
            "A relief comes before an assault, and fights the whole besieging army.",
            "A siege by fewer than 25 men is over at the end of the turn.",
            "Recruits share the change of morale of an army that set out from their town.",
            "A tier is not built, or paid for, if the one below it has just fallen.",
        ]
    }
    core: core.Compiled
    view = ConquestView()

    def __init__(self, scenario: ConquestScenario) -> None:
        players = scenario.players
        require_distinct([player.name for player in players], "players")
        self._scenario, self._map = scenario, Map(scenario.territories, scenario.picture)
        keys = scenario.model_dump(
            mode="json",
            by_alias=True,
            exclude_none=True,
            exclude={"format", "system", "name", "picture", "play", "effort"},
        )
        stated = cast(core.Scenario, keys)
        teams, races = _teams(players), scenario.rules.races
        refuse_slips(stated["rules"]["races"], [scenario.neutrals, *(player.race for player in players)])
        scenario.rules.refuse_slips()
        stated["neutrals"] = respelt(scenario.neutrals, races)
        for seat, player, team, (capital, *others) in zip(
            stated["players"], players, teams, self._map.starts(players), strict=True
        ):
            seat.update(
                {"race": respelt(player.race, races), "capital": capital, "territories": others, "team": team}
            )
            seat["leader"] = cast(
                core.ArsStats, player.leader.model_dump(exclude={"name"}, exclude_none=True)
            )
        for at, site in enumerate(stated["territories"]):
            welcome = set(map(stem, scenario.territories[at].recruits_for))
            site["recruits_for"] = [
                seat for seat, player in enumerate(players) if stem(player.race) in welcome
            ]
            site["borders"], site["crossings"] = self._map.borders[at], self._map.crossings[at]
        with race_refusals():
            self.compile_for(scenario, [player.name for player in players], stated)

    def setting(self) -> Setting:
        scenario, rules = self._scenario, self.core.rules()
        rules.pop("races", None)
        rules["max_rounds"] = rules.pop("max_rounds")  # Results have it last.
        neutrals, *races = self.core.races()
        seats = [
            Seat(
                name=each.name,
                capital=each.capital,
                team=each.team,
                temperament=each.temperament,
                race=race,
                leader=each.leader.name,
            )
            for each, race in zip(scenario.players, races, strict=True)
        ]
        sites = [
            Site(
                name=each.name,
                kind=each.kind,
                at=list(each.at) if each.at else None,
                walled=bool(rules["kinds"][each.kind].get("walled")),
                borders=self._map.borders[at],
                crossings=self._map.crossings[at],
            )
            for at, each in enumerate(scenario.territories)
        ]
        setting: Setting = {
            "name": scenario.name,
            "seats": seats,
            "neutrals": neutrals,
            "territories": sites,
            "rulings": rules,
        }
        if picture := scenario.picture:
            setting["picture"] = {"width": picture.width, "height": picture.height, "jpeg": picture.jpeg}
        return setting

    def in_force(self) -> dict[str, object]:
        return {"rules": self.core.rules()}

    def layout(self) -> object:
        players = {"name", "team", "capital", "territories", "men", "gold", "leader", "joins"}
        starting = {
            "players": {"__all__": players},
            "territories": {"__all__": {"name", "garrison", "tiers"}},
        }
        return self._scenario.model_dump(include=starting)

    def shown_state(self, game: Game) -> State:
        return {"game": game, "names": {}}

    def variants(self) -> Iterator[Variant]:
        yield from self.styles("players.*.temperament", ("steady", "bold", "wary"))
        yield from (Variant.of("rulings", "rules.defence_mode", mode) for mode in ("dice", "percent"))
        yield from (Variant.of("rulings", "rules.combat", each) for each in get_args(core.ArsCombat))
        yield from (Variant.of("rulings", "rules.flee", each) for each in get_args(core.ArsFlee))
        yield Variant.of("rulings", "rules.contact", self._scenario.rules.contact + 1)

    def steps(self) -> Iterator[Step]:
        for seat, player in enumerate(self._scenario.players):
            yield Step.by(500, f"players.{seat}.men", player.men)
        rules = self.core.rules()
        yield Step.by(5, "rules.upkeep", rules["upkeep"])
        yield Step.by(10, "rules.victory_share", rules["victory_share"])
        yield Step.by(250, "rules.sea_fare", rules["sea_fare"])

    def describe_odds(self, odds: _core.Odds) -> Odds:
        shared = self.shared_odds(odds)
        del shared["setting"]["territories"]
        shared["setting"].pop("picture", None)
        held = {name: average(odds.measure(f"{name}_territories")) for name in self.seats()}
        endings = chances_of(odds.measure("ending"), list(get_args(core.Victory)))
        return {**shared, "endings": endings, "territories": held}


def _teams(players: Sequence[Player]) -> Sequence[int | None]:
    """For each player, the seat of his team's first member."""
    if not any(player.team for player in players):
        return [None] * len(players)
    teams = [squash(player.team) if player.team else None for player in players]
    if None in teams:
        raise ScenarioError(
            f"players.{teams.index(None)}.team: this key is missing; give every player a team, or none"
        )
    if len(set(teams)) == 1:
        raise ScenarioError("players.1.team: all are in one team, with nobody to fight; name a second team")
    return [teams.index(team) for team in teams]


SYSTEM = ConquestSystem
