"""Britannia's odds and reports as text, and its map."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aleator._render.odds import chance_cells
from aleator._render.text import listing, table
from aleator._systems.britannia.board import NONE, Board, points
from aleator._systems.britannia.shapes import Event, Odds, Scene, Score, Setting, State, Summary
from aleator._systems.britannia.story import told
from aleator._systems.britannia_battle.view import policy
from aleator._systems.common.shapes import CampaignOdds, GameReport
from aleator._systems.common.view import CampaignView, news_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class BritanniaView(CampaignView[Setting, State, Event, Odds]):
    def armies(self, result: CampaignOdds | GameReport) -> Iterator[str]:
        setting: Summary = result["setting"]
        option = {None: "", True: ", with Brittany", False: ", without Brittany"}[setting["brittany"]]
        yield f"{setting['name']}{option}: {setting['turns']} turns"
        for seat, player in enumerate(setting["seats"]):
            nations = listing(nation["name"] for nation in setting["nations"] if nation["player"] == seat)
            yield f"  {player['name']}{' (at random)' * (player['computer'] == 'random')}: {nations}"

    def odds_details(self, odds: Odds) -> Iterator[str]:
        yield from super().odds_details(odds)
        yield ""
        setting, scores = odds["setting"], odds["scores"]
        rows = [["Points", "mean", "95% interval", "sd", "90% of games", "wins"]]
        for seat, (name, score) in enumerate(scores["players"].items()):
            rows.append([name, *_score_cells(score), chance_cells(odds, odds["outcomes"][name])[0]])
            own = (nation["name"] for nation in setting["nations"] if nation["player"] == seat)
            rows += [[f"  {nation}", *_score_cells(scores["nations"][nation]), ""] for nation in own]
        yield from table(rows)
        yield ""
        yield "These are the computer's games, on cards and base rules that only approximate the first edition's."

    def public(self, scene: Scene) -> Iterator[str]:
        board = Board(scene.setting, scene.state)
        if scene.events:
            yield from [*told(board, scene.events), ""]
        for nation in range(len(board.game["nations"])):
            if forces := board.forces(nation):
                yield f"{board.nation(nation)}{' (subjects of Rome)' * board.game['nations'][nation]['subject']}: {forces}"
        yield from ["", *standings(board), *_waiting(board)]

    def private(self, scene: Scene, seat: int) -> Iterator[str]:
        board = Board(scene.setting, scene.state)
        names = list(map(board.nation, board.nations_of(seat)))
        yield from (why for name, why in scene.state.get("lapsed", {}).items() if name in names)
        yield from news_of(told(board, scene.events), names)
        for nation in board.nations_of(seat):
            people = board.game["nations"][nation]
            yield f"{board.nation(nation)}: {points(people['score'])} points, and {points(people['growth'])} of growth kept"
            yield f"  {board.forces(nation) or 'No armies.'}"
            yield from (f"  {line}" for line in _answers(board, nation))
        yield "Unless told otherwise, a nation never retreats or submits, and votes for your strongest in England."
        yield from _waiting(board)

    def story(self, scene: Scene) -> Iterator[str]:
        board = Board(scene.setting, scene.state)
        yield from told(board, scene.events)
        yield from standings(board)
        if "answers" in scene.state:
            for nation in range(len(board.game["nations"])):
                yield from (f"{board.nation(nation)}: {line}" for line in _answers(board, nation))
            yield from _waiting(board)

    def draw(self, scene: Scene, axes: Axes) -> None:
        from aleator._systems.britannia.picture import draw_map

        draw_map(Board(scene.setting, scene.state), scene.events, axes)


def standings(board: Board) -> Iterator[str]:
    rows = []
    for seat in range(len(board.setting["seats"])):
        scores = ((nation, board.game["nations"][nation]["score"]) for nation in board.nations_of(seat))
        parts = ", ".join(f"{board.nation(nation)} {points(score)}" for nation, score in scores if score)
        rows.append([board.player(seat), points(board.score(seat)), parts])
    return table(rows, left=3)


def _score_cells(score: Score) -> list[str]:
    interval = "" if score["low"] is None else f"{score['low']:.1f} to {score['high']:.1f}"
    return [f"{score['mean']:.1f}", interval, f"{score['sd']:.1f}", f"{score['p5']:g} to {score['p95']:g}"]


def _waiting(board: Board) -> Iterator[str]:
    if board.mover == NONE:
        return
    half = ", in the second half of their invasion" * board.game["half"]
    yield ""
    player = board.player(board.seat_of(board.mover))
    yield f"Turn {board.turn}: waiting for {player} to move the {board.nation(board.mover)}{half}."
    if due := board.due():
        yield f"  To place: {due}."
    yield from (f"  {line}" for line in board.state.get("powers", ()))


def _answers(board: Board, nation: int) -> Iterator[str]:
    answers = board.state["answers"][nation]
    if ahead := board.state.get("ahead", {}).get(board.nation(nation)):
        yield f"Moves in hand for its next turn: {'; '.join(ahead)}."
    for each in answers["retreats"]:
        where = "Anywhere" if each["area"] == NONE else f"In {board.place(each['area'])}"
        role = f", as the {each['side']}" if each["side"] else ""
        to = f", to {listing(map(board.place, each['to']), 'or')}" if each["to"] else ""
        yield f"{where}{role}: {policy(each['retreat'])}{to}."
    if (areas := answers["submits_at"]) is not None:
        yield f"Submits when down to {areas} areas." if areas else "Never submits."
    if (vote := answers["vote"]) is not None:
        yield "Abstains." if vote == NONE else f"Votes for the {board.nation(vote)}."
