"""A text to post, in each of the forms that the page offers."""

from collections.abc import Callable
from typing import TypedDict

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


def battle_posts(report: Report) -> BattlePosts:
    return {
        "short": posts_of(lambda style, limit: report._post(style, True, limit)),
        "posts": posts_of(lambda style, limit: report._post(style, False, limit)),
    }
