"""Special rules as people write them, and as reports show them. tests/core/ars has the rules themselves."""

import re
import tomllib
from itertools import pairwise

import pytest

import aleator
from aleator._results.shapes import dice_count
from aleator._systems.ars import core
from helpers import DATA, ROOT, battle, refusal
from sealing import fought
from sheets import csv_of

FURY = {"six_to_hit": "extra hit", "damage": "D3", "reroll": {"wound": "ones"}}


def having(special, **rules):
    return battle({"troops": [{"men": 500, "special": special}]}, rules=rules)


def everything(**rules):
    attackers = [
        {"men": 400, "save": 3, "special": ["bows", "hatred", "poison"]},
        {"men": 600, "special": ["lance", "fury"]},
    ]
    leader = {"rank": "leader", "special": ["killing-blow", "great-weapon"]}
    defenders = [
        {"men": 300, "special": ["handguns", "armour-piercing"]},
        {"race": "ogres", "men": 400, "special": ["regeneration"]},
    ]
    return battle(
        {"troops": attackers, "characters": [leader]},
        {"troops": defenders},
        rules={"specials": {"fury": FURY}, **rules},
    )


def test_the_manual_has_each_built_in_rule_as_it_is():
    manual = (
        (ROOT / "docs" / "rules" / "ars-options.md")
        .read_text("utf-8")
        .partition("| Built in")[2]
        .partition("\n\n")[0]
    )
    listed = {
        name: tomllib.loads("\n".join(re.findall("`(.*?)`", effects)))
        for names, effects in re.findall(r"^\| (`.*?) \| (.*) \|$", manual, re.MULTILINE)
        for name in re.findall("`(.*?)`", names)
    }

    def said(table):
        inner = {key: said(value) if isinstance(value, dict) else value for key, value in table.items()}
        return {key: value for key, value in inner.items() if value not in (None, {})}

    assert listed == said(core.SPECIALS)


@pytest.mark.parametrize(
    "typed",
    ["Great Weapons, Armor Piercing", "great_weapon; armour-piercing", ["GREAT WEAPON", "armourpiercing"]],
)
def test_names_are_read_as_people_type_them(typed):
    assert aleator.load(having(typed)) == aleator.load(having(["great-weapon", "armour-piercing"]))


def test_a_units_list_replaces_its_races_and_a_races_is_for_its_troops():
    troops = [{"men": 100}, {"men": 100, "special": ["poison", "poison"]}, {"men": 100, "special": "none"}]
    characters = [{"rank": "leader"}, {"rank": "general"}]
    races = {"men": {"special": ["hatred"], "hero": {"special": ["fear"]}}}
    army = aleator.odds(
        battle({"troops": troops, "characters": characters}, rules={"races": races}), trials=1
    )
    units = [unit for kind in ("troops", "characters") for unit in army.to_dict()["sides"]["attacker"][kind]]
    assert [unit["profile"].get("special") for unit in units] == [
        ["hatred"],
        ["poison"],
        None,
        None,
        ["fear"],
    ]


def test_gold_pays_for_a_priced_rule():
    scenario = battle(
        {"troops": [{"gold": 1250, "special": ["poison"]}]}, rules={"specials": {"poison": {"price": 0.25}}}
    )
    assert aleator.odds(scenario).to_dict()["sides"]["attacker"]["men"] == 1000


def test_the_usual_rules_are_left_out_of_what_a_commitment_hashes():
    spelt_out = battle(rules={"combat": "warhammer", "kill": 4, "flee": "round", "specials": {}})
    assert not {"combat", "kill", "flee", "specials"} & aleator.load(spelt_out).to_dict()["rules"].keys()
    rows = aleator.sweep(battle(), {"rules.combat": ["Warhammer", "flat"]}).to_dict()["rows"]
    assert [row["rules.combat"] for row in rows] == ["warhammer", "flat"]


@pytest.mark.parametrize(
    ("scenario", "why"),
    [
        (
            having(["hatered"]),
            'troops.0.special: "hatered" is not a known special rule; did you mean "hatred"?',
        ),
        (having(["furry"], specials={"fury": FURY}), 'did you mean "fury"?'),
        (having(["bows", "handguns"]), "bows and handguns are both weapons"),
        (
            having(["poison"], specials={"poisn": {"price": 1}}),
            'nobody has this rule; did you mean "poison"?',
        ),
        (having([], specials={"x": {"pierse": 1}}), 'did you mean "pierce"?'),
        (having([], specials={"x": {"pierce": 6}}), "rules.specials.x.pierce: 6 is out of range; use 1 to 5"),
        (having([], specials={"x": {"damage": "2D6"}}), 'rules.specials.x.damage: "2D6" is not known'),
        (having([], specials={"x": {"add": {"w": 1}}}), "rules.specials.x.add.w: unknown key"),
        (having([], specials={"x": {"s": 5}}), "only a weapon has this"),
        (having([], specials={"x": {"ignores": ["regenration"]}}), 'did you mean "regeneration"?'),
        (having([], specials={"bows": {"add": {"s": 1}}}), "rules.specials.bows.add: a weapon"),
        (having([], specials={"hatred": {"enemy_morale": -1}}), "use a rule without when"),
        (having([], races={"orcs": {"lord": {"special": "x"}}}), "rules.races.orcs.lord.special: "),
        (having([], kill=1), "rules.kill: 1 is out of range; use 2 to 6"),
    ],
)
def test_a_bad_rule_is_refused(scenario, why):
    assert why in refusal(aleator.load, scenario)


