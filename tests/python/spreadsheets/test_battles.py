"""What the columns of a sheet of battles mean."""

import pytest

import aleator
from aleator._systems.sheets import battles_and_notes, read_battles
from helpers import battle, refusal
from sheets import csv_of, workbook

SIZES = {"Attacker men": 500, "Defender men": 500}
UNITS = csv_of(
    "Name,WS,S,T,W,I,A,Save,Ward",
    "Bog Trolls,3,5,4,3,1,3,-,-",
    "Orcs,9,3,4,1,2,1,6+,-",
    "Fen King,6,5,5,3,4,4,3+,4+",
    "Wisps,2,2,2,1,0,1,,-",
)


def scenario_of(cells, **options):
    text = [";".join(f'"{each}"' for each in line) for line in (cells.keys(), cells.values())]
    return battles_and_notes(csv_of(*text), **options)[0][0].scenario


def army(*troops, **rest):
    return {"troops": [{"men": 500}, *troops], **rest}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"Attacker men": 0, "Attacker gold": "1.250,5"}, battle({"troops": [{"gold": 1250.5}]})),
        (
            {"Battle #": 1, "Battle name": "Ford", "Attacker": "Ann", "Attacker army": "Orcs", "Def": 2},
            battle({"name": "Ann", "troops": [{"race": "orcs", "men": 500}]}, {"defence": 2}),
        ),
        ({"Attacker": "Dwarves"}, battle({"name": "Dwarves", "troops": [{"race": "dwarfs", "men": 500}]})),
        (
            {"Attacker S": 4, "Attacker's save": "3+", "Attacker ward": "-", "Attacker WS": "-"},
            battle({"troops": [{"men": 500, "s": 4, "save": 3, "ward": 7}]}),
        ),
        (
            {"Defender allies": "1,200 High Elves, 300 gold of ogres + orcs (100)"},
            battle(
                None,
                army(
                    {"race": "high-elves", "men": 1200},
                    {"race": "ogres", "gold": 300},
                    {"race": "orcs", "men": 100},
                ),
            ),
        ),
        (
            {
                "Attacker men 3": 70,
                "Attacker ally men": 60,
                "Attacker ally race": "orcs",
                "Attacker ally 3 men": 0,
            },
            battle(army({"race": "orcs", "men": 60}, {"men": 70})),
        ),
        (
            {
                "Attacker generals": "Hans, Greta",
                "Attacker general 2 S": 6,
                "Attacker leader": "Otto, the Bold",
            },
            battle(
                army(
                    characters=[
                        {"rank": "leader", "name": "Otto, the Bold"},
                        {"rank": "general", "name": "Hans"},
                        {"rank": "general", "name": "Greta", "s": 6},
                    ]
                )
            ),
        ),
        (
            {"Attacker generals": 2, "Attacker leader": "no", "Defender team leader": "Yes", "Duel": "yes"},
            battle(
                army(characters=[{"rank": "general"}] * 2),
                army(characters=[{"rank": "team-leader"}]),
                duel="agreed",
            ),
        ),
        (
            {"Attacker characters": "Leader: Otto; Ann (council); 2 generals", "Attacker allies": "none"},
            battle(
                army(
                    characters=[
                        {"rank": "leader", "name": "Otto"},
                        {"rank": "council", "name": "Ann"},
                        *[{"rank": "general"}] * 2,
                    ]
                )
            ),
        ),
        (
            {"Attacker generals": "2 generals", "Defender generals": "x3", "Defender leader": "Nobody"},
            battle(army(characters=[{"rank": "general"}] * 2), army(characters=[{"rank": "general"}] * 3)),
        ),
        (
            {"Attacker generals": "Hans and Greta", "Defender characters": "general x2; generals (1)"},
            battle(
                army(characters=[{"rank": "general", "name": name} for name in ("Hans", "Greta")]),
                army(characters=[{"rank": "general"}] * 3),
            ),
        ),
        (
            {"Attacker characters": "leader Otto of Hill and Dale and 2 generals"},
            battle(
                army(
                    characters=[
                        {"rank": "leader", "name": "Otto of Hill and Dale"},
                        *[{"rank": "general"}] * 2,
                    ]
                )
            ),
        ),
        (
            {"Defense": 4, "Fortified?": "x", "Attacker morale": 11, "Max rounds": 3},
            battle({"morale": 11}, {"defence": 4, "fortified": True}, rules={"max_rounds": 3}),
        ),
        (
            {"Attacker race": "trolls", "rules.races.trolls.like": "ogres", "attacker.troops.1.men": 50},
            battle(
                {"troops": [{"race": "trolls", "men": 500}, {"men": 50}]},
                rules={"races": {"trolls": {"like": "ogres"}}},
            ),
        ),
    ],
)
def test_columns_give_the_scenario_that_they_describe_in_any_order(cells, expected):
    cells = SIZES | cells
    assert scenario_of(cells) == scenario_of(dict(reversed(cells.items()))) == aleator.load(expected)


def test_a_row_changes_its_scenario():
    cells = {"Scenario": "Lords", "Attacker gold": 900, "Attacker leader": "Ann", "rules.contact": 1}
    changes = {"attacker.troops.0.gold": 900, "attacker.characters.0.name": "Ann", "rules.contact": 1}
    assert scenario_of(cells) == aleator.load("lords").set(changes)
    assert scenario_of(cells, set={"rules.contact": 5}).rules.contact == 5


