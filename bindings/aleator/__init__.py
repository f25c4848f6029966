"""A battle resolver and Monte Carlo analyzer for wargames.

>>> import aleator
>>> round(aleator.odds("ford").outcomes["attacker"].p, 4)
0.3389
"""

from aleator._bench import Bench, bench
from aleator._combat import Combat, combat
from aleator._core import VERSION
from aleator._errors import ScenarioError
from aleator._lab.balance import Balance, balance
from aleator._lab.compare import Comparison, Sensitivity, compare, sensitivity
from aleator._lab.matchups import Matchups, matchups
from aleator._lab.measures import Measures, measures
from aleator._lab.prices import Prices, prices
from aleator._lab.report import Study, report
from aleator._lab.sweep import Sweep, sweep
from aleator._results import Chance, Odds, Report
from aleator._scenario.base import Scenario
from aleator._scenario.load import load
from aleator._trials import trials
from aleator._verbs import odds, replay, resolve

__version__ = VERSION
__all__ = [
    "Balance",
    "Bench",
    "Chance",
    "Combat",
    "Comparison",
    "Matchups",
    "Measures",
    "Odds",
    "Prices",
    "Report",
    "Scenario",
    "ScenarioError",
    "Sensitivity",
    "Study",
    "Sweep",
    "balance",
    "bench",
    "combat",
    "compare",
    "load",
    "matchups",
    "measures",
    "odds",
    "prices",
    "replay",
    "report",
    "resolve",
    "sensitivity",
    "sweep",
    "trials",
]
