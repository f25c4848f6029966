"""What a post says.

`verify` compares old posts with these words, and with those that they take from `_render/report.py` and each
system's view, so all are as fixed as the rules. A release that changes one must raise that system's `engine`:
old posts then name the release that can replay them, where otherwise they would be called false.
"""

from collections.abc import Iterator

from aleator._errors import ScenarioError
from aleator._posts.boxes import Box
from aleator._render.report import report_notes
from aleator._render.text import counted
from aleator._results.shapes import DiceRun, ReportData, dice_count
from aleator._results.view import View

SUMMARY, BATTLE, DICE, SEAL = "Summary", "Battle", "Dice", "Seal"

_DICE_A_WORD = 10
_WORDS_A_LINE = 8


def text_boxes(report: ReportData, view: View) -> list[Box]:
    """All of a post but its seal."""
    if view.is_campaign:
        raise ScenarioError("format: only one battle makes a post; for a campaign, use `aleator campaign`")
    seal = report.get("seal")
    title = [seal["title"]] if seal and seal["title"] else []
    boxes = [
        Box(SUMMARY, [*title, *view.post_summary(report), "", *report_notes(report, view)]),
        Box(BATTLE, [*armies_and_rules(report, view), *view.post_battle(report)]),
    ]
    return [*boxes, Box(DICE, list(_dice_in_order(seal["dice"])))] if seal else boxes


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