def test_a_row_may_be_a_dba_battle():
    cells = {"Scenario": "morlaix", "Attacker": "Blois", "pits.0.real": 2, "Max bounds": 9}
    changes = {"attacker.name": "Blois", "pits.0.real": 2, "max_bounds": 9}
    assert scenario_of(cells) == aleator.load("morlaix").set(changes)
    assert "this column is for the ARS" in refusal(scenario_of, cells | {"Attacker men": 50})


def test_a_scenario_file_must_be_beside_the_sheet(tmp_path, monkeypatch, cli):
    (tmp_path / "turn").mkdir()
    for name in ("turn/mine.toml", "outside.toml"):
        (tmp_path / name).write_text(cli.text("examples", "lords"), "utf-8")
    sheet = tmp_path / "turn" / "battles.csv"
    sheet.write_text("Scenario\nmine.toml\nmine\n")
    assert [each.scenario for each in read_battles(sheet)] == [aleator.load("lords")] * 2
    monkeypatch.chdir(sheet.parent)
    assert "is not an example or a file" in refusal(read_battles, sheet.read_bytes())
    sheet.write_text(f"Scenario\n../outside.toml\n{tmp_path / 'outside.toml'}\n")
    assert refusal(read_battles, sheet).count("is outside the sheet's folder") == 2


def test_every_bad_cell_is_named_by_its_row_and_column():
    book = workbook(
        ["Turn 9"],
        [],
        [
            "Attacker race",
            "Attacker men",
            "Attacker allies",
            "Defender men",
            "Defence",
            "Duel",
            "rules.contcat",
        ],
        ["men", 500, None, 500],
        ["elfs", "many", None, 500, 101],
        [],
        ["men", None, None, None],
        ["men", 500, "20 orcs", 10],
        ["men", 500, "some orcs", 500, None, "agreed", 2],
    )
    first, *lines = refusal(read_battles, book).splitlines()
    assert first == 'worksheet "First": 10 things to mend:'
    places = [line.partition(' "')[0].strip().replace(", column ", "").removeprefix("row ") for line in lines]
    assert places == ["5A", "5B", "5E", "7B", "7D", "8C", "8D", "9C", "9F", "9G"]
    assert '"many" is not a number' in lines[1]
    assert "20 men are too few" in lines[5]
    assert 'did you mean "contact"?' in lines[9]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Attacker gold": 600}, 'column C "Attacker gold": 600 is given as well as men'),
        ({"Attacker ally race": "orcs"}, "the attacker's troops have no size"),
        ({"Attacker characters": "Otto"}, '"Otto" does not start with a rank'),
        ({"Attacker generals": 17}, 'column C "Attacker generals": a list of 17 characters'),
        ({"Attacker generals": "1.5"}, "is not a name or a small number"),
        ({"Attacker generals": "A; B", "Attacker general 2": "C"}, "has already named this character"),
        ({"atacker.morale.x": 9}, 'column C "atacker.morale.x"'),
        ({"Scenario": "frod"}, 'column C "Scenario": "frod" is not an example or a file'),
    ],
)
def test_a_bad_cell_is_refused(cells, cause):
    assert cause in refusal(scenario_of, SIZES | cells)


def test_what_is_left_out_is_a_warning_for_other_callers():
    with pytest.warns(UserWarning, match='Columns not read: "Weather"'):
        read_battles(csv_of("Scenario,Weather", "ford,rain"))


def test_imported_units_fight_as_troops_and_characters():
    cells = {"Attacker race": "bog troll", "Attacker leader": "Grum", "Attacker leader race": "Fen King"}
    cells |= {"Defender race": "Orcs", "Defender allies": "100 goblins"}
    scenario = scenario_of(SIZES | cells, units=UNITS)
    attacker, defender = aleator.replay(scenario, seed=1, trial=0).to_dict()["sides"].values()
    assert list(attacker["troops"][0]["profile"].values()) == [3, 5, 4, 3, 1, 3, 7, 7]
    assert list(attacker["characters"][0]["profile"].values()) == [6, 5, 5, 3, 4, 4, 3, 4]
    assert [each["profile"]["ws"] for each in defender["troops"]] == [9, 2]
    assert set(scenario.rules.races) == {"bog-trolls", "fen-king", "orcs-unit"}


def test_an_imported_unit_fights_on_no_default():
    wisps = SIZES | {"Attacker race": "Wisps"}
    assert 'column C "Attacker race": "Wisps" has no i, since "0"' in refusal(scenario_of, wisps, units=UNITS)
    scenario = scenario_of(wisps | {"Attacker I": 2}, units=UNITS, assume={"save": "6+"})
    profile = aleator.replay(scenario, seed=1, trial=0).to_dict()["sides"]["attacker"]["troops"][0]["profile"]
    assert (profile["i"], profile["save"]) == (2, 6)
    led = SIZES | {"Attacker race": "Bog Trolls", "Attacker leader": "Grum"}
    assert "give this one a race of his own" in refusal(scenario_of, led, units=UNITS)
    assert 'did you mean "Bog Trolls"?' in refusal(
        scenario_of, SIZES | {"Attacker race": "Bog Trols"}, units=UNITS
    )
