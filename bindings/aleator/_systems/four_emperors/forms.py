"""What to tell players that they can write."""

from collections.abc import Iterator

from aleator._render.text import listing
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.battles import battles_left
from aleator._systems.four_emperors.lists import spelt
from aleator._systems.four_emperors.names import NOBODY, Cast, season_of
from aleator._systems.four_emperors.shapes import Setting


def prompt(setting: Setting, match: core.Match) -> str:
    """The orders that would answer the pending question."""
    game, question = match.state(), match.pending()
    cast, seat = Cast(setting, game), question["seat"]

    def legal(names: list[str]) -> str:
        return listing(
            (name for at, name in enumerate(names) if not match.check({"to": at, "deputy": at})), "or"
        )

    match question["ask"]:
        case "rebellion":
            return 'to declare: "usurp" or "pass"'
        case "allegiance":
            return f'to take a side: "join {cast.players[game["usurper"]]}" or "loyal"'
        case "move":
            ways = legal(cast.areas)
            forced = "" if season_of(game["turn"]) == "winter" else ', or "force march to AREA via AREA"'
            return (
                f'to move: "hold", or "move to" {ways}{forced}' if ways else 'to move, but he can only "hold"'
            )
        case "withdrawal":
            ways = legal(cast.areas)
            return (
                f'to "stand", or "withdraw to" {ways}'
                if ways
                else 'to "stand", since he has nowhere to withdraw to'
            )
        case "retreat":
            return f'to "retreat to" {legal(cast.areas)}'
        case "downgrade" | "restoration":
            verb = "downgrade" if question["ask"] == "downgrade" else "restore"
            return f'to choose 8 elements, as in "{verb} {spelt(match.usual_action(question)["brigade"])}"'
        case "list":
            return f'to change his list, as in "army {spelt(match.usual_action(question)["list"])}"'
        case "deputy":
            return f'to name the extra garrison general: "deputy" and {legal(cast.players)}'
    generals = listing(
        (cast.players[raid["general"]] for raid in game["raids"] if raid["general"] not in (NOBODY, seat)),
        "or",
    )
    return f'to send troops to the frontier: "reinforce" and {generals}, or "no reinforcements"'


def example_orders(setting: Setting, game: core.State, seat: int | None) -> Iterator[str]:
    if seat is None:
        examples = [battle.example for battle in battles_left(setting, game)]
        yield from examples or ["result AREA: WINNER major 21-4", "result PEOPLE: WINNER minor 14-11"]
        return
    cast, player = Cast(setting, game), game["players"][seat]
    if player["role"] != "commander":
        yield f"garrison {spelt(player['border_list'])}" if player["role"] == "garrison" else "pass"
        return
    if game["turn"] == 1 and not any(each["has_moved"] for each in game["players"]):
        yield f"army {spelt(player['army']['list'])}"
    if seat != game["emperor"] and game["phase"] in {"rebellion", "allegiance"}:
        yield from ["usurp"] * (game["phase"] == "rebellion")
        yield from ("join the usurper", "loyal")
    area = setting["areas"][player["area"]]
    if not player["has_moved"]:
        yield "hold"
        is_winter = season_of(game["turn"]) == "winter"
        near = area["land"] + ([] if is_winter else area["sea"])
        yield from (f"move to {cast.areas[to]}" for to in near)
        beyond = [
            (via, to)
            for via in near
            for to in setting["areas"][via]["land"]
            if to not in (player["area"], *near)
        ]
        yield from (
            f"force march to {cast.areas[to]} via {cast.areas[via]}"
            for via, to in beyond[: 0 if is_winter else 1]
        )
        yield from (f"if attacked, withdraw to {cast.areas[to]}" for to in area["land"][:1])
    yield from (f"if beaten, retreat to {cast.areas[to]}" for to in area["land"][:1])
    yield "downgrade Ax, Cv, Bd"
    if seat == game["emperor"]:
        for raid in game["raids"]:
            general, points = raid["general"], setting["rules"]["reinforcement_points"]
            yield (
                "deputy myself"
                if general == NOBODY
                else f"reinforce {cast.players[general]} with {points} AP"
            )
    yield "ask me"
