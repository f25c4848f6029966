"""Reads forum messages into orders: a plain line each, with whose it is and where it stands."""

import html
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from aleator._errors import ScenarioError, blamed_on, mend, quoted
from aleator._render.text import printable
from aleator._scenario.files import read_text
from aleator._scenario.values import squash
from aleator._systems.common.campaign import GM_NAMES, file_name
from aleator._systems.common.chat import is_chat, plain

MAX_LINES = 5_000
MAX_LINE_LENGTH = 1_000

_CLUTTER = re.compile(r"[.~].*|.*~|thumbs\.db|desktop\.ini", re.I)
_BBCODE = re.compile(
    r"\[/?(?:b|i|u|\*|list|li|ol|ul|code|spoiler|colou?r|size|font|cent(?:er|re)|indent)(?:[= ][^\]]*)?\]",
    re.I,
)
_STRUCK = re.compile(r"(?is)\[(s|strike|del)\].{0,5000}?\[/\1\]|~~[^~\n]+~~")
_QUOTE = re.compile(r"(?i)(\[/?quote(?:[= ][^\]]*)?\])")
_QUOTED = re.compile(r"(?i)\[quote(?: author)?= ?\"?([^\]\",;]*?)(?:[\",;][^\]]*| link=[^\]]*)?\]")
_BULLET = re.compile(r"^(?:[*•‣·]\s*|[+\-–—](?:\s+|(?!\d))|\(?\d{1,2}[.)]\s+)+")  # noqa: RUF001
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u2212", "\"\"''-", "\u200b\ufeff\x1a`")
_COURTESY = re.compile(
    r"(?:hi|hello|hey|dear|greetings|thanks|thank you|many thanks|cheers|regards|best|good luck)"
    r"(?:,? \w+)?|(?:(?:here are )?my )?(?:(?:military|diplomatic|land attack|attack) )?(?:orders|actions)"
    r"|military|diplomatic|diplomacy|attacks",
    re.I,
)
_SLOT = r"(?:military|land attack|diplomatic) \d+"
_UNFILLED = re.compile(rf"(?i){_SLOT}(?: ?: ?(?:n/?a|x|unused|none|nothing|nil|empty|blank))?|phrase")
_EXAMPLE_IN_A_SLOT = re.compile(rf"(?i)\W*{_SLOT}\W*: *# *\w")
_PROSE = re.compile(r"(?i)(?:announce|news|story|(?:tell|mission) [^:#]+):")
_TURN = re.compile(r"(?:(?:here are )?(?:my )?orders (?:for )?)?turn #?(\d{1,6})(?: orders)?", re.I)


class Line(NamedTuple):
    seat: int | None
    """None for the GM."""

    text: str
    place: str
    typed: str = ""
    """It is the whole line, as it was sent."""

    is_skipped: bool = False
    """It is a quotation, a greeting or chat."""


Complaint = tuple[Line, str]
"""It says why this line can be nobody's order."""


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
) -> tuple[list[Line], list[Complaint]]:
    """The orders, and a complaint for each line that cannot be one.

    If `unsigned` messages are the GM's, he pastes everybody's orders, and their headings are the referee's to read.
    """
    senders: dict[str, int | None] = dict.fromkeys(GM_NAMES)
    senders |= {squash(name): seat for seat, name in enumerate(seats)}
    lines: list[Line] = []
    complaints: list[Complaint] = []
    for message in messages:
        author = _author(message, senders, seats) or unsigned
        sender = author
        speakers = (
            senders.keys() - GM_NAMES
            if author is None or (unsigned and senders[author] is None)
            else {author}
        )
        for line in _typed_lines(message, bool(unsigned), speakers):
            text = line.text
            heading, _, rest = ("" if line.is_skipped else text).partition(":")
            named = squash(re.sub(r"(?i)^(orders )?(from|for|of) |'s orders.*| orders.*", "", heading))
            # A player's own file cannot speak for another, whatever he puts in it.
            if named in senders and (author is None or senders[named] == senders[author]):
                sender, text = named, rest.strip() or "".join(re.findall(r"(?i)turn #?\d+", heading))
            elif named in senders and not (unsigned and senders[author or ""] is None):
                complaints.append(
                    (line, f"this speaks for {quoted(heading)}; take out what is not the sender's own")
                )
                continue
            if _EXAMPLE_IN_A_SLOT.match(line.typed):
                complaints.append(
                    (line, "a # makes the rest of this line an example; take it out if this is an order")
                )
            bare = text.strip(" .,:!=_-[]")
            if (
                (is_empty := not bare or bool(_UNFILLED.fullmatch(bare)))
                or line.is_skipped
                or _COURTESY.fullmatch(bare)
            ):
                lines += [line._replace(seat=senders.get(sender or ""), is_skipped=True)] * (not is_empty)
            elif found := _TURN.fullmatch(bare):
                complaints += [(line, f"these orders are for turn {found[1]}, and this is turn {turn}")] * (
                    int(found[1]) != turn
                )
            elif sender is None:
                mend_it = f'name the file after its player, or put a line such as "{seats[0]}:" above it'
                complaints.append((line, f"it is not clear whose order {quoted(text)} is; {mend_it}"))
            else:
                lines.append(line._replace(seat=senders[sender], text=text))
        if len(lines) > MAX_LINES:
            raise ScenarioError(f"orders: there are more than the limit of {MAX_LINES:,} lines")
    return lines, complaints


