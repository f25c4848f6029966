"""Attacks, retreats, outposts, sieges and morale."""

import pytest

CITY = {"kind": "large city", "income": 600}


def test_empty_land_or_under_25_men_falls_with_no_battle(war):
    assert war().turn(Ann="attack Beck").owner("Beck") == "Ann"
    assert war(Beck={"garrison": 24}).turn(Ann="attack Beck").owner("Beck") == "Ann"
    assert war(Beck={"garrison": 25}).turn(["defender"], Ann="attack Beck").owner("Beck") is None
    assert "at least 25 men" in war().refusal(Ann="attack Beck with 24 men")


def test_the_beaten_defender_retreats_and_the_victor_stays(front):
    game = front().turn([("attacker", 100, 700)], Ann="attack Eyot")
    assert (game.owner("Eyot"), game.men("Ann", "Eyot"), game.men("Bob", "Fen")) == ("Ann", 900, 300)
    assert (game.army("Ann", "Eyot")["morale"], game.army("Bob", "Fen")["morale"]) == (9, 7)


def test_he_retreats_to_the_decided_territory(front):
    ring = {"Eyot": {"borders": ["Dell", "Fen", "Holt"]}, "Holt": {"borders": ["Garth", "Eyot"]}}
    for refuge in ("Fen", "Holt"):
        game = front(**ring).turn(
            ["attacker"], Ann="attack Eyot", Bob=f"if beaten in Eyot, retreat to {refuge}"
        )
        assert game.men("Bob", refuge) == 1000


def test_the_beaten_attacker_goes_back_and_the_whole_territory_loses_heart(front):
    game = front().turn([("defender", 400, 50)], Ann="attack Eyot with 600")
    assert (game.men("Ann", "Dell"), game.army("Ann", "Dell")["morale"]) == (600, 7)
    assert (game.men("Bob", "Eyot"), game.army("Bob", "Eyot")["morale"]) == (950, 9)


def test_morale_is_cumulative_and_reaches_those_left_at_home(front):
    game = (
        front().turn(["attacker"], Ann="attack Eyot with 600").turn(["attacker"], Ann="attack Fen with 300")
    )
    assert [game.army("Ann", town)["morale"] for town in ("Dell", "Eyot", "Fen")] == [9, 10, 10]
    assert game.army("Bob", "Garth")["morale"] == 6
    assert game.turn(Ann="move 1 from Eyot to Dell").army("Ann", "Dell")["morale"] == 10


def test_morale_stays_from_1_to_18_and_the_undead_have_none(front):
    game = front().turn(["defender"], Ann="attack Eyot", gm="morale Ann -17 in Dell\nmorale Bob +17 in Eyot")
    assert (game.army("Ann", "Dell")["morale"], game.army("Bob", "Eyot")["morale"]) == (1, 18)
    game = front({"race": "tomb kings"}).turn(["defender"], Ann="attack Eyot")
    assert game.battles[0]["attacker"]["troops"][0]["unbreakable"]
    assert game.army("Ann", "Dell")["morale"] == 8


def test_a_draw_fails_the_attack_and_changes_no_morale(front):
    game = front().turn(["draw"], Ann="attack Eyot")
    assert (game.owner("Eyot"), game.army("Ann", "Dell")["morale"], game.army("Bob", "Eyot")["morale"]) == (
        "Bob",
        8,
        8,
    )


def test_an_army_with_nowhere_to_go_is_crushed_with_its_characters(front):
    game = front(bob={"territories": ["Holt"]}).turn(["attacker"], Ann="attack Eyot")
    assert game.state["survey"]["players"][1]["men"] == 0
    assert not game.state["game"]["players"][1]["has_leader"]


@pytest.mark.parametrize("winner", ["attacker", "defender"])
def test_armies_that_attack_each_other_fight_on_the_border_for_no_land(front, winner):
    game = front().turn([winner], Ann="attack Eyot", Bob="attack Dell")
    assert game.battles[0]["defender"]["defence"] == 0
    assert (game.owner("Dell"), game.owner("Eyot"), game.men("Ann", "Dell"), game.men("Bob", "Eyot")) == (
        "Ann",
        "Bob",
        1000,
        1000,
    )


