"""A hex map, as its file gives it."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, ClassVar, cast, get_args

from pydantic import BeforeValidator

from aleator._errors import ScenarioError, blamed_on, core_refusals, mend, nearest, quoted
from aleator._scenario.files import named_file, read_file
from aleator._scenario.tables import Table, each_once
from aleator._scenario.values import FROZEN, FrozenDict, Text, choose, squash, structured
from aleator._systems.de_excidio import core

COLUMN = 100
"""A hex is this many times its column, plus its row."""

_BUILT_IN = "roman-britain"
_BUILT_IN_FILE = Path(__file__).parents[2] / "examples" / "maps" / f"{_BUILT_IN}.toml"
_MAX_ROADS = 1000
_MAX_STOPS = 200
_MAX_ROAD_HEXES = 20_000
_HEX = re.compile(r"(?:hex ?)?([0-9]{1,2}?)[.]?([0-9]{2})", re.I)
_KINDS: dict[str, core.Kind] = {
    "signalstation": "tower",
    "royalvilla": "villa",
    "sacredsite": "hillfort",
    "church": "monastery",
    "churchmonastery": "monastery",
    "kingdom": "capital",
    "civitascapital": "capital",
}


def label(hex: int) -> str:
    return f"{hex:04}"


def hex_in(text: str) -> int | None:
    found = _HEX.fullmatch(text.strip())
    return int(found[1]) * COLUMN + int(found[2]) if found else None


def grid_point(hex: int) -> tuple[int, int]:
    """Its column, and how many half hexes south it stands."""
    column, row = divmod(hex, COLUMN)
    return column, 2 * row - column % 2


def hexes_between(one: int, other: int) -> int:
    return _apart(grid_point(one), grid_point(other))


def _apart(one: tuple[int, int], other: tuple[int, int]) -> int:
    across = abs(one[0] - other[0])
    return across + max(0, (abs(one[1] - other[1]) - across) // 2)


def _rows(value: object) -> str:
    value = structured(value)
    rows = value.splitlines() if isinstance(value, str) else value
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise ValueError(f'{quoted(value)} is not rows of letters; write them between """ and """')
    return "\n".join(filter(None, ("".join(row.split()) for row in rows)))


def _stops(value: object) -> str:
    value = structured(value)
    stops = value.split(",") if isinstance(value, str) else value
    if not isinstance(stops, list | tuple) or len(stops) > _MAX_STOPS:
        raise ValueError(
            f'{quoted(value)} is not a road; write up to {_MAX_STOPS} places, as in "Deva, 2836, Condate"'
        )
    return ", ".join(filter(None, (str(stop).strip() for stop in stops)))


class Chart(Table):
    synonyms: ClassVar[Mapping[str, str]] = {"rows": "terrain"}

    name: Text = "A map"
    terrain: Annotated[str, BeforeValidator(_rows)]
    structures: Annotated[dict[Text, Text], each_once(squash, "structure", core.MAX_STRUCTURES), FROZEN]
    roads: Annotated[
        dict[Text, Annotated[str, BeforeValidator(_stops)]], each_once(squash, "road", _MAX_ROADS), FROZEN
    ] = FrozenDict()


def chart_of(given: object) -> object:
    """A scenario keeps the map itself, so that a campaign outlives the map's file."""
    given = structured(given)
    if not isinstance(given, str | Path):
        return given
    if squash(str(given)) == squash(_BUILT_IN):
        return built_in()
    with blamed_on(str(given)[:300]):
        path = named_file(given)
        if not path.is_file():
            raise ScenarioError(f'there is no such file; name one beside the scenario, or use "{_BUILT_IN}"')
        return Chart._validated(read_file(path))


@lru_cache(1)
def built_in() -> Chart:
    return Chart._validated(read_file(_BUILT_IN_FILE))


@lru_cache(8)
def for_core(chart: Chart) -> core.Chart:
    """It is cached, since every point of a sweep has the same map. Do not change what it gives."""
    structures = [_structure(name, text) for name, text in chart.structures.items()]
    places = {structure["name"]: structure["hex"] for structure in structures}
    spellings = {squash(name): hex for name, hex in places.items()}
    roads: list[core.Road] = []
    paved = 0
    for name, text in chart.roads.items():
        hexes: list[int] = []
        for stop in text.split(", "):
            hex = hex_in(stop) or spellings.get(squash(stop))
            if hex is None:
                hint = (
                    mend(stop, places)
                    if nearest(stop, places)
                    else "write one such as 2417, with commas between"
                )
                raise ScenarioError(
                    f"map.roads.{name}: {quoted(stop)} is neither a structure nor a hex; {hint}"
                )
            hexes += _line(hexes[-1], hex) if hexes else [hex]
        paved += len(hexes)
        if paved > _MAX_ROAD_HEXES:
            raise ScenarioError(
                f"map.roads: together they pass the limit of {_MAX_ROAD_HEXES:,} hexes; use fewer"
            )
        roads.append({"name": name, "hexes": hexes})
    return {"terrain": chart.terrain.splitlines(), "structures": structures, "roads": roads}


def _structure(name: str, text: str) -> core.Structure:
    kind, _, place = text.replace(",", " ").strip().rpartition(" ")
    with blamed_on(f"map.structures.{name}"), core_refusals():
        if not squash(name) or hex_in(name) or "," in name:
            raise ValueError(
                "orders and roads could not name this structure; use a name with letters and no comma"
            )
        if not (hex := hex_in(place)) or not kind:
            raise ValueError(f'{quoted(text)} is not a kind and a hex; write it like "fort 2417"')
        kind = kind.strip().removesuffix(" at")
        found = _KINDS.get(squash(kind)) or cast("core.Kind", choose(kind, get_args(core.Kind)))
        return {"name": name, "kind": found, "hex": hex}


def _line(start: int, end: int) -> Iterator[int]:
    """The hexes after `start` on a shortest way to `end`, each as near to the straight line as can be."""
    (x0, y0), (x1, y1) = grid_point(start), grid_point(end)

    def remoteness(point: tuple[int, int]) -> tuple[int, ...]:
        x, y = point
        return (
            _apart(point, (x1, y1)),
            abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)),
            x,
            y,
        )

    x, y = x0, y0
    while (x, y) != (x1, y1):
        near = [
            (x + across, y + down) for across, down in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
        ]
        x, y = min((point for point in near if point[1] > 0 or min(y0, y1) < 1), key=remoteness)
        yield x * COLUMN + (y + 1) // 2
