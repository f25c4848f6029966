"""Loose wording in Britannia, the Four Emperors and De Excidio, and orders that look ahead."""

import pytest

import aleator
from aleator import campaign
from aleator._campaign.steps import NewStep
from helpers import refusal


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setattr(NewStep, "_files", NewStep.report_files)

    def started(example, **options):
        campaign.new(example, tmp_path / "war", seed=1, **options)
        return tmp_path / "war"

    return started


PLAYERS = {"britannia": "Purple", "four-emperors": "Galba", "de-excidio": "Welsh"}


@pytest.mark.parametrize(
    ("game", "line", "meaning"),
    [
        (
            "britannia",
            "Four legions leave the Channel for Kent, please",
            "move 4 from English Channel to Kent",
        ),
        (
            "britannia",
            "From the Channel, 6 go to Kent and 4 go to Susex",
            "move 6 from English Channel to Kent; move 4 from English Channel to Sussex",
        ),
        (
            "britannia",
            "If outnumbered in Essex, fall back to Kent.",
            "retreat from Essex to Kent when outnumbered",
        ),
        ("britannia", "Hold Kent to the last man", "never retreat from Kent"),
        ("britannia", "My vote goes to the Saxons", "vote for the Saxons"),
        ("four-emperors", "Galba claims the purple!", "usurp"),
        ("four-emperors", "I back Vindex and head over to Aquitania", "join Vindex; move to Aquitania"),
        (
            "four-emperors",
            "Forced march on Italy, going by Narbonensis",
            "force march to Italia via Narbonensis",
        ),
        ("four-emperors", "In case of defeat fall back on Lusitania.", "retreat to Lusitania"),
        ("four-emperors", "Hi GM, just sitting tight this turn", "hold"),
        ("de-excidio", "5: N, NE, NE", "5: move 12 2 2"),
        ("de-excidio", "Army 5 goes north twice then south-east", "5: move 12 12 4"),
        ("de-excidio", "6: 2 south, 1 SW and retreat if we meet the enemy", "6: move 6 6 8; 6: retreat"),
        ("de-excidio", "Send the second army to Glevum", "6: march to 3251 (Glevum)"),
        ("de-excidio", "Army 5 hands one mob over to army 6", "5: transfer 1 Mob to 6"),
    ],
)
def test_a_loose_line_and_its_standard_wording_are_read_alike(start, game, line, meaning):
    war = start(game)
    for text in (line, meaning.replace("; ", "\n")):
        readings = campaign.turn(war, {PLAYERS[game]: text}, dry_run=True).to_dict()["readings"]
        assert "; ".join(order for each in readings for order in each["read_as"]) == meaning


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("britannia", "move 4 from the Channel to Kent unless the Belgae are strong"),
        ("britannia", "4 legions sail from the Channel to Kent and Sussex"),
        ("britannia", "don't move 4 from the Channel to Kent"),
        ("britannia", "retreat if outnumbered by cavalry"),
        ("britannia", "half the legions sail from the Channel to Kent"),
        ("four-emperors", "If attacked by Vindex, withdraw to Baetica"),
        ("four-emperors", "If attacked by a bigger army, withdraw to Baetica"),
        ("four-emperors", "Vindex marches to Aquitania"),
        ("four-emperors", "I will not support Vindex"),
        ("four-emperors", "maybe head to Baetica"),
        ("de-excidio", "5: march east"),
        ("de-excidio", "5: N 2 NE"),
        ("de-excidio", "Army 6:\n5 north"),
        ("de-excidio", "Army 5 goes north to Glevum"),
        ("de-excidio", "Army 1 marches to Glevum"),
        ("de-excidio", "5: fight if the enemy is weaker"),
        ("de-excidio", "5: march to 0101"),
        *(("de-excidio", f"6: march {way} Glevum") for way in ("next to", "around", "halfway to")),
        ("de-excidio", "army 5 south army 6 north"),
        ("britannia", "move all from Channel to Kent, leaving 3"),
        ("britannia", "send all to Kent from the Channel but leave 3"),
        ("four-emperors", "crush the revolt"),
        ("four-emperors", "put down the revolt"),
        ("four-emperors", "defend the throne"),
        ("four-emperors", "oppose the usurper"),
        ("four-emperors", "I renounce my oath to Nero"),
        ("four-emperors", "join the rebellion against Nero"),
    ],
)
def test_what_may_mean_something_else_is_refused(start, game, line):
    assert "cannot be carried out" in refusal(campaign.turn, start(game), {PLAYERS[game]: line})


def test_a_march_to_a_place_takes_the_road_and_stops_when_its_points_are_spent(start):
    orders = {"Welsh": "6: march to Glevum\n5: start at Magnis\n5: march to Deva", "gm": "pass"}
    events = campaign.turn(start("de-excidio"), orders).to_dict()["events"]
    moves = {event["army"] + 1: event["moves"] for event in events if event["type"] == "orders"}
    assert moves[6] == [6] * 4  # The road runs due south, from 3247 to 3251.
    assert len(moves[5]) == 8  # A road costs 1.5 of the 12 points a hex.


