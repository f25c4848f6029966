"""One step of an umpire's game: it plays on from the stored state for as long as it has answers.

A state holds the `game`, each player's standing `orders`, any `results` entered before their battle's turn has
come, and what it is `waiting` for.
"""

from collections.abc import Iterator
from contextlib import suppress

from aleator import _core
from aleator._errors import ScenarioError, quoted
from aleator._results.shapes import SIDES, Json
from aleator._systems.common.campaign import Referee
from aleator._systems.common.desk import Desk
from aleator._systems.common.grammar import OrderError
from aleator._systems.common.inbox import Line
from aleator._systems.four_emperors.answers import candidates, has_sent_his_season, takes_default
from aleator._systems.four_emperors.battles import Battle, battles_left, verdict_of
from aleator._systems.four_emperors.forms import example_orders, prompt
from aleator._systems.four_emperors.names import NOWHERE, ROME
from aleator._systems.four_emperors.orders import GRAMMAR, LASTING
from aleator._systems.four_emperors.system import EmperorsSystem
from aleator._systems.four_emperors.writer import Writer

_LISTS = ("muster", "garrison")


class EmperorsReferee(Referee):
    def __init__(self, system: EmperorsSystem) -> None:
        self._system = system

    def start(self, desk: Desk) -> Json:
        state = {
            "game": self._system.core.start(desk.roll),
            "orders": [{} for _ in desk.seats],
            "results": {},
        }
        return _Step(self._system, state, desk).stopped()

    def play(self, state: Json, desk: Desk) -> tuple[Json, list[Json]]:
        step = _Step(self._system, state, desk)
        step.read_orders()
        return step.play(), step.events

    def examples(self, state: Json, seat: int | None) -> Iterator[str]:
        return example_orders(self._system.setting(), state, seat)


def _contradicted(orders: Json, key: str, value: object) -> list[str]:
    """The keys of the standing orders that cannot stand beside this one."""
    keys = [key] if key in orders and orders[key]["value"] != value else []
    if keys == ["allegiance"] and orders.get("rebellion", {}).get("text") == orders[key]["text"]:
        keys.append("rebellion")  # One word, "rebel", gave both.
    if key.startswith("reinforce "):
        gifts = [other for other in orders if other.startswith("reinforce ") and other != key]
        keys += [other for other in gifts if "reinforce nobody" in (key, other)]
    return keys


