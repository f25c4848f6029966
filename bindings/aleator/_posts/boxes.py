"""Sets text in boxes of code, where forums and chat look for no markup, links, smilies or mentions."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aleator._render.text import printable

STYLES = ("bbcode", "discord", "markdown")

_END = "{end}"
_WIDTH = 110
_MESSAGE_ROOM = 1900  # Discord's limit is 2,000; the rest is for a message's title, fences and marks.
_FRAMES = {
    "bbcode": ("[b]{}[/b]\n", "[code]\n{}\n[/code]"),
    "discord": ("**{}**\n", "```\n{}\n```"),
    "markdown": ("**{}**\n\n", "```text\n{}\n```"),
}

# What could close a box or forge its marks; then what would be a tag, mention, entity or link if it were left.
_ACTIVE = re.compile(r"[\[\]`{}<@|]|(?<!-)>|&(?=#|\w+;)|:(?=//)|(?<=[^\W_])\.(?=[^\W\d_]{2})|(?<=[wW]{3})\.")
_STAND_INS = dict(zip("[]{}<>`|.", "\u27e6\u27e7\u2774\u2775\u2039\u203a\u00b4\u00a6\u2024", strict=True))
_STAND_INS |= {"@": "(at)", "&": "& ", ":": ": "}


class Box(NamedTuple):
    """A box with a `name` is marked at both ends, so that `verify` finds it among other text."""

    name: str
    lines: list[str]


def defused(line: str) -> str:
    """With a stand-in for each character that could be more than text."""
    return _ACTIVE.sub(lambda found: _STAND_INS[found[0]], printable(line))


def post(style: str, boxes: Iterable[Box], title: str = "") -> list[str]:
    """Discord's messages, or else one text. The title is set as markup, so it must not be a user's text."""
    heading, frame = _FRAMES[style]
    pieces = [
        Box(box.name, lines)
        for box in boxes
        for lines in (_messages(box.lines) if style == "discord" else [list(_fitted(box.lines))])
    ]
    framed = []
    for number, (name, lines) in enumerate(pieces, 1):
        place = f", message {number} of {len(pieces)}" if style == "discord" else ""
        framed.append(frame.format("\n".join([f"{{{name}{place}}}", *lines, _END] if name else lines)))
    if title:
        framed[0] = heading.format(title) + framed[0]
    return framed if style == "discord" else ["\n\n".join(framed)]


def plain_post(style: str, lines: Iterable[str]) -> list[str]:
    """Any lines of text, as Discord's messages, or else as one text."""
    return post(style, [Box("", list(lines))])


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
        size = len(line.encode("utf-16-le")) // 2 + 1
        if used + size > _MESSAGE_ROOM:
            yield message
            message, used = [], 0
        message.append(line)
        used += size
    yield message
