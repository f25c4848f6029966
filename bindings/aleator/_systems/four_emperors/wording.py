"""Orders in the manual's own words."""

from collections.abc import Iterator
from typing import Any

from aleator._systems.four_emperors.lists import spelt
from aleator._systems.four_emperors.names import NOWHERE, Cast

_LISTS = {
    "muster": "army",
    "list": "as emperor",
    "garrison": "garrison",
    "next downgrade": "downgrade",
    "next restoration": "restore",
}
_ANSWERS = {
    "rebellion": ("pass", "usurp"),
    "allegiance": ("loyal", "join the usurper"),
    "ask": ("don't ask me", "ask me"),
    "reinforce nobody": ("", "no reinforcements"),
}


def in_standard_words(orders: dict[str, Any], cast: Cast, emperor: int) -> Iterator[str]:
    def area(at: int) -> str:
        return "stand" if at == NOWHERE else cast.areas[at]

    def march(via: int, to: int) -> str:
        forced = f"force march to {area(to)} via {area(via)}"
        return "hold" if to == NOWHERE else f"move to {area(to)}" if via == NOWHERE else forced

    for key, value in orders.items():
        if isinstance(value, bool):
            yield _ANSWERS[key][value]
        elif key in _LISTS:
            yield f"{_LISTS[key]} {spelt(value)}"
        elif key.startswith("reinforce "):
            gift = f"{value} AP" if isinstance(value, int) else spelt(value)
            yield f"reinforce {cast.players[int(key.split()[1])]} with {gift}"
        elif key == "move":
            yield " or ".join(march(*route) for route in value)
        elif key in {"withdrawal", "retreat"}:
            ways = f" to {' or '.join(map(area, value))}" * bool(value)
            yield "stand" if value == [NOWHERE] else key.removesuffix("al") + ways
        elif key in {"allegiance", "deputy"}:
            verb = "deputy" if key == "deputy" else "loyal to" if value == [emperor] else "join"
            yield f"{verb} {' or '.join(cast.players[seat] for seat in value)}"
        else:
            yield f"{'downgrade' if key == 'downgrade' else 'restore'} {', '.join(value)}"
