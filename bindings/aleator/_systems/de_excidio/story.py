"""A round's events in words."""

from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from aleator._errors import quoted
from aleator._render.text import counted, listing
from aleator._results.shapes import SIDES
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.marches import spaced
from aleator._systems.de_excidio.names import NOBODY, Cast, pairing
from aleator._systems.de_excidio.shapes import Event, Scene

STAND_INS = {
    "table": "the DBA table, a stand-in for Field of Glory II",
    "coin": "a coin, a stand-in for Field of Glory II",
}

_HALTS = {
    "none": "",
    "army": ", where an enemy army halts it",
    "structure": ", where an enemy structure's zone of control halts it",
}
_UNIT_EVENTS = {"removed": "removes", "reinstated": "reinstates", "sent": "sends", "arrived": "receives"}


def story(scene: Scene, *, secrets: bool) -> Iterator[str]:
    teller = _Teller(scene, secrets)
    # An army's captures, or its changes of one kind to its pool, make one sentence.
    for (type, *_), alike in groupby(
        scene.events, lambda event: (event["type"], event.get("army", id(event)), event.get("other"))
    ):
        events = list(alike)
        if type in _UNIT_EVENTS:
            yield teller.units(events)
        elif type == "control":
            yield teller.control(events)
        else:
            yield from filter(None, map(getattr(teller, type), events))


def engagement_lines(cast: Cast, engagement: core.Engagement) -> Iterator[str]:
    """All that two players need to set up their game."""
    yield (
        f"{pairing(engagement)} (battle {engagement['battle'] + 1}) at {cast.place(engagement['hex'])}:"
        f" map type {cast.landscape(engagement['hex']).capitalize()}"
    )
    for side, army in enumerate(engagement["armies"]):
        effects = ((engagement["support"][side], "support"), (-engagement["haunting"], "haunted"))
        why = ", ".join(f"{points:+} {cause}" for points, cause in effects if points)
        units = engagement["mercenaries"][side]
        hired = f"up to {counted(sum(units), 'mercenary unit')}" if any(units) else "no mercenaries"
        if engagement["has_hired"][side] and any(units):
            hired = f"hires {cast.spelt(units)}"
        yield f"  {cast.armies[army]}: {engagement['points'][side]:,} FP{f' ({why})' if why else ''}; {hired}"