class _Step:
    def __init__(self, system: EmperorsSystem, state: Json, desk: Desk) -> None:
        self.events: list[Json] = []
        self._system, self._setting, self._desk = system, system.setting(), desk
        self._umpire = _core.EmperorsGame(system.core, state["game"])
        self._turn: int = state["game"]["turn"]
        self._orders: list[Json] = state["orders"]
        """For each seat and key, a `value` and the `text` that gave it."""

        self._results: Json = state["results"]
        self._entered: set[str] = set()
        """The battles whose results came in this step."""

        areas = {area["name"].lower() for area in self._setting["areas"]}
        self._names_for_rome = [name for name in ROME if name not in areas]
        self._lines: dict[tuple[int, str], Line] = {}
        """Where this step's orders were read."""

        if self._turn > (turns := system.scenario.rules.turns):
            raise ScenarioError(
                f"rules.turns: {turns} is past, since this is turn {self._turn}; use {self._turn} or more"
            )

    def read_orders(self) -> None:
        desk = self._desk
        for line in desk.orders_of(None):
            desk.refuse(
                line,
                "the umpire enters only results here; give a player's orders in his file, or under his name in another",
            )
        for seat in range(len(desk.seats)):
            self._enlist(seat)
            writer = Writer(self._setting, self._umpire, seat)
            for line in self._lines_of(seat):
                with desk.reading(line):
                    for key, value in GRAMMAR.read(line.text, writer).items():
                        self._keep(line, seat, key, value)
            self._check_escape(writer)
            for key in _LISTS:
                if order := self._orders[seat].pop(key, None):
                    self.events.append(
                        {"type": "enlists", "player": seat, "kind": key, "list": order["value"]}
                    )
            if desk.has_passed(seat):
                self._pass(seat, writer.game)
        self._take_results()
        desk.settle()

    def _lines_of(self, seat: int) -> list[Line]:
        lines = self._desk.orders_of(seat)
        return [line._replace(text=part) for line in lines for part in GRAMMAR.split(line.text)]

    def _check_escape(self, writer: Writer) -> None:
        """One who orders a march with the enemy upon him may think that it gets him away."""
        seat, orders = writer.seat, self._orders[writer.seat]
        line = self._lines.get((seat, "move"))
        if not line or "withdrawal" in orders or orders["move"]["value"] == [[NOWHERE, NOWHERE]]:
            return
        if [player["area"] for player in writer.game["players"]].count(writer.player["area"]) > 1:
            self._desk.refuse(
                line, 'an enemy has entered your area, so you cannot march; write "stand" or "withdraw"'
            )

    def _pass(self, seat: int, game: Json) -> None:
        orders = self._orders[seat]
        has_a_stance = "rebellion" in orders or "allegiance" in orders
        if game["phase"] == "rebellion" and has_a_stance and (seat, "rebellion") not in self._lines:
            # It answers only the call to declare. Kept, it would become his move if another declared first.
            orders["rebellion"] = {"value": False, "text": "pass"}
        else:
            orders["pass"] = {"value": True, "text": "pass"}

    def _enlist(self, seat: int) -> None:
        """A player's lists take effect first, since his other orders are judged by them."""
        writer = Writer(self._setting, self._umpire, seat)
        for line in self._lines_of(seat):
            with suppress(OrderError):
                for key, value in GRAMMAR.read(line.text, writer).items():
                    if key in _LISTS:
                        getattr(self._umpire, key)(seat, value)

    def play(self) -> Json:
        while (game := self._umpire.state())["turn"] == self._turn and game["phase"] != "over":
            question = self._umpire.question()
            try:
                answer = (
                    self._verdict(game)
                    if question["ask"] in {"battle", "raid"}
                    else self._answer(question, game)
                )
            except OrderError as overtaken:
                return self.stopped(str(overtaken))
            if answer is None:
                return self.stopped()
            self.events += self._umpire.play(answer, self._desk.roll)
            self._take_results()
            self._desk.settle()
        self._orders = [
            {key: order for key, order in orders.items() if key in LASTING and player["role"] == "commander"}
            for orders, player in zip(self._orders, game["players"], strict=True)
        ]
        return self.stopped()

    def stopped(self, why: str = "") -> Json:
        game, question = self._umpire.state(), self._umpire.question()
        waiting = None
        if question["ask"] in {"battle", "raid"}:
            battles = [each for each in battles_left(self._setting, game) if each.name not in self._results]
            waiting = question | {"battles": [self._described(battle, game) for battle in battles]}
            if not self.events and not self._lines and self._desk.by_hand and not self._entered:
                for battle in battles:
                    self._desk.wait_for(battle.title, battle.scenario(self._system, game), battle.example)
        elif question["ask"] != "nothing":
            waiting = question | {"why": why, "prompt": prompt(self._setting, self._umpire)}
        return {
            "game": game,
            "orders": self._orders,
            "results": self._results,
            "waiting": waiting,
            "played": self._turn,
        }

    def _keep(self, line: Line, seat: int, key: str, value: object) -> None:
        """A new order replaces all that it contradicts, unless both came in this step."""
        orders = self._orders[seat]
        for other in _contradicted(orders, key, value):
            if earlier := self._lines.get((seat, other)):
                raise OrderError(f"this conflicts with {quoted(earlier.text)}; keep one")
            del orders[other]
        self._lines[seat, key] = line
        orders[key] = {"value": value, "text": line.text}

    def _take_results(self) -> None:
        for battle in battles_left(self._setting, self._umpire.state()):
            is_in_rome = battle.name == self._setting["areas"][self._setting["rome"]]["name"]
            for name in (battle.name, *self._names_for_rome * is_in_rome):
                while line := self._desk.entered(name):
                    with self._desk.reading(line):
                        self._enter(battle, line)

    def _enter(self, battle: Battle, line: Line) -> None:
        verdict = battle.verdict(line.text)
        if battle.name in self._entered and verdict != self._results[battle.name]:
            raise OrderError(f"{battle.title} has two results; keep one")
        self._results[battle.name] = verdict
        self._entered.add(battle.name)

    def _verdict(self, game: Json) -> Json | None:
        battle = battles_left(self._setting, game)[0]
        if battle.name in self._results:
            self.events.append({"type": "entered", "title": battle.title})
            return {"verdict": self._results.pop(battle.name)}
        if self._desk.by_hand:
            return None
        if self._setting["rules"]["battles"] == "coin":
            return {"verdict": self._umpire.toss(self._desk.roll)}
        everyone = range(len(self._desk.seats))
        return {
            "verdict": verdict_of(
                self._desk.fight(battle.title, battle.scenario(self._system, game), everyone)
            )
        }

    def _described(self, battle: Battle, game: Json) -> Json:
        scenario = battle.scenario(self._system, game)
        return {
            "title": battle.title,
            "example": battle.example,
            "armies": [scenario[side] for side in SIDES],
        }

    def _answer(self, question: Json, game: Json) -> Json | None:
        """None if the player must be asked. Raises `OrderError` if events have overtaken his order."""
        ask, seat = question["ask"], question["seat"]
        orders = self._orders[seat]
        values = {key: order["value"] for key, order in orders.items()}
        keys, answers = candidates(ask, values, self._umpire, game)
        objections = [self._umpire.objection(answer) for answer in answers]
        if "" in objections:
            for key in keys:
                if key.startswith("next ") or key == "list":
                    del orders[key]
            return answers[objections.index("")]
        if objections:
            text = orders[keys[0]]["text"]
            if not self.events and (line := self._lines.get((seat, keys[0]))):
                self._desk.refuse(line, objections[0])
                self._desk.settle()
            for key in keys:
                del orders[key]
            raise OrderError(f"{quoted(text)} cannot be carried out now: {objections[0]}.")
        if self._desk.computer_plays(seat) and not ("pass" in values or has_sent_his_season(values)):
            return self._umpire.decide(self._desk.whim)
        if orders.pop("pass", None) or self._desk.auto or takes_default(ask, values):
            return self._umpire.usual_answer()
        return None
