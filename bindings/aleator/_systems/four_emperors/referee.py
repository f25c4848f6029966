"""One step of an umpire's game: it plays on from the stored state for as long as it has answers."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from aleator._errors import ScenarioError, quoted
from aleator._systems.common.blanks import Form
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.common.referee import Referee, Reply
from aleator._systems.common.standing import Page, StandingOrders
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.answers import (
    Orders,
    candidates,
    has_sent_his_season,
    reinforcements,
    takes_default,
)
from aleator._systems.four_emperors.battles import battles_left, result_of
from aleator._systems.four_emperors.forms import example_orders, prompt
from aleator._systems.four_emperors.loose import LooseOrders
from aleator._systems.four_emperors.names import NOWHERE, ROME
from aleator._systems.four_emperors.orders import GRAMMAR, LASTING
from aleator._systems.four_emperors.sender import Sender
from aleator._systems.four_emperors.shapes import Event, State, Waiting
from aleator._systems.four_emperors.system import EmperorsSystem
from aleator._systems.four_emperors.wording import in_standard_words

_LISTS = ("muster", "garrison")


def _contradicted(orders: Page, key: str, value: object) -> list[str]:
    """The keys of the standing orders that cannot stand beside this one."""
    keys = [key] if key in orders and orders[key]["value"] != value else []
    if (
        keys == ["allegiance"]
        and "rebellion" in orders
        and orders["rebellion"]["text"] == orders[key]["text"]
    ):
        keys.append("rebellion")  # One word, "rebel", gave both.
    if key.startswith("reinforce "):
        gifts = [other for other in orders if other.startswith("reinforce ") and other != key]
        keys += [other for other in gifts if "reinforce nobody" in (key, other)]
    return keys


class EmperorsReferee(Referee[EmperorsSystem, core.Match, State, core.Action, Event]):
    grammar = GRAMMAR

    def __init__(self, system: EmperorsSystem, state: State | None, desk: Desk) -> None:
        """People start with the usual lists, and not with any that the computer would pick."""
        self.system = system
        super().__init__(system, state or self.first_state(), desk)
        self._setting, self._turn = system.setting(), self.state["game"]["turn"]
        self._orders, self._results = StandingOrders(self.state["orders"]), self.state["results"]
        self._entered: set[str] = set()
        """These are the battles whose results came in this step."""

        self._lapsed = ""
        """It says why the awaited player's order no longer holds."""

    def first_state(self) -> State:
        game = self.system.core.opening()
        return {"game": game, "orders": [{} for _ in game["players"]], "results": {}}

    def examples(self, seat: int | None) -> Iterator[str]:
        return example_orders(self._setting, self.state["game"], seat)

    def forms(self) -> Iterator[Form]:
        battles = battles_left(self._setting, self.state["game"])
        return (battle.form() for battle in battles if battle.name not in self._results)

    def read_orders(self) -> None:
        desk = self.desk
        if self._turn > (turns := self.system.scenario.rules.turns):
            raise ScenarioError(
                f"rules.turns: {turns} is past, since this is turn {self._turn}; use {self._turn} or more"
            )
        for line in desk.orders_of(None):
            desk.refuse(
                line,
                "the umpire enters only results here; give a player's orders in his file, or under his name in another",
            )
        for seat in range(len(desk.seats)):
            lines = [
                line._replace(text=part) for line in desk.orders_of(seat) for part in GRAMMAR.split(line.text)
            ]
            self._set_lists(seat, lines)
            sender = Sender(self._setting, self.match, seat)
            for line in desk.orders_of(seat):
                self._read(line, sender)
            self._check_escape(sender)
            for key in _LISTS:
                if order := self._orders.pages[seat].pop(key, None):
                    self.events.append(
                        {"type": "enlists", "player": seat, "kind": key, "list": order["value"]}
                    )
            if desk.has_passed(seat):
                self._pass(seat, sender.game)
        self._take_results()

    def apply(self, answer: core.Action | Literal[Reply.COMPUTER]) -> None:
        super().apply(answer)
        self._take_results()

    def answer(self) -> core.Action | Reply:
        question = self.match.pending()
        ask, seat = question["ask"], question["seat"]
        if ask in {"battle", "raid"}:
            return self._battle_result()
        orders: Orders = self._orders.values(seat)
        keys, actions = self._ordered(ask, seat)
        faults = [self.fault(action) for action in actions]
        if "" in faults:
            self._orders.drop(seat, (key for key in keys if key.startswith("next ") or key == "list"))
            return actions[faults.index("")]
        if faults:
            if not self.events and (line := self._orders.lines.get((seat, keys[0]))):
                self.desk.refuse(line, faults[0])
                self.desk.settle()
            text = self._orders.pages[seat][keys[0]]["text"]
            self._lapsed = f"{quoted(text)} cannot be carried out now: {faults[0]}."
            self._orders.drop(seat, keys)
            return Reply.WAIT
        if self.desk.computer_plays(seat) and not ("pass" in orders or has_sent_his_season(orders)):
            return Reply.COMPUTER
        if self._orders.pages[seat].pop("pass", None) or self.desk.auto or takes_default(ask, orders):
            return self.match.usual_action(question)
        return Reply.WAIT

    def stored(self) -> State:
        game = self.match.state()
        if not self.goes_on():
            self._orders.keep(
                lambda seat, key: key in LASTING and game["players"][seat]["role"] == "commander"
            )
        return {**self.state, "game": game, "waiting": self._waiting(game), "played": self._turn}

    def _read(self, line: Line, sender: Sender) -> None:
        def read(text: str) -> list[tuple[str, dict[str, object]]]:
            return [(text, GRAMMAR.read(text, sender))]

        wording, is_guess = list[str](), False
        for part in GRAMMAR.split(line.text):
            with self.desk.reading(line._replace(text=part)):
                found, is_loose = LooseOrders(sender).strictly_or_loosely(part, read, fits=GRAMMAR.fits(part))
                for text, orders in found:
                    for key, value in orders.items():
                        self._keep(line._replace(text=text), sender.seat, key, value)
                    wording += in_standard_words(orders, sender.cast, sender.game["emperor"])
                self.desk.read_as(line, dict.fromkeys(wording), is_guess=(is_guess := is_guess or is_loose))

    def _waiting(self, game: core.State) -> Waiting | None:
        question = self.match.pending()
        waiting: Waiting = {"ask": question["ask"], "seat": question["seat"]}
        if waiting["ask"] == "nothing":
            return None
        if waiting["ask"] not in {"battle", "raid"}:
            return waiting | {"why": self._lapsed, "prompt": prompt(self._setting, self.match)}
        waiting["battles"] = []
        for battle in (each for each in battles_left(self._setting, game) if each.name not in self._results):
            armies = battle.armies(self.system, game)
            waiting["battles"].append({"title": battle.title, "example": battle.example, "armies": armies})
            if self.desk.by_hand and not (self.events or self._orders.lines or self._entered):
                self.desk.wait_for(
                    battle.title, battle.scenario(self.system, game), battle.example, battle.form()
                )
        return waiting

    def _ordered(self, ask: core.Ask, seat: int) -> tuple[list[str], list[core.Action]]:
        """The keys of the orders that bear on the question, and the actions that they give, best first."""
        values = self._orders.values(seat)
        if ask == "reinforcements":
            keys = [key for key in values if key.startswith("reinforce ")]
            gifts = {int(to): values[key] for key in keys if (to := key.split()[1]).isdigit()}
            return keys, [reinforcements(gifts, self.match, seat)] if keys else []
        if (once := f"next {ask}") in values:
            return [once], [{"brigade": values[once]}]
        return [ask], candidates(values, self.match)

    def _check_escape(self, sender: Sender) -> None:
        """One who orders a march with the enemy upon him may think that it gets him away."""
        orders: Orders = self._orders.values(sender.seat)
        line = self._orders.lines.get((sender.seat, "move"))
        if not line or "withdrawal" in orders or orders["move"] == [[NOWHERE, NOWHERE]]:
            return
        if [player["area"] for player in sender.game["players"]].count(sender.player["area"]) > 1:
            self.desk.refuse(
                line, 'an enemy has entered your area, so you cannot march; write "stand" or "withdraw"'
            )

    def _pass(self, seat: int, game: core.State) -> None:
        has_a_stance = self._orders.pages[seat].keys() & {"rebellion", "allegiance"}
        if game["phase"] == "rebellion" and has_a_stance and (seat, "rebellion") not in self._orders.lines:
            # It answers only the call to declare. Kept, it would become his move if another declared first.
            self._orders.give(seat, "rebellion", False)
        else:
            self._orders.give(seat, "pass", True)

    def _set_lists(self, seat: int, lines: list[Line]) -> None:
        """A player's lists take effect first, since his other orders are judged by them."""
        sender = Sender(self._setting, self.match, seat)
        for line in lines:
            with suppress(OrderError):
                for key, value in GRAMMAR.read(line.text, sender).items():
                    if key in _LISTS and isinstance(value, list):
                        (self.match.set_first_list if key == "muster" else self.match.set_border_list)(
                            seat, value
                        )

    def _keep(self, line: Line, seat: int, key: str, value: object) -> None:
        """A new order replaces all that it contradicts, unless both came in this step."""
        for other in _contradicted(self._orders.pages[seat], key, value):
            if earlier := self._orders.lines.get((seat, other)):
                raise OrderError(f"this conflicts with {quoted(earlier.text)}; keep one")
            self._orders.drop(seat, [other])
        self._orders.give(seat, key, value, line)

    def _take_results(self) -> None:
        areas = [area["name"] for area in self._setting["areas"]]
        names_for_rome = [name for name in ROME if name not in map(str.lower, areas)]
        for battle in battles_left(self._setting, self.match.state()):
            for name in (battle.name, *names_for_rome * (battle.name == areas[self._setting["rome"]])):
                while line := self.desk.entered(name):
                    with self.desk.reading(line):
                        result = battle.result_in(line.text)
                        if battle.name in self._entered and result != self._results[battle.name]:
                            raise OrderError(f"{battle.title} has two results; keep one")
                        self._results[battle.name] = result
                        self._entered.add(battle.name)

    def _battle_result(self) -> core.Action | Reply:
        game = self.match.state()
        battle = battles_left(self._setting, game)[0]
        if battle.name in self._results:
            self.events.append({"type": "entered", "title": battle.title})
            return {"result": self._results.pop(battle.name)}
        if self.desk.by_hand:
            return Reply.WAIT
        if self._setting["rules"]["battles"] == "coin":
            return Reply.COMPUTER
        everyone = range(len(self.desk.seats))
        return {
            "result": result_of(self.desk.fight(battle.title, battle.scenario(self.system, game), everyone))
        }


REFEREE = EmperorsReferee
