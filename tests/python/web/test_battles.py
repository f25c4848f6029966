"""What the page is told about a battle."""

import base64
import json

import pytest

import aleator
from helpers import DATA, battle


def upload(content):
    return base64.b64encode(content).decode()


def test_the_odds_are_the_librarys_and_say_that_they_are_exact(desk):
    odds = desk.ask("odds", scenario=aleator.load("ford").to_dict())
    assert odds["outcomes"]["attacker"] == {
        "p": pytest.approx(0.33887, abs=1e-5),
        "text": "33.9%",
        "interval": "",
    }
    assert odds["method"].startswith("Solved exactly")
    assert odds["sides"]["attacker"]["losses"].startswith("Loses 1,288 of 2,000 men on average")
    for side in odds["sides"].values():
        assert sum(bar["p"] for bar in side["bars"]) == pytest.approx(1)


def test_simulated_odds_give_their_trials_and_intervals(desk):
    odds = desk.ask("odds", scenario=aleator.load("alliance").to_dict())
    assert "200,000 simulated battles, with seed 0" in odds["method"]
    chance = aleator.odds("alliance", trials=200_000, seed=0).outcomes["attacker"]
    low, high = (
        float(each.strip("%")) / 100 for each in odds["outcomes"]["attacker"]["interval"].split(" to ")
    )
    assert (low, high) == pytest.approx((chance.low, chance.high), abs=1e-4)


@pytest.mark.parametrize(
    ("attacker", "path", "fair"),
    [
        ({"troops": [{"men": 100}]}, "attacker.troops.0.men", 500),
        ({"troops": [{"men": "5,000"}]}, "attacker.troops.0.men", 500),
        ({"troops": [{"men": 300}]}, "defender.troops.0.men", 300),
        ({"troops": [{"gold": 50}]}, "attacker.troops.0.gold", pytest.approx(500, abs=25)),
        ({}, "defender.defence", 0),
        ({"troops": [{"men": 5000}]}, "defender.morale", None),
    ],
)
def test_like_armies_are_made_fair_by_making_them_equal(desk, attacker, path, fair):
    assert desk.ask("make_fair", scenario=battle(attacker), path=path)["value"] == fair


@pytest.mark.parametrize("path", ["rules.group_size", "attacker.troops.0.gold", "attacker.troops.1.men"])
def test_only_the_listed_values_can_be_balanced(desk, path):
    assert path in desk.refusal("make_fair", scenario=battle(), path=path)


@pytest.mark.parametrize("format", ["toml", "json"])
@pytest.mark.parametrize("name", ["ars.toml", "dba.toml"])
def test_a_file_that_is_opened_and_saved_is_the_same_scenario(desk, tmp_path, name, format):
    original = DATA / "format-1" / name
    opened = desk.ask("open_file", data=upload(original.read_text("utf-8").encode("utf-16")))
    saved = desk.ask("save_file", scenario=opened["scenario"], format=format)
    (tmp_path / saved["name"]).write_text(saved["text"], "utf-8")
    assert aleator.load(tmp_path / saved["name"]) == aleator.load(original)


def test_other_systems_are_refused(desk):
    campaign = json.dumps({"System": "conquest"}).encode()
    assert "only ARS and DBA" in desk.refusal("open_file", data=upload(campaign))
    assert "Only a DBA battle" in desk.refusal("watch", scenario=battle())
