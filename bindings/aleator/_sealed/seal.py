"""What `seal` gives: a commitment to post, and its secret."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from aleator._errors import ScenarioError
from aleator._io.files import write_new
from aleator._posts.boxes import Box, post
from aleator._render.text import counted
from aleator._result_classes import Result, Rows
from aleator._results.shapes import Heading
from aleator._scenario.sheets.files import is_sheet
from aleator._sealed.claim import scenario_in
from aleator._sealed.secret import Secret
from aleator._systems.base import RESULT_FORMAT, Scenario
from aleator._systems.load import Effort, Play, Source, load_changed
from aleator._systems.sheets import Battle, Reading, read_battles

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_CALL_FOR_PHRASES = (
    "The armies and a secret are now fixed. Each player: please reply with a phrase, any words at all.",
    "The dice come from the secret and your phrases, so nobody can know them yet.",
)


def armies_of(scenario: Scenario) -> list[str]:
    """A view tells the armies only of a result, and one trial is the cheapest."""
    system = scenario._compiled()
    return list(system.view.armies(system.describe_odds(system.core.simulation(0, 1, None).run(1, None))))


class _SealedRow(TypedDict):
    row: int
    title: str


class _SealData(Heading):
    kind: str
    release: str
    engines: dict[str, int]
    commitment: str
    rows: list[_SealedRow]
    out: str | None


class Seal(Result[_SealData]):
    """A commitment, and the secret behind it. What it shows, and its JSON, are safe to post."""

    def __init__(self, secret: Secret) -> None:
        rows = [
            _SealedRow(row=each.number, title=each.title) for each in secret.battles if secret.kind == "sheet"
        ]
        super().__init__(
            {
                "format": RESULT_FORMAT,
                "kind": secret.kind,
                "release": secret.release,
                "engines": dict(secret.engines),
                "commitment": secret.commitment,
                "rows": rows,
                "out": None,
            }
        )
        self._secret = secret
        self.commitment: str = secret.commitment

    @property
    def secret(self) -> str:
        """The text of the secret's file. `resolve` takes it, or this whole `Seal`."""
        return self._secret.to_text()

    def save(self, out: str | os.PathLike[str]) -> None:
        """To a new file that only its owner can read."""
        write_new("out", Path(out), self.secret, private=True)
        self._data["out"] = os.fspath(out)

    def to_bbcode(self) -> str:
        """The post that announces it: the armies, the commitment, and a call for phrases."""
        return self._post("bbcode")[0]

    def to_markdown(self) -> str:
        """As `to_bbcode`."""
        return self._post("markdown")[0]

    def to_discord(self) -> list[str]:
        """As `to_bbcode`, in messages of under 2,000 characters."""
        return self._post("discord")

    def _post(self, style: str, limit: object = None) -> list[str]:
        return post(style, [Box("", self._announcement)], "Sealed before the dice", limit)

    @cached_property
    def _announcement(self) -> list[str]:
        lines = []
        for each in self._secret.battles:
            title = [f"Row {each.number}: {each.title}"] * (self._secret.kind == "sheet")
            lines += [*title, *armies_of(scenario_in(each.scenario, self._secret.engines)), ""]
        return [*lines, f"Commitment: {self.commitment}", *_CALL_FOR_PHRASES]

    def _lines(self) -> Iterator[str]:
        rows, out = self._data["rows"], self._data["out"]
        yield f"Commitment: {self.commitment}"
        yield from (f"  Row {each['row']}: {each['title']}" for each in rows)
        yield ""
        what = f"the commitment and its {counted(len(rows), 'row')}" if rows else "the commitment"
        yield f"Post {what} now, and then ask each player for a phrase."
        if out:
            yield f"Keep {out} to yourself: the {'battles' if rows else 'battle'} cannot be fought without it."
        else:
            yield "The secret is not in a file yet: keep this object, or call its save(path)."

    def _rows(self) -> Rows:
        rows: Rows = self._data["rows"] or [{}]
        return [{"commitment": self.commitment, **row} for row in rows]

    def _plot(self, axes: Axes) -> None:
        raise ScenarioError("a seal has nothing to plot; plot its battle's report")


def seal(
    scenario: Source,
    *,
    out: str | os.PathLike[str] | None = None,
    play: Play | None = None,
    effort: Effort | None = None,
    **reading: Unpack[Reading],
) -> Seal:
    """Commits to a battle, or to every row of a sheet. The secret goes to the new file `out`.

    It takes `set`; and for a sheet, `units`, `assume` and `worksheet`, as `batch` does.
    """
    if unknown := reading.keys() - Reading.__optional_keys__:
        raise TypeError(f"seal() got an unexpected keyword argument {min(unknown)!r}")
    if isinstance(scenario, str | os.PathLike) and is_sheet(scenario):
        if play or effort:
            raise ScenarioError(
                "play: a sheet's battles have no decisions to take; leave out play and effort"
            )
        sealed = Seal(Secret.draw("sheet", read_battles(scenario, **reading)))
    elif for_sheets := [name for name, value in reading.items() if value and name != "set"]:
        raise ScenarioError(
            f"{for_sheets[0]}: it is for a sheet of battles, and this is one scenario; leave it out"
        )
    else:
        sealed = Seal(
            Secret.draw("battle", [Battle(0, "", load_changed(scenario, reading.get("set"), play, effort))])
        )
    if out is not None:
        sealed.save(out)
    return sealed
