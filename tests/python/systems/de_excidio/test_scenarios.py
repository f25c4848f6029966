"""Scenarios, the map, and the computer's games."""

import csv
import math
from pathlib import Path

import pytest

import aleator
from aleator._systems.de_excidio import chart
from helpers import DATA, refusal

VALE = DATA / "format-1" / "de-excidio.toml"
QUICK = {"rules.stand_in": "coin"}


def setting(changes):
    return aleator.load("de-excidio").set(changes)._compiled().setting()


def test_each_number_of_players_divides_as_the_source_says():
    allowed = {
        (2, 2),
        (3, 3),
        (4, 2),
        (6, 2),
        (6, 3),
        (8, 2),
        (8, 4),
        (9, 3),
        (10, 2),
        (10, 5),
        (12, 3),
        (12, 4),
    }
    allowed |= {(12, 6), (16, 4), (20, 4), (20, 5)}
    scenario = aleator.load("de-excidio")
    for players in range(1, 22):
        for factions in range(2, 8):
            changes = {"players": players, "factions": factions}
            if (players, factions) in allowed:
                found = setting(changes)
                assert (len(found["seats"]), len(found["armies"])) == (
                    factions,
                    players * (2 if players < 4 else 1),
                )
            else:
                assert " cannot " in refusal(scenario.model_copy(update=changes)._compiled)
    assert len(setting({"players": 3, "armies_each": 3})["armies"]) == 9
    assert [seat["name"] for seat in setting({"factions": "welsh v Irish"})["seats"]] == ["Welsh", "Irish"]


def test_players_and_factions_can_be_swept():
    rows = aleator.sweep("de-excidio", {"players": "4,9"}, set=QUICK, trials=4, seed=1).to_dict()["rows"]
    assert [len(row["outcomes"]) for row in rows] == [3, 4]
    rows = aleator.sweep("de-excidio", {"factions": "Picts+Welsh,3"}, set=QUICK, trials=4, seed=1).to_dict()[
        "rows"
    ]
    assert list(rows[0]["outcomes"]) == ["Picts", "Welsh", "unfinished"]


def test_the_35_starting_points_stand_within_a_hex_of_their_coordinates():
    scenario = aleator.load("de-excidio")
    hexes = {each["name"]: each["hex"] for each in chart.for_core(scenario.map)["structures"]}
    points = list(
        csv.DictReader(Path(__file__).with_name("starting-points.csv").read_text().splitlines()[1:])
    )
    assert {(each["faction"], each["name"]) for each in points} == {
        (name, start) for name, people in scenario.peoples.items() for start in people.starts
    }
    assert len(points) == 35
    for point in points:
        column, half_rows = chart.grid_point(hexes[point["name"]])
        latitude, longitude = float(point["lat"]), float(point["lon"])
        miles = (longitude + 2) * 69.17 * math.cos(math.radians(latitude)), (56.25 - latitude) * 69.1
        assert math.dist(miles, ((column - 34) * 3 * math.sqrt(3), 3 * (half_rows - 1))) < 6, point["name"]


def test_the_map_has_every_terrain_and_structure_and_all_seven_peoples_can_play():
    found = setting({"players": 12, "factions": "Picts, Irish, Bretons, Romans"})["map"]
    assert set("".join(found["terrain"])) == set("fgwhWmME^.")
    assert len({each["kind"] for each in found["structures"]}) == 13


