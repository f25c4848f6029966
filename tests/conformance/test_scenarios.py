"""A scenario is a plain value, which survives being printed, stored and pickled."""

import json
import pickle
from pathlib import Path

import pytest

import aleator
from aleator._core import SYSTEMS
from examples import EXAMPLES
from helpers import refusal


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_has_an_example(system):
    assert system in {example.system_name for example in EXAMPLES}


def test_an_example_is_listed_and_prints_as_a_file_that_loads(example, cli):
    assert cli.json("examples")["examples"][example.name] in cli.text("examples")
    Path("copy.toml").write_text(cli.text("examples", example.name), "utf-8")
    Path("copy.json").write_text(json.dumps(cli.json("examples", example.name)))
    assert aleator.load("copy.toml") == aleator.load("copy.json") == example.scenario


def test_the_form_that_commitments_hash_reads_back_as_itself(example):
    text = json.dumps(example.scenario.to_dict(), allow_nan=False)
    assert json.dumps(aleator.load(json.loads(text)).to_dict()) == text


def test_a_pickled_scenario_is_equal_and_plays_the_same(example):
    copy = pickle.loads(pickle.dumps(example.scenario))
    assert {example.scenario: 1}[copy] == 1
    assert aleator.trials(copy, 1, seed=1).equals(aleator.trials(example.scenario, 1, seed=1))


def test_set_changes_a_copy(example):
    path, value = example.number
    before = example.scenario.to_dict()
    changed = example.scenario.set({path: value + 1})
    assert changed != example.scenario
    assert changed.set({path: str(value)}) == example.scenario
    assert example.scenario.to_dict() == before


def test_an_unknown_key_or_a_bad_number_is_refused_by_name(example):
    path, _ = example.number
    assert "misspelt" in refusal(aleator.load, example.scenario.to_dict() | {"misspelt": 1})
    for value in ("many", 10**30, -(10**30), [1]):
        assert refusal(example.scenario.set, {path: value}).startswith(f"{path}: ")


@pytest.mark.usefixtures("quick_maps")
def test_it_gives_its_values_its_toml_and_a_card(example, tmp_path):
    path, value = example.number
    assert example.scenario.get(path) == value
    (tmp_path / "saved.toml").write_text(example.scenario.to_toml(), "utf-8")
    assert aleator.load(tmp_path / "saved.toml") == example.scenario
    assert "al-answer" in example.scenario._repr_html_()
