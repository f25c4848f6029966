"""What `resolve` and `replay` tell."""

import pytest

import aleator
from aleator._runs import cache as _cache
from aleator._runs import luck as _luck
from helpers import battle, refusal


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("resolve-ford.txt", ["resolve", "ford", "--seed", 7]),
        ("resolve-duel.txt", ["resolve", "lords", "--seed", 7, "--set", "duel=agreed"]),
        ("replay-alliance.txt", ["replay", "alliance", "--seed", 7, "--trial", 123_456_789_012]),
    ],
)
def test_golden_reports(cli, golden, name, arguments):
    golden(name, cli.text(*arguments))


@pytest.mark.parametrize("seed", range(10))
def test_a_player_can_check_every_wound_against_the_dice(seed):
    report = aleator.resolve("alliance", seed=seed).to_dict()
    strikes = [event for event in report["events"] if event["type"] == "strike"]
    assert strikes
    for strike in strikes:
        standing = len(strike["rolls"][0]["dice"])
        assert standing == strike["attacks"] or (standing < strike["attacks"] and strike["left"] == 0)
        for roll in strike["rolls"]:
            assert len(roll["dice"]) == standing
            made = sum(die >= roll["need"] for die in roll["dice"])
            standing = made if roll["roll"] in {"hit", "wound"} else standing - made
        assert strike["wounds"] == standing
    for side, army in report["sides"].items():
        assert (
            army["losses"]
            == report["events"][-1]["losses"][side]
            == sum(each["losses"] for each in army["troops"])
        )


def test_each_target_number_says_why():
    rolls = aleator.resolve("ford", seed=1).to_dict()["events"][0]["rolls"]
    assert [(roll["need"], roll["why"]) for roll in rolls] == [
        (4, "WS 3 against WS 4"),
        (5, "S 3 against T 4"),
        (5, "save 5+ against S 3"),
    ]


def test_luck_is_the_results_place_in_the_odds():
    one_group = {"troops": [{"men": 50}]}
    reports = (aleator.resolve(battle(one_group, one_group), seed=seed) for seed in range(100))
    luck = next(report for report in reports if report.winner == "attacker").to_dict()["luck"]
    assert luck["outcome"]["p"] == pytest.approx(5 / 11)
    assert [luck["losses"]["attacker"][key] for key in ("fewer", "same", "more")] == pytest.approx(
        [0, 5 / 11, 6 / 11]
    )


def test_the_odds_behind_luck_are_found_once_and_outlive_the_process(monkeypatch, cache_folder):
    calls = []
    plan = _luck._plan
    monkeypatch.setattr(_luck, "_plan", lambda *given: calls.append(1) or plan(*given))
    monkeypatch.setattr(_cache, "WORTH_KEEPING_SECONDS", 0)

    def as_if_in_a_new_process():
        _luck._remembered.cache_clear()
        return aleator.resolve("ford", seed=1).to_dict()

    first = as_if_in_a_new_process()
    aleator.resolve("ford", seed=2)
    assert (as_if_in_a_new_process(), len(calls)) == (first, 1)

    (kept,) = cache_folder.iterdir()
    kept.write_text(kept.read_text()[:100])
    assert (as_if_in_a_new_process(), len(calls)) == (first, 2)
    monkeypatch.setenv("ALEATOR_CACHE", str(kept / "not a folder"))
    assert as_if_in_a_new_process() == first


def test_a_million_men_can_be_resolved_but_an_endless_record_is_refused():
    host = {"troops": [{"men": 1_000_000}]}
    assert aleator.resolve(battle(host, host), seed=1).rounds >= 5
    wall = {"troops": [{"men": 1_000_000, "t": 10, "w": 10, "save": 2, "ward": 2}]}
    assert "too long to show" in refusal(aleator.resolve, battle(wall, wall))
