"""Fights a claim's battle on its own dice."""

import json
from typing import cast

from aleator._io.digest import digest
from aleator._result_classes import Report
from aleator._results.shapes import DiceSource, ReportData, SealData
from aleator._runs.luck import Watch, usual_trials
from aleator._runs.reports import report_of
from aleator._sealed.claim import Claim
from aleator._systems.base import Scenario


def fight(claim: Claim, scenario: Scenario, *, luck: bool, threads: int | None) -> Report:
    """`scenario` is the claim's, as `scenario_in` reads it."""
    return sealed_report(claim, scenario, usual_trials(scenario) if luck else None, threads)


def sealed_report(
    claim: Claim,
    scenario: Scenario,
    luck_trials: int | None,
    threads: int | None,
    watch: Watch = lambda: None,
) -> Report:
    dice = claim.dice()

    def roll(sides: int) -> int:
        watch()
        return dice.roll(sides)

    source: DiceSource = {"method": "sealed", "seed": None}
    report = report_of(
        scenario,
        source,
        lambda system: system.core.resolve_with(roll),
        lambda: claim.dice().roll,
        luck_trials,
        threads,
        watch,
    )
    seal = cast(SealData, claim.model_dump() | {"commitment": claim.commitment, "dice": dice.log})
    report._data["seal"] = seal
    seal["checksum"] = checksum(report._data)
    return report


def checksum(report: ReportData) -> str:
    """Shows an edit to a release that cannot replay the battle. It is no proof: a forger can renew it."""
    sealed = {key: value for key, value in report["seal"].items() if key != "checksum"}
    # Other programs may save 1.0 as 1, and keys in another order.
    values = json.loads(json.dumps({**report, "seal": sealed}), parse_float=_rounded)
    return digest(json.dumps(values, sort_keys=True))[:8].hex()


def _rounded(text: str) -> int | str:
    return int(float(text)) if float(text).is_integer() else f"{float(text):.9g}"
