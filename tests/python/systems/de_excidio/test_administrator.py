"""The administrator's round, through typed orders."""

import shutil
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import aleator
from aleator import campaign
from helpers import DATA


def test_the_sources_cipher_is_deciphered_once_both_halves_have_come(forum):
    game = forum()
    text = game.send("1: cipher 7 -4 0 4 5; 2: stay; 3: stay; 4: stay")
    assert "waits for marches from Saxons 1 (Hengist)." in text
    assert "7 -4" not in text + game.report("Britons")
    assert "move 5 cannot be read" in game.refusal("1: key -3 10 0 2")
    assert "deciphered, this is 4 6 0 6 5, and move 5 (5) is no direction" in game.refusal(
        "1: key -3 10 0 2 0"
    )
    assert "which make 4 6 0 6 4." in game.send("Hengist: key -3 10 0 2 -1")
    assert game.army(1)["path"] == [103, 203, 204, 205, 306]


@pytest.mark.parametrize(
    "message",
    [
        "1: 4 2\n2: 0\n3: 10\n4: stay",
        "Round 1 orders\n[b]Hengist:[/b] 4  2\nHorsa 0\nArmy 3 10\nBritons 4: hold.",
        "Saxons 1:\n4 2\n\n- Player 2 - stay\n#3: move 10\npass",
        "1: -3 1 key 7 1\nBritons 3 : 10 # to the front\nSaxon 2: no orders\n4 stay",
    ],
)
def test_one_pasted_message_holds_everyones_orders(forum, tmp_path, message):
    game = forum()
    (tmp_path / "pasted.txt").write_text(message)
    armies = campaign.turn(game.folder, tmp_path / "pasted.txt").to_dict()["state"]["game"]["armies"]
    assert [army["hex"] for army in armies] == [303, 106, 1103, 1206]


def test_every_bad_order_is_refused_at_once_with_its_move_and_a_mend(forum):
    text = forum().refusal(
        "1: 4 2 4 2 4 2; 2: 4 4 4 4 4 6; 3: 12 10 10 10; 4: 8,8; 5: 2; 2 4; 4: 8 nord; round 2",
        Saxons="3: retreat; 1: transfer 1 Warband to 3; 1: always 2 4; stand-in; Horsa: hire 2 Warbend",
    )
    for words in (
        "move 6 (2) costs 2 MP, which makes 14 of the 12 allowed; end the order before it, at 0603",
        "move 6 (6) leads into the sea at 0609; from 0608 the army can go 12, 2, 8, 10, or 0",
        "move 4 (10) leads onto an impassable peak at 0901",
        'move 1 ("8,8") is not a number; put only blanks between them: 8 8',
        'there is no army "5"; use its number: 1-2 for the Saxons, 3-4 for the Britons',
        "it is not clear whose order this is",
        'move 2 ("nord") is not a number',
        "this is round 1",
        '"3" is not of this faction',
        "only to another army of the same faction",
        "cannot be a standing order",
        "only the administrator",
        'did you mean "Warband"?',
    ):
        assert words in text


def test_pools_and_starting_points_are_picked_before_the_first_march(forum):
    game = forum()
    assert "drop 38 FP" in game.refusal("1: pool 26 Warband")
    assert "only one army" in game.refusal("1: start at Southwick; 2: start 0109")
    assert "no starting point of the Saxons" in game.refusal("1: start at Caer Un")
    assert "pick 1577 to 1600 FP" in game.refusal("1: pool 24 Warband, 2 Slingers")
    game.send(Saxons="1: start at middlewick; pool 24x Warbands, Slingers x3")
    assert [game.army(1)["hex"], game.army(2)["hex"]] == [106, 103]
    assert "24 Warband, 3 Slingers" in game.report("Saxons")
    assert "24 Warband" not in game.report("Britons") + game.report(None)
    game.send("pass")
    assert game.last.turn == 1
    assert "before the first march" in game.refusal("1: start at Southwick")


