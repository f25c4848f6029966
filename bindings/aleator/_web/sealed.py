"""Sealing, keeping and resolving battles. An entry is one battle, or a sheet of them under one commitment."""

import json
from pathlib import Path
from typing import NotRequired, TypedDict

from aleator._errors import ScenarioError, blamed_on, core_refusals, printable
from aleator._render.report import luck_lines
from aleator._render.text import counted
from aleator._result_classes import Report
from aleator._runs.luck import seconds_for, usual_trials
from aleator._scenario.values import text
from aleator._sealed.claim import values_in
from aleator._sealed.dice import tidy_phrases
from aleator._sealed.fight import fight
from aleator._sealed.seal import Seal, armies_of
from aleator._sealed.secret import Secret
from aleator._systems.base import Scenario
from aleator._systems.sheets import Battle, battles_and_notes
from aleator._web import limits
from aleator._web.posts import BattlePosts, Posts, battle_posts, posts_of
from aleator._web.replays import Replay, bounded_page
from aleator._web.scenarios import Download, Unchecked, checked, file_stem, save_file, title_of, uploaded
from aleator._web.store import Entry
from aleator._web.systems import SYSTEMS


class Added(TypedDict):
    name: str
    notes: NotRequired[list[str]]


class _Listed(TypedDict, total=False):
    """An entry that can be read has the keys of its `Notes`."""

    name: str
    title: str
    state: str
    format: int
    note: str
    sealed: str
    phrases: list[str] | None


class Listing(TypedDict):
    entries: list[_Listed]


class _Row(TypedDict):
    row: int
    title: str
    armies: list[str]


class Contents(TypedDict, total=False):
    """One battle has `armies` and `row`. A sheet has `rows`. The `posts` announce it."""

    title: str
    commitment: str
    phrases: list[str] | None
    armies: list[str]
    row: int
    rows: list[_Row]
    posts: Posts


class Files(TypedDict):
    secret: Download
    scenario: Download


class Resolved(BattlePosts):
    winner: str
    summary: list[str]
    luck: str
    file: Download
    has_table: bool


class ResolvedBefore(TypedDict):
    already: list[str] | None


def seal(scenario: Unchecked, note: str, folder: Path) -> Added:
    secret = Secret.draw("battle", [Battle(0, "", _resolvable(scenario))])
    with blamed_on("note"), core_refusals():
        note = printable(text(note))
    return {"name": Entry.add(folder, secret, note).name}


def seal_sheet(data: str, note: str, folder: Path) -> Added:
    battles, notes = battles_and_notes(uploaded(data))
    secret = Secret.draw("sheet", battles)
    _rows_of(secret)
    return {"name": Entry.add(folder, secret, printable(note)[:200]).name, "notes": notes}


def add_secret(data: str, folder: Path) -> Added:
    """The secret comes from the command line, or from a copy that the GM has kept."""
    secret = Secret.parse(uploaded(data))
    _rows_of(secret)
    return {"name": Entry.add(folder, secret, "").name}


def _resolvable(values: Unchecked) -> Scenario:
    """The page seals nothing whose luck it could not find."""
    scenario = checked(values)
    if seconds_for(scenario, usual_trials(scenario)) > limits.SLOW_SECONDS:
        raise ScenarioError("This battle is too long for the page to resolve. Use the command line.")
    return scenario


def list_sealed(folder: Path) -> Listing:
    """The newest comes first. One that cannot be read is listed too, and says why when it is opened."""
    listed = map(_listed, Entry.all_in(folder))
    return {"entries": sorted(listed, key=lambda each: each.get("sealed", ""), reverse=True)}


def _listed(entry: Entry) -> _Listed:
    try:
        notes, title = entry.notes(), _title(entry.secret())
    except ScenarioError:
        return {"name": entry.name, "title": entry.path.name, "state": "unreadable"}
    return {
        "name": entry.name,
        "title": title,
        "state": "waiting" if notes.phrases is None else "resolved",
        "format": notes.format,
        "note": notes.note,
        "sealed": notes.model_dump(mode="json")["sealed"],
        "phrases": notes.phrases,
    }


def open_sealed(name: str, folder: Path) -> Contents:
    entry = Entry.find(folder, name)
    secret, notes = entry.secret(), entry.notes()
    rows = _rows_of(secret)
    opened: Contents = {"title": _title(secret), "commitment": secret.commitment, "phrases": notes.phrases}
    opened["posts"] = posts_of(Seal(secret)._post)
    if secret.kind == "battle":
        return opened | {"armies": armies_of(rows[0].scenario), "row": rows[0].row}
    titles: list[_Row] = [
        {"row": each.row, "title": f"Row {each.row}: {each.title}", "armies": armies_of(each.scenario)}
        for each in rows
    ]
    return opened | {"rows": titles}


def sealed_files(name: str, folder: Path) -> Files:
    """These are what `aleator resolve SCENARIO --secret SECRET` needs."""
    secret = Entry.find(folder, name).secret()
    stem = _stem(secret)
    scenario = save_file(values_in(secret.battles[0].scenario), "toml")
    return {
        "secret": {"name": f"{stem}.secret.json", "text": secret.to_text()},
        "scenario": scenario | {"name": f"{stem}.toml"},
    }


def forget(name: str, folder: Path) -> dict[str, str]:
    Entry.find(folder, name).delete()
    return {}


def resolve(name: str, row: int, phrases: list[str], again: bool, folder: Path) -> Resolved | ResolvedBefore:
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
        **battle_posts(report, folder),
        "file": {"name": f"{_stem(secret)}{f'-{row}' if row else ''}.report.json", "text": json.dumps(data)},
        "has_table": SYSTEMS[data["system"]].has_table,
    }


def watch_sealed(name: str, row: int, folder: Path) -> Replay:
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
    scenario = _resolvable(values_in(battle.scenario))
    return fight(secret._claim(battle, phrases), scenario, luck=True, threads=limits.THREADS)


def _rows_of(secret: Secret) -> list[Battle]:
    if len(secret.battles) > limits.BATTLES_A_SHEET:
        raise ScenarioError(
            f"The page takes at most {limits.BATTLES_A_SHEET} battles a sheet. Use `aleator batch`."
        )
    return [Battle(each.number, each.title, _resolvable(values_in(each.scenario))) for each in secret.battles]


def _title(secret: Secret) -> str:
    if secret.kind == "sheet":
        return f"A sheet of {counted(len(secret.battles), 'battle')}"
    return title_of(checked(values_in(secret.battles[0].scenario)))


def _stem(secret: Secret) -> str:
    return f"{file_stem(_title(secret))}-{secret.commitment[:6]}"
