"""A scenario as the plain numbers that the core reads."""

from collections.abc import Iterable
from typing import cast

from aleator._errors import ScenarioError, mend, quoted
from aleator._systems.britannia import core
from aleator._systems.britannia.places import Geography, Index, bits, members, spelling
from aleator._systems.britannia.scenario import Arrival, BritanniaScenario, Entry, Line
from aleator._systems.britannia.values import MAX_POINTS
from aleator._systems.common.campaign import RESERVED

_EVERY = 2**64 - 1
_QUARRIES: dict[str, core.Quarry] = {"any army": "army", "fort": "fort", "rebels": "rebel"}


def quarters(points: float) -> int:
    return round(points * core.QUARTERS)


class Numbering:
    """It gives each name in a scenario its number."""

    def __init__(self, scenario: BritanniaScenario) -> None:
        self._scenario = scenario
        geography = Geography(scenario)
        self.places, self.areas = geography.places, geography.areas
        self.players = Index("player", scenario.players)
        self.nations = Index("nation", _in_order(scenario))
        named = (entry.leader for turn in scenario.chart.values() for entry in turn.values() if entry.leader)
        self.leaders = Index("leader", {spelling(name): name for name in named}.values())
        if len(self.leaders.names) > core.MAX_LEADERS:
            raise ScenarioError(f"chart: it has too many leaders; use at most {core.MAX_LEADERS}")
        _require_distinct(players=scenario.players, nations=scenario.nations)
        _require_distinct(areas=scenario.areas, seas=scenario.seas)
        self.links = geography.links()

    def canonical(self) -> core.Scenario:
        scenario = self._scenario
        chart: list[list[core.Entry]] = [[{} for _ in self.nations.names] for _ in range(core.MAX_TURNS)]
        for turn, entries in scenario.chart.items():
            for name, entry in entries.items():
                nation = self.nations.one(name, f"chart.{turn}")
                chart[int(turn) - 1][nation] = self._entry(entry, nation, int(turn), f"chart.{turn}.{name}")
        nations = [self._nation(name) for name in self.nations.names]
        for name, area in scenario.areas.items():
            if area.start:
                path = f"areas.{name}.start"
                nations[self.nations.one(area.start, path)]["start"] |= 1 << self.areas.one(name, path)
        for name, card in scenario.cards.items():
            lines = [self._line(line, f"cards.{name}.{key}") for key, line in card.items()]
            nations[self.nations.one(name, "cards")]["card"] = lines
        return {
            "turns": scenario.turns,
            "rules": self._rules(),
            "players": [
                {"name": name, "random": each.computer == "random"} for name, each in scenario.players.items()
            ],
            "places": self.links,
            "nations": nations,
            "chart": chart[: scenario.turns],
        }

    def _where(self, names: Iterable[str] | None, path: str) -> int:
        return _EVERY if names is None else self.areas.some(names, path)

    def _rules(self) -> core.Rules:
        rules, king = self._scenario.rules, self._scenario.rules.king
        if not rules.army_cost:
            raise ScenarioError(f"rules.army_cost: 0 is out of range; use 0.5 to {MAX_POINTS}")
        numbers = rules.model_dump(include={"battle", *core.NumericRulesTable.model_fields})
        plain: core.Rules = {
            **cast("core.Rules", numbers),
            "clear_growth": quarters(rules.clear_growth),
            "difficult_growth": quarters(rules.difficult_growth),
            "army_cost": quarters(rules.army_cost),
            "leaders_stay": bits(rules.leaders_stay),
            "england": self.areas.some(rules.bretwalda.region, "rules.bretwalda.region"),
            "bretwalda": {"turns": bits(rules.bretwalda.turns), "points": quarters(rules.bretwalda.points)},
            "king": {
                "turns": bits(king.turns),
                "points": quarters(king.points),
                "areas": king.areas,
                "lead": king.lead,
                "armies": king.armies,
            },
        }
        if high := rules.high_king:
            plain["high_king"] = {
                "turns": bits(high.turns),
                "points": quarters(high.points),
                "rises_on": high.rises_on,
                "rises_to": quarters(high.rises_to),
                "nations": self.nations.some(high.nations, "rules.high_king.nations"),
                "realm": self.areas.some(high.region, "rules.high_king.region"),
                "areas": high.areas,
                "seat": 1 << self.areas.one(high.seat, "rules.high_king.seat"),
            }
        if man := rules.man:
            seas = Index("sea", self._scenario.seas).some(man.seas, "rules.man.seas")
            plain["man"] = {
                "area": 1 << self.areas.one(man.area, "rules.man.area"),
                "turns": bits(man.turns),
                "seas": seas << len(self._scenario.areas),
            }
        if landing := rules.landing:
            plain["landing"] = {
                "nations": self.nations.some(landing.nations, "rules.landing.nations"),
                "areas": self.areas.some(landing.areas, "rules.landing.areas"),
            }
        if rule := rules.brittany:
            brittany: core.Brittany = {
                "nation": self.nations.one(rule.nation, "rules.brittany.nation"),
                "turns": bits(rule.turns),
                "from": self.areas.some(rule.ports, "rules.brittany.ports"),
                "most": rule.most,
                "points": quarters(rule.points),
                "bonus": quarters(rule.bonus),
            }
            plain["brittany"] = brittany if self._scenario.brittany else {}
        elif self._scenario.brittany:
            raise ScenarioError(
                "brittany: this option is the add-on's; use britannia-ireland, or give rules.brittany"
            )
        return plain

    def _nation(self, name: str) -> core.Nation:
        nation, path = self._scenario.nations[name], f"nations.{name}"
        return {
            **cast("core.Nation", nation.model_dump(exclude={"lands_in"})),
            "name": name,
            "player": self.players.one(nation.player, f"{path}.player"),
            "start": 0,
            "landings": self._where(nation.lands_in, f"{path}.lands_in"),
            "never_raids": self.areas.some(nation.never_raids, f"{path}.never_raids"),
            "estates": bits(nation.estates),
            "card": [],
        }

    def _arrival(self, arrival: Arrival, nation: int, turn: int, path: str) -> core.Arrival:
        at = self.places.one(arrival.at, f"{path}.at") if arrival.at else -1
        if 0 <= at < len(self.areas.names):
            raise ScenarioError(
                f"{path}.at: {quoted(arrival.at)} is an area; name a sea or a holding area, or leave it out for the"
                " nation to place them in its own areas"
            )
        name = self.nations.names[nation]
        if (
            at >= 0
            and self.links[at]["ground"] == "refuge"
            and turn not in self._scenario.nations[name].estates
        ):
            raise ScenarioError(
                f"{path}.at: the {name} may not enter {self.places.names[at]} in turn {turn};"
                f" add it to nations.{name}.estates"
            )
        return {"at": at, "armies": arrival.armies, "cavalry": arrival.cavalry}

    def _entry(self, entry: Entry, nation: int, turn: int, path: str) -> core.Entry:
        arrivals = [self._arrival(entry, nation, turn, path)]
        if entry.also:
            arrivals.append(self._arrival(entry.also, nation, turn, f"{path}.also"))
        plain: core.Entry = {
            **cast("core.Entry", entry.model_dump(exclude={*Arrival.model_fields, "also", "leader", "levy"})),
            "arrivals": arrivals,
            "leader_needs": self._where(entry.leader_needs, f"{path}.leader_needs"),
            "leader_in": self._where(entry.leader_in, f"{path}.leader_in"),
            "raids_from": self._where(entry.raids_from, f"{path}.raids_from"),
            "invasion_in": self._where(entry.invasion_in, f"{path}.invasion_in"),
        }
        if entry.leader:
            plain["leader"] = self.leaders.one(entry.leader, path)
        if levy := entry.levy:
            plain["levy"] = {
                "areas": self.areas.some(levy.areas, f"{path}.levy.areas"),
                "per": levy.per,
                "bonus": levy.bonus,
                "if_slain": self.leaders.some(levy.if_slain, f"{path}.levy.if_slain"),
            }
        return plain

    def _line(self, line: Line, path: str) -> core.CardLine:
        deed = line.deed
        plain: core.CardLine = {"deed": deed, "turns": bits(getattr(line, deed)), "own_turn": line.own_turn}
        if line.by is not None:
            if deed != "death":
                raise ScenarioError(f"{path}.by: only a death has a killer; leave it out")
            plain["killers"] = self.nations.some(line.by, f"{path}.by")
        path += ".points"
        if deed not in {"hold", "occupy"}:
            offers = [
                self._quarry(name, deed, path) | {"points": quarters(points)}
                for name, points in line.points.items()
            ]
            return plain | {"bounties": offers}
        areas = [0] * len(self.areas.names)
        named = [(self.areas.some([name], path), points) for name, points in line.points.items()]
        for found, points in sorted(named, key=lambda pair: -pair[0].bit_count()):
            for area in members(found):
                areas[area] = quarters(points)
        return plain | {"areas": areas}

    def _quarry(self, name: str, deed: core.Deed, path: str) -> core.Bounty:
        if deed != "kill" or name in self.leaders:
            return {"quarry": "leader", "whose": self.leaders.some([name], path)}
        if name in self.nations:
            return {"quarry": "army", "whose": self.nations.some([name], path)}
        if (owner := spelling(name).removesuffix("cavalry")) in self.nations:
            return {"quarry": "cavalry", "whose": self.nations.some([owner], path)}
        for words, quarry in _QUARRIES.items():
            if spelling(words) == spelling(name):
                return {"quarry": quarry}
        hint = mend(name, [*_QUARRIES, *self.nations.names, *self.leaders.names])
        raise ScenarioError(f"{path}: there is nothing to kill named {quoted(name)}; {hint}")


def _in_order(scenario: BritanniaScenario) -> list[str]:
    listed = Index("nation", scenario.nations)
    order = [listed.names[listed.one(name, "order")] for name in scenario.order]
    for name in listed.names:
        if order.count(name) != 1:
            raise ScenarioError(
                f"order: it has {quoted(name)} {order.count(name)} times; list each nation once"
            )
    return order


def _require_distinct(**tables: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for key, names in tables.items():
        for name in names:
            word = spelling(name)
            if not word or word in RESERVED or word in seen:
                why = f"is also among the {seen[word]}" if word in seen else "cannot be a name"
                raise ScenarioError(f"{key}: {quoted(name)} {why}; choose another")
            seen[word] = key
