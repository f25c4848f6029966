"""Methods, options and reproducibility."""

import pickle

import pytest
from scipy import stats

import aleator
from aleator import _core
from helpers import battle, refusal, untimed

HOST = {"troops": [{"men": 1_000_000}]}


def test_auto_is_exact_only_where_that_is_quick_and_no_run_is_asked_for():
    assert (aleator.odds("ford", seed=1).method, aleator.odds("ford").seed) == ("exact", None)
    assert aleator.odds("ford", trials=10).method == "simulate"
    large = aleator.odds(battle(HOST, HOST))
    assert (large.method, large.trials) == ("simulate", 1_000_000)


def test_exact_is_refused_for_too_large_a_battle():
    assert 'use "simulate"' in refusal(aleator.odds, battle(HOST, HOST), method="exact")


def test_slow_battles_get_fewer_trials_by_default():
    wall = {"troops": [{"men": 50_000, "t": 10, "w": 10, "save": 2, "ward": 2}]}
    assert aleator.load(battle(wall, wall))._compiled().core.default_trials() < 1_000_000


def test_intervals_are_clopper_pearson():
    for chance in aleator.odds("ford", trials=777, seed=2).outcomes.values():
        expected = stats.binomtest(round(chance.p * 777), 777).proportion_ci(method="exact")
        assert (chance.low, chance.high) == pytest.approx(expected, abs=1e-10)


def test_precision_stops_on_the_schedule_with_the_result_of_that_many_trials():
    # At 59%, 0.002 needs about 303,000 trials.
    precise = aleator.odds("ford", precision=0.002, seed=3)
    plain = aleator.odds("ford", trials=512_000, seed=3)
    for name, chance in precise.outcomes.items():
        assert chance.low < plain.outcomes[name].low < plain.outcomes[name].p == chance.p
    assert precise.rounds.low < plain.rounds.low < plain.rounds.mean == precise.rounds.mean


def test_a_precision_that_the_trials_cannot_reach_is_reported():
    with pytest.warns(UserWarning, match="too few"):
        assert aleator.odds("ford", precision="0.1%", trials=5000).trials == 5000


def test_a_drawn_seed_repeats_the_run():
    first = aleator.odds("lords", trials=5000)
    assert 0 <= first.seed < 2**53
    assert first.seed != aleator.odds("lords", trials=1).seed
    assert untimed(aleator.odds("lords", trials=5000, seed=first.seed)) == untimed(first)


@pytest.mark.parametrize("path", _core.vector_paths())
@pytest.mark.parametrize("threads", [1, 2, 7])
def test_golden_signature_on_every_path_and_thread_count(monkeypatch, golden, path, threads):
    monkeypatch.setenv("ALEATOR_VECTOR_PATH", path)
    result = aleator.bench(threads=threads).to_dict()
    assert (result["timing"]["vector_path"], result["timing"]["threads"]) == (path, threads)
    runs = result["scenarios"].items()
    golden(
        "signatures.txt",
        "".join(f"{name}, engine {run['engine']}: {run['signature']}\n" for name, run in runs),
    )


def test_trials_are_those_of_odds_and_of_replay():
    frame = aleator.trials("lords", 600_000, seed=5)
    odds = aleator.odds("lords", trials=600_000, seed=5).to_dict()
    assert frame.attrs["seed"] == 5
    assert frame.trial.tolist() == list(range(600_000))
    assert (frame.winner == "draw").mean() == odds["outcomes"]["draw"]["p"]
    assert frame.defender_character_0_died.mean() == odds["sides"]["defender"]["characters"][0]["death"]["p"]
    assert frame.head(50).equals(aleator.trials("lords", trials=50, seed=5))
    for row in frame.iloc[[0, 2047, 2048, 599_999]].itertuples():
        report = aleator.replay("lords", seed=5, trial=row.trial).to_dict()
        losses = [side["losses"] for side in report["sides"].values()]
        assert [report["winner"], report["ending"], report["rounds"]] == [row.winner, row.ending, row.rounds]
        assert losses == [row.attacker_losses, row.defender_losses]


@pytest.mark.parametrize(
    "option",
    [
        {"trials": 0},
        {"trials": 10**12 + 1},
        {"trials": 1.5},
        {"seed": -1},
        {"seed": 2**64},
        {"threads": 0},
        {"precision": 0},
        {"precision": 1e-9},
        {"precision": float("nan")},
        {"method": "guess"},
    ],
    ids=str,
)
def test_bad_options_are_refused_by_name(option):
    assert refusal(aleator.odds, "ford", **option).startswith(f"{next(iter(option))}: ")


def test_a_seed_survives_a_column_of_floats():
    assert aleator.replay("ford", seed=float(2**53 - 1), trial=0).seed == 2**53 - 1


def test_a_printed_interval_is_never_narrower_than_the_real_one():
    told = str(aleator.odds("ford", trials=100_000, seed=1, set={"attacker.troops.0.men": 20_000}))
    assert "100.00%  (99.99% to 100.00%)" in told


def test_auto_leaves_spills_through_many_contingents_to_the_kernel():
    screens = {"troops": [{"men": 200, "t": 10, "ward": 2}] * 3}
    assert aleator.odds(battle({"troops": [{"men": 40_000, "a": 10}]}, screens)).method == "simulate"


def test_too_many_rows_are_refused():
    assert "100,000,000" in refusal(aleator.trials, "ford", 10**9)


HOSTILE = "_<b>$x^$\x1b[2J\n@"


@pytest.mark.parametrize("verb", [aleator.odds, aleator.resolve])
def test_every_result_shows_itself_and_names_stay_text(verb):
    from matplotlib import pyplot

    result = verb(battle({"name": HOSTILE}), seed=1)
    assert result.to_dict()["sides"]["attacker"]["name"] == HOSTILE
    assert "_<b>$x^$ [2J @" in str(result)
    assert "&lt;b&gt;" in result._repr_html_()
    assert "<b>" not in result._repr_html_()
    assert len(result.to_frame()) == len(result.to_dict().get("events") or result.outcomes)
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
    axes = result.plot()
    axes.figure.canvas.draw()
    assert any(r"\$x^\$" in text.get_text() for text in axes.findobj(pyplot.Text))
    pyplot.close(axes.figure)
