"""The two forms in which a report comes to `verify`, and how each is held against the truth."""

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterator
from copy import deepcopy
from itertools import accumulate, product
from typing import TypeGuard

from aleator import _core
from aleator._errors import ScenarioError, quoted
from aleator._posts.block import FIRST_LETTERS, block_values
from aleator._posts.pasted import Pasted, folded
from aleator._posts.report import text_checksum
from aleator._posts.wording import BATTLE, DICE, SEAL, SHORT, SUMMARY, short_boxes, text_boxes
from aleator._render.report import luck_lines, phrase_line
from aleator._result_classes import Report
from aleator._results.shapes import ReportData
from aleator._runs.luck import Watch
from aleator._sealed.claim import MAX_NUMBER, Claim, refuse_newer
from aleator._sealed.dice import MAX_SIDES
from aleator._sealed.differences import first_difference
from aleator._sealed.fight import checksum

# Odds may differ in their last digits between processors.
_LUCK_TOLERANCE = 1e-10
_LONG_BOXES = (SUMMARY, BATTLE, DICE)
_LONG_LINE = 20
# Longer than any name or phrase, and short enough to normalize quickly.
_ACCENTED = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,600}")
_UNSEALED = "only a battle that was resolved with --secret can be verified"
_EDITED = "the report has been edited since it was written: its checksum differs"


class MismatchError(Exception):
    """Its message is the first difference between a report and the truth."""


class Evidence(ABC):
    claim: Claim
    luck_trials: int | None
    has_text = True

    @abstractmethod
    def check_commitment(self) -> None:
        """The one that the report shows must be the one that its seal gives."""

    @abstractmethod
    def check_against(self, true: Report) -> None: ...

    @abstractmethod
    def dice(self) -> Iterator[tuple[object, object]]:
        """Each die's sides and face, in the order rolled."""

    @abstractmethod
    def check_unedited(self) -> None: ...

    def _take(self, seal: dict[str, object], luck_trials: object) -> None:
        refuse_newer(seal)
        try:
            self.claim = Claim.read(seal)
        except ScenarioError as error:
            raise MismatchError(f"the seal is damaged: {error}") from None
        if luck_trials is not None and not is_whole(luck_trials, 0, MAX_NUMBER):
            raise MismatchError(f"the luck claims to rest on {quoted(luck_trials)} trials")
        self.luck_trials = luck_trials


def is_whole(value: object, least: int, most: int) -> TypeGuard[int]:
    return type(value) is int and least <= value <= most


def evidence_in(text: str) -> Evidence:
    start, end = text.find("{"), text.rfind("}")
    if re.match(r'\{\s*"', text[start : start + 200]) and '"format"' in text:
        try:
            # We write only ASCII, but a program that saves the report again may part accents from letters.
            whole = _ACCENTED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text[start : end + 1])
            return JsonEvidence(json.loads(whole, object_pairs_hook=_without_repeats))
        except (ValueError, RecursionError) as error:
            if not Pasted(text).pieces(SEAL):
                raise ScenarioError(f"this is not valid JSON: {error}; use the whole report") from None
    return PostEvidence(Pasted(text))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A reader could believe the first of two values, while we checked the second."""
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise MismatchError(f"the key {quoted(key)} is given twice")
        values[key] = value
    return values


class JsonEvidence(Evidence):
    """A report's JSON."""

    def __init__(self, report: ReportData) -> None:
        """Nothing in the report has been checked yet."""
        seal = report.get("seal")
        if not isinstance(seal, dict):
            if "secret" in report:
                raise ScenarioError(
                    "this is a secret, not a report; keep it to yourself, and verify the report"
                )
            raise ScenarioError(f"this is not the report of one sealed battle; {_UNSEALED}")
        self._report = report
        self._true_checksum: str | None = None
        try:
            trials = (report["luck"]["odds"]["trials"] or 0) if "luck" in report else None
        except (KeyError, TypeError):
            raise MismatchError("luck.odds.trials is absent") from None
        self._take({key: value for key, value in seal.items() if key in Claim.model_fields}, trials)

    def check_commitment(self) -> None:
        if self._report["seal"].get("commitment") != self.claim.commitment:
            raise MismatchError("seal.commitment does not follow from the seal's secret, scenario and rules")

    def check_against(self, true: Report) -> None:
        # Ours would differ with the last digits of the odds.
        seal = {**true._data["seal"], "checksum": self._report["seal"].get("checksum")}
        older = self.claim.release != _core.VERSION
        found = first_difference(
            self._report, {**true._data, "seal": seal}, tolerance=_LUCK_TOLERANCE, older=older
        )
        if found:
            raise MismatchError(f"{found.place} is {found.given}, but should be {found.true}")
        self._true_checksum = true._data["seal"]["checksum"]

    def dice(self) -> Iterator[tuple[object, object]]:
        try:
            for run in self._report["seal"]["dice"]:
                yield from ((run["sides"], face) for face in run["faces"])
        except (KeyError, TypeError):
            raise MismatchError("seal.dice is not a list of dice") from None

    def check_unedited(self) -> None:
        # Saved with fewer digits, a chance of 0.9999999999999999 is 1, which gives another checksum.
        given = self._report["seal"].get("checksum")
        if given is None or given not in (checksum(self._report), self._true_checksum):
            raise MismatchError(_EDITED)


