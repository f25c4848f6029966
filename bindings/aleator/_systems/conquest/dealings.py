"""Reads loosely worded payments, alliances and trade."""

import re

from aleator._systems.conquest import core
from aleator._systems.conquest.board import NOBODY
from aleator._systems.conquest.marches import races_called
from aleator._systems.conquest.shapes import Order
from aleator._systems.conquest.words import GOING, Said

_GOODS = re.compile(r"(?i)\btrade (?!(?:deal|agreement|offer|route|pact)s?\b)(.+?) with ")


def payment(said: Said) -> list[Order]:
    bare = (at for at in said.where("count") if said.after(at).senses or not said.after(at).text)
    sums = said.take_all("gold") or [said.take(at, "count") for at in bare]
    is_paid = all(said.before(at).is_a("to", "for", "give", "move") for at in said.where("player"))
    if not is_paid or said.has("take") or said.mentions("me|us|ask|tell|request|demand|owes?"):
        said.faults.append('it is not clear who pays whom; write it like "give 100 gold to Hilda"')
    verb: core.Verb = "fee" if said.take_all("often") else "give"
    gold = min(said.one(sums, "how much gold") or 0, core.MAX_GOLD + 1) * core.GOLD_PIECE
    return [{"verb": verb, "other": _other(said), "gold": gold, "at": NOBODY}]


def parting(said: Said) -> list[Order]:
    verb: core.Verb = "betray" if said.has("betray") else "annul" if said.has("ally", "ties") else "embargo"
    if (
        said.has("wary", "foreign")
        or said.mentions("his|her")
        or (verb == "embargo" and not said.has("trade"))
    ):
        said.faults.append('write "break ties with" or "end trade with"')
    verbs: list[core.Verb] = [verb, "embargo"] if verb == "annul" and said.has("trade") else [verb]
    other = _other(said)
    return [{"verb": each, "other": other, "gold": 0, "at": NOBODY} for each in verbs]


def offer(said: Said) -> list[Order]:
    """An offer may be put as a question to the other player."""
    deal = min(said.where("ally", "trade"), default=len(said.words))
    is_put = any(
        word.is_a("wish", "accept", "take", "build") or word.text.lower().startswith("send")
        for word in said.words[:deal]
    )
    is_made = is_put or (said.is_known() and not said.has(*GOING)) or (deal == 0 and said.has("with", "wish"))
    if not is_made or not (said.has("ally", "trade") or said.is_known() or said.mentions("offer")):
        said.faults.append('it is not clear what is offered; write "ally with" or "trade with"')
    if said.mentions("you|wanna|offer") and not said.mentions("gm|if"):
        said.allow(r"\?|would")
    other, access = _other(said), not said.take_all("closed")
    found: list[Order] = []
    if said.has("ally") or not said.has("trade"):
        found.append(
            {"verb": "accept" if said.has("accept", "take") else "ally", "other": other, "access": access}
        )
    if said.has("trade"):
        goods = _GOODS.search(said.text)
        found.append({"verb": "trade", "other": other, "terms": goods[1] if goods else ""})
    return found


def _other(said: Said) -> int:
    """A player may be called by his race."""
    races = {race for word in said.words if not word.senses for race in races_called(word.text)}
    alike = [
        seat for seat in range(len(said.board.setting["seats"])) if said.board.race(seat)["name"] in races
    ]
    others = [seat for seat in said.take_all("player") or alike if seat != said.sender.seat]
    return int(said.one(others, "which player") or 0)
