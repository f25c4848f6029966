"""A turn's events in words, and who may read each. In brackets are words about a player, and words to him."""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from string import Formatter
from typing import get_args

from aleator._systems.conquest import core
from aleator._systems.conquest.board import BATTLE_TITLES, NOBODY, WORKS, Board, gold, men
from aleator._systems.conquest.shapes import Event


class Heard(Enum):
    ALL = "everyone"
    OWN = "its player"
    BOTH = "its player, and the other that it names"
    FIELD = "those who fought the battle"
    GM = "the GM"


_ALL, _OWN, _BOTH, _FIELD, _GM = Heard
_WORDS = {
    "lapsed": (_OWN, "An order of [{player}|yours] was overtaken by events{line}."),
    "capital": (_ALL, "{player} make[s|] {at} [his|your] capital."),
    "razed": (_OWN, "{player} pull[s|] down the {work} of {at}."),
    "repaired": (_OWN, "{player} repair[s|] the {work} of {at}{cost}."),
    "built": (_OWN, "{player} build[s|] the {work} of {at}{cost}."),
    "moved": (_OWN, "{player} move[s|] {force} from {at} to {to}{cost}."),
    "recruited": (_OWN, "{player} recruit[s|] {men} in {at}{cost}."),
    "raised": (_OWN, "{character} joins {player} in {at} with {men}{cost}."),
    "disbanded": (_OWN, "{player} disband[s|] {men} in {at}."),
    "courted": (_BOTH, "{player} offer[s|] {other} an alliance, {access}{terms}."),
    "allied": (_ALL, "{player} and {other} are now allies, {access}."),
    "annulled": (_ALL, "{player} break[s|] ties with {other}."),
    "betrayed": (_ALL, "{player} betray[s|] {other}."),
    "withdrew": (_BOTH, "{player} break[s|] off [his|your] dealings with {other}."),
    "offered": (_BOTH, "{player} offer[s|] to trade with {other}{terms}."),
    "traded": (_BOTH, "{player} and {other} now trade{terms}."),
    "deals_ended": (_BOTH, "Trade and fees between {player} and {other} are at an end."),
    "fee": (_BOTH, "{player} will pay {other} {fee} a turn."),
    "gave": (_BOTH, "{player} pay[s|] {other} {gold}."),
    "granted": (_BOTH, "{player} grant[s|] {other} {gold} from the pool."),
    "schemed": (_OWN, "{player} ask[s|] for the GM's ruling{line}."),
    "peace": (_ALL, "{player} call[s|] for world peace."),
    "elected": (_ALL, "{player} [is|are] elected to lead [his|your] team."),
    "assigned": (_ALL, "{player} give[s|] {at} to {other} to rule."),
    "exiled": (_ALL, "{player} exile[s|] {other} to {at}."),
    "loyalty": (_ALL, "{at} rolls {die}, and {follows} {player}."),
    "rebelled": (_ALL, "{player} rebel[s|] against {other}."),
    "overthrew": (_ALL, "{player} overthrow[s|] {other}, and lead[s|] the team."),
    "tested": (_OWN, "The GM's D10 needs {needs}, and rolls {die}: {passed}."),
    "decree_lapsed": (_GM, "The GM's line had nothing to act on{line}."),
    "attacked": (_OWN, "{player} attack[s|] {target} with {men}{cost}."),
    "warned": (_OWN, "{at} has warning of an attack by {other}; its standing order is to {stance}."),
    "forestalled": (_OWN, "{player} find[s|] that {at} has changed hands, and turn[s|] back."),
    "battle": (_ALL, "{title}: {player} against {other}. {outcome}{entered}."),
    "losses": (_FIELD, "  {player} lost {men} of {of}."),
    "damage": (_FIELD, "  The {work} of {at}: a roll of {die}, {damage}."),
    "killed": (_ALL, "{player} lose[s|] {character}."),
    "took": (_ALL, "{player} take[s|] {at}{taken_from}."),
    "besieged": (_ALL, "{player} take[s|] the lands round {at}, and lay[s|] siege."),
    "relieved": (_ALL, "{player} {relieve}[s|] {relief}."),
    "lifted": (_ALL, "The siege of {at} is lifted."),
    "retreated": (_OWN, "{player} retreat[s|] from {at} to {to} with {force}."),
    "crushed": (_ALL, "[The army of {player}|Your army] has nowhere to retreat from {at}, and is crushed."),
    "dispersed": (_OWN, "{player} [has|have] no land for {force} in {at} to go to, and they scatter."),
    "sent_home": (_OWN, "{player} may not stay in {at}, and [goes|go] home to {to} with {force}."),
    "income": (_OWN, "{player} earn[s|] {income}."),
    "upkeep": (_OWN, "{player} pay[s|] {gold} in upkeep{owed}."),
    "deserted": (_OWN, "{player} cannot pay them, and {men} desert from {at}."),
    "out": (_ALL, "{player} [has|have] no territory left, and [is|are] out."),
    "won": (_ALL, "{victory}."),
    "resistance": (_ALL, "The war goes on: the survivors ally as the Resistance against the Empire."),
}
_DECREES: dict[core.Effect, str] = {
    "gold": "{player} {gain}[s|] {size_gold}",
    "men": "{player} {gain}[s|] {size_men} in {at}",
    "morale": "[the army of {player}|your army] in {at} {gains} {size} morale",
    "defence": "{at} {gains} {size} defence{lasting}",
    "income": "{at} {gains} {size_gold} of income",
    "owner": "{at} passes to {player}",
    "work": "the {work} of {at}: {condition}",
    "general": "{player} gain[s|] a general",
    "kill": "a character of [{player}|yours] dies",
    "profile": "{subject} now has {stats}",
    "trade": "{player} earn[s|] {size_gold} a turn from trade with {other}",
    "join": "{player} join[s|] the war, with {at} as [his|your] capital",
    "retire": "{player} retire[s|], and [his|your] lands are neutral",
    "follow": "territories follow {player} into exile on {size} or more",
}
_VICTORIES: dict[core.Victory, str] = {
    "capitals": "Every capital has fallen, with enough of the land",
    "everything": "Every territory has fallen",
    "peace": "World peace is declared",
    "survival": "No rival is left",
}


