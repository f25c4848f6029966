"""From a player's standing orders to his answer to one question."""

from aleator import _core
from aleator._results.shapes import Json
from aleator._systems.four_emperors.orders import Orders

_MAX_PLAYERS = 9


def candidates(
    ask: str, orders: Orders, umpire: _core.EmperorsGame, game: Json
) -> tuple[list[str], list[Json]]:
    """The keys of the orders that bear on the question, and the answers that they give, best first."""
    seat = umpire.question()["seat"]
    if ask == "reinforcements":
        keys = [key for key in orders if key.startswith("reinforce ")]
        return keys, [{"sent": _sent(orders, umpire, seat)}] if keys else []
    if f"next {ask}" in orders:
        return [f"next {ask}"], [{"brigade": orders[f"next {ask}"]}]
    if ask not in orders:
        return [], []
    order = orders[ask]
    match ask:
        case "rebellion" | "allegiance":
            answers: list[Json] = [{"rebels": order if isinstance(order, bool) else game["usurper"] in order}]
        case "move":
            answers = [{"via": via, "to": to} for via, to in order]
        case "withdrawal" if not order or not umpire.refuges(seat):
            answers = [{"to": umpire.safest_refuge(seat)}]  # With nowhere to go, that is to stand.
        case "withdrawal" | "retreat":
            answers = [{"to": to} for to in order]
        case "downgrade" | "restoration":
            answers = [{"brigade": umpire.brigade(order)}]
        case "deputy":
            answers = [{"deputy": deputy} for deputy in order]
        case _:
            answers = [{"list": order}]
    return [ask], answers


def has_sent_his_season(orders: Orders) -> bool:
    """A move stands for a whole season's orders: whatever else he leaves unsaid takes its default."""
    return "move" in orders


def takes_default(ask: str, orders: Orders) -> bool:
    """Whether the game goes on without an order that answers this question."""
    if ask == "rebellion":
        return "allegiance" in orders or has_sent_his_season(orders)
    if ask == "move" or orders.get("ask"):
        return False
    return has_sent_his_season(orders) or ask not in {"allegiance", "withdrawal"}


def _sent(orders: Orders, umpire: _core.EmperorsGame, emperor: int) -> list[list[int]]:
    """Named troops go first, and sums of points are then made up from what is left."""
    left = umpire.fielded(emperor)
    sent = [[0] * len(left) for _ in range(_MAX_PLAYERS)]
    gifts = {seat: orders[key] for seat in range(_MAX_PLAYERS) if (key := f"reinforce {seat}") in orders}
    for seat, gift in sorted(gifts.items(), key=lambda item: isinstance(item[1], int)):
        sent[seat] = umpire.detach(left, gift) if isinstance(gift, int) else gift
        left = [max(0, held - given) for held, given in zip(left, sent[seat], strict=True)]
    return sent
