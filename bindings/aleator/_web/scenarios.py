"""Scenarios into and out of the page. None is ever found by a path that a request gives."""

import base64
import json
import re
from typing import Literal

import tomli_w

from aleator._errors import ScenarioError, quoted
from aleator._io.files import decoded
from aleator._results.shapes import SIDES, Json
from aleator._scenario.files import MAX_FILE_BYTES, parse, read_file
from aleator._scenario.values import squash
from aleator._systems.base import Scenario
from aleator._systems.load import examples, load
from aleator._web import limits

SYSTEMS = ("ars", "dba")

# A gap in a roster's unit is blamed on its race, but the page has a field for the stat itself.
_GAP = re.compile(r'^([\w.]+)\.race: .* has "\?" for (\w+).*')
_ASK_FOR_STAT = r"\1.\2: the roster gives no usable value for this stat; type one"


def checked(values: Json) -> Scenario:
    """A battle that the page can take."""
    for key, system in values.items():
        if squash(key) == "system" and squash(str(system)) not in SYSTEMS:
            raise ScenarioError(
                f"This page takes only ARS and DBA battles, and this scenario's system is {quoted(system)}. "
                "Campaigns are run from the command line."
            )
    try:
        scenario = load(values)
    except ScenarioError as error:
        raise ScenarioError(_GAP.sub(_ASK_FOR_STAT, str(error))) from None
    if scenario.system == "ars":
        for side, groups in groups_of(scenario).items():
            if groups > limits.GROUPS_A_SIDE:
                sizes = [each.men or each.gold or 0 for each in getattr(scenario, side).troops]
                raise ScenarioError(
                    f"{side}.troops.{sizes.index(max(sizes))}: this army's {groups:,} groups are past the page's "
                    f"limit of {limits.GROUPS_A_SIDE:,}; use fewer men, or the command line"
                )
    return scenario


def groups_of(scenario: Scenario) -> dict[str, int]:
    forces = scenario._compiled().core.forces()  # type: ignore[attr-defined]
    return {side: sum(each["groups"] for each in forces[side]["troops"]) for side in SIDES}


def title_of(scenario: Scenario) -> str:
    return " against ".join(getattr(scenario, side).name or side.capitalize() for side in SIDES)


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:60].strip("-") or "battle"


def example_titles() -> dict[str, dict[str, str]]:
    """By system, each example's opening comment."""
    titles: dict[str, dict[str, str]] = {system: {} for system in SYSTEMS}
    for name, path in examples().items():
        text = path.read_text("utf-8")
        if (system := parse(text).get("system")) in SYSTEMS:
            titles[system][name] = text.splitlines()[0].partition(": ")[2]
    return titles


def uploaded(data: str, most: int) -> bytes:
    try:
        content = base64.b64decode(data, validate=True)
    except ValueError:
        raise ScenarioError("the file did not arrive whole; choose it again") from None
    if len(content) > most:
        raise ScenarioError(f"the file is past the limit of {most:,} bytes")
    return content


def open_example(name: str) -> Json:
    if name not in examples():
        raise ScenarioError(f"there is no example named {quoted(name)}")
    return {"scenario": checked(read_file(examples()[name])).to_dict()}


def open_file(data: str) -> Json:
    return {"scenario": checked(parse(decoded(uploaded(data, MAX_FILE_BYTES)))).to_dict()}


def save_file(scenario: Json, format: Literal["toml", "json"]) -> Json:
    loaded = checked(scenario)
    values = loaded.to_dict()
    text = tomli_w.dumps(values) if format == "toml" else json.dumps(values, indent=2) + "\n"
    return {"name": f"{file_stem(title_of(loaded))}.{format}", "text": text}
