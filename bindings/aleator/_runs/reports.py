"""Plays one game, and makes its report."""

from collections.abc import Callable
from functools import partial

from aleator import _core
from aleator._errors import core_refusals
from aleator._result_classes import Report
from aleator._results.shapes import DiceSource, ReportData
from aleator._runs.luck import Watch, luck, usual_trials
from aleator._runs.positions import rewinder
from aleator._systems.base import Scenario, System


def report_of(
    scenario: Scenario,
    source: DiceSource,
    play: Callable[[System], object],
    dice: Callable[[], Callable[[int], int]],
    luck_trials: int | None = None,
    threads: int | None = None,
    watch: Watch = lambda: None,
) -> Report:
    """`play` gives the game's record, and `dice` its dice afresh.

    `luck_trials` is 0 for exact odds, and None for no luck.
    """
    system = scenario._compiled()
    with core_refusals():
        record = play(system)
    story: ReportData = system.describe_record(record)
    if luck_trials is not None:
        source = {**source, "luck": luck(story, scenario, luck_trials, threads, watch)}
    data: ReportData = {**system.heading(), **source, **story}
    return Report(data, system.view, rewinder(scenario, data, dice))


def on_seeded_dice(scenario: Scenario, seed: int, *, with_luck: bool, threads: int) -> Report:
    trials = usual_trials(scenario) if with_luck and not scenario._compiled().view.is_campaign else None
    source: DiceSource = {"method": "dice", "seed": seed}
    return report_of(
        scenario,
        source,
        lambda system: system.core.resolve(seed),
        partial(_core.gm_dice, seed),
        trials,
        threads,
    )
