"""A round's phases, played from typed orders. Each tells whether it was completed, or must wait."""

from collections.abc import Callable
from functools import cache
from typing import Any

from aleator import _core
from aleator._results.shapes import SIDES, Json
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.de_excidio import engagements
from aleator._systems.de_excidio.marches import spaced
from aleator._systems.de_excidio.names import NOWHERE, pairing
from aleator._systems.de_excidio.orders import USUAL
from aleator._systems.de_excidio.step import COMPUTER, Step
from aleator._systems.de_excidio.units import Units

_ANYWHERE = -1
"""No hex, but not staying either: the core then says why the army cannot go."""


def _objection(play: Callable[..., None], *choices: object) -> str:
    """The core changes nothing when it refuses a choice."""
    try:
        play(*choices)
    except ValueError as error:
        return str(error)
    return ""


def _muster(step: Step) -> None:
    book, cast = step.book, step.cast
    for army, key in book.with_word("pool"):
        units = book.value(army, key)
        if (army, key) in book.lines and step.allows(army, key, _objection(step.board.muster, army, units)):
            step.note("mustered", army=army)
            unspent = cast.setting["rules"]["pool"] - cast.worth(units)
            if any(
                cast.setting["units"][unit]["fp"] <= unspent
                for unit in cast.setting["seats"][cast.faction_of(army)]["list"]
            ):
                step.desk.warnings.append(f"{cast.armies[army]} leaves {unspent} FP of its pool unspent.")
    chosen: dict[int, int] = {}
    for army, key in sorted(book.with_word("start"), key=lambda order: order in book.lines):
        wanted = chosen | {army: book.value(army, key)}
        if step.allows(army, key, _objection(step.board.place, _starts(step, wanted))):
            chosen = wanted
            if (army, key) in book.lines:
                step.note("placed", army=army)


def _starts(step: Step, chosen: dict[int, int]) -> list[int]:
    """An army that has not chosen keeps its usual starting point, unless a friend has chosen that."""
    starts = dict(chosen)
    for faction, seat in enumerate(step.cast.setting["seats"]):
        usual = dict(zip(step.cast.armies_of(faction), seat["starts"], strict=False))
        for army in usual.keys() - chosen.keys():
            if usual[army] not in (chosen.get(friend) for friend in usual):
                starts[army] = usual[army]
        for army in sorted(usual.keys() - starts.keys()):
            starts[army] = next(at for at in seat["starts"] if at not in map(starts.get, usual))
    return [starts[army] for army in step.armies]


def marches(step: Step) -> bool:
    board, book = step.board, step.book
    if step.game["round"] == 1:
        _muster(step)
    for army, key in book.with_word("march"):
        objection = board.object_to_march(army, book.value(army, key))
        if objection and "key" in book.pages[army]:
            objection = f"deciphered, this is {spaced(book.value(army, key))}, and {objection}"
        if not step.allows(army, key, objection):
            for half in ("cipher", "key"):
                book.pages[army].pop(half, None)
    for army, page in enumerate(book.pages):
        if len(halves := page.keys() & {"cipher", "key"}) == 1 and "march" not in page:
            step.desk.warnings.append(
                f"{step.cast.armies[army]} has sent only its {halves.pop()}, which is no march."
            )
    orders = [step.choice(army, "march", []) for army in step.armies]
    if not step.may_go_on():
        return False
    plans = cache(lambda faction: board.pick_marches(faction, step.desk.players_roll))
    moves = [
        plans(step.cast.faction_of(army))[army] if order == COMPUTER else order
        for army, order in enumerate(orders)
    ]
    for army, page in enumerate(book.pages):
        both = {half: page[half]["value"] for half in ("cipher", "key") if {"cipher", "key"} <= page.keys()}
        step.note("orders", army=army, moves=moves[army], computer=orders[army] == COMPUTER, **both)
    board.march(moves)
    return True


def _destinations(step: Step, key: str, usual: Any) -> list[int] | None:
    board, book = step.board, step.book
    plans = cache(lambda faction: board.pick_destinations(faction, step.desk.players_roll))
    hexes = []
    for army in step.armies:
        open, nearest = board.destinations(army), board.usual_destination(army)
        given = book.value(army, key)
        if key in book.pages[army] and (open or step.is_meant_now(army, key)):
            wanted = (nearest or _ANYWHERE) if given == USUAL else given
            step.allows(army, key, board.object_to_destination(army, wanted))
        choice: Any = NOWHERE
        if open:
            is_forced = len(open) == 1 and usual == USUAL
            choice = USUAL if is_forced else step.choice(army, key, usual, hexes=open, usual=nearest)
        if choice == COMPUTER:
            choice = plans(step.cast.faction_of(army))[army]
        hexes.append(choice if choice == NOWHERE or choice in open else nearest)
    return hexes if step.may_go_on() else None


def retreats(step: Step) -> bool:
    if (hexes := _destinations(step, "retreat", NOWHERE)) is not None:
        step.board.retreat(hexes)
    return hexes is not None


def withdrawals(step: Step) -> bool:
    if (hexes := _destinations(step, "fall back", USUAL)) is not None:
        step.board.withdraw(hexes)
    return hexes is not None


