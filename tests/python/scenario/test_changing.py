import pickle

import numpy
import pydantic
import pytest

import aleator
from helpers import refusal


def test_set_gives_a_changed_copy():
    ford = aleator.load("ford")
    changed = ford.set(
        {"attacker.troops.0.men": numpy.int64(2500), "Rules.Max Rounds": "4", "defender.defense": 0}
    )
    assert (changed.attacker.troops[0].men, changed.rules.max_rounds, changed.defender.defence) == (
        2500,
        4,
        0,
    )
    assert changed.set({"rules.max_rounds": "none"}).rules.max_rounds is None
    assert ford == aleator.load("ford") != changed


def test_men_and_gold_take_each_others_place():
    bought = aleator.load("ford").set({"defender.troops.0.gold": 1200})
    assert (bought.defender.troops[0].men, bought.defender.troops[0].gold) == (None, 1200)
    assert bought.set({"defender.troops.0.men": 1500}) == aleator.load("ford")


def test_paths_reach_rules_that_the_file_does_not_mention():
    changes = {
        "rules.races.dwarfs.ws": 5,
        "rules.races.Dwarves.price": 0.1 + 0.2,
        "rules.ranks.team-leader.morale": 1,
    }
    rules = aleator.load("ford").set(changes).set({"rules.ranks.team_leader.retinue": 7}).to_dict()["rules"]
    assert rules["races"] == {"dwarfs": {"ws": 5, "price": 0.3}}
    assert rules["ranks"] == {"team-leader": {"retinue": 7, "morale": 1}}


def test_text_takes_its_keys_type():
    changed = aleator.load("ford").set(
        {"attacker.name": "[12]", "attacker.characters": '[{ rank = "general" }]'}
    )
    assert (changed.attacker.name, changed.attacker.characters[0].rank) == ("[12]", "general")


def test_a_later_change_reaches_into_an_earlier_one():
    ford = aleator.load("ford")
    for characters in ('[{ rank = "Faction Leader" }]', ({"rank": "leader"},)):
        changed = ford.set({"attacker.characters": characters, "attacker.characters.0.s": 5})
        assert changed.to_dict()["attacker"]["characters"] == [{"rank": "leader", "s": 5}]
    assert ford.set({"defender": ford.attacker}).defender.troops == ford.attacker.troops


@pytest.mark.parametrize(
    ("path", "part"),
    [
        ("attacker.troops.1.men", "use 0 to 0"),
        ("attacker.troops.-1.men", "use 0 to 0"),
        ("attacker.characters.0.s", "empty list"),
        ("attacker.troops.0.men.x", "has no part"),
        ("atacker.morale", 'did you mean "attacker"?'),
        ("attacker..morale", "not a path"),
    ],
)
def test_bad_paths(path, part):
    assert part in refusal(aleator.load("ford").set, {path: 5})


def test_a_scenario_is_immutable_hashable_and_pickles():
    scenario = aleator.load("alliance")
    with pytest.raises(pydantic.ValidationError):
        scenario.attacker.morale = 3
    with pytest.raises(TypeError):
        scenario.rules.races.clear()
    assert {scenario: 1}[pickle.loads(pickle.dumps(scenario))] == 1


@pytest.mark.parametrize(
    ("example", "named", "counted", "value"),
    [
        ("alliance", "defender.characters.Count Otto.s", ["defender.characters.1.s"], 6),
        ("alliance", "defender.troops.Dwarves.men", ["defender.troops.0.men"], 900),
        ("alliance", "attacker.characters.general.w", ["attacker.characters.1.w"], 4),
        ("alliance", "attacker.troops.*.ws", [f"attacker.troops.{at}.ws" for at in range(3)], 6),
        (
            "standard",
            "attacker.commands.consul.lines.*.facing",
            [f"attacker.commands.0.lines.{at}.facing" for at in (0, 1)],
            "north",
        ),
        ("legions", "attacker.list.LH.count", ["attacker.list.3.count"], 4),
        ("conquest", "players.*.men", [f"players.{at}.men" for at in range(4)], 700),
    ],
)
def test_a_name_or_a_star_stands_for_positions(example, named, counted, value):
    scenario = aleator.load(example)
    changed = scenario.set({named: value})
    assert changed == scenario.set(dict.fromkeys(counted, value)) != scenario
    assert changed.get(named) == ([value] * len(counted) if "*" in named else value)


def test_a_name_may_have_a_dot_and_may_be_swept_away():
    named = aleator.load("alliance").set({"defender.characters.1.name": "St. Otto"})
    assert named.get("defender.characters.St. Otto.s") == 5
    rows = aleator.sweep("ford", {"defender.troops.dwarfs.race": ["Orcs"]}).to_dict()["rows"]
    assert rows[0]["defender.troops.dwarfs.race"] == "orcs"


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("attacker.troops.orcs.men", '"orcs" fits more than one item; use a position: 0 or 1'),
        ("attacker.characters.Snikit.s", 'did you mean "Snikkit"?'),
        ("rules.races.*.s", "there is no list here"),
        ("attacker.troops.0.strenth", "unknown key"),
        ("attacker.troops.5.men", "use 0 to 2"),
    ],
)
def test_a_path_that_reaches_no_one_thing_is_refused(path, why):
    scenario = aleator.load("alliance").set({"attacker.troops.0.race": "orcs"})
    assert why in refusal(scenario.get, path)
    assert why in refusal(scenario.set, {path: 4})


def test_get_gives_what_is_in_force():
    ford = aleator.load("ford")
    paths = [
        "defender.troops.0.t",
        "rules.races.dwarfs.price",
        "rules.ranks.leader.retinue",
        "rules.combat",
        "rules.max_rounds",
    ]
    assert list(map(ford.get, paths)) == [4, 1.2, 200, "warhammer", None]
    assert aleator.load("morlaix").get("rules.troops.Bd.v_foot") == 5


def test_an_extra_takes_elements_from_each_end_in_turn_but_never_a_general():
    def left(count):
        line = {
            "elements": "Bd Ps Bd Bd* Bd(S) Bd Sp",
            "at": [720, 240],
            "extra": {"type": "Bd", "count": count},
        }
        changes = {"attacker.commands.0.lines": [line]}
        elements = aleator.odds("standard", set=changes, trials=1).to_dict()["elements"]
        return " ".join(each["type"] for each in elements if each["side"] == "attacker")

    assert [left(-1), left(-2), left(-3)] == ["Bd Ps Bd Bd Bd Sp", "Ps Bd Bd Bd Sp", "Ps Bd Bd Sp"]
    assert "use -3 or more" in refusal(left, -4)


def test_a_scenario_can_be_loaded_as_its_own_class():
    assert aleator.load("ford", aleator.ArsScenario).attacker.troops[0].men == 2000
    assert "is not that of DbaScenario" in refusal(aleator.load, "ford", aleator.DbaScenario)
