"""From a player's standing orders to his answer to one question."""

from typing_extensions import TypedDict

from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.names import NOWHERE

_Words = TypedDict("_Words", {"pass": bool, "list": list[int]}, total=False)


class Orders(_Words, total=False):
    """Each list of areas or seats is in the order of his preference."""

    rebellion: bool
    allegiance: bool | list[int]
    """He rebels if this is true, or holds the usurper's seat."""

    move: list[list[int]]
    withdrawal: list[int]
    retreat: list[int]
    downgrade: list[core.Troop]
    restoration: list[core.Troop]
    deputy: list[int]
    ask: bool


def candidates(orders: Orders, match: core.Match) -> list[core.Action]:
    """The actions that his order for the pending question gives, best first."""
    question = match.pending()
    ask = question["ask"]
    match ask:
        case "rebellion" | "allegiance" if ask in orders:
            side = orders[ask]
            return [{"rebels": side if isinstance(side, bool) else match.state()["usurper"] in side}]
        case "move":
            return [{"via": via, "to": to} for via, to in orders.get(ask, ())]
        case "withdrawal" if ask in orders:
            # With nowhere to go, he stands.
            safest = match.usual_action({"ask": "retreat", "seat": question["seat"]})["to"]
            return [{"to": to} for to in (orders[ask] if orders[ask] and safest != NOWHERE else [safest])]
        case "retreat":
            return [{"to": to} for to in orders.get(ask, ())]
        case "downgrade" | "restoration" if ask in orders:
            return [{"brigade": match.brigade(orders[ask])}]
        case "deputy":
            return [{"deputy": deputy} for deputy in orders.get(ask, ())]
        case "list" if ask in orders:
            return [{"list": orders[ask], "is_kept": True}]
    return []


def has_sent_his_season(orders: Orders) -> bool:
    """A move stands for a whole season's orders: whatever else he leaves unsaid takes its default."""
    return "move" in orders


def takes_default(ask: core.Ask, orders: Orders) -> bool:
    """Whether the game goes on without an order that answers this question."""
    if ask == "rebellion":
        return "allegiance" in orders or has_sent_his_season(orders)
    if ask == "move" or orders.get("ask"):
        return False
    return has_sent_his_season(orders) or ask not in {"allegiance", "withdrawal"}


def reinforcements(gifts: dict[int, int | list[int]], match: core.Match, emperor: int) -> core.Action:
    """Each seat's gift is troops or points. Named troops go first, and points are made up from what is left."""
    left = match.fielded(emperor)
    sent = [[0] * len(left) for _ in range(core.MAX_PLAYERS)]
    for seat, gift in sorted(gifts.items(), key=lambda item: (isinstance(item[1], int), item[0])):
        sent[seat] = match.detach(left, gift) if isinstance(gift, int) else gift
        left = [max(0, held - given) for held, given in zip(left, sent[seat], strict=True)]
    return {"sent": sent}
