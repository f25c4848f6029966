"""One step of an umpire's game: it plays on from the stored state for as long as it has answers.

A state holds the `game`, each player's standing `orders`, any `results` entered before their battle's turn has
come, and what it is `waiting` for.
"""

from collections.abc import Iterator
from contextlib import suppress

from aleator import _core
from aleator._campaign.desk import Desk
from aleator._campaign.inbox import Line
from aleator._campaign.system import Referee
from aleator._campaign.wording import OrderError
from aleator._emperors.answers import candidates, has_sent_his_season, takes_default
from aleator._emperors.battles import Battle, battles_left, verdict_of
from aleator._emperors.forms import example_orders, prompt
from aleator._emperors.orders import GRAMMAR, LASTING, Writer
from aleator._emperors.system import EmperorsSystem
from aleator._errors import ScenarioError, quoted
from aleator._system import SIDES, Json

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

    def progress(self, state: Json) -> Json:
        progress = self._system.core.progress(state["game"])
        # The rules end the game, whatever `rules.turns` has since been set to.
        return progress | {"finished": state["game"]["phase"] == "over"}

    def examples(self, state: Json, seat: int | None) -> Iterator[str]:
        return example_orders(self._system.setting(), state, seat)


class _Step:
    def __init__(self, system: EmperorsSystem, state: Json, desk: Desk) -> None:
        self.events: list[Json] = []
        self._system, self._setting, self._desk = system, system.setting(), desk
        self._umpire = _core.EmperorsGame(system.core, state["game"])
        self._turn: int = state["game"]["turn"]
        self._orders: list[Json] = state["orders"]
        """For each seat and key, a `value` and the `text` that gave it."""

        self._results: Json = state["results"]
        self._has_new_results = False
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
            for line in desk.orders_of(seat):
                with desk.reading(line):
                    for key, value in GRAMMAR.read(line.text, writer).items():
                        self._keep(line, seat, key, value)
            for key in _LISTS:
                if order := self._orders[seat].pop(key, None):
                    self.events.append(
                        {"type": "enlists", "player": seat, "kind": key, "list": order["value"]}
                    )
            if desk.has_passed(seat):
                self._orders[seat]["pass"] = {"value": True, "text": "pass"}
        self._take_results()
        desk.settle()

    def _enlist(self, seat: int) -> None:
        """A player's lists take effect first, since his other orders are judged by them."""
        writer = Writer(self._setting, self._umpire, seat)
        for line in self._desk.orders_of(seat):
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
            if not self.events and not self._lines and self._desk.by_hand and not self._has_new_results:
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
        earlier = self._lines.get((seat, key))
        if earlier and self._orders[seat][key]["value"] != value:
            raise OrderError(f"this conflicts with {quoted(earlier.text)}; keep one")
        self._lines[seat, key] = line
        self._orders[seat][key] = {"value": value, "text": line.text}

    def _take_results(self) -> None:
        for battle in battles_left(self._setting, self._umpire.state()):
            if line := self._desk.entered(battle.name):
                with self._desk.reading(line):
                    self._results[battle.name] = battle.verdict(line.text)
                    self._has_new_results = True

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
