"""What the core does for DBA without Python's help."""

import json
import random

import pytest

import aleator
from aleator import _core
from helpers import DATA


@pytest.mark.parametrize("source", ["morlaix", "legions", DATA / "format-1" / "dba-lists.toml"])
def test_the_core_plays_a_scenarios_own_json(source):
    scenario = aleator.load(source)
    record = _core.Compiled(json.loads(json.dumps(scenario.to_dict())), 0).replay(1, 2)
    report = aleator.replay(scenario, seed=1, trial=2).to_dict()
    assert record["events"][-2:] == report["events"][-2:]


def test_a_battle_is_stepped_through_the_binding():
    dice = random.Random(1)

    def roll(sides):
        return dice.randint(1, sides)

    match = aleator.load("morlaix")._compiled().core.start(roll)
    step = {"type": "move", "elements": [0], "at": [920, 1200]}
    before = match.copy()
    assert [event["type"] for event in match.apply(step, roll)["events"]] == ["move"]
    assert (before.check(step), match.check(step)[0]["fault"]) == ([], "cannot_move")
    assert [sum("real" in marker for marker in match.view(seat)["markers"]) for seat in (0, 1)] == [0, 16]
    match.apply({"type": "end"}, roll)
    assert (match.pending(), match.view(0)["command"]) == ({"ask": "move", "seat": 0}, 1)
    while not match.progress()["finished"]:
        match.script(roll, roll)
    assert match.check(step)[0]["words"] == "the battle is over"
