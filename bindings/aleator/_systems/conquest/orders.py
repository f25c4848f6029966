"""The forms of a player's orders. Whether he can carry them out is for the rules to say."""

import re
from collections import Counter
from typing import NamedTuple, cast

from aleator._errors import quoted
from aleator._render.text import listing
from aleator._scenario.values import MAX_NAME_LENGTH, squash
from aleator._systems.ars.races import stem
from aleator._systems.common.grammar import NUMBER, Grammar, Names, OrderError, amount
from aleator._systems.conquest import core
from aleator._systems.conquest.board import NOBODY, Board
from aleator._systems.conquest.shapes import Order

_ALL = re.compile(
    r"(?:all|everyone|everybody|everything|the rest"
    r"|(?:all )?(?:of )?(?:the |my |his |her |their )?(?:whole |entire )?(?:army|men|troops))",
    re.I,
)
_DUELS: dict[str, core.ArsDuel] = {
    "no": "chance",
    "yes": "agreed",
    "duel": "agreed",
    "champions": "champions",
}
_SOLDIERS = {"", "man", "soldier", "troop", "unit", "warrior", "moreman", "moretroop", "moresoldier"}
_IN = r" (?:in|at|to|around|round|on) "
_DUEL = r"(?:,? (?:and |with |by )?(?:offer )?(?:a )?(?P<duel>duel|champions))?"
_TERMS = r"(?: ?(?::|(?=\()) ?<terms>)?"
_GOLD = r"(?: ?(?:gold|gp|g))?"
_CLOSED = r"(?:without|with no|no|not) (?:any )?(?:military )?access"


class Sender(NamedTuple):
    board: Board
    seat: int

    def place(self, name: str) -> int:
        if (
            squash(name) in {"mycapital", "thecapital", "capital", "home"}
            and self.board.places.get(name) is None
        ):
            return self.board.game["players"][self.seat]["capital"]
        return self.board.places[re.sub(r"(?i)^(?:the )?lands? (?:a?round|of|outside) ", "", name)]

    def soldiers(self, text: str) -> int | None:
        """The number in "500", "500 men" or "500 dwarfs"."""
        found = re.fullmatch(rf"({NUMBER}) ?([^\W\d].*)?", text, re.I)
        race = self.board.race(self.seat)["name"]
        if found and stem(found[2] or "") not in _SOLDIERS and not stem(race).endswith(stem(found[2])):
            raise OrderError(f"his troops are {race.replace('-', ' ')}; write {quoted(found[1] + ' men')}")
        return amount(found[1]) if found else None

    def characters(self) -> Names[int]:
        own = [character for _, character in self.board.characters(self.seat)]
        known = {self.board.named(character): character["id"] for character in own}
        for title, is_general in (("leader", False), ("general", True)):
            if len(holders := [each["id"] for each in own if each["is_general"] == is_general]) == 1:
                known |= {title: holders[0], f"my {title}": holders[0]}
        surnames = Counter(name.split()[-1] for name in known)
        known = {
            name.split()[-1]: each for name, each in known.items() if surnames[name.split()[-1]] == 1
        } | known
        return Names("character of his", known)

    def force(self, text: str) -> Order:
        """Men and characters, such as "500 men and Count Otto"."""
        characters = self.characters()
        if (alone := characters.get(text)) is not None:
            return {"men": 0, "characters": [alone]}
        counts, going = [], set()
        for part in re.split(r"(?i),? (?:and|with|plus|led by|under|\+|&) |, (?!\d{3}\b)", text):
            if _ALL.fullmatch(part):
                counts.append(core.EVERYONE)
            elif (count := self.soldiers(part)) is not None:
                counts.append(count)
            else:
                going.add(characters[part])
        if len(counts) > 1:
            raise OrderError("it gives two numbers of men; give one")
        return {"men": sum(counts), "characters": sorted(going)}

    def origin(self, to: int, may_be_there: bool) -> int:
        """Where an order starts, if it does not say."""
        camps = self.board.camps(self.seat)
        if may_be_there and to in camps:
            return to
        near = [at for at in camps if at in self.board.neighbours(to)]
        if len(near) == 1:
            return near[0]
        if near:
            raise OrderError(
                f"say where from: add {listing((f'from {self.board.place(at)}' for at in near), 'or')}"
            )
        raise OrderError(f"he has no army next to {self.board.place(to)}; move one nearer first")


