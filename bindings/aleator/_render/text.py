"""Plain-text pieces."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence

from aleator._errors import printable as printable

_EIGHTHS = " ▏▎▍▌▋▊▉"


def percent(chance: float, decimals: int = 2) -> str:
    """A chance is never rounded to a certainty."""
    step = 10.0**-decimals
    if 0 < chance * 100 < step / 2:
        return f"<{step:.{decimals}f}%"
    if 1e-9 < 100 - chance * 100 < step / 2:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance * 100:.{decimals}f}%"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listing(items: Iterable[str], word: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def hyphenated(title: str, longest: int) -> str:
    """Makes the stem of a file's name."""
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:longest].rstrip("-")


def bar(share: float, width: int) -> str:
    full, part = divmod(round(share * width * 8), 8)
    return ("█" * full + _EIGHTHS[part].strip()).ljust(width)


def table(rows: Sequence[Sequence[str]], left: int = 1) -> Iterator[str]:
    """The first `left` columns are set to the left, and the rest to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        yield "  ".join(row[at] + gap if at < left else gap + row[at] for at, gap in enumerate(gaps))


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )


def rules_line(rules: str, rulings: Mapping[str, object], usual: Mapping[str, object]) -> str:
    """Names every ruling that is not the usual one."""

    def changes(values: Mapping[str, object], defaults: Mapping[str, object], path: str) -> Iterator[str]:
        for key, value in values.items():
            default = defaults.get(key)
            if isinstance(value, dict):
                yield from changes(value, default if isinstance(default, Mapping) else {}, f"{path}{key}.")
            elif value != default:
                yield f"{path}{key} = {json.dumps(value)}"

    changed = ", ".join(changes(rulings, usual, ""))
    return f"Rules: {rules} with the standard rulings{', except ' * bool(changed)}{changed}."
