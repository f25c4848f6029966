"""Reads loosely worded orders for a season."""

from aleator._errors import quoted
from aleator._systems.common.grammar import Names, OrderError
from aleator._systems.common.sentence import Clause, Vocabulary
from aleator._systems.common.wording import Rewording, route, unclear, under_a_condition
from aleator._systems.four_emperors.names import ROME
from aleator._systems.four_emperors.sender import Sender

_SIDES = {"usurp", "rebel", "join", "loyal"}


class LooseOrders(Rewording):
    vocabulary = Vocabulary(
        verbs={
            "usurp": "usurp|throne|purple|myself emperor|himself emperor|myself usurper|me emperor"
            "|myself augustus|himself caesar|myself caesar|imperator",
            "rebel": "rebel|revolt|rise up",
            "join": "join|support|back|side with|declare for|stand with|swear to|pledge|throw in|follow"
            "|allegiance|oath",
            "loyal": "loyal|faithful|loyalty|true to",
            "hold": "hold|stay|remain|wait|rest|sit tight|no move|no movement|no march|not moving|no orders",
            "move": "move|march|sail|go|head|advance|proceed|travel|take|lead|bring|enter|cross|send|movement"
            "|make for",
            "attack": "invade|attack",
            "forced": "force march|forced march|force-march|forced-march|forcemarch|double march",
            "stand": "stand|fight|give battle|accept battle|hold my ground|hold our ground|stand firm",
            "away": "withdraw|retreat|fall back|pull back|retire|flee|run|slip away|avoid battle|refuse battle",
        },
        others={
            "attacked": "attacked|attacks me|attacks us|comes at me|come at me|comes for me|invaded|engaged"
            "|someone attacks|anyone attacks|enemy attacks",
            "beaten": "beaten|defeated|defeat|lose|loss|lost|goes badly",
            "via": "via|through|by way of|by",
            "emperor": "emperor",
            "claim": "seize|claim|declare|proclaim|assume|don|make|crown|name|bid|raise|banner|standard|swear|renew|give"
            "|throw|hail|as|offer|keep|lot|his|usurper|rebellion|cause|rightful|true|hereby|now",
            "idle": "army|legion|troops|men|i'm|am|we're|anyone|anybody|someone|enemy|battle|try|position|ground|put"
            "|season|for now|here|get|be|myself|survivors|where|without a fight",
        },
    )
    parts = ("place", "player", "attacked", "beaten")

    def __init__(self, sender: Sender) -> None:
        areas = {name.title(): sender.setting["rome"] for name in ROME}
        areas |= {name: at for at, name in enumerate(sender.cast.areas)}
        super().__init__({"place": Names("area", areas), "player": sender.players}, sender.cast.players)
        self._sender, self._cast = sender, sender.cast

    def worded(self, said: Clause, verbs: frozenset[str]) -> list[str]:
        said.drop(lambda word: word.senses.get("player") == self._sender.seat)
        if said.has("attacked", "beaten") or verbs & {"stand", "away"}:
            return [self._in_battle(said, verbs)]
        if verbs & _SIDES:
            _refuse_other_deeds(said)
        if verbs & {"usurp", "rebel"} and verbs <= {"usurp", "rebel", "move", "join"}:
            return (
                ["usurp" if "usurp" in verbs else "rebel"] if "join" not in verbs else self._side(said, verbs)
            )
        if verbs & {"join", "loyal"} and verbs <= {"join", "loyal", "hold"}:
            return self._side(said, verbs)
        starts, vias, ends = ([self._cast.areas[at] for at in each] for each in route(said))
        if verbs == {"hold"}:
            return [f"hold in {said.one(ends, 'where')}" if ends else "hold"]
        is_implied = not verbs and said.has("to") and sum(not word.senses for word in said.words) <= 1
        if not (is_implied or (verbs and verbs <= {"move", "attack", "forced"})):
            raise unclear()
        start, via = (
            f" {word} {said.one(each, word)}" if each else ""
            for word, each in (("from", starts), ("via", vias))
        )
        return [
            f"{'force march' if 'forced' in verbs else 'move'}{start} to {said.one(ends, 'where to')}{via}"
        ]

    def _side(self, said: Clause, verbs: frozenset[str]) -> list[str]:
        leaders = [self._cast.players[seat] for seat in said.take_all("player")]
        if "loyal" in verbs or said.has("emperor"):
            return [f"loyal to {said.one(leaders, 'to whom', 'the emperor')}"]
        return [
            f"join {said.one(leaders, 'whom', 'the usurper' if said.mentions('usurper|rebels?|rebellion') else None)}"
        ]

    def _in_battle(self, said: Clause, verbs: frozenset[str]) -> str:
        under_a_condition(said)
        is_attacked, is_beaten = bool(said.take_all("attacked")), bool(said.take_all("beaten"))
        places = [self._cast.areas[at] for at in said.take_all("place")]
        if verbs <= {"stand", "hold"} and verbs and not (is_beaten or places):
            return "stand"
        if is_attacked == is_beaten:
            is_beaten = said.mentions("retreats?") and not is_attacked
            if is_attacked or not (is_beaten or said.mentions("withdraws?")):
                said.faults.append('say whether this is "if attacked" or "if beaten"')
        if not verbs or not verbs <= {"away", "move"}:
            raise unclear()
        if is_beaten:
            return f"retreat to {said.one(places, 'where to')}"
        return f"withdraw to {said.one(places, 'where to')}" if places else "withdraw"


def _refuse_other_deeds(said: Clause) -> None:
    """A noun such as "throne" may stand for its verb, so "crush the revolt" must not pass for "revolt"."""
    last = max((at for at, word in enumerate(said.words) if word.is_a(*_SIDES)), default=0)
    for at, word in enumerate(said.words):
        is_against = word.text.lower() == "against" and not (
            said.before(at).is_a("rebel") and at == last + 1 and not said.has("join")
        )
        if is_against or word.is_a("wary") or (at < last and (not word.senses or word.text.lower() == "put")):
            raise OrderError(
                f'{quoted(word.text)} makes it uncertain whose side this is; write "loyal", "join" or "usurp"'
            )
