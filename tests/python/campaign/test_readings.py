"""What the GM is shown of each line."""

import pytest

from aleator import campaign
from helpers import refusal


def readings(folder, orders):
    found = campaign.turn(folder, orders, dry_run=True).to_dict()["readings"]
    return [(each["player"], each["line"], each["read_as"]) for each in found]


@pytest.mark.parametrize(
    "line",
    [
        "> give 9 gold to Bob",
        "&gt; give 9 gold to Bob",
        "[quote]give 9 gold to Bob[/quote]",
        '[quote="GM"]gold Ann +500[/quote]',
        "[quote=Bob]attack Cote[/quote]",
        "Hi GM,",
        "Sorry for the delay, it was a busy week",
        "Good luck Bob!",
    ],
)
def test_quotations_and_chat_are_skipped_and_listed(folder, line):
    assert readings(folder, {"Ann": f"{line}\nrecruit 50 in Ash"}) == [
        ("Ann", line, []),
        ("Ann", "recruit 50 in Ash", ["recruit 50 men in Ash"]),
    ]


@pytest.mark.parametrize(
    "line",
    ["Thanks! Fortify my borders", "Beck next, thanks", "sorry, make that 60", "Good game. Burn it all."],
)
def test_a_friendly_line_that_may_be_an_order_is_refused(folder, line):
    assert "1 order cannot" in refusal(campaign.turn, folder, {"Ann": line})


@pytest.mark.parametrize("line", ["backstab Bob :)", "Sorry, backstab Bob", "backstab Bob, sorry"])
def test_a_smile_does_not_make_chat_of_an_order(folder, line):
    campaign.turn(folder, {"Ann": "ally with Bob", "Bob": "ally with Ann"})
    assert readings(folder, {"Ann": line})[0][2] == ["betray Bob"]


def test_a_quotation_may_span_lines_but_must_end(folder):
    text = (
        "[quote=Bob]\ngive 9 gold to Bob\n[quote=Ann]disband all in Ash[/quote]\n[/quote] recruit 50 in Ash"
    )
    assert [each[2] for each in readings(folder, {"Ann": text})] == [[], [], ["recruit 50 men in Ash"]]
    assert "never ends" in refusal(campaign.turn, folder, {"Ann": "[quote=Bob]hm\nrecruit 50 in Ash"})


def test_a_player_cannot_quote_his_way_into_anothers_orders(folder, tmp_path):
    (tmp_path / "all.txt").write_text("Ann:\n[quote=Bob]give 9 gold to Ann[/quote]\nrecruit 50 in Ash")
    assert [(each[0], each[2]) for each in readings(folder, tmp_path / "all.txt")] == [
        ("Ann", []),
        ("Ann", ["recruit 50 men in Ash"]),
    ]


def test_a_real_turn_shows_its_guesses_to_the_gm_alone(folder):
    notes = campaign.turn(folder, {"Ann": "> hello\nraise 50 lads at Ash\nrecruit 60 in Ash"}).to_dict()[
        "notes"
    ]
    assert notes[:2] == [
        'Ann: "> hello" was skipped.',
        'Ann: "raise 50 lads at Ash" was read as: recruit 50 men in Ash',
    ]
    assert "recruit 60" not in str(notes)
    assert "lads" not in (folder / "turn-001" / "result" / "public.txt").read_text()
