"""Players' lines, read into moves and standing answers."""

import re
from functools import cached_property
from typing import TypeAlias

from aleator._errors import quoted
from aleator._results.shapes import SIDES
from aleator._scenario.values import squash
from aleator._systems.britannia import core
from aleator._systems.britannia.board import NONE, Board
from aleator._systems.britannia.places import bits
from aleator._systems.common.grammar import Grammar, Names, OrderError, amount

_WORDS = {"a": 1, "an": 1} | {
    word: count
    for count, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_PIECE = re.compile(rf"(\d+|(?:{'|'.join(_WORDS)})\b) ?x? ?(.*)", re.I)
_ARMY = re.compile(r"(?:new )?(?:|army|armies|infantry|legions?|raiders?|units?)", re.I)
_AND = re.compile(r" ?(?:,? \b(?:and|with|led by|then|or)\b |[,+&]) ?", re.I)
_CLAUSES = re.compile(r"(?:^| )(from|to|into|via|through|with|led by) ", re.I)
_ROLES = {"into": "to", "through": "via", "led by": "with"}
_NUMBER = rf"(\d+|{'|'.join(_WORDS)})"
_RETREAT_TERMS = {
    "outnumbered": r"(?:when |if )?outnumbered",
    "at": rf"(?:(?:when |if )?(?:down|reduced) to|at) {_NUMBER}(?: arm(?:y|ies))?(?: left)?",
    "after": rf"after {_NUMBER} rounds?|after round {_NUMBER}",
    "now": r"at once|always|immediately",
    "leave": rf"leaving {_NUMBER}(?: arm(?:y|ies))?(?: behind)?",
    "attacker": r"(?:when|if) attacking|as (?:the )?attacker",
    "defender": r"(?:when|if) (?:defending|attacked)|as (?:the )?defender",
}


Instruction: TypeAlias = list[core.Order] | core.Answers
"""A line gives orders for this phase, or changes standing answers."""


class Sender:
    """A player, speaking for one of his nations or for all."""

    def __init__(self, board: Board, seat: int, nation: int | None) -> None:
        self.board, self.seat, self.nation = board, seat, nation

    @cached_property
    def places(self) -> Names[int]:
        named = {place["name"]: at for at, place in enumerate(self.board.setting["places"])}
        short = {name.split()[-1]: at for name, at in named.items() if name.endswith(" Channel")}
        return Names("place", short | named)

    @cached_property
    def nations(self) -> Names[int]:
        return Names.numbered("nation", (nation["name"] for nation in self.board.setting["nations"]))

    def speaks_for(self) -> list[int]:
        return self.board.nations_of(self.seat) if self.nation is None else [self.nation]

    @property
    def is_ahead(self) -> bool:
        """If so, its moves are kept as words, and judged when its turn comes."""
        return self.nation not in {None, self.board.mover}

    def mover(self) -> int:
        board = self.board
        if self.nation is not None:
            return self.nation
        if board.mover not in self.speaks_for():
            raise OrderError(
                f"it is {board.player(board.seat_of(board.mover))}'s move, with the {board.nation(board.mover)};"
                f' to send moves ahead of their turn, put a line such as "{board.nation(self.speaks_for()[-1])}:" above them'
            )
        return board.mover

    def force(self, text: str) -> core.Order:
        """This reads a force such as "2 armies, 1 cavalry and Arthur"."""
        found: core.Order = {"host": [0, 0], "all": False, "leader": False}
        if re.search(r"(?i)\bor\b", text):
            raise OrderError(f"{quoted(text)} gives a choice; give one number")
        for part in filter(None, _AND.split(text.strip())):
            piece = _PIECE.fullmatch(part)
            if whole := re.fullmatch(r"(?i)all(?: (?:my |the )?(.+))?|everyone|everything|the rest", part):
                if self._kind(whole[1] or ""):
                    raise OrderError("give the number of cavalry")
                found["all"] = True
            elif piece:
                found["host"][self._kind(piece[2])] += _count(piece[1])
            elif self._is_leader(part):
                found["leader"] = True
            else:
                raise OrderError(
                    f'{quoted(part)} is no number of armies, nor this nation\'s leader; write it like "2 armies"'
                )
        return found

    def _kind(self, words: str) -> int:
        if re.fullmatch(r"(?i)cav(?:alry)?(?: arm(?:y|ies))?", words):
            return 1
        nation = self.nations.get(re.sub(r"(?i) (?:arm(?:y|ies)|raiders?)$", "", words))
        if _ARMY.fullmatch(words) or nation == self.mover():
            return 0
        raise OrderError(
            f'the {self.board.nation(self.mover())} have no {quoted(words)}; write "armies" or "cavalry"'
        )

    def _is_leader(self, words: str) -> bool:
        if re.fullmatch(r"(?i)(?:the |my |their )?leader", words):
            return True
        leader = Names.numbered("leader", self.board.setting["leaders"]).get(words)
        game = self.board.game
        leading = {game["nations"][self.mover()]["leader"], game["due"]["leader"]}
        if leader is not None and leader not in leading and not self.is_ahead:
            raise OrderError(
                f"{self.board.leader(leader)} does not lead the {self.board.nation(self.mover())} now; leave him out"
            )
        return leader is not None


def _count(word: str) -> int:
    return _WORDS.get(word.lower()) or amount(word, core.MAX_PIECES)


GRAMMAR: Grammar[Instruction] = Grammar()


@GRAMMAR.form("place 1 in Kent", r"(?:place|put|add|raise|deploy) <what> (?:in|at|on|to) <where>")
def _place(sender: Sender, what: str, where: str) -> Instruction:
    sender.mover()
    force = sender.force(what)
    if not sender.is_ahead and force.pop("all"):
        force["host"] = sender.board.game["due"]["host"]
        if not any(force["host"]) and not force["leader"]:
            raise OrderError("they have no new armies to place now; leave this line out")
    return [force | {"verb": "place", "to": sender.places[name]} for name in _AND.split(where)]


@GRAMMAR.form(
    "send 1 from Devon to Brittany",
    r"(?:send|move|remove) <what> (?:from|in) <where> to brittany",
    r"(?:send|move) <what> to brittany from <where>",
)
def _emigrate(sender: Sender, what: str, where: str) -> Instruction:
    sender.mover()
    return [_plain_armies(sender, what) | {"verb": "emigrate", "from": sender.places[where]}]


@GRAMMAR.form("disband 1 in Kent", r"(?:disband|remove) <what> (?:in|from|at) <where>")
def _disband(sender: Sender, what: str, where: str) -> Instruction:
    sender.mover()
    return [_plain_armies(sender, what) | {"verb": "disband", "from": sender.places[where]}]


def _plain_armies(sender: Sender, what: str) -> core.Order:
    force = sender.force(what)
    if force["all"] or force["leader"] or force["host"][1] or not force["host"][0]:
        raise OrderError(f"{quoted(what)} will not do here; give a number of armies")
    return force


@GRAMMAR.form("raid Kent with 2 from the English Channel", r"(?P<verb>raid) <rest>")
@GRAMMAR.form(
    "move 2 from Kent to Essex via Sussex",
    r"(?P<verb>move|march|send|sail|land|attack|invade) <rest>",
    r"(?P<rest>\d+ .*\bto .+)",
)
def _move(sender: Sender, rest: str, verb: str = "move") -> Instruction:
    sender.mover()
    verb = verb.lower()
    first, *others = _CLAUSES.split(re.sub(r"(?i) (?:in|at) ", " to ", rest) if verb == "land" else rest)
    clauses: dict[str, list[str]] = {"from": [], "to": [], "via": [], "with": []}
    is_target = verb in {"attack", "invade", "raid"} and not any(
        word.lower() in {"to", "into"} for word in others[::2]
    )
    clauses["to" if is_target else "with"] += [first] * bool(first)
    for word, words in zip(others[::2], others[1::2], strict=True):
        clauses[_ROLES.get(word.lower(), word.lower())].append(words.strip(" ,"))
    if len(clauses["from"]) != 1 or not clauses["to"] or not clauses["with"]:
        raise OrderError('say how many move, from where and to where, like "move 2 from Kent to Essex"')
    force = sender.force(", ".join(clauses["with"]))
    if not force["all"] and not any(force["host"]):
        raise OrderError(
            'at least one army must move; write it like "move 1 from Kent to Essex with the leader"'
        )
    *passed, end = clauses["to"]
    via = bits(sender.places[name] for words in passed + clauses["via"] for name in _AND.split(words))
    route: core.Order = {"from": sender.places[clauses["from"][0]], "to": sender.places[end], "via": via}
    return [force | route | {"verb": "raid" if verb == "raid" else "move"}]


@GRAMMAR.form(
    "move 2 from Kent to Essex",
    r"(?:move )?<#count> (?!from )<start> to <rest>",
    r"(?:from )?<start> to <rest>[:,]? x?(?P<count>\d+)",
)
def _move_tersely(sender: Sender, count: str, start: str, rest: str) -> Instruction:
    sender.mover()
    return _move(sender, f"{count} from {sender.board.place(sender.places[start])} to {rest}")


@GRAMMAR.form("no moves", r"no moves?|stay(?: put)?|stand(?: fast)?|hold|wait|pass|done")
def _stay(sender: Sender) -> Instruction:
    sender.mover()
    return []


@GRAMMAR.form(
    "never retreat from Kent",
    r"(?:never|do not|don't|no) retreats?(?: <rest>)?",
    r"(?:hold|fight to the (?:end|death) (?:in|at)) <where>",
)
def _hold(sender: Sender, rest: str = "", where: str = "") -> Instruction:
    return _retreat(sender, f"from {where}" if where else rest, never=True)


@GRAMMAR.form("retreat from Kent to Essex when outnumbered", r"(?:retreat|withdraw)(?: <rest>)?")
def _retreat(sender: Sender, rest: str = "", *, never: bool = False) -> Instruction:
    terms: dict[str, int] = {}
    if re.search(r"(?i)\band (?:when |if )?(?:outnumbered|down|reduced|after)\b", rest):
        raise OrderError('any one condition is enough for a retreat; join them with "or"')
    for name, pattern in _RETREAT_TERMS.items():
        if found := re.search(rf"(?:\b(?:or|and) )?\b(?:{pattern})\b,?", rest, re.I):
            terms[name] = _count(next(filter(None, found.groups()), "1"))
            rest = rest.replace(found[0], " ")
    places = re.fullmatch(r"(?i)(?:(?:from|in) (.+?))?,? ?(?:\bto (.+))?", " ".join(rest.split()).strip(" ,"))
    retreat: core.Retreat = {
        "at": terms.get("at", 0),
        "after": terms.get("now", terms.get("after", 0)),
        "outnumbered": "outnumbered" in terms,
    }
    if places is None or never == any(retreat.values()):
        raise OrderError(
            'say when, like "retreat when outnumbered", "retreat from Kent to Essex when down to 1",'
            ' "retreat after 2 rounds leaving 1", "retreat at once when defending" or "never retreat"'
        )
    sides = [side for side in SIDES if side in terms]
    answer: core.RetreatAnswer = {
        "area": sender.places[places[1]] if places[1] else NONE,
        "side": sides[0] if len(sides) == 1 else None,
        "retreat": retreat | {"leave": terms.get("leave", 0)},
        "to": [sender.places[name] for name in _AND.split(places[2])] if places[2] else [],
    }

    return {"retreats": [answer]}


@GRAMMAR.form("never submit", r"(?P<never>never|do not|don't) submit(?: to (?:rome|the romans))?")
@GRAMMAR.form(
    "submit at 3 areas", r"submit(?: to (?:rome|the romans))?(?: (?:at|when down to) <#areas>(?: areas?)?)?"
)
def _submit(sender: Sender, areas: str = "", never: str = "") -> Instruction:
    most = max(map(sender.board.submits_at, sender.speaks_for()), default=0)
    if not most:
        able = [nation["name"] for nation in sender.board.setting["nations"] if nation["submits_at"]]
        raise OrderError(f"only these nations can submit: {', '.join(able) or 'none'}")
    count = 0 if never else amount(areas) if areas else most
    if count > most:
        raise OrderError(f"they may submit only when down to {most} areas; use {most} or fewer")
    return {"submits_at": count}


@GRAMMAR.form("vote for the Saxons", r"vote (?:for )?<whom>", r"abstain")
def _vote(sender: Sender, whom: str = "nobody") -> Instruction:
    return {"vote": NONE if whom.lower() in {"nobody", "no one", "none"} else sender.nations[whom]}


@GRAMMAR.form(
    "forget my answers",
    r"(?:forget|clear|cancel) (?:all )?(?:my |the |their )?(?:standing )?(?:answers|orders)",
)
def _forget(sender: Sender) -> Instruction:
    return {}


def addressed(heading: Sender, text: str) -> tuple[Sender, str]:
    """A nation's name heads the lines below it, or with a colon the rest of its own."""
    name, _, rest = text.partition(":")
    nation = heading.nations.get(re.sub(r"(?i) (?:moves|orders)$", "", name.strip(" .=-[]")))
    if nation is None:
        return heading, text
    if squash(name) in (squash(place["name"]) for place in heading.board.setting["places"]):
        raise OrderError(
            f'{quoted(name)} is a place; write "from {name}" in the order, or head it with a nation'
        )
    board = heading.board
    if board.seat_of(nation) != heading.seat:
        yours = ", ".join(map(board.nation, board.nations_of(heading.seat)))
        raise OrderError(
            f"the {board.nation(nation)} are {board.player(board.seat_of(nation))}'s; yours are: {yours}"
        )
    return Sender(board, heading.seat, nation), rest.strip()


def instructions(text: str, sender: Sender) -> list[Instruction]:
    text = re.sub(r" ?(?:-+>|=>|\u2192) ?", " to ", text)
    text = re.sub(r"(?i),? then(?= to )|[()]", "", text)
    # In "place 1 in Kent and 1 in Essex", the second order borrows the verb.
    if verb := re.match(r"(?i)(?:move|place) ", text):
        text = re.sub(
            r"(?i)( (?:to|in) [^\d,;]+?)(?:,? and|,) (?=\d+ (?:arm\w+ )?(?:from|in) )",
            rf"\1; {verb[0]}",
            text,
        )
    return [GRAMMAR.read(part.strip(), sender) for part in text.split(";") if part.strip()]
