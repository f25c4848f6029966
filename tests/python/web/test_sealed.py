"""Sealed battles are kept until the GM says otherwise."""

import base64
import json
import shutil

import pytest

import aleator
from aleator._sealed.claim import engines
from aleator._sealed.turn import TurnSecret
from aleator._web import limits, sealed, verify
from helpers import DATA, battle, refusal


def resolve(desk, name, *phrases, again=False):
    return desk.ask("resolve", name=name, row=0, phrases=phrases, again=again)


def test_a_dozen_wait_through_a_restart_and_resolve_as_on_the_command_line(desk, new_desk, tmp_path, cli):
    names = [desk.ask("seal", scenario=battle(), note=f"Battle {at}")["name"] for at in range(12)]
    later = new_desk(desk.folder)
    listed = later.ask("list_sealed")["entries"]
    assert [(each["name"], each["state"]) for each in listed] == [
        (name, "waiting") for name in reversed(names)
    ]
    assert {path.stat().st_mode & 0o077 for path in desk.folder.glob("*.secret.json")} == {0}

    files = later.ask("sealed_files", name=names[0])
    for kind, file in files.items():
        (tmp_path / kind).write_text(file["text"])
    command = ["resolve", tmp_path / "scenario", "--secret", tmp_path / "secret", "--phrase", "For the Lady"]
    assert cli.json(*command) == json.loads(resolve(later, names[0], "For the Lady")["file"]["text"])


def test_other_phrases_replace_a_result_only_when_asked_to(desk):
    name = desk.ask("seal", scenario=battle(), note="")["name"]
    first = resolve(desk, name, "b", "a")
    assert resolve(desk, name, "c") == {"already": ["a", "b"]}
    assert resolve(desk, name, "a", " b") == first
    assert resolve(desk, name, "c", again=True)["posts"] != first["posts"]
    assert desk.ask("open_sealed", name=name)["phrases"] == ["c"]


def test_a_secret_can_be_brought_in_and_bringing_it_again_changes_nothing(desk):
    seal = aleator.seal(battle())
    data = base64.b64encode(seal.secret.encode()).decode()
    name = desk.ask("add_secret", data=data)["name"]
    resolve(desk, name, "a")
    assert desk.ask("add_secret", data=data) == {"name": name}
    opened = desk.ask("open_sealed", name=name)
    assert (opened["commitment"], opened["phrases"]) == (seal.commitment, ["a"])


@pytest.mark.parametrize("kind", ["secret", "notes"])
def test_a_damaged_file_is_named_and_left_alone(desk, kind):
    name = desk.ask("seal", scenario=battle(), note="")["name"]
    desk.ask("seal", scenario=battle(), note="")
    path = desk.folder / f"{name}.{kind}.json"
    path.write_text("{")
    assert [each["state"] for each in desk.ask("list_sealed")["entries"]] == ["waiting", "unreadable"]
    assert path.name in resolve(desk, name, "a")["refusal"]
    assert path.read_text() == "{"


def test_a_desk_of_format_1_still_opens(desk):
    shutil.copytree(DATA / "format-1" / "desk", desk.folder, dirs_exist_ok=True)
    (entry,) = desk.ask("list_sealed")["entries"]
    assert (entry["note"], entry["state"], entry["phrases"]) == (
        "Turn 4, the ford",
        "resolved",
        ["For the Lady"],
    )


def test_a_verdict_says_what_was_not_checked(desk, monkeypatch):
    seal = aleator.seal(battle())
    messages = aleator.resolve(battle(), secret=seal, phrases=["a"]).to_discord()
    post = "\n".join(messages)
    assert desk.ask("verify", report=post, commitment=" ")["status"] == "no_commitment"
    assert desk.ask("verify", report=post, commitment="0" * 64)["status"] == "failed"
    assert desk.refusal("verify", report=post, commitment="abc").startswith("commitment: ")
    block = post[post.index("{Seal") :]
    assert desk.ask("verify", report=block, commitment=seal.commitment)["status"] == "seal_only"
    turn = TurnSecret.draw("ab" * 32, {"ars": engines()["ars"]})
    assert verify.verify(turn.battle(1, battle(), ["a"]).to_bbcode(), turn.commitment)["status"] == "turn"
    monkeypatch.setattr("aleator._sealed.verify.plays", lambda *_: False)
    found = verify.verify(post, seal.commitment)
    assert (found["status"], "unchecked" in found["verdict"]) == ("other_engine", True)


def test_luck_that_would_pass_the_time_limit_is_refused_beforehand(tmp_path, monkeypatch):
    post = aleator.resolve("alliance", secret=aleator.seal("alliance")).to_bbcode()
    monkeypatch.setattr(limits, "SLOW_SECONDS", 0.001)
    assert "too long" in refusal(sealed.seal, aleator.load("alliance").to_dict(), "", tmp_path)
    assert "aleator verify --max-seconds" in refusal(verify.verify, post, "")
    assert not list(tmp_path.iterdir())


def test_a_sheet_is_sealed_whole_and_each_row_verifies(desk, monkeypatch, tmp_path):
    data = base64.b64encode(desk.ask("sheet_template")["text"].encode()).decode()
    name = desk.ask("seal_sheet", data=data, note="turn-4.csv")["name"]
    opened = desk.ask("open_sealed", name=name)
    first, *_, last = opened["rows"]  # Both are solved exactly, and so quickly.
    assert opened["commitment"] in opened["posts"]["bbcode"][0]
    for row in (last, first):
        report = desk.ask("resolve", name=name, row=row["row"], phrases=["a"], again=False)
        found = aleator.verify(report["posts"]["discord"], commitment=opened["commitment"])
        assert (found.ok, found.to_dict()["number"]) == (True, row["row"])

    monkeypatch.setattr(limits, "BATTLES_A_SHEET", 1)
    assert "at most 1 battles" in refusal(sealed.seal_sheet, data, "", tmp_path)