def test_the_lists_keep_the_sources_bars_on_mercenaries():
    scenario = aleator.load("de-excidio")
    barred = {
        unit: {name for name, people in scenario.peoples.items() if unit in people.army}
        for unit in scenario.mercenaries.split(", ")
    }
    assert barred == {
        "Brythonic Foot": {"Bretons", "Welsh", "Romano-Britons"},
        "Superior Warband": {"Anglo-Saxons"},
        "Warband": {"Anglo-Saxons"},
        "Celtic Chariots": {"Picts", "Irish"},
    }


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": 5}, "players: 5 cannot be divided into factions; use 2, 3, 4, 6"),
        ({"factions": "Saxons, Brittons"}, 'did you mean "Britons"?'),
        ({"factions": "Saxons, saxons"}, "named twice"),
        ({"armies_each": 2}, "only for 2 or 3 players"),
        ({"players": 8}, "peoples.Saxons.starts: there are 3 starting points; give 4"),
        ({"peoples.Saxons.starts": "Northwick, Caer Un"}, "Caer Un is a starting point twice"),
        ({"peoples.Saxons.starts": "Northwick, Wach"}, 'did you mean "Watch"?'),
        ({"peoples.Saxons.army": "3 Elephants"}, "peoples.Saxons.army: there is no unit"),
        ({"peoples.Saxons.army": "0 Warband"}, "a pool of only 0 FP"),
        ({"peoples.Saxons.names": "Britons"}, "could not tell who"),
        ({"units.Warband.fp": 0}, "units.Warband.fp: 0 is out of range"),
        ({"rules.field": 2000}, "rules.field: 2000 is out of range"),
        ({"map": "nowhere.toml"}, "there is no such file"),
        ({"map.terrain": "fff\nff"}, "row 2 has 2 letters"),
        ({"map.terrain": "fff\nfxf"}, "row 2, column 2 is no terrain"),
        ({"map.terrain": "\n".join(["fffff.ffffff"] * 9)}, "no army can march between"),
        ({"map.structures.Watch": "tower 0609"}, "map.structures.Watch: 0609 is sea"),
        ({"map.structures.Watch": "tower 4040"}, "off the map"),
        ({"map.structures.Watch": "tower 0103"}, "already holds Northwick"),
        ({"map.structures.Watch": "castle 0503"}, "use one of: tower"),
        ({"map.structures.Watch": "0503"}, 'like "fort 2417"'),
        ({"map.roads.Ferry": "0509, 0909"}, "map.roads.Ferry: 0"),
        ({"map.roads.Lane": "Watch, Digings"}, 'did you mean "Diggings"?'),
    ],
)
def test_a_bad_scenario_is_refused_with_its_mend(changes, words):
    assert words in refusal(aleator.load(VALE).set, changes)


def test_a_map_is_found_beside_its_scenario_and_kept_in_it(tmp_path):
    head, _, tail = VALE.read_text().partition("[map]\n")
    (tmp_path / "vale.toml").write_text(tail.replace("[map.", "["))
    (tmp_path / "war.toml").write_text('map = "vale.toml"\n' + head)
    values = aleator.load(tmp_path / "war.toml").to_dict()
    (tmp_path / "vale.toml").unlink()
    assert aleator.load(values) == aleator.load(VALE)


def test_odds_give_each_factions_chance_and_name_the_stand_in():
    odds = aleator.odds("de-excidio", trials=1, seed=1)
    assert list(odds.to_dict()["outcomes"]) == ["Anglo-Saxons", "Romano-Britons", "Welsh", "unfinished"]
    assert "a stand-in for Field of Glory II" in str(odds)


def test_a_trial_gives_the_points_that_its_story_ends_with():
    row = aleator.trials("de-excidio", 3, seed=1, set=QUICK).iloc[2]
    replay = aleator.replay("de-excidio", seed=1, trial=2, set=QUICK)
    assert f"Welsh {row.Welsh_points}.\n\nWon by" in str(replay)


@pytest.mark.parametrize("random", ["Anglo-Saxons", "Romano-Britons"])
def test_the_computer_beats_a_random_player(random):
    changes = QUICK | {"players": 4, f"peoples.{random}.computer": "random"}
    outcomes = aleator.odds("de-excidio", trials=200, seed=1, set=changes).to_dict()["outcomes"]
    assert outcomes[random]["p"] + outcomes["unfinished"]["p"] < 0.1
