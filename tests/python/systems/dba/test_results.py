"""DBA through the verbs that every system shares."""

from collections import Counter

import pytest

import aleator

# The fields that another program may rely on to referee a battle.
LOG = {
    "pips": {"command", "die", "pips"},
    "move": {"command", "march", "cost", "elements"},
    "displace": {"element", "from", "to", "why"},
    "pit": {"element", "markers", "real", "known", "die", "result"},
    "combat": {"shooting", "sides", "loser", "result"},
    "lost": {"element", "cause", "die"},
    "escaped": {"element"},
    "end": {"winner", "reason"},
    "status": {"command", "status"},
    "frame": {"elements"},
}
TRIALS = 40


@pytest.fixture(scope="module")
def scenario():
    return aleator.load("morlaix").set(
        {
            f"defender.commands.{at}.doctrine": {"name": "withdraw", "bound": 50, "enemy_destroyed": 3}
            for at in (0, 1)
        }
    )


@pytest.fixture(scope="module")
def reports(scenario):
    return [aleator.replay(scenario, seed=3, trial=trial).to_dict() for trial in range(TRIALS)]


@pytest.fixture(scope="module")
def odds(scenario):
    return aleator.odds(scenario, trials=TRIALS, seed=3).to_dict()


def events(reports, kind):
    return [event for report in reports for event in report["events"] if event["type"] == kind]


def test_the_log_has_every_kind_of_event_with_its_fields(reports):
    for kind, fields in LOG.items():
        assert events(reports, kind)
        assert all(fields | {"bound"} <= event.keys() for event in events(reports, kind))
    for side in (side for event in events(reports, "combat") for side in event["sides"]):
        assert side["total"] == side["factor"] + sum(side["modifiers"].values()) + side["die"]
    for report in reports:
        assert [frame["bound"] for frame in events([report], "frame")] == list(range(report["rounds"] + 1))
        assert sum(marker["real"] for marker in report["markers"]) == 10


def test_the_odds_are_the_sum_of_their_replays(reports, odds):
    def share(count):
        return pytest.approx(count / TRIALS)

    for name, chance in odds["endings"].items():
        assert chance["p"] == share(sum(event["reason"] == name for event in events(reports, "end")))
    for result in ("slowed", "dismounted", "recoiled"):
        assert odds["pits"][result]["mean"] == share(
            sum(event["result"] == result for event in events(reports, "pit"))
        )
    for side, army in odds["sides"].items():
        fates = Counter(
            (e["type"], e["fate"]) for report in reports for e in report["elements"] if e["side"] == side
        )
        for name, lost in army["losses"]["by_type"].items():
            assert lost["by_cause"] == {cause: share(fates[name, cause]) for cause in lost["by_cause"]}
        for split in ("by_type", "by_cause"):
            assert sum(each["mean"] for each in army["losses"][split].values()) == pytest.approx(
                army["losses"]["mean"]
            )
        died = army["losses"]["mean"] - army["losses"]["by_cause"]["routed"]["mean"]
        assert sum(mean for _, _, mean in odds["deaths"][side]) == pytest.approx(died)
        for at, command in enumerate(army["commands"]):
            ended = [report["sides"][side]["commands"][at] for report in reports]
            assert command["general_lost"]["p"] == share(sum(each["general_lost"] for each in ended))
            assert command["status"]["destroyed"]["p"] == share(
                sum(each["status"] == "destroyed" for each in ended)
            )


def test_trials_say_which_generals_died(scenario, reports):
    frame = aleator.trials(scenario, TRIALS, seed=3)
    assert frame.attacker_command_1_general_died.tolist() == [
        each["sides"]["attacker"]["commands"][1]["general_lost"] for each in reports
    ]


def test_every_result_names_its_doctrines(odds, reports):
    for result in (odds, reports[0]):
        assert result["sides"]["attacker"]["commands"][0]["doctrine"].keys() == {
            "name",
            "min_lead",
            "patience",
        }
        assert result["sides"]["defender"]["commands"][0]["doctrine"]["bound"] == 50


def test_golden_battle(cli, golden):
    golden("resolve-standard.txt", cli.text("resolve", "standard", "--seed", 7))


def test_golden_odds(cli, golden):
    lines = cli.text("odds", "morlaix", "--trials", 1000, "--seed", 7).splitlines(keepends=True)
    golden("odds-morlaix.txt", "".join(lines[:-1]))


def test_a_fight_and_a_table_of_fights_have_frames_and_plots():
    from matplotlib import pyplot

    for result in [aleator.combat(), aleator.combat("Kn", "Bw")]:
        assert not result.to_frame().empty
        axes = result.plot()
        assert axes.has_data()
        pyplot.close(axes.figure)
