"""Reads the GM's lines into free-form effects."""

import re
from typing import cast

from aleator._errors import ScenarioError
from aleator._scenario.values import squash
from aleator._systems.ars.scenario import Stats
from aleator._systems.common.grammar import NUMBER, Grammar, Names, OrderError, amount
from aleator._systems.conquest import core, seating
from aleator._systems.conquest.board import NOBODY, Board
from aleator._systems.conquest.orders import checked_name
from aleator._systems.conquest.shapes import Decree

GRAMMAR: Grammar[list[Decree]] = Grammar()

_CHANGE = rf"(?P<change>[+-] ?{NUMBER})"
_IN = r" (?:in|at) "
_WORDS = {"name", "line", "says", "witness", "renamed"}


def read(text: str, board: Board) -> list[Decree]:
    parts = [text] if re.match(r"(?i)(test|roll) ", text) else GRAMMAR.split(text)
    found = [decree for part in parts for decree in GRAMMAR.read(part, board)]
    if found[1:] and any(decree["effect"] in {"join", "retire"} or "renamed" in decree for decree in found):
        raise OrderError("a change of who plays needs a line of its own")
    return found


def for_core(decree: Decree) -> core.Decree:
    """The core takes no words."""
    return cast(core.Decree, {key: value for key, value in decree.items() if key not in _WORDS})


