"""Sealing, the secret's file, and what `resolve` refuses."""

import json
import os
import stat

import pytest

import aleator
from aleator import _core
from aleator._sealed import secret as secrets
from aleator._systems.ars.scenario import ArsScenario
from helpers import DATA, refusal
from sealing import SKIRMISH, rows_of, sealed, sealed_sheet

FIXTURES = DATA / "format-1" / "sealed"


def test_a_gms_evening_on_the_command_line(cli, tmp_path):
    secret, post = tmp_path / "secret", tmp_path / "post.txt"
    more = ["--set", "attacker.name=Łódź"]
    printed = cli.json("seal", "ford", "--out", secret, *more)
    fight = ["resolve", "ford", "--secret", secret, "--phrase", "one", "--phrase", "two", *more]
    cli.text(*fight, "--format", "discord", "--out", post)
    assert post.read_text("utf-8") == cli.text(*fight, "--format", "discord")

    checked = cli.text("verify", post, "--commitment", printed["commitment"].upper(), "--phrase", "two")
    assert all(part in checked for part in ("Verified", printed["commitment"], '"one"', '"two"', "Łódź"))
    assert "Compare the one above" not in checked
    assert "Compare the one above" in cli.text("verify", post)
    assert cli.json("verify", post) == aleator.verify(post).to_dict()
    assert cli.json(*fight)["winner"] == cli.json("verify", post)["winner"]
    assert cli.run("verify", post, "--commitment", "0" * 64).exit_code == 1
    assert cli.run("verify", post, "--phrase", "Two").exit_code == 1
    assert "all 64" in cli.refusal("verify", post, "--commitment", printed["commitment"][:-1])
    assert "a secret, not a report" in cli.refusal("verify", secret)
    assert "cannot be read" in cli.refusal("verify", tmp_path / "absent")


def test_a_sheet_is_sealed_as_batch_reads_it(cli, tmp_path):
    sheet, secret = tmp_path / "night.csv", tmp_path / "secret"
    sheet.write_text("Title,Attacker men,Defender men\nFord,200,300\nHill,250,100\n")
    more = ["--set", "defender.defence=2"]
    printed = cli.json("seal", sheet, "--out", secret, *more)
    assert printed["rows"] == [{"row": 2, "title": "Ford"}, {"row": 3, "title": "Hill"}]
    assert "defender.defence is 0, but was 2" in cli.refusal("batch", sheet, "--secret", secret)
    for report in aleator.batch(sheet, secret=secret, phrases=["a"], set={"defender.defence": 2}).reports:
        assert aleator.verify(report.to_markdown(), commitment=printed["commitment"])
    assert "for a sheet" in refusal(aleator.seal, "ford", worksheet="Battles")


def test_the_secret_is_private_new_each_time_and_never_shown_or_replaced(cli, tmp_path):
    out = tmp_path / "secret"
    seal = aleator.seal("ford", out=out)
    kept = json.loads(out.read_text())
    assert os.name == "nt" or stat.S_IMODE(out.stat().st_mode) == 0o600
    assert kept["secret"] not in f"{seal} {seal.to_dict()} {seal.to_frame().to_csv()} {seal._secret!r}"
    assert aleator.seal("ford").commitment != seal.commitment
    assert "already exists" in cli.refusal("seal", "ford", "--out", out)
    assert "already exists" in cli.refusal("resolve", "ford", "--secret", out, "--out", out)
    assert json.loads(out.read_text()) == kept
    assert "cannot be written" in cli.refusal("seal", "ford", "--out", tmp_path / "no" / "folder")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("attacker.troops.0.men", 201),
        ("defender.name", "Grom"),
        ("rules.contact", 4),
        ("attacker.troops.0.ws", 4),
    ],
)
def test_a_changed_scenario_is_refused_by_its_key(path, value):
    why = refusal(aleator.resolve, SKIRMISH, secret=sealed(SKIRMISH), set={path: value})
    assert f"changed since it was sealed: {path} is {json.dumps(value)}" in why
    assert sealed(SKIRMISH, set={path: value}).commitment != sealed(SKIRMISH).commitment


def test_both_files_may_be_saved_again(tmp_path):
    seal = sealed("ford")
    (tmp_path / "secret").write_text(seal.secret, "utf-16", newline="\r\n")
    retyped = """System = "ARS"
        [defender]
        troops = [{ men = "1,500", race = "Dwarves" }]
        Defense = 3
        [attacker]
        morale = 8
        troops = [{ men = 2000 }]"""
    (tmp_path / "ford.toml").write_text(retyped)
    again = aleator.resolve(tmp_path / "ford.toml", secret=tmp_path / "secret", phrases="a")
    assert again.to_dict() == aleator.resolve("ford", secret=seal, phrases=["a"]).to_dict()


def test_a_release_with_a_new_key_still_resolves_and_verifies(monkeypatch):
    seal = sealed(SKIRMISH)
    before = aleator.resolve(SKIRMISH, secret=seal).to_dict()
    to_dict, heading = ArsScenario.to_dict, aleator._systems.base.System.heading
    monkeypatch.setattr(ArsScenario, "to_dict", lambda self: to_dict(self) | {"weather": "fair"})
    monkeypatch.setattr(ArsScenario, "_for_core", to_dict)
    monkeypatch.setattr(
        aleator._systems.base.System, "heading", lambda self: heading(self) | {"weather": "fair"}
    )
    assert "weather is absent" in aleator.verify(before).difference
    monkeypatch.setattr(_core, "VERSION", "9.0.0")
    assert aleator.verify(before, commitment=seal.commitment)
    assert aleator.resolve(SKIRMISH, secret=seal.secret).to_dict()["events"] == before["events"]


def test_other_refusals(monkeypatch):
    seal = sealed("ford")
    kept = json.loads(seal.secret)
    for options, why in [
        ({"secret": seal, "seed": 1}, "leave the seed out"),
        ({"phrases": ["a"]}, "give its secret"),
        ({"secret": kept | {"secret": "0" * 64}}, "damaged"),
        ({"secret": kept | {"battles": []}}, "damaged"),
        ({"secret": kept | {"format": 2}}, "upgrade Aleator"),
        ({"secret": b"[]"}, "not a secret"),
        ({"secret": 5}, "not a secret"),
        ({"secret": sealed_sheet(rows_of({2: "ford"}))}, "aleator batch"),
    ]:
        assert why in refusal(aleator.resolve, "ford", **options)
    monkeypatch.setattr(secrets, "plays", lambda *_: False)
    assert f"resolve it with Aleator {aleator.__version__}" in refusal(aleator.resolve, "ford", secret=seal)


def test_format_1_is_still_read():
    commitment = json.loads((FIXTURES / "secret.json").read_text())["commitment"]
    for name in ("report.json", "bbcode.txt", "discord.txt", "markdown.txt"):
        verdict = aleator.verify(FIXTURES / name, commitment=commitment)
        assert (verdict.status, verdict.to_dict()["text_compared"]) == ("verified", True)
    again = aleator.resolve(
        FIXTURES / "scenario.toml", secret=FIXTURES / "secret.json", phrases=verdict.phrases
    )
    assert again.to_bbcode() == (FIXTURES / "bbcode.txt").read_text("utf-8").rstrip()
    assert aleator.verify(FIXTURES / "sheet-row.txt")
    assert aleator.verify(FIXTURES / "turn.txt")
    assert aleator.verify(FIXTURES / "dba.txt").status in ("verified", "other_engine")