GRAMMAR: Grammar[list[Order]] = Grammar()


def for_core(order: Order) -> core.Order:
    """The core takes no words."""
    return cast(core.Order, {key: value for key, value in order.items() if key not in {"name", "terms"}})


def checked_name(name: str | None) -> str | None:
    if name and re.search(
        r"(?i)(?:;|, (?:and|then|in|at)\b)|^(?:and|with|to|for|who|in|at|from|called|named)\b"
        r"|^[\d+&]|\b(?:\d+ men|if|unless)\b",
        name,
    ):
        raise OrderError(
            f"{quoted(name)} looks like another order, and not a name; give it a line of its own"
        )
    if name and len(name) > MAX_NAME_LENGTH // 2:
        raise OrderError(f"the name is too long; use at most {MAX_NAME_LENGTH // 2} characters")
    return name and name.strip("\"',")


@GRAMMAR.form(
    "capital at Fallow", r"(?:(?:move|change|set|new) )?(?:my |the )?capital(?: to| is| at|:)? <at>"
)
def _capital(sender: Sender, at: str) -> list[Order]:
    return [{"verb": "capital", "at": sender.place(at)}]


_HIRE = r"(?:hire|recruit|buy|appoint|crown|name|new) (?:an? )?(?:new )?"
_NAMED = r",? (?:named |called )?<name>"


@GRAMMAR.form(
    "hire a general in Oldbridge named Ulric",
    rf"{_HIRE}general{_IN}<at>,? (?:named|called) <name>",
    rf"{_HIRE}general(?:{_NAMED})??,?{_IN}<at>",
)
def _general(sender: Sender, at: str, name: str | None = None) -> list[Order]:
    return [{"verb": "general", "at": sender.place(at), "name": checked_name(name)}]


_LEADER = r"(?:faction leader|leader|heir|council member)"


@GRAMMAR.form(
    "new leader in Oldbridge named Otto II",
    rf"{_HIRE}{_LEADER}{_IN}<at>,? (?:named|called) <name>",
    rf"{_HIRE}{_LEADER}:?(?:{_NAMED})??(?:,?{_IN}<at>)?",
)
def _heir(sender: Sender, at: str | None = None, name: str | None = None) -> list[Order]:
    capital, held = sender.place("my capital"), sender.board.holdings(sender.seat)
    usual = capital if capital in held or not held else held[0]
    return [{"verb": "heir", "at": sender.place(at) if at else usual, "name": checked_name(name)}]


@GRAMMAR.form(
    "recruit 500 men in Oldbridge",
    rf"(?:recruit|raise|levy|hire|buy|train):? (?P<count>\d.*?){_IN}<at>",
    rf"(?:recruit|raise|levy|train){_IN}<at>[:,]? (?P<count>\d.*)",
)
def _recruit(sender: Sender, count: str, at: str) -> list[Order]:
    if (men := sender.soldiers(count)) is None:
        raise OrderError(f"{quoted(count)} is not a number of men; write it like 500 men")
    return [{"verb": "recruit", "at": sender.place(at), "men": men}]


@GRAMMAR.form("disband 200 men in Oldbridge", r"(?:disband|dismiss) <force> (?:in|at|from) <at>")
def _disband(sender: Sender, force: str, at: str) -> list[Order]:
    going = sender.force(force)
    if going["characters"]:
        raise OrderError("only men can be disbanded; leave the characters out")
    return [{"verb": "disband", "at": sender.place(at), **going}]


_MOVE = r"(?:move|march|send|sail|ship):?"
_TO = r" (?:to|into|->|\u2192) "


@GRAMMAR.form(
    "move 500 men and Ulric from Oldbridge to Fallow",
    rf"{_MOVE} (?:<force> )??from <at>{_TO}<to> with <company>",
    rf"{_MOVE} (?:<force> )??from <at>{_TO}<to>",
    rf"{_MOVE} (?:<force> )??(?:to|into) <to> from <at>",
    rf"{_MOVE} <force> (?:in|at) <at>{_TO}<to>",
    rf"{_MOVE} <force>{_TO}<to>",
)
def _move(sender: Sender, to: str, at: str = "", force: str = "", company: str = "") -> list[Order]:
    end = sender.place(to)
    going = sender.force(" and ".join(filter(None, [force, company])) or "all")
    return [{"verb": "move", "at": sender.place(at) if at else sender.origin(end, False), "to": end, **going}]


