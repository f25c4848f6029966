"""The base game, on the real board. Dice are the attacker's and then the defender's, round by round."""

import pytest

from britannia_table import BASE, Table


def table(turn, mover, pieces):
    return Table(turn, mover, pieces, BASE)


def test_growth_is_a_point_for_clear_and_half_for_difficult_and_the_rest_is_kept():
    game = table(2, None, dict.fromkeys(["Kent", "Essex", "Sussex", "Downlands"], "Belgae 1"))
    assert (game.game["due"]["host"], game.people("Belgae")["growth"] / 4) == ([1, 0], 0.5)
    assert "this turn they get 1 army" in game.refusal("place 2 in Kent")
    assert "do not hold York" in game.refusal("place 1 in York")
    assert "Sussex 2" in game.play("place 1 in Sussex").forces("Belgae")


def test_a_nation_with_no_counters_left_does_not_grow():
    game = table(2, None, dict.fromkeys(["Kent", "Essex", "Sussex"], "Jutes 2"))
    assert (game.game["due"]["host"], game.people("Jutes")["growth"] / 4) == ([0, 0], 2.5)


@pytest.mark.parametrize(
    ("piece", "order", "allowed"),
    [
        ("Belgae 1", "move 1 from Kent to Suffolk", True),
        ("Belgae 1", "move 1 from Kent to Norfolk", False),
        ("Romans 1", "move 1 from Kent to Norfolk", True),
        ("Romans 1", "move 1 from Kent to York", False),
        ("Normans 0 1c", "move 1 cavalry from Kent to Norfolk", True),
        ("Normans 1 1c", "move all from Kent to Norfolk", False),
        ("Normans 2 William", "move 1 from Kent to Norfolk with William", True),
        ("Normans 2 William", "move 1 from Kent to Norfolk", False),
        ("Romans 1", "move 1 from Kent to Hwicce via Downlands", False),
        ("Normans 1 William", "move 1 from Kent to Hwicce via Downlands", True),
        ("Belgae 1", "move 1 from Kent to the Channel", False),
    ],
)
def test_how_far_armies_move(piece, order, allowed):
    assert table(2, piece.split()[0], {"Kent": piece}).allows(order) == allowed


def test_a_strait_ends_a_move_unless_a_leader_goes_along():
    assert "strait to Dyfed ends a move" in table(2, "Welsh", {"Devon": "Welsh 1"}).refusal(
        "move 1 from Devon to Powys via Dyfed"
    )
    assert table(2, "Saxons", {"Devon": "Saxons 1 Alfred"}).allows("move 1 from Devon to Powys via Dyfed")


def test_passing_through_an_enemy_takes_two_armies_for_each_of_his_in_any_order():
    pieces = {"Kent": "Belgae 3", "Essex": "Welsh 1"}
    assert "2 armies must stop there" in table(2, "Belgae", pieces).refusal(
        "1 from Kent to Essex\n1 from Kent to Suffolk"
    )
    game = table(2, "Belgae", pieces).play("1 from Kent to Suffolk\n2 from Kent to Essex", "51 1")
    assert game.forces("Belgae") == "Essex 2, Suffolk 1"


def test_boats_cross_one_sea():
    assert table(6, "Saxons", {"Kent": "Saxons 1"}).allows("move 1 from Kent to York")
    assert not table(6, "Saxons", {"Kent": "Saxons 1"}).allows("move 1 from Kent to Lothian")
    assert table(6, "Saxons", {"Frisian Sea": "Saxons 1"}).allows("move 1 from Frisian Sea to Lothian")
    assert "no Boats in the Frisian Sea" in table(11, "Saxons", {"Kent": "Saxons 1"}).refusal(
        "move 1 from Kent to York via Frisian Sea"
    )


def test_one_stack_may_be_larger():
    pieces = {"English Channel": "Saxons 12", "York": "Saxons 1"}
    game = table(11, "Saxons", pieces)
    assert game.allows("move 12 from Channel to Kent")
    assert game.allows("move 4 from Channel to Devon")
    assert not game.allows("move 5 from Channel to Devon")
    assert "one larger stack is in Kent" in game.refusal("4 from Channel to Kent\n3 from Channel to Devon")
    assert (
        table(2, "Romans", {"English Channel": "Romans 12"})
        .play("6 from Channel to Devon\n6 from Channel to Kent")
        .forces("Romans")
        == "Devon 6+fort, Kent 6+fort"
    )


