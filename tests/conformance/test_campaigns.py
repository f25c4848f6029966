"""Any campaign can be refereed for people, and keeps from each what he may not know."""

import json
import pickle
import random
import shutil
from pathlib import Path

import pytest

import aleator
from aleator._systems.common.shapes import Scene
from helpers import refusal

pytestmark = pytest.mark.usefixtures("quick_maps")


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def after_two_turns(campaign):
    aleator.campaign.new(campaign.scenario, "war", seed=1)
    aleator.campaign.turn("war", auto=True)
    return aleator.campaign.turn("war", auto=True)


def test_one_battle_is_no_campaign(battle, cli):
    assert refusal(aleator.campaign.new, battle.name, "war") in cli.refusal(
        "campaign", "new", battle.name, "war"
    )
    assert not Path("war").exists()


def test_the_commands_play_the_same_turns_as_python(campaign, cli):
    report = after_two_turns(campaign)
    assert pickle.loads(pickle.dumps(report)).to_dict() == report.to_dict()
    assert not report.to_frame().empty
    shutil.rmtree("war")
    cli.text("campaign", "new", campaign.name, "war", "--seed", 1)
    cli.text("campaign", "turn", "war", "--auto")
    assert cli.json("campaign", "turn", "war", "--auto") == report.to_dict()
    for reader in [*campaign.outcomes[:-1], "gm"]:
        own = aleator.campaign.report("war", player=reader)
        assert cli.json("campaign", "report", "war", "--player", reader) == own.to_dict()


def test_an_undone_turn_comes_out_the_same_again(campaign):
    played = after_two_turns(campaign).to_dict()
    first = aleator.campaign.report("war", turn=1).to_dict()
    assert aleator.campaign.undo("war").to_dict()["state"] == first["state"] != played["state"]
    assert aleator.campaign.turn("war", auto=True).to_dict() == played


def test_neither_a_bad_order_nor_a_dry_run_changes_anything(campaign):
    players = aleator.campaign.new(campaign.scenario, "war", seed=1).to_dict()["players"]
    before = files_in("war")
    why = refusal(aleator.campaign.turn, "war", dict.fromkeys(players, "juggle the moon"), auto=True)
    assert all(f"{player} ({player}'s orders, line 1)" in why for player in players)
    assert "no orders here" in refusal(aleator.campaign.turn, "war")
    assert aleator.campaign.turn("war", auto=True, dry_run=True).to_dict()["stored"] is False
    assert files_in("war") == before


def test_each_example_on_an_order_form_is_taken_or_refused_by_its_line(campaign):
    start = aleator.campaign.new(campaign.scenario, "war", seed=1).to_dict()
    forms = list(Path(start["orders"]).iterdir())
    assert len(forms) == len(start["players"]) + 1
    for form in forms:
        _, *examples = form.read_text("utf-8").splitlines()
        form.write_text("\n".join(line.removeprefix("#") for line in examples), "utf-8")
    try:
        aleator.campaign.turn("war", auto=True)
    except aleator.ScenarioError as error:
        complaints = str(error).splitlines()[1:]
    else:
        complaints = []
    assert [each for each in complaints if ".txt, line " not in each or "is not an order" in each] == []


def test_every_battle_verifies_against_the_commitment_before_it(campaign):
    now = aleator.campaign.new(campaign.scenario, "war", seed=1).to_dict()
    battles = []
    while not (battles or now["finished"] or now["turn"] == 4):
        before, now = now, aleator.campaign.turn("war", auto=True).to_dict()
        battles = list(Path(now["result"]).rglob("battle-1.*"))
    assert all(aleator.verify(path, commitment=before["commitment"]).ok for path in battles)


def test_only_the_gm_has_the_state_and_the_next_secret(campaign):
    report = after_two_turns(campaign).to_dict()
    seal = json.loads(Path(report["result"], "gm-only", "step.json").read_text("utf-8"))["step"]["seal"]
    given = [data.decode("latin-1") for path, data in files_in("war").items() if "gm-only" not in path.parts]
    for player in report["players"]:
        own = aleator.campaign.report("war", player=player).to_dict()
        assert not own.keys() & {"state", "events"}
        given.append(json.dumps(own))
    assert not any(secret in text for secret in (seal["terms"]["secret"], seal["salt"]) for text in given)


def test_a_players_reports_do_not_change_when_all_that_he_cannot_see_is_dealt_afresh(campaign):
    system, state, dice = campaign.system, after_two_turns(campaign).to_dict()["state"], random.Random(1)

    def reports(game, seat):
        scene = Scene(system.setting(), state | {"game": game}, [])
        return [*system.view.public(scene), *system.view.private(scene, seat)]

    for seat in range(len(system.seats())):
        match = system.core.resume(state["game"])
        match.deal_afresh(seat, lambda sides: dice.randint(1, sides))
        assert reports(match.state(), seat) == reports(state["game"], seat)
