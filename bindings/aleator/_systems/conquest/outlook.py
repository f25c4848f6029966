"""What a player needs at hand to write his orders: who is next to him, and what things cost."""

from collections.abc import Iterator

from aleator._render.text import counted, listing, table
from aleator._systems.conquest import core
from aleator._systems.conquest.board import NOBODY, Board, gold


def neighbours(board: Board, seat: int) -> Iterator[str]:
    """It says only what the public map does."""
    held, sites = board.holdings(seat), board.setting["territories"]
    ways: dict[int, list[str]] = {}
    for at in sorted({*held, *board.camps(seat)}):
        for other in (other for other in board.neighbours(at) if other not in held):
            ways.setdefault(other, []).append(board.place(at) + " by sea" * (other in sites[at]["crossings"]))
    rows = [
        [
            board.place(at),
            sites[at]["kind"].replace("-", " "),
            _holder(board, at),
            f"from {listing(starts, 'or')}",
        ]
        for at, starts in sorted(ways.items())
    ]
    yield "Your neighbours"
    yield from (f"  {line}" for line in table(rows, left=4))


def _holder(board: Board, at: int) -> str:
    territory = board.game["territories"][at]
    holder = "neutral" if territory["owner"] == NOBODY else board.player(territory["owner"])
    return holder + (f", besieged by {board.player(territory['lands'])}" if board.is_besieged(at) else "")


def prices(board: Board, seat: int) -> Iterator[str]:
    rules, soldier = board.setting["rulings"], board.race(seat)["price"]
    works = [
        (str(name), each["cost"], each["defence"], 0 if name in core.TIERS else rules["short_term_turns"])
        for name, each in rules["works"].items()
    ]
    works += [
        (name, each["cost"], each["defence"], each["turns"])
        for name, each in rules.get("defences", {}).items()
    ]
    rows = [
        ["100 men", gold(100 * soldier), f"and {gold(soldier * rules['upkeep'])} a turn in upkeep"],
        ["a general", f"{rules['general_cost']:,} gold", ""],
        *(
            [
                name,
                f"{cost:,} gold",
                f"+{defence} defence" + (f" for {counted(turns, 'turn')}" if turns else ""),
            ]
            for name, cost, defence, turns in works
        ),
    ]
    if any(site["crossings"] for site in board.setting["territories"]):
        rows.append(["a sea crossing", f"{rules['sea_fare']:,} gold", f"for each {rules['sea_load']:,} men"])
    yield "Prices"
    yield from (f"  {line}" for line in table(rows, left=3))
