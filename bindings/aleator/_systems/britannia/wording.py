"""Orders in the manual's own words."""

from collections.abc import Iterator

from aleator._systems.britannia import core
from aleator._systems.britannia.board import NONE, Board
from aleator._systems.britannia.orders import Instruction
from aleator._systems.britannia.places import members

_FORMS: dict[core.Verb, str] = {
    "place": "place {force} in {to}",
    "move": "move {force} from {start} to {to}{via}",
    "raid": "raid {to} with {force} from {start}{via}",
    "emigrate": "send {force} from {start} to Brittany",
    "disband": "disband {force} in {start}",
}


def in_standard_words(said: Instruction, board: Board) -> Iterator[str]:
    if isinstance(said, list):
        yield from [_order(order, board) for order in said] or ["no moves"]
        return
    yield from (_retreat(each, board) for each in said.get("retreats", ()))
    if (areas := said.get("submits_at")) is not None:
        yield f"submit at {areas} areas" if areas else "never submit"
    if (vote := said.get("vote")) is not None:
        yield "abstain" if vote == NONE else f"vote for the {board.nation(vote)}"
    if not said:
        yield "forget my answers"


def _order(order: core.Order, board: Board) -> str:
    armies, cavalry = order["host"]
    force = (
        ["all"] * order.get("all", False)
        + [str(armies)] * bool(armies)
        + [f"{cavalry} cavalry"] * bool(cavalry)
    )
    vias = ", ".join(map(board.place, members(order.get("via", 0))))
    return _FORMS[order["verb"]].format(
        force=" and ".join(force + ["the leader"] * order["leader"]) or "0",
        start=board.place(order.get("from", 0)),
        to=board.place(order.get("to", 0)),
        via=vias and f" via {vias}",
    )


def _retreat(answer: core.RetreatAnswer, board: Board) -> str:
    retreat = answer["retreat"]
    when = [f"when down to {retreat['at']}"] * bool(retreat["at"]) + ["when outnumbered"] * retreat[
        "outnumbered"
    ]
    when += ["at once" if retreat["after"] == 1 else f"after {retreat['after']} rounds"] * bool(
        retreat["after"]
    )
    parts = [
        "retreat" if when else "never retreat",
        answer["area"] != NONE and f"from {board.place(answer['area'])}",
        answer["to"] and f"to {' or '.join(map(board.place, answer['to']))}",
        " or ".join(when),
        answer["side"] and f"as the {answer['side']}",
        retreat["leave"] and f"leaving {retreat['leave']}",
    ]
    return " ".join(str(part) for part in parts if part)
