"""Actions, money, levies, marches and defences. Every expected figure is the source's, or a stated ruling."""

import pytest

import aleator


@pytest.mark.parametrize(
    ("held", "actions"),
    [
        (1, (2, 3, 1)),
        (5, (2, 3, 1)),
        (6, (3, 4, 2)),
        (26, (7, 8, 6)),
        (30, (7, 8, 6)),
        (31, (8, 9, 7)),
        (40, (8, 9, 7)),
        (41, (9, 10, 8)),
    ],
)
def test_actions_follow_the_territory_count(held, actions):
    names = [f"T{at}" for at in range(50)]
    ring = [{"name": name, "borders": [names[at - 1], names[(at + 1) % 50]]} for at, name in enumerate(names)]
    players = [
        {"name": "Ann", "capital": "T0", "territories": names[:held]},
        {"name": "Bob", "capital": "T49"},
    ]
    core = aleator.load({"system": "conquest", "players": players, "territories": ring})._compiled().core
    assert tuple(core.start(int).survey()["players"][0]["actions"].values()) == actions


def test_each_kind_of_action_runs_out(front):
    game = front({"gold": 1000})
    assert "only 2 military actions" in game.refusal(
        Ann="recruit 25 in Ash\nrecruit 25 in Beck\nrecruit 25 in Cote"
    )
    assert "only 1 attack" in game.refusal(Ann="attack Eyot with 100\nattack Eyot with 100")
    assert "only 3 diplomatic actions" in game.refusal(Ann="other: a\nother: b\nother: c\nother: d")


def test_two_attacks_buy_one_military_action(war):
    four = "recruit 25 in Ash\n" * 4
    players = [{"capital": "Fen", "territories": ["Ash", "Beck", "Cote", "Dell", "Eyot"], "gold": 1000}, {}]
    assert war(players).turn(Ann=four).men("Ann", "Ash") == 100
    assert "military" in war(players).refusal(Ann=four + "recruit 25 in Ash")
    assert "1 order cannot" in war(players).refusal(Ann=four + "attack Garth")


def test_a_player_starts_in_his_capital_without_the_lands_round_it(war):
    game = war(Ash={"kind": "capital", "income": 800})
    assert (game.owner("Ash"), game.owner("Ash", "lands"), game.owner("Beck")) == ("Ann", None, None)
    assert game.men("Ann", "Ash") == 800 + 200
    assert game.turn().gold("Ann") == 400
    assert game.turn(Ann="claim Ash").gold("Ann") == 400 + 800


def test_a_thousand_dwarfs_cost_1200_and_180_in_upkeep(war):
    game = war([{"race": "dwarfs", "gold": 5000}, {}], {"upkeep": 15})
    assert game.turn().gold("Ann") == 5000 - 180
    assert game.turn(Ann="recruit 1000 dwarfs in Ash").gold("Ann") == 5000 - 180 - 1200 - 360


def test_the_unpaid_share_of_every_army_deserts(front):
    game = front({"gold": 90}, rules={"upkeep": 15}).turn(Ann="move 500 from Dell to Cote")
    assert (game.men("Ann", "Cote"), game.men("Ann", "Dell"), game.gold("Ann")) == (300, 300, 0)


@pytest.mark.parametrize(
    ("site", "allowed"),
    [
        *(({"kind": kind}, False) for kind in ["open", "landmark", "outpost", "village", "special location"]),
        *(
            ({"kind": kind}, True)
            for kind in ["small town", "large town", "city", "large city", "huge city", "citadel", "capital"]
        ),
        ({"kind": "open", "tiers": 3}, True),
        ({"kind": "special location", "recruits": True}, True),
        ({"kind": "open", "recruits_for": ["men"]}, True),
        ({"kind": "open", "recruits_for": ["orcs"]}, False),
    ],
)
def test_where_armies_are_recruited(front, site, allowed):
    game = front({"gold": 100}, Ash=site)
    if allowed:
        assert game.turn(Ann="recruit 100 men in Ash").men("Ann", "Ash") == 100
    else:
        assert "he can in Beck, Cote and Dell" in game.refusal(Ann="recruit 100 men in Ash")


def test_a_capital_can_be_moved_at_will_and_then_recruits(front):
    game = front({"gold": 100}, Ash={"kind": "open"}).turn(Ann="move my capital to Ash")
    assert game.turn(Ann="recruit 100 in Ash").men("Ann", "Ash") == 100


