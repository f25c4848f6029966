"""One-click corrections. A refusal says what would work, and these are the lines that follow its advice."""

import re
from collections.abc import Callable, Iterator

from aleator._systems.common.desk import Finding

_MOST = 6
_RESPELLINGS = (
    re.compile(r'named "([^"]+)"; did you mean "([^"]+)"\?'),
    re.compile(r'"([^"]+)" could be ([^;]+); write the name in full'),
    re.compile(r'named "([^"]+)"; use one of: ([^;]+)'),
)
_ADDITIONS = re.compile(r'add (from [^;]+)|add "(via)" and ([^;]+)')
_REWORDING = re.compile(r'\b(?:use|write) "([^"]+)"')
_MOST_MEN = re.compile(r"(?:that buys|recruit at most|he has) ([\d,]+) men")
_CHOICES = re.compile(r", | or ")


def corrections(found: Finding, fits: Callable[[str], bool]) -> list[str]:
    """Each is a whole line. A rewording must be an order that `fits` the grammar, and no mere pattern."""
    lines = (line for why in found.faults for line in _following(why, found, fits))
    return [line for line in dict.fromkeys(lines) if line != found.line.typed][:_MOST]


def _following(why: str, found: Finding, fits: Callable[[str], bool]) -> Iterator[str]:
    typed = found.line.typed
    for wrong, names in (each for pattern in _RESPELLINGS for each in pattern.findall(why)):
        yield from (typed.replace(wrong, name, 1) for name in _CHOICES.split(names))
    for starts, via, ways in _ADDITIONS.findall(why):
        order = found.line.text.rstrip(" .!")
        additions = _CHOICES.split(starts) if starts else [f"{via} {way}" for way in _CHOICES.split(ways)]
        yield from (typed.replace(order, f"{order} {more}", 1) for more in additions)
    if len(found.read_as) == 1:
        for most in _MOST_MEN.findall(why):
            yield from [re.sub(r"\d+ men", f"{most} men", found.read_as[0], count=1)] * (most != "0")
        size = re.search(r"^move (\d+ men.*?) from", found.read_as[0])
        yield from (
            order + (f" with {size[1]}" if size else "") for order in _REWORDING.findall(why) if fits(order)
        )
    elif not found.read_as and not re.search(r";|\band\b", found.line.text):
        yield from (
            order for order in _REWORDING.findall(why) if fits(order) and not re.search("[A-Z]{4}", order)
        )
