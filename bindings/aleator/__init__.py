"""A battle resolver and Monte Carlo analyzer for wargames.

>>> import aleator
>>> round(aleator.odds("ford").outcomes["attacker"].p, 4)
0.3389
"""

from aleator._bench import Bench, bench
from aleator._combat import Combat, combat
from aleator._core import VERSION
from aleator._errors import ScenarioError
from aleator._results import Chance, Odds, Report
from aleator._scenario.base import Scenario
from aleator._scenario.load import load
from aleator._trials import trials
from aleator._verbs import odds, replay, resolve

__version__ = VERSION
__all__ = [
    "Bench",
    "Chance",
    "Combat",
    "Odds",
    "Report",
    "Scenario",
    "ScenarioError",
    "bench",
    "combat",
    "load",
    "odds",
    "replay",
    "resolve",
    "trials",
]
