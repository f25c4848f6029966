"""Sets text in boxes of code, where forums and chat look for no markup, links, smilies or mentions."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aleator._errors import ScenarioError
from aleator._posts.address import page_address
from aleator._render.text import listing, printable
from aleator._scenario import options as _options

STYLES = ("bbcode", "discord", "markdown")

_END = "{end}"
_WIDTH = 110
_MESSAGE_ROOM = 1900  # Discord's limit is 2,000; the rest is for a message's title, fences and marks.
_FRAME_ROOM = 90
_LIMITS = (500, 10_000_000)
_FRAMES = {
    "bbcode": ("[b]{}[/b]\n", "[code]\n{}\n[/code]"),
    "discord": ("**{}**\n", "```\n{}\n```"),
    "markdown": ("**{}**\n\n", "```text\n{}\n```"),
}

# What could close a box or forge its marks; then what would be a tag, mention, entity or link if it were left.
_ACTIVE = re.compile(r"[\[\]`{}<@|]|(?<!-)>|&(?=#|\w+;)|:(?=//)|(?<=[^\W_])\.(?=[^\W\d_]{2})|(?<=[wW]{3})\.")
STAND_INS = dict(zip("[]{}<>`|.", "\u27e6\u27e7\u2774\u2775\u2039\u203a\u00b4\u00a6\u2024", strict=True))
STAND_INS |= {"@": "(at)", "&": "& ", ":": ": "}


class Box(NamedTuple):
    """A box with a `name` is marked at both ends, so that `verify` finds it among other text."""

    name: str
    lines: list[str]


def defused(line: str) -> str:
    """With a stand-in for each character that could be more than text."""
    return _ACTIVE.sub(lambda found: STAND_INS[found[0]], printable(line))


def require_a_post(
    formats: Iterable[str], short: bool, limit: object, page: object = None, *, is_sealed: bool = False
) -> None:
    """Refuses a post's options before any work, if they are bad or there is no post."""
    given = {"short": short, "post-limit": limit is not None, "page": page is not None}
    if set(formats) & set(STYLES):
        _checked(limit)
        if is_sealed:
            page_address(page)
        elif page is not None:
            raise ScenarioError("page: only a sealed battle can be verified there; give its secret too")
    elif option := next(filter(given.get, given), None):
        raise ScenarioError(f"{option}: it shapes a post; choose the format {listing(STYLES, 'or')}")


def _checked(limit: object) -> int | None:
    return None if limit is None else _options.count("post-limit", limit, *_LIMITS)


def post(
    style: str,
    boxes: Iterable[Box],
    title: str = "",
    limit: object = None,
    *,
    numbered: bool = True,
    last: str = "",
) -> list[str]:
    """Discord's messages, parts of at most `limit` characters, or else one text.

    The title and the `last` line are set as markup, so they must not be a user's unchecked text.
    """
    heading, frame = _FRAMES[style]
    most = _checked(limit)
    is_split = bool(most) or style == "discord"
    if most:
        parts = _parts(boxes, min(most, _MESSAGE_ROOM) if style == "discord" else most)
    elif is_split:
        parts = [[Box(box.name, lines)] for box in boxes for lines in _messages(box.lines)]
    else:
        parts = [[Box(box.name, list(_fitted(box.lines))) for box in boxes]]
    texts = []
    for number, part in enumerate(parts, 1):
        place = f", message {number} of {len(parts)}" if is_split and numbered else ""
        marked = ([f"{{{name}{place}}}", *lines, _END] if name else lines for name, lines in part)
        texts.append(("\n" if is_split else "\n\n").join(frame.format("\n".join(each)) for each in marked))
    if title:
        texts[0] = heading.format(title).replace("\n\n", "\n" if is_split else "\n\n") + texts[0]
    if last:
        ended = f"{texts[-1]}\n{last}"
        room = min(most or math.inf, _MESSAGE_ROOM if style == "discord" else math.inf)
        texts[-1:] = [ended] if _size(ended) + ended.count("\n") <= room else [texts[-1], last]
    return texts


def plain_post(style: str, lines: Iterable[str], limit: object = None) -> list[str]:
    """Any lines of text, as `post` sets them."""
    return post(style, [Box("", list(lines))], limit=limit)


def _parts(boxes: Iterable[Box], limit: int) -> list[list[Box]]:
    """Each is filled before the next is begun. A browser sends a line break as two characters."""
    parts: list[list[Box]] = []
    room = 0
    for box in boxes:
        is_open = False
        for line in filter(None, _fitted(box.lines)):
            if (size := _size(line) + 2) + _FRAME_ROOM * (not is_open) > room:
                parts.append([])
                room, is_open = limit, False
            if not is_open:
                parts[-1].append(Box(box.name, []))
                room, is_open = room - _FRAME_ROOM, True
            parts[-1][-1].lines.append(line)
            room -= size
    return parts


def _size(line: str) -> int:
    return len(line.encode("utf-16-le")) // 2


def _fitted(lines: Iterable[str]) -> Iterator[str]:
    for line in (defused(line).replace("\u200f", "") for line in lines):  # `verify` distrusts that mark.
        if len(line) <= _WIDTH:
            yield line.rstrip()
        else:
            indent = " " * min(len(line) - len(line.lstrip()) + 4, _WIDTH // 2)
            yield from textwrap.wrap(line, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _messages(lines: Iterable[str]) -> Iterator[list[str]]:
    """Without empty lines, so that one can part the messages when they are printed."""
    message: list[str] = []
    used = 0
    for line in filter(None, _fitted(lines)):
        size = _size(line) + 1
        if used + size > _MESSAGE_ROOM:
            yield message
            message, used = [], 0
        message.append(line)
        used += size
    yield message
