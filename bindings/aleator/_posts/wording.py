"""What a post says.

`verify` compares old posts with these words, and with those that they take from `_render/report.py` and each
system's view, so all are as fixed as the rules. A release that changes one must raise `WORDING`, and still say the
old words for a post whose seal names the old one.
"""

from collections.abc import Iterator

from aleator._posts.boxes import Box
from aleator._render.report import luck_lines, report_notes, seal_lines
from aleator._render.text import counted
from aleator._results.shapes import DiceRun, ReportData, dice_count
from aleator._results.view import View

SUMMARY, BATTLE, DICE, SEAL = "Summary", "Battle", "Dice", "Seal"
SHORT = "Result"
WORDING = 2
"""The first gave each stat of a roster's units as a ruling."""

_DICE_A_WORD = 10
_WORDS_A_LINE = 8


def text_boxes(report: ReportData, view: View, wording: object = WORDING) -> list[Box]:
    """All of a post but its seal."""
    armies = view.post_armies(report) if wording == WORDING else armies_and_rules(report, view)
    boxes = [
        Box(SUMMARY, [*_title(report), *view.post_summary(report), "", *report_notes(report, view)]),
        Box(BATTLE, [*armies, *view.post_battle(report)]),
    ]
    return [*boxes, Box(DICE, list(_dice_in_order(report["seal"]["dice"])))] if "seal" in report else boxes


def short_boxes(report: ReportData, view: View) -> list[Box]:
    """All of a short post but its seal, from which `verify` finds every die again."""
    headline, *survivors = view.post_summary(report)
    luck = list(luck_lines(report, view))[:1]
    source = seal_lines(report["seal"]) if "seal" in report else list(report_notes(report, view))[-1:]
    lines = [*_title(report), headline, "", *view.post_rounds(report), "", *survivors, "", *luck, *source]
    return [Box(SHORT, lines)]


def _title(report: ReportData) -> list[str]:
    return [report["seal"]["title"]] if "seal" in report and report["seal"]["title"] else []


def _dice_in_order(runs: list[DiceRun]) -> Iterator[str]:
    """A D6 is one digit. Any other die gives its sides."""
    words: list[str] = []
    for run in runs:
        if run["sides"] == 6:
            digits = "".join(map(str, run["faces"]))
            words += (digits[at : at + _DICE_A_WORD] for at in range(0, len(digits), _DICE_A_WORD))
        else:
            words += (f"(D{run['sides']}:{face})" for face in run["faces"])
    yield f"{counted(dice_count(runs), 'die', 'dice')}, in the order rolled:"
    yield from (" ".join(words[at : at + _WORDS_A_LINE]) for at in range(0, len(words), _WORDS_A_LINE))


def armies_and_rules(report: ReportData, view: View) -> list[str]:
    *_, rules = view.report(report)
    return [*view.armies(report), rules]
