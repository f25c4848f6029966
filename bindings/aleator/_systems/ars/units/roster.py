"""BattleScribe's XML and New Recruit's JSON hold the same tree of selections."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, cast, get_args
from xml.etree.ElementTree import Element

from aleator._errors import ScenarioError, quoted
from aleator._io.files import decoded
from aleator._scenario.files import parse
from aleator._scenario.sheets.files import archive_of, damage_refused, is_markup, unzipped
from aleator._scenario.sheets.grid import one_line, tidy

MAX_DEPTH = 30
MAX_SELECTIONS = 10_000

# A node is an element of the XML, or a table of the JSON. `damage_refused` catches any that is neither.
_Node = Mapping[str, object]
_List = Literal["forces", "selections", "profiles", "characteristics", "rules", "categories"]
_Name = Literal["name", "customName", "typeName", "profileTypeName", "catalogueName", "gameSystemName"]
_Text = _Name | Literal["type", "number", "group", "description", "value", "$text"]

_EXPORT = "export a roster from BattleScribe or New Recruit"


@dataclass(frozen=True)
class Entry:
    """A profile, or a rule."""

    name: str
    kind: str
    values: dict[str, str]

    def text(self) -> str:
        return " ".join(self.values.values())


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    kind: str
    number: int
    group: str
    categories: list[str]
    entries: list[Entry]
    children: list["Selection"]

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Roster:
    game: str
    """It is empty if the file has no header."""

    units: list[tuple[str, Selection]]
    """Each has the name of its army."""


def read_roster(data: bytes) -> Roster | None:
    """Gives None if the file is of another kind."""
    if archive := archive_of(data):
        names = [n for n in archive.namelist() if n.lower().endswith(".ros") and not n.startswith("__MACOSX")]
        if len(names) > 1:
            raise ScenarioError(f"this zip file holds {len(names)} rosters; unzip it, and import each")
        if not names:
            return None
        data = unzipped(archive, names[0])
    text = decoded(data).lstrip()
    is_json = re.match(r"(```\w*\s*)?(//.*\s*)?\{", text[:1000])
    if not is_json and not is_markup(text):
        return None
    with damage_refused("roster"):
        tree = _from_json(text) if is_json else _from_xml(text)
        roster = Roster(_text(tree, "gameSystemName"), list(_units(tree, "", 0)))
    if sum(1 for _, unit in roster.units for _ in unit.walk()) > MAX_SELECTIONS:
        raise ScenarioError(f"the roster is past the limit of {MAX_SELECTIONS:,} selections; split it")
    return roster


def _from_json(text: str) -> _Node:
    whole = parse(text.replace("\r", ""))
    tree = cast(_Node, whole.get("roster", whole))
    if {"game", "army", "core"} <= tree.keys():
        raise ScenarioError(f"this is a list from Old World Builder, whose files hold no stats; {_EXPORT}")
    if "forces" not in tree and "selections" not in tree:
        raise ScenarioError(f'this JSON has no "forces", so it is not a roster; {_EXPORT}')
    return tree


def _from_xml(text: str) -> _Node:
    from defusedxml.ElementTree import fromstring

    root = fromstring(text)
    if _tag(root) != "roster":
        raise ScenarioError(
            f"this is {quoted(_tag(root))} XML, not a roster; {_EXPORT}, or save a sheet as .xlsx"
        )
    return _plain(root, 0)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _plain(element: Element, depth: int) -> _Node:
    """Gives the element as New Recruit would write it."""
    _require_shallow(depth)
    node: dict[str, object] = {**element.attrib, "$text": element.text}
    for child in element:
        tag = _tag(child)
        node[tag] = [_plain(item, depth + 1) for item in child] if tag in get_args(_List) else child.text
    return node


def _require_shallow(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ScenarioError(f"the roster is nested past the limit of {MAX_DEPTH} levels; export it again")


def _text(node: _Node, *keys: _Text) -> str:
    """Gives the first of these that the node has."""
    texts = (one_line(tidy(str(node[key]))) for key in keys if node.get(key) is not None)
    return next(filter(None, texts), "")


def _listed(node: _Node, key: _List) -> list[_Node]:
    """Some exports write a list as the XML has it: {"forces": {"force": ...}}."""
    items = node.get(key) or []
    if isinstance(items, dict):
        items = next(iter(items.values())) if len(items) == 1 else items
    return items if isinstance(items, list) else [cast(_Node, items)]


def _units(force: _Node, army: str, depth: int) -> Iterator[tuple[str, Selection]]:
    _require_shallow(depth)
    army = _text(force, "catalogueName") or army
    for node in _listed(force, "selections"):
        yield army, _selection(node, depth + 1)
    for inner in _listed(force, "forces"):
        yield from _units(inner, army, depth + 1)


def _selection(node: _Node, depth: int) -> Selection:
    _require_shallow(depth)
    profiles = [
        Entry(
            _text(profile, "name"),
            _text(profile, "typeName", "profileTypeName"),
            {
                _text(each, "name"): _text(each, "$text", "value")
                for each in _listed(profile, "characteristics")
            },
        )
        for profile in _listed(node, "profiles")
    ]
    rules = [
        Entry(_text(rule, "name"), "Rule", {"": _text(rule, "description")})
        for rule in _listed(node, "rules")
    ]
    return Selection(
        _text(node, "customName", "name"),
        _text(node, "type"),
        int(float(_text(node, "number") or 1)),
        _text(node, "group"),
        [_text(category, "name") for category in _listed(node, "categories")],
        profiles + rules,
        [
            _selection(child, depth + 1)
            for child in _listed(node, "selections")
            if _text(child, "number") != "0"
        ],
    )
