"""Names in any script, text in spreadsheets, and stored files that have come to harm."""

import csv
import json
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import matplotlib as mpl
import pytest

import aleator
from aleator._sealed.dice import tidy_phrases
from helpers import DATA, refusal
from sheets import workbook


def conquest(*names):
    return aleator.load("conquest").set({f"players.{at}.name": name for at, name in enumerate(names)})


@pytest.mark.parametrize("verb", [["trials"], ["sweep", "--vary", "max_turns=2,3"]])
def test_names_stay_text_in_a_csv_file(cli, tmp_path, verb):
    names = ["=1+1", "\uff1dSUM(A1)", "\uff20Ann\x1b", "a;=2"]
    (tmp_path / "war.json").write_text(json.dumps(conquest(*names).to_dict()))
    cli.text(verb[0], tmp_path / "war.json", *verb[1:], "--trials", "20", "--out", tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text(encoding="utf-8")
    cells = [part for row in csv.reader(text.splitlines()) for cell in row for part in cell.split(";")]
    assert "'=1+1" in text
    assert "\x1b" not in text
    assert not [cell for cell in cells if cell.startswith(("=", "\uff1d", "\uff20"))]


def test_a_formula_that_was_never_calculated_is_refused():
    assert "no saved value" in refusal(aleator.batch, DATA / "uncalculated-formula.xlsx")


def test_a_workbooks_escapes_are_read():
    book = workbook(["Title", "Attacker men", "Defender men"], ["Ford_x000D_\ncrossing", 200, 300])
    assert aleator.batch(book, seed=1).to_dict()["rows"][0]["title"] == "Ford crossing"


def test_a_near_certainty_and_the_kinds_of_draw_are_told():
    assert ">99.99%" in str(aleator.odds("ford", set={"attacker.troops.0.men": 6000}))
    short = aleator.odds("ford", set={"rules.max_rounds": 6})
    for ending, words in {"max_rounds": "still fighting", "both_beaten": "both beaten"}.items():
        (line,) = (line for line in str(short).splitlines() if words in line)
        assert f"{short.to_dict()['endings'][ending]['p']:.2%}" in line


def test_a_lopsided_battle_is_solved():
    solved, played = (
        aleator.odds(DATA / "lopsided.json", **how).to_dict()["sides"]["defender"]["losses"]["mean"]
        for how in ({"method": "exact"}, {"trials": 20_000, "seed": 1})
    )
    assert solved == pytest.approx(played, rel=0.02)


def test_a_phrase_is_tidied_alike_under_later_unicode_tables(monkeypatch):
    normalize = unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: normalize(form, text.replace("\U0001ccd6", "A"))
    )
    assert tidy_phrases(["\U0001ccd6 \uff22"]) == ["\U0001ccd6 B"]


@pytest.mark.parametrize(
    ("example", "path"),
    [
        ("ford", "attacker.name"),
        ("standard", "attacker.name"),
        ("standard", "attacker.commands.0.name"),
        ("conquest", "players.0.name"),
        *((campaign, "name") for campaign in ("conquest", "britannia", "four-emperors", "de-excidio")),
    ],
)
def test_half_a_character_is_refused_in_every_system(example, path):
    assert "half of a character" in refusal(aleator.load(example).set, {path: "Ann \ud83d"})


def test_players_have_names_in_any_script_and_of_any_length(tmp_path):
    names = ["राम", "रमा", "龍" * 84, "龍" * 85]
    aleator.campaign.new(conquest(*names), war := tmp_path / "war", seed=1)
    for form in (war / "turn-001" / "orders").iterdir():
        if form.name != "gm.txt":
            form.write_text(f"give 5 gold to {names[form.stem == names[0]]}", encoding="utf-8")
    readings = aleator.campaign.turn(war, dry_run=True).to_dict()["readings"]
    given = {each["player"]: each["read_as"] for each in readings}
    assert all(given[name] == [f"give 5 gold to {names[name == names[0]]}"] for name in names)
    aleator.campaign.turn(war)
    assert aleator.verify(war).ok


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("campaign.json", "", "is empty"),
        ("campaign.json", '{"format": "x"}', "damaged"),
        ("campaign.json", '{"format": 2}', "upgrade Aleator"),
        ("turn-000/result/gm-only/step.json", "[" * 100_000, "damaged"),
        ("turn-000/result/gm-only/step.json", None, "cannot be read"),
    ],
    ids=range(5),
)
def test_a_campaigns_damaged_file_is_named_with_its_cause(tmp_path, file, content, cause):
    aleator.campaign.new("conquest", war := tmp_path / "war", seed=1)
    (war / file).unlink()
    (war / file).mkdir() if content is None else (war / file).write_text(content)
    message = refusal(aleator.campaign.report, war)
    assert file in message
    assert cause in message
    assert ("upgrade" in message) == ("upgrade" in cause)


@pytest.mark.parametrize(
    "line", ['{"number": 0, "point": {}}', '{"number": [], "point": 1}', "[" * 100_000], ids=range(3)
)
def test_a_damaged_checkpoint_is_refused(tmp_path, line):
    def sweep():
        return aleator.sweep("ford", {"attacker.troops.0.men": [100, 200]}, checkpoint=path)

    path = tmp_path / "kept"
    sweep()
    path.write_text(f"{path.read_text().splitlines()[0]}\n{line}\n")
    assert "delete it to start afresh" in refusal(sweep)


def test_what_a_killed_run_left_is_cleared_and_a_running_ones_is_not(cli, tmp_path):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as running:
        with subprocess.Popen([sys.executable, "-c", ""]) as ended:
            ended.wait()
        for process in (running, ended):
            (tmp_path / f".out.csv.{process.pid}.part").touch()
        cli.text("trials", "ford", "--trials", "5", "--out", tmp_path / "out.csv")
        assert [path.name for path in tmp_path.glob(".*.part")] == [f".out.csv.{running.pid}.part"]
        running.communicate(b"\n")


def test_maps_drawn_on_four_threads_are_alike_and_change_no_setting():
    report, before = aleator.replay("conquest", seed=1, trial=0), mpl.rcParams.copy()
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: report.to_svg(), range(4)))) == 1
    assert mpl.rcParams["svg.hashsalt"] == before["svg.hashsalt"]
