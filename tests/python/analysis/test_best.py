"""The search for armies, against trying every one; and prices that a GM can use."""

import tomllib
from itertools import permutations

import pytest

import aleator
from helpers import battle, refusal, untimed

PRICES = {"men": 100, "dwarfs": 120, "goblins": 60}


def share(odds, side):
    return odds.outcomes[side].p + odds.outcomes["draw"].p / 2


def every_army(races, hundredths):
    """Any number of men of one race, or of two in either order, with all the change spent."""
    for race in races:
        yield [{"race": race, "men": hundredths // PRICES[race]}]
    for first, second in permutations(races, 2):
        for men in range(25, hundredths // PRICES[first]):
            if (rest := (hundredths - men * PRICES[first]) // PRICES[second]) >= 50 and men >= 50:
                yield [{"race": first, "men": men}, {"race": second, "men": rest}]


@pytest.mark.parametrize(
    ("side", "races", "gold", "enemy"),
    [
        ("attacker", ["men", "dwarfs"], 290, {"race": "orcs", "men": 250}),
        ("defender", ["goblins", "dwarfs"], 200, {"race": "high-elves", "men": 200}),
        ("attacker", ["men", "goblins", "dwarfs"], 135, {"race": "men", "men": 150}),
    ],
)
def test_it_finds_the_best_of_all_armies(side, races, gold, enemy):
    scenario = aleator.load(battle({"troops": [enemy]}, {"troops": [enemy]}))
    armies = (scenario.set({f"{side}.troops": troops}) for troops in every_army(races, 100 * gold))
    truly = max(share(aleator.odds(each), side) for each in armies)
    found = aleator.best(scenario, for_=side, gold=gold, races=races, seed=1)
    assert found.to_dict()["search"]["exhaustive"]
    assert found.rows[0]["share"] >= truly - 1e-9


def test_each_row_is_fielded_by_its_set_within_the_budget_and_measured_afresh():
    scenario = aleator.load("lords").set({"defender.troops.0.men": 3500})
    found = aleator.best(scenario, gold=2000, armies=600, trials=5000, seed=4)
    assert [row["share"] for row in found.rows] == sorted((row["share"] for row in found.rows), reverse=True)
    for row in found.rows:
        odds = aleator.odds(scenario.set(row["set"]), trials=5000, seed=4).to_dict()
        assert odds["outcomes"] == row["outcomes"]
        troops = zip(row["set"]["attacker.troops"], odds["sides"]["attacker"]["troops"], strict=True)
        ranks = [each["rank"] for each in row["set"]["attacker.characters"]]
        cost = sum(bought["men"] * fielded["price"] for bought, fielded in troops)
        assert cost + 1000 * ranks.count("leader") + 500 * ranks.count("general") == pytest.approx(
            row["cost"]
        )
        assert 1990 < row["cost"] <= 2000
    again = aleator.best(scenario, gold=2000, armies=600, trials=5000, seed=4, threads=1)
    assert untimed(again) == untimed(found)


def test_it_exposes_the_builds_that_the_formula_underprices():
    ogres = battle(defender={"troops": [{"race": "ogres", "men": 500}]})
    found = aleator.best(ogres, gold=1000, races="men", buy="stats", characters=0, armies=1500, seed=1)
    fielded = aleator.odds(ogres, set=found.rows[0]["set"], trials=1000).to_dict()
    assert fielded["outcomes"]["attacker"]["p"] > 0.999
    assert max(fielded["sides"]["attacker"]["troops"], key=lambda each: each["men"])["price"] == 0.2


def test_a_special_rule_is_bought_only_if_it_is_worth_its_price():
    specials = {"frenzy": {"price": 0.05}, "poison": {"price": 3}}
    scenario = battle(defender={"troops": [{"men": 700}]}, rules={"specials": specials})
    (first, *_) = aleator.best(scenario, gold=450, races="men", buy="specials", armies=300, seed=1).rows
    assert max(first["set"]["attacker.troops"], key=lambda each: each["men"])["special"] == ["frenzy"]


def test_with_both_a_race_that_is_better_in_every_way_dominates():
    races = {"giants": {"like": "men", "t": 6, "s": 6, "price": 1}}
    found = aleator.best(battle(rules={"races": races}), gold=400, races="men,giants", both=True, seed=1)
    assert (found.dominant, found.equilibrium[0], sum(found.equilibrium)) == (0, 1, 1)
    assert {each["race"] for each in found.rows[0]["set"]["attacker.troops"]} == {"giants"}


def test_with_both_three_races_that_beat_each_other_in_a_ring_are_mixed_evenly():
    ring = {"rock": "scissors", "scissors": "paper", "paper": "rock"}
    specials = {own: {"ward": 2, "ignores": [beaten]} for own, beaten in ring.items()}
    races = {name: {"like": "men", "special": [name]} for name in ring}
    # It buys one group, so an army is of one race.
    scenario = battle(rules={"specials": specials, "races": races})
    found = aleator.best(scenario, gold=70, races=list(ring), both=True, seed=1)
    assert found.dominant is None
    assert found.equilibrium == pytest.approx([1 / 3] * 3, abs=1e-6)
    assert [row["against_mix"] for row in found.rows] == pytest.approx([0.5] * 3)


def test_a_dba_list_is_bought_by_points():
    found = aleator.best("standard", points=70, types="Bd, Hd", armies=30, trials=200, seed=1)
    for row in found.rows:
        army = aleator.odds("standard", set=row["set"], trials=1).to_dict()["sides"]["attacker"]
        assert army["points"] == row["cost"] <= 70
        assert {entry.split()[2] for entry in army["list"].split(", ")} <= {"Bd(O)", "Hd(O)"}


@pytest.mark.parametrize(
    ("scenario", "options", "why"),
    [
        ("ford", {}, "gold: the budget is missing"),
        ("ford", {"points": 100}, "points: the ARS does not use this"),
        ("standard", {"gold": 100}, "gold: DBA does not use this"),
        ("ford", {"gold": 5}, "gold: this buys no army"),
        ("standard", {"points": 5}, "points: this buys no army"),
        ("ford", {"gold": 500, "races": "ogers"}, 'did you mean "ogres"?'),
        ("ford", {"gold": 500, "races": ""}, "races: "),
        ("ford", {"gold": 500, "buy": "posion"}, 'did you mean "poison"?'),
        ("ford", {"gold": 500, "buy": "specials"}, "no special rule has a price"),
        ("standard", {"points": 50, "types": "Blads"}, "types: "),
        ("ford", {"gold": 500, "for_": "nobody"}, "for: "),
    ],
)
def test_a_bad_option_is_refused(scenario, options, why):
    assert why in refusal(aleator.best, scenario, **options)


def test_some_prices_are_fitted_and_pasted_while_the_rest_are_held():
    races = {"twins": {"like": "men", "price": 3}, "knights": {"like": "men", "special": ["lance"]}}
    found = aleator.prices(
        battle(rules={"races": races}), races="Twins,knights", gold=1000, trials=300, seed=1
    )
    data = found.to_dict()
    assert {race for race in found.prices if found.prices[race] != data["old_prices"][race]} == set(races)
    assert [data["shares"][race] for race in races] == pytest.approx([0.5, 0.5], abs=0.03)
    assert found.prices["twins"] < found.prices["knights"], (
        "A lance counts, though it is never the first of a pair."
    )
    pasted = battle({"troops": [{"race": "knights", "gold": 1000}]}, **tomllib.loads(found.to_toml()))
    (knights,) = aleator.odds(pasted).to_dict()["sides"]["attacker"]["troops"]
    assert (knights["price"], knights["profile"]["special"]) == (found.prices["knights"], ["lance"])


def test_an_upgrade_is_worth_what_keeps_its_race_as_strong():
    found = aleator.prices(
        battle(rules={"combat": "flat"}), races="men", worth="men", gold=1000, trials=10, seed=1
    )
    worth = found.worth
    # Under this dice rule only attacks, wounds and initiative count, and frenzy is one more attack.
    assert [worth[name] for name in ("ws 4", "t 4", "save 4+", "poison", "lance")] == pytest.approx(
        [0] * 5, abs=0.021
    )
    assert worth["frenzy"] == worth["a 2"] > 0.2
    assert worth["strikes-last"] < 0 < worth["strikes-first"]
    assert tomllib.loads(found.to_toml())["rules"]["specials"]["frenzy"] == {"price": worth["frenzy"]}
