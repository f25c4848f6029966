"""Grades, army lists and the presets."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aleator
from aleator._systems.dba.lists import Troops, spelt, troops_in
from aleator._systems.dba.troops import FULL_NAMES, GRADES
from helpers import DATA, anything, paths_in, refusal

EVERY_KEY = aleator.load(DATA / "format-1" / "dba-lists.toml")
EXAMPLE = "16 Reg Bd(O), 16 Reg Ax(S), 4 Reg Cv(O), 2 Irr LH(O), 3 Reg Cv(O) generals"
TRIALS = 12


def replay(scenario="legions", trial=0, **changes):
    return aleator.replay(scenario, seed=5, trial=trial, set=changes).to_dict()


@pytest.fixture(scope="module")
def reports():
    return [replay(trial=trial) for trial in range(TRIALS)]


@pytest.mark.parametrize(
    "typed",
    [
        "16 RBdO, 16 RAxS, 4 RCvO and 2 ILhO, 3 generals",
        "16 blades; 16 auxilia (superior); 4 cavalry; 2 light horse; 3 Cv*",
        "- 16x Reg Bd (O)\r\n- 16 \u00d7 regular ax(s)\r\n- 4xCv\r\n- 2 Irreg. LH\r\n- 3 generals as Reg Cv(O)\r\n",
        "Bd x16 + Ax(S) x 16 + Cv: 4 + 2\u00a0LH + 3x3Cv (general).",
        ["16 Bd", "16 Ax S", "4 Cv", "2 LH", "3 sub-generals"],
    ],
)
def test_a_list_as_people_type_it(typed):
    assert aleator.load("legions").set({"attacker.list": typed}).attacker.list == EXAMPLE


troops = st.builds(
    Troops,
    st.sampled_from(list(FULL_NAMES)),
    st.sampled_from(list(GRADES)),
    st.booleans(),
    st.integers(0, 128),
    st.booleans(),
)


@given(st.lists(troops, min_size=1, max_size=5))
def test_a_list_reads_back_as_it_is_spelt(listed):
    assert troops_in(spelt(listed)) == listed


def test_the_sources_example_army_costs_318_points():
    army = replay(**{"attacker.list": EXAMPLE})["sides"]["attacker"]
    assert (army["points"], army["elements"]) == (318, 41)
    assert army["equivalents"] == 16 + 16 + 4 + 2 + 3 * 4


def test_a_format_1_file_opens_whole():
    attacker, defender = replay(EVERY_KEY)["sides"].values()
    assert (attacker["points"], attacker["equivalents"]) == (6 * 2 + 2 * 5 + 5 + 5, 6 * 1.5 + 2 + 3)
    assert (defender["points"], defender["equivalents"]) == (4 * 9 + 8 + 25, 4 * 2 + 3)
    assert attacker["score"] + defender["score"] == 10
    assert attacker["commands"][0]["doctrine"]["patience"] == 1


@pytest.mark.parametrize(
    ("changes", "parts"),
    [
        ({"attacker.list": "8 Bd(X)"}, ["attacker.list: ", '"X" is not a grade']),
        ({"attacker.list": "8 Blods"}, ["attacker.list: ", "not a troop type"]),
        ({"attacker.list": "8 Bd 4 Cv"}, ["two numbers", "comma"]),
        ({"attacker.list": "4Bd"}, ["figures or elements", '"4 Bd"']),
        ({"attacker.list": "8 Reg Irr Bd"}, ["both regular and irregular"]),
        ({"attacker.list": "8 Reg"}, ["names no troop type"]),
        ({"attacker.list": " , "}, ["empty"]),
        ({"attacker.list": "0 Bd"}, ["attacker.list: ", "0 elements"]),
        ({"attacker.list": "100 Bd, 100 Ax"}, ["attacker.list: ", "200 elements", "128"]),
        ({"attacker.list": "9999999999 Bd"}, ["at most 128"]),
        ({"attacker.list": "17 generals"}, ["17 generals", "16"]),
        ({"attacker.list.0.count": -1}, ["attacker.list.0.count: "]),
        ({"attacker.list": None}, ["attacker.commands: ", "a list"]),
        ({"attacker.edge": "east", "defender.edge": "north"}, ["attacker.edge: ", '"south"']),
        ({"attacker.doctrine": "withdraw"}, ["attacker.doctrine: ", "escape"]),
        ({"attacker.doctrine": {"name": "hold", "patience": 1}}, ["attacker.doctrine.patience: "]),
        ({"table.width": 400}, ["attacker.list: ", "enlarge the table"]),
        ({"terrain": [{"kind": "lake", "rect": [0, 0, 3600, 1200]}]}, ["attacker.list: ", "no room"]),
        ({"landscape": "lunar"}, ["landscape: ", "wooded"]),
        ({"rules.landscapes.hilly.kinds.2": "impassable"}, ["rules.landscapes.hilly.kinds: "]),
        ({"rules.troops.Bd.equivalents.S": 0.3}, ["steps of 0.5"]),
        ({"rules.morale.shattered": "1/5"}, ["rules.morale.shattered: ", "at least 1/3"]),
        (
            {"defender.commands": [{"lines": [{"elements": "Bd*", "at": [900, 300]}]}]},
            ["defender.commands.0: ", "own half"],
        ),
    ],
)
def test_a_bad_list_is_refused(changes, parts):
    message = refusal(aleator.odds, "legions", set=changes)
    assert all(part in message for part in parts), message


def test_each_trial_has_its_own_terrain_unless_the_scenario_fixes_it(reports):
    assert len({str(report["table"]["terrain"]) for report in reports}) == TRIALS
    fixed = [replay(trial=trial, terrain=[{"kind": "wood", "rect": [0, 0, 9, 9]}]) for trial in (0, 1)]
    assert [[each["kind"] for each in report["table"]["terrain"]] for report in fixed] == [["wood"]] * 2
    bare = {"system": "dba", "terrain": [], "attacker": {"list": "4 Bd"}, "defender": {"list": "4 Sp"}}
    assert replay(aleator.load(aleator.load(bare).to_dict()))["table"]["terrain"] == []


def test_the_picture_shows_the_terrain_that_was_played_and_the_grades(reports):
    svg = aleator.replay("legions", seed=5, trial=0).to_svg(0)
    assert svg.count("<polygon") == len(reports[0]["table"]["terrain"]) > 0
    assert svg.count('class="grade"') == sum(each["grade"] != "O" for each in reports[0]["elements"])


def test_trials_and_odds_are_their_replays(reports):
    frame = aleator.trials("legions", TRIALS, seed=5, threads=2)
    odds = aleator.odds("legions", trials=TRIALS, seed=5).to_dict()
    for side, army in odds["sides"].items():
        played = [report["sides"][side] for report in reports]
        for key in ("score", "broke", "percent_lost"):
            assert frame[f"{side}_{key}"].tolist() == [each[key] for each in played]
        assert army["score"]["mean"] == pytest.approx(frame[f"{side}_score"].mean())
        assert army["broke"]["p"] == pytest.approx(frame[f"{side}_broke"].mean())
        statuses = [each["commands"][0]["status"] for each in played]
        assert frame[f"{side}_command_0_status"].tolist() == statuses
        assert {name: chance["p"] for name, chance in army["commands"][0]["status"].items()} == {
            name: pytest.approx(statuses.count(name) / TRIALS)
            for name in ("steady", "disheartened", "broken", "shattered")
        }


def test_a_path_reaches_inside_a_list():
    changed = replay(**{"attacker.list.0.count": 8, "attacker.list.1.grade": "ordinary"})
    assert changed["sides"]["attacker"]["list"].startswith("8 Reg Bd(O), 16 Reg Ax(O), 8 Reg Cv(O)")
    assert "hold" in aleator.matchups(EVERY_KEY, trials=4, seed=1).to_dict()["shares"]["attacker"]


def test_any_scenario_can_use_grades_and_a_preset():
    typed = {"defender.commands.0.lines.0.elements": "Bd (s) Bd*(S) 2xWb(fast) Sp(O)", "rules.preset": "DBMM"}
    scenario = aleator.load("standard").set(typed)
    assert scenario.defender.commands[0].lines[0].elements == "Bd(S) Bd(S)* Wb(F) Wb(F) Sp"
    report = aleator.replay(scenario, seed=1, trial=0)
    assert report.to_dict()["sides"]["defender"]["points"] == 9 + 29 + 3 + 3 + 4
    assert "Bd(S)* 13" in str(report)
    assert "stand-in for DBMM 2.0" in str(report)
    assert "stand-in for Field of Glory II" in str(
        aleator.odds(scenario, trials=2, set={"rules.preset": "fog2"})
    )


@pytest.mark.parametrize(
    ("first", "beaten", "tied"),
    [
        ("Sp", 15, 6),
        ("Sp(S)", 10, 11),  # The five throws that lose by one become ties.
        ("Sp(I)", 21, 0),
        ("Sp(F)", 15, 6),
    ],
)
def test_grades_in_one_even_fight(first, beaten, tied):
    fight = aleator.combat(first, "Sp").to_dict()
    assert fight["first"]["beaten"] + fight["first"]["doubled"] == pytest.approx(beaten / 36)
    assert fight["outcomes"]["none"]["p"] == pytest.approx(tied / 36)


def test_fast_troops_suffer_only_in_the_enemys_bound():
    # At 4 against 4, only 5 is doubled by 10; with 1 off, so are 4 by 8 and 9, and 5 (from 6) by 10.
    assert aleator.combat("Sp(F)", "Sp").to_dict()["first"]["doubled"] == pytest.approx(1 / 36)
    assert aleator.combat("Sp(F)", "Sp", second_moving=True).to_dict()["first"]["doubled"] == pytest.approx(
        4 / 36
    )


@given(st.sampled_from(list(paths_in(EVERY_KEY.to_dict()))), anything)
def test_any_value_anywhere_is_refused_or_fights(path, value):
    with contextlib.suppress(aleator.ScenarioError):
        scenario = EVERY_KEY.set({path: value})
        assert aleator.load(scenario.to_dict()) == scenario
        assert replay(scenario)["events"][-1]["type"] == "end"
