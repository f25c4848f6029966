"""`campaign map`: a scenario from a sheet of territories."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aleator._io.files import write_new
from aleator._render.text import counted, listing
from aleator._result_classes import Result, Rows
from aleator._scenario.sheets.files import File, blamed_on_file
from aleator._systems.base import RESULT_FORMAT, Scenario
from aleator._systems.load import load, system_modules

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class CampaignMap(Result):
    """Its `scenario` is ready for `campaign.new`. Its frame has a row for each territory, and its plot is the map."""

    _title = "Map"

    def __init__(self, scenario: Scenario, notes: list[str], out: str | None) -> None:
        values = scenario.to_dict()
        players = [{key: each[key] for key in ("name", "capital")} for each in values["players"]]
        data = {"players": players, "territories": values["territories"], "notes": notes, "out": out}
        super().__init__({"format": RESULT_FORMAT, **data})
        self.scenario = scenario

    def _lines(self) -> Iterator[str]:
        sites = self._data["territories"]
        borders, crossings = (
            sum(len(each[kind]) for each in sites) // 2 for kind in ("borders", "crossings")
        )
        ways = f"{counted(borders, 'border')} and {counted(crossings, 'sea crossing')}"
        yield f"{counted(len(sites), 'territory', 'territories')}, with {ways}."
        yield f"Players: {listing('{name} at {capital}'.format_map(each) for each in self._data['players'])}."
        yield from self._data["notes"]
        if self._data["out"]:
            yield f"Wrote {self._data['out']}."

    def _rows(self) -> Rows:
        rows: Rows = self.to_dict()["territories"]
        return rows

    def _plot(self, axes: Axes) -> None:
        system = self.scenario._compiled()
        turns: Any = system.core.replay(0, 0)
        start = system.describe_record(turns[:1])
        system.view.plot_map(start, axes)


def drafted(sheet: File) -> tuple[dict[str, Any], list[str]]:
    """It gives a scenario's values, and notes on what was left out or made up. One system reads such sheets."""
    (module,) = system_modules("sheet_map")
    with blamed_on_file(sheet):
        found: tuple[dict[str, Any], list[str]] = module.read_map(sheet)
    return found


def map(
    sheet: File, *, out: str | os.PathLike[str] | None = None, picture: str | os.PathLike[str] | None = None
) -> CampaignMap:
    """Makes a World Conquest scenario from a CSV or .xlsx sheet of territories, and writes it to the new file `out`.

    Each border need be given only once. The sheet's X and Y count pixels from the top left of the GM's `picture`.
    """
    values, notes = drafted(sheet)
    with blamed_on_file(sheet):
        scenario = load(values)
    if picture is not None:
        scenario = scenario.set({"picture": os.fspath(picture)})
    if out is not None:
        _write(values, Path(out), picture)
    return CampaignMap(scenario, notes, None if out is None else os.fspath(out))


def _write(values: Mapping[str, object], out: Path, picture: str | os.PathLike[str] | None) -> None:
    """The file has only what the sheet says, and names the picture from its own folder."""
    import tomli_w

    named = {} if picture is None else {"picture": os.path.relpath(picture, out.resolve().parent)}
    write_new("out", out, tomli_w.dumps({**values, **named}))
