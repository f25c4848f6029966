"""What a player is told that he may do."""

from collections.abc import Iterator

from aleator._systems.britannia import core
from aleator._systems.britannia.board import NONE, Board


def example_orders(board: Board, match: core.Match, seat: int | None) -> Iterator[str]:
    if seat is None:
        yield "phrase: any words of your own. The GM gives no other orders in Britannia."
        return
    own = board.nations_of(seat)
    if board.mover in own:
        yield from (f"{board.nation(board.mover)}:", *_likely_moves(board, match), "no moves")
    yield from (f"{board.nation(each)}: submit" for each in own if board.submits_at(each))
    last = board.nation(own[-1]) if own else ""
    yield from ("retreat when outnumbered", f"{last}: never retreat", f"vote for the {last}")
    yield "phrase: any words of your own, which help to decide the dice"


def _likely_moves(board: Board, match: core.Match) -> Iterator[str]:
    stacks = [at for at, host, _ in board.stacks(board.mover) if host[0]]
    if stacks and board.game["due"]["host"][0] and stacks[0] < board.area_count:
        yield f"place 1 in {board.place(stacks[0])}"
    for to in range(board.area_count if stacks else 0):
        if not match.check({"orders": [{"from": stacks[-1], "to": to, "host": [1, 0]}]}):
            yield f"move 1 from {board.place(stacks[-1])} to {board.place(to)}"
            return


def powers(board: Board, match: core.Match, scenario: core.Scenario) -> Iterator[str]:
    if board.mover == NONE:
        return
    entry = scenario["chart"][board.turn - 1][board.mover]
    if entry.get("boats"):
        yield "They have Boats."
    elif match.has_harbour():
        man = scenario["rules"]["man"]
        yield f"{board.places(man['area'])} gives them Boats in the {board.places(man['seas'])}."
    if entry.get("raid", "no") != "no":
        yield f"Their armies at sea {entry['raid']} raid, and go back."
    if entry.get("raids_from"):
        yield "Armies on their coasts may raid by sea, and go back."
    if entry.get("invasion") and not board.game["half"]:
        yield "It is a major invasion: they will move and fight twice."
    if entry.get("withdraws"):
        yield f'They must then withdraw {entry["withdraws"]} armies; "disband 1 in ..." says which.'
    if board.game["due"]["emigrants"]:
        yield f"They may send {board.game['due']['emigrants']} armies to Brittany."
