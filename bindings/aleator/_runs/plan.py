"""How odds are to be found: the options that every verb shares, checked once."""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, Self, TypedDict, TypeVar, Unpack, cast

from aleator import _core
from aleator._errors import ScenarioError, quoted
from aleator._results.shapes import Basis, RunHeading, Timing
from aleator._scenario import options as _options
from aleator._systems.base import Changes, Scenario, System
from aleator._systems.load import Effort, Play, Source, load_changed

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

LONG_SECONDS = 10


class Executor(Protocol):
    """A Dask client is one, and so is any executor of `concurrent.futures`."""

    def submit(self, work: Callable[..., T], /, *arguments: Any) -> "Future[T]": ...


class LocalOptions(TypedDict, total=False):
    """As for `aleator.odds`."""

    method: _options.Method
    trials: int | None
    precision: float | None
    seed: int | None
    threads: int | None
    progress: bool | None
    play: Play | None
    effort: Effort | None


class Options(LocalOptions, total=False):
    executor: Executor | None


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
        executor: Executor | None = None,
    ) -> None:
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise ScenarioError(
                f"executor: {quoted(executor)} has no submit(); give a Dask client or an executor"
            )
        self.executor = executor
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

    def but(self, **changes: Unpack[Options]) -> Self:
        changed = type(self)(**self.options() | changes)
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
            trials = min(self.trials or _core.MAX_TRIALS, round(1.8 / self.precision**2))
        return 0.0005 + trials * system.core.trial_seconds()

    def announce(self, core_seconds: float, cores: int | None = None) -> None:
        """Says how long a long job should take."""
        seconds = core_seconds / (cores or self._cores())
        if seconds >= LONG_SECONDS and self.progress is not False:
            size, unit = next(each for each in _UNITS if seconds >= 2 * each[0])
            print(f"This should take about {float(f'{seconds / size:.2g}'):,.0f} {unit}.", file=sys.stderr)

    def _cores(self) -> int:
        """Of all executors, only a Dask client says how many it has."""
        threads = getattr(self.executor, "nthreads", None)
        return (sum(threads().values()) if threads else 0) or self.threads

    def later(self, seeds: int) -> Self:
        """It has other dice, from a seed so many further on."""
        return self.but(seed=(self.seed + seeds) % (_options.MAX_SEED + 1))

    def how(self, trials: int) -> Basis:
        """How a figure was got. No trials means exactly."""
        if not trials:
            return {"method": "exact", "trials": None, "seed": None}
        return {"method": "simulate", "trials": trials, "seed": self.seed}

    def heading(self, system: System, trials: int) -> RunHeading:
        return {**system.heading(), **self.how(trials), "names": system.army_names()}

    def timing(self) -> Timing:
        """How long it is since the verb began."""
        return {"seconds": time.perf_counter() - self._started}


class Thrifty(Plan):
    """It is for a verb of many rows, each of which has a tenth of the usual trials, or 200 if that is more."""

    def trials_for(self, usual: int) -> int:
        return max(usual // 10, min(usual, 200))


class Hasty(Thrifty):
    """It is for a search of many points, which solves one only if that is about as quick as its trials."""

    def exact(self, system: System) -> _core.ExactCost | None:
        exact = super().exact(system)
        simulated = self.trials_for(system.core.default_trials()) * system.core.trial_seconds()
        return (
            exact if exact and (self.method == "exact" or exact.seconds <= max(0.02, 3 * simulated)) else None
        )


_UNITS = [(86_400, "days"), (3600, "hours"), (60, "minutes"), (1, "seconds")]
