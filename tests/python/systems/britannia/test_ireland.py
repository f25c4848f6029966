"""Each special rule of the add-on."""

import pytest

from britannia_table import BASE, IRELAND, Table, system_of

PROVINCES = ["Dublin", "Leinster", "Munster", "Meath", "Argialla", "Ulster"]
BRITTANY = (("brittany", True),)


def test_the_map():
    system = system_of(IRELAND)
    places = system.setting()["places"]
    names = [place["name"] for place in places]

    def links(name, kind):
        found = system.stated["places"][names.index(name)][kind]
        return " ".join(sorted(other.split()[0] for at, other in enumerate(names) if found >> at & 1))

    assert {
        name: (
            places[names.index(name)]["terrain"],
            *(links(name, kind) for kind in ("borders", "wide_straits", "waters")),
        )
        for name in [*PROVINCES, "Man", "Connaught"]
    } == {
        "Dublin": ("clear", "Leinster Meath", "Gwynedd Man", "Atlantic Irish"),
        "Leinster": ("highland", "Connaught Dublin Meath Munster", "Devon Dyfed Gwynedd", "Atlantic"),
        "Munster": ("highland", "Connaught Leinster", "Cornwall", "Atlantic"),
        "Meath": ("marsh", "Argialla Connaught Dublin Leinster Ulster", "", "Irish"),
        "Argialla": ("highland", "Connaught Meath Ulster", "Hebrides", "Irish"),
        "Ulster": ("highland", "Argialla Meath", "Dalriada Man", "Irish"),
        "Man": ("highland", "", "Cheshire Dublin Galloway Ulster", "Irish"),
        "Connaught": ("holding", "Argialla Leinster Meath Munster", "", ""),
    }


def test_the_new_nations_and_counters():
    base, ireland = (
        {n["name"]: n["armies"] for n in system_of(name).stated["nations"]} for name in (BASE, IRELAND)
    )
    base["Lagin"] = base.pop("Irish")
    more = {name: count - base.get(name, 0) for name, count in ireland.items() if count != base.get(name)}
    assert more == {
        "Ui Niall": 8,
        "Dal Cais": 7,
        "Scots": 2,
        "Angles": 2,
        "Lagin": 1,
        "Norsemen": 2,
        "Danes": 1,
        "Dubliners": 2,
        "Welsh": 2,
    }
    assert list(ireland)[7:12] == ["Lagin", "Ui Niall", "Scots", "Dal Cais", "Norsemen"]


def test_ireland_has_its_own_large_stack_and_man_shares_britains():
    game = Table(13, "Dubliners", {"Cumbria": "Dubliners 4", "Irish Sea": "Dubliners 5"})
    assert game.allows("4 from Irish Sea to Dublin")
    assert not game.allows("3 from Irish Sea to Man")


def test_overpopulation_is_counted_on_each_island():
    pieces = {"Dublin": "Lagin 3", "Man": "Lagin 3", "Dyfed": "Lagin 1", "Devon": "Lagin 1"}
    assert Table(2, "Lagin", pieces).play().forces("Lagin") == "Devon 1, Dyfed 1, Dublin 2, Man 3"


@pytest.mark.parametrize(
    ("nation", "sea", "may", "may_not"),
    [
        (
            "Scots",
            "Irish Sea",
            ["Galloway", "Caithness", "Orkneys", "Man", "Meath", "Munster"],
            ["Cumbria", "Moray"],
        ),
        ("Lagin", "Atlantic Ocean", ["Cumbria", "Cornwall", "Man", "Ulster"], ["Galloway", "Wessex"]),
    ],
)
def test_where_the_scots_and_lagin_land(nation, sea, may, may_not):
    game = Table(6, nation, {sea: f"{nation} 1"})
    assert [
        area
        for area in may + may_not
        if game.allows(f"1 from {sea} to {area} via {_via(sea, area)}".removesuffix(" via "))
    ] == may


def _via(sea, area):
    return {"Moray": "Icelandic Sea", "Wessex": "English Channel"}.get(area, "")


