"""Races, gold and the rules that a scenario can change."""

import csv

import pytest

import aleator
from helpers import DATA, battle, refusal

STATS = ("ws", "s", "t", "w", "i", "a", "save", "ward")


def fielded(army, **rules):
    return aleator.replay(battle(army, rules=rules), seed=0, trial=0).to_dict()["sides"]["attacker"]


def contingent(rules=None, **keys):
    return fielded({"troops": [keys]}, **(rules or {}))["troops"][0]


def test_every_race_has_its_three_profiles():
    rows = list(csv.DictReader((DATA / "races.csv").read_text().splitlines()))
    assert len(rows) == 16 * 3
    for row in rows:
        ranks = [{"rank": rank} for rank in ("general", "leader", "team-leader", "council")]
        army = fielded({"troops": [{"race": row["race"], "men": 50}], "characters": ranks})
        units = {"troops": army["troops"], "hero": army["characters"][:1], "lord": army["characters"][1:]}
        for unit in units[row["kind"]]:
            assert unit["profile"] == {stat: int(row[stat]) for stat in STATS}
        if row["kind"] == "troops":
            assert army["unbreakable"] == (row["unbreakable"] == "yes")


def test_a_character_is_of_the_main_bodys_race_unless_he_says_otherwise():
    troops = [{"race": "orcs", "men": 100}, {"race": "dwarfs", "gold": 240}, {"race": "skaven", "men": 200}]
    army = fielded(
        {"troops": troops, "characters": [{"rank": "leader"}, {"rank": "leader", "race": "ogres", "w": 2}]}
    )
    assert [(each["name"], each["race"], each["profile"]["w"]) for each in army["characters"]] == [
        ("Leader", "dwarfs", 3),
        ("Leader 2", "ogres", 2),
    ]


@pytest.mark.parametrize(
    ("keys", "men"),
    [
        ({"race": "dwarfs", "gold": 1200}, 1000),
        ({"race": "dwarfs", "gold": 1199.99}, 999),
        ({"race": "goblins", "gold": 600}, 1000),
        ({"gold": 1400, "ws": 4, "s": 4, "save": 2}, 1000),
        ({"gold": 1600, "unbreakable": True}, 1000),
        ({"race": "tomb-kings", "gold": 600, "unbreakable": False}, 1000),
        ({"gold": 200, "ws": 1, "s": 1, "t": 1}, 1000),
        ({"gold": 1200, "rules": {"races": {"men": {"t": 4}}}}, 1000),
        ({"gold": 1100, "rules": {"races": {"men": {"price": 1.1}}}}, 1000),
        ({"gold": 1300, "a": 2, "rules": {"races": {"men": {"price": 1.1}}}}, 1000),
        ({"gold": 70, "rules": {"races": {"men": {"price": 0.07}}}}, 1000),
    ],
)
def test_gold_buys_whole_men(keys, men):
    assert contingent(**keys)["men"] == men


@pytest.mark.parametrize(
    ("typed", "race"),
    [
        ("High Elves", "high-elves"),
        ("DARK_ELF", "dark-elves"),
        ("woodelfs", "wood-elves"),
        ("Dwarves", "dwarfs"),
        ("dwarf", "dwarfs"),
        ("Orks", "orcs"),
        ("Demons", "daemons"),
        ("Warriors of Chaos", "chaos-warriors"),
        ("Bretonnia", "bretonnians"),
        ("Lizard Men", "lizardmen"),
        ("beastman", "beastmen"),
        (" Empire ", "men"),
        ("Humans", "men"),
        ("Tomb King", "tomb-kings"),
    ],
)
def test_races_as_people_spell_them(typed, race):
    assert contingent(race=typed, men=50)["race"] == race


@pytest.mark.parametrize(
    ("typed", "race"), [("Riesenfüße", "riesenfüsse"), ("\uff28\uff55\uff4d\uff41\uff4e\uff53", "men")]
)
def test_spellings_that_differ_beyond_ascii_name_one_race(typed, race):
    assert contingent({"races": {"Riesenfüsse": {"like": "ogres"}}}, race=typed, men=50)["race"] == race


def test_a_new_race_starts_from_men_or_from_the_one_it_is_like():
    rules = {
        "races": {
            "Sea Trolls": {"like": "Ogres", "s": 5, "lord": {"t": 6}},
            "empire": {"like": "men", "ws": 4},
        }
    }
    assert contingent(rules, race="empire", men=50)["profile"] == dict(
        zip(STATS, (4, 3, 3, 1, 3, 1, 5, 7), strict=True)
    )
    assert contingent(rules, race="men", men=50)["profile"]["ws"] == 3
    army = fielded(
        {"troops": [{"race": "sea troll", "men": 50}], "characters": [{"rank": "leader"}]}, **rules
    )
    assert [army["troops"][0]["profile"][stat] for stat in "stw"] == [5, 4, 3]
    assert [army["characters"][0]["profile"][stat] for stat in "stw"] == [5, 6, 5]


def test_a_race_can_be_changed_by_its_nickname():
    bought = contingent({"races": {"Chaos": {"price": 3}}}, race="chaos-warriors", gold=300)
    assert (bought["men"], bought["profile"]["ws"]) == (100, 5)


def test_results_name_every_change():
    told = str(
        aleator.odds(
            "ford", set={"rules.races.dwarfs.t": 5, "rules.ranks.leader.morale": 1, "attacker.troops.0.s": 4}
        )
    )
    assert "2,000 men (s 4)" in told
    assert "except ranks.leader.morale = 1, races.dwarfs.t = 5." in told


def test_a_misspelt_race_is_not_taken_for_a_new_one():
    message = refusal(aleator.load, battle(rules={"races": {"dwrfs": {"ws": 5}}}))
    assert message.startswith("rules.races.dwrfs: ")
    assert 'did you mean "dwarfs"?' in message


def test_the_numbers_in_the_rules_can_change():
    rules = {
        "group_size": 100,
        "break_point": 50,
        "break_step": 5,
        "ranks": {"Team Leader": {"retinue": 150}},
    }
    army = fielded({"characters": [{"rank": "team-leader"}]}, **rules)
    assert (army["men"], army["troops"][0]["groups"], army["morale"], army["break_point"]) == (650, 7, 14, 80)


def test_on_a_one_sided_die_the_champions_always_meet():
    led = {"characters": [{"rank": "leader"}]}
    events = aleator.resolve(battle(led, led, rules={"meeting_die": 1}), seed=1).to_dict()["events"]
    assert [event["type"] for event in events[:2]] == ["meeting", "duel"]


def test_a_format_1_file_opens_whole():
    report = aleator.replay(DATA / "format-1" / "ars.toml", seed=0, trial=0).to_dict()
    attacker, defender = report["sides"].values()
    assert attacker["name"] == "Königsberg"
    # Halflings are three steps below men, so they cost 0.4.
    assert [(each["men"], each["groups"]) for each in attacker["troops"]] == [(250, 6), (400, 10)]
    assert (attacker["break_point"], defender["break_point"]) == (68, 68)
    assert (defender["men"], defender["troops"][0]["profile"]["save"]) == (1100, 4)
    assert defender["characters"][0]["profile"]["w"] == 3
    rulings = [
        report["rulings"][key] for key in ("duel", "meeting_die", "contact", "defence_mode", "max_rounds")
    ]
    assert rulings == ["agreed", 6, 2, "percent", 12]
