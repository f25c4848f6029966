"""Each line of the turn record chart, as the rules play it on a board where nobody fights."""

# ruff: noqa: E501 - a turn of the chart reads best on one line

import pytest

import aleator
from aleator._systems.britannia.board import Board
from britannia_table import BASE, IRELAND, Table, system_of

EARLY = "Picts, Caledonians, Lagin, Scots, Jutes, Saxons, Angles"
LATE = "Norsemen, Dubliners, Danes"
RAIDERS = "Romans 10 English, Lagin {} Atlantic R, Scots 1 Irish R, Jutes 2 English R, Saxons 3 English R, Angles 3 Frisian R"

# Arrivals (R may raid), leaders, major invasions, Boats, and what is counted.
CHART = {
    1: ("Romans 15 English", "", "Romans", "", ""),
    2: ("", "", "", "", ""),
    3: ("", "", "", "", ""),
    4: (RAIDERS.format(2), "", "", EARLY, "all"),
    5: (RAIDERS.format(1), "Cunedda", "", EARLY, "limes"),
    6: ("Lagin 1 Atlantic, Ui Niall 4 Connaught, Scots 2 Irish, Jutes 1 English, Saxons 8 Frisian, Angles 3 North", "Niall, Hengest", "Saxons", EARLY, ""),
    7: ("Romano-British 2c, Lagin 1 Atlantic, Ui Niall 2 Connaught, Scots 3 Irish, Saxons 4 Frisian, Angles 8 North", "Arthur, Urien", "Scots, Angles", "Scots, Jutes, Saxons, Angles", "all"),
    8: ("Lagin 1 Atlantic, Ui Niall 2 Connaught, Scots 1 Irish, Angles 2 North", "", "", "Scots, Jutes, Saxons, Angles", ""),
    9: ("", "Oswiu", "", "Saxons, Angles", ""),
    10: ("", "Offa", "", "Saxons, Angles", "all"),
    11: ("Norsemen 6 Icelandic, Danes 4 North R, Danes 4 Frisian R", "Kenneth, Egbert", "Norsemen", "Norsemen, Danes", ""),
    12: ("Norsemen 4 Irish R, Norsemen 2 Atlantic R, Dubliners 4 Irish R, Danes 6 North", "Brothers, Alfred", "Danes", LATE, ""),
    13: ("Dubliners 5 Irish, Danes 2 North", "Edgar", "Dubliners", LATE, "all"),
    14: ("Dal Cais 6 Connaught, Dubliners 2 Irish, Danes 6 Frisian", "Brian Boru, Canute", "Dal Cais", LATE, ""),
    15: ("Norwegians 10 North, Normans 6 4c English", "Harald Hardrada, Harold, William", "Norwegians, Normans", "Danes, Norwegians", ""),
    16: ("", "", "", "", "all"),
}  # fmt: skip

UNDONE = {
    3: {0: "Irish 1 Atlantic R"},
    5: {1: "Brigante Leader"},
    6: {0: "Irish 1 Atlantic, Scots 2 Irish, Jutes 1 English, Saxons 8 Frisian, Angles 3 North", 1: "Hengest"},
    7: {0: "Romano-British 2c, Irish 1 Atlantic, Scots 3 Irish, Saxons 4 Frisian, Angles 8 North", 1: "Arthur, Brigante Leader, Fergus"},
    8: {0: "Irish 1 Atlantic, Scots 1 Irish, Angles 1 North", 3: "Jutes, Saxons, Angles"},
    9: {0: "Irish 1 Atlantic"},
    11: {1: "Egbert"},
    12: {0: "Norsemen 4 Irish R, Norsemen 2 Atlantic R, Dubliners 2 Irish R, Danes 6 North"},
    14: {0: "Dubliners 2 Irish, Danes 6 Frisian", 1: "Canute", 2: ""},
}  # fmt: skip

HOMES = {"Lothian": "Romano-British 1", "Galloway": "Brigantes 1", "Dalriada": "Scots 1", "Essex": "Saxons 1"}
HOMES |= {"Bernicia": "Angles 1", "North Mercia": "Angles 1", "Alban": "Picts 1", "Kent": "Romans 0 fort"}


