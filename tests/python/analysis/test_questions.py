"""`balance`, `compare`, `sensitivity` and `measures`."""

import runpy

import pytest

import aleator
from aleator._analysis.paired import holm, paired_difference
from helpers import ROOT, battle, refusal

MEN = "attacker.troops.0.men"


def lead(scenario, **changes):
    outcomes = aleator.odds(scenario, set=changes).outcomes
    return outcomes["attacker"].p - outcomes["defender"].p


def test_equal_armies_balance_within_one_group():
    # From 975 to 1,024 men make 20 groups, and from 985 they break at the same loss as 1,000 do.
    fair = aleator.balance(battle(None, {"troops": [{"men": 1000}]}), MEN, 500, 2000)
    assert fair.status == "found"
    assert 985 <= fair.value <= 1024
    assert (fair.low, fair.high) == (984, 1025)
    assert fair.outcomes["attacker"].p == pytest.approx(fair.outcomes["defender"].p)


def test_where_a_step_jumps_the_aim_both_sides_of_it_are_given(cli):
    fair = cli.json("balance", "ford", "--vary", f"{MEN}=1,000:4,000")
    assert fair["high"] - fair["low"] == 1
    assert lead("ford", **{MEN: fair["low"]}) < 0 < lead("ford", **{MEN: fair["high"]})


def test_a_noisy_answer_brackets_the_exact_one_and_is_measured_afresh():
    exact = aleator.balance("ford", MEN, 1000, 4000, target=0.7)
    noisy = aleator.balance("ford", MEN, 1000, 4000, target="70%", trials=400, seed=1)
    assert noisy.low <= exact.value <= noisy.high
    assert noisy.outcomes == aleator.odds("ford", set={MEN: noisy.value}, trials=400, seed=2).outcomes


def test_a_price_is_found_in_hundredths():
    bought = battle({"troops": [{"gold": 1000}]}, {"troops": [{"men": 2000}]})
    assert aleator.balance(bought, "rules.races.men.price", 0.2, 1.5).value == 0.5


def test_a_range_may_hold_no_answer_or_several():
    none = aleator.balance("ford", "defender.defence", 5, 20)
    assert (none.status, none.value, none.to_dict()["closest"]) == ("none", None, 5)
    assert "No value" in str(none)
    # Twenty more men are worth a group at some sizes of group, and nothing at others.
    several = aleator.balance(
        battle({"troops": [{"men": 1020}]}, {"troops": [{"men": 1000}]}),
        "rules.group_size",
        30,
        42,
        target=0.54,
    )
    assert several.status == "several"
    assert "Several" in str(several)


def test_battles_that_all_end_alike_are_no_answer():
    few = {"trials": 1000, "seed": 1}
    assert aleator.balance("ford", MEN, 100, 900, target=0.001, **few).status == "none"
    assert aleator.balance("ford", MEN, 2000, 2100, set={"rules.max_rounds": 1}, **few).status == "none"
    assert 1000 < aleator.balance("ford", MEN, 100, 4000, target=0.0001, **few).value < 1500
    assert "past the end" in str(aleator.balance("ford", MEN, 2100, 2110, **few))


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        ((MEN, 2000, 1000), "reversed"),
        ((MEN, 2000, 2000), "empty"),
        ((MEN, 0, 2000), "too few"),
        (("attacker.name", 1, 2), "not a number"),
        (("attacker.moral", 1, 18), 'did you mean "morale"?'),
    ],
)
def test_balance_refuses_a_bad_range(arguments, part):
    assert part in refusal(aleator.balance, "ford", *arguments)


def test_compare_is_the_second_less_the_first(cli):
    difference = cli.json("compare", "ford", "lords")["difference"]["attacker"]
    assert difference["low"] == difference["high"] == pytest.approx(0.3527294838 - 0.3388665833, abs=1e-8)
    assert "nothing to compare" in cli.refusal("compare", "ford")
    assert "different systems" in cli.refusal("compare", "ford", "morlaix")


