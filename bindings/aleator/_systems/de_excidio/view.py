"""The campaign's odds and reports. Only unused orders, and the units in a pool, are kept from other factions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from aleator._render.text import counted, listing, percent, rules_line, table
from aleator._systems.common.shapes import CampaignOdds, GameReport
from aleator._systems.common.view import CampaignView, news_of
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.chart import hexes_between
from aleator._systems.de_excidio.forms import waiting
from aleator._systems.de_excidio.names import NEAR, Cast, phase_past
from aleator._systems.de_excidio.scenario import Rules
from aleator._systems.de_excidio.shapes import Event, Odds, Scene, Setting, State
from aleator._systems.de_excidio.story import STAND_INS, story

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class ExcidioView(CampaignView[Setting, State, Event, Odds]):
    round_unit = "rounds"

    def armies(self, result: CampaignOdds | GameReport) -> Iterator[str]:
        setting: Setting = result["setting"]
        armies = counted(len(setting["armies"]), "army", "armies")
        yield f"{setting['name']}: {setting['players']} players, {len(setting['seats'])} factions, {armies}"

    def odds_details(self, odds: Odds) -> Iterator[str]:
        setting = odds["setting"]
        rows = [
            [
                name,
                *(f"{average['mean']:.1f}" for average in (each["points"], each["structures"])),
                *(percent(chance["p"], 1) for chance in (each["overrun"], each["spent"])),
            ]
            for name, each in odds["factions"].items()
        ]
        yield from table([["At the end", "Victory points", "Structures", "Overrun", "An army spent"], *rows])
        yield ""
        yield from super().odds_details(odds)
        yield f"Engagements are decided by {STAND_INS[setting['rules']['stand_in']]}. The map is {setting['map']['name']}."
        scripted = [seat for seat in setting["seats"] if seat["name"] not in setting.get("searchers", ())]
        if scripted:
            yield f"The computer plays {listing(dict.fromkeys(seat['temperament'] for seat in scripted))}."
        yield rules_line("De Excidio", {**setting["rules"], "table": setting["table"]}, Rules().model_dump())

    def public(self, scene: Scene) -> Iterator[str]:
        return _report(scene, secrets=False)

    def private(self, scene: Scene, seat: int) -> Iterator[str]:
        cast, game = Cast(scene.setting), scene.state["game"]
        own = cast.armies_of(seat)
        dropped = [event for event in scene.events if event["type"] == "overtaken" and event["army"] in own]
        yield from story(scene._replace(events=dropped), secrets=True)
        yield from news_of(story(scene, secrets=False), [cast.factions[seat]])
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
        yield from (line for army in own for line in _surroundings(cast, game, army))
        yield from waiting(cast, scene.state, own)

    def close_ups(self, scene: Scene, seat: int) -> dict[str, bytes]:
        from aleator._render.maps import rendered
        from aleator._systems.de_excidio.picture import draw_close_up

        return {
            f"army-{army + 1}.png": rendered(partial(draw_close_up, scene, army), "png")
            for army in Cast(scene.setting).armies_of(seat)
        }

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
    yield from waiting(cast, scene.state, cast.armies_of(None))


def _surroundings(cast: Cast, game: core.State, army: int) -> Iterator[str]:
    """It is for a forum that shows no picture."""
    here = game["armies"][army]["hex"]
    things = [
        (each["hex"], name)
        for name, each in zip(cast.armies, game["armies"], strict=True)
        if name != cast.armies[army]
    ]
    for at, (structure, owner) in enumerate(zip(cast.structures, game["owners"], strict=True)):
        things.append(
            (structure["hex"], f"{cast.structure(at)}, {cast.factions[owner] if owner >= 0 else 'neutral'}")
        )
    near = sorted(
        (hexes_between(here, hex), hex, name) for hex, name in things if hexes_between(here, hex) <= NEAR
    )
    yield from ["", f"Within {NEAR} hexes of {cast.armies[army]}:{' nothing.' * (not near)}"]
    rows = [[f"  {counted(far, 'hex', 'hexes')}", f"{hex:04}", name] for far, hex, name in near]
    yield from table(rows, left=3)


def _pools(cast: Cast, state: State, armies: list[int]) -> Iterator[str]:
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
