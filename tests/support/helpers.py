from pathlib import Path

import pytest
from hypothesis import strategies as st

import aleator

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SITE = ROOT / "build" / "site" / "index.html"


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


def paths_in(value, path=""):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield f"{path}{key}"
        yield from paths_in(child, f"{path}{key}.")


scalars = st.none() | st.booleans() | st.integers() | st.integers(-2, 12) | st.floats() | st.text(max_size=8)
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
)
