"""Nothing is lost."""

import errno
import itertools
import json
import os
import shutil
import stat
import subprocess
import sys

import pytest

from aleator import campaign
from aleator._campaign.folder import Folder
from helpers import DATA, refusal

MARCH = {"Ann": "move from Ash to Beck", "Bob": "attack Cote"}

# Forks a child for each write of a turn, and kills it just before that write.
KILLER = f"""
import itertools, os, shutil, signal, sys
from aleator import campaign
from aleator._systems.common.view import CampaignView

CampaignView.picture = lambda *_: b"a map"
original, copies = sys.argv[1:]
campaign.turn(original, {MARCH}, dry_run=True)
for fatal in itertools.count():
    copy = shutil.copytree(original, f"{{copies}}/{{fatal:03}}")
    if os.fork() == 0:
        writes = itertools.count()
        def write(*_):
            if next(writes) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)
        def audit(event, details):
            if event in ("os.mkdir", "os.rename", "os.remove") or (event == "open" and details[2] & os.O_CREAT):
                write()
        os.fsync = write
        sys.addaudithook(audit)
        campaign.turn(copy, {MARCH})
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    if status != -signal.SIGKILL:
        sys.exit(status)
"""


def results(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.glob("turn-*/result/**/*")
        if path.is_file()
    }


@pytest.fixture
def before_and_after(folder, tmp_path):
    played = shutil.copytree(folder, tmp_path / "played")
    campaign.turn(played, MARCH)
    return results(folder), results(played)


def test_a_turn_killed_at_any_write_is_there_whole_or_not_at_all(folder, tmp_path, before_and_after):
    before, after = before_and_after
    subprocess.run([sys.executable, "-c", KILLER, folder, tmp_path / "killed"], check=True)
    copies = sorted((tmp_path / "killed").iterdir())
    turns = [campaign.report(copy).turn for copy in copies]
    assert turns == sorted(turns)
    assert turns.count(0) > 20
    assert turns.count(1) > 5
    for copy, turn in zip(copies, turns, strict=True):
        assert results(copy) == (after if turn else before)
        campaign.turn(copy, MARCH if turn == 0 else {"Ann": "pass"})
        assert results(copy).items() >= after.items()
        assert (copy / "turn-002" / "orders" / "Bob.txt").read_text("utf-8").startswith("# Orders")


def test_a_disk_that_fills_at_any_write_loses_nothing(folder, monkeypatch, before_and_after):
    before, after = before_and_after
    for room in itertools.count():
        writes = itertools.count()

        def fsync(handle, writes=writes, room=room):
            if stat.S_ISREG(os.fstat(handle).st_mode) and next(writes) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)
        try:
            said = repr(campaign.turn(folder, MARCH))
            break
        except ValueError as error:
            said = str(error)
        assert "No space left" in said
        assert results(folder) == before
        assert not list(folder.glob("*/.partial"))
    assert room > 5
    assert results(folder) == after
    assert "The turn is stored, but the next order forms could not be written" in said


def test_a_second_command_is_turned_away_while_one_is_at_work(folder):
    with Folder(folder).locked():
        for command in ("turn", "undo"):
            done = subprocess.run(
                [sys.executable, "-m", "aleator", "campaign", command, folder], capture_output=True, text=True
            )
            assert (done.returncode, "another command is at work" in done.stderr) == (2, True)
        assert campaign.report(folder).turn == 0
    assert campaign.turn(folder, MARCH).turn == 1


def test_undo_keeps_the_orders_and_the_result_and_cannot_roll_again(folder):
    (folder / "turn-001" / "orders" / "Bob.txt").write_text("attack Cote")
    first = campaign.turn(folder).to_dict()
    assert campaign.undo(folder).turn == 0
    assert (folder / "turn-001" / "undone-1" / "public.txt").exists()
    assert campaign.turn(folder).to_dict() == first
    campaign.undo(folder)
    assert (folder / "turn-001" / "undone-2").exists()
    assert "nothing to undo" in refusal(campaign.undo, folder)


def test_every_past_turn_can_be_read(folder):
    texts = [campaign.turn(folder, {"gm": f"announce: Year {year}"}).to_dict()["text"] for year in range(3)]
    assert [campaign.report(folder, turn=turn).to_dict()["text"] for turn in (1, 2, 3)] == texts
    assert "out of range" in refusal(campaign.report, folder, turn=4)


def test_an_edited_state_is_refused_and_can_be_undone(folder):
    campaign.turn(folder, MARCH)
    step = folder / "turn-001" / "result" / "gm-only" / "step.json"
    assert stat.S_IMODE(step.stat().st_mode) == 0o600
    step.write_text(step.read_text().replace('"owner": 0', '"owner": 9'))
    assert "damaged or edited" in refusal(campaign.turn, folder, auto=True)
    assert campaign.undo(folder).turn == 0


def test_a_new_campaign_overwrites_nothing(folder, tmp_path):
    assert "a campaign here already" in refusal(campaign.new, "conquest", folder)
    (tmp_path / "campaign.json").write_text("mine")
    assert "other files" in refusal(campaign.new, "conquest", tmp_path)
    assert "is one battle" in refusal(campaign.new, "ford", tmp_path / "other")
    assert "no campaign here" in refusal(campaign.turn, tmp_path / "other")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["campaign.json", "war"]


def test_a_newer_format_is_refused(folder):
    (folder / "campaign.json").write_text(json.dumps({"format": 2}))
    assert "upgrade Aleator" in refusal(campaign.report, folder)


def test_a_campaign_of_the_first_format_plays_on(tmp_path, quick_maps):
    copy = shutil.copytree(DATA / "format-1" / "conquest-campaign", tmp_path / "war")
    assert "Mission, until turn 4: find the ford" in repr(campaign.report(copy, player="Ann"))
    assert campaign.turn(copy, auto=True).turn == 2
    assert campaign.undo(copy).turn == 1
