"""Reads loosely worded moves and standing answers."""

import re
from collections.abc import Sequence

from aleator._systems.britannia.orders import Sender
from aleator._systems.common.grammar import Names
from aleator._systems.common.sentence import Clause, Vocabulary, Word
from aleator._systems.common.wording import Rewording, route, unclear, under_a_condition

_GOING = {"move", "attack", "raid"}


class LooseOrders(Rewording):
    vocabulary = Vocabulary(
        verbs={
            "move": "move|march|send|sail|land|go|advance|bring|take|lead|push|shift|cross|disembark|head|transfer",
            "attack": "attack|invade|hit|assault|strike",
            "raid": "raid",
            "add": "place|put|add|raise|deploy|build|recruit|reinforcement",
            "disband": "disband|remove",
            "stay": "stay|no move|no moves|no movement|remain|sit tight",
            "retreat": "retreat|fall back|withdraw|pull back|pull out|flee|run",
            "fight": "hold|fight|stand|stand firm",
            "vote": "vote",
        },
        others={
            "from": "from|out of|leave|off",
            "leave": "keep|all but|everything but|except|apart from|without|minus",
            "via": "via|through|by way of",
            "all": "all|everyone|everything|everybody|whole|entire|every army|every legion|the lot",
            "cavalry": "cavalry|cav|horse",
            "outnumbered": "outnumbered",
            "down": "down to|reduced to|only|left|last army|last legion",
            "to the end": "last man|the death|the end|all costs|bitter end|last legionary",
            "there": "there",
            "idle": "army|armies|legion|unit|i'm|we're|am|get|they're|it's|ever|battle|please|put",
        },
        counts_few=True,
    )
    parts = ("place", "count", "all", "cavalry", "leader", "outnumbered", "down", "nation", "there", "half")

    def __init__(self, sender: Sender) -> None:
        leaders = Names.numbered("leader", sender.board.setting["leaders"])
        super().__init__({"place": sender.places, "nation": sender.nations, "leader": leaders})
        self._sender, self._board = sender, sender.board

    def words_in(self, text: str) -> list[Word]:
        """Both "there" and "an army" are spelt out. Armies that leave a place go, and those that are left stay."""
        words = super().words_in(text)
        for at, word in enumerate(words):
            if word.is_a("there") and (places := [each for each in words[:at] if each.is_a("place")]):
                words[at] = word._replace(senses=places[-1].senses)
            elif word.text.lower().startswith("leav") and not Clause(words, text).after(at).is_a("place"):
                words[at] = word._replace(senses={"leave": True})
            elif re.match(r"(?i)an? (?:new )?(?:army|legion)\b", text[word.start :]):
                words[at] = word._replace(senses={"count": 1})
        return words

    def worded(self, said: Clause, verbs: frozenset[str]) -> list[str]:
        if "vote" in verbs and verbs <= {"vote", "move"}:
            return [f"vote for the {self._board.nation(said.one(said.take_all('nation'), 'for whom') or 0)}"]
        speaker = self._board.mover if self._sender.nation is None else self._sender.nation
        said.drop(lambda word: word.senses.get("nation") == speaker and not word.is_a("place"))
        if verbs & {"retreat", "fight"} and verbs <= {"retreat", "fight"}:
            return [self._in_battle(said, verbs)]
        if verbs and verbs <= {"stay", "add"} and "stay" in verbs and not said.has("place"):
            said.take_all("all")
            return ["no moves"]
        if verbs in ({"add"}, {"disband"}) or (verbs == {"add", "move"} and len(said.where("place")) == 1):
            force, where = self._force(said), said.one(self._named(said.take_all("place")), "where")
            return [f"{'place' if 'add' in verbs else 'disband'} {force} in {where}"]
        if not verbs <= _GOING or not (verbs or said.is_known()):
            raise unclear()
        return [self._march(said, "raid" if "raid" in verbs else "move")]

    def _march(self, said: Clause, verb: str) -> str:
        """In "from Kent, 2 go to Essex and 1 to Sussex", the second order borrows the start."""
        starts, vias, ends = map(self._named, route(said))
        earlier = self.words_in(said.line[: said.words[0].start])
        if not starts and earlier:
            starts = self._named(route(Clause(earlier, said.line))[0])
        via = f" via {', '.join(vias)}" if vias else ""
        return f"{verb} {self._force(said)} from {said.one(starts, 'where from')} to {said.one(ends, 'where to')}{via}"

    def _force(self, said: Clause) -> str:
        horse = [at for at in said.where("count") if said.after(at).is_a("cavalry")]
        pieces = [f"{said.take(at, 'count')} cavalry" for at in horse]
        said.drop(lambda word: word.is_a("cavalry") and bool(horse))
        if any(not said.after(at).is_a("count") for at in said.where("all")) and said.where("count"):
            said.faults.append('it says both "all" and a number; give one')
        counts, is_all = [said.take(at, "count") for at in said.where("count")], said.take_all("all")
        if counts[1:]:
            said.faults.append("it gives two numbers of armies; give each order a line")
        pieces += map(str, counts or ["all"] * bool(is_all))
        if not pieces:
            said.faults.append("say how many")
        return " and ".join([*pieces, *map(self._board.leader, said.take_all("leader"))])

    def _in_battle(self, said: Clause, verbs: frozenset[str]) -> str:
        is_never = bool(said.allow("no|not|never|don'?t|won't"))
        when = ["when outnumbered"] * bool(said.take_all("outnumbered"))
        if said.take_all("down"):
            count = said.one(
                said.take_all("count"), "down to how many", 1 if said.mentions("last .*") else None
            )
            when.append(f"when down to {count}")
        under_a_condition(said)
        refuges = self._named(
            [said.take(at, "place") for at in said.where("place") if said.before(at).is_a("to")]
        )
        places = self._named(said.take_all("place"))
        where = f" from {said.one(places, 'where')}" if places else ""
        if not (when or refuges) and (
            is_never if "retreat" in verbs else said.has("to the end") and not is_never
        ):
            return f"never retreat{where}"
        if is_never or "retreat" not in verbs or len(when) != 1:
            raise unclear()
        return f"retreat{where}{' to ' * bool(refuges)}{' or '.join(refuges)} {when[0]}"

    def _named(self, places: Sequence[int]) -> list[str]:
        return list(map(self._board.place, places))