@pytest.mark.parametrize("site", [{"kind": "outpost"}, {"tiers": 1}])
def test_an_outpost_or_watchtower_can_strike_first_on_the_border(front, site):
    game = front(Eyot=site).turn(["attacker"], Ann="attack Eyot", Bob="if attacked in Eyot: strike")
    assert (game.battles[0]["defender"]["defence"], game.owner("Eyot"), game.men("Ann", "Dell")) == (
        0,
        "Bob",
        1000,
    )
    assert "Eyot has warning of an attack by Ann" in game.report("Bob")


def test_an_outpost_can_withdraw_unharmed_and_other_places_cannot(front):
    game = front(Eyot={"kind": "outpost"}).turn(Ann="attack Eyot", Bob="if attacked at Eyot, withdraw to Fen")
    assert (game.owner("Eyot"), game.men("Bob", "Fen"), game.army("Bob", "Fen")["morale"]) == ("Ann", 1000, 8)
    assert "no warning" in front().refusal(Bob="if attacked at Eyot: withdraw")


def test_a_castle_is_a_refuge_before_or_after_the_battle(front):
    for wins, orders in (([], {"Bob": "if attacked in Eyot: hold up"}), (["attacker"], {})):
        game = front(Eyot={"tiers": 3}).turn(wins, Ann="attack Eyot", **orders)
        assert (game.owner("Eyot"), game.owner("Eyot", "lands"), game.men("Bob", "Eyot")) == (
            "Bob",
            "Ann",
            1000,
        )
    game.turn(["attacker"], Ann="assault Eyot")
    assert (game.battles[0]["defender"]["fortified"], game.owner("Eyot")) == (False, "Ann")


@pytest.fixture
def siege(front):
    """Ann's 1,000 men hold the lands round Fen, and Bob's are inside."""
    game = front({"gold": 500}, {"gold": 1000}, Fen=CITY).turn(Bob="move from Eyot to Fen")
    game.turn(Ann="attack Eyot", Bob="dig a ditch at Fen")
    return game.turn(["attacker"], Ann="attack Fen")


def test_the_lands_come_first_at_open_defence_with_short_term_defences(siege):
    (battle,) = siege.battles
    assert (battle["defender"]["defence"], battle["defender"]["fortified"]) == (1 + 2, False)
    assert (siege.owner("Fen"), siege.owner("Fen", "lands")) == ("Bob", "Ann")
    assert (siege.army("Bob", "Fen")["outside"], siege.army("Ann", "Fen")["outside"]) == (False, True)


def test_the_city_has_its_own_defence_and_two_more_morale(siege):
    siege.turn(["attacker"], Ann="assault Fen")
    assert (siege.battles[0]["defender"]["defence"], siege.battles[0]["defender"]["fortified"]) == (7, True)
    assert (siege.owner("Fen"), siege.men("Ann", "Fen"), siege.men("Bob", "Garth")) == ("Ann", 1000, 1000)


def test_a_city_may_give_up_its_lands_without_a_fight(front):
    game = (
        front(Fen=CITY).turn(Bob="move from Eyot to Fen\nif attacked in Fen: shelter").turn(Ann="attack Eyot")
    )
    assert game.turn(Ann="attack Fen").owner("Fen", "lands") == "Ann"
    assert game.men("Bob", "Fen") == 1000


def test_a_siege_splits_the_income_and_only_the_city_recruits(siege):
    before = siege.gold("Ann"), siege.gold("Bob")
    assert "Fen is not his" in siege.refusal(Ann="recruit 100 in Fen")
    assert "besieged" in siege.refusal(Bob="move from Fen to Garth")
    siege.turn(Bob="recruit 100 in Fen")
    assert (siege.gold("Ann") - before[0], siege.gold("Bob") - before[1], siege.men("Bob", "Fen")) == (
        300,
        200,
        1100,
    )


