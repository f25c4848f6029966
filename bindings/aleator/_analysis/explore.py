"""Sliders in a notebook, with the odds following as they move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from aleator._analysis.dials import Ranges, dials_of
from aleator._errors import ScenarioError
from aleator._runs.plan import Options, Plan
from aleator._systems.base import Changes
from aleator._systems.load import Source, blamed_on_source

if TYPE_CHECKING:
    from aleator._analysis.explorer import Explorer


def explore(
    scenario: Source, vary: Ranges, *, set: Changes | None = None, **options: Unpack[Options]
) -> Explorer:
    """A widget with a control for each path in `vary`, whose ranges and choices are as for `tune`.

    It takes the options of `odds`. Without `trials` or `precision`, each move gets about a tenth of a second's worth.
    """
    plan = Plan(**options)
    base = plan.load(scenario, set)
    with blamed_on_source(scenario):
        dials = dials_of(base, vary)
    try:
        from aleator._analysis.explorer import Explorer
    except ImportError:
        raise ScenarioError("explore: ipywidgets is not installed; install aleator[explore]") from None
    return Explorer(base, dials, plan)
