"""Sealing, keeping and resolving battles. An entry is one battle, or a sheet of them under one commitment."""

import json
from pathlib import Path

import aleator
from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._posts.boxes import STYLES, plain_post
from aleator._render.report import luck_lines
from aleator._render.text import counted, printable
from aleator._result_classes import Report
from aleator._results.shapes import Json
from aleator._runs.luck import seconds_for, usual_trials
from aleator._scenario.values import text
from aleator._sealed.claim import values_in
from aleator._sealed.dice import tidy_phrases
from aleator._sealed.fight import fight
from aleator._sealed.secret import Secret
from aleator._systems.base import Scenario
from aleator._systems.sheets import Battle
from aleator._web import limits
from aleator._web.replays import bounded_page
from aleator._web.scenarios import checked, file_stem, save_file, title_of, uploaded
from aleator._web.shelf import Entry


def seal(scenario: Json, note: str, folder: Path) -> Json:
    secret = Secret.draw("battle", [Battle(0, "", resolvable(scenario))])
    with blamed_on("note"), core_refusals():
        note = printable(text(note))
    return {"name": Entry.add(folder, secret, note).name}


def add_secret(data: str, folder: Path) -> Json:
    """One from the command line, or from a copy that the GM has kept."""
    secret = Secret.parse(uploaded(data, limits.REQUEST_BYTES))
    rows_of(secret)
    return {"name": Entry.add(folder, secret, "").name}


def resolvable(values: Json) -> Scenario:
    """So that the page seals nothing whose luck it could not find."""
    scenario = checked(values)
    if seconds_for(scenario, usual_trials(scenario)) > limits.SLOW_SECONDS:
        raise ScenarioError("This battle is too long for the page to resolve. Use the command line.")
    return scenario


def list_sealed(folder: Path) -> Json:
    """The newest first. One that cannot be read is listed too, and says why when it is opened."""
    listed = map(_listed, Entry.all_in(folder))
    return {"entries": sorted(listed, key=lambda each: each.get("sealed", ""), reverse=True)}


def _listed(entry: Entry) -> Json:
    try:
        notes, title = entry.notes(), _title(entry.secret())
    except ScenarioError:
        return {"name": entry.name, "title": entry.path.name, "state": "unreadable"}
    state = "waiting" if notes.phrases is None else "resolved"
    return {"name": entry.name, "title": title, "state": state} | notes.model_dump(mode="json")


def open_sealed(name: str, folder: Path) -> Json:
    entry = Entry.find(folder, name)
    secret, notes = entry.secret(), entry.notes()
    rows = rows_of(secret)
    opened: Json = {"title": _title(secret), "commitment": secret.commitment, "phrases": notes.phrases}
    if secret.kind == "battle":
        return opened | {"armies": _armies(rows[0].scenario), "row": rows[0].row}
    titles = [
        {"row": each.row, "title": f"Row {each.row}: {each.title}", "armies": _armies(each.scenario)}
        for each in rows
    ]
    lines = [f"Commitment: {secret.commitment}", *(str(each["title"]) for each in titles)]
    posts = {style: plain_post(style, lines) for style in STYLES}
    return opened | {"rows": titles, "posts": posts}


def _armies(scenario: Scenario) -> list[str]:
    """A view tells the armies only of a result, and one trial is the cheapest."""
    odds = aleator.odds(scenario, trials=1, seed=0, threads=1, progress=False)
    return list(odds._view.armies(odds._data))


def sealed_files(name: str, folder: Path) -> Json:
    """What `aleator resolve SCENARIO --secret SECRET` needs."""
    secret = Entry.find(folder, name).secret()
    stem = _stem(secret)
    scenario = save_file(dict(values_in(secret.battles[0].scenario)), "toml")
    return {
        "secret": {"name": f"{stem}.secret.json", "text": secret.to_text()},
        "scenario": scenario | {"name": f"{stem}.toml"},
    }


def forget(name: str, folder: Path) -> Json:
    Entry.find(folder, name).delete()
    return {}


def resolve(name: str, row: int, phrases: list[str], again: bool, folder: Path) -> Json:
    """Other phrases give other dice, so once there is a result they need `again`."""
    entry = Entry.find(folder, name)
    notes, tidy = entry.notes(), tidy_phrases(phrases)
    if notes.phrases not in (None, tidy) and not again:
        return {"already": notes.phrases}
    secret = entry.secret()
    report = _fought(secret, row, tidy)
    if notes.phrases != tidy:
        entry.keep(notes.model_copy(update={"phrases": tidy}))
    data = report._data
    return {
        "winner": report.winner,
        "summary": list(report._view.post_summary(data)),
        "luck": " ".join(map(str.strip, luck_lines(data, report._view))),
        "posts": {style: report._post(style) for style in STYLES},
        "file": {"name": f"{_stem(secret)}{f'-{row}' if row else ''}.report.json", "text": json.dumps(data)},
        "has_table": data["system"] == "dba",
    }


def watch_sealed(name: str, row: int, folder: Path) -> Json:
    entry = Entry.find(folder, name)
    if (phrases := entry.notes().phrases) is None:
        raise ScenarioError("This battle is not resolved yet.")
    return bounded_page(_fought(entry.secret(), row, tidy_phrases(phrases)))


def _fought(secret: Secret, row: int, phrases: list[str]) -> Report:
    """Only this row is fought, since each finds its own luck."""
    battle = next((each for each in secret.battles if each.number == row), None)
    if battle is None:
        raise ScenarioError("There is no battle in this row.")
    secret._refuse_other_rules()
    scenario = resolvable(dict(values_in(battle.scenario)))
    return fight(secret._claim(battle, phrases), scenario, luck=True, threads=limits.THREADS)


def rows_of(secret: Secret) -> list[Battle]:
    if len(secret.battles) > limits.BATTLES_A_SHEET:
        raise ScenarioError(
            f"The page takes at most {limits.BATTLES_A_SHEET} battles a sheet. Use `aleator batch`."
        )
    return [
        Battle(each.number, each.title, resolvable(dict(values_in(each.scenario)))) for each in secret.battles
    ]


def _title(secret: Secret) -> str:
    if secret.kind == "sheet":
        return f"A sheet of {counted(len(secret.battles), 'battle')}"
    return title_of(checked(dict(values_in(secret.battles[0].scenario))))


def _stem(secret: Secret) -> str:
    return f"{file_stem(_title(secret))}-{secret.commitment[:6]}"