def test_overpopulation_leaves_two_armies_an_area_and_spares_those_at_sea():
    pieces = {"Kent": "Saxons 3", "Essex": "Saxons 3", "North Sea": "Saxons 5"}
    assert (
        table(2, "Saxons", pieces).play("disband 2 in Kent").forces("Saxons")
        == "Essex 3, Kent 1, North Sea 5"
    )


def test_a_fort_falls_after_its_romans_and_is_built_once():
    game = table(2, "Welsh", {"Avalon": "Welsh 2", "Wessex": "Romans 1 fort", "Kent": "Romans 1 fort"})
    game.play("2 from Avalon to Wessex", "55 11  65 11")
    assert (game.forces("Welsh"), game.score("Welsh")) == ("Wessex 2", 1 + 3)
    assert (
        game.pass_to("Romans").play("1 from Kent to Wessex", "4 11  4 1").forces("Romans")
        == "Kent fort, Wessex 1"
    )


def test_a_six_goes_on_cavalry_and_a_leader_dies_with_his_last_army():
    game = table(7, "Saxons", {"Kent": "Saxons 2", "Essex": "Romano-British 1 1c Arthur"})
    game.play("2 from Kent to Essex", "61 11  51 1")
    assert [(e["armies"], e["cavalry"]) for e in game.events if e["type"] == "lost"] == [(0, 1), (1, 0)]
    assert game.score("Saxons") == 1 + 3


def test_a_defender_retreats_to_his_own_area_or_an_empty_one_that_the_attacker_does_not_border():
    pieces = {"Kent": "Belgae 2", "Wessex": "Belgae 1", "Essex": "Welsh 1"}
    game = table(2, "Belgae", pieces).play(
        "2 from Kent to Essex", "11 1", Green="retreat to Kent, Sussex, Downlands or Suffolk at once"
    )
    assert game.forces("Welsh") == "Suffolk 1"
    game = table(2, "Belgae", pieces | {"Sussex": "Welsh 1"}).play(
        "2 from Kent to Essex", "11 1", Green="retreat when outnumbered"
    )
    assert game.forces("Welsh") == "Sussex 2"


def test_a_defender_with_nowhere_to_go_fights_on():
    game = table(2, "Belgae", {"Devon": "Belgae 1", "Cornwall": "Welsh 1"})
    assert game.play("1 from Devon to Cornwall", "5 1  6 1", Green="retreat at once").forces("Welsh") == ""


def test_an_attacker_retreats_to_where_he_came_from():
    game = table(2, "Belgae", {"Kent": "Belgae 1", "Suffolk": "Welsh 1"})
    assert (
        game.play("1 from Kent to Suffolk\nretreat after 2 rounds", "1 1  1 1").forces("Belgae") == "Essex 1"
    )


def test_raiders_go_back_to_sea_and_other_invaders_cannot():
    game = table(4, "Saxons", {"English Channel": "Saxons 3", "Kent": "Romans 0 fort"})
    game.play("raid Kent with 2 from the Channel\nmove 1 from the Channel to Sussex", "51 1")
    assert (game.forces("Saxons"), game.forces("Romans")) == ("Sussex 1, English Channel 2", "")
    assert "cannot make this raid" in table(6, "Jutes", {"English Channel": "Jutes 1"}).refusal(
        "raid Kent with 1 from the Channel"
    )


def test_the_picts_raid_from_their_coasts():
    game = table(4, "Picts", {"Dunedin": "Picts 2", "York": "Romans 0 fort"}).play(
        "raid York with 2 from Dunedin", "51 1"
    )
    assert game.forces("Picts") == "Dunedin 2"


def test_the_danes_of_turn_11_score_and_must_go_back():
    game = table(11, "Danes", {"North Sea": "Danes 2"}).play(
        "1 from North Sea to York\n1 from North Sea to Mar"
    )
    assert (game.forces("Danes"), game.score("Danes")) == ("North Sea 2", 2)


