"""One battle as a post."""

from collections.abc import Iterable

from aleator._errors import ScenarioError
from aleator._io.digest import digest
from aleator._posts.address import address_line
from aleator._posts.block import block_lines
from aleator._posts.boxes import Box, post
from aleator._posts.pasted import folded
from aleator._posts.wording import SEAL, WORDING, armies_and_rules, short_boxes, text_boxes
from aleator._results.shapes import ReportData
from aleator._results.view import View

_FOUND_AGAIN = ("commitment", "dice", "checksum")


def report_post(
    style: str, report: ReportData, view: View, short: bool = False, limit: object = None, page: object = None
) -> list[str]:
    """A short post's marks have no numbers, so that every figure in it is checked."""
    if view.is_campaign:
        raise ScenarioError("format: only one battle makes a post; for a campaign, use `aleator campaign`")
    boxes = short_boxes(report, view) if short else text_boxes(report, view)
    if "seal" not in report:
        return post(style, boxes, "Battle report", limit, numbered=not short)
    block = {key: value for key, value in report["seal"].items() if key not in _FOUND_AGAIN}
    block["luck"] = (report["luck"]["odds"]["trials"] or 0) if "luck" in report else None
    block["checksum"] = text_checksum(folded(box.lines) for box in boxes)
    if not short and list(view.post_armies(report)) != armies_and_rules(report, view):
        block["wording"] = WORDING
    boxes.append(Box(SEAL, block_lines(block, summed=short)))
    return post(
        style, boxes, "Sealed battle report", limit, numbered=not short, last=address_line(style, page)
    )


def text_checksum(boxes: Iterable[str]) -> str:
    """Shows an edit to a release that cannot replay the battle. It is no proof: a forger can renew it."""
    return digest(*(text.encode(errors="replace") for text in boxes))[:8].hex()
