"""The campaigns on the desk, and what each step has to show and to post. Each is an ordinary campaign's folder."""

import base64
import json
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from aleator._campaign.folder import Folder, Place
from aleator._campaign.steps import StoredStep
from aleator._errors import ScenarioError
from aleator._io.files import damage_named, read_bytes
from aleator._posts.boxes import plain_post
from aleator._result_classes import Report
from aleator._sealed.verify import MAX_REPORT_BYTES
from aleator._systems.base import system_named
from aleator._systems.common.campaign import file_name
from aleator._web import limits
from aleator._web.posts import BattlePosts, Posts, battle_posts, posts_of


class _Listed(TypedDict):
    name: str
    title: str
    state: str


class _Battle(TypedDict):
    number: int
    title: str


class _Reader(TypedDict):
    """One reader's share of a step."""

    name: str
    text: str
    posts: Posts
    battles: list[_Battle]
    pictures: list[str]


class Reports(TypedDict):
    readers: list[_Reader]


def find(folder: Path, name: str) -> Folder:
    """Looks among the campaigns that are there, so that no path is ever made from a request."""
    for path in _campaigns(folder):
        if path.name == name:
            return Folder(path)
    raise ScenarioError("This campaign is no longer on the desk.")


def _campaigns(folder: Path) -> list[Path]:
    """The one that was last played comes first."""
    paths = (path.parent for path in folder.glob("*/campaign.json"))
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)


def list_campaigns(folder: Path) -> dict[str, list[_Listed]]:
    return {"campaigns": [_listed(Folder(path)) for path in _campaigns(folder)]}


def _listed(store: Folder) -> _Listed:
    """One that cannot be read is listed too, and says why when it is opened."""
    try:
        place = store.places()[-1]
        title = str(store.read(place)["scenario"]["name"])
    except ScenarioError:
        return {"name": store.path.name, "title": store.path.name, "state": "unreadable"}
    return {"name": store.path.name, "title": title, "state": label(place)}


def label(place: Place) -> str:
    return (f"Turn {place.turn}" if place.turn else "The start") + f", step {place.part}" * (place.part > 1)


def _stored(store: Folder, step: str) -> StoredStep:
    for place in store.places():
        if str(place) == step:
            return StoredStep.read(store, place)
    raise ScenarioError("This turn has been taken back. Reload the page.")


def campaign_reports(name: str, step: str, folder: Path) -> Reports:
    stored = _stored(store := find(folder, name), step)
    result, told = store.result(stored.place), stored.step["reports"]
    shares = [("Everyone", told["public"], result / "battles")]
    for player, text in zip(stored.system.seats(), told["private"], strict=True):
        shares.append((player, text, result / "private" / file_name(player)))
    titles = {
        int(path.stem.removeprefix("battle-")): _battle(path)._data["seal"]["title"]
        for path in result.glob("gm-only/battle-*.json")
    }
    readers: list[_Reader] = [
        {
            "name": reader,
            "text": "\n".join(text),
            "posts": posts_of(partial(_post, text)),
            "battles": [
                {"number": number, "title": titles[number]}
                for number in sorted(titles)
                if reader == "GM only" or (own / f"battle-{number}.txt").exists()
            ],
            "pictures": [path.relative_to(result).as_posix() for path in sorted(own.glob("*.png"))],
        }
        for reader, text, own in [*shares, ("GM only", told["gm"], result / "gm-only")]
    ]
    return {"readers": readers}


def _post(lines: list[str], style: str, limit: int | None) -> list[str]:
    return plain_post(style, lines, limit)


def campaign_picture(name: str, step: str, picture: str, folder: Path) -> dict[str, str]:
    data = read_bytes(_file(folder, name, step, "*.png", picture), limits.ANSWER_BYTES)
    return {"png": base64.b64encode(data).decode()}


def campaign_battle(name: str, step: str, number: int, folder: Path) -> BattlePosts:
    return battle_posts(_battle(_file(folder, name, step, "*.json", f"gm-only/battle-{number}.json")), folder)


def _file(folder: Path, name: str, step: str, pattern: str, wanted: str) -> Path:
    store = find(folder, name)
    for result in (store.result(place) for place in store.places() if str(place) == step):
        for path in result.rglob(pattern):
            if path.relative_to(result).as_posix() == wanted:
                return path
    raise ScenarioError("This turn's files are not all there. Reload the page.")


def _battle(path: Path) -> Report:
    with damage_named(path, "put back a copy"):
        data: Any = json.loads(read_bytes(path, MAX_REPORT_BYTES))
        return Report(data, system_named(data["system"]).view)
