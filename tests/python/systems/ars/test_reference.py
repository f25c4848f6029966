"""All three ways to fight, against exact values that were worked out independently of this code."""

import json
import math
import statistics

import pytest

import aleator
from helpers import DATA

FILES = ("ars-reference.json", "ars-options-reference.json")
CASES = [case for name in FILES for case in json.loads((DATA / name).read_text())]
SIDES = ("attacker", "defender")
MOST_ERRORS = 4

every_case = pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])


def expected_chances(expected):
    return [
        *expected["outcomes"].values(),
        *(p for side in SIDES for p in expected.get("character_deaths", {}).get(side, ())),
    ]


def expected_means(expected):
    return [expected["mean_rounds"], *(expected["mean_men_lost"][side] for side in SIDES)]


def chances(odds, expected):
    deaths = [each["death"] for side in SIDES for each in odds["sides"][side]["characters"]]
    return [*odds["outcomes"].values(), *deaths * ("character_deaths" in expected)]


def spreads(odds):
    return [odds["rounds"], *(odds["sides"][side]["losses"] for side in SIDES)]


def assert_sample_agrees(expected, trials, shares, means_and_deviations):
    for share, p in zip(shares, expected_chances(expected), strict=True):
        assert abs(share - p) <= MOST_ERRORS * math.sqrt(p * (1 - p) / trials)
    for (mean, deviation), exact in zip(means_and_deviations, expected_means(expected), strict=True):
        assert abs(mean - exact) <= MOST_ERRORS * deviation / math.sqrt(trials)


@every_case
def test_exact(case):
    odds = aleator.odds(case["scenario"], method="exact").to_dict()
    assert [each["p"] for each in chances(odds, case["expected"])] == pytest.approx(
        expected_chances(case["expected"]), abs=1e-8
    )
    assert [each["mean"] for each in spreads(odds)] == pytest.approx(
        expected_means(case["expected"]), abs=1e-5
    )
    assert all(each["low"] == each["p"] == each["high"] for each in chances(odds, case["expected"]))
    for spread in spreads(odds):
        assert sum(spread["distribution"]["p"]) + spread["distribution"]["tail"] == pytest.approx(
            1, abs=1e-12
        )
        assert spread["distribution"]["tail"] < 1e-11


@every_case
def test_kernel(case):
    odds = aleator.odds(case["scenario"], trials=2_000_000, seed=1).to_dict()
    found = [(each["mean"], each["sd"]) for each in spreads(odds)]
    assert_sample_agrees(
        case["expected"], odds["trials"], [each["p"] for each in chances(odds, case["expected"])], found
    )


@every_case
def test_die_by_die(case):
    scenario = aleator.load(case["scenario"])
    rows = []
    for seed in range(1500):
        report = aleator.resolve(scenario, seed=seed)._data
        deaths = [each["fate"] == "killed" for side in SIDES for each in report["sides"][side]["characters"]]
        deaths *= "character_deaths" in case["expected"]
        wins = [report["winner"] == outcome for outcome in case["expected"]["outcomes"]]
        rows.append([report["rounds"], *(report["sides"][side]["losses"] for side in SIDES), *wins, *deaths])
    columns = list(zip(*rows, strict=True))
    found = [(statistics.fmean(column), statistics.pstdev(column)) for column in columns[:3]]
    assert_sample_agrees(case["expected"], len(rows), map(statistics.fmean, columns[3:]), found)


@pytest.mark.parametrize("case", CASES[:2], ids=["ford", "lords"])
def test_the_examples_are_the_reference_battles(case):
    assert aleator.load(case["name"]) == aleator.load(case["scenario"])
