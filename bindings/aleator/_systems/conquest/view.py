"""World Conquest's odds and reports as text, and its map."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aleator._render.odds import chance_cells
from aleator._render.text import counted, listing, rules_line, table
from aleator._systems.common.shapes import CampaignOdds, GameReport
from aleator._systems.common.view import CampaignView
from aleator._systems.conquest import core
from aleator._systems.conquest.board import Board
from aleator._systems.conquest.outlook import neighbours, prices
from aleator._systems.conquest.realm import realm_lines
from aleator._systems.conquest.shapes import Event, Odds, Scene, Setting, State
from aleator._systems.conquest.story import news_for, public_news, told

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ENDINGS = {
    "capitals": "all capitals",
    "everything": "all territories",
    "peace": "world peace",
    "survival": "last one left",
}


class ConquestView(CampaignView[Setting, State, Event, Odds]):
    def armies(self, result: CampaignOdds[Setting] | GameReport[Setting]) -> Iterator[str]:
        yield from super().armies(result)
        yield from table(
            [
                [
                    f"  {seat['name']}",
                    seat["team"] or "",
                    seat["race"]["name"].replace("-", " "),
                    f"from {seat['capital']}",
                    "played by search"
                    if seat["name"] in result["setting"].get("searchers", ())
                    else f"played as {seat['temperament']}",
                ]
                for seat in result["setting"]["seats"]
            ],
            left=5,
        )

    def odds_details(self, odds: Odds) -> Iterator[str]:
        yield from super().odds_details(odds)
        yield ""
        yield "How it is won"
        endings = {
            words: odds["endings"][name] for name, words in _ENDINGS.items() if odds["endings"][name]["p"]
        }
        yield from table([[f"  {words}", *chance_cells(odds, chance)] for words, chance in endings.items()])
        yield ""
        yield rules_line("World Conquest", odds["setting"]["rulings"], core.USUAL["rules"])

    def public(self, scene: Scene) -> Iterator[str]:
        board = Board(scene.setting, scene.state)
        if news := list(public_news(board, scene.events)):
            yield from [*news, ""]
        yield from _standings(board)

    def private(self, scene: Scene, seat: int) -> Iterator[str]:
        board = Board(scene.setting, scene.state)
        # A team's leader is told of all its territories.
        members = (
            [each for each in board.teammates(seat) if each != seat]
            if board.team(seat)["head"] == seat
            else []
        )
        yield from news_for(board, scene.events, seat)
        for member in [seat, *members]:
            yield from [*realm_lines(board, member, reader=seat), ""]
        if not board.game["players"][seat]["is_out"]:
            yield from [*neighbours(board, seat), "", *prices(board, seat)]

    def requests(self, scene: Scene) -> list[tuple[int, str]]:
        return [(each["player"], each["text"]) for each in scene.state.get("requests", ())]

    def story(self, scene: Scene) -> Iterator[str]:
        board = Board(scene.setting, scene.state)
        yield from told(board, scene.events)
        if "survey" in scene.state:
            yield from (
                f'The GM wrote: "{line}"'
                for line in dict.fromkeys(e["line"] for e in scene.events if "decree" in e)
            )
            for seat in range(len(scene.setting["seats"])):
                yield from ["", *realm_lines(board, seat)]
            yield ""

    def draw(self, scene: Scene, axes: Axes) -> None:
        from aleator._systems.conquest.picture import draw_map

        draw_map(Board(scene.setting, scene.state), scene.events, axes)


def _standings(board: Board) -> Iterator[str]:
    rows = []
    for seat, player in enumerate(board.game["players"]):
        team, facts = board.team(seat), []
        if not player["is_out"]:
            holder = board.game["territories"][player["capital"]]["owner"]
            facts.append(
                f"capital {board.place(player['capital'])}"
                + ("" if holder == seat else f", lost to {board.player(holder)}")
            )
        if board.is_team_play:
            facts.append(
                "leads his team" if team["head"] == seat else f"follows {board.player(team['head'])}"
            )
        if (allies := board.members(team["allies"])) and not player["is_out"]:
            facts.append(f"allied with {listing(map(board.player, allies))}")
        held = "out" if player["is_out"] else counted(len(board.holdings(seat)), "territory", "territories")
        rows.append([board.player(seat), held, "; ".join(facts)])
    yield from table(rows, left=3)
    for at, territory in enumerate(board.game["territories"]):
        if board.is_besieged(at):
            yield f"{board.place(at)} is besieged by {board.player(territory['lands'])}."
