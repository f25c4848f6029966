"""The line that tells players where to verify a post. It stands outside the boxes, so `verify` passes over it."""

import os
import re

from aleator._errors import ScenarioError, quoted

_LONGEST = 200
# None of these characters can end a link, or begin a tag or a mention.
_ADDRESS = re.compile(r"(?ai)(https?://[a-z0-9][\w.:-]*(?:[/?][\w./?~%+=&-]*)?)(?:#verify|#battle)?")
_LINKS = {"bbcode": "[url]{}[/url]", "discord": "<{}>", "markdown": "<{}>"}


def page_address(given: object) -> str:
    """It is the environment's if none is given, and empty if there is none."""
    option, given = ("ALEATOR_PAGE", os.environ.get("ALEATOR_PAGE", "")) if given is None else ("page", given)
    if not (address := str(given).strip()):
        return ""
    if len(address) > _LONGEST or not (found := _ADDRESS.fullmatch(address)):
        raise ScenarioError(
            f"{option}: {quoted(given)} is not a plain web address of up to {_LONGEST} characters;"
            " copy it from the browser, as in https://example.org/aleator"
        )
    return found[1]


def address_line(style: str, given: object) -> str:
    address = page_address(given)
    return address and f"Check this report in your browser: {_LINKS[style].format(f'{address}#verify')}"
