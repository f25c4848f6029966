"""What the numbers in a game's state stand for."""

from typing import get_args

from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.shapes import Setting, State

NOBODY = NOWHERE = -1
SCORE = core.SCORE
FIRST_YEAR = 68
ROME = ("rome", "italy")
"""What people call the area that the emperor must not lose."""


def season_of(turn: int) -> str:
    return str(get_args(core.Season)[(turn - 1) % 4])


def date_of(turn: int) -> str:
    """The year turns in winter."""
    year = FIRST_YEAR + (turn + 1) // 4
    return (
        f"winter of {year}-{year + 1} AD"
        if season_of(turn) == "winter"
        else f"{season_of(turn)} of {year} AD"
    )


def turn_played(state: State) -> int:
    """The turn of the events that led to a state. The computer's games are stored only between turns."""
    game = state["game"]
    return state.get("played", game["turn"] - (game["phase"] != "over"))


class Cast:
    """The names of one moment's players, areas and peoples."""

    def __init__(self, setting: Setting, game: core.State) -> None:
        self.areas = [area["name"] for area in setting["areas"]]
        self.peoples = setting["peoples"]
        self.players = [
            seat["successor"] if player["is_replaced"] and seat["successor"] else seat["name"]
            for seat, player in zip(setting["seats"], game["players"], strict=True)
        ]


def standing_of(game: core.State, seat: int) -> str:
    player = game["players"][seat]
    if player["role"] != "commander":
        return "barbarian king" if player["role"] == "king" else "garrison general"
    if seat in (game["emperor"], game["usurper"]):
        return "emperor" if seat == game["emperor"] else "usurper"
    if player["is_rebel"]:
        return "rebel"
    is_undeclared = game["phase"] == "allegiance" and game["order"].index(seat) >= game["next"]
    return "governor" if game["usurper"] == NOBODY or is_undeclared else "loyal"
