import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from helpers import DATA, anything, paths_in, refusal

IRELAND = aleator.load("britannia-ireland")


def test_a_scenario_stands_alone_once_it_is_loaded():
    plain = IRELAND.to_dict()
    assert "extends" not in plain
    assert aleator.load(plain) == IRELAND


def test_a_file_changes_only_what_it_names():
    changes = {
        "cards": {"welsh": {"occupy_8": {"points": {"YORK": "3"}}}},
        "chart": {"15": {"Danes": "none"}},
    }
    changed = aleator.load({"system": "britannia", "Extends": "Britannia Ireland", **changes})
    assert changed.cards["Welsh"]["occupy_8"].points == {"York": 3}
    assert list(changed.chart["15"]) == ["Norwegians", "Saxons", "Normans"]
    assert changed.areas == IRELAND.areas


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("cards.Welsh.hold_4.points.Powis", 1, 'did you mean "Powys"?'),
        ("cards.Welsh.hold_4.points.Powys", 0.3, "use whole points or halves"),
        ("cards.Welsh.hold_4.kill", 3, "scores in one way"),
        ("cards.Welsh.hold_4.hold", "9-4", 'write "4-9"'),
        ("cards.Welsh.kills.points.Romanz", 1, 'did you mean "Romans"?'),
        ("chart.6.Saxons.at", "Kent", "name a sea or a holding area"),
        ("chart.6.Saxons.at", "Connaught", "the Saxons may not enter Connaught in turn 6"),
        ("chart.6.Saxns.armies", 1, 'did you mean "Saxons"?'),
        ("chart.31.Saxons.armies", 1, "use 1 to 30"),
        ("areas.Kent.borders", "Essex", 'does not have "Sussex"; give it at both ends'),
        ("areas.Kent.irish_straits", "Essex", "in two ways"),
        ("areas.Connaught.start", "Welsh", "there is no area or region named"),
        ("nations.Welsh.armies", 3, "nations.Welsh.armies: 3 is out of range; use 10 to 40"),
        ("nations.Welsh.player", "Black", "use one of: Purple, Green, Red, Blue"),
        ("players.Saxons.computer", "random", "is also among the players"),
        ("order", "Romans", "list each nation once"),
        ("rules.move", 9, "rules.move: 9 is out of range"),
    ],
)
def test_a_mistake_is_named_with_its_mend(path, value, words):
    assert words in refusal(IRELAND.set, {path: value})


def test_brittany_belongs_to_the_add_on():
    assert "use britannia-ireland" in refusal(aleator.load("britannia").set, {"brittany": True})


@settings(max_examples=20)
@given(st.sampled_from(sorted(paths_in(IRELAND.to_dict()))), anything)
def test_any_value_anywhere_is_refused_or_plays(path, value):
    try:
        changed = IRELAND.set({path: value})
    except aleator.ScenarioError:
        return
    assert changed._compiled().core.rows(1, 0, 1, 1, None)


@pytest.mark.parametrize(("name", "nations"), [("britannia", 17), ("britannia-ireland", 19)])
def test_format_1_scenarios_still_load(name, nations):
    assert len(aleator.load(DATA / "format-1" / f"{name}.toml").nations) == nations
