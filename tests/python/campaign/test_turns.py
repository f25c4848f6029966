"""A GM's turn, from the orders to the reports."""

import json
import re

import pytest

import aleator
from aleator import campaign
from aleator._campaign import steps
from helpers import DATA, refusal

ORDERS = "Ann:\nmove from Ash to Beck\nrecruit 333 men in Beck\n\nBob:\nattack Cote\nphrase: caf\u00e9 noir\n"


def test_five_turns_at_the_command_line(cli, tmp_path, quick_maps):
    war = tmp_path / "war"
    assert cli.json("campaign", "new", "conquest", war)["turn"] == 0
    assert "no orders here" in cli.refusal("campaign", "turn", war)
    form = war / "turn-001" / "orders" / "Otto.txt"
    form.write_text(form.read_text() + "claim Oldmarket\nrecruit 5000 men in Aldermark\n")
    assert len(cli.refusal("campaign", "turn", war).splitlines()) == 3
    form.write_text("claim Aldermark\nrecruit 500 men in Aldermark\n")
    assert "Otto recruits 500 men" in cli.text("campaign", "turn", war, "--dry-run")
    assert "Hilda sent no orders" in cli.text("campaign", "turn", war)
    for _ in range(4):
        cli.text("campaign", "turn", war, "--auto")
    report = cli.json("campaign", "report", war)
    assert (report["turn"], report["finished"], len(report["state"]["game"]["territories"])) == (5, False, 40)
    assert cli.json("campaign", "undo", war)["turn"] == 4
    assert cli.text("campaign", "report", war, "--player", "otto", "--format", "bbcode").startswith("[code]")


