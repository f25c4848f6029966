"""A roster is read by its structure. Stats are WS S T W I A, then the save and the ward."""

from pathlib import Path

import pytest

import aleator
from helpers import battle, refusal
from sheets import battlescribe, csv_of, gear, model, new_recruit, selection, zipped

ROSTERS = Path(__file__).parents[2] / "data" / "rosters"
STATS = ("ws", "s", "t", "w", "i", "a", "save", "ward")
PLAIN = "3 3 3 1 3 1"
SIXTH = {"gameSystemName": "Fantasy Battles, 6th edition"}


def read(data):
    return {unit["name"]: unit for unit in aleator.read_units(data).to_dict()["units"]}


def summary(data):
    return {
        name: "".join(str(unit[stat] or "?") for stat in STATS) + " mount" * (unit["kind"] == "mount")
        for name, unit in read(data).items()
    }


FEN = {"Fen Guard": "34411247", "Fen King": "75535515"}
CASES = {
    "two-save-columns.csv": FEN,
    "two-save-columns.ros": FEN | {"Wisps": "443141?5", "Hay Cart": "35442247"},
    "champion.ros": {"Marsh Boys": "33412167", "Marsh Boss": "44412267"},
    "nested-unit.ros": {
        "Pikemen": "33313157",
        "Slingers": "33313177",
        "Baron": "64435475",
        "Escort": "43313157",
    },
    "mounts.ros": {
        "Wolf Riders": "23312157",
        "Wolf": "33313177 mount",
        "Boar Riders": "33412157",
        "Boar": "33413177 mount",
        "Boar Chief": "44412257",
    },
    "plain-saves.ros": {
        "Cart": "35542257",
        "Serpent": "56553557",
        "Newts": "34411257",
        "Levy": "23313167",
        "Duke": "64436455",
        "Beggars": "23313177",
    },
    "spanish.ros": {"Lanceros": "33313157"},
}


@pytest.mark.parametrize("name", CASES)
def test_each_unit_has_its_own_stats_however_the_file_is_saved(name):
    text = (ROSTERS / name).read_text(encoding="utf-8")
    assert summary(text.encode()) == CASES[name]
    assert summary(text.replace("\n", "\r\n").encode("utf-16")) == CASES[name]
    if name.endswith(".ros"):
        assert summary(zipped({name: text})) == CASES[name]


def test_another_game_is_refused_by_name():
    assert "The 9th Age" in refusal(aleator.read_units, ROSTERS / "ninth-age.ros")


def test_a_lone_column_with_a_plus_is_the_save():
    assert summary(csv_of("Name,WS,S,T,W,I,A,Sv+", "Eels,3,3,3,1,3,1,4")) == {"Eels": "33313147"}


def models(name, stats, number, *parts, type="model", **cells):
    return selection(name, model(name, stats, **cells), *parts, type=type, number=str(number))


@pytest.mark.parametrize("write", [battlescribe, new_recruit])
@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            [models("Elder", "5 4 4 1 3 2", 1), models("Youth", "4 3 4 1 2 1", 11), selection("Shield")],
            {"Host": "43412167", "Elder": "54413267"},
        ),
        (
            [models("Handlers", PLAIN, 2), models("Hydra", "4 5 5 5 2 5", 1), selection("Armour Save 4+")],
            {"Host": "45552547", "Handlers": "333131?7"},
        ),
        (
            [models("Crew", PLAIN, 3), models("Gun", "- - 7 3 - -", 1), selection("Light Armour")],
            {"Host": "??73??77", "Crew": "33313167"},
        ),
        (
            [model("Stag", "3 4 3 1 4 1", M="9"), model("Warden", PLAIN, M="5"), selection("Shield")],
            {"Host": "33313157", "Stag": "34314177 mount"},
        ),
        (
            [model("Warden", PLAIN), model("Captain", "3 3 3 1 3 2"), selection("Shield")],
            {"Host": "33313167", "Captain": "33313267"},
        ),
        (
            [models("Warden", PLAIN, 5, models("Stag", "3 4 - - 4 1", 5, selection("Barding")))],
            {"Host": "33313157", "Stag": "34??4177 mount"},
        ),
        (
            [model("Lord", PLAIN), selection("Shield"), models("Wyrm", "6 6 6 6 3 5", 1, type="mount")],
            {"Host": "33313167", "Wyrm": "66663577 mount"},
        ),
    ],
    ids=["most models", "handlers", "crew", "faster", "champion beside", "steed inside", "ridden monster"],
)
def test_the_tree_says_who_is_who(write, parts, expected):
    assert summary(write(selection("Host", *parts, type="unit"), **SIXTH)) == expected