def test_a_round_stops_for_retreats_then_results_then_choices(forum):
    game = forum()
    text = game.meet()
    assert "Saxons 1 (Hengist) can fight (the default), or retreat to" in text
    assert "marches are over" in game.refusal("2: 4")
    assert "in no engagement" in game.refusal("2: retreat")
    assert "it can go to" in game.refusal("1: retreat to 0505")
    assert "waits for its retreats" in game.refusal("result 1 v 3: 1 won, 10% 45%")

    text = game.send("all: fight")
    assert "3 v 1 (battle 1) at 0503 (Watch): map type Hilly" in text
    assert "Saxons 1 (Hengist): 1,220 FP (+20 support); up to 1 mercenary unit" in text
    assert "Britons 3: 1,200 FP; no mercenaries" in text
    assert "own list" in game.refusal("1: hire 1 Warband")
    assert "mines allow 1" in game.refusal("1: hire 2")
    assert "hires 1 Celtic Chariots" in game.send("1: hire a Celtic Chariot against 3")
    assert "use one of: 3 v 1" in game.refusal("result 1 v 4: 1 won, 10% 45%")
    assert "0% to 100%" in game.refusal("result 1 v 3: 1 won, 10% 450%")
    assert "casualties in the order named" in game.refusal("result 1 v 3: 1 won")

    text = game.send("result 1 v 3: Hengist won, 25% 45%")
    assert "must fall back to 1203 (Caer Un), 1206 (Caer Dau) or 1209 (Caer Tri)" in text
    assert game.game["scores"] == [3, -1]
    text = game.send("3: fall back to Caer Tri")
    assert "Saxons 1 (Hengist) has 25 FP of depletion, and can postpone, or remove from Slingers (24)" in text
    assert "cannot be postponed" in game.refusal("3: postpone")
    game.send("1: postpone; 3: remove 1 Slingers")
    assert game.last.turn == 2
    assert [game.army(number)["pool"]["depletion"] for number in (1, 3)] == [25, 21]
    assert game.army(3)["hex"] == 1209


@pytest.mark.parametrize(
    ("line", "winner", "casualties"),
    [
        ("result 3 v 1: 3 won, 10% 45%", "attacker", [10, 45]),
        ("Result 1 vs. 3: Britons win 45-10", "attacker", [10, 45]),
        ("result Hengist v Britons 3: 3 lost (5% / 41%)", "defender", [41, 5]),
        ("result 1v3: draw, 20 %, 30 %", "draw", [30, 20]),
    ],
)
def test_casualties_are_read_in_the_order_that_the_armies_are_named(forum, line, winner, casualties):
    game = forum()
    game.meet("all: fight")
    game.send(line)
    assert game.game["engagements"][0]["verdict"] == {"winner": winner, "casualties": casualties}


def test_standing_orders_spare_the_waits_and_last_until_cancelled(forum):
    game = forum()
    game.meet("all: always fight; all: always fall back; all: always postpone")
    game.send("result 1 v 3: 1 won, 25% 45%")
    assert game.last.turn == 2
    assert game.army(3)["hex"] == 1203
    assert game.army(3)["pool"]["lost"] == [0, 0, 1, 0, 0]
    assert "always postpone" in game.report("Britons")
    game.send(Britons="cancel")
    assert "always" not in game.report("Britons")


def test_an_order_sent_ahead_is_dropped_if_events_overtake_it(forum):
    game = forum()
    game.meet("1: retreat to 0909")
    assert game.game["phase"] == "retreats"
    assert "it can go to" in game.report("Saxons")
    assert "0909" not in game.report(None)
    game.send("1: retreat; 3: fight")
    assert (game.last.turn, game.game["scores"]) == (2, [-1, 1])


def test_units_are_transferred_and_reinstated(forum):
    game = forum()
    game.meet("all: always fight")
    game.send("result 1 v 3: 1 won, 0% 24%; 3: fall back to Caer Dau; pass")
    game.send("pass")
    game.send("pass")
    assert "can reinstate lost units or nothing; the default is 1 Slingers" in game.send("pass")
    assert "has lost 0 Brythonic Foot" in game.refusal("3: reinstate 1 Brythonic Foot")
    text = game.send("3: reinstate 1 Slingers; 1: transfer 1 Slingers to Horsa; 2: send 1 Slingers to 1")
    assert "Britons 3 reinstates 1 Slingers." in text
    assert "On the way from Saxons 2 (Horsa): 1 Slingers." in game.report("Saxons")
    assert "Saxons 2 (Horsa) receives 1 Slingers from Saxons 1 (Hengist)." in game.send("pass")


def test_a_transfer_may_take_a_pool_past_its_limit(forum):
    game = forum()
    assert "Saxons 1 (Hengist) sends 2 Warband to Saxons 2 (Horsa)." in game.send(
        "1: transfer 2 Warband to 2; pass"
    )
    assert "Saxons 2 (Horsa) receives 2 Warband from Saxons 1 (Hengist)." in game.send("pass")


def test_a_transfer_that_overfills_a_pool_may_not_end_the_campaign(forum):
    game = forum()
    assert "a transfer that ends the campaign may not" in game.send("1: transfer 7 Warband to 2; pass")
    assert not game.last.finished


