"""A row for each round, against the replays of the same trials."""

import pandas
import pytest

import aleator
from aleator._analysis import columns, trials
from helpers import refusal

SIDES = ("attacker", "defender")


def test_the_ars_has_each_rounds_losses_and_the_round_of_each_death():
    scenario = aleator.load("alliance").set({"attacker.troops.0.special": ["bows"]})
    rows = aleator.trials(scenario, 70, by="round", seed=2)
    for trial, own in rows.groupby("trial"):
        events = aleator.replay(scenario, seed=2, trial=trial).to_dict()["events"]
        tests = {each["round"]: each["losses"] for each in events if each["type"] == "morale"}
        assert own["round"].tolist() == list(tests)
        for side, enemy in (SIDES, SIDES[::-1]):
            assert own[f"{side}_losses"].tolist() == [each[side] for each in tests.values()]
            blows = [each for each in events if each["type"] == "strike" and each["side"] == enemy]
            deaths = {
                each["target"]["index"]: each["round"]
                for each in blows
                if each["target"]["kind"] == "character" and each["removed"]
            }
            died = {at: own["round"][own[f"{side}_character_{at}_died"]] for at in range(2)}
            assert {at: rounds.min() for at, rounds in died.items() if len(rounds)} == deaths


def test_dba_has_each_bounds_losses():
    rows = aleator.trials("standard", 20, by="round", seed=2)
    for trial, own in rows.groupby("trial"):
        report = aleator.replay("standard", seed=2, trial=trial).to_dict()
        lost = [
            (each["bound"], report["elements"][each["element"]])
            for each in report["events"]
            if each["type"] == "lost"
        ]
        for row in own.itertuples():
            fallen = [
                element for bound, element in lost if bound <= row.round and element["side"] == "attacker"
            ]
            assert row.attacker_losses == len(fallen)
            assert row.attacker_lost_Bd == sum(each["type"] == "Bd" for each in fallen)
            assert row.attacker_command_0_general_died == any(each["general"] for each in fallen)


def test_a_file_is_written_a_block_at_a_time(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(columns, "_CELLS_AT_A_TIME", 100_000)
    sizes, frame = [], trials._frame
    monkeypatch.setattr(trials, "_frame", lambda block, by: sizes.append(block.trials) or frame(block, by))
    cli.text(
        "trials", "ford", "--by", "round", "--trials", 30_000, "--seed", 1, "--out", tmp_path / "rows.parquet"
    )
    assert max(sizes) < 5000
    written = pandas.read_parquet(tmp_path / "rows.parquet")
    pandas.testing.assert_frame_equal(written, aleator.trials("ford", 30_000, by="round", seed=1))


@pytest.mark.parametrize(
    ("options", "why"),
    [({"by": "rond"}, 'did you mean "round"?'), ({"by": "round", "n": 10**8}, "in memory")],
)
def test_a_bad_request_is_refused(options, why):
    assert why in refusal(aleator.trials, "ford", **options)
