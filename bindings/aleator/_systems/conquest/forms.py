"""What players and the GM are shown that they can write."""

import re
from collections.abc import Iterator
from typing import cast

from aleator._systems.ars.races import BUILT_IN
from aleator._systems.common.blanks import Form, fill, form, pick
from aleator._systems.conquest import decrees, orders
from aleator._systems.conquest.board import NOBODY, WORKS, Board

_TEAM_ORDER = re.compile("grant|assign|exile|elect|rebel")
_EVERYDAY_ORDER = re.compile("claim|recruit|move|attack|build|ally|trade|other")
_ACTIONS = {"military": "Military", "attack": "Land attack", "diplomatic": "Diplomatic"}


def example_orders(board: Board, seat: int | None) -> Iterator[str]:
    own = seat or 0
    home = board.game["players"][own]["capital"]
    if seat is None:
        examples = [*decrees.GRAMMAR.examples(), "result Fallow: Otto wins, Otto lost 200, Hilda lost 650"]
    else:
        examples = ["claim Oldbridge"] * (board.game["territories"][home]["lands"] == NOBODY)
        examples += [
            each for each in orders.GRAMMAR.examples() if board.is_team_play or not _TEAM_ORDER.match(each)
        ]
        examples.append("phrase: any words of your own, which help to decide the dice")
    names = {"Oldbridge": board.place(home), "Fallow": board.place(board.neighbours(home)[0])}
    names |= {"Otto": board.player(own), "Hilda": board.player((own + 1) % len(board.game["players"]))}
    return (re.sub("|".join(names), lambda found: names[found[0]], example) for example in examples)


def order_form(board: Board, seat: int) -> Iterator[str]:
    if board.game["players"][seat]["is_out"]:
        return
    yield from (f"# {line}" for line in example_orders(board, seat) if _EVERYDAY_ORDER.match(line))
    actions = cast(dict[str, int], board.state["survey"]["players"][seat]["actions"])
    for kind, label in _ACTIONS.items():
        yield from (f"{label} {number + 1}:" for number in range(min(actions[kind], 12)))


def ruling_forms(board: Board) -> Iterator[Form]:
    seats = [seat for seat, each in enumerate(board.game["players"]) if not each["is_out"]]
    places = [site["name"] for site in board.setting["territories"]]
    who, where = pick("Player", map(board.player, seats)), pick("Territory", places)
    anyone = pick("Player", [*who["choices"], "the neutrals"])
    hero = pick("Character", (board.named(each) for seat in seats for _, each in board.characters(seat)))
    sign, words = pick("Up or down", "+-"), fill("Your words", "the search finds nothing")
    yield form("Tell a player", "tell ", who, ": ", words)
    yield form("Announce to all", "announce: ", fill("Your words", "winter comes early"))
    yield form("Roll a D10", "test ", who, " ", pick("He needs", (f"{n}+" for n in range(1, 11))))
    yield form("Gold", "gold ", who, " ", sign, fill("Gold", "500"))
    yield form("Men", "men ", anyone, " ", sign, fill("Men", "200"), " in ", where)
    yield form("Morale", "morale ", anyone, " ", sign, fill("Points", "1"), " in ", where)
    yield form("Income", "income ", where, " ", sign, fill("Gold a turn", "100"))
    turns = fill("Turns, or 0 for good", "2")
    yield form("Defence", "defence ", where, " ", sign, fill("Points", "2"), " for ", turns, " turns")
    deed = pick("What happens", ["add", "damage", "destroy", "remove"])
    yield form("Walls and other works", deed, " ", pick("Work", WORKS), " in ", where)
    yield form("Hand over a territory", "hand ", where, " to ", anyone)
    yield form("Give a general", "general ", who, " in ", where, " named ", fill("Name", "Ulric"))
    yield form("Change a character's stats", "stats ", hero, ": ", fill("Stats", "s 5, ward 4+"))
    yield form("Kill a character", "kill ", hero)
    yield form(
        "Value a trade",
        "trade ",
        who,
        " and ",
        pick("Partner", who["choices"]),
        ": ",
        fill("Gold each", "150"),
    )
    yield form("Set a mission", "mission ", who, " for ", fill("Turns", "3"), " turns: ", words)
    free = pick("Capital", map(board.place, board.holdings(NOBODY)))
    start = [", ", pick("Race", BUILT_IN), ", ", fill("Men", "1000"), " men, ", fill("Gold", "1000"), " gold"]
    team = [", team ", fill("Team", "")] * board.is_team_play
    yield form("A player joins", "join ", fill("Name", "Sylas"), " at ", free, *start, *team)  # type: ignore[arg-type]
    yield form("A player is renamed", "rename ", who, " to ", fill("New name", "Ottokar"))
    yield form("A player retires", "retire ", who)