def _hire(step: Step) -> None:
    fights, book = step.game["engagements"], step.book
    hirings = []
    for army, key in book.with_word("hire"):
        enemies = {int(word) for word in key.split()[1:]}
        units = book.value(army, key)
        units = (
            step.board.usual_mercenaries(step.cast.faction_of(army), units)
            if isinstance(units, int)
            else units
        )
        own = [
            (at, each["armies"].index(army))
            for at, each in enumerate(fights)
            if army in each["armies"] and enemies <= set(each["armies"])
        ]
        if not own and step.is_meant_now(army, key):
            step.allows(
                army, key, f"the army has no such engagement; there are {', '.join(map(pairing, fights))}"
            )
        if not enemies:
            own = [
                (at, side)
                for at, side in own
                if f"hire {fights[at]['armies'][1 - side]}" not in book.pages[army]
            ]
        unfought = [(at, side) for at, side in own if fights[at]["verdict"] is None]
        for at, side in unfought or own:
            before = sum(fights[at]["mercenaries"][side]) if fights[at]["has_hired"][side] else 0
            hirings.append((sum(units) > before, army, key, at, side, units))
    # Those who give units back go first, so that a faction can deal them afresh in one message.
    for _, army, key, at, side, units in sorted(hirings):
        if key in book.pages[army]:
            step.allows(army, key, _objection(step.board.hire, at, side, units))
    for army, key in book.with_word("hire"):
        del book.pages[army][key]


def _enter(step: Step, line: Line, entered: dict[int, Json]) -> None:
    fights = step.game["engagements"]
    name, _, outcome = line.text.partition(":")
    at, typed = engagements.named(name, fights, step.roll)
    verdict = engagements.verdict_in(outcome, fights[at], typed, step.roll)
    if entered.setdefault(at, verdict) != verdict:
        raise OrderError("this engagement has another result above; keep one")
    if objection := _objection(step.board.enter, at, verdict):
        raise OrderError(objection)
    if fights[at]["verdict"] not in (None, verdict):
        step.desk.warnings.append(f"This replaces the earlier result of {pairing(fights[at])}.")
    if verdict["winner"] in SIDES and verdict["casualties"][SIDES.index(verdict["winner"])] > min(
        verdict["casualties"]
    ):
        step.desk.warnings.append(
            f"In {name}, the winner has the higher casualties. They are read in the order that the armies are named;"
            " if they are the wrong way round, use undo."
        )


def results(step: Step) -> bool:
    desk = step.desk
    _hire(step)
    entered: dict[int, Json] = {}
    while step.results:
        with desk.reading(line := step.results.pop(0)):
            _enter(step, line, entered)
    fights = step.game["engagements"]
    unplayed = {at for at, each in enumerate(fights) if each["verdict"] is None}
    called = unplayed.copy() if desk.auto and not desk.by_hand else set()
    while step.book.stand_ins:
        line, name = step.book.stand_ins.pop(0)
        with desk.reading(line):
            wanted = {engagements.named(name, fights, step.roll)[0]} if name else unplayed
            if not fights and not step.book.lines:
                raise OrderError("no engagement is waiting for a result; leave this line out")
            if not wanted <= unplayed:
                raise OrderError("that engagement already has a result; leave this line out")
            called |= wanted
    if not step.may_go_on():
        return False
    for at in sorted(called):
        verdict = engagements.fight(step.board, at, step.cast, dict(step.system.table), desk)
        step.note("stand_in", engagement=at)
        step.board.enter(at, verdict)
    if called == unplayed:
        step.board.end_battles()
    return called == unplayed


def _removal(step: Step, army: int, nothing: Units) -> Units:
    board, book = step.board, step.book
    if "remove" in book.pages[army]:
        given = book.value(army, "remove")
        units = (
            nothing
            if given == "postpone"
            else board.usual_removal(army, given)
            if isinstance(given, str)
            else given
        )
        if step.allows(army, "remove", board.object_to_removal(army, units)):
            return units
    usual = board.usual_removal(army, "dearest")
    if not any(usual):
        return nothing
    removable = [unit for unit in range(len(nothing)) if board.may_remove(army, unit)]
    choice = step.choice(
        army, "remove", "dearest", units=removable, usual=usual, may_postpone=board.may_postpone(army)
    )
    if choice == COMPUTER:
        return board.pick_removal(army, step.desk.players_roll)
    return board.usual_removal(army, choice or "dearest")


def _reinstating(step: Step, army: int, nothing: Units) -> Units:
    given, usual = step.book.value(army, "reinstate"), step.board.usual_reinstating(army)
    if isinstance(given, list) and step.allows(
        army, "reinstate", step.board.object_to_reinstating(army, given)
    ):
        return given
    return (
        usual if any(usual) and step.choice(army, "reinstate", USUAL, usual=usual) != "nothing" else nothing
    )


def pools(step: Step) -> bool:
    nothing = [0] * len(step.cast.setting["units"])
    changes = [
        (army, _removal(step, army, nothing), _reinstating(step, army, nothing)) for army in step.armies
    ]
    orders = step.book.with_word("transfer")
    transfers = [
        {"from": army, "to": int(key.split()[1]), "units": step.book.value(army, key)} for army, key in orders
    ]
    if transfers and not step.questions:
        trial = _core.ExcidioBoard(step.system.core, step.game)
        for change in changes:
            trial.adjust(*change)
        # A faction's transfers stand or fall together, since one may make room for another.
        for seat in range(len(step.cast.factions)):
            own = step.cast.armies_of(seat)
            if objection := trial.object_to_transfers([each for each in transfers if each["from"] in own]):
                transfers = [each for each in transfers if each["from"] not in own]
                for army, key in (order for order in orders if order[0] in own):
                    step.allows(army, key, objection)
    if not step.may_go_on():
        return False
    for change in changes:
        step.board.adjust(*change)
    step.board.end_round(transfers)
    return True


PHASES = {phase.__name__: phase for phase in (marches, retreats, results, withdrawals, pools)}
