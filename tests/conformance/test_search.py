"""Every campaign has a player that searches."""

import json

import pytest

import aleator
from aleator import _core
from examples import CAMPAIGNS
from helpers import refusal

SEARCHED = [each for each in CAMPAIGNS if each.system.efforts]
pytestmark = pytest.mark.parametrize("searched", SEARCHED, ids=repr)


def test_play_and_effort_are_given_for_all_or_by_seat(searched):
    first, second, *_ = seats = searched.system.seats()
    scenario = searched.scenario.set(
        {"play": "Search", f"play.{first.upper()}": "script", f"effort.{second}": 2}
    )
    assert scenario.to_canonical()["search"] == [0, 2, *[1] * (len(seats) - 2)]
    assert (scenario.get(f"play.{first}"), scenario.get(f"effort.{second}")) == ("script", 2)
    assert aleator.load(scenario.to_dict()) == scenario
    assert scenario.set({"play": "script", "effort": 1}).to_dict() == searched.scenario.to_dict()
    assert "Nobody" in refusal(scenario.set, {"play.Nobody": "script"})
    assert refusal(scenario.set, {f"play.{first}": "guess"}).startswith(f"play.{first}: ")
    assert "out of range" in refusal(scenario.set, {"effort": 0})


def test_a_searched_trial_depends_on_its_number_alone(searched):
    seat = searched.system.seats()[-1]
    scenario = searched.scenario.set({f"play.{seat}": "search", "effort": 0.4})
    rows = aleator.trials(scenario, 6, seed=1, threads=2)
    report = aleator.replay(scenario.set({}), seed=1, trial=5)
    assert (report.winner, report.rounds) == (rows.winner[5], rows.rounds[5])
    assert (
        report.to_dict()["states"] != aleator.replay(searched.scenario, seed=1, trial=5).to_dict()["states"]
    )
    assert f"searches for {seat}" in repr(aleator.odds(scenario, trials=1, seed=1))


def test_it_answers_alike_whatever_is_hidden_from_it(searched):
    game, compared = aleator.game(searched.scenario, seed=1), 0
    while not game.over and compared < 12:
        for _ in range(3):
            game.over or game.advance()
        if game.to_move != game.seats[0] and game.to_move != game.seats[1]:
            continue
        seat, twins = game.seats.index(game.to_move), [game._match.copy(), game._match.copy()]
        twins[1].deal_afresh(seat, _core.TrialDice(9, compared))
        for twin in twins:
            twin.answer(0.5, _core.TrialDice(1, 0), _core.TrialDice(1, 1))
        assert json.dumps(twins[0].view(seat)) == json.dumps(twins[1].view(seat))
        compared += 1
    assert compared


def test_it_plays_a_game_by_steps_and_a_gms_silent_players(searched, quick_maps):
    game = aleator.game(searched.scenario, seed=1, effort=0.2)
    while game.rounds < 2 and not game.over:
        game.advance("search")
    aleator.campaign.new(searched.name, "war", seed=1, set={"play": "search", "effort": 0.4})
    assert aleator.campaign.turn("war", auto=True).turn == 1
    assert aleator.verify("war").ok
