"""Seeded trials and games come out as they did in the first release, under its engines."""

import pytest

import aleator
from examples import example_id
from recorded import RECORDED, as_released, assert_kept, read, shown, signature

SIGNATURES = read(RECORDED / "signatures.json")


@pytest.mark.parametrize("example", SIGNATURES, ids=example_id)
def test_trials_keep_their_signature(example):
    then = SIGNATURES[example]
    assert signature(example, then["trials"], then["columns"].split(", ")) == then["sha256"]


@pytest.mark.parametrize("example", SIGNATURES, ids=example_id)
def test_a_game_keeps_its_json_and_its_words(example):
    then = read(RECORDED / "games" / f"{example}.json.xz")
    assert_kept(then["replay"], shown(aleator.replay(as_released(example), seed=1, trial=2)))
    assert_kept(then["resolve"], shown(aleator.resolve(as_released(example), seed=1)))