def test_the_scots_and_lagin_raid_from_ireland_and_never_raid_it():
    game = Table(4, "Scots", {"Ulster": "Scots 1", "Man": "Scots 1", "Irish Sea": "Scots 1"})
    assert game.allows("raid Man with 1 from Ulster")
    assert not game.allows("raid Galloway with 1 from Man")
    assert not game.allows("raid Dublin with 1 from Ulster")
    assert "may never raid Meath" in game.refusal("raid Meath with 1 from Irish Sea")
    assert game.allows("move 1 from Irish Sea to Meath")
    assert game.play("raid Galloway with 1 from Ulster").forces("Scots") == "Ulster 1, Man 1, Irish Sea 1"
    assert not Table(6, "Scots", {"Ulster": "Scots 1"}).allows("raid Galloway with 1 from Ulster")


def test_the_vikings_raid_ireland_and_others_need_boats_or_a_strait():
    assert (
        Table(12, "Norsemen", {"Irish Sea": "Norsemen 1"})
        .play("raid Dublin with 1 from Irish Sea")
        .score("Norsemen")
        == 1.5
    )
    assert Table(16, "Dubliners", {"Irish Sea": "Dubliners 1"}).allows("1 from Irish Sea to Man")
    assert not Table(11, "Saxons", {"Irish Sea": "Saxons 1"}).allows("1 from Irish Sea to Man")
    assert Table(10, "Saxons", {"Cheshire": "Saxons 1"}).allows("1 from Cheshire to Meath")


def test_an_irish_strait_takes_the_whole_move_even_with_a_leader():
    assert Table(11, "Saxons", {"Gwynedd": "Saxons 1 Egbert"}).allows("1 from Gwynedd to Dublin")
    assert "takes the whole move" in Table(11, "Saxons", {"Gwynedd": "Saxons 1 Egbert"}).refusal(
        "1 from Gwynedd to Meath"
    )
    assert not Table(11, "Saxons", {"Clwyd": "Saxons 1 Egbert"}).allows("1 from Clwyd to Dublin")


def test_only_an_attacker_retreats_across_an_irish_strait():
    game = Table(2, "Lagin", {"Dublin": "Lagin 1", "Man": "Welsh 1", "Cheshire": "Welsh 1"})
    game.play("1 from Dublin to Man\nretreat at once", "1 1", Green="retreat at once")
    assert (game.forces("Lagin"), "Man 1" in game.forces("Welsh")) == ("Dublin 1", True)


def test_man_gives_boats_in_two_seas_from_turn_12():
    pieces = {"Man": "Welsh 1", "Devon": "Welsh 1"}
    assert not Table(11, "Welsh", pieces).allows("1 from Man to Skye")
    assert Table(12, "Welsh", pieces).allows("1 from Man to Skye")
    assert Table(12, "Welsh", pieces).allows("1 from Devon to Munster")
    assert not Table(12, "Welsh", pieces).allows("1 from Devon to Kent")
    assert not Table(12, "Welsh", {"Devon": "Welsh 1"}).allows("1 from Devon to Munster")


def test_man_counts_for_no_title():
    pieces = dict.fromkeys(["Man", "Kent", "Essex", "York"], "Saxons 1") | dict.fromkeys(
        ["Dublin", "Meath"], "Lagin 1"
    )
    assert Table(12, "Saxons", pieces).play().score("Saxons") == 0
    assert Table(12, None, dict.fromkeys(["Man", "Dublin", "Meath"], "Lagin 1")).score("Lagin") == 0


@pytest.mark.parametrize(
    ("nation", "turn", "allowed"),
    [
        ("Ui Niall", 6, True),
        ("Ui Niall", 10, True),
        ("Ui Niall", 11, False),
        ("Dal Cais", 14, True),
        ("Dal Cais", 16, True),
        ("Lagin", 8, False),
        ("Scots", 14, False),
    ],
)
def test_who_may_enter_connaught(nation, turn, allowed):
    assert Table(turn, nation, {"Meath": f"{nation} 1"}).allows("1 from Meath to Connaught") == allowed


def test_entering_connaught_ends_a_move_and_a_leader_goes_on_from_it():
    game = Table(6, "Ui Niall", {"Argialla": "Ui Niall 1 Niall"})
    assert "entering Connaught ends a move" in game.refusal("1 from Argialla to Munster via Connaught")
    game = Table(6, "Ui Niall", {"Connaught": "Ui Niall 2 Niall"})
    assert game.allows("1 from Connaught to Dublin with Niall")
    assert not game.allows("1 from Connaught to Dublin")