def test_recruits_number_at_least_25_and_cannot_act_at_once(front):
    game = front({"gold": 1000})
    assert "at least 25 men" in game.refusal(Ann="recruit 24 in Ash")
    assert "that buys 1,000 men" in game.refusal(Ann="recruit 1001 in Ash")
    assert "he has 1,000 men in Dell" in game.refusal(Ann="recruit 500 in Dell\nmove 1500 from Dell to Cote")


def test_an_army_moves_once_to_a_neighbour_and_does_not_also_attack(front):
    game = front()
    assert "Beck is not next to Dell" in game.refusal(Ann="move from Dell to Beck")
    assert "no army in Cote" in game.refusal(Ann="move from Dell to Cote\nmove from Cote to Beck")
    assert "he has 400 men" in game.refusal(Ann="move 600 from Dell to Cote\nattack Eyot from Dell with 600")
    assert "not open to him" in game.refusal(Ann="move from Dell to Eyot")
    game.turn(Ann="move 1 man from Dell to Cote")
    assert (game.men("Ann", "Cote"), game.men("Ann", "Dell")) == (1, 999)


@pytest.mark.parametrize(
    ("order", "fare"),
    [("move 1000 from Dell to Ash", 500), ("move 1001 from Dell to Ash", 1000), ("attack Holt with 25", 500)],
)
def test_a_crossing_costs_500_for_each_thousand_begun(front, order, fare):
    ports = {
        "Dell": {"crossings": ["Ash", "Holt"]},
        "Ash": {"crossings": ["Dell"]},
        "Holt": {"crossings": ["Dell"]},
    }
    assert front({"men": 1000, "gold": 1000}, **ports).turn(Ann=order).gold("Ann") == 1000 - fare


def test_each_kind_has_its_defence_value(front):
    kinds = {"open": 1, "landmark": 2, "trade post": 2, "village": 3, "small town": 4, "special location": 4}
    kinds |= {"large town": 5, "city": 6, "large city": 7, "huge city": 8, "citadel": 9, "capital": 10}
    assert {kind: front(Ash={"kind": kind}).defence("Ash") for kind in kinds} == kinds


def test_short_term_defences_last_two_turns(front):
    game = front({"gold": 350}).turn(Ann="plant stakes in Dell\ndig a ditch at Dell")
    assert game.gold("Ann") == 0
    met = [game.turn(["defender"], Bob="attack Dell").battles[0]["defender"]["defence"] for _ in range(3)]
    assert met == [4 + 1 + 2, 4 + 1 + 2, 4]


def test_tiers_are_built_in_order_once_each_and_may_be_razed(front):
    game = front({"gold": 16_000})
    assert "no watchtower standing" in game.refusal(Ann="build walls in Dell")
    game.turn(Ann="build walls in Dell\nbuild a watchtower in Dell").turn(Ann="build a castle in Dell")
    assert (game.defence("Dell"), game.gold("Ann")) == (4 + 1 + 3 + 6, 1000)
    assert "already" in game.refusal(Ann="build a tower in Dell")
    assert game.turn(Ann="raze the castle in Dell").defence("Dell") == 8


@pytest.mark.parametrize(
    ("rolls", "walls"), [([5], 3), ([6], 3), ([3], 2), ([4, 4], 1), ([3, 3, 3], 0), ([1], 0), ([2], 0)]
)
def test_damage_halves_a_bonus_rounding_up_and_the_third_destroys(front, rolls, walls):
    game = front(Dell={"tiers": 2})
    for roll in rolls:
        game.turn(["defender"], [6, roll], Bob="attack Dell")
    assert game.defence("Dell") == 4 + 1 + walls


def test_a_castle_is_never_worse_than_damage_rating_two(front):
    game = front(Dell={"tiers": 3})
    for roll in (1, 3, 1):
        assert game.turn(["defender"], [6, 6, roll], Bob="attack Dell").defence("Dell") == 4 + 1 + 3 + 2


@pytest.mark.parametrize(("roll", "cost"), [(3, 500), (1, 1000)])
def test_repairs_cost_500_or_1000_and_come_before_the_battle(front, roll, cost):
    game = front({"gold": 1000}, Dell={"tiers": 2}).turn(["defender"], [6, roll], Bob="attack Dell")
    game.turn(["defender"], Ann="repair the walls of Dell", Bob="attack Dell")
    assert (game.battles[0]["defender"]["defence"], game.gold("Ann")) == (8, 1000 - cost)


