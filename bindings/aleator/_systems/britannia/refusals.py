"""The core's refusals in words: why an order is refused, and what would work."""

from aleator._systems.britannia import core
from aleator._systems.britannia.board import NONE, Board

_WHY: dict[core.Fault, str] = {
    "none_due": "that is more than the {nation} have left to place; {due}",
    "no_leader_due": "the {nation} have no leader to place; leave him out",
    "not_held": "the {nation} do not hold {place}; {instead}",
    "leader_barred": "this leader may not start in {place}; {instead}",
    "not_a_ruin": "one army replaces each Roman fort that stood at the end; {instead}",
    "no_emigration": "the {nation} cannot go to Brittany now; leave this out",
    "too_many_emigrants": "at most {number} armies a turn go to Brittany; send fewer",
    "not_a_port": "nobody sails for Brittany from {place}; {instead}",
    "none_to_disband": "the {nation} have no army in {place}, and send none; name another place",
    "too_few": "the {nation} have {number} of those left to move in {place}; their armies before any move are: {forces}",
    "leader_elsewhere": "{leader}; leave him out",
    "leader_alone": "the leader would be left alone in {place}; leave an army with him",
    "not_adjacent": "there is no way on from {place}; {reach}",
    "too_far": "it is too far for a move of {number}, in which a sea counts as an area; {reach}",
    "difficult": "{place} is difficult terrain, which ends a move unless a leader goes along; {reach}",
    "strait": "the strait to {place} ends a move unless a leader goes along; {reach}",
    "wide_strait": "an Irish strait takes the whole move, so start at one end and stop at the other; {reach}",
    "refuge_ends": "entering {place} ends a move; {reach}",
    "refuge_closed": "the {nation} may not enter {place} now; {reach}",
    "no_boats": "the {nation} have no Boats in {place} this turn; {reach}",
    "second_sea": "Boats cross only one sea, and {place} would be a second; {reach}",
    "no_landing": "the {nation} may never land in {place}; {reach}",
    "ends_at_sea": "a move cannot end in {place}: only raiders go back to sea, after their battle; {reach}",
    "goes_back": "they are already in {place}; armies that stay need no order",
    "subject_attacks": "the {nation} are subjects of Rome, and cannot attack {place}; {reach}",
    "attacks_subject": "{place} is a subject's, so Romans may pass through but not stop; {reach}",
    "outside_invasion": "the second half of this invasion cannot go to {place}; {reach}",
    "no_raiders": 'the {nation} in {place} cannot make this raid now; write "move", and they will stay there',
    "never_raids": 'the {nation} may never raid {place}; write "move", and they will stay there',
    "overrun": "to pass through {place}, {number} armies must stop there; send more, or go round it",
    "overstacked": "at most {number} armies may stand in {place}{large}; put fewer there",
}


def explain(board: Board, refusal: core.Explained) -> str:
    place, others = refusal["subject"], refusal["others"]
    return _WHY[refusal["fault"]].format(
        nation=board.nation(board.mover),
        place="" if place == NONE else board.the(place),
        number=refusal["limit"],
        forces=board.forces(board.mover) or "none",
        due=f"this turn they get {board.due()}" if board.due() else "they get none now",
        instead=f"use {board.places(others, 'or')}" if others else "there is nowhere for it",
        reach=f"these armies can reach {board.places(others)}" if others else "these armies cannot move now",
        leader="there is no leader who has yet to move"
        if place == NONE
        else f"the leader is in {board.the(place)}",
        large=f", since the nation's one larger stack is in {board.places(others)}" if others else "",
    )
