"""Reads forum messages into orders: a plain line each, with whose it is and where it stands."""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from aleator._errors import ScenarioError, blamed_on, mend, quoted
from aleator._render.text import printable
from aleator._scenario.files import read_text
from aleator._scenario.values import squash
from aleator._systems.common.campaign import GM_NAMES

MAX_LINES = 5_000
MAX_LINE_LENGTH = 1_000

_CLUTTER = re.compile(r"[.~].*|.*~|thumbs\.db|desktop\.ini", re.I)
_BBCODE = re.compile(
    r"\[/?(?:b|i|u|\*|list|li|ol|ul|quote|code|spoiler|colou?r|size|font|cent(?:er|re)|indent)(?:[= ][^\]]*)?\]",
    re.I,
)
_STRUCK = re.compile(r"(?is)\[(s|strike|del)\].{0,5000}?\[/\1\]|~~[^~\n]+~~")
_QUOTED = re.compile(r"(?i)\[quote(?: author)?= ?\"?([^\]\",;]*?)(?:[\",;][^\]]*| link=[^\]]*)?\]")
_BULLET = re.compile(r"^(?:[>*•‣·]\s*|[+\-–—](?:\s+|(?!\d))|\(?\d{1,2}[.)]\s+)+")  # noqa: RUF001
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u2212", "\"\"''-", "\u200b\ufeff\x1a`")
_COURTESY = re.compile(
    r"(?:hi|hello|hey|dear|greetings|thanks|thank you|many thanks|cheers|regards|best|good luck)"
    r"(?:,? \w+)?|(?:(?:here are )?my )?(?:(?:military|diplomatic|land attack|attack) )?(?:orders|actions)"
    r"|military|diplomatic|diplomacy|attacks",
    re.I,
)
_TURN = re.compile(r"(?:(?:here are )?(?:my )?orders (?:for )?)?turn #?(\d{1,6})(?: orders)?", re.I)


class Line(NamedTuple):
    seat: int | None
    """None for the GM."""

    text: str
    place: str


class Message(NamedTuple):
    source: str
    text: str
    sender: str | None = None
    """If absent, a file may be named after its sender. Failing that, headings say whose each part is."""


def messages_in(folder: Path) -> Iterator[Message]:
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if not _CLUTTER.fullmatch(path.name):
            yield message_in(path)


def message_in(path: Path) -> Message:
    with blamed_on(str(path)):
        text = read_text(path)
        if "\0" in text or text.startswith("{\\rtf"):
            raise ScenarioError("this is not plain text; save it as a .txt file")
    return Message(path.name, text)


def lines_of(
    messages: Sequence[Message], seats: Sequence[str], turn: int, unsigned: str | None = None
) -> tuple[list[Line], list[str]]:
    """The orders, and a complaint for each line that cannot be one.

    If `unsigned` messages are the GM's, he pastes everybody's orders, and their headings are the referee's to read.
    """
    senders: dict[str, int | None] = dict.fromkeys(GM_NAMES)
    senders |= {squash(name): seat for seat, name in enumerate(seats)}
    lines: list[Line] = []
    complaints = []
    for message in messages:
        author = _author(message, senders) or unsigned
        sender = author
        for place, text in _typed_lines(message, numbers_name=bool(unsigned)):
            heading, _, rest = text.partition(":")
            named = squash(re.sub(r"(?i)^(orders )?(from|for|of) |'s orders.*| orders.*", "", heading))
            # A player's own file cannot speak for another, whatever he puts in it.
            if named in senders and (author is None or senders[named] == senders[author]):
                sender, text = named, rest.strip() or "".join(re.findall(r"(?i)turn #?\d+", heading))
            elif named in senders and not (unsigned and senders[author or ""] is None):
                complaints.append(
                    f"{place}: this speaks for {quoted(heading)}; take out what is not the sender's own"
                )
                continue
            bare = text.strip(" .,:!=_-[]")
            if not bare or _COURTESY.fullmatch(bare):
                continue
            if found := _TURN.fullmatch(bare):
                if int(found[1]) != turn:
                    complaints.append(
                        f"{place}: these orders are for turn {found[1]}, and this is turn {turn}"
                    )
            elif sender is None:
                complaints.append(
                    f"{place}: it is not clear whose order {quoted(text)} is; name the file after its player,"
                    f' or put a line such as "{seats[0]}:" above it'
                )
            else:
                lines.append(Line(senders[sender], text, place))
        if len(lines) > MAX_LINES:
            raise ScenarioError(f"orders: there are more than the limit of {MAX_LINES:,} lines")
    return lines, complaints


def _author(message: Message, senders: Mapping[str, int | None]) -> str | None:
    if message.sender is None:
        stem = squash(re.sub(r"(?i)(\.(txt|md|text))+$", "", message.source))
        return stem if stem in senders else None
    if squash(message.sender) not in senders:
        raise ScenarioError(f"orders: {quoted(message.sender)} is no player; {mend(message.sender, senders)}")
    return squash(message.sender)


def _typed_lines(message: Message, numbers_name: bool) -> Iterator[tuple[str, str]]:
    """Without a forum's markup, bullets and comments. If `numbers_name` armies, "2) fight" is for army 2."""
    unstruck = _STRUCK.sub(lambda found: re.sub(r"[^\r\n]", "", found[0]), message.text)
    for number, typed in enumerate(re.split(r"\r*\n|\r", unstruck), 1):
        place = f"{printable(message.source)}, line {number}"
        if len(typed) > MAX_LINE_LENGTH:
            raise ScenarioError(f"{place}: the line is past the limit of {MAX_LINE_LENGTH:,} characters")
        text = unicodedata.normalize("NFC", html.unescape(typed)).translate(_TYPOGRAPHY)
        # A quotation reads as a heading, so it is never taken for the words of whoever quotes it.
        text = _QUOTED.sub(r"\1: ", text)
        text = " ".join(printable(_BBCODE.sub("", text).replace("**", "")).split())
        text = re.sub(r"(?:^|\s)(?:#(?!\d)|//).*", "", text)
        if numbers_name and ":" not in text:
            text = re.sub(r"^\(?(\d{1,2})[.)] ", r"\1: ", text)
        text = _BULLET.sub("", text).strip()
        if text:
            yield place, text
