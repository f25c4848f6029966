"""What the page may ask of campaigns."""

import base64

import pytest
from PIL import Image

import aleator
from helpers import DATA


@pytest.fixture
def war(desk):
    aleator.campaign.new(DATA / "format-1" / "conquest.toml", desk.folder / "war", seed=1)
    return {"name": "war", "step": "turn-001", "how": "read", "options": {}, "changes": {}}


def test_a_campaign_from_the_command_line_is_on_the_desk_and_shares_its_orders(desk, war):
    assert [each["name"] for each in desk.ask("list_campaigns")["campaigns"]] == ["war"]
    desk.ask("try_turn", **war, messages={"Ann.txt": "give 5 gold to Bob"})
    assert "Ann pays Bob 5 gold" in repr(aleator.campaign.turn(desk.folder / "war", dry_run=True))


def test_no_request_reaches_a_file_of_its_own_choosing(desk, war, tmp_path):
    assert "no longer on the desk" in desk.refusal("open_campaign", name=f"../{desk.folder.name}/war")
    assert "Reload" in desk.refusal("try_turn", **war, messages={"../ours.txt": "pass"})
    assert "Reload" in desk.refusal(
        "campaign_picture", name="war", step="turn-000", picture="gm-only/step.json"
    )
    Image.new("RGB", (9, 9)).save(picture := tmp_path / "ours.png")
    for scenario in (
        aleator.load("conquest").to_dict() | {"picture": str(picture)},
        aleator.load("de-excidio").to_dict() | {"map": str(picture)},
    ):
        assert "opens no file" in desk.refusal("start_campaign", scenario=scenario)
    assert "opens no file" in desk.refusal(
        "try_turn", **war | {"changes": {"picture": str(picture)}}, messages={}
    )


def test_a_second_window_cannot_play_or_undo_the_same_turn_again(desk, war):
    assert desk.ask("try_turn", **war | {"how": "play"}, messages={"Ann.txt": "pass"})["played"]
    assert "moved on" in desk.refusal("try_turn", **war | {"how": "play"}, messages={})
    assert "moved on" in desk.refusal("undo_turn", name="war", step="turn-000")


def test_a_battle_is_no_campaign(desk):
    data = base64.b64encode((DATA / "format-1" / "ars.toml").read_bytes()).decode()
    assert "no campaign" in desk.refusal("draft_file", data=data)


@pytest.mark.parametrize(
    ("game", "file", "line", "corrections"),
    [
        ("conquest", "Otto.txt", "recruit 50 in Oldermork", ["recruit 50 in Aldermark"]),
        (
            "conquest",
            "Otto.txt",
            "move 300 men to Millbrook",
            ["attack Millbrook from Aldermark with 300 men"],
        ),
        ("conquest", "Otto.txt", "recruit 9000 men in Aldermark", ["recruit 1,000 men in Aldermark"]),
        ("four-emperors", "Galba.txt", "move to Italia", ["force march to Italia via Narbonensis"]),
        (
            "four-emperors",
            "Vindex.txt",
            "force march to Cisalpina",
            [f"force march to Cisalpina via {way}" for way in ("Germania Superior", "Narbonensis")],
        ),
    ],
)
def test_a_refused_line_comes_with_lines_that_would_do(desk, game, file, line, corrections):
    request = desk.ask("start_campaign", scenario=aleator.load(game).to_dict())
    request |= {"step": "turn-001", "how": "read", "options": {}, "changes": {}}
    (row,) = desk.ask("try_turn", **request, messages={file: line})["rows"]
    assert row["corrections"] == corrections
    for mended in corrections:
        assert desk.ask("try_turn", **request, messages={file: mended})["rows"][0]["faults"] == []


def test_a_second_window_does_not_overwrite_the_firsts_lines(desk, war):
    desk.ask("try_turn", **war, messages={"gm.txt": "gold Ann +5"}, seen={"gm.txt": [""]})
    assert "another window" in desk.refusal(
        "try_turn", **war, messages={"gm.txt": "pass"}, seen={"gm.txt": [""]}
    )
    desk.ask("try_turn", **war, messages={"gm.txt": "pass"}, seen={"gm.txt": ["gold Ann +5"]})


def test_a_file_of_nobodys_can_be_emptied(desk, war):
    (desk.folder / "war" / "turn-001" / "orders" / "Robert.txt").write_text("pass")
    assert desk.ask("open_campaign", name="war")["senders"][-1]["file"] == "Robert.txt"
    assert desk.ask("try_turn", **war | {"how": "play"}, messages={"Robert.txt": "", "Ann.txt": "pass"})[
        "played"
    ]