@pytest.mark.parametrize(
    ("turn", "attacker", "escapes"), [(10, "Lagin", True), (10, "Scots", False), (9, "Scots", True)]
)
def test_the_ui_niall_retreat_to_connaught_until_they_have_moved_in_turn_10(turn, attacker, escapes):
    game = Table(turn, attacker, {"Leinster": f"{attacker} 1", "Munster": "Ui Niall 1"})
    game.play("1 from Leinster to Munster", "1 1" if escapes else "1 1  6 1", Blue="retreat at once")
    assert game.forces("Ui Niall") == "Connaught 1" * escapes


def test_connaught_is_shared_in_peace_with_no_limits():
    game = Table(14, None, {"Connaught": "Ui Niall 8"}).finish_turn()
    assert (game.forces("Ui Niall"), game.forces("Dal Cais")) == ("Connaught 8", "Connaught 6+Brian Boru")


@pytest.mark.parametrize(
    ("nation", "turn", "growth"), [("Ui Niall", 10, 1), ("Ui Niall", 11, 0.5), ("Dal Cais", 16, 1)]
)
def test_connaught_counts_as_a_highland_for_growth(nation, turn, growth):
    assert Table(turn, None, {"Meath": f"{nation} 1"}).people(nation)["growth"] / 4 == growth


def test_an_eliminated_nation_has_no_estates():
    assert Table(9, None, {"York": "Angles 1"}).people("Ui Niall")["growth"] == 0


def test_the_ui_niall_on_turn_6_and_the_dal_cais_in_their_first_half_ignore_overpopulation():
    order = "4 from Connaught to Meath"
    assert (
        Table(6, "Ui Niall", {"Connaught": "Ui Niall 5"}).play(order).forces("Ui Niall").startswith("Meath 4")
    )
    assert (
        Table(7, "Ui Niall", {"Connaught": "Ui Niall 5"}).play(order).forces("Ui Niall").startswith("Meath 2")
    )
    assert not Table(6, "Ui Niall", {"Connaught": "Ui Niall 5"}).allows("5 from Connaught to Meath")
    game = Table(14, "Dal Cais", {"Connaught": "Dal Cais 4"})
    assert game.play(order).forces("Dal Cais") == "Meath 4"
    assert game.play().forces("Dal Cais") == "Meath 2"


def test_the_second_half_of_the_scots_invasion_stays_in_scotland():
    game = Table(7, "Scots", {"Ulster": "Scots 2"})
    assert game.allows("1 from Ulster to Meath")
    assert game.play().allows("1 from Ulster to Dalriada")
    assert "cannot go to Meath" in game.refusal("1 from Ulster to Meath")


def test_kenneth_needs_dalriada_and_starts_in_britain():
    assert Table(11, None, {"Skye": "Scots 1"}).game["due"]["leader"] == -1
    game = Table(11, None, dict.fromkeys(["Dalriada", "Ulster", "Man"], "Scots 1"))
    assert "may not start in Man" in game.refusal("place Kenneth in Man")
    assert "may not start in Ulster" in game.refusal("place Kenneth in Ulster")
    assert "Ulster 2+Kenneth" in game.play("place Kenneth in Dalriada\n1 from Dalriada to Ulster").forces(
        "Scots"
    )


@pytest.mark.parametrize(("turn", "points"), [(9, 0), (10, 1), (12, 1), (13, 2), (16, 2)])
def test_the_high_king_scores_as_a_turn_opens_and_dublin_breaks_a_tie(turn, points):
    game = Table(
        turn, None, dict.fromkeys(PROVINCES[:3], "Lagin 1") | dict.fromkeys(PROVINCES[3:], "Scots 1")
    )
    assert (game.score("Lagin"), game.score("Scots"), game.game["due"]["host"]) == (points, 0, [0, 0])


def test_only_the_gaels_can_be_high_king():
    game = Table(11, None, dict.fromkeys(PROVINCES[:3], "Welsh 1") | dict.fromkeys(PROVINCES[3:], "Scots 1"))
    assert (game.score("Welsh"), game.score("Scots")) == (0, 1)


@pytest.mark.parametrize(("leader", "crown"), [(" Brian Boru", 2), ("", 0)])
def test_brian_is_high_king_at_the_end_of_his_turn_and_his_land_counts_at_the_end_of_all(leader, crown):
    game = Table(
        14,
        "Dal Cais",
        {
            "Munster": f"Dal Cais 1{leader}",
            "Leinster": "Dal Cais 1",
            "Meath": "Dal Cais 2",
            "Dublin": "Lagin 1",
        },
    )
    game.play("1 from Meath to Dublin", "5 1").play()
    assert game.score("Dal Cais") == 1 + crown
    assert (
        game.finish_turn().score("Dal Cais") == 1 + crown + (3 + 2 + 2 + 1) + 2
    )  # And High King as turn 15 opens.


