"""`verify`: does a report follow from its commitment?"""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from aleator import _core
from aleator._errors import ScenarioError, blamed_on, core_refusals, quoted
from aleator._io.files import decoded, read_bytes
from aleator._posts.wording import armies_and_rules
from aleator._render.report import luck_lines, seal_lines
from aleator._render.text import counted, printable
from aleator._result_classes import Report, Result, Rows
from aleator._results.shapes import ShownSeal, dice_count
from aleator._runs.luck import seconds_for
from aleator._scenario import options as _options
from aleator._scenario.values import number
from aleator._sealed.claim import engines, scenario_in, values_in
from aleator._sealed.dice import Phrases, tidy_phrases
from aleator._sealed.evidence import Evidence, MismatchError, check_dice, evidence_in
from aleator._sealed.fight import sealed_report
from aleator._systems.base import RESULT_FORMAT, plays

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_REPORT_BYTES = 100_000_000
MAX_SECONDS = 120

_EXIT_CODES = {"verified": 0, "failed": 1, "other_engine": 3}
_STILL_OPEN = {
    "sheet": [
        "Each row has its own dice: check that row {number} was listed as this battle with the commitment."
    ],
    "turn": [
        "A turn's commitment leaves the GM free to choose a battle's armies and number, and so its dice.",
        "Check that the campaign's own report has this as battle {number}. Outside a campaign, it proves nothing.",
    ],
}


class _Findings(ShownSeal):
    """Whatever was not learnt before a check failed is None."""

    format: int
    status: Literal["verified", "failed", "other_engine"]
    ok: bool
    difference: str | None
    system: str
    engine: int
    text_compared: bool
    dice: int
    winner: str
    commitment_checked: bool
    phrases_checked: int


_KEYS_IN_ORDER = ("format", "status", "ok", "difference", *_Findings.__annotations__)


class Verification(Result[_Findings]):
    """True only if the report is verified. `report` is the battle as it really went, if it could be replayed."""

    def __init__(self, data: _Findings, report: Report | None) -> None:
        super().__init__(data)
        self.report = report
        self.status: str = data["status"]
        self.ok: bool = data["ok"]
        self.exit_code = _EXIT_CODES[self.status]
        self.difference: str | None = data["difference"]
        self.commitment: str | None = data["commitment"]
        self.phrases: list[str] | None = data["phrases"]

    def __bool__(self) -> bool:
        return self.ok

    def _lines(self) -> Iterator[str]:
        data = self._data
        yield from self._headline()
        if self.report:
            yield ""
            if not self.ok:
                yield "The battle that the seal gives:"
            yield from filter(None, [data["title"], *self.report._view.post_summary(self.report._data)])
            yield ""
            yield from luck_lines(self.report._data, self.report._view)
            yield from armies_and_rules(self.report._data, self.report._view)
        if self.commitment:
            yield ""
            yield from seal_lines(data)
        if self.status == "failed":
            return
        yield ""
        if data["commitment_checked"]:
            yield "This is the commitment that you gave."
        else:
            yield "You gave no commitment. Compare the one above with the one posted before the phrases were sent:"
            yield "if they differ, this report proves nothing."
        yield "Check that the armies are right, and that the phrases are just those that were sent."
        if not data["phrases_checked"] and data["phrases"]:
            yield "Letters that look alike give other dice: to check your own phrase exactly, give it too."
        yield from (line.format_map(data) for line in _STILL_OPEN.get(data["kind"], ()))
        if data["text_compared"]:
            yield "Text round the JSON, or outside a post's marked boxes, is not compared: trust only the lines above."

    def _headline(self) -> Iterator[str]:
        data = self._data
        if self.status == "failed":
            yield f"FAILED: {self.difference}."
            return
        if self.ok and data["text_compared"]:
            yield f"Verified: the result and its {counted(data['dice'], 'die', 'dice')} follow from the commitment."
        elif self.ok:
            yield "Verified, from the seal alone: no marked text was there to compare. This is the true result."
        else:
            dice = f"its {data['dice']:,} dice are true" if data["dice"] else "there were no dice to compare"
            yield f"Not replayed: the seal gives the commitment below, and {dice}."
            yield f"Its result is unchecked, since Aleator {_core.VERSION} does not play the sealed rules."
            yield f"Aleator {data['release']}, with {data['system']} engine {data['engine']}, can replay it."

    def _rows(self) -> Rows:
        return [self.to_dict()]

    def _plot(self, axes: Axes) -> None:
        if self.report is None:
            raise ScenarioError("the battle could not be replayed, so there is nothing to plot")
        self.report.plot(axes)


def verify(
    report: Report | Mapping[str, object] | Sequence[str] | str | bytes | os.PathLike[str],
    *,
    commitment: str | None = None,
    phrases: Phrases = (),
    max_seconds: float = MAX_SECONDS,
    threads: int | None = None,
) -> Verification:
    """It is `aleator.verify`, for all but a campaign's folder."""
    check = partial(
        verify_text, commitment=commitment, phrases=phrases, max_seconds=max_seconds, threads=threads
    )
    if isinstance(report, os.PathLike) or (isinstance(report, str) and _names_a_file(report)):
        with blamed_on(os.fspath(report)[:300]):
            return check(read_bytes(Path(report), MAX_REPORT_BYTES))
    if isinstance(report, Report | Mapping):
        values = report._data if isinstance(report, Report) else dict(report)
        return check(json.dumps(values, default=str))
    if isinstance(report, str | bytes):
        return check(report)
    if isinstance(report, Sequence):
        return check("\n".join(map(str, report)))
    raise ScenarioError(f"{quoted(report)} is not a report; give one, or its text, or the path of its file")


