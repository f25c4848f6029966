"""A campaign's next turn: its messages, what they are read as, and playing it or taking the last one back."""

import base64
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from typing_extensions import TypedDict

from aleator._campaign import verbs
from aleator._campaign.folder import Folder
from aleator._campaign.report import CampaignReport
from aleator._campaign.steps import NoOrdersError, StoredStep
from aleator._errors import ScenarioError
from aleator._io.files import all_or_nothing, require_at_most, write_durably
from aleator._scenario.files import MAX_FILE_BYTES, read_text
from aleator._systems.common.blanks import Form
from aleator._systems.common.campaign import file_name
from aleator._systems.common.desk import Desk, OrdersRefusedError
from aleator._systems.common.shapes import Scene
from aleator._web.campaigns import find, label
from aleator._web.corrections import corrections

_EMPTY_FORM = re.compile(r"\A# Orders from .*\n(?:#   .*\n)*\n?")


class _Options(TypedDict, total=False):
    auto: bool
    by_hand: bool
    announce: bool


class _Sender(TypedDict):
    name: str
    file: str
    text: str
    examples: list[str]


class _Request(TypedDict):
    player: str
    text: str


class Turn(TypedDict):
    title: str
    folder: str
    steps: list[dict[str, str]]
    next: str
    next_label: str
    finished: bool
    senders: list[_Sender]
    forms: list[Form]
    rules: dict[str, object]
    takes_defences: bool


class _Row(TypedDict):
    file: str
    number: int
    player: str | None
    line: str
    read_as: list[str]
    is_guess: bool
    is_skipped: bool
    faults: list[str]
    corrections: list[str]


class Tried(TypedDict, total=False):
    """A turn that was played has `played`, and only notes besides."""

    played: bool
    notes: list[str]
    rows: list[_Row]
    requests: list[_Request]
    results: list[Form]
    """These battles wait for theirs."""

    log: str
    png: str


def open_campaign(name: str, folder: Path) -> Turn:
    places = (store := find(folder, name)).places()
    last = StoredStep.read(store, places[-1])
    inbox = store.orders(last.next_place())
    return {
        "title": last.scene.setting["name"],
        "folder": str(store.path),
        "steps": [{"step": str(place), "label": label(place)} for place in places],
        "next": str(last.next_place()),
        "next_label": label(last.next_place()),
        "finished": last.progress["finished"],
        "senders": [
            {
                "name": sender,
                "file": file,
                "text": _message(inbox / file),
                "examples": list(last.referee.examples(seat)),
            }
            for file, (seat, sender) in _senders(last, inbox).items()
        ],
        "forms": list(last.referee.forms()),
        "rules": dict(_figures({**last.scenario.to_dict(), **last.system.in_force()})),
        "takes_defences": hasattr(getattr(last.scenario, "rules", None), "defences"),
    }


def _senders(last: StoredStep, inbox: Path) -> dict[str, tuple[int | None, str]]:
    """A file of nobody's, as an undone change of name leaves, has a box too, so that it can be emptied."""
    players = {f"{file_name(name)}.txt": (seat, name) for seat, name in enumerate(last.system.seats())}
    known = {**players, "gm.txt": (None, "The GM")}
    strays = (
        path.name for path in sorted(inbox.glob("[!.~]*.txt")) if path.name not in known and _message(path)
    )
    return {**known, **{name: (None, name) for name in strays}}


def _message(path: Path) -> str:
    return _as_shown(read_text(path)) if path.exists() else ""


def _as_shown(text: str) -> str:
    return _EMPTY_FORM.sub("", re.sub(r"\r*\n|\r", "\n", text))


def _figures(values: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if isinstance(value, Mapping) and (path or key == "rules"):
            yield from _figures(value, f"{path}{key}.")
        elif isinstance(value, int | float | str) and (path or key == "max_turns"):
            yield path + key, value


def try_turn(
    name: str,
    step: str,
    messages: dict[str, str],
    how: Literal["read", "preview", "play"],
    options: _Options,
    changes: dict[str, str],
    folder: Path,
    seen: dict[str, list[str]] | None = None,
) -> Tried:
    """The `messages` that have changed are first kept in the turn's folder, by their files' names.

    None replaces a text that the page has not `seen` there.
    """
    last = _keep(store := find(folder, name), step, messages, seen or {})
    try:
        report = verbs.turn(store.path, dry_run=how != "play", set=changes, **options)
    except OrdersRefusedError as error:
        if isinstance(error, NoOrdersError) and how != "read":
            raise ScenarioError(
                'There are no orders yet. Paste some, write "pass", or let the computer play.'
            ) from None
        return _unplayed(last, error.desk, last.scene)
    if report._desk is None:
        return {"played": True, "notes": list(report._warnings)}
    tried = _unplayed(last, report._desk, report._scene)
    return tried | _preview(report) if how == "preview" or (how == "play" and report._desk.awaited) else tried


def _keep(store: Folder, step: str, messages: Mapping[str, str], seen: Mapping[str, list[str]]) -> StoredStep:
    with store.locked():
        last = StoredStep.read(store, store.places()[-1])
        inbox = store.orders(last.next_place())
        files = {*_senders(last, inbox), *(path.name for path in inbox.glob("*.txt"))}
        if str(last.next_place()) != step or not messages.keys() <= files:
            raise ScenarioError("This campaign has moved on in another window. Reload the page.")
        for file in messages.keys() & seen.keys():
            if _message(inbox / file).split() not in (
                _as_shown(text).split() for text in (*seen[file], messages[file])
            ):
                raise ScenarioError(
                    f"{file} has been changed in another window. Copy what you typed, and reload the page."
                )
        last.lay_out(store)
        for file, text in messages.items():
            with all_or_nothing(inbox / file) as partial:
                write_durably(partial, require_at_most(text.encode(errors="replace"), MAX_FILE_BYTES))
    return last


def _unplayed(last: StoredStep, desk: Desk, scene: Scene) -> Tried:
    rows: list[_Row] = []
    for found in desk.findings():
        line = found.line
        file, _, number = line.place.rpartition(", line ")
        rows.append(
            {
                "file": file,
                "number": int(number),
                "player": None if line.seat is None else desk.seats[line.seat],
                "line": line.typed,
                "read_as": found.read_as,
                "is_guess": found.is_guess,
                "is_skipped": line.is_skipped,
                "faults": found.faults,
                "corrections": corrections(found, last.referee.grammar.fits),
            }
        )
    requests: list[_Request] = [
        {"player": desk.seats[seat], "text": text} for seat, text in last.system.view.requests(scene)
    ]
    return {"rows": rows, "requests": requests, "results": desk.forms, "notes": desk.warnings}


def _preview(report: CampaignReport) -> Tried:
    log = "\n".join(report._data["text"])
    if report._data["state"] is None:
        return {"log": log}
    return {"log": log, "png": base64.b64encode(report._view.picture(report._scene, "png")).decode()}


def undo_turn(name: str, step: str, folder: Path) -> dict[str, list[str]]:
    if str((store := find(folder, name)).places()[-1]) != step:
        raise ScenarioError("This campaign has moved on in another window. Reload the page.")
    verbs.undo(store.path)
    return {}