def test_moves_come_before_attacks_and_recruits_and_new_defences_after(front):
    game = front({"gold": 600}).turn(Ann="move 400 from Dell to Cote")
    game.turn(["defender"], Ann="move from Cote to Dell\nrecruit 500 in Dell", Bob="attack Dell")
    assert (game.battles[0]["defender"]["troops"][0]["men"], game.men("Ann", "Dell")) == (1000, 1500)
    game.turn(["defender"], Ann="plant stakes in Dell", Bob="attack Dell")
    assert game.battles[0]["defender"]["defence"] == 4


def test_an_order_for_a_territory_that_falls_costs_nothing(front):
    game = front({"gold": 500}).turn(["attacker"], Ann="recruit 500 in Dell", Bob="attack Dell")
    assert game.gold("Ann") == 500
    assert 'overtaken by events: "recruit 500 in Dell"' in game.report("Ann")


def test_a_general_costs_500_brings_100_men_and_is_one_to_a_territory(front):
    game = front({"gold": 2000}).turn(Ann="hire a general in Ash named Ulric")
    assert (game.gold("Ann"), game.men("Ann", "Ash")) == (1500, 100)
    game.turn(Ann="move from Ash to Beck")
    assert "given him a general already" in game.refusal(Ann="hire a general in Ash")
    assert "Ulric in Beck" in game.report("Ann")


def test_characters_add_morale_and_their_retinues_do_not_join_twice(front):
    game = front({"gold": 500}).turn(Ann="hire a general in Dell").turn(["draw"], Ann="attack Eyot")
    sides = aleator.resolve(game.battles[0], seed=1).to_dict()["sides"]
    assert (sides["attacker"]["men"], sides["attacker"]["morale"]) == (800 + 200 + 100, 8 + 5 + 2)
    assert game.battles[0]["rules"]["defence_mode"] == "percent"


def test_without_a_leader_all_stands_still_until_one_is_bought(front):
    game = front({"gold": 1100}).turn([("defender", 0, 0, "Lord Ann")], Ann="attack Eyot")
    assert "standstill" in game.refusal(Ann="recruit 100 in Ash")
    game.turn(Ann="recruit 100 in Ash\nnew leader named Ann II")
    assert (game.gold("Ann"), game.men("Ann", "Dell"), game.men("Ann", "Ash")) == (0, 1200, 100)
    assert "Ann II in Dell" in game.report("Ann")
    assert "has a leader already" in game.refusal(Ann="new leader")


def test_the_gm_can_enter_any_effect_and_it_is_logged(front):
    game = front().turn(
        gm="gold Ann +500\nmen Ann -200 in Dell\nincome Ash +70\ndefence Beck +2\nhand Holt to Ann\nadd walls in Cote\n"
        "general Ann in Ash named Ulric\nstats Lord Ann: s 7, ward 4+\nkill Lord Bob\nannounce: Winter comes.\n"
        "mission Ann for 2 turns: find the axe\ntell Bob: beware"
    )
    assert (game.gold("Ann"), game.men("Ann", "Dell"), game.men("Ann", "Ash")) == (570, 800, 100)
    assert (game.defence("Beck"), game.defence("Cote"), game.owner("Holt")) == (6, 7, "Ann")
    assert game.army("Ann", "Dell")["characters"][0]["profile"].items() >= {"s": 7, "ward": 4}.items()
    assert game.army("Bob", "Eyot")["characters"] == []
    assert "you gain 500 gold" in game.report("Ann")
    assert (
        "Winter comes." in game.report(),
        "beware" in game.report("Bob"),
        "beware" in game.report("Ann"),
    ) == (True, True, False)
    assert ["find the axe" in game.turn().report("Ann") for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("die", "gold"), [(7, 500), (6, 20)])
def test_the_engine_rolls_the_gms_d10(front, die, gold):
    game = front().turn(
        dice=[die], Ann="other: dig", gm="test Ann 7+: gold Ann +400; gold Ann +100 else gold Ann +20"
    )
    assert game.gold("Ann") == gold
    assert f"needs 7, and rolls {die}" in game.report("Ann")


def test_a_speech_raises_morale_before_the_battle(front):
    game = front().turn(
        ["draw"],
        Ann="attack Eyot",
        gm="morale Ann +2 in Dell\nmorale Bob -1 in Eyot\ndefence Eyot +3 for 1 turn",
    )
    (battle,) = game.battles
    assert (battle["attacker"]["morale"], battle["defender"]["morale"], battle["defender"]["defence"]) == (
        10,
        7,
        7,
    )
    assert game.defence("Eyot") == 4
