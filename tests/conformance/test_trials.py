"""Trial K depends only on the scenario, the seed and K."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pandas
import pytest

import aleator
from aleator import _core
from helpers import refusal, untimed

SEED = 2**64 - 5


@cache
def rows_of(example):
    """A quick system plays more trials, so that its threads have several batches to share."""
    count = max(5, min(20_001, int(0.05 / example.system.core.trial_seconds())))
    return aleator.trials(example.scenario, count, seed=SEED, threads=1)


@cache
def odds_of(example):
    return untimed(aleator.odds(example.scenario, trials=len(rows_of(example)), seed=SEED, threads=2))


def test_threads_and_the_vector_path_change_nothing(example, monkeypatch):
    rows = rows_of(example)
    monkeypatch.setenv("ALEATOR_VECTOR_PATH", _core.vector_paths()[0])
    assert aleator.trials(example.name, len(rows), seed=SEED, threads=7).equals(rows)


def test_a_shorter_run_is_the_start_of_a_longer_one_and_a_file_holds_the_same(example, cli):
    expected = rows_of(example).head(2)
    cli.text("trials", example.name, "--out", "rows.csv", "--trials", 2, "--seed", SEED)
    assert pandas.read_csv("rows.csv", keep_default_na=False).astype(expected.dtypes).equals(expected)


def test_an_executor_gives_the_same_odds(example):
    with ThreadPoolExecutor(2) as executor:
        shared = aleator.odds(example.scenario, trials=len(rows_of(example)), seed=SEED, executor=executor)
    assert untimed(shared) == odds_of(example)


def test_the_odds_count_the_trials(example):
    rows, odds = rows_of(example), odds_of(example)
    for name, chance in odds["outcomes"].items():
        # A campaign's win may be shared, so each player has a column of his own.
        assert chance["p"] == rows.get(f"{name}_won", rows.winner == name).mean()
        assert chance["low"] <= chance["p"] <= chance["high"]
    assert odds["rounds"]["mean"] == pytest.approx(rows.rounds.mean())
    for side, army in odds.get("sides", {}).items():
        assert army["losses"]["mean"] == pytest.approx(rows[f"{side}_losses"].mean())


def test_a_replay_is_its_trial(example):
    rows = rows_of(example)
    for trial in (0, 1, len(rows) - 1):
        row, game = rows.iloc[trial], aleator.replay(example.scenario, seed=SEED, trial=trial).to_dict()
        assert (game["winner"], game["rounds"]) == (row.winner, row.rounds)
        if example.is_campaign:
            assert game["winners"] == [name for name in example.outcomes[:-1] if row[f"{name}_won"]]
            assert row.decided <= row.rounds == len(game["states"]) - 1
        else:
            assert game["ending"] == row.ending
            assert all(army["losses"] == row[f"{side}_losses"] for side, army in game["sides"].items())


def test_an_exact_solver_agrees_with_the_trials_or_there_is_none(example):
    exact = example.system.exact_cost()
    if exact is None:
        assert refusal(aleator.odds, example.scenario, method="exact").startswith("method: ")
    elif exact.is_quick:
        simulated = odds_of(example)
        four_errors = 2 / simulated["trials"] ** 0.5
        for name, chance in aleator.odds(example.scenario, method="exact").outcomes.items():
            assert chance.p == pytest.approx(simulated["outcomes"][name]["p"], abs=four_errors)


def test_a_system_can_say_how_long_a_usual_run_is(example):
    core = example.system.core
    assert core.default_trials() >= 10
    assert 0 < core.trial_seconds() < 10


def test_each_trials_last_round_is_how_it_ended(example):
    ended = aleator.trials(example.scenario, 6, seed=3).rename(columns={"rounds": "round"})
    rounds = aleator.trials(example.scenario, 6, by="round", seed=3)
    last = rounds.groupby("trial").tail(1)
    assert last.to_dict("list") == ended[last.columns].to_dict("list")
    assert set(rounds.groupby("trial")["round"].diff().dropna()) <= {1}
