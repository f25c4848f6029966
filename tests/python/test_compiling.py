"""Compiling is the dear part of loading, so no verb compiles a scenario twice."""

import json

import pytest

import aleator
from aleator._core import SYSTEMS
from aleator._systems.base import system_named
from sealing import CLASH, PHRASES, SKIRMISH

MEN = "attacker.troops.0.men"


@pytest.fixture
def compiled(monkeypatch):
    """The scenarios that have been compiled, in order, each as its JSON."""
    found = []
    for system in map(system_named, SYSTEMS):

        def counted(self, scenario, compile=system.__init__):
            found.append(json.dumps(scenario.to_dict()))
            compile(self, scenario)

        monkeypatch.setattr(system, "__init__", counted)
    return found


@pytest.mark.parametrize("scenario", [SKIRMISH, CLASH, "britannia-battle", "conquest"])
@pytest.mark.parametrize(
    ("verb", "options"), [("odds", {"trials": 2}), ("resolve", {}), ("replay", {"trial": 0})]
)
def test_a_verb_compiles_once(compiled, scenario, verb, options):
    getattr(aleator, verb)(scenario, seed=1, set={}, **options)
    assert len(compiled) == 1


@pytest.mark.parametrize("scenario", [SKIRMISH, CLASH, "britannia-battle"])
def test_each_step_of_a_sealed_battle_compiles_once(compiled, scenario):
    seal = aleator.seal(scenario)
    assert len(compiled) == 1
    report = aleator.resolve(scenario, secret=seal.secret, phrases=PHRASES)
    assert len(compiled) == 2
    assert aleator.verify(report.to_bbcode())
    assert len(compiled) == 3


def test_a_sweep_compiles_its_scenario_and_each_point_once(compiled):
    aleator.sweep(SKIRMISH, {MEN: [100, 300, 500], "defender.defence": [1, 2]}, trials=10)
    assert len(compiled) == len(set(compiled)) == 1 + 3 * 2


@pytest.mark.parametrize(
    "study",
    [
        lambda: aleator.balance(SKIRMISH, MEN, 210, 900, trials=100, seed=1),
        lambda: aleator.sensitivity(SKIRMISH, trials=10),
        lambda: aleator.sensitivity(SKIRMISH, {MEN: "1,000"}, trials=10),
        lambda: aleator.compare(SKIRMISH, set={MEN: 300}, trials=10),
    ],
)
def test_a_study_compiles_no_scenario_twice(compiled, study):
    study()
    assert len(compiled) == len(set(compiled)) > 1
