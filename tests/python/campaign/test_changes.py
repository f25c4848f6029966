"""What a GM may change in a running World Conquest: who plays, its defences and its rules."""

import pytest

import aleator
from aleator import campaign
from helpers import refusal

ROAD = ["Ash", "Beck", "Cote", "Dell", "Eyot"]
SCENARIO = {
    "system": "conquest",
    "players": [
        {"name": name, "capital": at, "men": 800}
        for name, at in (("Ann", "Ash"), ("Bob", "Eyot"), ("Cy", "Dell"))
    ],
    "territories": [
        {
            "name": name,
            "kind": "small-town",
            "garrison": 100,
            "borders": ROAD[max(0, at - 1) : at] + ROAD[at + 1 : at + 2],
        }
        for at, name in enumerate(ROAD)
    ],
    "rules": {
        "upkeep": 0,
        "defences": {"moat": {"defence": 3, "cost": 400}, "hot oil": {"defence": 2, "cost": 50, "turns": 1}},
    },
}


@pytest.fixture
def war(tmp_path, quick_maps):
    campaign.new(SCENARIO, tmp_path / "war", seed=1)
    return tmp_path / "war"


def state(war):
    return campaign.report(war).to_dict()["state"]


def test_a_player_joins_unattacked_and_gives_orders_from_the_next_turn(war):
    joined = campaign.turn(
        war, {"Ann": "attack Beck", "gm": "join Di at Beck, dwarfs, 500 men, 1,200 gold, led by Borri"}
    )
    assert "Di joins the war, with Beck as his capital" in repr(joined)
    assert "overtaken by events" in repr(campaign.report(war, player="Ann"))
    own = repr(campaign.report(war, player="Di"))
    # A leader brings 200 men, and a dwarf costs 1.20.
    assert all(words in own for words in ("Army: 700 men", "Treasury: 1,200 gold", "Borri in Beck"))
    campaign.turn(war, {"Di": "recruit 100 men in Beck"})
    assert state(war)["game"]["players"][3]["gold"] == 1080 * 100
    assert aleator.verify(war).ok
    campaign.undo(war)
    assert campaign.undo(war).to_dict()["players"] == ["Ann", "Bob", "Cy"]


def test_a_retired_players_men_stay_as_neutrals_and_another_may_take_his_place(war):
    campaign.turn(war, {"gm": "retire Bob", "Bob": "attack Dell"})
    eyot, game = state(war)["game"]["territories"][4], state(war)["game"]
    assert (eyot["owner"], [(army["player"], army["men"]) for army in eyot["armies"]]) == (-1, [(-1, 1000)])
    assert game["players"][1]["is_out"]
    campaign.turn(war, {"gm": "retire Cy\njoin Di at Dell\njoin Ed at Eyot"})
    assert [each["owner"] for each in state(war)["game"]["territories"]] == [0, -1, -1, 3, 4]
    assert aleator.verify(war).ok


def test_a_renamed_player_still_answers_to_his_old_name(war):
    played = campaign.turn(
        war, {"gm": "rename Bob to Robert", "Bob": "give 10 gold to Ann", "Ann": "ally with Bob"}
    )
    assert "Bob now plays as Robert." in repr(played)
    assert (war / "turn-002" / "orders" / "Robert.txt").exists()
    readings = campaign.turn(war, {"Ann": "give 5 gold to Bob"}, dry_run=True).to_dict()["readings"]
    assert readings[0]["read_as"] == ["give 5 gold to Robert"]
    assert aleator.verify(war).ok


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("join Di at Ash", "Ash is held"),
        ("join ann at Beck", 'cannot be told from "Ann"'),
        ("join Di at Beck, dwarfz and more", "not a known race"),
        ("join Di at Beck\njoin Ed at Beck", "Beck is held"),
        ("rename Bob to GM", "has a meaning of its own"),
        ("test 5+: retire Bob", "a line of its own"),
        ("gold Ann +5; rename Ann to Bob", "a line of its own"),
    ],
)
def test_a_bad_change_of_players_is_refused_with_the_other_faults(war, line, why):
    said = refusal(campaign.turn, war, {"gm": line, "Cy": "recruit 5 men in Nowhere"})
    assert (why in said, "Nowhere" in said) == (True, True)


def test_the_gms_own_defences_are_built_paid_for_and_lapse(war):
    def ash():
        return state(war)["survey"]["territories"][0]["defence"], state(war)["game"]["players"][0][
            "gold"
        ] // 100

    assert "moat" in repr(campaign.report(war, player="Ann"))
    campaign.turn(war, {"Ann": "dig a moat at Ash\nbuild hot oil in Ash"})
    assert ash() == (4 + 3 + 2, 1000 - 450)
    assert "has its moat already" in refusal(campaign.turn, war, {"Ann": "build moat in Ash"})
    campaign.turn(war, {"Ann": "pass"})
    assert ash() == (4 + 3, 550)
    campaign.turn(war, {"Ann": "raze the moat in Ash"})
    assert ash() == (4, 550)
    assert "under works" in refusal(
        aleator.load(SCENARIO).set, {"rules.defences.Walls": {"defence": 1, "cost": 1}}
    )


def test_a_changed_rule_has_its_values_only_if_it_is_announced(war):
    said = repr(campaign.turn(war, {"Ann": "pass"}, set={"rules.general_cost": "400"}, announce=True))
    assert "The GM has changed rules.general_cost from 500 to 400." in said
    said = repr(campaign.turn(war, {"Ann": "pass"}, set={"territories.Ash.income": 77}))
    assert "The GM has changed territories.Ash.income." in said


def test_a_request_waits_until_it_is_answered(war):
    campaign.turn(war, {"Ann": "other: search the barrows\nother: bribe the miller"})
    campaign.turn(war, {"gm": "tell Ann: the miller is honest\ntell Bob: beware"})
    assert state(war)["requests"] == [{"player": 0, "text": "search the barrows", "turn": 1}]
    campaign.turn(war, {"gm": "test Ann 5+: gold Ann +5"})
    assert "requests" not in state(war)


@pytest.mark.parametrize("example", ["conquest", "britannia", "four-emperors", "de-excidio"])
def test_an_order_form_that_is_sent_back_blank_gives_no_order(example, tmp_path, quick_maps):
    player = campaign.new(example, tmp_path / "war").to_dict()["players"][0]
    report = campaign.report(tmp_path / "war", player=player)._post("bbcode")[0]
    form = {player: report[report.index("# Copy this form") :]}
    assert campaign.turn(tmp_path / "war", form, auto=True, dry_run=True).to_dict()["readings"] == []
