"""The administrator's round. A step plays on from the stored state for as long as it has answers.

A state holds the `game`, each army's unused `orders`, and the `questions` that it stopped to ask.
"""

from collections.abc import Iterator

from aleator import _core
from aleator._results.shapes import Json
from aleator._systems.common.desk import Desk
from aleator._systems.common.old import Referee
from aleator._systems.de_excidio.names import Cast, example
from aleator._systems.de_excidio.phases import PHASES
from aleator._systems.de_excidio.step import Step
from aleator._systems.de_excidio.system import ExcidioSystem


class ExcidioReferee(Referee):
    def __init__(self, system: ExcidioSystem) -> None:
        self._system = system

    def start(self, desk: Desk) -> Json:
        game = _core.ExcidioBoard(self._system.core, None).state()
        return {"game": game, "orders": [{} for _ in game["armies"]], "questions": []}

    def play(self, state: Json, desk: Desk) -> tuple[Json, list[Json]]:
        step = Step(self._system, state, desk)
        step.book.read(state["game"])
        while PHASES[step.phase](step):
            step.phase = step.game["phase"]
            if step.game["round"] > state["game"]["round"]:
                step.book.close_round()
                break
        for line in [*step.results, *(line for line, _ in step.book.stand_ins)]:
            desk.refuse(
                line, f"the round waits for its {step.phase}, not for results; leave this line out, or undo"
            )
        step.flush()
        return {"game": step.game, "orders": step.book.pages, "questions": step.questions}, step.events

    def examples(self, state: Json, seat: int | None) -> Iterator[str]:
        game, cast = state["game"], Cast(self._system.setting())
        armies = cast.armies_of(seat)
        first = armies[0] + 1
        if game["phase"] == "marches":
            if game["round"] == 1:
                faction = cast.setting["seats"][cast.faction_of(armies[0])]
                yield f"{first}: start at {cast.structures[faction['starts'][-1]]['name']}"
                yield f"{first}: pool {cast.spelt(game['armies'][armies[0]]['pool']['units'])}"
            yield from (
                f"{first}: 2 4 2 6 0 6",
                f"{first}: stay",
                f"{first}: cipher 7 -4 0 4 5 key -3 10 0 2 -1",
            )
            yield from (f"{first}: always fight", f"{first}: always fall back", f"{first}: always postpone")
        for engagement in game["engagements"] if game["phase"] == "results" else ():
            if engagement["verdict"] is None and seat is None:
                yield example(engagement)
            for army, enemy in (engagement["armies"], engagement["armies"][::-1]):
                if engagement["verdict"] is None and seat == cast.faction_of(army):
                    yield f"{army + 1}: hire 1 against {enemy + 1}"
        for question in state["questions"]:
            if question["army"] in armies:
                yield from (f"{question['army'] + 1}: {answer}" for answer in _answers(question, cast))
        yield "stand-in" if game["phase"] == "results" and seat is None else "pass"


def _answers(question: Json, cast: Cast) -> list[str]:
    match question["ask"]:
        case "retreat":
            return ["fight", f"retreat to {question['usual']:04}"]
        case "fall back":
            return [f"fall back to {question['usual']:04}"]
        case "remove" | "reinstate" as verb:
            return [
                f"{verb} {cast.spelt(question['usual'])}",
                *["postpone"] * question.get("may_postpone", False),
            ]
    return []
