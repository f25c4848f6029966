"""The campaign's odds and reports. Only unused orders, and the units in a pool, are kept from other factions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aleator._render.text import counted, listing, percent, rules_line, table
from aleator._results.shapes import Json
from aleator._systems.common.shapes import Scene
from aleator._systems.common.view import CampaignView
from aleator._systems.de_excidio.names import Cast, example, pairing, phase_past
from aleator._systems.de_excidio.scenario import USUAL, USUAL_COSTS
from aleator._systems.de_excidio.story import STAND_INS, engagement_lines, story

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ENDINGS = ("overrun", "spent")
"""How a faction can bring on the end."""

_SET_UP = "Set each up on a Medium (32 x 32) North European map at Large (1600 FP) force size, and spend only the FP shown."


class ExcidioView(CampaignView):
    round_unit = "rounds"

    def armies(self, result: Json) -> Iterator[str]:
        setting = result["setting"]
        armies = counted(len(setting["armies"]), "army", "armies")
        yield f"{setting['name']}: {setting['players']} players, {len(setting['seats'])} factions, {armies}"

    def odds_details(self, odds: Json) -> Iterator[str]:
        setting = odds["setting"]
        rows = [
            [
                name,
                *(f"{each[key]['mean']:.1f}" for key in ("points", "structures")),
                *(percent(each[key]["p"], 1) for key in ENDINGS),
            ]
            for name, each in odds["factions"].items()
        ]
        yield from table([["At the end", "Victory points", "Structures", "Overrun", "An army spent"], *rows])
        yield ""
        yield from super().odds_details(odds)
        yield f"Engagements are decided by {STAND_INS[setting['rules']['stand_in']]}. The map is {setting['map']['name']}."
        yield f"The computer plays {listing(dict.fromkeys(seat['temperament'] for seat in setting['seats']))}."
        yield rules_line(
            "De Excidio", setting["rules"] | {"table": setting["table"]}, USUAL | {"costs": USUAL_COSTS}
        )

    def public(self, scene: Scene) -> Iterator[str]:
        return _report(scene, secrets=False)

    def private(self, scene: Scene, seat: int) -> Iterator[str]:
        cast, game = Cast(scene.setting), scene.state["game"]
        own = cast.armies_of(seat)
        dropped = [event for event in scene.events if event["type"] == "overtaken" and event["army"] in own]
        yield from story(scene._replace(events=dropped), secrets=True)
        yield from _pools(cast, scene.state, own)
        held = [
            f"{cast.structure(at)} {cast.structures[at]['hex']:04}"
            for at, owner in enumerate(game["owners"])
            if owner == seat
        ]
        yield f"You control {listing(held) or 'nothing'}."
        if (game["round"], game["phase"]) == (1, "marches"):
            yield f"Your list, with each unit's FP: {cast.priced(scene.setting['seats'][seat]['list'])}."
        yield f"Mercenaries that you may hire, a unit for each mine: {cast.priced(cast.for_hire(seat))}."
        yield from _waiting(cast, scene.state, own)

    def story(self, scene: Scene) -> Iterator[str]:
        if "orders" in scene.state:
            yield from _report(scene, secrets=True)
            return
        yield from story(scene, secrets=True)
        scores = zip(Cast(scene.setting).factions, scene.state["game"]["scores"], strict=True)
        yield f"Victory points: {', '.join(f'{name} {score}' for name, score in scores)}."

    def draw(self, scene: Scene, axes: Axes) -> None:
        from aleator._systems.de_excidio.picture import draw

        draw(scene, axes)

    def picture(self, scene: Scene, format: str) -> bytes:
        from aleator._render.maps import rendered
        from aleator._systems.de_excidio.picture import draw_poster

        return rendered(lambda axes: draw_poster(scene, axes), format)


def _report(scene: Scene, *, secrets: bool) -> Iterator[str]:
    cast, game = Cast(scene.setting), scene.state["game"]
    if told := list(story(scene, secrets=secrets)):
        yield from [*told, ""]
    rows = [["Faction", "Victory points", "Structures", "Mines", "Starting points"]]
    for seat, faction in enumerate(scene.setting["seats"]):
        held = [at for at, owner in enumerate(game["owners"]) if owner == seat]
        mines = sum(cast.structures[at]["kind"] == "mine" for at in held)
        starts = f"{len(set(held) & set(faction['starts']))} of {len(faction['starts'])}"
        rows.append([faction["name"], str(game["scores"][seat]), str(len(held)), str(mines), starts])
    yield from table(rows)
    yield ""
    rows = [["Army", "Hex", "Pool FP", "Depletion"]]
    for name, army in zip(cast.armies, game["armies"], strict=True):
        depletion = army["pool"]["depletion"]
        owed = f"{-depletion} saved" if depletion < 0 else str(depletion)
        rows.append([name, cast.place(army["hex"]), f"{cast.worth(army['pool']['units']):,}", owed])
    yield from table(rows, left=2)
    if secrets:
        yield ""
        yield from _pools(cast, scene.state, cast.armies_of(None))
    yield from _waiting(cast, scene.state, cast.armies_of(None))


def _pools(cast: Cast, state: Json, armies: list[int]) -> Iterator[str]:
    for at in armies:
        army = state["game"]["armies"][at]
        pool = army["pool"]
        units = f"{cast.worth(pool['units']):,} FP: {cast.spelt(pool['units'])}"
        yield f"{cast.armies[at]}, at {cast.place(army['hex'])}, has {units}."
        if pool["depletion"]:
            yield f"  It has {abs(pool['depletion'])} FP {'of depletion' if pool['depletion'] > 0 else 'saved'}."
        if any(pool["lost"]):
            yield f"  Lost, and can be reinstated: {cast.spelt(pool['lost'])}."
        for transfer in state["game"]["transfers"]:
            if transfer["to"] == at:
                yield f"  On the way from {cast.armies[transfer['from']]}: {cast.spelt(transfer['units'])}."
        page, phase = state["orders"][at], state["game"]["phase"]
        if orders := dict.fromkeys(
            order["text"] for key, order in page.items() if not phase_past(key, phase)
        ):
            yield f"  Orders in hand: {'; '.join(orders)}"


def _waiting(cast: Cast, state: Json, armies: list[int]) -> Iterator[str]:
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


def _asked(cast: Cast, game: Json, question: Json) -> str:
    usual, depletion = question["usual"], game["armies"][question["army"]]["pool"]["depletion"]
    if "hexes" in question:
        places = listing(map(cast.place, question["hexes"]), "or")
        if question["ask"] == "retreat":
            return f"can fight (the default), or retreat to {places}"
        return f"must fall back to {places}; the default is {cast.place(usual)}"
    if question["ask"] == "reinstate":
        return f"has {-depletion} FP saved, and can reinstate lost units or nothing; the default is {cast.spelt(usual)}"
    choice = "can postpone, or remove" if question["may_postpone"] else "must remove"
    units = cast.priced(question["units"])
    return f"has {depletion} FP of depletion, and {choice} from {units}; the default is to remove {cast.spelt(usual)}"
