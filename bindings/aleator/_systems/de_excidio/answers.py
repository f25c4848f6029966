"""How typed orders answer each of the core's questions.

Each function judges all factions' orders at once, and gives their actions. If it gives too few, the step stops.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal

from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.common.referee import Reply
from aleator._systems.de_excidio import battles, core
from aleator._systems.de_excidio.marches import spaced
from aleator._systems.de_excidio.names import NOBODY, NOWHERE, UNLIMITED, pairing
from aleator._systems.de_excidio.shapes import Action, Event, Prompt, Units
from aleator._systems.de_excidio.step import Step

_ANYWHERE = -1
"""It is no hex, but nor does it stay: the core then says why the army cannot go."""


def _deployment(step: Step) -> Iterable[Action]:
    pools: Action = []
    for army, key in filter(step.lines.__contains__, step.starting("pool")):
        order: core.Order = {"verb": "pool", "army": army, "units": step.orders_of(army)["pool"]}
        if step.allows(army, key, step.match.fault([order])):
            pools.append(order)
            step.events.append({"type": "mustered", "army": army})
    chosen: dict[int, int] = {}
    starts: Action = []
    for army, key in sorted(step.starting("start"), key=step.lines.__contains__):
        wanted = chosen | {army: step.orders_of(army)["start"]}
        tried: Action = [
            {"verb": "start", "army": at, "target": wanted.get(at, NOBODY)} for at in step.armies
        ]
        if step.allows(army, key, step.match.fault(tried)):
            chosen, starts = wanted, tried
            if (army, key) in step.lines:
                step.events.append({"type": "placed", "army": army})
    return step.by_faction(pools + starts)


def _moves(step: Step, army: int) -> list[int] | None:
    march = step.orders_of(army).get("march")
    return step.match.march_towards(army, march) if isinstance(march, int) else march


def _marches(step: Step) -> Iterable[Action]:
    for army, key in step.starting("march"):
        given = step.orders_of(army)
        moves = _moves(step, army) or []
        fault = step.match.fault([{"verb": "march", "army": army, "moves": moves}])
        if fault and "key" in given:
            fault = f"deciphered, this is {spaced(moves)}, and {fault}"
        if isinstance(goal := given["march"], int) and not moves and goal != step.game["armies"][army]["hex"]:
            fault = f"no way by land leads to {step.cast.place(goal)}; name another place"
        if not step.allows(army, key, fault):
            step.drop(army, ("cipher", "key"))
    choices: dict[int, core.Order | Literal[Reply.COMPUTER]] = {}
    for army in step.armies:
        given = step.orders_of(army)
        if ("cipher" in given) != ("key" in given) and "march" not in given:
            half = "key" if "key" in given else "cipher"
            step.desk.warnings.append(
                f"{step.cast.armies[army]} has sent only its {half}, which is no march."
            )
        march = step.choice(_moves(step, army), list[int](), {"army": army, "ask": "march"})
        choices[army] = march if march is Reply.COMPUTER else {"verb": "march", "army": army, "moves": march}
    if not step.may_go_on():
        return ()
    orders = step.completed(choices)
    for army, order in enumerate(orders):
        event: Event = {
            "type": "orders",
            "army": army,
            "moves": order["moves"],
            "computer": choices[army] is Reply.COMPUTER,
        }
        if "cipher" in (given := step.orders_of(army)) and "key" in given:
            event["cipher"], event["key"] = given["cipher"], given["key"]
        step.events.append(event)
    return step.by_faction(orders)


def _destinations(
    verb: Literal["retreat", "fall back"], usual: int | Literal["usual"], step: Step
) -> Iterable[Action]:
    choices: dict[int, core.Order | Literal[Reply.COMPUTER]] = {}
    for army in step.armies:
        offered = step.match.choices(army)
        hexes, nearest = offered["hexes"], offered["nearest"]
        order: core.Order = {"verb": verb, "army": army}
        if verb in step.pages[army] and (hexes or step.is_meant_now(army, verb)):
            given = step.orders_of(army)[verb]
            step.allows(
                army,
                verb,
                step.match.fault([order | {"hex": (nearest or _ANYWHERE) if given == "usual" else given}]),
            )
        if len(hexes) == 1 and usual == "usual":
            choices[army] = order | {"hex": nearest}
        elif hexes:
            prompt: Prompt = {"army": army, "ask": verb, "hexes": hexes, "usual": nearest}
            hex = step.choice(step.orders_of(army).get(verb), usual, prompt)
            is_possible = hex == NOWHERE or hex in hexes
            choices[army] = (
                hex
                if hex is Reply.COMPUTER
                else order | {"hex": hex if isinstance(hex, int) and is_possible else nearest}
            )
    orders = step.completed(choices)
    return step.by_faction(orders) if step.may_go_on() else ()


def _hires(step: Step) -> Iterable[Action]:
    fights = step.game["engagements"]
    wanted = []
    for army, key in step.starting("hire"):
        enemies = {int(word) for word in key.split()[1:]}
        units: Units | int = step.values(army)[key]
        if isinstance(units, int):
            units = step.system.core.usual_mercenaries(step.cast.faction_of(army), units, UNLIMITED)
        own = [
            (at, each["armies"].index(army))
            for at, each in enumerate(fights)
            if {army, *enemies} <= set(each["armies"])
        ]
        if not own and step.is_meant_now(army, key):
            step.allows(
                army, key, f"the army has no such engagement; there are {', '.join(map(pairing, fights))}"
            )
        if not enemies:
            own = [
                (at, side)
                for at, side in own
                if f"hire {fights[at]['armies'][1 - side]}" not in step.pages[army]
            ]
        for at, side in [(at, side) for at, side in own if fights[at]["verdict"] is None] or own:
            before = sum(fights[at]["mercenaries"][side]) if fights[at]["has_hired"][side] else 0
            wanted.append((sum(units) > before, army, key, at, units))
    orders: Action = []
    # Those who give units back go first, so that a faction can deal them afresh in one message.
    for _, army, key, at, hired in sorted(wanted):
        order: core.Order = {"verb": "hire", "army": army, "target": at, "units": hired}
        if key in step.pages[army] and step.allows(army, key, step.match.fault([*orders, order])):
            orders.append(order)
    step.keep(lambda _, key: not key.startswith("hire"))
    return step.by_faction(orders)


def _typed_result(step: Step, line: Line, entered: dict[int, core.EngagementResult]) -> core.Order:
    fights = step.game["engagements"]
    name, _, outcome = line.text.partition(":")
    at, typed = battles.named(name, fights, step.army_names)
    result = battles.result_in(outcome, fights[at], typed, step.army_names)
    is_new = at not in entered
    if entered.setdefault(at, result) != result:
        raise OrderError("this engagement has another result above; keep one")
    order: core.Order = {"verb": "result", "target": at, "result": result}
    if fault := step.match.fault([order]):
        raise OrderError(fault)
    if is_new and fights[at]["verdict"] not in (None, result):
        step.desk.warnings.append(f"This replaces the earlier result of {pairing(fights[at])}.")
    attackers, defenders = result["casualties"]
    if {"attacker": attackers > defenders, "defender": defenders > attackers}.get(result["winner"]):
        step.desk.warnings.append(
            f"In {name}, the winner has the higher casualties. They are read in the order that the armies are named;"
            " if they are the wrong way round, use undo."
        )
    return order


def _results(step: Step) -> Iterable[Action]:
    desk, fights = step.desk, step.game["engagements"]
    entered: dict[int, core.EngagementResult] = {}
    typed: Action = []
    while step.results:
        with desk.reading(line := step.results.pop(0)):
            typed.append(_typed_result(step, line, entered))
    unplayed = {at for at, each in enumerate(fights) if each["verdict"] is None} - {
        order["target"] for order in typed
    }
    called = unplayed.copy() if desk.auto and not desk.by_hand else set()
    while step.stand_ins:
        line, name = step.stand_ins.pop(0)
        with desk.reading(line):
            wanted = {battles.named(name, fights, step.army_names)[0]} if name else unplayed
            if not fights and not step.lines:
                raise OrderError("no engagement is waiting for a result; leave this line out")
            if not wanted <= unplayed:
                raise OrderError("that engagement already has a result; leave this line out")
            called |= wanted

    def actions() -> Iterator[Action]:
        if typed:
            yield typed
        if not step.may_go_on():
            return
        for at in sorted(called):
            step.events.append({"type": "stand_in", "engagement": at})
            yield [{"verb": "result", "target": at, "result": battles.fight(step, at)}]
        if called == unplayed:
            yield []

    return actions()


def _removal(step: Step, army: int, offered: core.Choices) -> core.Order:
    order: core.Order = {"verb": "remove", "army": army, "units": [0] * len(step.cast.setting["units"])}

    def removing(choice: Units | core.Removal) -> core.Order:
        return order | {"units": choice if isinstance(choice, list) else offered["removals"][choice]}

    if "remove" in step.pages[army]:
        given = step.orders_of(army)["remove"]
        tried = order if given == "postpone" else removing(given)
        if step.allows(army, "remove", step.match.fault([tried])):
            return tried
    if not any(usual := offered["removals"]["dearest"]):
        return order
    prompt: Prompt = {
        "army": army,
        "ask": "remove",
        "units": offered["removable"],
        "usual": usual,
        "may_postpone": offered["may_postpone"],
    }
    choice = step.choice(step.orders_of(army).get("remove"), "dearest", prompt)
    return (
        step.match.computer_orders([army], step.desk.players_roll)[0]
        if choice is Reply.COMPUTER
        else removing(choice)
    )


def _reinstating(step: Step, army: int, usual: Units) -> Action:
    order: core.Order = {"verb": "reinstate", "army": army, "units": usual}
    given = step.orders_of(army).get("reinstate")
    if isinstance(given, list) and step.allows(
        army, "reinstate", step.match.fault([order | {"units": given}])
    ):
        return [order | {"units": given}]
    prompt: Prompt = {"army": army, "ask": "reinstate", "usual": usual}
    return (
        [order]
        if any(usual) and step.choice(step.orders_of(army).get("reinstate"), "usual", prompt) != "nothing"
        else []
    )


def _pools(step: Step) -> Iterable[Action]:
    orders: Action = []
    for army in step.armies:
        offered = step.match.choices(army)
        orders += [_removal(step, army, offered), *_reinstating(step, army, offered["reinstating"])]
    # A faction's transfers stand or fall together, since one may make room for another.
    for seat in range(0 if step.questions else len(step.cast.factions)):
        own = [(army, key) for army, key in step.starting("transfer") if step.cast.faction_of(army) == seat]
        transfers: Action = [
            {"verb": "transfer", "army": army, "target": int(key.split()[1]), "units": step.values(army)[key]}
            for army, key in own
        ]
        fault = step.match.fault(orders + transfers) if own else ""
        orders += [
            order for order, (army, key) in zip(transfers, own, strict=True) if step.allows(army, key, fault)
        ]
    return step.by_faction(orders) if step.may_go_on() else ()


ANSWERS: dict[core.Ask, Callable[[Step], Iterable[Action]]] = {
    "deployment": _deployment,
    "marches": _marches,
    "retreats": partial(_destinations, "retreat", NOWHERE),
    "hires": _hires,
    "results": _results,
    "withdrawals": partial(_destinations, "fall back", "usual"),
    "pools": _pools,
}
