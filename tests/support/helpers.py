from pathlib import Path

import pytest

import aleator

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


def battle(attacker=None, defender=None, **rest):
    """An ARS scenario. Each army has 500 men unless it says otherwise."""
    men = {"troops": [{"men": 500}]}
    return {"system": "ars", "attacker": men | (attacker or {}), "defender": men | (defender or {}), **rest}


def untimed(result):
    data = result if isinstance(result, dict) else result.to_dict()
    return {key: value for key, value in data.items() if key != "timing"}


def refusal(call, *arguments, **options):
    with pytest.raises(aleator.ScenarioError) as raised:
        call(*arguments, **options)
    return str(raised.value)
