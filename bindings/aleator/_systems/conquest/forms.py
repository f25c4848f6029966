"""The examples that head an order form."""

import re
from collections.abc import Iterator

from aleator._systems.conquest import decrees, orders
from aleator._systems.conquest.board import NOBODY, Board

_TEAM_ORDER = re.compile("grant|assign|exile|elect|rebel")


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
