"""`env`, which imports PettingZoo only when it is called."""

from __future__ import annotations

from typing import TYPE_CHECKING

from aleator._errors import ScenarioError
from aleator._systems.base import Changes
from aleator._systems.load import Source, load_changed

if TYPE_CHECKING:
    from aleator._analysis.environment import Environment


def env(scenario: Source, *, seed: int | None = None, set: Changes | None = None) -> Environment:
    """A DBA battle or a campaign as a PettingZoo AEC environment, with an agent in each seat."""
    try:
        from aleator._analysis.environment import Environment
    except ImportError:
        raise ScenarioError("env: PettingZoo is not installed; install aleator[rl]") from None
    return Environment(load_changed(scenario, set), seed)