class _Teller:
    """It has a method for each type of event."""

    def __init__(self, scene: Scene, secrets: bool) -> None:
        self._cast, self._game, self._secrets = Cast(scene.setting), scene.state["game"], secrets
        self._orders: dict[int, Event] = {}
        self._is_played_by_people = "orders" in scene.state
        self._stood_in: set[int] = set()

    def _army(self, event: Event) -> str:
        return self._cast.armies[event["army"]]

    def mustered(self, event: Event) -> str:
        return f"{self._army(event)} has picked its pool."

    def placed(self, event: Event) -> str:
        return f"{self._army(event)} starts at {self._cast.place(self._game['armies'][event['army']]['path'][0])}."

    def overtaken(self, event: Event) -> str:
        if not self._secrets:
            return f"Events have overtaken an order of {self._army(event)}."
        return f"The order {quoted(event['order'])} of {self._army(event)} is dropped: {event['why']}."

    def orders(self, event: Event) -> str:
        self._orders[event["army"]] = event
        if "cipher" not in event:
            return ""
        cipher, key, moves = map(spaced, (event["cipher"], event["key"], event["moves"]))
        return f"{self._army(event)} gave the cipher {cipher} and the key {key}, which make {moves}."

    def march(self, event: Event) -> str:
        place, who = self._cast.place, self._army(event)
        if order := self._orders.get(event["army"]):
            said = ["the computer"] * order["computer"] + [spaced(order["moves"])] * (
                self._secrets and bool(order["moves"])
            )
            who += f" [{': '.join(said)}]" if said else ""
        halt = _HALTS[get_args(core.Halt)[event["halt"]]]
        if not event["steps"]:
            return f"{who} stays at {place(event['to'])}{halt}."
        return f"{who} marches {event['half_points'] / 2:g} MP from {place(event['from'])} to {place(event['to'])}{halt}."

    def retreat(self, event: Event) -> str:
        return f"{self._army(event)} retreats to {self._cast.place(event['to'])}."

    def declined(self, event: Event) -> str:
        points, enemy = self._cast.setting["rules"]["points"], self._cast.armies[event["enemy"]]
        own, theirs = points["retreated"], points["enemy_retreated"]
        return f"{self._army(event)} ({own:+} VP) has refused to fight {enemy} ({theirs:+} VP)."

    def stand_in(self, event: Event) -> str:
        self._stood_in.add(event["engagement"])
        return ""

    def result(self, event: Event) -> str:
        engagement = self._game["engagements"][event["engagement"]]
        casualties = event["attacker_casualties"], event["defender_casualties"]
        sides = [
            f"{self._cast.armies[army]} ({engagement['points'][at]:,} FP, {casualties[at]}% casualties)"
            for at, army in enumerate(engagement["armies"])
        ]
        first, second = sides[::-1] if event["winner"] == 1 else sides
        by = ""
        if event["engagement"] in self._stood_in or not self._is_played_by_people:
            by = f" [stand-in: {self._cast.setting['rules']['stand_in']}]"
        verb = "draws with" if event["winner"] == len(SIDES) else "beats"
        return f"{first} {verb} {second} at {self._cast.place(engagement['hex'])}{by}."

    def battle(self, event: Event) -> str:
        fights = [pairing(each) for each in self._game["engagements"] if each["battle"] == event["battle"]]
        outcome = (
            "drawn" if event["victor"] == NOBODY else f"won by the {self._cast.factions[event['victor']]}"
        )
        return f"Battle {event['battle'] + 1} ({', '.join(fights)}) is {outcome}."

    def withdrawal(self, event: Event) -> str:
        place = self._cast.place(event["to"])
        if get_args(core.Fortune)[event["fortune"]] == "lost":
            return f"{self._army(event)}, beaten, is placed at {place}."
        if event["to"] == event["from"]:
            return f"{self._army(event)} has no way back, and stays at {place}."
        return f"{self._army(event)} falls back to {place}."

    def control(self, events: list[Event]) -> str:
        cast = self._cast
        taken = (
            cast.structure(each["structure"])
            + ("" if each["loser"] == NOBODY else f" from the {cast.factions[each['loser']]}")
            for each in events
        )
        return f"{self._army(events[0])} takes {listing(taken)}."

    def recovered(self, event: Event) -> str:
        return f"{self._army(event)} rests, and recovers {event['points']} FP."

    def sheltered(self, event: Event) -> str:
        cost = f", for round {event['rounds']} in a row ({self._cast.setting['rules']['points']['sanctuary']:+} VP)"
        return f"{self._army(event)} is in a sanctuary{cost * (event['rounds'] > 1)}."

    def units(self, events: list[Event]) -> str:
        first, cast = events[0], self._cast
        units = ", ".join(f"{each['count']} {cast.setting['units'][each['unit']]['name']}" for each in events)
        other = (
            ""
            if first["other"] == NOBODY
            else f" {'to' if first['type'] == 'sent' else 'from'} {cast.armies[first['other']]}"
        )
        return f"{self._army(first)} {_UNIT_EVENTS[first['type']]} {units}{other}."

    def overrun(self, event: Event) -> str:
        lost = counted(event["lost"], "starting point")
        return f"The {self._cast.factions[event['faction']]} have lost {lost}, which ends the campaign."

    def spent(self, event: Event) -> str:
        return (
            f"{self._army(event)} has only {event['worth']:,} FP left in its pool, which ends the campaign."
        )