def condition(damage: int) -> str:
    return {core.REMOVED: "removed", 0: "unharmed", core.DESTROYED: "destroyed"}.get(
        damage, f"damage rating {damage}"
    )


def told(board: Board, events: list[Event]) -> Iterator[str]:
    """The GM reads it all."""
    return (_filled(words, board, event) for event, words, _, _ in _news(board, events))


def public_news(board: Board, events: list[Event]) -> Iterator[str]:
    return (_filled(words, board, event) for event, words, heard, _ in _news(board, events) if heard is _ALL)


def news_for(board: Board, events: list[Event], seat: int) -> Iterator[str]:
    """What touches him comes first, and then the rest of the public news."""
    news: dict[str, list[str]] = {"Your news": [], "Elsewhere": []}
    for event, words, heard, touched in _news(board, events):
        if heard is _ALL or seat in touched:
            news["Your news" if seat in touched else "Elsewhere"].append(_filled(words, board, event, seat))
    for heading, lines in news.items():
        yield from [heading, *(f"  {line}" for line in lines), ""] if lines else ()


def _news(board: Board, events: list[Event]) -> Iterator[tuple[Event, str, Heard, set[int]]]:
    """It gives each event that has words, with who hears it, and whom it touches."""
    field: set[int] = set()
    for at, event in enumerate(events):
        if event["type"] == "battle":
            field = _fighters(events[at + 1 :])
        heard, words = _decree(event) if event["type"] == "decreed" else _WORDS[event["type"]]
        own, is_decree = event.get("player", NOBODY), event["type"] == "decreed"
        both = {own, NOBODY if is_decree else event.get("other", NOBODY)}
        touched = {_OWN: {own}, _FIELD: field, _GM: set()}.get(heard, both)
        if event["type"] == "battle":
            touched |= field
        elif is_decree and heard is _OWN and own == NOBODY and event["at"] != NOBODY:
            touched = {board.game["territories"][event["at"]]["owner"]}
        if words:
            yield event, words, heard, touched


def _fighters(after_battle: list[Event]) -> set[int]:
    fighters = set()
    for event in after_battle:
        if event["type"] not in {"losses", "killed"}:
            break
        fighters.add(event["player"])
    return fighters


def _decree(event: Event) -> tuple[Heard, str]:
    effect = get_args(core.Effect)[event["effect"]]
    if effect != "nothing":
        return {"owner": _ALL, "join": _ALL, "retire": _ALL, "follow": _GM}.get(
            effect, _OWN
        ), f"By the GM's ruling, {_DECREES[effect]}."
    if "says" not in event:
        return _GM, ""
    if event["player"] == NOBODY:
        return _ALL, "{says}"
    return _OWN, "A mission for {player}: {says}" if "turns" in event else "The GM tells {player}: {says}"


