"""One battle as text: the system tells the story, and its luck and method follow."""

from collections.abc import Iterator, Mapping

from aleator._render.text import percent
from aleator._results.shapes import SIDES, ReportData, ShownSeal, Side
from aleator._results.view import View

_SURPRISES = [
    (0.5, "the expected result"),
    (0.25, "no great surprise"),
    (0.05, "an upset"),
    (0.0, "a great upset"),
]
_BINDS = {
    "battle": "It binds the secret, both armies and the rules of Aleator {release}.",
    "sheet": "It binds the secret, both armies as row {number} of a sheet, and the rules of Aleator {release}.",
    "turn": "It binds a turn's secret and the rules of Aleator {release}, but NOT the armies of this battle ({number}).",
}


def report_lines(report: ReportData, view: View) -> Iterator[str]:
    yield from view.armies(report)
    yield from view.report(report)
    yield ""
    yield from report_notes(report, view)


def report_notes(report: ReportData, view: View) -> Iterator[str]:
    yield from luck_lines(report, view)
    if "seal" in report:
        yield from seal_lines(report["seal"])
        yield f"Secret: {report['seal']['secret']}"
        yield "Anyone can check the post, or the JSON, with: aleator verify FILE"
    elif "trial" in report:
        yield f"Trial {report['trial']} of seed {report['seed']}."
    else:
        yield f"Dice from seed {report['seed']}."


def seal_lines(seal: ShownSeal) -> Iterator[str]:
    yield f"Commitment: {seal['commitment']}"
    yield "  " + _BINDS[seal["kind"]].format_map(seal)
    yield from map(phrase_line, seal["phrases"])
    if not seal["phrases"]:
        yield "No phrases: the GM could have known these dice before posting the commitment."


def phrase_line(phrase: str) -> str:
    return f'Phrase: "{phrase}"'


def luck_lines(report: ReportData, view: View) -> Iterator[str]:
    if "luck" not in report:
        return
    luck = report["luck"]
    chance = luck["outcome"]["p"]
    surprise = next(words for least, words in _SURPRISES if chance >= least)
    basis = "exact odds" if luck["odds"]["method"] == "exact" else f"{luck['odds']['trials']:,} trials"
    yield f"Luck: this outcome had a chance of {percent(chance, 1)}, by {basis}: {surprise}."
    for side in (side for side in SIDES if luck["losses"][side]["mean"]):
        fewer, more = (percent(luck["losses"][side][key], 0) for key in ("fewer", "more"))
        name = report["sides"][side]["name"]
        yield f"  {name} would lose fewer {view.loss_unit} in {fewer} of such battles, and more in {more}."
    yield ""


def toll(title: str, report: ReportData, losses: Mapping[Side, int]) -> str:
    """One round of a short post."""
    told = [f"{army['name']} lost {losses[side]:,}" for side, army in report["sides"].items() if losses[side]]
    return f"{title}: {', '.join(told) or 'no losses'}."