@pytest.mark.parametrize("combat", ["warhammer", "opposed", "flat"])
def test_a_sealed_report_has_every_die_and_verifies(combat):
    report = fought(everything(combat=combat, flee="at once"))
    data = report.to_dict()
    shown = sum(len(roll["dice"]) for event in data["events"] for roll in event.get("rolls", ()))
    assert shown == dice_count(data["seal"]["dice"])
    for post in (report.to_bbcode(), report.to_markdown(), data):
        assert aleator.verify(post).ok


def test_a_report_shows_each_reroll_and_names_the_rules_behind_the_dice():
    reports = [aleator.resolve(everything(), seed=seed) for seed in range(10)]
    text = "\n".join(map(repr, reports))
    for words in (
        *("Volley 1", "men (Attacker) with bows, 8 shots", "re-roll failures to hit on 4+ (hatred)"),
        *(
            "to hit: wounds (poison)",
            "S 5 with lance against T 4",
            "ward 4+ with regeneration",
            "damage D3 with fury",
        ),
        *(
            "Striking last: Leader (Attacker) with great-weapon",
            "to wound: slays (killing-blow)",
            "pierced by handguns",
        ),
    ):
        assert words in text
    for event in (each for report in reports for each in report.to_dict()["events"]):
        for first, second in pairwise(event.get("rolls", ())):
            if "reroll" in second:
                below = 2 if second["reroll"] == "ones" else first["need"]
                assert len(second["dice"]) == sum(die < below for die in first["dice"])


@pytest.mark.parametrize("combat", ["warhammer", "opposed", "flat"])
def test_a_post_with_every_option_still_verifies(combat):
    """These posts are fixtures: never write them again."""
    post = (DATA / "posts-with-options" / f"{combat}.txt").read_text("utf-8")
    assert aleator.verify(post).ok


def test_a_result_names_what_its_dice_rule_switched_off():
    odds = aleator.odds(having(["hatred", "halberd", "bows", "fury"], combat="flat", specials={"fury": FURY}))
    assert odds.to_dict()["rulings"]["switched_off"] == {
        "hatred": ["reroll"],
        "fury": ["reroll", "six_to_hit"],
    }
    assert "switches off reroll of hatred; reroll and six_to_hit of fury." in repr(odds)


def test_a_position_is_past_the_shooting_and_the_first_round():
    scenario = battle({"troops": [{"men": 500, "special": ["bows", "lance"]}]}, rules={"break_point": 100})
    report = aleator.replay(scenario, seed=1, trial=0)
    assert aleator.odds(report.at(0)).outcomes == aleator.odds(scenario).outcomes
    tests = (each for each in report.to_dict()["events"] if each["type"] == "morale" and each["round"] == 1)
    survivors = ({"troops": [{"men": 500 - lost}]} for lost in next(tests)["losses"].values())
    plain = aleator.odds(battle(*survivors, rules={"break_point": 100}))
    assert aleator.odds(report.at(1)).outcomes["attacker"].p == pytest.approx(plain.outcomes["attacker"].p)


def test_sensitivity_takes_each_rule_away_and_robustness_tries_each_reading():
    rows = aleator.sensitivity(having(["hatred", "poison"])).to_dict()["rows"]
    assert sorted(row["to"] for row in rows if row["path"].endswith("special")) == [["hatred"], ["poison"]]
    tried = [row["set"] for row in aleator.robustness("ford").to_dict()["rows"]]
    for path, value in [
        ("combat", "opposed"),
        ("combat", "flat"),
        ("flee", "at once"),
        ("defence_mode", "percent"),
    ]:
        assert {f"rules.{path}": value} in tried


def test_a_sheet_has_columns_for_them():
    sheet = csv_of(
        "Attacker men,Attacker special rules,Attacker leader special,Defender men,Dice rule,Flee rule",
        '500,"Hatred, poison",killing blow,500,opposed,at once',
    )
    (row,) = aleator.batch(sheet, seed=1).reports
    data = row.to_dict()
    army = data["sides"]["attacker"]
    assert [unit["profile"]["special"] for unit in (*army["troops"], *army["characters"])] == [
        ["hatred", "poison"],
        ["killing-blow"],
    ]
    assert (data["rulings"]["combat"], data["rulings"]["flee"]) == ("opposed", "at once")
