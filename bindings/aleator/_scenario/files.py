"""Reads TOML and JSON as people and their editors save them."""

import json
import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import tomli

from aleator._errors import ScenarioError, quoted
from aleator._io.files import decoded, read_bytes

MAX_FILE_BYTES = 1_000_000
AMBIGUOUS_NUMBER = re.compile(r"[1-9]\d{0,2}\.\d{3}")

FOLDER = ContextVar[Path | None]("FOLDER", default=Path())
"""The scenario that is being read finds any file that it names here. An uploaded one may name none."""

# Word processors and web pages make these of quotes and spaces.
_PLAIN = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u202f", '"""\'\'  ', "\u200b\ufeff\x1a")


def named_file(name: str | Path) -> Path:
    if (folder := FOLDER.get()) is None:
        raise ScenarioError(
            "the page opens no file that a scenario names; leave this key out, or use the command line"
        )
    return folder / name


def read_file(path: Path) -> Any:
    return parse(read_text(path))


def read_text(path: Path) -> str:
    return decoded(read_bytes(path, MAX_FILE_BYTES))


def parse(text: str) -> Any:
    """The text itself says which format it is in, whatever the file is called."""
    text = re.sub(r"\r+\n|\r", "\n", text) + "\n"
    try:
        return _parse_exactly(text)
    except ScenarioError:
        return _parse_exactly(_repaired(text))


def _repaired(text: str) -> str:
    """Removes the marks of a word processor or a chat post, and the slips that have only one reading.

    JSON5 would allow too much: it reads the path "C:\\dir", typed with one backslash, as "C:dir".
    """
    text = re.sub(r"(?m)^```\w* *$", "", text.translate(_PLAIN))
    text = _outside_strings(text, r"(?i:\b(?:true|false)\b)", str.lower)
    if _is_json(text):
        for unwanted in (r"//.*", r",(?=\s*[}\]])"):
            text = _outside_strings(text, unwanted, lambda _: "")
    return text


def _outside_strings(text: str, pattern: str, change: Callable[[str], str]) -> str:
    return re.sub(rf'("(?:\\.|[^"\\\n])*"?)|{pattern}', lambda found: found[1] or change(found[0]), text)


def _float(text: str) -> float | str:
    """2.000 stays text, to be refused by name: many write two thousand so."""
    return text if AMBIGUOUS_NUMBER.fullmatch(text) else float(text)


def _is_json(text: str) -> bool:
    """No TOML document starts so."""
    return text.lstrip().startswith(("{", "//"))


def _parse_exactly(text: str) -> Any:
    if "\0" in text:
        raise ScenarioError("this is not a text file; save it as TOML or JSON")
    is_json = _is_json(text)
    try:
        if is_json:
            return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_float)
        return tomli.loads(text, parse_float=_float)
    except RecursionError:
        raise ScenarioError("the file is nested too deeply to be a scenario") from None
    except ScenarioError:
        raise
    except ValueError as error:
        problem = f"not valid {'JSON' if is_json else 'TOML'}: {error}"
        raise ScenarioError(problem + _line_and_hint(text, str(error))) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise ScenarioError(f"the key {quoted(key)} is given twice; keep one")
        table[key] = value
    return table


def _line_and_hint(text: str, problem: str) -> str:
    found = re.search(r"line (\d+)", problem)
    if not found:
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip()
    hint = ""
    if re.search(r"[=:]\s*\d+(,\d{3}|\+)", line):
        hint = '; put quotes round a value such as "1,000" or "4+"'
    elif re.search(r"[=:]\s*(?!true|false)[^\W\d]", line):
        hint = "; put quotes round text"
    return f", in {quoted(line)}{hint}"
