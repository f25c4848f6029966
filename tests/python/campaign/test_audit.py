"""A campaign's secrets outlast `undo`, and `verify` replays its folder."""

import json
import shutil

import pytest

import aleator
from aleator import campaign
from aleator._campaign.folder import digest
from aleator._sealed.turn import TurnSecret
from helpers import DATA, refusal

TURNS = [
    {"Ann": "move from Ash to Beck", "Bob": "attack Cote\nphrase: red"},
    {"Ann": "attack Cote from Beck", "gm": "gold Ann +500"},
]


@pytest.fixture
def war(tmp_path, quick_maps):
    """It has no seed, so only the folder can keep its secrets."""
    campaign.new(DATA / "format-1" / "conquest.toml", tmp_path / "war")
    return tmp_path / "war"


def play(war, turns=TURNS):
    return [campaign.turn(war, orders).to_dict() for orders in turns]


def forge(war, turn, change, *, reseal=False):
    """A GM can renew a step's checksum, and even the commitment that he has yet to post."""
    path = war / f"turn-{turn:03}" / "result" / "gm-only" / "step.json"
    stored = json.loads(path.read_text())
    change(step := stored["step"])
    if reseal:
        seal, public = step["seal"], path.parent.parent / "public.txt"
        seal["terms"]["state"] = digest([seal["salt"], [step["scenario"], step["state"]]])
        posted, seal["commitment"] = seal["commitment"], TurnSecret.read(seal["terms"]).commitment
        step["reports"]["public"] = [
            line.replace(posted, seal["commitment"]) for line in step["reports"]["public"]
        ]
        public.write_text(public.read_text().replace(posted, seal["commitment"]))
    path.write_text(json.dumps(stored | {"sha256": digest(step)}))


def enrich(step):
    step["state"]["game"]["players"][0]["gold"] += 100


def backdate(step):
    """No report shows this."""
    step["state"]["game"]["territories"][0]["taken_on"] = 1


def test_undoing_two_turns_keeps_their_commitments_and_dice(war):
    first = play(war)
    campaign.undo(war), campaign.undo(war)
    assert play(war) == first


def test_a_mended_order_changes_later_commitments_and_everyone_is_told(war):
    first = play(war)
    campaign.undo(war), campaign.undo(war)
    again = play(war, [TURNS[0] | {"Bob": "recruit 50 in Dell"}, {"Ann": "pass"}])
    for old, new in zip(first, again, strict=True):
        assert old["commitment"] != new["commitment"]
        assert "its commitment is new" in str(new["notes"])
        assert "The GM took this turn back, and it has now gone otherwise." in new["text"]
    secrets = [[line for line in turns[1]["text"] if "Secret:" in line] for turns in (first, again)]
    assert secrets[0] == secrets[1] != []


def test_a_state_that_does_not_fit_its_commitment_is_refused(war):
    play(war, TURNS[:1])
    forge(war, 1, enrich)
    assert "does not fit the commitment" in refusal(campaign.turn, war, auto=True)
    assert aleator.verify(war).difference == "turn-001: its state does not fit its commitment"
    assert campaign.undo(war).turn == 0


def test_the_audit_lists_the_gms_acts_and_the_summary_only_says_that_he_acted(war, cli):
    played = play(war)
    assert ["The GM has acted this turn, with 1 ruling." in each["text"] for each in played] == [False, True]
    campaign.turn(war, auto=True)
    campaign.undo(war)
    campaign.turn(war, {"Ann": "pass"}, set={"rules.upkeep": 3})
    found = cli.json("verify", war, "--commitment", played[0]["commitment"], "--phrase", "red")
    assert (found["status"], [step["replayed"] for step in found["steps"]]) == ("verified", [True] * 4)
    assert [step["gm_acts"] for step in found["steps"]] == [
        [],
        [],
        ['The GM wrote: "gold Ann +500"'],
        ["The GM changed rules.upkeep from 10 to 3.", "The GM took back another result."],
    ]
    assert not aleator.verify(war, commitment="0" * 64)
    assert not aleator.verify(str(war), phrases="blue")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (enrich, "reports do not tell"),
        (
            backdate,
            "does not follow from its orders",
        ),
        (lambda step: step.pop("orders"), "not as Aleator writes it"),
        (lambda step: step["orders"].pop(), "does not follow from its orders"),
        (lambda step: step["rolls"].append({"sides": 6, "faces": [7]}), "dice do not follow"),
    ],
)
def test_a_forged_turn_fails_though_it_is_sealed_again(war, change, complaint):
    play(war)
    forge(war, 2, change, reseal=True)
    found = aleator.verify(war)
    assert (found.exit_code, found.difference.startswith("turn-002"), complaint in repr(found)) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize("name", ["public.txt", "private/Bob/report.txt", "private/Bob/battle-1.txt"])
def test_a_forged_report_fails(war, name):
    play(war)
    (war / "turn-001" / "result" / name).write_text("Bob has won.")
    assert aleator.verify(war).difference.startswith("turn-001")


def test_a_missing_turn_or_a_forged_start_fails(war):
    play(war)
    shutil.rmtree(war / "turn-001" / "result")
    assert "turn-001, which comes before it, is missing" in aleator.verify(war).difference
    forge(war, 0, backdate, reseal=True)
    assert "not the scenario's start" in aleator.verify(war).difference


def test_another_releases_turn_that_does_not_replay_is_not_called_verified(war):
    play(war)
    forge(war, 2, lambda step: (enrich(step), step.update(release="0.0.1")), reseal=True)
    found = aleator.verify(war)
    assert (found.status, found.exit_code) == ("other_engine", 3)
    assert "stored turn-002: only the commitments and dice are checked" in repr(found)


@pytest.mark.parametrize("example", ["conquest", "four-emperors", "de-excidio", "britannia"])
def test_every_game_replays(tmp_path, quick_maps, example):
    campaign.new(example, tmp_path, set={"rules.stand_in": "coin"} if example == "de-excidio" else {})
    for _ in range(3):
        campaign.turn(tmp_path, auto=True)
    found = aleator.verify(tmp_path)
    assert found.ok, found


def test_a_campaign_of_the_first_format_is_audited_as_it_goes_on(tmp_path, quick_maps):
    war = shutil.copytree(DATA / "format-1" / "conquest-campaign", tmp_path / "war")
    campaign.turn(war, auto=True)
    found = aleator.verify(war)
    assert (found.difference, found.to_dict()["steps"][-1]["replayed"]) == (None, True)
    assert found.to_dict()["steps"][-1]["gm_acts"] == ["The GM let the computer play whoever sent no orders."]
