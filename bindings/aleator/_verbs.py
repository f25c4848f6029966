"""`odds`, `resolve` and `replay`, for every system."""

import time
import warnings
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from aleator import _core, _options
from aleator._cache import cached
from aleator._errors import ScenarioError, core_refusals
from aleator._luck import luck
from aleator._progress import progress_bar
from aleator._results import Odds, Report
from aleator._scenario.base import Scenario
from aleator._scenario.load import Source, load_changed
from aleator._system import Exact, Json, System, vector_path


def odds(
    scenario: Source,
    *,
    method: str = "auto",
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Mapping[str, Any] | None = None,
    progress: bool | None = None,
) -> Odds:
    """The chance of each outcome, with losses and length.

    `auto` solves exactly where that is quick, unless `trials` or `precision` asks for a simulation. With
    `precision`, the run stops once every outcome's 95% interval is within that of its chance, and `trials` is
    the most that it may play.
    """
    method, trials, precision = (
        _options.method(method),
        _options.trials(trials),
        _options.precision(precision),
    )
    seed, threads = _options.seed(seed), _options.threads(threads)
    system = load_changed(scenario, set)._compiled()
    exact = _exact_solver(system, method, run_is_sized=trials is not None or precision is not None)

    started = time.perf_counter()
    with progress_bar(progress, None if exact else "trials") as update:
        found = (
            exact.solve(update) if exact else system.core.simulate(seed, trials, precision, threads, update)
        )
    timing: Json = {"seconds": time.perf_counter() - started}

    if exact:
        how: Json = {"method": "exact", "trials": None, "seed": None, "interval": None}
    else:
        how = {"method": "simulate", "trials": found.trials, "seed": seed, "interval": "95% Clopper-Pearson"}
        timing |= {"threads": threads, "vector_path": vector_path()}
    outcomes = {name: found.outcome(name) for name in system.core.outcome_names()}
    if precision and any(max(c["p"] - c["low"], c["high"] - c["p"]) > precision for c in outcomes.values()):
        warnings.warn(
            f"{found.trials:,} trials were too few to reach a precision of {precision:g}", stacklevel=2
        )
    details = system.describe_odds(found)
    return Odds(system.heading() | how | {"outcomes": outcomes} | details | {"timing": timing}, system.view)


def resolve(
    scenario: Source,
    *,
    seed: int | None = None,
    threads: int | None = None,
    set: Mapping[str, Any] | None = None,
) -> Report:
    """One battle with every die shown, and how lucky its result was. `threads` find the odds behind that."""
    seed, threads = _options.seed(seed), _options.threads(threads)
    loaded = load_changed(scenario, set)
    system = loaded._compiled()
    with core_refusals():
        record = system.core.resolve(seed)
    story = system.describe_record(record)
    how = {"method": "dice", "seed": seed, "luck": luck(story, _usual_odds(loaded, threads))}
    return Report(system.heading() | how | story, system.view)


def replay(scenario: Source, *, seed: int, trial: int, set: Mapping[str, Any] | None = None) -> Report:
    """Trial number `trial`, from 0, of any run with this seed."""
    seed = _options.count("seed", seed, 0, _options.MAX_SEED)
    trial = _options.count("trial", trial, 0, _core.MAX_TRIALS - 1)
    system = load_changed(scenario, set)._compiled()
    with core_refusals():
        record = system.core.replay(seed, trial)
    how = {"method": "replay", "seed": seed, "trial": trial}
    return Report(system.heading() | how | system.describe_record(record), system.view)


def _exact_solver(system: System, method: str, run_is_sized: bool) -> Exact | None:
    if method == "simulate" or (method == "auto" and run_is_sized):
        return None
    exact = system.exact()
    if method == "auto":
        return exact if exact and exact.cost.is_quick else None
    if exact is None:
        raise ScenarioError('method: this system has no exact solver; use "simulate"')
    if not exact.cost.is_feasible:
        raise ScenarioError(
            'method: "exact" would take over two minutes or 2 GB for this battle; use "simulate"'
        )
    return exact


@lru_cache(maxsize=256)
def _usual_odds(scenario: Scenario, threads: int) -> Json:
    """The seed is fixed, so that a report depends on its own seed alone."""
    return cached(scenario.to_dict(), lambda: odds(scenario, seed=0, threads=threads).to_dict())