@pytest.mark.parametrize(
    ("nation", "turn", "points"),
    [("Lagin", 15, 2), ("Norsemen", 14, 4 + 1.5 + 0.5), ("Dubliners", 14, 4), ("Dubliners", 15, 0)],
)
def test_the_price_on_brians_head(nation, turn, points):
    game = Table(turn, nation, {"Meath": f"{nation} 2", "Dublin": "Dal Cais 1 Brian Boru"})
    assert game.play("1 from Meath to Dublin", "5 1").score(nation) == points


@pytest.mark.parametrize(
    ("nation", "turns", "points"),
    [
        ("Welsh", [4, 7, 10, 13, 16], [0, 0, 0, 0, 0, 0, 0.5]),
        ("Brigantes", [4, 7, 10, 13, 16], [0, 0, 0, 0, 0, 0, 1]),
        ("Picts", [4, 7, 10, 13, 16], [0, 0, 0, 0, 0, 0, 1]),
        ("Lagin", [4, 7], [2, 2, 2, 1, 1, 1, 0]),
        ("Lagin", [10, 13], [1, 1, 1, 1, 1, 1, 0]),
        ("Lagin", [16], [1, 1, 1, 1, 1, 1, 1]),
        ("Ui Niall", [7], [2, 1, 1, 4, 2, 1, 0]),
        ("Ui Niall", [10, 13, 16], [1, 1, 1, 2, 1, 1, 0]),
        ("Scots", [4, 7], [1, 1, 1, 2, 2, 2, 1]),
        ("Scots", [10, 13, 16], [1, 1, 1, 1, 1, 1, 0]),
        ("Dal Cais", [14], [3, 2, 2, 1, 0, 0, 0]),
        ("Dal Cais", [16], [1, 1, 1, 1, 1, 1, 0]),
        ("Norsemen", [13], [3, 1, 1, 0, 0, 0, 2]),
        ("Dubliners", [13, 16], [3, 1, 1, 0, 0, 0, 2.5]),
        ("Angles", [7], [0, 0, 0, 0, 0, 0, 1]),
        ("Saxons", [7, 16], [0, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_the_added_points(nation, turns, points):
    areas = [*PROVINCES, "Man"]
    for turn in turns:
        game = Table(turn, "Normans", dict.fromkeys(areas, f"{nation} 1")).play()
        paid = {
            game.places[e["at"]]: e["quarters"] / 4
            for e in game.events
            if e["type"] == "scored" and e["deed"] == 0
        }
        assert [paid.get(area, 0) for area in areas] == points


@pytest.mark.parametrize(("die", "bonus"), [("3", 4), ("4", 0)])
def test_brittany_pays_for_each_army_and_rolls_on_turn_7(die, bonus):
    pieces = {"Devon": "Welsh 2", "Cornwall": "Welsh 2", "Powys": "Welsh 1"}
    game = Table(6, None, pieces, changes=BRITTANY)
    assert "at most 2 armies a turn" in game.refusal(
        "send 2 from Devon to Brittany\nsend 1 from Cornwall to Brittany"
    )
    assert "use Cornwall or Devon" in game.refusal("send 1 from Powys to Brittany")
    game.play("send 2 from Devon to Brittany").pass_to("Welsh").play("send 1 from Cornwall to Brittany", die)
    assert game.score("Welsh") == 3 + bonus


@pytest.mark.parametrize(
    ("turn", "changes", "allowed"),
    [(4, BRITTANY, False), (5, BRITTANY, True), (8, BRITTANY, False), (5, (), False)],
)
def test_brittany_is_an_option_on_turns_5_to_7(turn, changes, allowed):
    game = Table(turn, None, {"Devon": "Welsh 1"}, changes=changes).pass_to("Welsh")
    assert game.allows("send 1 from Devon to Brittany") == allowed


def test_subject_welsh_score_a_whole_point_for_an_army_in_brittany():
    game = Table(
        5, None, {"Devon": "Welsh 2", "Powys": "Welsh 1", "Kent": "Jutes 1"}, changes=BRITTANY
    ).pass_to("Welsh")
    game.people("Welsh")["subject"] = True
    assert game.play("send 1 from Devon to Brittany").score("Welsh") == 1