class PostEvidence(Evidence):
    """A pasted post, or only its last block."""

    def __init__(self, pasted: Pasted) -> None:
        self._pasted = pasted
        self._is_short = bool(pasted.pieces(SHORT))
        self._boxes = (SHORT,) if self._is_short else _LONG_BOXES
        self.has_text = any(map(pasted.pieces, self._boxes))
        blocks = pasted.pieces(SEAL)
        if not blocks:
            raise ScenarioError(
                f"there is no {{{SEAL}}} block here; paste the post to its very end: {_UNSEALED}"
            )
        try:
            block = block_values(blocks)
        except ScenarioError as error:
            if sum(piece.startswith(FIRST_LETTERS) for piece in blocks) > 1:
                raise ScenarioError("there is more than one report here; paste one at a time") from None
            raise MismatchError(f"the {{{SEAL}}} block cannot be read: {error}") from None
        if self._is_short and any(map(pasted.pieces, _LONG_BOXES)):
            raise MismatchError("a short post is mixed with boxes of a long one; paste one at a time")
        self._checksum, self._wording = block.pop("checksum", None), block.pop("wording", 1)
        self._take(block, block.pop("luck", None))

    def check_commitment(self) -> None:
        if self.has_text and self.claim.commitment not in self._pasted.inside(self._boxes[0]):
            raise MismatchError(f"{{{self._boxes[0]}}} does not show the commitment that the seal gives")

    def check_against(self, true: Report) -> None:
        data, view = self._with_halves_as_posted(true), true._view
        for name, lines in (
            short_boxes(data, view) if self._is_short else text_boxes(data, view, self._wording)
        ):
            if self.has_text:
                _check_box(name, lines, self._pasted)
            elif any(self._is_here(line) for line in lines[:20] if self.claim.commitment not in line):
                raise MismatchError(f"the post's text is here without its {{{name}}} mark; copy it as it was")
        # Spaces are passed over elsewhere, but in a phrase they change the dice.
        if line := self._pasted.respaced(map(phrase_line, self.claim.phrases)):
            raise MismatchError(f"the post spaces a phrase otherwise than the dice took it: `{line}`")

    def _with_halves_as_posted(self, true: Report) -> ReportData:
        """A share of luck that lies halfway between two percentages has been posted as either."""
        found = (
            data
            for data in _nudged(true._data)
            if folded(luck_lines(data, true._view)) in self._pasted.inside(SUMMARY)
        )
        return next(found, true._data)

    def _is_here(self, line: str) -> bool:
        return len(line) > _LONG_LINE and line != self.claim.title and folded([line]) in self._pasted.text

    def dice(self) -> Iterator[tuple[object, object]]:
        listed = self._pasted.inside(DICE).partition(":")[2]
        for found in re.finditer(r"\(D(\d{1,10}):(\d{1,10})\)|(.)", listed):
            if found[3] is None:
                yield int(found[1]), int(found[2])
            else:
                yield 6, int(found[3]) if found[3] in "0123456789" else found[3]

    def check_unedited(self) -> None:
        if name := next((name for name in self._boxes if name in self._pasted.unclosed), None):
            raise MismatchError(f"{{{name}}} does not run to its {{end}} mark: text has been added or cut")
        if self.has_text and self._checksum != text_checksum(map(self._pasted.inside, self._boxes)):
            raise MismatchError(_EDITED)


def _nudged(report: ReportData) -> Iterator[ReportData]:
    """Gives the report with each side's shares of luck a hair lower or higher, in every way."""
    if "luck" not in report:
        return
    for hairs in product((-_LUCK_TOLERANCE, _LUCK_TOLERANCE), repeat=4):
        luck, hair = deepcopy(report["luck"]), iter(hairs)
        for shares in luck["losses"].values():
            for key in ("fewer", "more"):
                shares[key] += next(hair) * (0 < shares[key] < 1)
        yield report | {"luck": luck}


def _check_box(name: str, lines: list[str], pasted: Pasted) -> None:
    given, true = pasted.inside(name), folded(lines)
    if given == true:
        return
    if not given:
        raise MismatchError(f"the post has no {{{name}}}; paste all of it, or else only its {{{SEAL}}}")
    at = next(
        (at for at, (a, b) in enumerate(zip(given, true, strict=False)) if a != b), min(len(given), len(true))
    )
    ends = list(accumulate(len(folded([line])) for line in lines))
    # Unless both texts start a line here, the character before is in the line that differs.
    if at and not (at in ends and pasted.line_at(name, at)[1]):
        at -= 1
    has, number = pasted.line_at(name, at)[0], bisect(ends, at)
    if number == len(lines):
        raise MismatchError(f"{{{name}}} should end before `{has}`")
    headings = (re.match(r"(Round|Bound) \d+", line) for line in reversed(lines[: number + 1]))
    place = next((f", {heading[0].lower()}" for heading in headings if heading), "")
    what = f"`{has}`" if has else "nothing"
    raise MismatchError(
        f"in {{{name}}}{place}, the post has {what} where it should have `{lines[number].strip()}`"
    )


def check_dice(evidence: Evidence, watch: Watch) -> int:
    """Rolls the sealed dice again, without the battle, and returns how many there are."""
    stream, count = evidence.claim.dice(), 0
    for count, (sides, face) in enumerate(evidence.dice(), 1):
        watch()
        if not is_whole(sides, 1, MAX_SIDES):
            raise MismatchError(f"die {count:,} cannot have {quoted(sides)} sides")
        if (true := stream.roll(sides)) != face:
            raise MismatchError(
                f"die {count:,}, in the order rolled, is {quoted(face)}, but should be {true}"
            )
    return count
