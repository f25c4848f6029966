"""A game's events in words."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal, get_args

from aleator._render.text import listing
from aleator._systems.britannia import core
from aleator._systems.britannia.board import NONE, Board, points
from aleator._systems.britannia.shapes import Event
from aleator._systems.britannia_battle.view import dice_words, pieces

_DEEDS: tuple[core.Deed, ...] = get_args(core.Deed)
_TITLES: dict[core.Deed, str] = {"high_king": "High King", "bretwalda": "Bretwalda", "king": "King"}
_REASONS: dict[core.Deed, str] = {
    **_TITLES,
    "hold": "holding",
    "occupy": "occupying",
    "kill": "kills in",
    "death": "a leader's death in",
    "brittany": "Brittany",
}

Teller = Callable[[Board, list[Event]], str]


def told(board: Board, events: list[Event]) -> Iterator[str]:
    """Like events of one nation that follow each other share a line."""
    in_battle = False
    for (kind, *_), alike in groupby(events, _likeness):
        run = list(alike)
        line = _TELLERS[kind](board, run)
        yield f"  {line}" if in_battle else line
        in_battle = kind == "battle" or (in_battle and kind != "decided")


def _likeness(event: Event) -> tuple[object, ...]:
    kind = event["type"]
    if kind in {"moved", "opened", "phase", "battle"}:
        return kind, id(event)
    return kind, None if kind == "voted" else event.get("nation"), event.get("deed"), event.get("round")


def _who(board: Board, run: list[Event]) -> str:
    return board.nation(run[0]["nation"])


def _leader(board: Board, run: list[Event]) -> str:
    return board.leader(run[0]["leader"])


def _host(event: Event) -> str:
    return pieces(event["armies"], event["cavalry"])


def _summed(board: Board, run: list[Event], key: Literal["at", "to"], word: str) -> str:
    totals: dict[int, tuple[int, int]] = {}
    for event in run:
        armies, cavalry = totals.get(event[key], (0, 0))
        totals[event[key]] = armies + event["armies"], cavalry + event.get("cavalry", 0)
    return listing(
        pieces(*host) + (" to place" if at == NONE else f" {word} {board.the(at)}")
        for at, host in totals.items()
    )


def _with(board: Board, event: Event) -> str:
    return "" if event["leader"] == NONE else f" with {board.leader(event['leader'])}"


def _phase(board: Board, run: list[Event]) -> str:
    again = "move again, in the second half of their invasion" if run[0]["half"] else "move"
    return f"The {_who(board, run)} ({board.player(board.seat_of(run[0]['nation']))}) {again}:"


def _moved(board: Board, run: list[Event]) -> str:
    (move,) = run
    via = [board.the(at) for at in (move["via1"], move["via2"], move["via3"]) if at != NONE]
    route = f" via {listing(via)}" if via else ""
    return f"  {_host(move)}{_with(board, move)} from {board.the(move['from'])} to {board.the(move['to'])}{route}"


def _rolled(board: Board, run: list[Event]) -> str:
    first = run[0]
    cavalry = 0 if board.setting["nations"][first["nation"]]["roman"] else first["elite"]
    faces = "".join(str(event["faces"]) for event in run)
    dice = dice_words(faces, cavalry, bool(first["fort"]), first["led"] * board.setting["leader_bonus"])
    return f"  Round {first['round']}, {_who(board, run)}: {dice}"


def _lost(board: Board, run: list[Event]) -> str:
    (loss,) = run
    leader = "" if loss["leader"] == NONE else f", and {board.leader(loss['leader'])} is killed"
    return f"  The {_who(board, run)} lose {pieces(loss['armies'], loss['cavalry'], bool(loss['fort']))}{leader}."


def _decided(board: Board, run: list[Event]) -> str:
    where = board.place(run[0]["at"])
    return (
        f"  {where} is left empty." if run[0]["nation"] == NONE else f"  The {_who(board, run)} hold {where}."
    )


def _scored(board: Board, run: list[Event]) -> str:
    total = points(sum(event["quarters"] for event in run))
    where = [
        board.place(event["at"]) + (f" ({points(event['quarters'])})" if len(run) > 1 else "")
        for event in run
        if event["at"] != NONE
    ]
    reason = f"{_REASONS[_DEEDS[run[0]['deed']]]} {listing(where)}".rstrip()
    return f"  The {_who(board, run)} score {total} for {reason}."


def _voted(board: Board, run: list[Event]) -> str:
    choices = ("nobody" if vote["for"] == NONE else board.nation(vote["for"]) for vote in run)
    votes = (
        f"{board.nation(vote['nation'])} {vote['votes']} for {choice}"
        for vote, choice in zip(run, choices, strict=True)
    )
    return f"Votes for Bretwalda: {', '.join(votes)}."


def _brittany(board: Board, run: list[Event]) -> str:
    roll = run[0]
    result = "it thrives" if roll["die"] <= roll["armies"] else "no bonus"
    return f"  The die for Brittany is {roll['die']}, against {pieces(roll['armies'])} sent: {result}."


def _returned(board: Board, run: list[Event]) -> str:
    trips = (f"{_host(each)} from {board.the(each['from'])} to {board.the(each['to'])}" for each in run)
    return f"  Raiders go back: {listing(trips)}."


_TELLERS: dict[object, Teller] = {
    "opened": lambda board, run: f"Turn {run[0]['number']}{board.years(run[0]['number'])} begins.",
    "grew": lambda board, run: f"The {_who(board, run)} grow by {pieces(run[0]['armies'])}.",
    "arrived": lambda board, run: f"The {_who(board, run)} receive {_summed(board, run, 'at', 'in')}.",
    "left": lambda board, run: f"The {_who(board, run)} leave, and their subjects are free.",
    "leader": lambda board, run: (
        f"  {_leader(board, run)} leads the {_who(board, run)}, in {board.the(run[0]['at'])}."
    ),
    "phase": _phase,
    "placed": lambda board, run: f"  They place {_summed(board, run, 'at', 'in')}.",
    "emigrated": lambda board, run: f"  They send {_summed(board, run, 'at', 'from')} to Brittany.",
    "moved": _moved,
    "brittany": _brittany,
    "battle": lambda board, run: (
        f"  Battle in {board.place(run[0]['at'])}, against the {board.nation(run[0]['defender'])}:"
    ),
    "rolled": _rolled,
    "lost": _lost,
    "retreated": lambda board, run: (
        f"  The {_who(board, run)} retreat{_with(board, run[0])}: {_summed(board, run, 'to', 'to')}."
    ),
    "decided": _decided,
    "fortified": lambda board, run: (
        f"  They build a fort in {listing(board.place(each['at']) for each in run)}."
    ),
    "submitted": lambda board, run: f"  The {_who(board, run)} submit to Rome.",
    "returned": _returned,
    "starved": lambda board, run: f"  Overpopulation costs them {_summed(board, run, 'at', 'in')}.",
    "departed": lambda board, run: f"  {_leader(board, run)} leaves.",
    "withdrawn": lambda board, run: f"  They withdraw {_summed(board, run, 'at', 'from')}.",
    "scored": _scored,
    "voted": _voted,
    "crowned": lambda board, run: f"The {_who(board, run)} have the {_TITLES[_DEEDS[run[0]['deed']]]}.",
}
