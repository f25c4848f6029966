"""What people stored with the first release still opens, and goes on as it would have."""

import json
import shutil
from pathlib import Path

import pytest

import aleator
from aleator import _core
from aleator._campaign.steps import StoredStep
from recorded import RECORDED, assert_kept, before_the_seal, name_of, next_turn, read, repeatable, shown

SEALS = sorted((RECORDED / "seals").iterdir())
CAMPAIGNS = sorted((RECORDED / "campaigns").glob("*.zip"))
MENDED = "Aleator's rules have been mended, and the campaign goes on under them:"
STYLES = ["bbcode", "markdown", "discord"]


@pytest.mark.parametrize("folder", SEALS, ids=name_of)
def test_a_waiting_seal_gives_the_same_battle_and_posts(folder):
    then = read(folder / "battle.json.xz")
    report = aleator.resolve(folder / "scenario.toml", secret=folder / "secret.json", phrases=then["phrases"])
    assert_kept(then["report"], shown(report))
    posts = [report.to_bbcode(), report.to_markdown(), "\n\n".join(report.to_discord())]
    for style, post in zip(STYLES, posts, strict=True):
        assert before_the_seal(post) == before_the_seal((folder / f"{style}.txt").read_text("utf-8"))


@pytest.mark.parametrize("folder", SEALS, ids=name_of)
def test_a_posted_battle_verifies(cli, folder):
    then = read(folder / "battle.json.xz")
    for style in STYLES:
        verdict = cli.json("verify", folder / f"{style}.txt", "--commitment", then["commitment"])
        assert verdict["status"] == "verified"
    assert aleator.verify(then["report"]["json"], commitment=then["commitment"], phrases=then["phrases"]).ok


def test_a_waiting_sheet_gives_the_same_battles():
    folder = RECORDED / "sheet"
    then = read(folder / "battles.json.xz")
    fought = aleator.batch(folder / "battles.csv", secret=folder / "secret.json", phrases=then["phrases"])
    assert_kept(then["reports"], [shown(report) for report in fought.reports])


@pytest.mark.parametrize("path", CAMPAIGNS, ids=name_of)
def test_a_campaign_goes_on_under_mended_rules_and_its_commitment(path, tmp_path, monkeypatch):
    then = read(path.with_name(f"{name_of(path)}.json.xz"))
    monkeypatch.chdir(tmp_path)
    shutil.unpack_archive(path)
    now = next_turn("war", then["options"])
    assert now["json"]["engine"] == _core.SYSTEMS[now["json"]["system"]].engine
    assert MENDED in now["json"]["text"]
    assert any(then["reports"][""]["json"]["commitment"] in line for line in now["json"]["text"])
    battles = {name: text for name, text in then["next"]["files"].items() if "/battle-" in name}
    assert_kept(battles, now["files"])

    assert MENDED not in aleator.campaign.turn("war", auto=True).to_dict()["text"]


@pytest.mark.parametrize("path", CAMPAIGNS, ids=name_of)
def test_a_campaign_that_keeps_its_engine_goes_on_as_it_would_have(path, tmp_path, monkeypatch):
    monkeypatch.setattr(StoredStep, "mended", lambda step: step.scenario)
    then = read(path.with_name(f"{name_of(path)}.json.xz"))
    monkeypatch.chdir(tmp_path)
    shutil.unpack_archive(path)

    for reader, report in then["reports"].items():
        assert_kept(report, shown(aleator.campaign.report("war", player=reader or None)))
    now = next_turn("war", then["options"])
    # Nobody verifies the words of a private report or an order form, so a release may improve them.
    for name in list(then["next"]["files"]):
        if name.endswith("/report.txt") or "/orders/" in name:
            assert now["files"][name][0] == then["next"]["files"].pop(name)[0]
    assert_kept(then["next"], now)
    for post in Path(now["json"]["result"]).rglob("battle-*.txt"):
        assert aleator.verify(post, commitment=then["reports"][""]["json"]["commitment"]).ok
    assert_kept(then["reports"][""]["json"]["state"], aleator.campaign.undo("war").to_dict()["state"])


@pytest.mark.parametrize("path", sorted((RECORDED / "checkpoints").glob("*.checkpoint")), ids=name_of)
def test_a_sweep_takes_up_from_its_checkpoint(path, tmp_path):
    then = read(path.with_suffix(".json.xz"))
    copy = shutil.copyfile(path, tmp_path / path.name)
    swept = aleator.sweep(**then["call"], checkpoint=copy)
    assert_kept(then["json"], repeatable(swept.to_dict()))
    _, *points = copy.read_text().splitlines()
    assert [json.loads(point)["number"] for point in points] == [0, 1, 2]
