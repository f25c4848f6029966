"""A battle resolver and Monte Carlo analyzer for wargames.

>>> import aleator
>>> round(aleator.odds("ford").outcomes["attacker"].p, 4)
0.3389
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aleator import _pickles
from aleator._analysis.balance import Balance, balance
from aleator._analysis.bench import Bench, bench
from aleator._analysis.compare import Comparison, Sensitivity, compare, sensitivity
from aleator._analysis.matchups import Matchups, matchups
from aleator._analysis.measures import Measures, measures
from aleator._analysis.prices import Prices, prices
from aleator._analysis.report import Study, report
from aleator._analysis.sweep import Sweep, sweep
from aleator._analysis.trials import trials
from aleator._analysis.verbs import odds, replay, resolve
from aleator._core import VERSION
from aleator._errors import ScenarioError
from aleator._result_classes import Chance, Odds, Report
from aleator._systems.base import Scenario
from aleator._systems.load import load

# A GM's tools, and a system's own verbs, are imported at their first use, so that the other commands start sooner.
_LATER = {
    "Batch": "_spreadsheets.batch",
    "Combat": "_systems.dba.combat",
    "Seal": "_sealed.seal",
    "Units": "_systems.ars.units.reading",
    "Verification": "_sealed.verify",
    "batch": "_spreadsheets.batch",
    "combat": "_systems.dba.combat",
    "read_units": "_systems.ars.units.reading",
    "seal": "_sealed.seal",
    "serve": "_web.serve",
    "verify": "_sealed.verify",
}

if TYPE_CHECKING:
    from aleator import campaign
    from aleator._sealed.seal import Seal, seal
    from aleator._sealed.verify import Verification, verify
    from aleator._spreadsheets.batch import Batch, batch
    from aleator._systems.ars.units.reading import Units, read_units
    from aleator._systems.dba.combat import Combat, combat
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


_pickles.keep_old_names()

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
