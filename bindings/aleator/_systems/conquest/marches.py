"""Reads who goes where, from a loosely worded move or attack."""

import re
from collections.abc import Sequence

from aleator._errors import quoted
from aleator._systems.ars.races import BUILT_IN, built_in, stem
from aleator._systems.common.grammar import OrderError
from aleator._systems.conquest import core
from aleator._systems.conquest.board import NOBODY
from aleator._systems.conquest.shapes import Order
from aleator._systems.conquest.words import GOING, Said

_ANY_RACES = {"warrior", "high", "dark", "wood", "king", "count", "of", "kingdom"}
_NOT_SOLDIERS = re.compile(r"(?i)(?:ship|boat|envoy|diplomat|messenger|regiment|group|day)s?|armies|x")


def attack(said: Said) -> list[Order]:
    duel: core.ArsDuel = (
        "champions" if said.mentions("champions") else "agreed" if said.has("duel") else "chance"
    )
    said.take_all("unwilling")
    order = _march(said, "attack")
    target = said.board.game["territories"][order["to"]]
    for at in said.where("player"):
        if not said.before(at).is_a("with") and said.words[at].senses["player"] in (
            target["owner"],
            target["lands"],
        ):
            said.take(at, "player")
    return [{**order, "duel": duel}]


def move(said: Said) -> list[Order]:
    if not said.has("count", "half", "all", "character") and (said.has("reinforce") or not said.is_known()):
        said.faults.append("say who goes")
    if not (said.has("to", "for", "reinforce", "from") or said.is_known()):
        said.faults.append('if this is a move, write "to" before the place')
    return [_march(said, "move")]


def disband(said: Said) -> list[Order]:
    at = said.place()
    if not said.has("count", "half", "all"):
        raise OrderError("say how many men")
    return [{"verb": "disband", "at": at, "men": _men(said, at, []), "characters": []}]


def races_called(word: str) -> set[str]:
    """Several are called "elves", and players cut names short."""
    short = stem(word)
    return {
        race
        for race in BUILT_IN
        if short not in _ANY_RACES
        and (short in map(stem, [race, *race.split("-")]) or (len(short) > 3 and race.startswith(short)))
    } | {race["name"] for race in [built_in(word)] if race}


def soldiers(said: Said, at: int) -> int:
    """Troops may have any nickname, but not that of another race."""
    own, word = said.board.race(said.sender.seat)["name"], said.words[at + 1 :][:1]
    for noun in word:
        races = races_called(noun.text)
        if (
            _NOT_SOLDIERS.fullmatch(noun.text)
            or noun.is_a("general", "work")
            or (races and not races & {own, "men"})
        ):
            said.faults.append(f"his troops are {own.replace('-', ' ')}, and not {quoted(noun.text)}")
    return int(said.take(at, "count"))


def _march(said: Said, verb: core.Verb) -> Order:
    behind = _left_behind(said)
    named = {at: said.take(at, "character") for at in said.where("character")}
    kept = {each for at, each in named.items() if at in behind}
    going = set(named.values()) - kept
    camps = {each["id"]: at for at, each in said.board.characters(said.sender.seat)}
    start, end = _ends(said, verb, behind)
    if start == NOBODY:
        start = camps[min(going)] if going else said.sender.origin(end, verb == "attack")

    has_size = said.has("half") or any(at not in behind for at in said.where("count"))
    if not (has_size or behind or said.has("all")):
        escorts = [*said.where("with"), *(at for at in named if "'s" in said.words[at].text)]
        if any(said.after(at).text and not said.after(at).senses for at in escorts):
            said.faults.append("say how many men go")
        if said.has("alone") or (verb == "move" and going):
            if not (said.has("alone") or said.is_known()):
                said.faults.append("say how many men go too")
            return {"verb": verb, "at": start, "to": end, "men": 0, "characters": sorted(going)}
    if kept and not has_size:
        going = {each for each, at in camps.items() if at == start} - kept
    men = _men(said, start, behind)
    return {
        "verb": verb,
        "at": start,
        "to": end,
        "men": men,
        "characters": [] if men == core.EVERYONE else sorted(going),
    }


def _left_behind(said: Said) -> list[int]:
    """These words follow "leaving", up to the next part of the order."""
    behind = []
    for start in said.where("leave"):
        said.take(start, "leave")
        own = []
        for at, word in enumerate(said.words[start + 1 :], start + 1):
            is_next = word.is_a("to") and said.after(at).is_a("place")
            if is_next or word.is_a("attack", "from", "with", *GOING) or word.text in ",;.!":
                break
            own.append(at)
        is_the_rest = said.has("count", "half") and any(said.words[at].text.lower() == "rest" for at in own)
        if not is_the_rest and not any(said.words[at].is_a("count", "half", "character") for at in own):
            said.faults.append("say how many stay behind")
        behind += own
    return behind


def _ends(said: Said, verb: core.Verb, behind: Sequence[int]) -> tuple[int, int]:
    """A place after "in", or before the verb, is where the army is, if there is another to go to."""
    starts, ends, either = list[int](), list[int](), list[int]()
    for at in (places := said.where("place")):
        before, after = said.before(at), said.after(at)
        points_on = after.is_a("to", "for") and said.after(said.words.index(after)).is_a("place")
        leads = after.is_a("all") or points_on or _is_quarters(said, at)
        is_left = before.text.lower().startswith(("evacuat", "quit"))
        leads |= (
            said.owns(at)
            and any(word.is_a("attack", *GOING) for word in said.words[at + 1 : at + 3])
            and at == places[0] != places[-1]
        )
        is_goal = before.is_a("to") or (before.is_a("attack") and after.text != "->")
        is_start = at in behind or before.is_a("from") or is_left or (leads and not is_goal)
        (starts if is_start else either if before.is_a("in") else ends).append(said.take(at, "place"))
    (starts if ends or verb == "move" else ends).extend(either)
    if verb == "move" and not ends and len(starts) == 2 and either[-1:] == starts[-1:]:
        ends.append(starts.pop())
    if not ends and said.mentions("claim(?:s|ing)?") and said.mentions("lands?|capital|home"):
        ends.append(said.sender.place("my capital"))
    if not ends:
        raise OrderError("say where to")
    return said.one(starts, "where from", NOBODY), said.one(ends, "where to")


def _is_quarters(said: Said, at: int) -> bool:
    """In "400 of the Fallow troops", it is where they are."""
    return (
        at > 1 and [word.text.lower() for word in said.words[at - 2 : at]] == ["of", "the"] and said.owns(at)
    )


def _men(said: Said, camp: int, behind: Sequence[int]) -> int:
    """Halves and remainders are of the army as the turn began."""
    there = sum(army["men"] for at, army in said.board.armies(said.sender.seat) if at == camp)
    sizes: dict[bool, list[int]] = {False: [], True: []}
    for at in said.where("count", "half"):
        is_half = said.words[at].is_a("half") and said.take(at, "half")
        sizes[at in behind].append(there // 2 if is_half else soldiers(said, at))
    if sizes[False][1:]:
        said.faults.append("it gives two numbers of men; give one")
    left = said.one(sizes[True], "how many stay", 0)
    men: int = said.one(sizes[False][:1], "how many men", there - left if behind else core.EVERYONE)
    if left and not 0 < men <= there - left:
        said.faults.append(f"he has {there:,} men there, so {left:,} cannot stay behind")
    return men
