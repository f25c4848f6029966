"""`odds`, `resolve` and `replay`, for every system."""

from __future__ import annotations

import os
import time
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from aleator import _core
from aleator._errors import ScenarioError
from aleator._result_classes import Odds, Report
from aleator._results.shapes import DiceSource, OddsData, Timing
from aleator._runs.plan import Plan
from aleator._runs.progress import progress_bar
from aleator._runs.remote import Executor, cores_of, simulate_on
from aleator._runs.reports import on_seeded_dice, report_of
from aleator._scenario import options as _options
from aleator._systems.base import Changes, vector_path
from aleator._systems.load import Source, load_changed

if TYPE_CHECKING:
    from aleator._sealed.seal import Seal


def odds(
    scenario: Source,
    *,
    method: str = "auto",
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Changes | None = None,
    progress: bool | None = None,
    executor: Executor | None = None,
) -> Odds:
    """The chance of each outcome, with losses and length.

    `auto` solves exactly where that is quick, unless `trials` or `precision` asks for a simulation. With
    `precision`, the run stops once every outcome's 95% interval is within that of its chance, and `trials` is
    the most that it may play. An `executor`, such as a Dask client, shares out the trials, to the same result.
    """
    plan = Plan(method, trials, precision, seed, threads, progress)
    loaded = load_changed(scenario, set)
    system = loaded._compiled()
    exact, precision = plan.exact(system), plan.precision
    plan.announce(plan.seconds(system), 1 if exact else cores_of(executor))

    started = time.perf_counter()
    with progress_bar(progress, None if exact else "trials") as update:
        if executor is None or exact:
            found = plan.job(system).run(plan.threads, update)
        else:
            found = simulate_on(executor, loaded, plan, update)
    timing: Timing = {"seconds": time.perf_counter() - started}
    if executor is None and not exact:
        timing |= {"threads": plan.threads, "vector_path": vector_path()}

    outcomes = system.chances(found)
    if precision and any(max(c["p"] - c["low"], c["high"] - c["p"]) > precision for c in outcomes.values()):
        warnings.warn(
            f"{found.trials:,} trials were too few to reach a precision of {precision:g}", stacklevel=2
        )
    details: OddsData = system.describe_odds(found)
    interval = None if exact else "95% Clopper-Pearson"
    heading = plan.heading(system, found.trials)
    return Odds(
        {**heading, "interval": interval, "outcomes": outcomes, **details, "timing": timing}, system.view
    )


def resolve(
    scenario: Source,
    *,
    seed: int | None = None,
    secret: Seal | Mapping[str, object] | str | bytes | os.PathLike[str] | None = None,
    phrases: Iterable[str] | None = None,
    threads: int | None = None,
    set: Changes | None = None,
) -> Report:
    """One battle with every die shown, and how lucky its result was. `threads` find the odds behind that.

    A sealed battle takes its dice from the players' `phrases` and the `secret`: the result of `seal`, or the
    path or contents of the file that it wrote.
    """
    threads = _options.threads(threads)
    loaded = load_changed(scenario, set)
    if secret is not None:
        from aleator._sealed.secret import read_secret

        if seed is not None:
            raise ScenarioError("seed: a sealed battle's dice come from its secret; leave the seed out")
        return read_secret(secret).resolve(loaded, phrases or (), threads=threads)
    if phrases:
        raise ScenarioError("phrase: only a sealed battle has phrases; give its secret too")
    return on_seeded_dice(loaded, _options.seed(seed), with_luck=True, threads=threads)


def replay(scenario: Source, *, seed: int, trial: int, set: Changes | None = None) -> Report:
    """Trial number `trial`, from 0, of any run with this seed."""
    seed = _options.count("seed", seed, 0, _options.MAX_SEED)
    trial = _options.count("trial", trial, 0, _core.MAX_TRIALS - 1)
    source: DiceSource = {"method": "replay", "seed": seed, "trial": trial}
    return report_of(load_changed(scenario, set), source, lambda system: system.core.replay(seed, trial))
