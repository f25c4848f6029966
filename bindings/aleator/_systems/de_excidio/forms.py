"""What the round waits for, and examples of the orders that would answer it."""

from collections.abc import Iterator

from aleator._render.text import listing
from aleator._systems.common.blanks import Form, fill, form, pick
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.names import Cast, example, pairing
from aleator._systems.de_excidio.shapes import Prompt, State
from aleator._systems.de_excidio.story import engagement_lines

_SET_UP = "Set each up on a Medium (32 x 32) North European map at Large (1600 FP) force size, and spend only the FP shown."


def example_orders(cast: Cast, state: State, seat: int | None) -> Iterator[str]:
    game = state["game"]
    armies = cast.armies_of(seat)
    first = armies[0] + 1
    if game["phase"] == "marches":
        if game["round"] == 1:
            faction = cast.setting["seats"][cast.faction_of(armies[0])]
            yield f"{first}: start at {cast.structures[faction['starts'][-1]]['name']}"
            yield f"{first}: pool {cast.spelt(game['armies'][armies[0]]['pool']['units'])}"
        yield from (
            f"{first}: 2 4 2 6 0 6",
            f"{first}: 2 north-east, 1 south",
            f"{first}: march to {cast.structures[cast.setting['seats'][cast.faction_of(armies[0])]['starts'][-2]]['name']}",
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


def result_forms(cast: Cast, game: core.State) -> Iterator[Form]:
    for each in game["engagements"] if game["phase"] == "results" else ():
        if each["verdict"] is None:
            armies = [cast.armies[army] for army in each["armies"]]
            outcome = pick("Outcome", [*(f"{army} won" for army in armies), "draw"])
            first, second = (fill(f"Casualties of {army}, in %", "15") for army in armies)
            title = f"The result of {' against '.join(armies)}"
            yield form(title, f"result {pairing(each)}: ", outcome, ", ", first, "% ", second, "%")
            yield form(f"The stand-in fights {pairing(each)}", f"stand-in {pairing(each)}")


def _answers(question: Prompt, cast: Cast) -> list[str]:
    usual, verb = question.get("usual"), question["ask"]
    if isinstance(usual, list):
        return [f"{verb} {cast.spelt(usual)}", *["postpone"] * question.get("may_postpone", False)]
    return [*["fight"] * (verb == "retreat"), f"{verb} to {usual:04}"] if usual else []


def waiting(cast: Cast, state: State, armies: list[int]) -> Iterator[str]:
    game = state["game"]
    if game["phase"] == "over" or game["round"] > cast.setting["max_turns"]:
        return
    yield ""
    questions = [question for question in state["questions"] if question["army"] in armies]
    fights = [
        each for each in game["engagements"] if each["verdict"] is None and set(each["armies"]) & set(armies)
    ]
    if game["phase"] == "marches":
        awaited = [
            cast.armies[army]
            for army in armies
            if "march" not in state["orders"][army]
            and not any("computer" in key for key in state["orders"][army])
        ]
        yield f"Round {game['round']} waits for marches{f' from {listing(awaited)}' if awaited else ''}."
        if game["round"] == 1:
            yield "Until then, each army may pick its pool, and its starting point:"
            for seat in dict.fromkeys(map(cast.faction_of, armies)):
                starts = (
                    cast.place(cast.structures[at]["hex"]) for at in cast.setting["seats"][seat]["starts"]
                )
                yield f"  {cast.factions[seat]}: {', '.join(starts)}"
    elif game["phase"] == "results":
        yield f"Round {game['round']} waits for results. {_SET_UP * bool(fights)}".rstrip()
        yield from (f"  {line}" for each in fights for line in engagement_lines(cast, each))
        if fights:
            yield f'The administrator enters each like "{example(fights[0])}", or writes "stand-in" for the rest.'
        return
    else:
        threats = f" In contact: {', '.join(map(pairing, fights))}." if fights else ""
        yield f"Round {game['round']} waits for its {game['phase']}.{threats}"
        yield from (
            f"  {cast.armies[question['army']]} {_asked(cast, game, question)}." for question in questions
        )
    yield '"pass" takes the default for whoever has not answered' + (
        ": he stands still." if game["phase"] == "marches" else "."
    )


def _asked(cast: Cast, game: core.State, question: Prompt) -> str:
    usual, depletion = question["usual"], game["armies"][question["army"]]["pool"]["depletion"]
    if isinstance(usual, int):
        places = listing(map(cast.place, question["hexes"]), "or")
        if question["ask"] == "retreat":
            return f"can fight (the default), or retreat to {places}"
        return f"must fall back to {places}; the default is {cast.place(usual)}"
    if question["ask"] == "reinstate":
        return f"has {-depletion} FP saved, and can reinstate lost units or nothing; the default is {cast.spelt(usual)}"
    choice = "can postpone, or remove" if question["may_postpone"] else "must remove"
    units = cast.priced(question["units"])
    return f"has {depletion} FP of depletion, and {choice} from {units}; the default is to remove {cast.spelt(usual)}"