@pytest.mark.parametrize(
    ("name", "parts", "expected"),
    [
        ("Hydra", [model("Keeper", PLAIN, M="5"), model("Hydra", "4 5 5 5 2 5", M="6")], "45552567"),
        ("Brutes", [model("Packmaster", PLAIN), model("Rat Ogre", "3 5 4 3 4 3")], "35434367"),
        ("Beast", [model("Horn", "3 5 6 5 2 4", M="6"), model("Skink Crew", PLAIN, M="-")], "35652467"),
        ("Levy", [model("Sergeant", "3 3 3 1 3 2"), model("Spearman", PLAIN)], "33313167"),
        ("Levy", [model("Sergeant", "3 3 3 1 3 2"), models("Spearman", PLAIN, 20)], "33313167"),
        (
            "Levy",
            [
                model("Guard", PLAIN),
                model("Seneschal", "3 3 3 1 3 2"),
                selection("Seneschal", gear("Charm", "Talismans", "A 5+ ward save.")),
            ],
            "33313167",
        ),
        ("Levy", [model("Guard", PLAIN), selection("Warhorse", group="Mounts")], "33313157"),
        ("Levy", [model("Guard", PLAIN), selection("Griffon", group="Mounts")], "333131?7"),
    ],
)
def test_the_order_of_profiles_does_not_choose_the_rank_and_file(name, parts, expected):
    for ordered in (parts, parts[::-1]):
        unit = selection(name, *ordered, selection("Shield"), type="unit")
        assert summary(new_recruit(unit, **SIXTH))[name] == expected


def test_equipment_betters_a_profile_and_says_so():
    knight = selection("Knight", model("Knight", PLAIN, Sv="5+"), selection("Heavy Armour and Shield"))
    unit = read(new_recruit(knight))["Knight"]
    assert unit["save"] == 4
    assert 'its profile says "5+"' in unit["notes"][0]


@pytest.mark.parametrize(
    ("names", "special", "not_counted"),
    [
        (["Hand Weapon", "Halberds", "Hatred (all enemies)"], ["halberd", "hatred"], []),
        (["Hatred (Dwarfs)", "Fear Elves", "Regeneration (6+)", "Lance"], [], None),
        (["Great Axe", "Additional Hand Weapon"], ["great-weapon"], ["Additional Hand Weapon"]),
        (["Long Bows", "Crossbow", "Always Strikes First"], ["bows", "strikes-first"], ["Crossbow"]),
        (["Poisoned Attacks (Levy only)", "Frenzy (Hounds only)"], ["poison"], ["Frenzy (Hounds only)"]),
    ],
)
def test_weapons_and_rules_become_special_rules_or_are_listed(names, special, not_counted):
    data = new_recruit(selection("Levy", model("Levy", PLAIN), *map(selection, names), type="unit"))
    unit = read(data)["Levy"]
    assert (unit["special"], unit["not_counted"]) == (special, names if not_counted is None else not_counted)
    units = aleator.read_units(data)
    assert all(name in repr(units) and name in units.to_toml() for name in special + unit["not_counted"])


def test_an_imported_weapon_fights():
    def chance(race, **more):
        troops = {"troops": [{"race": "levy", "men": 200, **more}]}
        return aleator.odds(battle(troops, rules={"races": race}), trials=500, seed=1).to_dict()["outcomes"]

    def levy(*parts):
        unit = selection("Levy", model("Levy", PLAIN), gear("Mail", "Armour", "5+"), *parts, type="unit")
        return aleator.read_units(new_recruit(unit)).races()

    assert chance(levy(selection("Halberd"))) == chance(levy(), special=["halberd"]) != chance(levy())
