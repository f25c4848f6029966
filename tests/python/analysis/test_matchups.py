"""`matchups` and `prices`."""

import json
import math

import pytest

import aleator
from aleator._analysis import ratings
from helpers import battle, refusal


def test_ratings_recover_the_strengths_behind_a_table():
    strengths = {"a": 300, "b": 0, "c": -100, "d": -200}
    matrix = {
        own: {other: 1 / (1 + 10 ** ((y - x) / 400)) for other, y in strengths.items()}
        for own, x in strengths.items()
    }
    assert ratings.elo_by_name(matrix) == pytest.approx(strengths, abs=0.01)
    assert ratings.cycles(matrix) == []
    assert all(map(math.isfinite, ratings.elo([[0.5, 1], [0, 0.5]])))


def test_a_lopsided_rock_paper_scissors():
    # Each is played in proportion to the margin between the other two.
    rock, paper, scissors = [0.5, 0.4, 0.8], [0.6, 0.5, 0.4], [0.2, 0.6, 0.5]
    matrix = {
        own: dict(zip("rps", row, strict=True))
        for own, row in zip("rps", (rock, paper, scissors), strict=True)
    }
    mix, value = ratings.best_mix(matrix)
    assert (mix, value) == (pytest.approx({"r": 0.2, "p": 0.6, "s": 0.2}), pytest.approx(0.5))
    assert ratings.cycles(matrix) == [{"cycle": ["p", "r", "s"], "share": 0.6}]


def test_the_sources_prices_favour_ogres_and_ruin_wood_elves(cli):
    found = cli.json("matchups")
    assert [found["shares"][race] for race in ("ogres", "wood-elves")] == pytest.approx(
        [0.996, 0.048], abs=0.003
    )
    assert found["equilibrium"]["ogres"] == 1
    fights = [
        aleator.odds(
            battle({"troops": [{"gold": gold}]}, {"troops": [{"race": "dwarfs", "gold": gold}]})
        ).outcomes
        for gold in found["budgets"]
    ]
    assert found["matrix"]["men"]["dwarfs"] == pytest.approx(
        sum(each["attacker"].p + each["draw"].p / 2 for each in fights) / len(fights)
    )


def test_fitted_prices_even_the_races_and_can_be_read_back(cli, tmp_path):
    fitted = cli.json("prices")
    assert fitted["prices"]["men"] == 1
    assert all(0.47 <= share <= 0.53 for share in fitted["shares"].values())
    worst = fitted["lopsided"][0]
    assert worst["share"] == max(max(row.values()) for row in fitted["matrix"].values())
    (tmp_path / "prices.json").write_text(json.dumps(fitted))
    assert cli.json("matchups", "--prices", tmp_path / "prices.json")["shares"] == fitted["shares"]


def test_a_scenario_lends_its_own_races():
    found = aleator.matchups("alliance", prices={"Trolls": "9", "Dwarves": 2}, trials=10, seed=1).to_dict()
    assert (len(found["shares"]), found["prices"]["trolls"], found["prices"]["dwarfs"]) == (17, 9, 2)


def test_bad_prices_are_refused():
    assert 'did you mean "ogres"?' in refusal(aleator.matchups, prices={"ogers": 2})
    assert "too little to field ogres" in refusal(aleator.matchups, prices={"ogres": 500})
    assert "rules alone" in refusal(aleator.matchups, set={"defender.defence": 9})
    assert "only the ARS" in refusal(aleator.prices, "morlaix")


def test_doctrine_meets_doctrine():
    found = aleator.matchups("morlaix", trials=40, seed=1).to_dict()
    assert list(found["matrix"]) == ["hold", "advance", "charge", "flank"]
    assert "withdraw" in found["matrix"]["hold"]
    # If nobody moves, the English keep the hill.
    assert found["matrix"]["hold"]["hold"] == 0
    as_written = aleator.odds("morlaix", trials=40, seed=1).outcomes
    assert found["matrix"]["advance"]["hold"] == pytest.approx(
        as_written["attacker"].p + as_written["draw"].p / 2
    )
    mix = found["equilibrium"]["defender"]
    assert max(
        sum(mix[name] * share for name, share in row.items()) for row in found["matrix"].values()
    ) == pytest.approx(found["value"], abs=1e-6)
