"""Fights a claim's battle on its own dice."""

import json
from typing import Any

from aleator._errors import core_refusals
from aleator._result_classes import Report
from aleator._results.shapes import Json
from aleator._runs.luck import Watch, luck, usual_odds, usual_trials
from aleator._sealed.claim import Claim, scenario_in
from aleator._sealed.hashes import digest
from aleator._systems.base import Scenario


def fight(claim: Claim, *, luck: bool, threads: int | None) -> Report:
    scenario = scenario_in(claim.scenario)
    return fought(claim, scenario, usual_trials(scenario) if luck else None, threads)


def fought(
    claim: Claim, scenario: Scenario, luck_trials: int | None, threads: int | None, watch: Watch | None = None
) -> Report:
    """`luck_trials` is 0 for exact odds, and None for no luck. `watch` is called often, and may raise."""
    system, dice = scenario._compiled(), claim.dice()

    def watched_roll(sides: int) -> int:
        if watch:
            watch()
        return dice.roll(sides)

    with core_refusals():
        record = system.core.resolve_with(watched_roll)
    story = system.describe_record(record)
    report: Json = system.heading() | {"method": "sealed", "seed": None}
    if luck_trials is not None:
        report["luck"] = luck(story, usual_odds(scenario, luck_trials, threads, watch))
    report |= story | {"seal": claim.model_dump() | {"commitment": claim.commitment, "dice": dice.log}}
    report["seal"]["checksum"] = checksum(report)
    return Report(report, system.view)


def checksum(report: Json) -> str:
    """Shows an edit to a release that cannot replay the battle. It is no proof: a forger can renew it."""
    sealed = {key: value for key, value in report["seal"].items() if key != "checksum"}
    # Other programs may save 1.0 as 1, and keys in another order.
    values = json.loads(json.dumps(report | {"seal": sealed}), parse_float=_rounded)
    return digest(json.dumps(values, sort_keys=True))[:8].hex()


def _rounded(text: str) -> Any:
    return int(float(text)) if float(text).is_integer() else f"{float(text):.9g}"