def _change(effect: core.Effect, change: str, unit: int = 1) -> Decree:
    size = amount(change[1:].strip(), core.most_decreed(effect) // unit) * unit
    return {"effect": effect, "amount": -size if change[0] == "-" else size}


def _player(board: Board, name: str) -> int:
    seat = board.players[name]
    if board.game["players"][seat]["is_out"]:
        raise OrderError(f"{board.player(seat)} is out of the game; name another player")
    return seat


def _anyone(board: Board, name: str) -> int:
    is_neutral = (
        squash(name) in {"neutral", "neutrals", "theneutrals", "nobody"} and board.players.get(name) is None
    )
    return NOBODY if is_neutral else _player(board, name)


def _character(board: Board, name: str) -> tuple[int, core.Character]:
    known = {}
    for seat in range(len(board.setting["seats"])):
        for _, character in board.characters(seat):
            known[board.named(character)] = seat, character
            if not character["is_general"]:
                known[f"{board.player(seat)}'s leader"] = seat, character
    return Names("character", known)[name]


@GRAMMAR.form("gold Otto +500", rf"gold:? <who> {_CHANGE}", rf"<who>:? {_CHANGE} gold")
def _gold(board: Board, who: str, change: str) -> list[Decree]:
    return [{"player": _player(board, who), **_change("gold", change, core.GOLD_PIECE)}]


@GRAMMAR.form("men Otto -200 in Oldbridge", rf"(?P<what>men):? <who> {_CHANGE}{_IN}<at>")
@GRAMMAR.form("morale Otto +1 in Oldbridge", rf"(?P<what>morale):? <who> {_CHANGE}{_IN}<at>")
def _army(board: Board, what: str, who: str, change: str, at: str) -> list[Decree]:
    effect = _change("men" if what.lower() == "men" else "morale", change)
    return [{**effect, "player": _anyone(board, who), "at": board.places[at]}]


@GRAMMAR.form("defence Oldbridge +2 for 2 turns", rf"defen[cs]e:? <at> {_CHANGE}(?: for <#turns> turns?)?")
def _defence(board: Board, at: str, change: str, turns: str = "0") -> list[Decree]:
    return [{"at": board.places[at], **_change("defence", change), "turns": amount(turns, core.MAX_TURNS)}]


@GRAMMAR.form("income Oldbridge -100", rf"income:? <at> {_CHANGE}")
def _income(board: Board, at: str, change: str) -> list[Decree]:
    return [{"at": board.places[at], **_change("income", change, core.GOLD_PIECE)}]


@GRAMMAR.form("hand Oldbridge to Otto", r"(?:hand|give) <at> to <who>")
def _owner(board: Board, at: str, who: str) -> list[Decree]:
    return [{"effect": "owner", "at": board.places[at], "player": _anyone(board, who)}]


@GRAMMAR.form("add walls in Oldbridge", rf"(?P<verb>add) (?:an? )?<work>{_IN}<at>")
@GRAMMAR.form("damage walls in Oldbridge", rf"(?P<verb>damage|destroy|remove) (?:the )?<work>{_IN}<at>")
def _work(board: Board, verb: str, work: str, at: str) -> list[Decree]:
    kind, place, verb = board.works[work], board.places[at], verb.lower()
    if not isinstance(kind, str):
        raise OrderError(
            f'players build and raze your own defences; for a gift, write "defence {board.place(place)} +1"'
        )
    built = board.work(place, kind)
    if verb != "add" and not built["built"]:
        raise OrderError(f"{board.place(place)} has no {kind}; add it first")
    damage = {"add": 0, "damage": built["damage"] + 1, "destroy": core.DESTROYED, "remove": core.REMOVED}[
        verb
    ]
    return [{"effect": "work", "at": place, "work": kind, "amount": damage}]


@GRAMMAR.form(
    "general Otto in Oldbridge named Ulric",
    rf"general:? (?:for )?<who>{_IN}<at>(?:,? (?:named|called) <name>)?",
)
def _general(board: Board, who: str, at: str, name: str | None = None) -> list[Decree]:
    return [
        {
            "effect": "general",
            "player": _player(board, who),
            "at": board.places[at],
            "name": checked_name(name),
        }
    ]


@GRAMMAR.form("kill Ulric", r"kill <name>")
def _kill(board: Board, name: str) -> list[Decree]:
    seat, character = _character(board, name)
    return [{"effect": "kill", "player": seat, "other": character["id"]}]


@GRAMMAR.form("stats Ulric: s 5, ward 4+", r"stats:? <name>[:,] <stats>")
def _profile(board: Board, name: str, stats: str) -> list[Decree]:
    seat, character = _character(board, name)
    pair = r"([a-z]++)[ =:]*+(\d++\+?|none)[, ]*+"
    if not re.fullmatch(f"(?:{pair})+", stats, re.I):
        raise OrderError('give each stat with its new value, such as "s 5, ward 4+"')
    try:
        changes = Stats._validated(dict(re.findall(pair, stats, re.I))).model_dump(exclude_none=True)
    except ScenarioError as error:
        raise OrderError(str(error)) from None
    profile = character["profile"] | cast(core.ArsProfile, changes)
    return [{"effect": "profile", "player": seat, "other": character["id"], "profile": profile}]


@GRAMMAR.form(
    "trade Otto and Hilda: 150 and 100",
    r"trade:? <one> (?:and|with) <other>:? <#first>(?: and <#second>)?(?: gold)?(?: each)?",
)
def _trade(board: Board, one: str, other: str, first: str, second: str = "") -> list[Decree]:
    partners = _player(board, one), _player(board, other)
    values = [amount(each, core.MAX_GOLD) * core.GOLD_PIECE for each in (first, second or first)]
    return [
        {"effect": "trade", "player": partners[at], "other": partners[1 - at], "amount": values[at]}
        for at in (0, 1)
    ]


@GRAMMAR.form("loyalty Hilda 7+", r"loyalty:? <who> <#needs>\+?")
def _follow(board: Board, who: str, needs: str) -> list[Decree]:
    return [{"effect": "follow", "player": _player(board, who), "amount": _target(needs)}]


@GRAMMAR.form("join Sylas at Fallow, wood elves, 1000 men, 1000 gold", seating.JOIN)
def _join(board: Board, name: str, at: str, details: str = "") -> list[Decree]:
    seat = board.players[name]
    leader = board.setting["seats"][seat]["leader"] or f"Lord {board.player(seat)}"
    return [{"effect": "join", "player": seat, "at": board.places[at], "name": leader}]


@GRAMMAR.form("rename Otto to Ottokar", seating.RENAME)
def _rename(board: Board, who: str, name: str) -> list[Decree]:
    seat = board.players[name]
    *_, old = who, *(each for each, at in board.state.get("former", {}).items() if at == seat)
    return [{"effect": "nothing", "says": f"{old} now plays as {board.player(seat)}.", "renamed": seat}]


@GRAMMAR.form("retire Hilda", seating.RETIRE)
def _retire(board: Board, who: str) -> list[Decree]:
    return [{"effect": "retire", "player": _player(board, who)}]


@GRAMMAR.form("tell Otto: the search finds nothing", r"tell <who>: ?(?P<text>.+)")
def _tell(board: Board, who: str, text: str) -> list[Decree]:
    return [{"effect": "nothing", "player": board.players[who], "says": text}]


@GRAMMAR.form("announce: winter comes early", r"(?:announce|story|news):? (?P<text>.+)")
def _announce(_board: Board, text: str) -> list[Decree]:
    return [{"effect": "nothing", "says": text}]


@GRAMMAR.form(
    "mission Otto for 3 turns: search the Barrows",
    r"mission:? (?:for )?<who> for <#turns> turns?: ?(?P<text>.+)",
)
def _mission(board: Board, who: str, turns: str, text: str) -> list[Decree]:
    seat, lasts = _player(board, who), max(1, amount(turns, core.MAX_TURNS))
    return [{"effect": "nothing", "player": seat, "says": text, "turns": lasts}]


@GRAMMAR.form(
    "test Otto 7+: gold Otto +500 else tell Otto: nothing is found",
    r"(?:test|roll) (?:(?P<who>[^:]+?) )??(?P<needs>\d+)\+?(?: ?: ?(?P<effects>.+))?",
)
def _test(board: Board, needs: str, who: str = "", effects: str = "") -> list[Decree]:
    test: Decree = {"test": _target(needs), "witness": _player(board, who) if who else NOBODY}
    decrees: list[Decree] = [{"effect": "nothing", **test}]
    otherwise = (
        found
        for found in re.finditer(r"(?i)(?:^|[,;]? )else:? ", effects)
        if GRAMMAR.fits(effects[found.end() :])
    )
    branches = [effects[: cut.start()], effects[cut.end() :]] if (cut := next(otherwise, None)) else [effects]
    for branch, text in enumerate(branches):
        for part in GRAMMAR.split(text):
            found = GRAMMAR.read(part, board)
            if any("test" in decree or decree["effect"] == "follow" for decree in found):
                raise OrderError("a test cannot hold another roll; give each a line of its own")
            decrees += [{**decree, **test, "on_failure": branch == 1} for decree in found]
    return decrees


def _target(needs: str) -> int:
    if not 1 <= (least := amount(needs)) <= core.TEST_DIE:
        raise OrderError(f"a D{core.TEST_DIE} cannot need {least}; use 1 to {core.TEST_DIE}")
    return least
