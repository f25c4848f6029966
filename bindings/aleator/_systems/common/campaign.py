"""A campaign as a system, whose trials are whole games that the computer plays."""

from __future__ import annotations

import re
import zlib
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic

from aleator import _core
from aleator._errors import ScenarioError, quoted
from aleator._io.unicode import words_of
from aleator._results.shapes import spread
from aleator._scenario.values import FrozenDict, squash
from aleator._systems.base import Changes, Step, System, Variant
from aleator._systems.common.scenario import CampaignScenario
from aleator._systems.common.shapes import CampaignOdds, CampaignOddsT, EventT, GameReport, SettingT, StateT
from aleator._systems.common.view import CampaignView

GM_NAMES = ("gm", "umpire", "administrator", "referee", "gamemaster")
RESERVED = (*GM_NAMES, "shared", "unfinished")
_LONGEST_FILE_NAME = 230  # A system allows 255 bytes, with the suffixes of a file that is half written.


class CampaignSystem(
    System[CampaignOddsT, GameReport[SettingT, StateT, EventT]],
    Generic[SettingT, StateT, EventT, CampaignOddsT],
):
    view: CampaignView[SettingT, StateT, EventT, CampaignOddsT]
    sides = ()
    battles: tuple[str, ...] = ()
    """The systems that fight its sealed battles."""

    old_battles: ClassVar[Mapping[int, Mapping[str, int]]] = {}
    """For each earlier engine of the campaign, the engines of its battles."""

    gm_speaks_for_all = False
    """If so, orders that nobody has signed are the GM's."""

    mends: ClassVar[Mapping[int, Sequence[str]]] = {}
    """For each engine, what it changed. A running campaign's summary says so as it moves to that engine."""

    searchers: Mapping[str, float] = FrozenDict()
    """These seats search."""

    efforts: Mapping[str, float] = FrozenDict()
    """Each seat would search with this effort. It is empty if the campaign has no search."""

    def compile_for(
        self, scenario: CampaignScenario, seats: Sequence[str], stated: Mapping[str, object]
    ) -> None:
        self.efforts, ways = scenario._by_seat("effort", seats), scenario._by_seat("play", seats)
        self.searchers = {seat: self.efforts[seat] for seat in seats if ways[seat] == "search"}
        search = {"search": [self.searchers.get(seat, 0) for seat in seats]} if self.searchers else {}
        self.compile({**stated, **search}, scenario.engine)

    def mended_data(self, game: Any) -> Changes:
        """These bring the data of a running campaign's scenario up to the present engine."""
        return {}

    def styles(self, path: str = "", temperaments: Sequence[str] = ()) -> Iterator[Variant]:
        """These are variants of play: each temperament at its `path`, the search in every seat, and in each alone."""
        scripts = {f"everyone is {each}": {path: each} for each in temperaments if each != "random"}
        scripted = {"play": "script"} if self.searchers else {}
        yield from (
            Variant("play", words, {**scripted, **changes})
            for words, changes in (scripts or {"nobody searches": {}}).items()
        )
        yield Variant("play", "everyone searches", {"play": "search"}, leads=True)
        yield from (
            Variant("play", f"{seat} alone searches", {"play": {seat: "search"}}) for seat in self.seats()
        )

    @abstractmethod
    def setting(self) -> SettingT: ...

    def progress(self, game: object) -> _core._Progress:
        match: _core.Match = self.core.resume(game)
        return match.progress()

    def layout(self) -> object:
        """What cannot change in the middle of a campaign: what a state's numbers stand for, and how it began."""
        return self.seats()

    def players(self) -> dict[str, str]:
        return {seat: "search" if seat in self.searchers else "script" for seat in self.seats()}

    def steps(self) -> Iterator[Step]:
        yield from ()

    def shared_odds(self, odds: _core.Odds) -> CampaignOdds[SettingT]:
        """What every campaign's `describe_odds` starts with."""
        rounds, decided = spread(odds.measure("rounds")), spread(odds.measure("decided"))
        return {"rounds": rounds, "decided": decided, "setting": self._setting_as_played()}

    def _setting_as_played(self) -> SettingT:
        setting = self.setting()
        if self.searchers:
            setting["searchers"] = list(self.searchers)
        return setting

    def shown_state(self, game: Any) -> Any:
        """A computer's game as the view reads it. A referee's state holds more than the `game`."""
        return {"game": game}

    def describe_record(self, turns: list[_core._Turn]) -> GameReport[SettingT, StateT, EventT]:
        progress, seats = self.progress(turns[-1]["state"]), self.seats()
        winners = [seats[seat] for seat in progress["winners"]]
        return {
            "winner": winners[0] if len(winners) == 1 else "shared" if winners else "unfinished",
            "winners": winners,
            "rounds": progress["turn"],
            "setting": self._setting_as_played(),
            "states": [self.shown_state(turn["state"]) for turn in turns],
            "events": [{"turn": at} | event for at, turn in enumerate(turns) for event in turn["events"]],
        }


def require_distinct(names: Sequence[str], key: str, reserved: Sequence[str] = RESERVED) -> None:
    """Orders name things loosely, so names must differ by more than case and punctuation."""
    seen: dict[str, str] = {}
    for at, name in enumerate(names):
        word = squash(name)
        if not word:
            why = "has no letter or digit"
        elif word in reserved:
            why = "has a meaning of its own"
        elif word in seen:
            why = f"cannot be told from {quoted(seen[word])}"
        else:
            seen[word] = name
            continue
        raise ScenarioError(f"{key}.{at}.name: {quoted(name)} {why}; choose another name")


def file_name(name: str) -> str:
    """It is fit for any system. A name that is too long for a file is cut, and a checksum keeps it apart."""
    safe = "-".join(words_of(name))
    if len(data := safe.encode()) > _LONGEST_FILE_NAME:
        return f"{data[:100].decode(errors='ignore')}-{zlib.crc32(data):08x}"
    return f"{safe}_" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe) else safe
