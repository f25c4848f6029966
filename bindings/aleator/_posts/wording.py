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
from aleator._results.shapes import ENEMY, Json
from aleator._results.view import View
from aleator._systems.ars import view as ars
from aleator._systems.britannia_battle import view as britannia
from aleator._systems.dba import story as dba

SUMMARY, BATTLE, DICE, SEAL = "Summary", "Battle", "Dice", "Seal"

_MOST_DICE_SHOWN_TWICE = 2000
_DICE_A_WORD = 10
_WORDS_A_LINE = 8
_WITHOUT_DICE = {"move", "displace", "frame"}


def told(report: Json, view: View) -> list[Box]:
    """All of a post but its seal."""
    if report["system"] not in _TELLERS:
        raise ScenarioError("format: only one battle makes a post; for a campaign, use `aleator campaign`")
    seal = report.get("seal")
    result, battle = _TELLERS[report["system"]]
    title = [seal["title"]] if seal and seal["title"] else []
    boxes = [
        Box(SUMMARY, [*title, *result(report), "", *report_notes(report, view)]),
        Box(BATTLE, [*armies_and_rules(report, view), *battle(report)]),
    ]
    return [*boxes, Box(DICE, list(_dice_in_order(seal["dice"])))] if seal else boxes


def dice_count(runs: list[Json]) -> int:
    return sum(len(run["faces"]) for run in runs)


def _dice_in_order(runs: list[Json]) -> Iterator[str]:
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


def armies_and_rules(report: Json, view: View) -> list[str]:
    *_, rules = view.report(report)
    return [*view.armies(report), rules]


def summary(report: Json) -> list[str]:
    return list(_TELLERS[report["system"]][0](report))


def _ars_result(report: Json) -> Iterator[str]:
    yield ars.verdict(report)
    for side, army in report["sides"].items():
        change = {side: "morale +1", ENEMY[side]: "morale -1"}.get(report["winner"], "morale unchanged")
        morale = "" if army["unbreakable"] else f"; {change}"
        yield f"{army['name']}: {army['survivors']:,} of {army['men']:,} men survive{morale}."
        yield from (f"  {line}" for line in ars.fates(army, troops=len(army["troops"]) > 1))


def _ars_battle(report: Json) -> Iterator[str]:
    listed_below = "seal" in report and dice_count(report["seal"]["dice"]) > _MOST_DICE_SHOWN_TWICE
    yield from ars.rounds(report, faces=not listed_below)


def _dba_result(report: Json) -> Iterator[str]:
    yield dba.verdict(report)
    for army in report["sides"].values():
        yield f"{army['name']}: {army['survivors']} of {counted(army['elements'], 'element')} survive."
        for each in army["commands"]:
            general = ", with its general" * each["general_lost"]
            yield f"  {each['name']}: {each['status']}; lost {each['losses']} of {each['elements']}{general}"


def _dba_battle(report: Json) -> Iterator[str]:
    """Moves are left out: they would make the post several times as long."""
    story = dba.Story(report)
    for bound, events in dba.bounds(report):
        if lines := list(story.tell([event for event in events if event["type"] not in _WITHOUT_DICE])):
            yield dba.bound_title(report, bound)
            yield from (f"  {line}" for line in lines)


_TELLERS = {
    "ars": (_ars_result, _ars_battle),
    "dba": (_dba_result, _dba_battle),
    "britannia-battle": (britannia.result_lines, britannia.round_lines),
}
