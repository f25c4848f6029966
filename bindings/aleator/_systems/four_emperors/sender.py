"""The author of some orders, and what he is in a position to order."""

import re

from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.names import NOBODY, ROME, Cast
from aleator._systems.four_emperors.shapes import Setting


class Sender:
    """Whose orders these are, and the game as he sees it."""

    def __init__(self, setting: Setting, match: core.Match, seat: int) -> None:
        self.setting, self.match, self.seat = setting, match, seat
        self.game = match.state()
        self.player = self.game["players"][seat]
        self.cast = Cast(setting, self.game)
        self.areas = Names.numbered("area", self.cast.areas)
        self.players = Names(
            "player",
            {seat["name"]: at for at, seat in enumerate(setting["seats"])}
            | {name: at for at, name in enumerate(self.cast.players)},
        )

    def area(self, typed: str) -> int:
        if self.areas.get(typed) is None:
            if typed.lower() in ROME:
                return self.setting["rome"]
            typed = re.sub(r"(?i)^(?:gallia|hispania) ", "", typed)
        return self.areas[typed]

    def require_in(self, area: str, mend: str) -> None:
        if area and self.area(area) != self.player["area"]:
            raise OrderError(f"you are in {self.cast.areas[self.player['area']]}; {mend}")

    def require_army(self) -> None:
        if self.player["role"] != "commander":
            raise OrderError(
                "you have no army on the map now, and your raids are drawn for you; leave this out"
            )

    def require_unmoved(self) -> None:
        self.require_army()
        if self.player["has_moved"]:
            raise OrderError("you have had your move this season; send this with the next season's orders")

    def require_undeclared(self, phase: str) -> None:
        """`phase` is the last in which the order can be given."""
        self.require_army()
        game, phases = self.game, ("rebellion", "allegiance")
        if self.seat == game["emperor"]:
            raise OrderError("the emperor declares nothing; leave this out")
        is_past = game["phase"] == phase and game["order"].index(self.seat) < game["next"]
        if is_past or game["phase"] not in phases[: phases.index(phase) + 1] or self.seat == game["usurper"]:
            if game["usurper"] == NOBODY:
                raise OrderError("your turn to declare has passed; declare next season")
            usurper = self.cast.players[game["usurper"]]
            if game["phase"] == "allegiance" and phase == "rebellion" and self.seat != game["usurper"]:
                raise OrderError(
                    f'{usurper} is the usurper, and there can be only one; write "join" or "loyal"'
                )
            raise OrderError(f"your side is fixed until {usurper} or the emperor falls; leave this out")

    def require_morale(self, anyway: str, instead: str) -> None:
        if self.player["army"]["morale"] == 1 and not anyway:
            raise OrderError(
                "this costs your last point of morale, so the army would kill you;"
                f' {instead}, or end the order with "anyway"'
            )

    def require_emperor(self) -> None:
        self.require_army()
        if self.seat != self.game["emperor"]:
            raise OrderError("only the emperor gives this order; leave it out")
        if not self.game["raids"]:
            raise OrderError("there is no raid this season; leave this out")