def verify_text(
    text: str | bytes,
    *,
    commitment: str | None = None,
    phrases: Phrases = (),
    max_seconds: float = MAX_SECONDS,
    threads: int | None = None,
) -> Verification:
    """As `verify`, but it never takes the text for a path."""
    if len(text) > MAX_REPORT_BYTES:
        raise ScenarioError(f"the report is past the limit of {MAX_REPORT_BYTES:,} bytes")
    verifier = _Verifier(
        posted(commitment), tidy_phrases(phrases), _Clock(max_seconds), _options.threads(threads)
    )
    try:
        verifier.check(evidence_in(text if isinstance(text, str) else decoded(text)))
    except MismatchError as error:
        verifier.facts |= {"status": "failed", "difference": printable(str(error))}
    except RecursionError:
        raise ScenarioError("this is nested too deeply to be a report") from None
    except _OutOfTimeError:
        raise ScenarioError(
            f"this report would take over {verifier.clock.limit:g} seconds to check; to wait for it, raise max-seconds"
        ) from None
    return Verification(verifier.facts, verifier.report)


def _names_a_file(text: str) -> bool:
    return bool(text.strip()) and not re.search(r'\n|\{\s*"|\{Seal', text)


def posted(commitment: object) -> str | None:
    if commitment is None:
        return None
    joined = re.sub(r"(?i)\s|\u200b|commitment", "", str(commitment))
    if found := re.fullmatch(r"\W*(?:0x)?([0-9a-f]{64})\W*", joined.lower()):
        return found[1]
    if len(posts := set(re.findall(r"Commitment: ?([0-9a-f]{64})\b", str(commitment)))) == 1:
        return str(posts.pop())
    raise ScenarioError(f"commitment: {quoted(commitment)} is not one; copy all 64 of its letters and digits")


class _OutOfTimeError(Exception):
    pass


class _Clock:
    def __init__(self, limit: object) -> None:
        with blamed_on("max-seconds"), core_refusals():
            self.limit = float(number(limit))
        self._end = time.monotonic() + self.limit

    def check(self, needed: float = 0) -> None:
        if time.monotonic() + needed > self._end:
            raise _OutOfTimeError


class _Verifier:
    """Checks one report, and keeps what it has learnt when a check fails."""

    def __init__(self, posted: str | None, phrases: list[str], clock: _Clock, threads: int) -> None:
        self._posted, self._phrases, self.clock, self._threads = posted, phrases, clock, threads
        self.report: Report | None = None
        self.facts = cast(_Findings, dict.fromkeys(_KEYS_IN_ORDER))
        self.facts |= {"format": RESULT_FORMAT, "ok": False}
        self.facts |= {"commitment_checked": posted is not None, "phrases_checked": len(phrases)}

    def check(self, evidence: Evidence) -> None:
        claim = evidence.claim
        self._check_seal(evidence)
        try:
            system = str(values_in(claim.scenario)["system"])
        except ScenarioError as error:
            raise MismatchError(f"the sealed scenario cannot be read: {error}") from None
        if system not in claim.engines:
            raise MismatchError(f"the commitment binds no rules for {quoted(system)}")
        self.facts |= {"system": system, "engine": claim.engines[system]}
        if system in engines() and plays(system, claim.engines[system]):
            self.report = self._replayed(evidence)
        if self.report:
            self.facts |= {
                "dice": dice_count(self.report._data["seal"]["dice"]),
                "winner": self.report.winner,
            }
            evidence.check_against(self.report)
        else:
            self.facts["dice"] = check_dice(evidence, self.clock.check)
        evidence.check_unedited()
        self.facts |= {"status": "verified" if self.report else "other_engine", "ok": bool(self.report)}

    def _check_seal(self, evidence: Evidence) -> None:
        claim = evidence.claim
        try:
            is_tidy = tidy_phrases(claim.phrases) == claim.phrases
        except ScenarioError:
            is_tidy = False
        if not is_tidy:
            raise MismatchError("the seal's phrases are out of order, or not in their plain form")
        self.facts |= {"kind": claim.kind, "number": claim.number, "phrases": list(claim.phrases)}
        self.facts |= {"release": claim.release, "scenario": claim.scenario, "title": claim.title}
        self.facts |= {"commitment": claim.commitment, "text_compared": evidence.has_text}
        if self._posted not in (None, claim.commitment):
            raise MismatchError(
                f"the report's secret, scenario and rules give another commitment than yours, {self._posted}"
            )
        evidence.check_commitment()
        if missing := [phrase for phrase in self._phrases if phrase not in claim.phrases]:
            raise MismatchError(f"the phrase {quoted(missing[0])} is not among those that made the dice")

    def _replayed(self, evidence: Evidence) -> Report | None:
        claim, trials = evidence.claim, evidence.luck_trials
        scenario = None
        try:
            scenario = scenario_in(claim.scenario, claim.engines)
            if trials is not None:
                self.clock.check(seconds_for(scenario, trials) / self._threads)
            return sealed_report(claim, scenario, trials, self._threads, self.clock.check)
        except ScenarioError as error:
            if scenario is None and claim.release != _core.VERSION:
                return None  # A later release may know keys that this one does not.
            raise MismatchError(f"the sealed scenario cannot be fought: {error}") from None
