"""Turns a scenario's names into numbers and sets, and checks that its board holds together."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal

from aleator._errors import ScenarioError, mend, quoted
from aleator._scenario.values import squash
from aleator._systems.britannia import core
from aleator._systems.britannia.scenario import BritanniaScenario

_Link = Literal["borders", "straits", "wide_straits", "waters"]

_GROUNDS: dict[str, core.Ground] = {
    "clear": "clear",
    "highland": "difficult",
    "marsh": "difficult",
    "holding": "refuge",
}

spelling = lru_cache(maxsize=4096)(squash)


def bits(members: Iterable[int]) -> int:
    """A set as the core holds it."""
    return sum(1 << member for member in set(members))


def members(bits: int) -> list[int]:
    return [member for member in range(bits.bit_length()) if bits >> member & 1]


class Index:
    """Names, each of which stands for a set. A plain name's set has only its own number."""

    def __init__(self, noun: str, names: Iterable[str], groups: Mapping[str, int] | None = None) -> None:
        self.names = list(names)
        self._noun = noun
        self._named = dict(groups or {}) | {name: 1 << at for at, name in enumerate(self.names)}
        self._sets = {spelling(name): found for name, found in self._named.items()}
        self._numbers = {spelling(name): at for at, name in enumerate(self.names)}

    def __contains__(self, name: str) -> bool:
        return spelling(name) in self._sets

    def one(self, name: str, path: str) -> int:
        if spelling(name) not in self._numbers:
            raise ScenarioError(
                f"{path}: there is no {self._noun} named {quoted(name)}; {mend(name, self.names)}"
            )
        return self._numbers[spelling(name)]

    def some(self, names: Iterable[str], path: str) -> int:
        found = 0
        for name in names:
            if name not in self:
                raise ScenarioError(
                    f"{path}: there is no {self._noun} named {quoted(name)}; {mend(name, self._named)}"
                )
            found |= self._sets[spelling(name)]
        return found


class Geography:
    """The areas come first, then the holding areas, and then the seas."""

    def __init__(self, scenario: BritanniaScenario) -> None:
        self._scenario = scenario
        areas = {name: area for name, area in scenario.areas.items() if area.terrain != "holding"}
        holding = [name for name in scenario.areas if name not in areas]
        self.places = Index("place", [*areas, *holding, *scenario.seas])
        if len(self.places.names) > core.MAX_PLACES:
            raise ScenarioError(
                f"areas: {len(self.places.names)} areas and seas are past the limit; use at most {core.MAX_PLACES}"
            )
        self.islands = list(dict.fromkeys(spelling(area.island) for area in areas.values()))
        if len(self.islands) > core.MAX_ISLANDS:
            raise ScenarioError(
                f"areas: {len(self.islands)} islands are past the limit; use at most {core.MAX_ISLANDS}"
            )

        groups: dict[str, int] = {}
        spelt: dict[str, str] = {}
        for at, area in enumerate(areas.values()):
            for group in filter(None, (area.region, area.island)):
                for name in (group, f"{_GROUNDS[area.terrain]} {group}"):
                    first = spelt.setdefault(spelling(name), name)
                    groups[first] = groups.get(first, 0) | 1 << at
        self.areas = Index("area or region", areas, groups)

    def links(self) -> list[core.Place]:
        scenario, names = self._scenario, self.places.names
        links: list[core.Place] = [
            {"borders": 0, "straits": 0, "wide_straits": 0, "waters": 0} for _ in names
        ]
        for at, name in enumerate(names):
            area = scenario.areas.get(name)
            links[at]["ground"] = _GROUNDS[area.terrain] if area else "sea"
            if area and area.terrain != "holding":
                links[at]["island"] = self.islands.index(spelling(area.island))
        given = {(kind, at, other): path for path, kind, at, other in self._given()}
        for (kind, at, other), path in given.items():
            if path.endswith((".borders", ".straits")) and (kind, other, at) not in given:
                raise ScenarioError(
                    f"{path}: it has {quoted(names[other])}, which does not have {quoted(names[at])}; give it at both ends"
                )
            links[at][kind] |= 1 << other
            links[other][kind] |= 1 << at
        for name, link in zip(names, links, strict=True):
            if (
                twice := link["borders"] & link["straits"]
                | (link["borders"] | link["straits"]) & link["wide_straits"]
            ):
                raise ScenarioError(
                    f"areas.{name}: it is joined to {quoted(names[members(twice)[0]])} in two ways; keep one"
                )
        return links

    def _given(self) -> Iterator[tuple[str, _Link, int, int]]:
        scenario = self._scenario
        land, seas = Index("area", scenario.areas), Index("sea", scenario.seas)
        lists: list[tuple[str, _Link, str, tuple[str, ...], Index]] = [
            (f"seas.{name}.borders", "waters", name, sea.borders, seas) for name, sea in scenario.seas.items()
        ]
        for name, area in scenario.areas.items():
            lists += [
                (f"areas.{name}.borders", "borders", name, area.borders, land),
                (f"areas.{name}.straits", "straits", name, area.straits, land),
                (f"areas.{name}.irish_straits", "wide_straits", name, area.irish_straits, land),
                (f"areas.{name}.seas", "waters", name, area.seas, seas),
            ]
        for path, kind, name, others, index in lists:
            for other in others:
                if index.names[index.one(other, path)] == name:
                    raise ScenarioError(f"{path}: a place is not next to itself; take {quoted(other)} out")
                yield path, kind, self.places.one(name, path), self.places.one(other, path)
