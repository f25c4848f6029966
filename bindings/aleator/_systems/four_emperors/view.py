"""The campaign's odds and reports. Everything on the map is public; only standing orders are private."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aleator._render.text import listing, percent, rules_line, table
from aleator._systems.common.view import CampaignView, news_of
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.lists import spelt
from aleator._systems.four_emperors.names import Cast, date_of, standing_of, turn_played
from aleator._systems.four_emperors.shapes import Event, Odds, Scene, Setting, State
from aleator._systems.four_emperors.story import story

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WAYS = ("emperor", "general", "king")
"""The ways to win."""

_BATTLES = {
    "table": "Battles are fought on the DBA table, a stand-in for DBMM 2.0.",
    "coin": "Battles are decided by a coin.",
}


class EmperorsView(CampaignView[Setting, State, Event, Odds]):
    def odds_details(self, odds: Odds) -> Iterator[str]:
        setting, annals = odds["setting"], {name: found["mean"] for name, found in odds["annals"].items()}
        rows = [
            [name, *(percent(chance["p"], 1) for chance in (seat["emperor"], *seat["wins_as"].values()))]
            for name, seat in odds["players"].items()
        ]
        yield from table(
            [["", "Ends as emperor", "Wins as emperor", "as best general", "as best king"], *rows]
        )
        yield ""
        rome = odds["frontier"]["rome"]
        yield f"Rome holds off the barbarians in {percent(rome['p'], 1)} of games ({rome['low']:.1%} to {rome['high']:.1%})."
        yield f"A game has {annals['rebellions']:.1f} rebellions on average, of which {annals['usurpations']:.1f} succeed."
        scripted = [seat for seat in setting["seats"] if seat["name"] not in setting.get("searchers", ())]
        temperaments = listing(dict.fromkeys(seat["temperament"] for seat in scripted))
        players = f" The computer's players are {temperaments}." if scripted else ""
        yield _BATTLES[setting["rules"]["battles"]] + players
        changes = {**setting["rules"], "table": setting["table"]}
        yield rules_line("For myself and for the Empire!", changes, core.RulesTable().model_dump())

    def public(self, scene: Scene) -> Iterator[str]:
        if scene.events:
            yield from self.story(scene, waiting=False)
            yield ""
        yield from _position(scene)
        yield from _waiting(scene, None)

    def private(self, scene: Scene, seat: int) -> Iterator[str]:
        game = scene.state["game"]
        player = game["players"][seat]
        cast = Cast(scene.setting, game)
        yield from news_of(story(scene), {cast.players[seat], scene.setting["seats"][seat]["name"]})
        yield f"You are {cast.players[seat]}: {standing_of(game, seat)}."
        if player["role"] == "commander":
            army = player["army"]
            yield f"Your list is {spelt(army['list'])}, and three generals."
            yield f"Your morale is {army['morale']} of {army['full_morale']}."
            if any(army["lowered"]):
                yield f"Downgraded: {spelt(army['lowered'])}."
            yield from _neighbours(scene, cast, player["area"])
        if player["role"] != "king":
            yield f"Against a raid you would field {spelt(player['border_list'])}, and three generals."
        if orders := dict.fromkeys(order["text"] for order in scene.state["orders"][seat].values()):
            yield "Your standing orders:"
            yield from (f"  {text}" for text in orders)
        yield from _waiting(scene, seat)

    def story(self, scene: Scene, *, waiting: bool = True) -> Iterator[str]:
        if scene.events:
            yield f"It is the {date_of(turn_played(scene.state))}."
        yield from story(scene)
        if waiting and (awaited := scene.state.get("waiting")):
            yield from _waiting(scene, awaited["seat"])

    def draw(self, scene: Scene, axes: Axes) -> None:
        from aleator._systems.four_emperors.picture import draw

        draw(scene, axes)


def _neighbours(scene: Scene, cast: Cast, here: int) -> Iterator[str]:
    game, area = scene.state["game"], scene.setting["areas"][here]
    yield f"From {cast.areas[here]} you can reach:"
    for at in (*area["land"], *area["sea"]):
        armies = [
            f"{cast.players[seat]} ({standing_of(game, seat)})"
            for seat, player in enumerate(game["players"])
            if player["role"] == "commander" and player["area"] == at
        ]
        yield f"  {cast.areas[at]}{' by sea' * (at not in area['land'])}{': ' * bool(armies)}{listing(armies)}"


def _position(scene: Scene) -> Iterator[str]:
    game = scene.state["game"]
    cast = Cast(scene.setting, game)
    rows = [["", "", "Area", "Morale", "Raids fought", "Rating"]]
    for seat, player in enumerate(game["players"]):
        army, service = (
            player["army"],
            player["as_king"] if player["role"] == "king" else player["as_general"],
        )
        games = service["games"]
        on_map = (
            [cast.areas[player["area"]], f"{army['morale']} of {army['full_morale']}"]
            if player["role"] == "commander"
            else ["", ""]
        )
        record = [str(games), f"{service['points'] / games + games:.2f}"] if games else ["", ""]
        rows.append([cast.players[seat], standing_of(game, seat), *on_map, *record])
    has_raids = any(row[-1] for row in rows[1:])
    yield from table([row if has_raids else row[:4] for row in rows], left=3)
    if has_raids:
        yield f"Armies broken in raids score: barbarians {game['barbarian_score']}, Rome {game['roman_score']}."
    if game["phase"] in {"rebellion", "allegiance", "moves"}:
        order = ", ".join(cast.players[seat] for seat in game["order"])
        yield ""
        turn, turns = game["turn"], scene.setting["rules"]["turns"]
        yield f"Turn {turn} of {turns} is the {date_of(turn)}. The order is {order}."


def _waiting(scene: Scene, reader: int | None) -> Iterator[str]:
    """Only its author is told of an order that could not be carried out."""
    waiting = scene.state["waiting"]
    if waiting is None:
        return
    yield ""
    for battle in waiting.get("battles", ()):
        yield f"Waiting for the result of {battle['title']}, such as: {battle['example']}"
        for army, verb in zip(battle["armies"], ("invades", "defends"), strict=True):
            yield f"  {army['name']} {verb} with {army['list']}."
    if "battles" in waiting:
        yield "The umpire enters results in gm.txt, or has the stand-in fight with --auto."
    else:
        name = Cast(scene.setting, scene.state["game"]).players[waiting["seat"]]
        if waiting["why"]:
            yield (
                f"{name}'s order {waiting['why']}"
                if reader == waiting["seat"]
                else f"Events have overtaken {name}'s order."
            )
        yield f"Waiting for {name} {waiting['prompt']}."
