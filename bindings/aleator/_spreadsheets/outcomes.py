"""What a batch keeps of each battle: a row of the results sheet, and the report's files."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

from aleator._errors import blamed_on, core_refusals
from aleator._render.text import percent
from aleator._result_classes import Report
from aleator._results.shapes import SIDES, Fate, Side, TroopLosses
from aleator._scenario.values import choose
from aleator._spreadsheets.writing import Cell, Places, file_stem, write_sheet
from aleator._systems.sheets import Battle

_ENDINGS = {
    "text": ".txt",
    "json": ".json",
    "bbcode": ".bbcode.txt",
    "markdown": ".md",
    "discord": ".discord.txt",
}


class _Army(TypedDict):
    name: str
    start: int
    losses: int
    survivors: int
    troops: list[TroopLosses]
    characters: list[Fate]


class Outcome(TypedDict):
    row: int
    title: str
    system: str
    engine: int
    seed: int | None
    winner: str
    ending: str
    rounds: int
    chance: float | None
    sides: dict[Side, _Army]
    scenario: Mapping[str, object]
    files: list[str]


def report_formats(given: str | Iterable[str]) -> list[str]:
    names = [part for each in ([given] if isinstance(given, str) else given) for part in str(each).split(",")]
    with blamed_on("reports"), core_refusals():
        return list(dict.fromkeys(choose(name, tuple(_ENDINGS)) for name in names))


def outcome_of(battle: Battle, report: Report) -> Outcome:
    data = report._data
    return {
        "row": battle.row,
        "title": battle.title,
        "system": data["system"],
        "engine": data["engine"],
        "seed": data["seed"],
        "winner": data["winner"],
        "ending": data["ending"],
        "rounds": data["rounds"],
        "chance": data["luck"]["outcome"]["p"] if "luck" in data else None,
        "sides": {side: _army(report, side) for side in SIDES},
        "scenario": battle.scenario.to_dict(),
        "files": [],
    }


def _army(report: Report, side: Side) -> _Army:
    data, view = report._data, report._view
    army = data["sides"][side]
    return {
        "name": army["name"],
        "start": army["losses"] + army["survivors"],
        "losses": army["losses"],
        "survivors": army["survivors"],
        "troops": [
            {"name": each["name"], "losses": each["losses"], "survivors": each["survivors"]}
            for each in view.troop_losses(data, side)
        ],
        "characters": [
            {"name": each["name"], "fate": each["fate"]} for each in view.character_fates(data, side)
        ],
    }


def cells_of(row: Outcome) -> dict[str, Cell]:
    """Gives a row of the results sheet, by its headings."""
    cells: dict[str, Cell] = {"row": row["row"], "battle": row["title"]}
    cells |= {side: army["name"] for side, army in row["sides"].items()}
    cells |= {"winner": row["winner"], "ending": row["ending"], "rounds": row["rounds"]}
    for side, army in row["sides"].items():
        cells |= {f"{side}_{key}": army[key] for key in ("start", "losses", "survivors")}
        cells[f"{side}_troops_left"] = ", ".join(f"{t['survivors']} {t['name']}" for t in army["troops"])
        cells[f"{side}_characters"] = ", ".join(f"{c['name']} ({c['fate']})" for c in army["characters"])
    return cells | {"chance": row["chance"], "seed": row["seed"], "report": next(iter(row["files"]), None)}


def write_results(
    places: Places,
    rows: list[Outcome],
    reports: Sequence[Report],
    formats: list[str],
    short: bool,
    limit: object,
    page: object,
) -> None:
    """Each row's `files` gains its reports, and its scenario for `resolve`."""
    for number, (row, report) in enumerate(zip(rows, reports, strict=True), 1):
        texts = {_ENDINGS[format]: report._text(format, short, limit, page) for format in formats}
        texts[".scenario.json"] = json.dumps(row["scenario"], indent=2)
        for ending, text in texts.items():
            name = file_stem(number, len(rows), row["title"]) + ending
            (places.folder / name).write_bytes(f"{text}\n".encode())
            row["files"].append(name)
    # A chance is written as a percentage, since Excel reads 0.339 as 339 in some countries.
    cells = [
        cells_of(row) | {"chance": None if row["chance"] is None else percent(row["chance"], 0)}
        for row in rows
    ]
    headings = [key.replace("_", " ").capitalize() for key in cells[0]]
    write_sheet(places.sheet, places.sheet.suffix, "Results", [headings, *(list(c.values()) for c in cells)])