def played(turn, scenario):
    game = Table(turn, None, HOMES, scenario).finish_turn()
    last = max(at for at, event in enumerate(game.events) if event["type"] == "opened")
    events = game.events[: last or None]
    entries = game.system.stated["chart"][turn - 1]

    def arrival(event):
        parts = [game.nations[event["nation"]], event["armies"], event["cavalry"] and f"{event['cavalry']}c"]
        parts += [
            event["at"] >= 0 and game.places[event["at"]].split()[0],
            entries[event["nation"]]["raid"] != "no" and "R",
        ]
        return " ".join(map(str, filter(None, parts)))

    counted = {game.nations[e["nation"]] for e in events if e["type"] == "scored" and e["deed"] == 0}
    return (
        ", ".join(arrival(e) for e in events if e["type"] == "arrived"),
        ", ".join(game.setting["leaders"][e["leader"]] for e in events if e["type"] == "leader"),
        ", ".join(game.nations[e["nation"]] for e in events if e["type"] == "phase" and e["half"]),
        ", ".join(name for name, entry in zip(game.nations, entries, strict=True) if entry.get("boats")),
        "limes"
        if counted == {"Romans"}
        else "all"
        if {"Picts", "Saxons", "Angles", "Scots"} <= counted
        else "".join(counted),
    )


@pytest.mark.parametrize("turn", CHART)
def test_a_line_of_the_add_ons_chart(turn):
    assert played(turn, IRELAND) == CHART[turn]


@pytest.mark.parametrize("turn", CHART)
def test_the_base_chart_has_the_add_ons_changes_undone(turn):
    expected = [
        UNDONE.get(turn, {}).get(at, cell.replace("Lagin", "Irish")) for at, cell in enumerate(CHART[turn])
    ]
    assert list(played(turn, BASE)) == expected


def test_who_starts_on_the_board():
    system = system_of(IRELAND)
    board = Board(system.setting(), aleator.resolve(IRELAND, seed=1).to_dict()["states"][0])
    counts = {board.nation(n): len(list(board.stacks(n))) for n in range(19) if board.forces(n)}
    assert counts == {
        "Belgae": 10,
        "Welsh": 10,
        "Brigantes": 9,
        "Picts": 6,
        "Caledonians": 3,
        "Lagin": 3,
        "Scots": 3,
    }
    assert board.forces(9) == "Argialla 1, Ulster 1, Meath 1"


def test_the_romans_are_topped_up_to_ten_and_score_for_conquest_until_turn_3():
    assert Table(4, None, {"York": "Romans 7 fort"}).forces("Romans") == "York 7+fort, English Channel 3"
    assert Table(5, None, {"York": "Romans 11 fort"}).forces("Romans") == "York 11+fort"
    assert [Table(turn, "Romans", {"Mar": "Romans 1"}).play().score("Romans") for turn in (3, 4)] == [2, 0]


def test_oswiu_and_offa_need_their_kingdoms():
    for turn in (9, 10):
        assert Table(turn, None, {"York": "Angles 1"}).pass_to("Angles").game["due"]["leader"] == -1


def test_the_danes_count_turn_12_by_the_end_of_their_own_turn():
    game = (
        Table(12, "Danes", {"North Sea": "Danes 1", "Kent": "Jutes 1"})
        .play("1 from North Sea to York")
        .play()
    )
    assert (game.mover, game.score("Danes")) == ("Jutes", 4)


def test_the_danes_score_nothing_for_what_they_leave_in_the_second_half_of_turn_12():
    game = Table(12, "Danes", {"North Sea": "Danes 1", "Kent": "Jutes 1"}).play("1 from North Sea to York")
    assert game.play("1 from York to Lindsey").score("Danes") == 2


def test_a_running_game_takes_the_mended_card_unless_the_danes_have_begun_to_count():
    first = (("engine", 1), ("cards.Danes.occupy_12.hold", None), ("cards.Danes.occupy_12.occupy", 12))
    game = Table(12, "Danes", {"North Sea": "Danes 1"}, changes=first)
    mended = game.system._scenario.set({"engine": None, **game.system.mended_data(game.game)})
    assert mended == aleator.load("britannia-ireland")
    assert game.system.mended_data(game.play("1 from North Sea to York").game) == {}


def test_canute_leaves_with_four_armies():
    game = Table(14, None, {"York": "Danes 2"}).pass_to("Danes").play("disband 1 in York")
    assert game.forces("Danes") == "York 1, Frisian Sea 3"


def test_the_turns_of_the_english_titles():
    pieces = dict.fromkeys(["Kent", "Essex", "Sussex", "Wessex"], "Jutes 1")
    crowns = [
        [e["deed"] for e in Table(turn, "Normans", pieces).play().events if e["type"] == "crowned"]
        for turn in range(8, 17)
    ]
    assert crowns == [[], *[[5]] * 3, *[[6]] * 5]
