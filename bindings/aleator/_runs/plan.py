"""How odds are to be found: the options that every verb shares, checked once."""

import sys
import time
from typing import TypedDict, Unpack, cast

from aleator import _core
from aleator._errors import ScenarioError
from aleator._results.shapes import Basis, RunHeading, Timing
from aleator._scenario import options as _options
from aleator._systems.base import Changes, Scenario, System
from aleator._systems.load import Effort, Play, Source, load_changed

LONG_SECONDS = 10


class Options(TypedDict, total=False):
    """As for `aleator.odds`."""

    method: str
    trials: int | None
    precision: float | None
    seed: int | None
    threads: int | None
    progress: bool | None
    play: Play | None
    effort: Effort | None


class Plan:
    def __init__(
        self,
        method: object = "auto",
        trials: object = None,
        precision: object = None,
        seed: object = None,
        threads: object = None,
        progress: bool | None = None,
        play: Play | None = None,
        effort: Effort | None = None,
    ) -> None:
        self.method = _options.method(method)
        self.trials = _options.trials(trials)
        self.precision = _options.precision(precision)
        self.seed = _options.seed(seed)
        self.threads = _options.threads(threads)
        self.progress = progress
        self._players = play, effort
        self._started = time.perf_counter()

    def load(self, source: Source, changes: Changes | None) -> Scenario:
        return load_changed(source, changes, *self._players)

    def options(self) -> Options:
        """These are for a scenario that is loaded already, and so has its players."""
        return cast(
            Options, {name: value for name, value in vars(self).items() if name in Options.__annotations__}
        )

    def trials_for(self, usual: int) -> int:
        """It gives the trials of a run that asks for neither a number nor a precision."""
        return usual

    def but(self, **changes: Unpack[Options]) -> "Plan":
        changed = Plan(**self.options() | changes)
        changed._started = self._started
        return changed

    def exact(self, system: System) -> _core.ExactCost | None:
        """Gives the solver's cost, if that is how the system's odds are to be found."""
        if self.method == "simulate" or (self.method == "auto" and (self.trials or self.precision)):
            return None
        exact = system.exact_cost()
        if self.method == "auto":
            return exact if exact and exact.is_quick else None
        if exact is None:
            raise ScenarioError('method: this system has no exact solver; use "simulate"')
        if not exact.is_feasible:
            raise ScenarioError('method: "exact" would take over two minutes or 2 GB here; use "simulate"')
        return exact

    def job(self, system: System) -> _core.Job:
        if self.exact(system):
            return system.core.solution()
        trials = self.trials or (None if self.precision else self.trials_for(system.core.default_trials()))
        return system.core.simulation(self.seed, trials, self.precision)

    def seconds(self, system: System) -> float:
        """Roughly, for one core."""
        if exact := self.exact(system):
            return 0.001 + exact.seconds
        trials = self.trials or self.trials_for(system.core.default_trials())
        if self.precision:
            trials = min(self.trials or _core.MAX_TRIALS, round(1.4 / self.precision**2))
        return 0.0005 + trials * system.core.trial_seconds()

    def announce(self, core_seconds: float, cores: int | None = None) -> None:
        """Says how long a long job should take."""
        seconds = core_seconds / (cores or self.threads)
        if seconds >= LONG_SECONDS and self.progress is not False:
            size, unit = next(each for each in _UNITS if seconds >= 2 * each[0])
            print(f"This should take about {float(f'{seconds / size:.2g}'):,.0f} {unit}.", file=sys.stderr)

    def how(self, trials: int) -> Basis:
        """How a figure was got. No trials means exactly."""
        if not trials:
            return {"method": "exact", "trials": None, "seed": None}
        return {"method": "simulate", "trials": trials, "seed": self.seed}

    def heading(self, system: System, trials: int) -> RunHeading:
        return {**system.heading(), **self.how(trials)}

    def timing(self) -> Timing:
        """How long it is since the verb began."""
        return {"seconds": time.perf_counter() - self._started}


_UNITS = [(86_400, "days"), (3600, "hours"), (60, "minutes"), (1, "seconds")]
