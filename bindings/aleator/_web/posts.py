"""A text to post, in each of the forms that the page offers."""

from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

from aleator._io.files import decoded, read_bytes, whole_file
from aleator._posts.address import page_address
from aleator._posts.boxes import STYLES
from aleator._result_classes import Report

Posts = dict[str, list[str]]
"""It has the parts to post in each kind of place."""

_PLACES: dict[str, tuple[str, int | None]] = {style: (style, None) for style in STYLES}
_PLACES |= {"vbulletin": ("bbcode", 10_000), "smf": ("bbcode", 20_000)}


class BattlePosts(TypedDict):
    short: Posts
    posts: Posts


def posts_of(post: Callable[[str, int | None], list[str]]) -> Posts:
    return {place: post(*form) for place, form in _PLACES.items()}


def address(folder: Path, page: str | None = None) -> dict[str, str]:
    """Keeps the address that sealed posts name, if one is given, and gives the one in force."""
    path = folder / "page-address.txt"
    if page is not None:
        with whole_file(path, (".txt",)) as partial:
            partial.write_text(page_address(page), "ascii")
    return {"page": page_address(decoded(read_bytes(path, 1000)) if path.exists() else None)}


def battle_posts(report: Report, folder: Path) -> BattlePosts:
    page = address(folder)["page"]
    return {
        "short": posts_of(lambda style, limit: report._post(style, True, limit, page)),
        "posts": posts_of(lambda style, limit: report._post(style, False, limit, page)),
    }
