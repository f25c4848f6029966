"""`odds`, `resolve` and `replay`, for every system."""

from __future__ import annotations

import os
import time
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from aleator import _core
from aleator._errors import ScenarioError
from aleator._result_classes import Odds, Position, Report
from aleator._results.shapes import DiceSource, OddsData, Timing
from aleator._runs.plan import Executor, Plan
from aleator._runs.progress import progress_bar
from aleator._runs.remote import simulate_on
from aleator._runs.reports import on_seeded_dice, report_of
from aleator._scenario import options as _options
from aleator._systems.base import Changes, Scenario, System, vector_path
from aleator._systems.load import Effort, Play, Source, blamed_on_source, load, load_changed

if TYPE_CHECKING:
    from aleator._runs.game import Policy
    from aleator._sealed.seal import Seal

_POLICY_TRIALS = 100


def odds(
    scenario: Source | Position,
    *,
    method: _options.Method = "auto",
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Changes | None = None,
    progress: bool | None = None,
    executor: Executor | None = None,
    play: Play | Policy | None = None,
    effort: Effort | None = None,
) -> Odds:
    """The chance of each outcome, with losses and length.

    `auto` solves exactly where that is quick, unless `trials` or `precision` asks for a simulation. With
    `precision`, the run stops once every outcome's 95% interval is within that of its chance, and `trials` is
    the most that it may play. An `executor`, such as a Dask client, shares out the trials, to the same result.

    From a `Game`, or a report's `at`, they are the odds from that position. `play` is "script" or "search", or gives
    one of those or a policy for each seat that it names.
    """
    plan = Plan(method, trials, precision, seed, threads, progress, executor=executor)
    loaded, system = _to_be_played(scenario, set, play, effort)
    if executor is not None and system is not loaded._compiled():
        raise ScenarioError(
            "executor: a position or a policy is played on this machine; leave the executor out"
        )
    if system.guests:
        plan = plan.but(threads=1, trials=plan.trials or (None if plan.precision else _POLICY_TRIALS))
    exact, precision = plan.exact(system), plan.precision
    plan.announce(plan.seconds(system), 1 if exact else None)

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
    if players := system.players():
        details["play"] = players | dict.fromkeys(system.guests, "policy")
    if isinstance(scenario, Position):
        details["after"] = scenario.rounds
    is_widened = not exact and found.measure("rounds").risk < 0.05
    interval = None if exact else "95% Clopper-Pearson" + ", widened to allow for stopping early" * is_widened
    return Odds(
        {
            **system.heading(),
            **plan.how(found.trials),
            "interval": interval,
            "outcomes": outcomes,
            **details,
            "timing": timing,
        },
        system.view,
    )


def _to_be_played(
    source: Source | Position, changes: Changes | None, play: Play | Policy | None, effort: Effort | None
) -> tuple[Scenario, System]:
    start = source.scenario if isinstance(source, Position) else load(source)
    if callable(play):
        play = dict.fromkeys(start._compiled().seats(), play)
    policies: dict[str, Policy] = {}
    if isinstance(play, Mapping):
        policies = {seat: each for seat, each in play.items() if callable(each)}
        play = {seat: each for seat, each in play.items() if not callable(each)}
    if isinstance(source, Position):
        if changes:
            raise ScenarioError(
                "set: a position's scenario cannot change; change it before the game is played"
            )
        loaded = load_changed(start, None, play, effort)
        return loaded, source._onward(loaded._compiled(), policies)
    with blamed_on_source(source):
        loaded = load_changed(start, changes, play, effort)
    if not policies:
        return loaded, loaded._compiled()
    from aleator._runs.game import with_policies

    return loaded, with_policies(loaded, policies)


def resolve(
    scenario: Source,
    *,
    seed: int | None = None,
    secret: Seal | Mapping[str, object] | str | bytes | os.PathLike[str] | None = None,
    phrases: Iterable[str] | None = None,
    threads: int | None = None,
    set: Changes | None = None,
    play: Play | None = None,
    effort: Effort | None = None,
) -> Report:
    """One battle with every die shown, and how lucky its result was. `threads` find the odds behind that.

    A sealed battle takes its dice from the players' `phrases` and the `secret`: the result of `seal`, or the
    path or contents of the file that it wrote.
    """
    threads = _options.threads(threads)
    loaded = load_changed(scenario, set, play, effort)
    if secret is not None:
        from aleator._sealed.secret import read_secret

        if seed is not None:
            raise ScenarioError("seed: a sealed battle's dice come from its secret; leave the seed out")
        return read_secret(secret).resolve(loaded, phrases or (), threads=threads)
    if phrases:
        raise ScenarioError("phrase: only a sealed battle has phrases; give its secret too")
    return on_seeded_dice(loaded, _options.seed(seed), with_luck=True, threads=threads)


def replay(
    scenario: Source,
    *,
    seed: int,
    trial: int,
    set: Changes | None = None,
    play: Play | None = None,
    effort: Effort | None = None,
) -> Report:
    """Trial number `trial`, from 0, of any run with this seed."""
    seed = _options.count("seed", seed, 0, _options.MAX_SEED)
    trial = _options.count("trial", trial, 0, _core.MAX_TRIALS - 1)
    source: DiceSource = {"method": "replay", "seed": seed, "trial": trial}
    return report_of(
        load_changed(scenario, set, play, effort),
        source,
        lambda system: system.core.replay(seed, trial),
        lambda: _core.TrialDice(seed, trial),
    )
