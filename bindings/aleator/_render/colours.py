"""Okabe and Ito's colours, with a line style each, for colour-blind readers and for print."""

from collections.abc import Iterable

COLOURS = {"attacker": "#D55E00", "defender": "#0072B2", "draw": "#666666"}
LINES = {"attacker": "-", "defender": "--", "draw": ":"}


# Seats take Okabe and Ito's colours, and then some of Tol's.
_SEATS = [
    "#D55E00",
    "#0072B2",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#882255",
    "#999933",
    "#332288",
    "#44AA99",
]


def seat_colour(seat: int) -> str:
    return _SEATS[seat % len(_SEATS)]


def outcome_colours(outcomes: Iterable[str]) -> dict[str, str]:
    """The outcomes may be a battle's or a campaign's."""
    named = COLOURS | {"unfinished": COLOURS["draw"]}
    return {name: named.get(name) or seat_colour(seat) for seat, name in enumerate(outcomes)}
