"""Uploaded rosters and sheets of battles. The readers get bytes, so no cell can name a file."""

from pathlib import Path

from aleator._render.text import printable
from aleator._results.shapes import Json
from aleator._sealed.secret import Secret
from aleator._systems.ars.units.reading import read_units
from aleator._systems.sheets import battles_and_notes
from aleator._web import limits
from aleator._web.scenarios import uploaded
from aleator._web.sealed import rows_of
from aleator._web.shelf import Entry

_TEMPLATE = Path(__file__).parent.parent / "examples" / "batch.csv"


def read_roster(data: str) -> Json:
    units = read_units(uploaded(data, limits.REQUEST_BYTES))
    races, found = units.races(), units.to_dict()
    notes = [
        f"{unit['name']}: {note}"
        for unit in found["units"]
        for note in [*(f"{each['stat']}: {each['why']}" for each in unit["problems"]), *unit["notes"]]
    ]
    return {
        "units": [
            {"name": each["name"], "race": each["race"], "rules": races[each["race"]]}
            for each in found["units"]
        ],
        "notes": [*found["notes"], *notes],
    }


def seal_sheet(data: str, note: str, folder: Path) -> Json:
    battles, notes = battles_and_notes(uploaded(data, limits.REQUEST_BYTES))
    secret = Secret.draw("sheet", battles)
    rows_of(secret)
    return {"name": Entry.add(folder, secret, printable(note)[:200]).name, "notes": notes}


def sheet_template() -> Json:
    return {"name": "battles.csv", "text": _TEMPLATE.read_text("utf-8")}