def _filled(words: str, board: Board, event: Event, reader: int | None = None) -> str:
    facts: Mapping[str, object] = event
    is_his = reader is not None and event.get("player") == reader
    words = re.sub(r"\[(.*?)\|(.*?)\]", lambda choice: choice[1 + is_his], words)
    if reader is not None:
        board = _Addressed(board, reader)
    asked = {name for _, name, _, _ in Formatter().parse(words) if name}
    line = words.format_map(
        {name: _FACTS[name](board, event) if name in _FACTS else facts[name] for name in asked}
    )
    return re.sub(r"^(?:the|a) |^ *you\b", lambda word: word[0].title(), line)


class _Addressed(Board):
    def __init__(self, board: Board, reader: int) -> None:
        super().__init__(board.setting, board.state)
        self.reader = reader

    def player(self, seat: int) -> str:
        return "you" if seat == self.reader else super().player(seat)


def _income(board: Board, event: Event) -> str:
    s = "" if isinstance(board, _Addressed) else "s"
    trade = f" and {gold(event['trade'])} from trade" if event["trade"] else ""
    pooled = f", and pool{s} {gold(event['pooled'])}" if event["pooled"] > 0 else ""
    last = f", and take{s} the pool's last {gold(-event['pooled'])}" if event["pooled"] < 0 else ""
    return f"{gold(event['land'])} from land{trade}{pooled}{last}"


def _work(board: Board, event: Event) -> str:
    if "own" in event:
        return board.work_name(event["own"])
    return event["work"] if isinstance(event["work"], str) else WORKS[event["work"]]


def _outcome(board: Board, event: Event) -> str:
    winner = [event["player"], event["other"], None][event["winner"]]
    return "A draw" if winner is None else f"Won by {board.player(winner)}"


def _relief(board: Board, event: Event) -> str:
    place = board.place(event["at"])
    return f"the lands round {place}" if event["other"] == NOBODY else f"the siege of {place}"


_FACTS: dict[str, Callable[[Board, Event], object]] = {
    "player": lambda board, event: board.player(event["player"]),
    "other": lambda board, event: board.player(event["other"]),
    "at": lambda board, event: board.place(event["at"]),
    "to": lambda board, event: board.place(event["to"]),
    "target": lambda board, e: (
        f"at {board.place(e['at'])}"
        if e["at"] == e["to"]
        else f"{board.place(e['to'])} from {board.place(e['at'])}"
    ),
    "taken_from": lambda board, event: (
        "" if event["other"] == NOBODY else f" from {board.player(event['other'])}"
    ),
    "character": lambda board, event: board.character(event["character"], bool(event["general"])),
    "subject": lambda board, event: board.character(event["other"], True),
    "title": lambda board, e: BATTLE_TITLES[get_args(core.Ground)[e["ground"]]].format(board.place(e["at"])),
    "outcome": _outcome,
    "relieve": lambda _, event: "claim" if event["other"] == NOBODY else "break",
    "relief": _relief,
    "income": _income,
    "men": lambda _, event: men(event["men"]),
    "force": lambda _, event: men(event["men"]) if event["men"] else "characters alone",
    "of": lambda _, event: f"{event['of']:,}",
    "gold": lambda _, event: gold(event["gold"]),
    "fee": lambda _, event: gold(event["fee"]),
    "cost": lambda _, event: f", for {gold(event['gold'])}" if event["gold"] else "",
    "owed": lambda _, event: f", of {gold(event['due'])} due" if event["gold"] < event["due"] else "",
    "line": lambda _, event: f': "{event["line"]}"' if "line" in event else "",
    "terms": lambda _, event: f': "{event["terms"]}"' if "terms" in event else "",
    "work": _work,
    "damage": lambda _, event: "no new harm" if event["die"] > 4 else condition(event["damage"]),
    "stance": lambda _, event: get_args(core.Stance)[event["stance"]],
    "victory": lambda _, event: _VICTORIES[get_args(core.Victory)[event["victory"]]],
    "access": lambda _, event: f"with{'' if event['access'] else 'out'} military access",
    "follows": lambda _, event: "follows" if event["follows"] else "does not follow",
    "passed": lambda _, event: "a success" if event["die"] >= event["needs"] else "a failure",
    "entered": lambda _, event: " (entered by the GM)" if event.get("entered") else "",
    "gain": lambda _, event: "gain" if event["amount"] >= 0 else "lose",
    "gains": lambda _, event: "gains" if event["amount"] >= 0 else "loses",
    "size": lambda _, event: abs(event["amount"]),
    "size_gold": lambda _, event: gold(abs(event["amount"])),
    "size_men": lambda _, event: men(abs(event["amount"])),
    "lasting": lambda _, event: f" for {event['turns']} turns, this one included" if event["turns"] else "",
    "condition": lambda _, event: condition(event["amount"]),
    "stats": lambda _, event: ", ".join(f"{stat} {value}" for stat, value in event["profile"].items()),
}