def test_a_sally_that_wins_lifts_the_siege_and_one_that_fails_goes_back_in(siege):
    siege.turn(["defender"], Bob="sally from Fen")
    assert (siege.owner("Fen", "lands"), siege.men("Bob", "Fen")) == ("Ann", 1000)
    siege.turn(["attacker"], Bob="sally forth from Fen")
    assert (
        siege.battles[0]["defender"]["defence"],
        siege.owner("Fen", "lands"),
        siege.men("Ann", "Eyot"),
    ) == (1, "Bob", 1000)


def test_a_sally_that_meets_an_assault_is_fought_in_the_open(siege):
    siege.turn(["defender"], Ann="assault Fen", Bob="sally from Fen")
    assert (siege.battles[0]["defender"]["defence"], siege.owner("Fen"), siege.owner("Fen", "lands")) == (
        0,
        "Bob",
        "Ann",
    )


@pytest.mark.parametrize(
    ("attack", "answer", "duel"),
    [("attack Eyot, duel", "duels yes", "agreed"), ("attack Eyot, duel", "pass", "chance"),
     ("attack Eyot by champions", "duels champions", "champions"), ("attack Eyot by champions", "duels yes", "agreed")],
)  # fmt: skip
def test_a_duel_needs_both_sides_to_agree(front, attack, answer, duel):
    assert front().turn(["draw"], Ann=attack, Bob=answer).battles[0]["duel"] == duel


def test_allies_attack_as_one_army_and_a_detachment_under_50_sits_out(war):
    for men, contingents in ((50, [1000, 50]), (49, [1000])):
        game = war([{}, {}, {}], Beck={"garrison": 100}).turn(Ann="ally with Cy", Cy="ally with Ann")
        game.turn(["attacker"], Ann="attack Beck", Cy=f"attack Beck with {men}")
        assert [troops["men"] for troops in game.battles[0]["attacker"]["troops"]] == contingents
        assert (game.owner("Beck"), game.men("Cy", "Beck")) == ("Ann", men)


def test_rivals_attack_one_after_another(war):
    game = war([{}, {}, {}], Beck={"garrison": 100}).turn(
        [("attacker", 300, 100), "attacker"], Ann="attack Beck", Cy="attack Beck"
    )
    assert [(each["attacker"]["name"], each["defender"]["troops"][0]["men"]) for each in game.battles] == [
        ("Ann", 100),
        ("Cy", 700),
    ]
    assert (game.owner("Beck"), game.men("Ann", "Ash")) == ("Cy", 700)


def test_a_result_can_be_entered_by_hand(front):
    game = front()
    assert "had only 1,000 men" in game.refusal(
        Ann="attack Eyot", gm="result Eyot: Ann wins, Ann lost 0, Bob lost 1,001"
    )
    assert "everyone's losses" in game.refusal(Ann="attack Eyot", gm="result Eyot: Ann wins")
    assert "no such battle" in game.refusal(gm="result Eyot: draw")
    assert "only the GM" in game.refusal(Ann="result Eyot: Ann wins")
    game.turn(
        Ann="attack Eyot",
        gm="result eyot: attacker wins, attacker lost 120, Bob lost 640 men, Lord Bob killed",
    )
    assert (game.men("Ann", "Eyot"), game.men("Bob", "Fen"), game.army("Bob", "Fen")["characters"]) == (
        880,
        360,
        [],
    )
    assert "entered by the GM" in game.report()


def test_a_token_sally_or_strike_cannot_hold_a_place(siege, front):
    siege.turn([("attacker", 0, 25), "attacker"], Ann="assault Fen", Bob="sally from Fen with 25 men")
    assert siege.owner("Fen") == "Ann"
    game = front(Eyot={"kind": "outpost"}).turn(
        [("attacker", 0, 1000)], Ann="attack Eyot", Bob="if attacked in Eyot: strike"
    )
    assert game.owner("Eyot") == "Ann"