def test_the_stand_in_fights_only_when_called_and_is_labelled_and_verifiable(forum):
    game = forum({"rules.stand_in": "table"})
    assert "no engagement is waiting" in game.refusal("stand-in; pass")
    game.meet("all: fight")
    game.send("pass")
    assert game.game["phase"] == "results"
    commitment = game.last.to_dict()["commitment"]
    assert "[stand-in: table]" in game.send("stand-in")
    (post,) = game.folder.glob("*/result/battles/battle-1.txt")
    battle = aleator.verify(post, commitment=commitment).report.to_dict()
    lost = [battle["sides"][side]["percent_lost"] for side in ("attacker", "defender")]
    assert game.game["engagements"][0]["verdict"] == {"winner": battle["winner"], "casualties": lost}


def test_the_computer_can_play_one_army_or_the_whole_campaign(forum):
    game = forum()
    assert "Britons 4 [the computer]" in game.send("4: computer; pass")
    while not game.last.finished:
        text = game.send(auto=True)
    assert "which ends the campaign" in text
    assert game.last.to_dict()["winners"]


WORDS = """1 3 1: 3: all: Saxons Hengist 2 12 -4 0 key cipher always fight retreat to fall back 0503 Watch
hire against remove reinstate postpone transfer Warband pool start result v won draw 10% stand-in pass computer cancel , :
; ²"""


def test_any_words_are_played_or_refused(forum):
    games = [forum() for _ in range(3)]
    games[1].meet()
    games[2].meet("all: fight")

    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    @given(
        st.sampled_from(games),
        st.sampled_from(["", "1: ", "all: "]),
        st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=6),
    )
    def play(game, address, words):
        try:
            told = str(campaign.turn(game.folder, {"gm": address + " ".join(words)}, dry_run=True))
        except aleator.ScenarioError as error:
            told = str(error)
        assert "dry run" in told or "cannot be carried out" in told or "no orders" in told

    play()


def test_a_folder_of_format_1_can_be_played_on_and_drawn(tmp_path):
    folder = shutil.copytree(DATA / "format-1" / "de-excidio", tmp_path / "forum")
    report = campaign.turn(folder, {"gm": "result 1 v 3: 1 won, 25% 45%\npass"}, set={"name": "<b>$x^$"})
    assert report.turn == 2
    assert report.to_dict()["state"]["game"]["scores"] == [3, -1]
    assert (folder / "turn-002.2" / "result" / "map.png").read_bytes().startswith(b"\x89PNG")
    assert ElementTree.fromstring(report.to_svg()).tag.endswith("svg")


@pytest.mark.parametrize("heading", ["Horsa:", "Saxons:"])
def test_a_pass_under_a_heading_speaks_only_for_it(forum, heading):
    game = forum()
    assert "waits for marches from Britons 3" in game.send(f"1: 4 2; {heading}; no orders")
    assert game.last.turn == 0


def test_the_administrator_may_paste_numbered_lines_and_faction_headings(forum):
    game = forum()
    game.send("Saxons: always fight; 1: 4 2; 2) 2 2; 3. stay; Army 4 0 0")
    assert (game.last.turn, game.army(1)["hex"], game.army(2)["hex"]) == (1, 303, 305)


def test_moves_are_never_read_as_part_of_an_armys_number(tmp_path, forum):
    campaign.new("de-excidio", tmp_path / "war", set={"players": 12})
    orders = campaign.turn(tmp_path / "war", {"gm": "Player 1 0 0"}).to_dict()["state"]["orders"]
    assert [army + 1 for army, page in enumerate(orders) if page] == [1]


def test_choosing_a_free_starting_point_moves_no_other_army(forum):
    game = forum()
    game.send("1: start at Southwick")
    assert [game.army(1)["hex"], game.army(2)["hex"]] == [109, 106]


def test_another_factions_starting_point_is_refused_when_all_are_taken(tmp_path, forum):
    campaign.new(
        "de-excidio", tmp_path / "war", set={"players": 10, "factions": "Anglo-Saxons, Romano-Britons"}
    )
    with pytest.raises(aleator.ScenarioError, match="no starting point of the Anglo-Saxons"):
        campaign.turn(tmp_path / "war", {"gm": "1: start at Venonis"})


def test_half_a_cipher_and_a_repeated_removal_are_never_dropped_in_silence(forum):
    assert "only its cipher" in forum().send("1: cipher 7 -4 0 4 5; pass")
    assert "already has the order" in forum().refusal("1: remove 1 Slingers; 1: remove 1 Slingers")


def test_a_hire_against_one_enemy_outranks_a_general_one(forum):
    game = forum()
    game.meet("all: fight")
    game.send("1: hire 1; 1: hire none against 3")
    assert not any(map(any, game.game["engagements"][0]["mercenaries"]))
