"""The commitment and the dice, against the manual."""

import base64
import json
import re
import subprocess
import sys
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import aleator
from aleator._sealed import dice, hashes
from aleator._sealed.claim import engines
from aleator._sealed.secret import read_secret
from aleator._sealed.turn import TurnSecret
from helpers import ROOT, refusal
from sealing import CLASH, PHRASES, SKIRMISH, fought, report_of, rows_of, sealed, sealed_sheet

MANUAL = (ROOT / "docs" / "reference" / "sealed.md").read_text("utf-8")
(SCRIPT,) = re.findall(r"```python\n(import hashlib.*?)```", MANUAL, re.DOTALL)


def sceptic(report, folder):
    (folder / "report.json").write_text(json.dumps(report))
    command = [sys.executable, "-I", "-S", "-c", SCRIPT, folder / "report.json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def turn():
    return TurnSecret.draw("ab" * 32, {"conquest": 1, "ars": engines()["ars"]}, secret="5e" * 32)


def faces(report):
    return [face for run in report.to_dict()["seal"]["dice"] for face in run["faces"]]


def test_the_manuals_script_finds_every_kind_of_commitment_and_every_die(tmp_path):
    rows = rows_of({2: SKIRMISH, 5: CLASH, 11: "ford"})
    sheet = sealed_sheet(rows)
    cases = [
        (report_of("ars"), sealed(SKIRMISH).commitment),
        (turn().battle(3, "ford", "é"), turn().commitment),
    ]
    cases += [
        (each, sheet.commitment) for each in read_secret(sheet).resolve_sheet(rows, PHRASES, luck=False)
    ]
    for report, commitment in cases:
        assert len(faces(report)) > 10
        assert sceptic(report.to_dict(), tmp_path).stdout.strip() == commitment
    assert len([line for line in SCRIPT.splitlines() if line]) <= 22


def test_the_manuals_script_notices_a_false_die(tmp_path):
    report = report_of("ars").to_dict()
    last = report["seal"]["dice"][-1]["faces"]
    last[-1] = last[-1] % 6 + 1
    assert "a die is false" in sceptic(report, tmp_path).stderr


def test_the_block_is_the_seal_as_the_manual_says():
    report = report_of("ars")
    text = re.search(r"\{Seal\}(.*?)\{end\}", report.to_markdown(), re.DOTALL)[1]
    block, seal = json.loads(zlib.decompress(base64.b64decode(text))), report.to_dict()["seal"]
    assert (block.pop("luck"), block.pop("checksum") != seal["checksum"]) == (0, True)
    assert block == {key: seal[key] for key in seal.keys() - {"commitment", "dice", "checksum"}}
    assert len(text) < 800


def test_the_battle_is_fought_on_the_listed_dice_in_the_manuals_order():
    report, rolled = report_of("ars"), []
    for event in report.to_dict()["events"]:
        rolled += [event["die"]] if event["type"] == "meeting" else []
        rolls = [(roll["roll"], roll["need"], roll["dice"]) for roll in event.get("rolls", ())]
        while rolls and rolls[0][2]:
            for name, need, left in rolls:
                rolled.append(left.pop(0))
                if (rolled[-1] >= need) != (name in ("hit", "wound")):
                    break
    assert rolled == faces(report)


def test_words_that_would_favour_low_faces_are_passed_over(monkeypatch):
    # 2^32 = 6 * 715,827,882 + 4, so the last four words are uneven.
    monkeypatch.setattr(dice, "_words", lambda key: iter([2**32 - 1, 2**32 - 4, 2**32 - 5, 6]))
    stream = dice.Dice(b"", b"", "", [])
    assert [stream.roll(6), stream.roll(6), stream.log] == [6, 1, [{"sides": 6, "faces": [6, 1]}]]


def test_the_dice_are_even():
    stream = turn().dice("test", [])
    rolled = [stream.roll(6) for _ in range(30_000)]
    assert chisquare([rolled.count(face) for face in range(1, 7)]).pvalue > 0.001


def test_different_phrases_never_share_dice():
    lists = [[], ["a b"], ["a b", "a b"], ["a", "b"], ["ab"], ["a b a b"], ["A b"], ["a", "b", "a", "b"]]
    assert len({turn().dice("test", phrases).roll(2**32) for phrases in lists}) == len(lists)


def test_the_gm_has_no_order_or_unseen_spelling_to_choose():
    typed = ["  it’s\u00a0cafe\u0301\r\n time\u200b", "ｚog"]
    assert fought(SKIRMISH, typed[::-1]).to_dict() == fought(SKIRMISH, ["it's café time", "zog"]).to_dict()


@given(st.lists(st.text(max_size=12), max_size=3))
def test_tidy_phrases_stay_as_they_are(phrases):
    tidy = dice.tidy_phrases([f"x{phrase}" for phrase in phrases])
    assert dice.tidy_phrases(tidy) == tidy


@pytest.mark.parametrize(
    ("phrases", "why"),
    [([" \u200b"], "empty"), (["x" * 501], "500"), (["x"] * 201, "200"), ([5], "not text")],
)
def test_bad_phrases_are_refused(phrases, why):
    assert why in refusal(fought, SKIRMISH, phrases)


@given(st.sets(st.integers(0, 3000), min_size=1, max_size=8))
def test_a_tree_proves_each_leaf_at_its_own_number_only(numbers):
    tree = hashes.Tree({number: hashes.leaf("", str(number)) for number in numbers})
    for number in numbers:
        leaf, path = hashes.leaf("", str(number)), tree.path(number)
        assert hashes.climb(leaf, number, path) == tree.root
        assert all(hashes.climb(leaf, number ^ 1 << bit, path) != tree.root for bit in range(len(path)))


def test_a_sheets_rows_have_their_own_dice_and_verify_alone():
    rows = rows_of({2: SKIRMISH, 3: SKIRMISH, 9: CLASH})
    sheet = sealed_sheet(rows)
    reports = list(read_secret(sheet.secret).resolve_sheet(rows, PHRASES, luck=False))
    assert faces(reports[0])[:20] != faces(reports[1])[:20]
    for row, report in zip(rows, reports, strict=True):
        verdict = aleator.verify(report.to_bbcode(), commitment=sheet.commitment)
        assert verdict
        assert f"as row {row.row} of a sheet" in repr(verdict)
        assert f"check that row {row.row} was listed" in repr(verdict)
    for number in (3, 2 + 16):
        moved = reports[0].to_dict()
        moved["seal"]["number"] = number
        assert re.search(
            "another commitment|damaged", aleator.verify(moved, commitment=sheet.commitment).difference
        )


def test_a_sheet_may_move_down_but_not_change():
    rows = rows_of({2: SKIRMISH, 3: "ford"})
    resolve = read_secret(sealed_sheet(rows)).resolve_sheet
    lower = [row._replace(row=row.row + 1) for row in rows]
    assert next(resolve(lower, [])).to_dict() == next(resolve(rows, [])).to_dict()
    assert "row 3 is gone" in refusal(resolve, rows[:1], [])
    assert "row 4 has changed" in refusal(resolve, [*rows, lower[1]], [])
    assert "row 3 has changed" in refusal(resolve, rows[::-1], [])
    assert 'title is "Other"' in refusal(resolve, [rows[0], rows[1]._replace(title="Other")], [])


def test_a_turn_binds_its_state_but_says_that_it_does_not_bind_the_armies():
    secret = TurnSecret.read(json.loads(json.dumps(turn().model_dump())))
    first, second = (secret.battle(number, SKIRMISH, PHRASES, luck=False) for number in (1, 2))
    verdict = aleator.verify(first.to_discord(), commitment=turn().commitment)
    assert (verdict.ok, "NOT the armies" in repr(verdict), "Luck" in repr(verdict)) == (True, True, False)
    assert "has this as battle 1. Outside a campaign, it proves nothing" in repr(verdict)
    assert faces(first)[:20] != faces(second)[:20]
    other_rolls = secret.dice("battle 1", PHRASES)
    assert [other_rolls.roll(6) for _ in range(20)][1:] != faces(first)[1:20]
    assert secret.model_copy(update={"state": "cd" * 32}).commitment != secret.commitment
    stale = secret.model_copy(update={"engines": {"ars": 0}})
    assert "other ars rules" in refusal(stale.battle, 1, SKIRMISH, [])
