"""A Britannia scenario, compiled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from aleator import _core
from aleator._render.colours import seat_colour
from aleator._results.shapes import spread
from aleator._systems.base import Changes, Step, Variant
from aleator._systems.britannia import core
from aleator._systems.britannia.board import Board
from aleator._systems.britannia.canonical import Numbering
from aleator._systems.britannia.places import members
from aleator._systems.britannia.scenario import BritanniaScenario
from aleator._systems.britannia.shapes import Event, Odds, Place, Report, Score, Setting, State, Summary
from aleator._systems.britannia.view import BritanniaView
from aleator._systems.common.campaign import CampaignSystem


class BritanniaSystem(CampaignSystem[Setting, State, Event, Odds]):
    name = "britannia"
    scenario_type = BritanniaScenario
    mends: ClassVar[Mapping[int, Sequence[str]]] = {
        2: [
            "On turn 12 the Danes count once, what they hold as their turn ends, unless they have begun to count.",
            "An army that goes to Brittany scores in full, even for subject Welsh.",
        ]
    }
    core: core.Compiled
    view = BritanniaView()

    def __init__(self, scenario: BritanniaScenario) -> None:
        self._scenario = scenario
        self._numbering = Numbering(scenario)
        self.stated = self._numbering.canonical()
        self.compile_for(scenario, list(scenario.players), self.stated)

    def _summary(self) -> Summary:
        scenario = self._scenario
        return {
            "name": scenario.name,
            "seats": [
                {"name": name, "colour": player.colour or seat_colour(seat), "computer": player.computer}
                for seat, (name, player) in enumerate(scenario.players.items())
            ],
            "nations": [
                {
                    "name": each["name"],
                    "player": each["player"],
                    "roman": each["roman"],
                    "submits_at": each["submits_at"],
                }
                for each in self.stated["nations"]
            ],
            "turns": scenario.turns,
            "years": list(scenario.years),
            "brittany": scenario.brittany if scenario.rules.brittany else None,
            "leader_bonus": scenario.rules.battle.leader_bonus,
        }

    def _place(self, at: int, name: str) -> Place:
        area, links = self._scenario.areas.get(name), self.stated["places"][at]
        return {
            "name": name,
            "at": list((area or self._scenario.seas[name]).at),
            "terrain": area.terrain if area else "sea",
            "borders": members(links["borders"]),
            "straits": members(links["straits"]),
            "wide_straits": members(links["wide_straits"]),
        }

    def setting(self) -> Setting:
        return {
            **self._summary(),
            "coast": self._scenario.coast,
            "places": [self._place(at, name) for at, name in enumerate(self._numbering.places.names)],
            "leaders": self._numbering.leaders.names,
        }

    def layout(self) -> object:
        nations = [(each["name"], each["roman"], len(each["card"])) for each in self.stated["nations"]]
        # A stack that was legal must stay so.
        grounds = [(place["ground"], place.get("island")) for place in self.stated["places"]]
        stacks = [limit for key, limit in self.stated["rules"].items() if key.endswith("stack")]
        names = self._numbering.places.names, self._numbering.leaders.names
        return self.seats(), nations, grounds, stacks, names

    def mended_data(self, game: Any) -> Changes:
        """The first engine's card paid the Danes for each area that they occupied on turn 12."""
        card = self._scenario.cards.get("Danes", {})
        if (line := card.get("occupy_12")) is None or line.occupy != (12,) or not line.own_turn:
            return {}
        danes = game["nations"][self._numbering.nations.names.index("Danes")]
        has_begun = danes["claimed"][list(card).index("occupy_12")]
        return {} if has_begun else {"cards.Danes.occupy_12.occupy": None, "cards.Danes.occupy_12.hold": 12}

    def variants(self) -> Iterator[Variant]:
        yield from self.styles()
        yield Variant.of(
            "rulings", "rules.battle.sixes_on_cavalry", not self.stated["rules"]["battle"]["sixes_on_cavalry"]
        )
        if self._scenario.rules.brittany:
            yield Variant.of("rulings", "brittany", not self._scenario.brittany)

    def steps(self) -> Iterator[Step]:
        for turn, entries in self._scenario.chart.items():
            for nation, entry in entries.items():
                if entry.invasion and entry.armies:
                    yield Step.by(1, f"chart.{turn}.{nation}.armies", entry.armies)
        if self._scenario.rules.brittany:
            yield Step("brittany", self._scenario.brittany, [not self._scenario.brittany])

    def describe_odds(self, odds: _core.Odds) -> Odds:
        def scores(names: Iterable[str]) -> dict[str, Score]:
            return {name: _in_points(odds.measure(f"{name}_quarter_points")) for name in names}

        return {
            **self.shared_odds(odds),
            "setting": self._summary(),
            "scores": {"players": scores(self.seats()), "nations": scores(self._numbering.nations.names)},
        }

    def describe_record(self, turns: list[_core._Turn]) -> Report:
        report = super().describe_record(turns)
        board = Board(report["setting"], report["states"][-1])
        nations = [people["score"] / core.QUARTERS for people in board.game["nations"]]
        players = {
            name: sum(nations[at] for at in board.nations_of(seat)) for seat, name in enumerate(self.seats())
        }
        by_name = dict(zip(self._numbering.nations.names, nations, strict=True))
        return {**report, "scores": {"players": players, "nations": by_name}}


def _in_points(quarters: _core.Distribution) -> Score:
    def scaled(value: float) -> float:
        return value and value / core.QUARTERS

    found = spread(quarters)
    return {
        "mean": scaled(found["mean"]),
        "low": found["low"] and scaled(found["low"]),
        "high": found["high"] and scaled(found["high"]),
        "sd": scaled(found["sd"]),
        "p5": scaled(found["p5"]),
        "median": scaled(found["median"]),
        "p95": scaled(found["p95"]),
        "distribution": {
            **found["distribution"],
            "values": [value / core.QUARTERS for value in quarters.values],
        },
    }


SYSTEM = BritanniaSystem
