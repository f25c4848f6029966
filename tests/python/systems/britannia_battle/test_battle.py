from fractions import Fraction

import pytest

import aleator
from helpers import DATA, refusal


def battle(attacker, defender, terrain="clear", **rest):
    return {
        "system": "britannia-battle",
        "terrain": terrain,
        "attacker": attacker,
        "defender": defender,
        **rest,
    }


def chances(scenario, **options):
    return [chance.p for chance in aleator.odds(scenario, **options).outcomes.values()]


def duel(hit, hit_back):
    """One army a side, each killing on so many faces."""
    hit, hit_back = Fraction(hit, 6), Fraction(hit_back, 6)
    ends = [hit * (1 - hit_back), hit_back * (1 - hit), hit * hit_back]
    return [end / sum(ends) for end in ends]


ONE, LED = {"armies": 1}, {"armies": 1, "leader": True}


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        (battle(ONE, ONE), [2 / 5, 2 / 5, 1 / 5]),
        (battle({"armies": 2}, ONE), [83 / 95, 8 / 95, 4 / 95]),
        (battle(ONE, ONE, "highland"), [1 / 4, 5 / 8, 1 / 8]),
        (battle({"romans": 1}, ONE), [5 / 7, 1 / 7, 1 / 7]),
        (battle({"cavalry": 1}, ONE), [5 / 7, 1 / 7, 1 / 7]),
        (battle({"romans": 1}, ONE, "marsh"), duel(1, 1)),
        (battle(LED, ONE), duel(3, 2)),
        (battle(LED, {"cavalry": 1}), duel(2, 3)),
        (battle(LED, LED, "difficult"), duel(2, 3)),
        (battle(ONE, {"fort": True}), duel(2, 2)),
        (battle(ONE, ONE, rules={"kills_on": 4}), duel(3, 3)),
    ],
)
def test_the_exact_odds_are_those_of_the_rules(scenario, expected):
    assert chances(scenario, method="exact") == pytest.approx([float(each) for each in expected], abs=1e-12)


def test_the_defender_retreats_first():
    both = {"armies": 1, "retreat": "always"}
    assert chances(battle(both, both)) == pytest.approx([4 / 9 + 2 / 9, 2 / 9, 1 / 9])


def test_a_leader_who_retreats_lives():
    found = aleator.odds(battle(ONE, LED | {"retreat": {"after": 1}})).to_dict()
    assert found["sides"]["defender"]["characters"][0]["death"]["p"] == pytest.approx(1 / 3)
    assert found["endings"]["retreated"]["p"] == pytest.approx(2 / 3 * 1 / 2)


@pytest.mark.parametrize(
    "scenario",
    [
        "britannia-battle",
        battle({"armies": 6, "retreat": "outnumbered"}, {"romans": 2, "fort": True, "retreat": {"at": 1}}),
        battle(
            {"armies": 3, "cavalry": 2},
            {"armies": 4, "leader": "Urien", "retreat": {"after": 2, "leave": 1}},
            "marsh",
        ),
    ],
)
def test_the_dice_agree_with_the_solver(scenario):
    exact, played = (aleator.odds(scenario, **how).to_dict() for how in ({}, {"trials": 100_000, "seed": 1}))
    assert exact["method"] == "exact"
    for name, chance in exact["outcomes"].items():
        assert played["outcomes"][name]["p"] == pytest.approx(chance["p"], abs=0.007)  # 4.4 standard errors
    for side, army in exact["sides"].items():
        assert played["sides"][side]["losses"]["mean"] == pytest.approx(army["losses"]["mean"], abs=0.03)


def test_a_report_shows_every_die(cli):
    report = cli.json("resolve", "britannia-battle", "--seed", 3)
    first = report["events"][0]
    assert (len(first["attacker"]["dice"]), len(first["defender"]["dice"])) == (5, 3)
    assert f"Saxons: {' '.join(map(str, first['attacker']['dice']))} (+1 each)" in cli.text(
        "resolve", "britannia-battle", "--seed", 3
    )


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (battle({}, ONE), "attacker: it has nobody to fight with"),
        (battle({"romans": 1, "fort": True}, ONE), "attacker.fort: a fort cannot attack"),
        (battle(ONE, {"armies": 2, "fort": True}), "defender.armies: Romans and their forts"),
        (battle(ONE, {"fort": True, "leader": True}), "defender.leader: he has no army"),
        (battle({"armies": 41}, ONE), "attacker.armies: 41 is out of range"),
        (battle(ONE | {"retreat": "nevr"}, ONE), 'did you mean "never"?'),
        (battle(ONE, ONE, rules={"hard_kills_on": 7}), "rules.hard_kills_on: 7 is out of range"),
    ],
)
def test_a_bad_battle_is_refused(scenario, words):
    assert words in refusal(aleator.load, scenario)


def test_a_format_1_battle_still_loads():
    assert aleator.load(DATA / "format-1" / "britannia-battle.toml").defender.cavalry == 2
