"""What a batch keeps of each battle: a row of the results sheet, and the report's files."""

import json
from collections.abc import Iterable, Sequence

from aleator._errors import blamed_on, core_refusals
from aleator._render.text import percent
from aleator._result_classes import Report
from aleator._results.shapes import SIDES, Json
from aleator._scenario.values import choose
from aleator._spreadsheets.writing import Places, file_stem, write_sheet
from aleator._systems.sheets import Battle

_ENDINGS = {
    "text": ".txt",
    "json": ".json",
    "bbcode": ".bbcode.txt",
    "markdown": ".md",
    "discord": ".discord.txt",
}


def report_formats(given: str | Iterable[str]) -> list[str]:
    names = [part for each in ([given] if isinstance(given, str) else given) for part in str(each).split(",")]
    with blamed_on("reports"), core_refusals():
        return list(dict.fromkeys(choose(name, tuple(_ENDINGS)) for name in names))


def outcome_of(battle: Battle, report: Report) -> Json:
    data = report._data
    return {
        "row": battle.row,
        "title": battle.title,
        **{key: data[key] for key in ("system", "engine", "seed", "winner", "ending", "rounds")},
        "chance": data["luck"]["outcome"]["p"] if "luck" in data else None,
        "sides": {side: _army(data["sides"][side]) for side in SIDES},
        "scenario": battle.scenario.to_dict(),
        "files": [],
    }


def _army(army: Json) -> Json:
    """Men in the ARS, and elements in DBA, whose characters are the generals who fell."""
    characters = [{"name": each["name"], "fate": each["fate"]} for each in army.get("characters", ())]
    fallen = (command for command in army.get("commands", ()) if command["general_lost"])
    characters += [{"name": f"General of {command['name']}", "fate": "killed"} for command in fallen]
    return {
        "name": army["name"],
        "start": army["losses"] + army["survivors"],
        "losses": army["losses"],
        "survivors": army["survivors"],
        "troops": [
            {key: each[key] for key in ("name", "losses", "survivors")} for each in army.get("troops", ())
        ],
        "characters": characters,
    }


def flat(rows: Sequence[Json]) -> list[Json]:
    return [_flat(row) for row in rows]


def _flat(row: Json) -> Json:
    armies = row["sides"]
    cells = {"row": row["row"], "battle": row["title"]} | {side: armies[side]["name"] for side in SIDES}
    cells |= {"winner": row["winner"], "ending": row["ending"], "rounds": row["rounds"]}
    for side, army in armies.items():
        cells |= {f"{side}_{key}": army[key] for key in ("start", "losses", "survivors")}
        cells[f"{side}_troops_left"] = ", ".join(
            f"{each['survivors']} {each['name']}" for each in army["troops"]
        )
        cells[f"{side}_characters"] = ", ".join(
            f"{each['name']} ({each['fate']})" for each in army["characters"]
        )
    return cells | {"chance": row["chance"], "seed": row["seed"], "report": next(iter(row["files"]), None)}


def write_results(places: Places, rows: list[Json], reports: Sequence[Report], formats: list[str]) -> None:
    """Each row's `files` gains its reports, and its scenario for `resolve`."""
    for number, (row, report) in enumerate(zip(rows, reports, strict=True), 1):
        texts = {_ENDINGS[format]: report._text(format) for format in formats}
        texts[".scenario.json"] = json.dumps(row["scenario"], indent=2)
        for ending, text in texts.items():
            name = file_stem(number, len(rows), row["title"]) + ending
            (places.folder / name).write_bytes(f"{text}\n".encode())
            row["files"].append(name)
    cells = flat(rows)
    for each in cells:
        # Excel reads 0.339 as 339 in some countries.
        each["chance"] = None if each["chance"] is None else percent(each["chance"], 0)
    headings = [key.replace("_", " ").capitalize() for key in cells[0]]
    write_sheet(places.sheet, places.sheet.suffix, "Results", [headings, *(list(c.values()) for c in cells)])
