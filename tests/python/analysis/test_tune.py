"""`tune`, `global_sensitivity` and `explore`, on problems whose answers are known exactly."""

import numpy
import pytest

import aleator
from helpers import refusal

MEN, DEFENCE, MORALE = "attacker.troops.0.men", "defender.defence", "attacker.morale"
RANGES = {MEN: (1500, 3000, 100), DEFENCE: (0, 10), MORALE: (1, 12)}


@pytest.fixture(scope="module")
def grid():
    values = {MEN: range(1500, 3001, 100), DEFENCE: range(11), MORALE: range(1, 13)}
    frame = aleator.sweep("ford", values).to_frame()
    return frame.assign(
        change=abs(frame[MEN] - 2000) / 1500 + abs(frame[DEFENCE] - 3) / 10 + abs(frame[MORALE] - 8) / 11
    ).set_index([MEN, DEFENCE, MORALE])


@pytest.mark.parametrize("hidden", [(2400, 7, 2), (1800, 0, 11), (2700, 9, 6)], ids=str)
def test_it_meets_three_targets_in_a_tenth_of_the_grid(grid, hidden):
    wanted = grid.loc[hidden]
    targets = {"attacker": wanted.attacker, "length": wanted.rounds, "draw": wanted.draw}
    tuned = aleator.tune("ford", RANGES, targets=targets, seed=1)
    found = grid.loc[tuple(tuned.set.values())]
    assert (tuned.status, tuned.evaluations < len(grid) / 10) == ("found", True)
    assert [found.attacker, found.draw] == pytest.approx([wanted.attacker, wanted.draw], abs=0.02)
    assert found.rounds == pytest.approx(wanted.rounds, rel=0.03)
    assert [each.p for each in tuned.measured.values()] == pytest.approx(
        [found.attacker, found.rounds, found.draw]
    )


def test_it_prefers_the_smallest_change(grid):
    tuned = aleator.tune("ford", RANGES, ["attacker>=60%", "length<=6"], seed=1)
    assert (
        grid.change[tuple(tuned.set.values())]
        == grid.change[(grid.attacker >= 0.6) & (grid.rounds <= 6)].min()
    )
    unchanged = aleator.tune("ford", RANGES, {"attacker": "<=0.4"}, seed=1)
    assert (unchanged.set, unchanged.evaluations) == ({MEN: 2000, DEFENCE: 3, MORALE: 8}, 2)


def test_it_says_none_for_the_impossible_and_shows_the_trade_offs(grid):
    short = grid.rounds.min() + 0.2
    assert grid[(grid.rounds <= short) & grid.attacker.between(0.48, 0.52)].empty
    data = aleator.tune("ford", RANGES, {"attacker": 0.5, "length": f"<={short:.2f}"}, seed=1).to_dict()
    assert data["status"] == "none"
    met = {tuple(each["met"] for each in row["measured"].values()) for row in data["trade_offs"]}
    assert {(True, False), (False, True)} <= met


def test_reals_choices_and_noisy_measures_hold_on_other_dice():
    ford = aleator.load("ford").set({"attacker.troops.0.gold": 2000})
    vary = {
        "rules.races.men.price": (0.5, 2),
        "defender.troops.0.race": ["Dwarves", "orcs", "skaven"],
        MORALE: (1, 18),
    }
    tuned = aleator.tune(ford, vary, {"fair": True, "comeback": ">=20%"}, trials=20_000, seed=1)
    odds = aleator.odds(ford, set=tuned.set).outcomes
    assert tuned.status == "found"
    assert odds["attacker"].p == pytest.approx(odds["defender"].p, abs=0.03)
    assert aleator.measures(ford, set=tuned.set, seed=99).comeback.value > 0.19


@pytest.mark.parametrize(
    "target", ["length<=6", " Length \u2264 6", "length=<=6", "length < 6", {"length<=": 6}]
)
def test_a_target_is_read_as_people_type_it(target):
    bounds = aleator.tune("ford", RANGES, target).to_dict()["targets"]["length"]
    assert (bounds["low"], bounds["high"]) == (None, 6)


@pytest.mark.parametrize(
    ("vary", "targets", "why"),
    [
        ({"attacker.moral": (1, 5)}, "fair", 'did you mean "morale"?'),
        ({MEN: (2000, 2000)}, "fair", "is empty"),
        ({MEN: (3000, 2000)}, "fair", "is reversed"),
        ({MEN: (0, 2000)}, "fair", "too few"),
        ({MEN: (1000, 2000, 0.5)}, "fair", "not a whole number"),
        ({MEN: []}, "fair", "no values"),
        ({"attacker.name": (1, 5)}, "fair", "not a number"),
        ({MEN: (1000, 2000), "attacker.troops.*.men": (1000, 2000)}, "fair", "reaches the same value"),
        ({}, "fair", "nothing is varied"),
        (RANGES, {}, "nothing to aim at"),
        (RANGES, {"comebak": 0.2}, 'did you mean "comeback"?'),
        (RANGES, {"comeback": 20}, "use a share such as 0.2, or 20%"),
        (RANGES, "attacker", "has no value"),
        (RANGES, ["length>=6", "length<=5"], "leave no value"),
    ],
)
def test_bad_input_is_refused(vary, targets, why):
    assert why in refusal(aleator.tune, "ford", vary, targets)


def test_sobols_indices_are_those_of_the_whole_grid(grid):
    cube = grid.attacker.to_numpy().reshape(16, 11, 12)
    found = aleator.global_sensitivity("ford", RANGES, samples=1024, seed=1).indices
    for axis, path in enumerate(RANGES):
        others = tuple({0, 1, 2} - {axis})
        alone, total = cube.mean(axis=others).var() / cube.var(), numpy.mean(cube.var(axis=axis)) / cube.var()
        assert [each.p for each in found[path]] == pytest.approx([alone, total, total - alone], abs=0.02)
        assert found[path].total.low <= total <= found[path].total.high


def test_the_commands_take_ranges_and_choices(cli):
    varied = ["--vary", f"{MEN}=1500:3000:500", "--vary", "rules.flee=round,at once", "--seed", 1]
    vary = {MEN: (1500, 3000, 500), "rules.flee": ["round", "at once"]}
    found = cli.json("global-sensitivity", "ford", *varied, "--of", "length")
    assert found["rows"] == aleator.global_sensitivity("ford", vary, of="length", seed=1).to_dict()["rows"]
    assert cli.json("tune", "ford", *varied, "--target", "attacker>=0.5")["set"] == {
        MEN: 2500,
        "rules.flee": "round",
    }


def test_the_odds_follow_the_controls():
    vary = {
        MEN: (1000, 4000),
        "defender.troops.0.race": ["orcs", "dwarfs"],
        "rules.group_size": [25, 50, 2500],
    }
    explorer = aleator.explore("ford", vary)
    assert explorer.scenario == aleator.load("ford")
    explorer.controls[MEN].value = 2500
    expected = aleator.odds("ford", set={MEN: 2500}).outcomes
    assert explorer.odds.outcomes == expected
    assert f"{expected['attacker'].p:.2%}" in explorer.children[-1].value
    explorer.controls["rules.group_size"].value = 2500
    explorer.controls[MEN].value = 1000
    assert explorer.odds is None
    assert "too few to make a group" in explorer.children[-1].value
