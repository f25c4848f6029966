import datetime
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import aleator
from aleator._scenario.files import parse
from helpers import battle, refusal
from sheets import battlescribe, csv_of, gear, model, new_recruit, profile, selection, workbook, zipped

STATS = ("ws", "s", "t", "w", "i", "a", "save", "ward")
HEADINGS = "Name,WS,S,T,W,I,A,Save,Ward"
PLAIN = "3 3 3 1 3 1"
EIGHTH = {"gameSystemName": "Fantasy Battles, 8th edition"}
MAIL, SHIELD = gear("Mail", "Armour", "5+"), selection("Shields")
PONY = model("Pony", "2 3 - - 2 1")

ARMY = [
    selection(
        "Marsh Baron",
        selection(
            "Of the Old Line", model("Old Line", "6 4 4 3 5 3"), gear("Plate", "Armour", "Armour Value 4+")
        ),
        selection("Pony", PONY, selection("Barding"), group="Mounts"),
        gear("Eel Charm", "Talismans", "The bearer has a 5+ Ward save."),
        gear("Pike", "Weapon", "No 4+ ward save is allowed."),
        type="unit",
        category="Lords",
    ),
    selection(
        "Reed Riders",
        PONY,
        model("Reed Rider", "4 3 3 1 3 1"),
        MAIL,
        SHIELD,
        selection("Captain", model("Captain", "4 3 3 1 3 2")),
        type="unit",
    ),
    selection("Levy", model("Levy", PLAIN), SHIELD, type="unit"),
    selection("Levy", model("Levy", PLAIN), SHIELD, type="unit"),
    selection("Levy", model("Levy", PLAIN), MAIL, type="unit"),
    selection("Siege Eel", type="unit"),
]


def units_of(data, **options):
    return {unit["name"]: unit for unit in aleator.read_units(data, **options).to_dict()["units"]}


def stats_of(unit):
    return " ".join(str(unit[stat] or "?") for stat in STATS)


def pasted(toml, troops="{ men = 500 }", characters=""):
    armies = f"attacker = {{ troops = [{troops}], characters = [{characters}] }}\ndefender.troops = [{{ men = 500 }}]"
    return aleator.load(parse(f'system = "ars"\n{armies}\n{toml}'))


def fielded(scenario):
    return aleator.replay(scenario, seed=1, trial=0).to_dict()["sides"]


@pytest.mark.parametrize(
    "data",
    [
        csv_of(HEADINGS, "Pikes,4,3,2,1,5,6,5+,6+"),
        csv_of(
            "Our army",
            "",
            "Core;M;Weapon Skill;STRENGTH;t;Wounds;Init;A;Armour save;wsave",
            "Pikes;9;4;3;2;1;5;6;5;6",
        ),
        csv_of(",WS,S,T,W,I,A,Sv,Ward,Pts", "Pikes,4.0,3,2,1,5,6,5,6,12", "Total,,,,,,,,,12"),
        workbook(["Read me"], Units=[HEADINGS.split(","), ["Pikes", 4, 3, 2, 1, 5, 6.0, "5+", 6]]),
    ],
    ids=["clean", "semicolons", "unheaded names", "workbook"],
)
def test_a_sheet_gives_its_profiles(data):
    assert {name: stats_of(unit) for name, unit in units_of(data).items()} == {"Pikes": "4 3 2 1 5 6 5 6"}


def test_every_tab_and_section_of_profiles_is_read():
    def section(title, name):
        return [[title, "WS", "S", "T"], [name, 3, 3, 3]]

    book = workbook(*section("Core", "Pikes"), *section("Rare", "Eels"), More=section("Unit", "Bats"))
    assert list(units_of(book)) == ["Pikes", "Eels", "Bats"]
    assert list(units_of(book, worksheet="More")) == ["Bats"]


def test_a_misspelt_stat_is_refused():
    assert 'did you mean "Strength"?' in refusal(units_of, csv_of("Name,WS,Strenght,T,W", "Pikes,3,3,3,1"))


