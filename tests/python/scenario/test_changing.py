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
