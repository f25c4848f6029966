"""One battle as a post."""

from collections.abc import Iterable

from aleator._io.digest import digest
from aleator._posts.block import block_lines
from aleator._posts.boxes import Box, post
from aleator._posts.pasted import folded
from aleator._posts.wording import SEAL, text_boxes
from aleator._results.shapes import ReportData
from aleator._results.view import View

_FOUND_AGAIN = ("commitment", "dice", "checksum")


def report_post(style: str, report: ReportData, view: View) -> list[str]:
    boxes = text_boxes(report, view)
    if "seal" not in report:
        return post(style, boxes, "Battle report")
    block = {key: value for key, value in report["seal"].items() if key not in _FOUND_AGAIN}
    block["luck"] = (report["luck"]["odds"]["trials"] or 0) if "luck" in report else None
    block["checksum"] = text_checksum(folded(box.lines) for box in boxes)
    return post(style, [*boxes, Box(SEAL, block_lines(block))], "Sealed battle report")


def text_checksum(boxes: Iterable[str]) -> str:
    """Shows an edit to a release that cannot replay the battle. It is no proof: a forger can renew it."""
    return digest(*(text.encode(errors="replace") for text in boxes))[:8].hex()