def without_chat(lines: Sequence[Line], seats: Sequence[str], fits: Callable[[str], bool]) -> list[Line]:
    """Marks chat as skipped. A line is none if any part of it `fits` one of the game's orders."""
    return [
        line._replace(is_skipped=True)
        if is_chat(line.text, seats)
        and not any(fits(plain(part.strip())) for part in re.split("[,;.!?]", line.text))
        else line
        for line in lines
    ]


def _author(message: Message, senders: Mapping[str, int | None], seats: Sequence[str]) -> str | None:
    """A file's name may be cut short, and an earlier release left the vowel signs out of it."""
    if message.sender is None:
        stem = squash(re.sub(r"(?i)(\.(txt|md|text))+$", "", message.source))
        if stem in senders:
            return stem
        fits = [name for name in seats if stem in map(squash, (file_name(name), re.sub(r"\W", "", name)))]
        return squash(fits[0]) if len(fits) == 1 else None
    if squash(message.sender) not in senders:
        raise ScenarioError(f"orders: {quoted(message.sender)} is no player; {mend(message.sender, senders)}")
    return squash(message.sender)


def _typed_lines(message: Message, numbers_name: bool, speakers: Collection[str]) -> Iterator[Line]:
    """They have no seat yet. A forum's Quote button copies a whole post, so a quotation of a speaker is a heading."""
    unstruck = _STRUCK.sub(lambda found: re.sub(r"[^\r\n]", "", found[0]), message.text)
    open_quotes: list[bool] = []
    is_anything_said = False
    for number, typed in enumerate(re.split(r"\r*\n|\r", unstruck), 1):
        place = f"{printable(message.source)}, line {number}"
        if len(typed) > MAX_LINE_LENGTH:
            raise ScenarioError(f"{place}: the line is past the limit of {MAX_LINE_LENGTH:,} characters")
        typed = typed.strip()
        for part in _QUOTE.split(unicodedata.normalize("NFC", html.unescape(typed)).translate(_TYPOGRAPHY)):
            if not _QUOTE.fullmatch(part):
                if text := _without_markup(part, numbers_name):
                    is_quoted = text.startswith(">") or not all(open_quotes)
                    is_heading = text.endswith(":") and len(speakers) == 1
                    is_anything_said |= not (
                        open_quotes or is_heading or _COURTESY.fullmatch(text.strip(" .,:!"))
                    )
                    yield Line(None, text, place, typed, is_quoted)
            elif part.startswith("[/"):
                del open_quotes[-1:]
            else:
                author = found[1] if (found := _QUOTED.fullmatch(part)) else ""
                open_quotes.append(squash(author) in speakers and not open_quotes and not is_anything_said)
                if open_quotes[-1]:
                    yield Line(None, f"{author}:", place, typed)
    if not all(open_quotes):
        raise ScenarioError(f"{printable(message.source)}: a quotation never ends; add its [/quote]")


def _without_markup(text: str, numbers_name: bool) -> str:
    """Bullets and comments go too. If `numbers_name` armies, "2) fight" is for army 2."""
    text = " ".join(printable(_BBCODE.sub("", text).replace("**", "")).split())
    if not _PROSE.match(text):
        text = re.sub(r"(?:^|\s)(?:#(?!\d)|//).*", "", text)
    if numbers_name and ":" not in text:
        text = re.sub(r"^\(?(\d{1,2})[.)] ", r"\1: ", text)
    if re.match(r"\(?1[.)] .* \(?2[.)] ", text):
        text = re.sub(r"[,;.]? \(?[2-9][.)] (?=[^\W\d])", "; ", text)
    return _BULLET.sub("", text).strip()