def test_the_map_is_a_picture(cli, tmp_path):
    campaign.new(DATA / "format-1" / "conquest.toml", tmp_path)
    assert (tmp_path / "turn-000" / "result" / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "Three Fords: the start" in cli.text("campaign", "report", tmp_path, "--format", "svg")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_file_may_hold_everyones_orders_in_any_encoding(folder, tmp_path, encoding):
    (tmp_path / "all.txt").write_bytes(ORDERS.replace("\n", "\r\n").encode(encoding))
    text = repr(campaign.turn(folder, tmp_path / "all.txt"))
    assert "Phrase: caf\u00e9 noir" in text
    assert "You recruit 333 men" in repr(campaign.report(folder, player="Ann"))


def test_orders_of_nobody_or_not_in_text_are_refused(folder):
    stray = folder / "turn-001" / "orders" / "Anne.txt"
    stray.write_text("attack Cote")
    assert "not clear whose order" in refusal(campaign.turn, folder, auto=True)
    stray.write_bytes(b"PK\x03\x04\x14\0\x08\0\xff\xfe")
    assert "not plain text" in refusal(campaign.turn, folder, auto=True)


def test_a_dry_run_stores_nothing_and_shows_none_of_the_real_dice(folder):
    def files():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = files()
    practice = [campaign.turn(folder, {"Bob": "attack Cote"}, dry_run=True).to_dict() for _ in range(8)]
    assert files() == before
    assert len({json.dumps(each["events"]) for each in practice}) > 1
    assert "Secret" not in json.dumps(practice)


def test_a_battle_verifies_against_the_commitment_posted_a_turn_before(folder):
    posted = re.search(r"next dice: (\w+)", (folder / "turn-000" / "result" / "public.txt").read_text())[1]
    campaign.turn(folder, {"Bob": "attack Cote\nphrase: red"})
    result = folder / "turn-001" / "result"
    for report in (result / "private" / "Bob" / "battle-1.txt", result / "gm-only" / "battle-1.json"):
        checked = aleator.verify(report, commitment=posted)
        assert (checked.ok, checked.phrases) == (True, ["red"])
    assert [path.name for path in (result / "private" / "Ann").iterdir()] == ["report.txt"]


def test_a_turn_sealed_under_older_rules_is_played_on_the_same_secret_and_says_so(
    tmp_path, quick_maps, monkeypatch
):
    with monkeypatch.context() as older:
        older.setattr(steps, "engines", lambda: {"ars": 999})
        posted = campaign.new(DATA / "format-1" / "conquest.toml", tmp_path).to_dict()["commitment"]
    text = repr(campaign.turn(tmp_path, {"Bob": "attack Cote"}))
    assert f"follow from the commitment {posted}\n  Aleator's rules have changed" in text


def test_by_hand_waits_for_the_result(folder):
    waiting = campaign.turn(folder, {"Bob": "attack Cote"}, by_hand=True)
    assert (waiting.turn, campaign.report(folder).turn) == (0, 0)
    assert aleator.load(waiting.to_dict()["waiting"][0]["scenario"]).defender.troops[0].men == 200
    line = re.search("result Cote: .*", repr(waiting))[0]
    assert "Bob takes Cote" in repr(campaign.turn(folder, {"Bob": "attack Cote", "gm": line}, by_hand=True))


def test_the_gm_may_change_a_figure_but_not_the_players(folder):
    assert "cannot change" in refusal(campaign.turn, folder, auto=True, set={"players.0.name": "Al"})
    assert "GM's own orders" in refusal(campaign.turn, folder, auto=True, set={"players.0.gold": 9999})
    text = repr(campaign.turn(folder, {"Ann": "pass"}, set={"territories.1.income": 7171, "max_turns": 1}))
    assert ("changed territories.1.income" in text, "7171" in text) == (True, False)
    assert "7,171" in repr(campaign.report(folder, player="Ann"))
    assert "play on with --set max_turns" in refusal(campaign.turn, folder, auto=True)
    assert campaign.turn(folder, auto=True, set={"max_turns": 9}).turn == 2


def test_nothing_that_a_player_gets_depends_on_what_he_may_not_know(tmp_path, quick_maps):
    """Two campaigns that differ only in Hilda's secrets must read the same to Otto, but for the commitment."""

    def ottos_share(folder, changes, hildas):
        campaign.new("conquest", folder, seed=1, set=changes)
        campaign.turn(folder, {"Otto": "claim Aldermark", "Hilda": f"attack Rimefell with 100\n{hildas}"})
        complaint = refusal(
            campaign.turn, folder, {"Otto": "recruit 9 in Frosthold\nmove from Rimefell to Fallow"}
        )
        result = folder / "turn-001" / "result"
        files = [result / "public.txt", *(result / "private" / "Otto").iterdir()]
        report = json.dumps(campaign.report(folder, player="Otto").to_dict())
        text = complaint + report + "".join(path.read_text() for path in files)
        # The dice put the attacks in order.
        return sorted(re.split(r'\n|", "|\["', re.sub("[0-9a-f]{64}", "", text)))

    secrets = {
        "players.1.men": 7777,
        "players.1.gold": 8888,
        "territories.0.income": 999,
        "territories.2.garrison": 666,
    }
    plots = "recruit 555 in Frosthold\nbuild a tower in Frosthold\nally with Sylas: against Otto\nother: poison Otto"
    assert ottos_share(tmp_path / "plain", {}, "pass") == ottos_share(tmp_path / "secret", secrets, plots)


def test_names_stay_text_in_posts_and_are_safe_as_file_names(tmp_path, quick_maps, cli):
    names = {"players.0.name": "../[url=x]@everyone", "players.1.name": "con"}
    campaign.new(DATA / "format-1" / "conquest.toml", tmp_path / "war", set=names)
    assert sorted(path.name for path in (tmp_path / "war" / "turn-001" / "orders").iterdir()) == [
        "con_.txt",
        "gm.txt",
        "url-x-everyone.txt",
    ]
    for style in ("bbcode", "discord", "markdown"):
        assert not re.search(
            r"\[url|@everyone", cli.text("campaign", "report", tmp_path / "war", "--format", style)
        )