_ATTACK = (
    r"(?:(?:declare (?:an? )?)?(?:land )?attack(?: on)?|invade|assault|storm|besiege|claim|take|relieve):?"
)


@GRAMMAR.form(
    "attack Fallow from Oldbridge with 500 men",
    rf"{_ATTACK} <to> from <at>,? (?:with|using) <force>{_DUEL}",
    rf"{_ATTACK} <to> (?:with|using) <force> (?:from|in) <at>{_DUEL}",
    rf"{_ATTACK} <to>(?: from <at>)? \(<force>\){_DUEL}",
    rf"{_ATTACK} <to> from <at>{_DUEL}",
    rf"{_ATTACK} <to> (?:with|using) <force>{_DUEL}",
    rf"{_ATTACK} <to>{_DUEL}",
    rf"sally(?: forth| out)? (?:from|at|of) <to>(?: with <force>)?{_DUEL}",
)
def _attack(sender: Sender, to: str, at: str = "", force: str = "all", duel: str = "") -> list[Order]:
    target = sender.place(to)
    start = sender.place(at) if at else sender.origin(target, True)
    return [
        {
            "verb": "attack",
            "at": start,
            "to": target,
            "duel": _DUELS[duel.lower() or "no"],
            **sender.force(force),
        }
    ]


def works_order(verb: core.Verb, at: int, work: "core.Work | int") -> Order:
    return (
        {"verb": verb, "at": at, "work": work}
        if isinstance(work, str)
        else {"verb": verb, "at": at, "own": work}
    )


def _works_order(verb: core.Verb, *words: str) -> None:
    @GRAMMAR.form(
        f"{verb} walls in Oldbridge",
        rf"(?:{'|'.join([verb, *words])}):? (?:an? |some |the |my )?<work>(?:{_IN}| of )<at>",
    )
    def read(sender: Sender, work: str, at: str) -> list[Order]:
        return [works_order(verb, sender.place(at), sender.board.works[work])]


_works_order("build", "dig", "plant", "erect", "construct", "place")
_works_order("repair", "rebuild", "mend", "fix")
_works_order("raze", "demolish", "destroy", "pull down")

_STANCES: dict[str, core.Stance] = {
    "stand": "stand",
    "fight": "stand",
    "defend": "stand",
    "strike": "strike",
    "shelter": "shelter",
}
_STANCES |= {"hold up": "shelter", "hold": "stand", "withdraw": "withdraw", "retreat": "withdraw"}


@GRAMMAR.form(
    "if attacked in Oldbridge: stand, strike, shelter, or withdraw to Fallow",
    rf"(?:if|when) attacked{_IN}<at>[:,]? (?:then )?(?P<stance>{'|'.join(_STANCES)})(?: first)?(?: to <to>)?",
)
def _stance(sender: Sender, at: str, stance: str, to: str = "") -> list[Order]:
    order: Order = {"verb": "stance", "at": sender.place(at), "stance": _STANCES[stance.lower()]}
    return [order, *(_fallback(sender, at, to) if to else [])]


@GRAMMAR.form(
    "if beaten in Oldbridge, retreat to Fallow",
    rf"(?:if|when) (?:beaten|defeated){_IN}<at>[:,]? (?:then )?(?:retreat|fall back|withdraw) to <to>",
)
def _fallback(sender: Sender, at: str, to: str) -> list[Order]:
    is_open = squash(to) in {"thecastle", "castle", "anywhere"} and sender.board.places.get(to) is None
    return [{"verb": "fallback", "at": sender.place(at), "to": NOBODY if is_open else sender.place(to)}]


@GRAMMAR.form("duels yes, no, or champions", r"duels?:? (?P<answer>yes|no|champions)")
def _duels(_sender: Sender, answer: str) -> list[Order]:
    return [{"verb": "duels", "duel": _DUELS[answer.lower()]}]