@pytest.mark.parametrize(
    ("stat", "cell"),
    [
        *(("a", cell) for cell in ["1d6", "-", "(+3)", "+3", "3+", "11", "2.5", "*", ""]),
        ("i", "0"),
        ("save", ""),
        ("save", "0"),
        ("ward", "1+"),
    ],
)
def test_a_value_that_cannot_be_used_is_reported_everywhere_and_never_fights(stat, cell):
    cells = dict.fromkeys(STATS, "3") | {stat: cell}
    units = aleator.read_units(csv_of(HEADINGS, ",".join(["Eels", *cells.values()])))
    (unit,) = units.to_dict()["units"]
    (problem,) = unit["problems"]
    assert (unit[stat], problem["stat"], problem["value"]) == (None, stat, cell or None)
    assert cell in problem["why"]
    assert f"Eels: {stat}: {problem['why']}" in repr(units)
    toml = units.to_toml()
    assert f'{stat} = "?"  # {problem["why"]}' in toml

    eels = '{ race = "eels", men = 500 }'
    assert f'has "?" for {stat}' in refusal(pasted, toml, eels)
    for rank in ("leader", "general"):
        assert f'has "?" for {stat}' in refusal(
            pasted, toml, characters=f'{{ race = "eels", rank = "{rank}" }}'
        )
    unused = aleator.load(pasted(toml).to_dict())
    assert f'rules.races.eels.{stat}: this is "?"' in refusal(aleator.matchups, unused)
    for mended in (
        pasted(toml.replace(f'{stat} = "?"', f"{stat} = 2"), eels),
        pasted(toml, eels.replace("}", f", {stat} = 2 }}")),
        unused.set({f"rules.races.eels.{stat}": 2, "attacker.troops.0.race": "eels"}),
    ):
        assert fielded(mended)["attacker"]["troops"][0]["profile"] == dict.fromkeys(STATS, 3) | {stat: 2}


def test_a_stat_that_became_a_date_is_a_gap():
    unit = units_of(workbook(["Name", "WS", "S", "T"], ["Eels", datetime.date(2024, 3, 4), 3, 3]))["Eels"]
    assert unit["problems"][0] == {
        "stat": "ws",
        "value": "2024-03-04",
        "why": "the spreadsheet has made this a date",
    }


def test_an_assumption_fills_only_gaps(cli, tmp_path):
    (tmp_path / "units.csv").write_bytes(
        csv_of("Name,WS,S,T,W,I,A,Save", "Eels,3,3,3,1,3,1,", "Pikes,3,3,3,1,3,1,4")
    )
    result = cli.json("import", tmp_path / "units.csv", "--assume", "Armour=none")
    assert [(unit["save"], unit["problems"]) for unit in result["units"]] == [(7, []), (4, [])]
    assert "as you assumed" in result["units"][0]["notes"][0]
    for format in ("text", "json", "toml"):
        assert "does not speak of a ward" in cli.text("import", tmp_path / "units.csv", "--format", format)
    assert "assume: i: " in cli.refusal("import", tmp_path / "units.csv", "--assume", "i=0")


@pytest.mark.parametrize(
    "data",
    [
        battlescribe(*ARMY, **EIGHTH),
        zipped({"a.ros": battlescribe(*ARMY, **EIGHTH)}),
        new_recruit(*ARMY, **EIGHTH),
    ],
    ids=["ros", "rosz", "json"],
)
def test_a_roster_gives_its_fighters(data):
    assert [(name, unit["kind"], stats_of(unit)) for name, unit in units_of(data).items()] == [
        ("Marsh Baron", "character", "6 4 4 3 5 3 2 5"),  # 4+, barding and a mount
        ("Pony", "mount", "2 3 ? ? 2 1 7 7"),
        ("Reed Riders", "troops", "4 3 3 1 3 1 3 7"),  # 5+, a shield and a mount
        ("Captain", "troops", "4 3 3 1 3 2 3 7"),
        ("Levy", "troops", "3 3 3 1 3 1 6 7"),
        ("Levy 2", "troops", "3 3 3 1 3 1 5 7"),
    ]
    assert '"Siege Eel" is not read' in repr(aleator.read_units(data))


def test_a_mount_adds_to_no_save_in_a_game_that_is_not_named():
    assert units_of(new_recruit(*ARMY))["Reed Riders"]["save"] == 4
    assert "does not name its game" in repr(aleator.read_units(new_recruit(*ARMY)))


