"""Any battle can be sealed, posted and verified."""

import json
from pathlib import Path

import aleator
from helpers import refusal


def test_a_sealed_battle_verifies_in_every_form(battle, cli):
    seal = aleator.seal(battle.scenario, out="secret.json")
    report = aleator.resolve(battle.scenario, secret=seal, phrases=["Onward"])
    command = ["resolve", battle.name, "--secret", "secret.json", "--phrase", "Onward"]
    assert cli.json(*command) == report.to_dict()
    assert aleator.verify(report.to_dict(), commitment=seal.commitment, phrases=["Onward"]).ok
    for post in (report.to_bbcode(), report.to_markdown(), "\n\n".join(report.to_discord())):
        Path("post.txt").write_text(post, "utf-8")
        assert cli.json("verify", "post.txt", "--commitment", seal.commitment)["status"] == "verified"
    assert not aleator.verify(report.to_dict() | {"rounds": report.rounds + 1}).ok


def test_a_seal_hides_its_secret_and_binds_its_scenario(battle, cli):
    shown = cli.text("seal", battle.name, "--out", "secret.json")
    assert json.loads(Path("secret.json").read_text("utf-8"))["secret"] not in shown
    path, value = battle.number
    assert refusal(
        aleator.resolve, battle.scenario, secret="secret.json", phrases=["A"], set={path: value + 1}
    )


def test_a_whole_campaign_cannot_be_sealed(campaign, cli):
    assert refusal(aleator.seal, campaign.name) in cli.refusal("seal", campaign.name, "--out", "secret.json")
    assert not Path("secret.json").exists()
