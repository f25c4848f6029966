"""The ARS's special rules, in a campaign."""

import aleator
from helpers import refusal

RULES = {
    "victory_share": 100,
    "flee": "at once",
    "races": {"elves": {"like": "men", "special": ["bows", "keen"], "lord": {"special": ["fear"]}}},
    "specials": {"keen": {"modify": {"hit": 1}, "price": 0.5}, "bows": {"s": 4}},
}


def test_a_battle_has_the_rules_of_its_races_and_leaders(front):
    war = front({"race": "elves"}, {"leader": {"special": "killing blow"}}, RULES)
    (scenario,) = war.turn(["attacker"], Ann="attack Eyot from Dell").battles
    report = aleator.resolve(scenario, seed=1)
    units = [
        army[kind][0] for army in report.to_dict()["sides"].values() for kind in ("troops", "characters")
    ]
    assert [each["profile"].get("special") for each in units] == [
        ["bows", "keen"],
        ["fear"],
        None,
        ["killing-blow"],
    ]
    assert "Volley 2" in repr(report)
    assert "S 4 with bows" in repr(report)
    assert report.to_dict()["rulings"]["flee"] == "at once"


def test_recruits_pay_for_a_priced_rule(front):
    war = front({"race": "elves", "gold": 300}, rules=RULES | {"upkeep": 0})
    assert war.turn(Ann="recruit 100 men in Dell").gold("Ann") == 150


def test_the_computers_games_feel_them():
    plain = aleator.load("conquest")
    first = plain.players[0]
    armed = plain.set({f"rules.races.{first.race}.special": ["war-machine", "regeneration"]})
    before, after = (aleator.odds(each, trials=300, seed=1).outcomes[first.name] for each in (plain, armed))
    assert after.low > before.high


def test_an_unknown_rule_is_refused():
    assert 'did you mean "fear"?' in refusal(
        aleator.load("conquest").set, {"players.0.leader.special": "feer"}
    )
