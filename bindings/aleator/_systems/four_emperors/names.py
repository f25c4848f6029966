"""What the numbers in a game's state stand for."""

from aleator import _core
from aleator._results.shapes import Json

NOBODY = NOWHERE = -1
SCORE: int = _core.EMPERORS["score"]
FIRST_YEAR = 68
ROME = ("rome", "italy")
"""What people call the area that the emperor must not lose."""


def season_of(turn: int) -> str:
    return str(_core.EMPERORS["seasons"][(turn - 1) % 4])


def date_of(turn: int) -> str:
    """The year turns in winter."""
    year = FIRST_YEAR + (turn + 1) // 4
    return (
        f"winter of {year}-{year + 1} AD"
        if season_of(turn) == "winter"
        else f"{season_of(turn)} of {year} AD"
    )


def turn_played(state: Json) -> int:
    """The turn of the events that led to a state. The computer's games are stored only between turns."""
    game = state["game"]
    return int(state.get("played", game["turn"] - (game["phase"] != "over")))


class Cast:
    """The names of one moment's players, areas and peoples."""

    def __init__(self, setting: Json, game: Json) -> None:
        self.areas: list[str] = [area["name"] for area in setting["areas"]]
        self.peoples: list[str] = setting["peoples"]
        self.players: list[str] = [
            seat["successor"] if player["is_replaced"] and seat["successor"] else seat["name"]
            for seat, player in zip(setting["seats"], game["players"], strict=True)
        ]


def standing_of(game: Json, seat: int) -> str:
    player = game["players"][seat]
    if player["role"] != "commander":
        return "barbarian king" if player["role"] == "king" else "garrison general"
    if seat in (game["emperor"], game["usurper"]):
        return "emperor" if seat == game["emperor"] else "usurper"
    if player["is_rebel"]:
        return "rebel"
    is_undeclared = game["phase"] == "allegiance" and game["order"].index(seat) >= game["next"]
    return "governor" if game["usurper"] == NOBODY or is_undeclared else "loyal"