@GRAMMAR.form(
    "ally with Hilda: our terms",
    rf"(?:ally|(?:(?:make|offer|propose|request|form) (?:an )?)?alliance) (?:with |to )?<other>"
    rf"(?P<closed>,? {_CLOSED})?{_TERMS}",
)
@GRAMMAR.form(
    "accept Hilda's alliance",
    r"(?P<accept>accept) (?:the |an )?(?:alliance (?:with|from|of) )?<other>(?:'s(?: alliance)?(?: offer| request)?)?"
    rf"(?P<closed>,? {_CLOSED})?{_TERMS}",
)
def _ally(sender: Sender, other: str, accept: str = "", closed: str = "", terms: str = "") -> list[Order]:
    access = not re.search(_CLOSED, closed + terms, re.I)
    verb: core.Verb = "accept" if accept else "ally"
    return [{"verb": verb, "other": sender.board.players[other], "access": access, "terms": terms}]


@GRAMMAR.form(
    "trade with Hilda: iron for grain",
    r"(?:trade|swap|exchange) (?:\d+ |two )?(?:land )?attacks?(?: actions?)?"
    r" for (?:\d+ |an? |one )?(?:more |extra )?military(?: actions?)?",
    rf"(?:accept |declare (?:a )?)?trade (?:<goods> )??(?:with|from) <other>{_TERMS}",
)
def _trade(sender: Sender, other: str = "", goods: str = "", terms: str = "") -> list[Order]:
    """Actions are traded whenever they are needed, so that takes no order."""
    return [{"verb": "trade", "other": sender.board.players[other], "terms": terms or goods}] if other else []


def _dealing(verb: core.Verb, example: str, *patterns: str) -> None:
    @GRAMMAR.form(example, *patterns)
    def read(sender: Sender, other: str, gold: str = "0", at: str = "", terms: str = "") -> list[Order]:
        seat, money = sender.board.players[other], amount(gold, core.MAX_GOLD) * core.GOLD_PIECE
        return [{"verb": verb, "other": seat, "gold": money, "at": sender.place(at) if at else NOBODY}]


_EACH_TURN = r" (?:a|per|each|every) turn"
_dealing(
    "annul",
    "break ties with Hilda",
    rf"(?:break|annul|end|cancel) (?:ties |(?:the |my |our )?alliance )?with <other>{_TERMS}",
)
_dealing(
    "embargo",
    "end trade with Hilda",
    r"(?:break|end|cancel|stop) (?:the |my |our )?(?:trade|trading) with <other>",
)
_dealing("betray", "betray Hilda", r"(?:betray|backstab) <other>")
_dealing(
    "fee",
    "pay Hilda 100 gold a turn",
    rf"pay <other> <#gold>{_GOLD}{_EACH_TURN}",
    rf"pay <#gold>{_GOLD}{_EACH_TURN} to <other>",
    rf"pay <#gold>{_GOLD} to <other>{_EACH_TURN}",
    r"stop paying <other>",
)
_dealing(
    "give",
    "give 100 gold to Hilda",
    rf"(?:give|pay|send) <#gold>{_GOLD} to <other>",
    rf"(?:give|pay|send) <other> <#gold>{_GOLD}",
)
_dealing(
    "grant", "grant 500 gold to Hilda", rf"grant <#gold>{_GOLD} to <other>", rf"grant <other> <#gold>{_GOLD}"
)
_dealing("assign", "assign Oldbridge to Hilda", r"assign <at> to <other>")
_dealing("exile", "exile Hilda to Fallow", r"(?:exile|banish) <other> to <at>")
_dealing("elect", "elect Hilda", r"(?:elect|vote for|vote) <other>")


@GRAMMAR.form("rebel", r"(?:rebel|revolt)(?: against <leader>)?", r"overthrow <leader>")
def _rebel(sender: Sender, leader: str = "") -> list[Order]:
    head = sender.board.team(sender.seat)["head"]
    if leader and squash(leader) not in {"theleader", "myleader"} and sender.board.players[leader] != head:
        raise OrderError(f"he can rebel only against his own leader, {sender.board.player(head)}")
    return [{"verb": "rebel"}]


@GRAMMAR.form("peace", r"(?:declare |agree to |accept )?(?:world )?(?:peace|truce)")
def _peace(_sender: Sender) -> list[Order]:
    return [{"verb": "peace"}]


@GRAMMAR.form("other: search the Barrows for a magic sword", r"other ?: ?<deed>")
def _scheme(_sender: Sender, deed: str) -> list[Order]:
    return [{"verb": "scheme", "terms": deed}]