def test_a_relief_fights_the_whole_besieging_army_and_the_assault_goes_on(siege):
    siege.turn(Bob="recruit 25 men in Garth")
    siege.turn([("defender", 25, 50), "attacker"], Ann="assault Fen", Bob="attack Fen from Garth")
    sizes = [
        [battle[side]["troops"][0]["men"] for side in ("attacker", "defender")] for battle in siege.battles
    ]
    assert sizes == [[25, 1000], [950, 1000]]
    assert (siege.owner("Fen"), siege.army("Ann", "Fen")["morale"]) == ("Ann", 8 + 3)


def test_a_relief_that_wins_drives_off_those_who_meant_to_assault(siege):
    siege.turn(Bob="recruit 25 men in Garth").turn(
        ["attacker"], Ann="assault Fen", Bob="attack Fen from Garth"
    )
    assert (siege.owner("Fen", "lands"), siege.men("Ann", "Eyot")) == ("Bob", 1000)


@pytest.mark.parametrize(("left", "holder"), [(0, "Bob"), (24, "Bob"), (25, "Ann")])
def test_a_siege_by_fewer_than_25_men_is_over(siege, left, holder):
    siege.turn([("defender", 0, 1000 - left)], Bob="sally from Fen")
    assert siege.owner("Fen", "lands") == holder


@pytest.mark.parametrize("sent", ["", " with 999 men"])
def test_recruits_share_the_morale_of_an_army_that_set_out_from_their_town(front, sent):
    game = front({"gold": 100}).turn(
        ["attacker"], Ann=f"attack Eyot from Dell{sent}\nrecruit 100 men in Dell"
    )
    assert game.army("Ann", "Dell")["morale"] == 9


@pytest.mark.parametrize(("die", "gold"), [(1, 4000), (6, 0)])
def test_walls_are_not_built_or_paid_for_if_the_tower_has_just_fallen(front, die, gold):
    game = front(bob={"gold": 4000}, Eyot={"tiers": 1})
    game.turn(["defender"], [die], Ann="attack Eyot", Bob="build walls in Eyot")
    assert (game.territory("Eyot")["works"][3]["built"], game.gold("Bob")) == (not gold, gold)


def test_an_attack_withdraws_an_offer_of_alliance(front):
    game = front().turn(Ann="ally with Bob")
    assert "offer of alliance to Bob stands" in game.report("Ann")
    assert "no offer" in game.turn(["draw"], Ann="attack Eyot").refusal(Bob="accept Ann")


def test_an_unbeaten_army_whose_home_has_fallen_is_not_crushed(war):
    game = war([{"capital": "Dell", "territories": ["Ash"]}, {"capital": "Eyot"}, {}])
    game.turn(["draw"], Ann="attack Eyot", Bob="attack Dell", Cy="attack Dell")
    assert (game.owner("Dell"), game.men("Ann", "Ash")) == ("Cy", 1000)


def test_one_battle_moves_morale_once_however_many_columns_fought_it(front):
    game = front(rules={"actions": {"attack": 2}, "victory_share": 100}).turn(
        ["attacker"], Ann="attack Eyot with 100\nattack Eyot with 100"
    )
    assert game.army("Ann", "Dell")["morale"] == 9


def test_a_retreat_order_can_give_way_to_the_castle_again(front):
    game = front(Eyot={"tiers": 3}).turn(Bob="if beaten in Eyot, retreat to Fen")
    assert (
        game.turn(["attacker"], Ann="attack Eyot", Bob="if beaten in Eyot, retreat to the castle").owner(
            "Eyot"
        )
        == "Bob"
    )


def test_the_gms_bonus_counts_in_an_assault(siege):
    assert (
        siege.turn(["draw"], Ann="assault Fen", gm="defence Fen +5 for 2 turns").battles[0]["defender"][
            "defence"
        ]
        == 12
    )