def test_britannias_moves_may_be_sent_ahead_and_stay_secret(start):
    war = start("britannia")
    belgae = next(
        name for name in ("Green", "Red", "Blue") if "Belgae:" in repr(campaign.report(war, player=name))
    )
    public = repr(campaign.turn(war, {belgae: "Belgae:\nmove 1 from Norfolk to Suffolk"}))
    assert "Norfolk to Suffolk" not in public + repr(campaign.report(war, player="Purple"))
    assert "in hand for its next turn: move 1 from Norfolk" in repr(campaign.report(war, player=belgae))
    campaign.turn(war, {"Purple": "no moves"})
    played = campaign.turn(war, {"Purple": "no moves"})
    assert "Suffolk 2" in repr(played) or "Suffolk 3" in repr(played)
    assert "to move the Welsh" in repr(played)


def test_moves_sent_ahead_that_no_longer_hold_are_dropped_and_he_is_asked_again(start):
    war = start("britannia")
    belgae = next(
        name for name in ("Green", "Red", "Blue") if "Belgae:" in repr(campaign.report(war, player=name))
    )
    campaign.turn(war, {belgae: "Belgae: move 9 from Norfolk to Suffolk", "Purple": "no moves"})
    assert "to move the Belgae" in repr(campaign.turn(war, {"Purple": "no moves"}))
    assert "sent ahead for the Belgae (move 9 from Norfolk to Suffolk) are dropped" in repr(
        campaign.report(war, player=belgae)
    )


@pytest.mark.parametrize(
    ("line", "orders"),
    [
        ("Army 5 north. Army 6 south.", ["5: move 12", "6: move 6"]),
        ("5: north, 6: south", ["5: move 12", "6: move 6"]),
        ("army 5 and army 6 fight", ["5: fight", "6: fight"]),
        ("Army 5 north. Army 6 south, and fight if met", ["5: move 12", "6: move 6", "6: fight"]),
    ],
)
def test_each_army_in_a_line_gets_its_own_order(start, line, orders):
    readings = campaign.turn(start("de-excidio"), {"Welsh": line}, dry_run=True).to_dict()["readings"]
    assert readings[0]["read_as"] == orders


@pytest.mark.parametrize(
    "line",
    [
        "give Otto 100 gold so that he will attack Redgate",
        "recruit 300 men in Gorgrim so I can attack Redgate",
        "attack the land next to Redgate",
        "Can you attack Redgate from Gorgrim, or is it too far?",
        "attack Redgate with 500 men. Hmm, better not.",
        "Land attack 1: # attack Redgate from Gorgrim with 500 men",
    ],
)
def test_no_attack_is_invented_or_lost(start, line):
    assert "cannot be carried out" in refusal(campaign.turn, start("conquest"), {"Grukk": line, "gm": "pass"})


def test_an_order_form_is_read_as_it_is_filled_in(start):
    form = "Military 1: recruit 200 men in Gorgrim\nMilitary 2: none\nDiplomatic 1: N/A\nDiplomatic 2: other: spy on Otto"
    played = campaign.turn(start("conquest"), {"Grukk": form, "gm": "announce: Rule #one // be nice"})
    assert [each["text"] for each in played.to_dict()["state"]["requests"]] == ["spy on Otto"]
    assert "Rule #one // be nice" in repr(played)
    assert not any("was read as" in note for note in played.to_dict()["notes"])


def test_an_answer_closes_the_request_that_it_speaks_of(start):
    orders = {"Grukk": "other: find the sword\nother: spy on Bob", "gm": "tell Grukk: your spy is caught"}
    requests = campaign.turn(start("conquest"), orders).to_dict()["state"]["requests"]
    assert [each["text"] for each in requests] == ["find the sword"]


def test_a_battle_that_waits_for_a_real_table_verifies(start):
    war = start("four-emperors")
    orders = {"Vindex": "usurp\nforce march to Cisalpina via Narbonensis", "Nero": "move to Cisalpina"}
    orders |= dict.fromkeys(["Galba", "Vitellius", "Vespasian"], "loyal\nhold")
    campaign.turn(war, orders, by_hand=True)
    assert aleator.verify(war).status == "verified"


def test_rivals_for_one_place_are_asked_for_in_their_real_order(start):
    players = [{"name": name, "capital": name + "ton"} for name in ("Ann", "Bob", "Cy")]
    lands = [{"name": each["capital"], "borders": ["Fen"]} for each in players]
    lands.append({"name": "Fen", "kind": "small-town", "borders": [each["capital"] for each in players]})
    war = start({"system": "conquest", "players": players, "territories": lands})
    orders = {each["name"]: f"attack Fen from {each['capital']} with 500 men" for each in players}
    asked = [
        campaign.turn(war, orders, by_hand=True, dry_run=run > 0).to_dict()["waiting"] for run in range(8)
    ]
    assert len(asked[0]) == 1
    assert asked == asked[:1] * 8
