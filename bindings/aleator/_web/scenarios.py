"""Scenarios and other files, into and out of the page. None is ever found by a path that a request gives."""

import base64
import json
from collections.abc import Mapping
from typing import Literal, TypedDict

from aleator._errors import ScenarioError, quoted
from aleator._io.files import decoded, require_at_most
from aleator._render.text import hyphenated, listing
from aleator._results.shapes import SIDES
from aleator._scenario.files import MAX_FILE_BYTES, parse, read_file
from aleator._scenario.values import squash
from aleator._systems.base import Scenario
from aleator._systems.load import EXAMPLE_SHEET, examples, load
from aleator._systems.web import Roster
from aleator._web import limits
from aleator._web.systems import FORM, SYSTEMS

Unchecked = Mapping[str, object]
"""A scenario's plain values. A request cannot give text for them, which `load` would take for a path."""


class Opened(TypedDict):
    scenario: Unchecked


class Download(TypedDict):
    name: str
    text: str


def checked(values: Unchecked) -> Scenario:
    """Refuses any scenario but a battle that the page can take."""
    for key, system in values.items():
        if squash(key) == "system" and squash(str(system)) not in SYSTEMS:
            raise ScenarioError(
                f"This page takes only {listing(each.label for each in SYSTEMS.values())} battles, "
                f"and this scenario's system is {quoted(system)}. Open a campaign under Campaigns."
            )
    try:
        scenario = load(values)
    except ScenarioError as error:
        raise FORM.reworded(error) from None
    SYSTEMS[scenario.system].check_size(scenario, limits.GROUPS_A_SIDE)
    return scenario


def example_titles() -> dict[str, dict[str, str]]:
    """It has each system's examples, by name."""
    titles: dict[str, dict[str, str]] = {system: {} for system in SYSTEMS}
    for name, path in examples().items():
        text = path.read_text("utf-8")
        if (system := parse(text).get("system")) in SYSTEMS:
            titles[system][name] = text.splitlines()[0].partition(": ")[2]
    return titles


def title_of(scenario: Scenario) -> str:
    return " against ".join(getattr(scenario, side).name or side.capitalize() for side in SIDES)


def file_stem(title: str) -> str:
    return hyphenated(title, 60) or "battle"


def uploaded(data: str, most: int = limits.REQUEST_BYTES) -> bytes:
    """A reader is given a file's bytes and no folder, so that nothing in the file can name another."""
    try:
        content = base64.b64decode(data, validate=True)
    except ValueError:
        raise ScenarioError("the file did not arrive whole; choose it again") from None
    return require_at_most(content, most)


def open_example(name: str) -> Opened:
    if name not in examples():
        raise ScenarioError(f"there is no example named {quoted(name)}")
    return {"scenario": checked(read_file(examples()[name])).to_dict()}


def open_file(data: str) -> Opened:
    return {"scenario": checked(parse(decoded(uploaded(data, MAX_FILE_BYTES)))).to_dict()}


def save_file(scenario: Unchecked, format: Literal["toml", "json"]) -> Download:
    loaded = checked(scenario)
    text = loaded.to_toml() if format == "toml" else json.dumps(loaded.to_dict(), indent=2) + "\n"
    return {"name": f"{file_stem(title_of(loaded))}.{format}", "text": text}


def read_roster(data: str) -> Roster:
    return FORM.read_roster(uploaded(data))


def sheet_template() -> Download:
    return {"name": "battles.csv", "text": EXAMPLE_SHEET.read_text("utf-8")}
