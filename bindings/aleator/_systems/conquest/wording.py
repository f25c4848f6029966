"""Orders in the manual's own words, which read back as the same orders."""

from collections.abc import Iterator, Sequence

from aleator._systems.conquest import core
from aleator._systems.conquest.board import NOBODY, Board, work_of
from aleator._systems.conquest.shapes import Order

_FORMS: dict[core.Verb, str] = {
    "heir": "new leader in {at}{named}",
    "general": "hire a general in {at}{named}",
    "recruit": "recruit {men} men in {at}",
    "disband": "disband {force} in {at}",
    "move": "move {company}from {at} to {to}",
    "attack": "attack {to} from {at}{with_force}{duel}",
    "build": "build {work} in {at}",
    "repair": "repair {work} in {at}",
    "raze": "raze {work} in {at}",
    "capital": "capital at {at}",
    "stance": "if attacked in {at}: {stance}",
    "fallback": "if beaten in {at}, retreat to {to}",
    "duels": "duels {answer}",
    "ally": "ally with {other}{closed}{terms}",
    "accept": "accept {other}{closed}{terms}",
    "trade": "trade with {other}{terms}",
    "annul": "break ties with {other}",
    "embargo": "end trade with {other}",
    "betray": "betray {other}",
    "give": "give {gold} gold to {other}",
    "fee": "pay {other} {gold} gold a turn",
    "grant": "grant {gold} gold to {other}",
    "assign": "assign {at} to {other}",
    "exile": "exile {other} to {at}",
    "elect": "elect {other}",
    "rebel": "rebel",
    "peace": "peace",
    "scheme": "other{terms}",
}
_DUELS = {"chance": ("", "no"), "agreed": (", duel", "yes"), "champions": (", by champions", "champions")}


def in_standard_words(orders: Sequence[Order], board: Board, seat: int) -> Iterator[str]:
    if not orders:
        yield "pass"
    for at, order in enumerate(orders):
        before, after = (
            [orders[each]["verb"]] if 0 <= each < len(orders) else [] for each in (at - 1, at + 1)
        )
        if order["verb"] == "stance" and after == ["fallback"] and _are_one(order, orders[at + 1]):
            yield f"{_words(order, board, seat)} to {board.place(orders[at + 1]['to'])}"
        elif not (order["verb"] == "fallback" and before == ["stance"] and _are_one(orders[at - 1], order)):
            yield _words(order, board, seat)


def _are_one(stance: Order, fallback: Order) -> bool:
    return stance["stance"] == "withdraw" and stance["at"] == fallback["at"] and fallback["to"] != NOBODY


def _words(order: Order, board: Board, seat: int) -> str:
    at, to, men = order.get("at", NOBODY), order.get("to", NOBODY), order.get("men", 0)
    going = [
        board.named(each) for _, each in board.characters(seat) if each["id"] in order.get("characters", ())
    ]
    force = " and ".join([*[f"{men} men"] * (men > 0 or not going), *going]) if men != core.EVERYONE else ""
    duel, answer = _DUELS[order.get("duel", "chance")]
    is_claim = order["verb"] == "attack" and at == to and board.game["territories"][at]["lands"] == NOBODY
    return ("claim {at}{with_force}{duel}" if is_claim else _FORMS[order["verb"]]).format(
        at=board.place(at),
        to="the castle" if to == NOBODY else board.place(to),
        other=board.player(order.get("other", NOBODY)),
        men=men,
        force=force or "all",
        company=force and f"{force} ",
        with_force=force and f" with {force}",
        gold=order.get("gold", 0) // core.GOLD_PIECE,
        work=board.work_name(work_of(order)),
        stance=order.get("stance"),
        duel=duel,
        answer=answer,
        named=f" named {order['name']}" if order.get("name") else "",
        closed="" if order.get("access", True) else " without access",
        terms=f": {order['terms']}" if order.get("terms") else "",
    )