def test_a_major_invasion_moves_and_fights_twice():
    game = table(1, None, {}).play("15 from Channel to Suffolk")
    assert (game.mover, game.game["half"]) == ("Romans", 1)
    assert game.play("15 from Suffolk to Bernicia").score("Romans") == 2


def test_subjects_score_half_count_as_roman_cannot_attack_and_are_freed():
    pieces = {"Cheshire": "Romans 2 fort", "Clwyd": "Welsh 1", "Gwynedd": "Welsh 1", "Powys": "Welsh 1"}
    game = table(3, "Romans", pieces).play(Green="Welsh: submit")
    assert game.score("Romans") == 1 + 0.5 + 1 + 0.5
    assert game.people("Welsh")["growth"] / 4 == 1
    assert "cannot attack Cheshire" in game.refusal("1 from Clwyd to Cheshire")
    assert "may pass through but not stop" in game.pass_to("Romans").refusal("1 from Cheshire to Clwyd")
    assert game.finish_turn().score("Welsh") == (1 + 2 + 2) / 2
    assert game.finish_turn().score("Romans") == 3 + 3 + 3 * 0.5
    assert (game.people("Welsh")["subject"], game.forces("Romans")) == (False, "")


@pytest.mark.parametrize(("nation", "most"), [("Welsh", 5), ("Brigantes", 3), ("Picts", 3)])
def test_who_may_submit(nation, most):
    player = {"Welsh": "Green", "Brigantes": "Red", "Picts": "Blue"}[nation]
    areas = ["Alban", "Mar", "Moray", "Skye", "Powys", "Gwent"]
    for count in (most, most + 1):
        game = table(2, "Romans", {"Kent": "Romans 1"} | dict.fromkeys(areas[:count], f"{nation} 1"))
        assert game.play(**{player: "submit"}).people(nation)["subject"] == (count == most)


def test_up_to_eight_romano_british_replace_the_forts():
    areas = ["Kent", "Essex", "Sussex", "Wessex", "York", "March", "Hwicce", "Avalon", "Powys"]
    game = table(6, None, dict.fromkeys(areas, "Romans 1 fort"))
    assert "one army replaces each Roman fort" in game.refusal("place 1 in Norfolk")
    forces = game.play("place 1 in Powys").forces("Romano-British")
    assert (forces.count("1"), "Powys" in forces, "fort" in forces) == (8, True, False)


def test_the_romano_british_score_for_a_former_subject_who_attacked_them():
    game = table(6, "Welsh", {"Powys": "Welsh 2", "March": "Romano-British 2"})
    game.people("Welsh")["was_subject"] = True
    game.play("1 from Powys to March", "1 51").pass_to("Romano-British")
    game.play("place 2 cavalry in March\n2 from March to Powys", "61 1")
    assert game.score("Romano-British") == 1


def test_a_bretwalda_needs_a_majority_of_the_english_areas():
    pieces = {"Kent": "Jutes 1", "Essex": "Saxons 1", "Sussex": "Saxons 1", "York": "Angles 1"}
    assert table(9, "Angles", pieces).play().score("Saxons") == 0
    assert table(9, "Angles", pieces).play(Green="vote for the Saxons").score("Saxons") == 2
    assert table(8, "Angles", pieces).play(Green="vote for the Saxons").score("Saxons") == 0


@pytest.mark.parametrize(("saxons", "angles", "points"), [(4, 2, 4), (4, 3, 0), (3, 1, 0)])
def test_a_king_has_four_english_areas_and_twice_any_other(saxons, angles, points):
    pieces = dict.fromkeys(["Kent", "Essex", "Sussex", "Wessex"][:saxons], "Saxons 1")
    game = table(
        12, "Angles", pieces | dict.fromkeys(["York", "March", "Lothian"][:angles], "Angles 1")
    ).play()
    assert (game.score("Saxons"), game.people("Saxons")["growth"] / 4) == (points, 3 if points else 0)


