"""A game can be played by steps, and odds can be found from any position."""

import pickle
import random
import warnings

import pytest

import aleator
from aleator._systems.stepper import stepper_for
from examples import EXAMPLES
from helpers import refusal

GAMES = [example for example in EXAMPLES if stepper_for(example.system)]
with_decisions = pytest.mark.parametrize("playable", GAMES, ids=repr)


def snapshot(game):
    return game.view(), game.actions(), game.rounds, game.report().to_dict()


def chances(found):
    return {name: each.p for name, each in found.outcomes.items()}


@with_decisions
def test_listed_actions_are_legal_and_the_computer_can_finish_the_game(playable):
    game, dice = aleator.game(playable.scenario, seed=1), random.Random(1)
    for _ in range(25):
        actions = game.actions()
        for action in dice.sample(actions, min(len(actions), 3)):
            game.copy().apply(action)
        assert (game.view()["seat"], game.winner) == (game.to_move, None)
        game.apply(dice.choice(actions))
        if game.over:
            break
        game.advance()
        if game.over:
            break
    while not game.over:
        game.advance()
    assert (game.to_move, game.actions(), game.winner) == (None, [], game.report().winner)
    assert "over" in refusal(game.advance)
    assert repr(pickle.loads(pickle.dumps(game.report()))) == repr(game.report())


@with_decisions
def test_a_bad_action_or_policy_leaves_the_game_and_its_dice_as_they_were(playable):
    game = aleator.game(playable.scenario, seed=2)
    twin = game.copy()
    assert "dance a jig" in refusal(game.apply, f"{game.actions()[0]}\ndance a jig")
    assert refusal(game.apply, 7).startswith("action: ")
    assert "ZeroDivisionError" in refusal(game.advance, lambda view, actions: 1 / 0)
    assert "policy" in refusal(game.advance, lambda view, actions: "dance a jig")
    for each in (game, twin) * 6:
        each.advance()
    assert snapshot(game) == snapshot(twin)


@with_decisions
def test_a_policy_plays_its_seat_in_every_trial(playable):
    asked = []

    def policy(view, actions):
        asked.append(view["seat"])
        return actions[-1]

    seat = playable.outcomes[0]
    found = aleator.odds(playable.scenario, play={seat: policy}, trials=1, seed=1)
    assert (set(asked), found.to_dict()["play"][seat]) == ({seat}, "policy")
    assert "ZeroDivisionError" in refusal(aleator.odds, playable.scenario, play=lambda *_: 1 / 0, trials=1)


@with_decisions
def test_the_environment_passes_pettingzoos_own_test(playable):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It only advises, on such things as the agents' names.
        from pettingzoo.test import api_test

        api_test(aleator.env(playable.scenario, seed=1), num_cycles=5)


def test_the_odds_after_the_last_round_are_certain(example, cli):
    report = aleator.replay(example.scenario, seed=1, trial=3)
    if example.is_campaign and example not in GAMES:
        assert refusal(aleator.odds, report.at(1)).startswith("at: ")
        return
    found = aleator.odds(report.at(report.rounds), trials=3, seed=1)
    winners = report.to_dict().get("winners") or [report.winner]
    assert chances(found) == {name: float(name in winners) for name in example.outcomes}
    assert found.to_dict()["rounds"]["mean"] == report.rounds

    by_command = cli.json("odds", example.name, "--seed", 1, "--trial", 3, "--at", 1, "--trials", 3)
    by_python = aleator.odds(report.at(1), trials=3, seed=1).to_dict()
    assert by_command | {"timing": None} == by_python | {"timing": None}
    assert refusal(report.at, report.rounds + 1).startswith("at: ")


def test_the_odds_after_a_round_average_out_to_those_before_it(battle):
    """Each mean has a standard error of under 0.04."""
    before = aleator.odds(battle.scenario, trials=500, seed=1).outcomes["attacker"].p
    reports = (aleator.replay(battle.scenario.set({}), seed=2, trial=trial) for trial in range(40))
    after = [
        aleator.odds(each.at(1), trials=20, seed=at).outcomes["attacker"].p for at, each in enumerate(reports)
    ]
    assert sum(after) / len(after) == pytest.approx(before, abs=0.15)
