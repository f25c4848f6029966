"""DBA scenario files."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aleator
from aleator._systems.dba import core, rules
from helpers import DATA, anything, paths_in, refusal

EVERY_KEY = aleator.load(DATA / "format-1" / "dba.toml")
LATER_KEYS = {
    "rules.preset": "dbmm",
    "rules.grades": {"S": 2, "I": -2, "F": 0, "fast_move": 10},
    "rules.general_points": {"regular": 1, "irregular": 2},
    "rules.score": {"enabled": False, "total": 10, "defender": 5, "penalty": 1},
    "rules.landscapes.wooded": {"pieces": 2, "kinds": ["road"] * 6, "centre": 6, "steep": True},
    **{f"rules.victory.{key}": "1/7" for key in ("rout", "early_rout", "margin")},
    "rules.morale.shattered": "4/5",
    "rules.morale.general_equivalents": 1.5,
    "rules.morale.above": False,
    "rules.morale.general_counts": False,
    "rules.groups_in_bad_going": "any",
    "rules.morale.equivalents": False,
    **{
        f"rules.troops.Sp.{key}": {"O": 11, "S": 12, "I": 13, "F": 14}
        for key in ("regular_points", "irregular_points", "equivalents")
    },
}


def set_up(scenario, **changes):
    report = aleator.replay(scenario, seed=0, trial=0, set=changes).to_dict()
    return [
        element | standing
        for element, standing in zip(report["elements"], report["events"][0]["elements"], strict=True)
    ]


def test_a_format_1_file_opens_whole():
    van = set_up(EVERY_KEY)[:6]
    # Facing east, a line's left is its north end. The odd extra goes on its right.
    assert [(each["label"], each["general"]) for each in van] == [
        ("Kn", False),
        ("Cv", True),
        *[("LH", False)] * 2,
        *[("Kn", False)] * 2,
    ]
    assert (van[0]["rect"], van[0]["facing"]) == ([240, 1560, 300, 1640], "east")
    report = aleator.replay(EVERY_KEY, seed=0, trial=0).to_dict()
    assert report["events"][1]["command"] == "Garrison"
    assert [marker["real"] for marker in report["markers"]][2:] == [False, True]
    assert sum(marker["real"] for marker in report["markers"][:2]) == 1
    assert report["sides"]["attacker"]["commands"][0]["doctrine"]["berth"] == 160


def test_every_rule_in_the_core_has_a_key_that_reaches_it():
    def assert_same(given, held):
        if isinstance(held, dict):
            assert given.keys() == held.keys()
            for key in held:
                assert_same(given[key], held[key])
        else:
            assert given == held

    given = rules.stated(EVERY_KEY.set(LATER_KEYS | {"rules.general_post": "anywhere"}).rules)
    held = core.rules_in_force(given)
    for values in (given, held):
        values |= {"troops": values["troops"]["Sp"], "landscapes": values["landscapes"]["wooded"]}
    assert_same(given, held)


def test_a_scenario_gains_no_keys_for_lists_or_presets():
    plain = aleator.load("standard").to_dict()
    assert plain.keys() == {
        *(
            "format",
            "system",
            "first",
            "max_bounds",
            "table",
            "terrain",
            "pits",
            "attacker",
            "defender",
            "rules",
        )
    }
    assert plain["attacker"].keys() == {"name", "edge", "commands"}
    assert plain["rules"].keys() == {"edition", "troops", "morale", "victory"}


def test_morlaix_is_the_reconstruction():
    elements = set_up("morlaix")
    french = [each["label"] for each in elements if each["side"] == "attacker"]
    assert {label: french.count(label) for label in french} == {"Cb": 8, "Hd": 20, "Kn": 16}
    english = sorted((each for each in elements if each["side"] == "defender"), key=lambda each: each["rect"])
    line = " ".join(each["type"] + "*" * each["general"] for each in english)
    assert line == "Bw Bw Bw Bw Bw Bd Bd* Bd Bd Bd* Bd Bw Bw Bw Bw Bw"
    assert (english[0]["command"], english[0]["rect"][:2], english[-1]["rect"][2]) == (
        "Northampton",
        [560, 1850],
        1840,
    )


def test_values_as_people_type_them():
    typed = {
        "rules.edition": 2.2,
        "Rules.Troops.Knights.Move": "200",
        "rules.morale.destroyed": 0.5,
        "terrain.1.kind": "Woods",
        "attacker.commands.0.lines.0.elements": "cross bows, 2 x hordes, KN*, Hd Hd 2xCb",
        "attacker.commands.1.wait.status": "Demoralised",
        "attacker.commands.2.doctrine.name": "CHARGE",
        "defender.escape": "none",
    }
    clean = {
        "rules": {"edition": "2.2", "troops": {"Kn": {"move": 200}}, "morale": {"destroyed": "1/2"}},
        "attacker.commands.2.doctrine": "charge",
        "defender.escape": None,
    }
    assert aleator.load("morlaix").set(typed) == aleator.load("morlaix").set(clean)


def test_one_entry_of_a_default_table_can_be_set():
    changes = {
        "rules.edition": "2.2",
        "rules.pits.known.0": "slowed",
        "rules.troops.Bd.beaten.unless.0.result": "flee",
    }
    changed = aleator.load("morlaix").set(changes).rules
    assert changed.pits.known == ("slowed", "dismounted", "recoiled", "recoiled", "slowed", "slowed")
    assert [(each.result, each.by) for each in changed.troops["Bd"].beaten.unless] == [
        ("flee", ("Wb",)),
        ("destroyed", ("Kn", "SCh")),
    ]


FIRST = "attacker.commands.0"


@pytest.mark.parametrize(
    ("changes", "parts"),
    [
        (
            {f"{FIRST}.lines.0.at": [1200, 720]},
            ["attacker.commands.1.lines.0: ", "overlaps", f"{FIRST}.lines.0"],
        ),
        ({f"{FIRST}.lines.0.at": [100, 1100]}, [f"{FIRST}.lines.0: ", "First battle", "off the table"]),
        ({f"{FIRST}.lines.0.elements": "Kn Kn"}, [f"{FIRST}: ", "no general"]),
        ({f"{FIRST}.lines.0.elements": "Kn* Kn*"}, [f"{FIRST}.lines.0: ", "second general"]),
        (
            {f"{FIRST}.lines.0.elements": "Kn* Kx"},
            [f"{FIRST}.lines.0.elements: ", '"Kx" is not a troop type'],
        ),
        ({f"{FIRST}.lines.0.elements": "Kn* 4Bw"}, ["figures or elements", "4xBw"]),
        ({f"{FIRST}.lines.0.elements": "Kn* 999999999xHd"}, ["at most 128"]),
        ({f"{FIRST}.lines.0.at": [1200]}, [f"{FIRST}.lines.0.at: ", "use 2"]),
        ({f"{FIRST}.wait": {"command": "Rear"}}, [f"{FIRST}.wait.command: ", '"Rear"', '"Third battle"']),
        ({f"{FIRST}.wait": {"command": "third battle"}}, [f"{FIRST}.wait.command: ", "in a circle"]),
        ({f"{FIRST}.name": "Derby"}, ["defender.commands.1.name: ", FIRST]),
        ({f"{FIRST}.doctrine": "withdraw"}, [f"{FIRST}.doctrine: ", "attacker.escape"]),
        ({f"{FIRST}.doctrine": "advanse"}, ['did you mean "advance"?']),
        ({"defender.commands.0.doctrine.patience": 9}, ["defender.commands.0.doctrine.patience: ", '"hold"']),
        ({"pits.0.real": 17}, ["pits.0.real: ", "17", "16 markers"]),
        ({"terrain.0.crest": None}, ["terrain.0: ", "crest"]),
        ({"terrain.1.rect": None}, ["terrain.1.rect: ", "polygon"]),
        ({"rules.troops": {"Bw": {}, "Cb": {}}}, ["same troop type"]),
        ({"rules.morale.destroyed": "3/2"}, ["rules.morale.destroyed: "]),
        ({"defender.objective": [0, 0, 9, 9]}, ["top of the file"]),
    ],
)
def test_a_bad_scenario_is_refused_by_line_or_command(changes, parts):
    message = refusal(aleator.odds, "morlaix", set=changes)
    assert message.startswith("morlaix: ")
    assert all(part in message for part in parts), message


def test_there_is_no_exact_solver():
    assert 'use "simulate"' in refusal(aleator.odds, "morlaix", method="exact")


def test_the_largest_armies_fight():
    def army(front):
        lines = [[{"elements": "Bd* 15xBd", "at": [700 + 1400 * at, front]}] for at in range(8)]
        return {"commands": [{"lines": each} for each in lines]}

    scenario = {"system": "dba", "table": {"width": 11_200}, "attacker": army(900), "defender": army(1500)}
    odds = aleator.odds(scenario, trials=20, seed=1).to_dict()
    assert [side["elements"] for side in odds["sides"].values()] == [128, 128]
    assert all(side["losses"]["mean"] > 10 for side in odds["sides"].values())


@given(st.sampled_from(list(paths_in(EVERY_KEY.to_dict()))), anything)
def test_any_value_anywhere_is_refused_or_fights(path, value):
    with contextlib.suppress(aleator.ScenarioError):
        scenario = EVERY_KEY.set({path: value})
        assert aleator.load(scenario.to_dict()) == scenario
        assert aleator.replay(scenario, seed=1, trial=0).to_dict()["events"][-1]["type"] == "end"