def test_a_leader_leaves_at_his_nations_next_turn_but_not_on_turn_16():
    assert table(14, None, {"Kent": "Saxons 1 Edgar"}).pass_to("Saxons").forces("Saxons") == "Kent 1"
    assert table(16, None, {"Kent": "Saxons 1 Harold"}).forces("Saxons") == "Kent 1+Harold"


def test_the_levies_of_turn_16_need_their_leaders():
    pieces = {"Essex": "Normans 1 William", "Kent": "Normans 1", "York": "Norwegians 1 Harald Hardrada"}
    pieces |= {"Downlands": "Saxons 1 Harold", "Pennines": "Saxons 1", "Lindsey": "Saxons 1"}
    game = table(16, None, pieces)
    assert game.forces("Norwegians").endswith("North Sea 1")
    assert game.pass_to("Saxons").game["due"]["host"] == [1, 0]
    assert game.pass_to("Normans").forces("Normans").endswith("English Channel 1")
    assert table(16, None, {"Essex": "Normans 1"}).forces("Normans") == "Essex 1"


def test_harolds_death_pays_the_normans_and_brings_three_more_armies():
    game = table(15, "Normans", {"Sussex": "Normans 1 William", "Kent": "Saxons 1 Harold"})
    game.play("1 from Sussex to Kent", "4 1")
    assert game.score("Normans") == 3 + 3 + 2
    assert game.pass_to("Normans", 16).forces("Normans") == "Kent 1+William, English Channel 3"


def test_occupying_pays_once_for_each_area():
    game = table(8, "Welsh", {"March": "Welsh 1"}).play("1 from March to York")
    assert game.pass_to("Welsh", 9).play().score("Welsh") == 6


@pytest.mark.parametrize(("turn", "mover", "points"), [(1, "Belgae", 3), (2, "Belgae", 1), (1, "Romans", 1)])
def test_the_best_line_of_a_card_pays_for_a_kill(turn, mover, points):
    game = table(turn, mover, {"Kent": "Belgae 1", "Essex": "Romans 1"})
    game.play(*(("1 from Kent to Essex", "6 1") if mover == "Belgae" else ("1 from Essex to Kent", "1 6")))
    assert game.score("Belgae") == points


def test_a_large_stack_can_retreat_as_a_body():
    game = table(
        2,
        "Belgae",
        {
            "Kent": "Belgae 5",
            "Devon": "Belgae 1",
            "Sussex": "Belgae 1",
            "Wessex": "Belgae 1",
            "Essex": "Welsh 1",
        },
    )
    assert "Kent 5" in game.play("5 from Kent to Essex\nretreat at once", "11111 1").forces("Belgae")
    game = table(2, "Belgae", {"Kent": "Belgae 1", "Essex": "Welsh 6", "Suffolk": "Welsh 1"})
    game.play("1 from Kent to Essex", "1 111111", Green="retreat to Suffolk at once")
    assert game.forces("Welsh") == "Suffolk 7"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("move 1 or 2 from Kent to Essex", "gives a choice"),
        ("retreat when outnumbered and down to 1", 'join them with "or"'),
        ("place all in Kent", "no new armies"),
    ],
)
def test_an_unclear_line_is_refused(line, why):
    assert why in table(2, "Belgae", {"Kent": "Belgae 3"}).refusal(line)


@pytest.mark.parametrize(
    ("line", "forces"),
    [
        ("move 1 from Kent to Essex and 1 from Kent to Sussex", {"Essex 1", "Sussex 1"}),
        ("move all Belgae from Kent to Essex, then to Suffolk", {"Suffolk 2"}),
    ],
)
def test_moves_as_people_run_them_together(line, forces):
    assert set(table(2, "Belgae", {"Kent": "Belgae 2"}).play(line).forces("Belgae").split(", ")) == forces


def test_a_retreat_for_both_sides_holds_for_both():
    game = table(2, "Belgae", {"Kent": "Belgae 1", "Essex": "Welsh 1", "Suffolk": "Welsh 1"})
    game.play("1 from Kent to Essex", "1 1", Green="retreat at once when attacking or when defending")
    assert game.forces("Belgae") == "Essex 1"