@pytest.mark.parametrize(
    ("parts", "save", "ward"),
    [
        ([], None, 7),
        ([selection("Club")], 7, 7),
        ([selection("Full Plate")], 4, 7),
        ([MAIL, gear("Scaly Skin", "Rule", "6+")], 4, 7),
        ([MAIL, gear("Moon Shield", "Armour", "This is a shield. It gives a 5+ save.")], None, 7),
        ([MAIL, gear("Cloak", "Rule", "Scaly Skin (5+)")], None, 7),
        ([MAIL, gear("Cloak", "Rule", "It improves their armour value by 1.")], None, 7),
        ([MAIL, gear("Charm", "Talismans", "He has a ward saving throw of 4+.")], 5, 4),
        ([MAIL, gear("Charm", "Talismans", "A 2+ ward save from flames.")], 5, None),
        ([MAIL, gear("Charm", "Talismans", "One use. 4+ ward save")], 5, None),
        ([MAIL, gear("Parry", "Rule", "A 6+ ward save in close combat.")], 5, None),
        ([selection("Spears and Shield", profile("Spears", "Weapon", Range="-"))], 6, 7),
        ([MAIL, profile("Armoured Hide (2)", "Special Rule", Description="It betters its armour.")], 3, 7),
        ([gear("Sunplate", "Armour", "1+ 5+ Ward save")], 1, 5),
        ([MAIL, gear("Chaos Armour (5+)", "Special Rule", "It has a Ward save against any wounds.")], 5, 5),
        ([MAIL, gear("Mark", "Rule", "It has a 6 + ward save.")], 5, 6),
        ([MAIL, gear("Runes", "Rule", "A 5+ Ward save against any wounds that a spell causes.")], 5, None),
        ([MAIL, selection("Champion", gear("Charm", "Talismans", "A 4+ ward save."), group="Command")], 5, 7),
        ([MAIL, selection("Shield", number="0")], 5, 7),
        ([selection("Light Armor"), SHIELD, selection("Shield (free)")], 5, 7),
        ([MAIL, selection("Moon Shield")], None, 7),
        ([MAIL, profile("Scaly Skin (5+)", "Special Rule", Description="Thick.")], 3, 7),
        ([MAIL, profile("Armour Piercing", "Special Rule", Description="Sharp.")], 5, 7),
        ([MAIL, gear("Plate", "Armour", "4+")], None, 7),
        ([MAIL, gear("Charm", "Talismans", "A 4+ ward save against fire.")], 5, None),
        ([MAIL, selection("Odd Ring", group="Magic::Talismans")], 5, None),
        ([selection("Wyrm", model("Wyrm", PLAIN), MAIL, type="mount")], None, 7),
    ],
)
def test_saves_come_only_from_plain_equipment(parts, save, ward):
    unit = units_of(new_recruit(selection("Levy", model("Levy", PLAIN), *parts, type="unit")))["Levy"]
    assert (unit["save"], unit["ward"]) == (save, ward)


def test_a_profile_may_state_its_save_and_a_rule_that_it_never_flees():
    bones = selection("Bones", model("Bones", PLAIN, Sv="6+"), type="unit", rules=[{"name": "Undead"}])
    unit = units_of(battlescribe(bones))["Bones"]
    assert (unit["save"], unit["unbreakable"]) == (6, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>', "XML entities"),
        (battlescribe(*ARMY)[:500], "damaged or cut short"),
        (new_recruit(*ARMY)[:500], "not valid JSON"),
        (b"<catalogue/>", "not a roster"),
        (b'{"system": "ars"}', "not a roster"),
        (b"<roster>" + b"<forces><force>" * 50 + b"</force></forces>" * 50 + b"</roster>", "30 levels"),
        (b'{"game": "the-old-world", "army": "trolls", "core": []}', "Old World Builder"),
        (new_recruit(*ARMY, gameSystemName="Warhammer 40,000"), "Warhammer 40,000"),
        (new_recruit(), "no unit here has a profile"),
        (zipped({"a.ros": "", "b.ros": ""}), "holds 2 rosters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_roster_is_refused(data, cause):
    assert cause in refusal(aleator.read_units, data)


AWKWARD = [
    "Men",
    "Orcs",
    "Vampire",
    "Empire",
    "Orks",
    "Eel",
    "Eels",
    "Eel 2",
    'a"b\\',
    "İ",
    "💀",
    "s",
    "x.y\n[z]",
]


@settings(max_examples=25)
@given(st.lists(st.text(min_size=1) | st.sampled_from(AWKWARD), min_size=1, max_size=6))
@example(AWKWARD)
def test_pasted_units_fight_with_their_own_stats_whatever_their_names(names):
    lines = [f"{at % 10 + 1} {at // 10 + 1} 9 2 3 1" for at in range(len(names))]
    roster = [selection(name, model(name, line, Sv="4+")) for name, line in zip(names, lines, strict=True)]
    toml = aleator.read_units(new_recruit(*roster)).to_toml()
    troops, characters = (
        ", ".join(re.findall(f"(?m)^# {kind}: +(.*)", toml)) for kind in ("troops", "characters")
    )
    attacker, defender = fielded(pasted(toml, troops, characters)).values()
    for kind in ("troops", "characters"):
        assert [stats_of(each["profile"]) for each in attacker[kind]] == [f"{line} 4 7" for line in lines]
    assert stats_of(defender["troops"][0]["profile"]) == "3 3 3 1 3 1 5 7"


def test_units_show_themselves_and_serve_in_python():
    units = aleator.read_units(new_recruit(*ARMY))
    assert list(units.to_frame()["name"])[:2] == ["Marsh Baron", "Pony"]
    assert [label.get_text() for label in units.plot().get_yticklabels()][-1] == "Levy 2"
    scenario = battle({"troops": [{"race": "levy-2", "men": 100}]}, rules={"races": units.races()})
    assert fielded(scenario)["attacker"]["troops"][0]["profile"]["save"] == 5
