"""Why the rules refuse an order, and what would work. It says only what the player may know."""

from aleator._render.text import counted, listing
from aleator._systems.conquest import core
from aleator._systems.conquest.board import NOBODY, WORKS, Board, gold, men, work_of

_WORDS: dict[core.Fault, str] = {
    "out": "he has no territory left, and is out of the game",
    "standstill": 'his leader is dead, so his realm is at a standstill; order "new leader" for {needed_gold}',
    "no_military_action": "he has only {military} (unused attacks buy more); drop an order",
    "no_diplomatic_action": "he has only {diplomatic}; drop an order",
    "no_attack_action": "he has only {attacks}, less any traded for military actions; drop an order",
    "gold": "it costs {needed_gold}, and he has {left_gold} left{affordable}",
    "twice": "he has given this order already, or another for the same thing; keep one",
    "not_his": "{at} is not his; he holds {holdings}",
    "no_army": "he has no army in {at}; his armies are in {camps}",
    "men": "he has {left_men} in {at} with no other order (new recruits and arrivals cannot act); send no more than that",
    "character": "{character} is not in {at}, or has another order; leave him out",
    "too_few": "an army needs at least {needed_men}; use more",
    "too_many": "that would pass the limit on his men; recruit at most {left_men}",
    "not_adjacent": "{to} is not next to {at}; from there he can reach {neighbours}",
    "not_open": '{to} is not open to him; use "attack {to} from {at}", or ally with its holder',
    "besieged": '{at} is besieged; first break the siege with "sally from {at}"',
    "friendly": "{to} is his own or a friend's; move there, or break ties, betray or rebel in the same turn",
    "unclaimed": 'he does not hold the lands round {at}; first "claim {at}"',
    "no_recruiting": "he cannot recruit in {at}; he can in {towns}",
    "has_leader": "he has a leader already; hire a general instead",
    "general_hired": "{at} has given him a general already; hire one in another territory",
    "tier_missing": "{at} has no {below} standing; build or repair that first",
    "built": "{at} has its {work} already; repair it if it is damaged",
    "not_built": "{at} has no {work}; build it instead",
    "undamaged": "there is no damage to the {work} of {at}; drop the order",
    "no_warning": "{at} gets no warning of an attack; build a watchtower there first",
    "no_keep": "{at} has no walls or castle to shelter in; stand, or build a castle",
    "capital_lost": "he has lost his capital, and cannot name another; take it back first",
    "himself": "he cannot do that with himself; name another player",
    "other_out": "{other} is out of the game; name another player",
    "allied": "{other} is in his own team; name another",
    "not_allied": "he has no such tie with {other}; drop the order",
    "not_courted": '{other} has made him no offer; make one with "ally with {other}"',
    "teams_only": "that is only for team play; drop the order",
    "head_only": "only the team's living leader can do that; ask him",
    "is_head": "he leads his team, and cannot rebel against himself; drop the order",
    "not_teammate": "{other} is not in his team; name one of {teammates}",
    "not_theirs": "{at} is not the team's; name a territory that is",
    "pool": "the team's pool has {left_gold} left; grant no more than that",
    "his_capital": "{at} is a member's capital; name another territory",
    "no_election": "the team's leader lives, so there is no election; drop the order",
}


def refusal_words(board: Board, seat: int, order: core.Order, refusal: core.Refusal) -> str:
    at, needed, left = order.get("at", NOBODY), refusal["found"], refusal["limit"]
    survey = board.state["survey"]
    actions = survey["players"][seat]["actions"]
    holdings = board.holdings(seat)
    price = board.race(seat)["price"]
    work = order.get("work", WORKS[0])

    def places(numbers: list[int]) -> str:
        return listing([*map(board.place, numbers[:12]), *["more"] * (len(numbers) > 12)]) or "none"

    neighbours = (
        board.setting["territories"][at]["borders"] if order["verb"] == "fallback" else board.neighbours(at)
    )
    own = {character["id"]: board.named(character) for _, character in board.characters(seat)}
    return _WORDS[refusal["fault"]].format(
        at=board.place(at),
        to=board.place(order.get("to", NOBODY)),
        other=board.player(order.get("other", NOBODY)),
        work=board.work_name(work_of(order)),
        below=WORKS[WORKS.index(work) - 1],
        character=own.get(refusal["subject"]),
        needed_gold=gold(needed),
        left_gold=gold(left),
        needed_men=men(needed),
        left_men=men(left),
        affordable=f"; that buys {men(left // price)}"
        if order["verb"] == "recruit"
        else "; spend less elsewhere",
        military=counted(actions["military"], "military action"),
        diplomatic=counted(actions["diplomatic"], "diplomatic action"),
        attacks=counted(actions["attack"], "attack"),
        holdings=places(holdings),
        camps=places(board.camps(seat)),
        towns=places([each for each in holdings if survey["territories"][each]["recruits"]]),
        neighbours=places(neighbours),
        teammates=listing(map(board.player, board.teammates(seat))),
    )