def test_paired_trials_narrow_the_interval_but_never_to_nothing():
    same = aleator.compare("ford", set={"attacker.name": "Renamed"}, trials=998, seed=1).difference[
        "attacker"
    ]
    assert same == pytest.approx((0, -1.959964 * 2**0.5 / 1000, 1.959964 * 2**0.5 / 1000))
    paired = aleator.compare("ford", set={"attacker.morale": 9}, trials=10_000, seed=1).difference["attacker"]
    alone = aleator.odds("ford", trials=10_000, seed=1).outcomes["attacker"]
    assert paired.high - paired.low < (alone.high - alone.low) / 2


def test_compare_can_stop_at_a_precision():
    found = aleator.compare("ford", set={"defender.defence": 4}, precision=0.004, seed=1)
    assert all(each.high - each.low <= 0.008 for each in found.difference.values())
    assert found.to_dict()["trials"] in {1000 * 2**doublings for doublings in range(8)}


def test_mcnemar_and_holm_by_hand():
    assert paired_difference(9, 1, 100)["p_value"] == pytest.approx(2 * 11 / 1024)
    assert holm([0.03, 0.012, 0.016, 0.04]) == [False, True, True, False]
    assert holm([0.02, 0.02, 0.02]) == [False] * 3


@pytest.mark.parametrize("men", [1400, 2000, 3200])
def test_intervals_cover_the_exact_answer(men):
    coverages = runpy.run_path(ROOT / "benches" / "intervals.py")["coverages"](men)
    assert min(coverages.values()) >= 0.93, coverages


@pytest.mark.parametrize("options", [{}, {"trials": 20_000, "seed": 1}], ids=str)
def test_sensitivity_ranks_steps_and_marks_only_real_effects(options):
    rows = aleator.sensitivity("ford", **options).to_frame().set_index("path")
    assert rows.p.abs().round(9).is_monotonic_decreasing
    assert rows.loc["attacker.troops.0.save", ["from", "to", "finding"]].tolist() == [5, 4, True]
    # Men already strike first, and weapon skill 5 neither hits nor is hit differently from 4.
    assert set(rows.index[~rows.finding]) == {"attacker.troops.0.i", "defender.troops.0.ws"}


def test_sensitivity_works_for_dba_and_for_steps_of_ones_own(cli):
    paths = {row["path"] for row in cli.json("sensitivity", "morlaix", "--trials", 20)["rows"]}
    assert {
        "rules.edition",
        "pits.0.real",
        "attacker.commands.1.wait.bound",
        "rules.troops.Bw.shooting_v_mounted",
    } <= paths
    (row,) = cli.json("sensitivity", "ford", "--vary", "defender.defence=10")["rows"]
    assert (row["from"], row["to"]) == (3, 10)


def test_measures_of_one_group_each():
    one = {"troops": [{"men": 50}]}
    found = aleator.measures(battle(one, one), seed=1).to_dict()["measures"]
    for name, exact in (("decisiveness", 10 / 11), ("length", 36 / 11)):
        # The interval's whole width is about four standard errors.
        assert abs(found[name]["value"] - exact) < found[name]["high"] - found[name]["low"] < 0.03
    assert [found[name]["value"] for name in ("cost_of_victory", "margin", "comeback")] == [0, 1, None]


def lost_after(report, length):
    if report["system"] == "ars":
        tests = [event["losses"] for event in report["events"] if event["type"] == "morale"]
        return {
            side: tests[length - 1][side] / army["men"] if length else 0
            for side, army in report["sides"].items()
        }
    events = [event for event in report["events"] if event["bound"] <= length]
    gone = {event["element"] for event in events if event["type"] == "lost"}
    routed = {event["command"] for event in events if event.get("status") == "destroyed"}
    lost = [each["side"] for each in report["elements"] if each["id"] in gone or each["command"] in routed]
    return {side: lost.count(side) / army["elements"] for side, army in report["sides"].items()}


@pytest.mark.parametrize("name", ["lords", "morlaix"])
def test_comebacks_are_those_in_the_replays(name):
    behind = won = 0
    for trial in range(60):
        report = aleator.replay(name, seed=1, trial=trial).to_dict()
        lost = lost_after(report, report["rounds"] // 2)
        if lost["attacker"] != lost["defender"]:
            behind += 1
            won += report["winner"] == max(lost, key=lost.get)
    comeback = aleator.measures(name, trials=60, seed=1).to_dict()["measures"]["comeback"]
    assert (comeback["battles"], comeback["value"]) == (behind, won / behind)
