"""The Python tables and the manual, against what the core declares."""

import json
import re
from pathlib import Path

import pytest

import aleator
from aleator import _core
from aleator._systems.ars import scenario
from helpers import DATA

TYPES = _core.SYSTEMS["ars"].describe()["types"]
MANUAL = Path(__file__).parents[4] / "docs" / "reference" / "scenarios.md"

# Each has the core's type, Python's table, and the headings under which the manual lists its keys.
TABLES = [
    ("StatedScenario", scenario.ArsScenario, [""]),
    ("StatedDefender", scenario.Defender, ["An army"]),
    ("StatedTroops", scenario.Contingent, ["A contingent", "Either"]),
    ("StatedCharacter", scenario.Character, ["A character", "Either"]),
    ("StatedRules", scenario.Rules, ["`rules`"]),
    ("StatedRace", scenario.Race, ["A race", "Either"]),
]


def declared(name):
    return {member["key"]: json.loads(member["default"] or "null") for member in TYPES[name]["members"]}


def documented():
    """Gives the default of each key, by heading."""
    section = MANUAL.read_text("utf-8").partition("## ARS\n")[2].partition("\n## ")[0]
    headings, heading = {"": {"rules": ""}}, ""
    for keys, defaults in re.findall(r"^\| ((?:\*\*|`|any).*?) \|(.*?)\|", section, re.MULTILINE):
        if keys.startswith("**"):
            heading = keys.strip("*")
            continue
        names, values = re.findall(r"`(\w+)", keys), defaults.strip().replace("`", "").split(", ")
        each = values if len(values) == len(names) else [", ".join(values)] * len(names)
        headings.setdefault(heading, {}).update(zip(names, each, strict=True))
    return headings


@pytest.mark.parametrize(("name", "table", "headings"), TABLES)
def test_python_and_the_manual_have_the_cores_keys_and_defaults(name, table, headings):
    manual = {key: usual for heading in headings for key, usual in documented()[heading].items()}
    assert set(table.model_fields) - {"system", "format", "engine"} == set(declared(name)) == set(manual)
    for key, usual in declared(name).items():
        if isinstance(usual, int | str) and usual != "" and not table.model_fields[key].is_required():
            assert manual[key] == json.dumps(usual)
            assert table.model_fields[key].default in (usual, None)


@pytest.mark.parametrize("source", ["ford", DATA / "format-1" / "ars.toml"])
def test_the_core_reads_a_scenario_as_it_is_saved(source):
    loaded = aleator.load(source)
    assert loaded.to_canonical() == loaded.to_dict()
