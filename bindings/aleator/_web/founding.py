"""Starting a campaign: from an example, a scenario's file or a sheet of territories."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any, TypedDict

from aleator import _core
from aleator._campaign import verbs
from aleator._campaign.mapping import drafted
from aleator._errors import ScenarioError, quoted
from aleator._io.files import decoded
from aleator._render.text import hyphenated
from aleator._scenario.files import MAX_FILE_BYTES, parse, read_file
from aleator._systems.load import examples, load, system_modules
from aleator._web.scenarios import Unchecked, uploaded

(_MAPS,) = system_modules("sheet_map")
RACES: tuple[str, ...] = _MAPS.RACES


class Draft(TypedDict):
    scenario: Unchecked
    notes: list[str]


def campaign_examples() -> dict[str, str]:
    """It gives each one's title."""
    texts = {name: path.read_text("utf-8") for name, path in examples().items()}
    return {
        name: text.splitlines()[0].removeprefix("# ").removeprefix("Campaign: ")
        for name, text in texts.items()
        if _core.SYSTEMS[parse(text)["system"]].is_campaign
    }


def draft_example(name: str) -> Draft:
    if name not in examples():
        raise ScenarioError(f"there is no example named {quoted(name)}")
    return _draft(read_file(examples()[name]))


def draft_file(data: str) -> Draft:
    """A picture that it names is chosen on the page."""
    values = parse(decoded(uploaded(data, MAX_FILE_BYTES)))
    if isinstance(values.get("picture"), str):
        return _draft(values, [f"Choose its picture, {values.pop('picture')}, below."])
    return _draft(values)


def draft_sheet(data: str) -> Draft:
    return _draft(*drafted(uploaded(data)))


def _draft(values: Mapping[str, object], notes: list[str] | None = None) -> Draft:
    scenario = load(values)
    if not _core.SYSTEMS[scenario.system].is_campaign:
        raise ScenarioError("this is one battle, and no campaign; open it under Battle")
    return {"scenario": scenario.to_dict(), "notes": notes or []}


def read_picture(data: str) -> dict[str, Any]:
    return {"picture": _MAPS.backdrop_in(uploaded(data)).model_dump()}


def start_campaign(scenario: Unchecked, folder: Path) -> dict[str, str]:
    loaded = load(scenario)
    stem = hyphenated(str(loaded.get("name")), 40) or "campaign"
    name = next(each for n in count(1) if not (folder / (each := f"{stem}-{n}")).exists())
    verbs.new(loaded, folder / name)
    return {"name": name}
