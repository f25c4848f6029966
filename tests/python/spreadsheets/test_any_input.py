"""No input gives anything but a result or a ScenarioError."""

import csv
import io
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from aleator._systems.sheets import battles_and_notes
from helpers import anything, paths_in
from sheets import battlescribe, csv_of, gear, model, new_recruit, selection, workbook, zipped

BATTLE_HEADINGS = """Battle Scenario Duel Attacker Defender Race Men Name Defence Fortified Attacker_race Attacker_gold
Attacker_allies Attacker_generals Attacker_leader_race Attacker_characters Attacker_ally_2_men Defender_save
attacker.troops attacker.troops.0 attacker.troops.1.men attacker.characters attacker.characters.0.rank attacker.name.x
rules.races rules.races.eels rules.races.eels.i rules.races.eels.unknown pits.0.real attacker.commands.0.doctrine"""
UNIT_HEADINGS = "Name Unit Race W I A Save Ward Unbreakable Strenght"
CELLS = ["", "500", "0", "-", "?", "3", "4+", "1e99", "1.200", "²", "\0", "=1", "yes", "none", "Total"]
CELLS += ["ford", "morlaix", "Eels", "orcs", "50 Eels", "2 generals", "leader"]
CELLS += ["[]", "[1]", "[{}]", "{}", '{i="?"}', "[{men=50,race=[1]}]", "{eels=1}"]
UNITS = csv_of("Name,WS,S,T,W,I,A,Save", "Eels,3,3,3,1,0,1,5")
LEVY = selection("Levy", model("Levy", "3 3 3 1 3 1"), gear("Mail", "Armour", "5+"), category="Lords")
SHEET = [["Attacker men", "Defender men", "Name", "WS", "S", "T"], [500, 500, "Eels", 3, 3, 3]]
FILES = [
    workbook(*SHEET),
    battlescribe(LEVY),
    zipped({"a.ros": battlescribe(LEVY)}),
    new_recruit(LEVY),
    UNITS,
]


def read_both_ways(data):
    with suppress(aleator.ScenarioError):
        assert battles_and_notes(data, units=UNITS)[0]
    with suppress(aleator.ScenarioError):
        units = aleator.read_units(data)
        assert repr(units)
        assert units.to_toml().encode()


@st.composite
def tables(draw):
    fixed, others = draw(
        st.sampled_from(
            [(SHEET[0][:2], BATTLE_HEADINGS), (["Scenario"], BATTLE_HEADINGS), (SHEET[0][3:], UNIT_HEADINGS)]
        )
    )
    headings = fixed + draw(st.lists(st.sampled_from(others.split()), max_size=5, unique=True))
    cells = st.sampled_from(CELLS) | st.text(max_size=6)
    usual = [
        st.sampled_from(["ford", "standard"] if each == "Scenario" else ["500"]) | cells for each in fixed
    ]
    rows = draw(st.lists(st.tuples(*usual, *[cells] * (len(headings) - len(fixed))), min_size=1, max_size=3))
    csv.writer(text := io.StringIO(), delimiter=draw(st.sampled_from(",;\t"))).writerows([headings, *rows])
    return text.getvalue().encode()


@settings(max_examples=120)
@given(tables() | st.binary(max_size=60))
def test_any_table(data):
    read_both_ways(data)


@settings(max_examples=60)
@given(st.sampled_from(FILES), st.integers(0, 5000), st.integers(0, 9), st.binary(max_size=4))
def test_any_damage(data, start, length, patch):
    start %= len(data)
    read_both_ways(data[:start] + patch + data[start + length :])


@settings(max_examples=60)
@given(st.sampled_from(list(paths_in(json.loads(new_recruit(LEVY))))), anything)
def test_any_value_in_a_roster(path, value):
    holder = tree = json.loads(new_recruit(LEVY))
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    read_both_ways(json.dumps(tree).encode())
