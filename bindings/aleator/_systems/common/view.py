"""A campaign in words and pictures, for the computer's games and the GM's alike."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from aleator._render.markup import render_page
from aleator._render.text import counted, listing
from aleator._results.view import View
from aleator._systems.common.shapes import (
    CampaignOdds,
    CampaignOddsT,
    EventT,
    GameReport,
    Scene,
    Setting,
    SettingT,
    StateT,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CampaignView(
    View[CampaignOddsT, GameReport[SettingT, StateT, EventT]],
    Generic[SettingT, StateT, EventT, CampaignOddsT],
):
    loss_unit = ""
    round_unit = "turns"
    is_campaign = has_map = True

    @abstractmethod
    def public(self, scene: Scene[SettingT, StateT, EventT]) -> Iterator[str]:
        """What everyone may know."""

    @abstractmethod
    def private(self, scene: Scene[SettingT, StateT, EventT], seat: int) -> Iterator[str]:
        """What one player may know, and what he can do next."""

    @abstractmethod
    def story(self, scene: Scene[SettingT, StateT, EventT]) -> Iterator[str]:
        """Every event, secret or not: the GM's log, and a turn of `resolve`."""

    @abstractmethod
    def draw(self, scene: Scene[SettingT, StateT, EventT], axes: Axes) -> None:
        """The map, with nothing secret on it."""

    def requests(self, scene: Scene[SettingT, StateT, EventT]) -> Iterable[tuple[int, str]]:
        """Each is a player, and something that he has asked the GM to rule on."""
        return ()

    def close_ups(self, scene: Scene[SettingT, StateT, EventT], seat: int) -> Mapping[str, bytes]:
        """These pictures go with a player's report, by the names of their files."""
        return {}

    def armies(self, result: CampaignOdds | GameReport) -> Iterator[str]:
        setting: Setting = result["setting"]
        yield f"{setting['name']}: {counted(len(setting['seats']), 'player')}"

    def odds_details(self, odds: CampaignOddsT) -> Iterator[str]:
        decided = odds["decided"]
        yield (
            f"The lead changes for the last time in turn {decided['median']} of a median game;"
            f" 90% in {decided['p5']}-{decided['p95']}."
        )

    def report(self, report: GameReport) -> Iterator[str]:
        for turn in range(1, report["rounds"] + 1):
            yield ""
            yield f"Turn {turn}"
            yield from (f"  {line}" for line in self.story(scene_of(report, turn)))
        yield ""
        yield ending_line(report)

    def plot_map(self, report: GameReport, axes: Axes) -> None:
        self.draw(scene_of(report, report["rounds"]), axes)

    def report_svg(self, report: GameReport, bound: int) -> str:
        return self.picture(scene_of(report, bound), "svg").decode()

    def report_page(self, report: GameReport, notes: list[str], curve: object) -> str:
        scenes = [scene_of(report, turn) for turn in range(report["rounds"] + 1)]
        stories = [self.armies(report), *map(self.story, scenes[1:])]
        return render_page(
            Path(__file__).with_name("page.html"),
            title=report["setting"]["name"],
            verdict=ending_line(report),
            turns=list(zip((self.picture(scene, "png") for scene in scenes), stories, strict=True)),
            notes=notes,
        )

    def picture(self, scene: Scene[SettingT, StateT, EventT], format: str) -> bytes:
        from aleator._render.maps import rendered

        return rendered(lambda axes: self.draw(scene, axes), format)


def news_of(story: Iterable[str], names: Iterable[str]) -> Iterator[str]:
    """The lines that name one of a player's forces, each with those that are set in below it."""
    named = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names) or "(?!)")
    items = [item for item in re.split(r"\n(?! )", "\n".join(story)) if named.search(item)]
    if items:
        yield from ["Your news", *(f"  {line}" for item in items for line in item.splitlines()), ""]


def scene_of(report: GameReport, turn: int) -> Scene:
    events = [event for event in report["events"] if event["turn"] == turn]
    return Scene(report["setting"], report["states"][turn], events)


def ending_line(report: GameReport) -> str:
    result = f"Won by {listing(report['winners'])}" if report["winners"] else "Unfinished"
    return f"{result} after {counted(report['rounds'], 'turn')}."
