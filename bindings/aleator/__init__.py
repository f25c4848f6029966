"""A battle resolver and Monte Carlo analyzer for wargames.

>>> import aleator
>>> round(aleator.odds("ford").outcomes["attacker"].p, 4)
0.3389
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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

# A GM's tools are imported at their first use, so that the other commands start sooner.
_LATER = {
    "Batch": "_sheets.batch",
    "Seal": "_sealed.seal",
    "Units": "_sheets.units",
    "Verification": "_sealed.verify",
    "batch": "_sheets.batch",
    "read_units": "_sheets.units",
    "seal": "_sealed.seal",
    "serve": "_web.serve",
    "verify": "_sealed.verify",
}

if TYPE_CHECKING:
    from aleator import campaign
    from aleator._sealed.seal import Seal, seal
    from aleator._sealed.verify import Verification, verify
    from aleator._sheets.batch import Batch, batch
    from aleator._sheets.units import Units, read_units
    from aleator._web.serve import serve
else:

    def __getattr__(name: str) -> Any:
        if name == "campaign":
            return import_module("aleator.campaign")
        if name not in _LATER:
            raise AttributeError(f"module 'aleator' has no attribute {name!r}")
        return getattr(import_module(f"aleator.{_LATER[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = VERSION
__all__ = [
    "Balance",
    "Batch",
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
    "Seal",
    "Sensitivity",
    "Study",
    "Sweep",
    "Units",
    "Verification",
    "balance",
    "batch",
    "bench",
    "campaign",
    "combat",
    "compare",
    "load",
    "matchups",
    "measures",
    "odds",
    "prices",
    "read_units",
    "replay",
    "report",
    "resolve",
    "seal",
    "sensitivity",
    "serve",
    "sweep",
    "trials",
    "verify",
]
