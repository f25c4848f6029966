"""The words that players use for World Conquest's orders, and what they stand for in one line."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.common.sentence import Clause, Vocabulary, Word
from aleator._systems.conquest.orders import Sender

GOING = ("move", "take")
WEIGHTY = ("place", "player", "character", "work", "gold", "general", "often", "closed", "unwilling")
"""An order that has no use for one of these has not been understood."""

_ANOTHER = re.compile("(?i)a|new|another|second|third")
_CRY = re.compile(r"(?i)\b(?:(?:for|name of|glory of) the \w+|in the \w+'s)$")

VOCABULARY = Vocabulary(
    verbs={
        "attack": "attack|atk|invade|assault|assail|storm|besiege|siege|lay siege|claim|conquer|capture|seize|raid"
        "|annex|occupy|strike|hit|smash|crush|charge|sack|grab|relieve|retake|liberate|take it|take over|march on"
        "|march upon|advance on|descend on|descend upon|fall on|fall upon|go after|have a go at|go for"
        "|all in on|by force|take them|overrun|wipe out",
        "take": "take",
        "move": "move|march|send|sail|ship|transfer|shift|relocate|deploy|redeploy|bring|lead|ride|go|head|return"
        "|pull|withdraw|retreat|fall back|dispatch|advance|travel|push|walk|journey|flee|evacuate|quit|station"
        "|leg it|run",
        "reinforce": "reinforce",
        "recruit": "recruit|raise|levy|hire|buy|train|muster|enlist|draft|conscript|summon|spend|purchase|call up"
        "|appoint|promote|rise|round up|called to arms|call to arms|gather|add|reanimate|sign up",
        "build": "build|construct|erect|dig|dug|plant|put|set up|throw up|fortify",
        "repair": "repair|rebuild|mend|fix|patch",
        "raze": "raze|demolish|pull down|tear down|dismantle",
        "disband": "disband|dismiss|discharge|lay off|stand down|release|demobilise|demobilize|get rid of|let go",
        "ally": "ally|allies|alliance|pact|join forces",
        "trade": "trade|trade pact",
        "accept": "accept|agree|yes to|consent",
        "end": "break|break off|end|cancel|stop|annul|dissolve|terminate|sever|cut|is over|is dead|is off|no more"
        "|no longer|cease|at an end",
        "betray": "betray|backstab",
        "give": "give|pay|gift|donate|payment|tribute",
        "duel": "duel|single combat|challenge",
        "hold": "stay|stay put|nothing from me|sit this turn out|sit this one out|hold|remain|wait|sit tight"
        "|do nothing|pass me|i pass|no orders|no actions|no moves"
        "|nothing this turn",
        "by the manual": "declare peace|world peace|rebel|revolt|overthrow|elect|vote|exile|banish|grant|assign"
        "|new leader|heir",
        "scheme": "search|spy|spies|scout|explore|investigate|pray|poison|assassinate|bribe|sabotage|research"
        "|infiltrate|find out|quest|look for|snoop|prospect|learn",
    },
    others={
        "all": "all|everyone|everybody|everything|army|host|horde|force|garrison|warband|throng|legion|rest|the lot"
        "|my men|my troops|our men|our troops|his men|her men|his troops|her troops|every man|every last"
        "|every single",
        "alone": "alone|by himself|by herself|on his own|on her own",
        "general": "general|warboss|commander|captain",
        "home": "capital|home",
        "myself": "i myself|myself|in person|personally",
        "there": "there",
        "him": "him|her|them",
        "wish": "get|want|need|offer|propose|request|seek|ask|make|form|invite|extend|open|establish|start|be"
        "|become|sign|begin|declare|forge|join|wanna|like|have",
        "gold": "gold|g|gp|coin|crown",
        "often": "a turn|per turn|each turn|every turn|/turn|a round|per round|each round|every round",
        "ties": "ties",
        "closed": "without access|without military access|no access|no military access",
        "unwilling": "no duel|no duels",
        "foreign": "their|its|your|enemy|enemy's|his capital|her capital",
    },
    nouns=["general", "everyone", "everything"],
)


class Said(Clause):
    """A clause of one player's line."""

    def __init__(self, words: Sequence[Word], line: str, sender: Sender) -> None:
        super().__init__(words, line)
        self.sender, self.board = sender, sender.board

    def place(self) -> int:
        """He need not name the only one that he has."""
        held = self.board.holdings(self.sender.seat)
        only = held[0] if len(held) == 1 and self.is_known() else None
        return int(self.one(self.take_all("place"), "where", only) or 0)

    def owns(self, at: int) -> bool:
        """Whether the place that this word names is his."""
        return self.words[at].senses["place"] in self.board.holdings(self.sender.seat)


verbs_in = VOCABULARY.verbs_in


def words_in(text: str, sender: Sender) -> list[Word]:
    board = sender.board
    names: dict[str, Names[Any]] = {"place": board.places, "player": board.players, "work": board.works}
    words: list[Word] = []
    found = VOCABULARY.words_in(text, {**names, "character": sender.characters()})
    for word, after in zip_longest(found, found[1:], fillvalue=Word("", 0, {})):
        if word.is_a("gold") and words and words[-1].is_a("count"):
            count = words.pop()
            words.append(Word(text[count.start : word.end], count.start, {"gold": count.senses["count"]}))
        elif (word.text.lower(), after.text.lower()) == ("home", "to"):
            words.append(word._replace(senses={"filler": True}))
        elif word.text.lower() == "every" and not after.senses:
            words.append(word._replace(senses={"all": True}))
        else:
            words.append(word._replace(senses=_in_context(word, words, text[: word.start], sender)))
    return words


def _in_context(word: Word, earlier: Sequence[Word], text: str, sender: Sender) -> Mapping[str, object]:
    before = earlier[-1] if earlier else Word("", 0, {})
    if (
        word.text.lower() == "capital"
        and any(each.is_a("move") for each in earlier[-2:])
        and before.is_a("move", "filler")
    ):
        return {"doubt": True}  # It may be the capital itself that is to move.
    if word.is_a("home") and not before.is_a("foreign", "leave", "count", "character"):
        seat = before.senses.get("player", sender.seat)
        return {
            "place": seat if isinstance(seat, OrderError) else sender.board.game["players"][seat]["capital"]
        }
    if word.text.lower() == "general" and (before.is_a("recruit") or _ANOTHER.fullmatch(before.text)):
        return {"general": True}
    if word.is_a("myself"):
        leader = sender.characters().get("my leader")
        return (
            {}
            if leader is None or not re.search(r"(?i)\bi\b|lead|^myself", text + word.text)
            else {"character": leader}
        )
    if word.is_a("there") and before.is_a("from"):  # It is not the place that this order has just named.
        earlier = earlier[: max((at for at, each in enumerate(earlier) if verbs_in([each])), default=0)]
    for pronoun, kind, failing in (("there", "place", {"doubt": True}), ("him", "player", {})):
        if word.is_a(pronoun):
            return next(({kind: each.senses[kind]} for each in earlier[::-1] if each.is_a(kind)), failing)
    is_cry = word.is_a("character", "player") and _CRY.search(text + word.text)
    is_anothers = word.is_a("character") and before.is_a("foreign")
    return {} if is_cry or is_anothers or word.is_a("gold") else word.senses
