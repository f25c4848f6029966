"""Checks a pasted report."""

from typing import TypedDict

from aleator._errors import ScenarioError
from aleator._sealed.verify import verify_text
from aleator._web import limits


class Checked(TypedDict):
    status: str
    verdict: str
    details: list[str]


def verify(report: str, commitment: str, phrase: str = "") -> Checked:
    try:
        found = verify_text(
            report,
            commitment=commitment.strip() or None,
            phrases=phrase.strip() or (),
            max_seconds=limits.SLOW_SECONDS,
            threads=limits.THREADS,
        )
    except ScenarioError as error:
        raise ScenarioError(
            str(error).replace("raise max-seconds", "use `aleator verify --max-seconds`")
        ) from None
    headline, _, details = repr(found).partition("\n\n")
    status = found.status
    if status == "failed":
        headline = f"The first difference: {found.difference}."
    elif status == "verified" and not commitment.strip():
        status = "no_commitment"
    elif status == "verified" and not found._data["text_compared"]:
        status = "seal_only"
    elif status == "verified" and found._data["kind"] == "turn":
        status = "turn"
    return {
        "status": status,
        "verdict": headline.replace("Verified: the", "The"),
        "details": details.split("\n\n") if details else [],
    }
