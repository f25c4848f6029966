"""The table as SVG. One unit is one pace, and north is up."""

import math
from collections.abc import Iterable, Iterator, Sequence

from aleator._render.colours import COLOURS
from aleator._render.markup import Markup, tag
from aleator._results.shapes import SIDES
from aleator._systems.dba import core
from aleator._systems.dba.shapes import Event, Odds, Placed, Report, Result
from aleator._systems.dba.story import bound_title, bounds, element_name, verdict

_GROUND = {
    "hill": "#d9c79a",
    "wood": "#8fae7e",
    "field": "#e4dc8f",
    "graveyard": "#b9bdb4",
    "village": "#c9ab94",
    "marsh": "#a5c6b8",
    "rough": "#b3a47c",
    "road": "#d8cdb9",
    "impassable": "#7f9db5",
}
_SHADES = {"attacker": ["#b34700", "#8a2f0b", "#c4641c"], "defender": ["#00619a", "#123f73", "#2b7fae"]}
_TURNS = {"north": 0, "east": 90, "south": 180, "west": 270}

STYLE = """
svg.table { font-family: system-ui, sans-serif }
.table text { text-anchor: middle }
.element text { fill: #fff; font-size: 25px; font-weight: 600 }
.element .id { font-size: 17px; font-weight: 400 }
.element .grade { font-size: 15px; fill: #ffe9a0 }
.element rect { stroke: #fff; stroke-width: 2 }
.element line { stroke: #111; stroke-width: 7 }
.element.general rect { stroke: #ffd23f; stroke-width: 6 }
.element.routed { opacity: .4 }
.marker rect { fill: #efe6cf; stroke: #6b5b3a; stroke-width: 2 }
.marker text { font-size: 28px; fill: #6b5b3a }
.marker.real rect { fill: #3b2f1e }
.marker.fake { opacity: .25 }
.marker.real text, .marker.fake text { display: none }
.area { fill: none; stroke: #444; stroke-width: 4; stroke-dasharray: 18 12 }
.note { fill: #333; opacity: .75; font-style: italic }
.trail { stroke: #333; stroke-width: 3; opacity: .45 }
.shot { stroke: #7a0f8f; stroke-width: 4; stroke-dasharray: 10 8 }
.fight { fill: #ffd23f; stroke: #111; stroke-width: 2 }
.fallen { fill: none; stroke-width: 9; stroke-linecap: round }
"""


def _text(*children: str, **attributes: object) -> Markup:
    """Centred by a shift, since not every SVG viewer knows `dominant-baseline`."""
    return tag("text", *children, dy="0.35em", **attributes)


class Picture:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._table = result["table"]
        self.width, self.depth = self._table["width"], self._table["depth"]
        self.type_size = max(self.width, self.depth) / 60
        self._fills = {
            command["name"]: _SHADES[side][at % len(_SHADES[side])]
            for side, army in result["sides"].items()
            for at, command in enumerate(army["commands"])
        }

    def svg(self, title: str, layers: Iterable[Markup], keys: Sequence[str] = ()) -> Markup:
        """The table under a title, with the name of each army below."""
        line = self.type_size * 1.8
        armies = self._result["sides"]
        captions = [self._caption(title, 0.5, -line / 2, "#111")] if title else []
        for side, across in zip(SIDES, (0.25, 0.75), strict=True):
            captions.append(
                self._caption(f"\u25a0 {armies[side]['name']}", across, self.depth + line / 2, COLOURS[side])
            )
        captions += [
            self._caption(key, 0.5, self.depth + line * (at + 1.4), "#333", 0.8)
            for at, key in enumerate(keys)
        ]
        top = line if title else 0
        box = (0, -top, self.width, self.depth + top + line * (1 + len(keys)))
        attributes = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": " ".join(f"{each:g}" for each in box)}
        paper = tag("rect", y=box[1], width=box[2], height=box[3], fill="#fff")
        parts = [tag("style", Markup(STYLE)), paper, *self._ground(), *layers, *captions]
        return tag("svg", *parts, **attributes, class_="table", role="img", aria_label=title or "The table")

    def marker(self, marker: core.MarkerInfo, state: str = "") -> Markup:
        x, y = self.middle(marker["rect"])
        return tag("g", self.rect(marker["rect"]), _text("?", x=x, y=y), class_=f"marker {state}".strip())

    def element(self, standing: core.Standing, routed: bool = False) -> Markup:
        """Drawn about its middle, with a heavy front edge."""
        element = self._result["elements"][standing["id"]]
        x0, y0, x1, y1 = standing["rect"]
        width, depth = (x1 - x0, y1 - y0) if standing["facing"] in {"north", "south"} else (y1 - y0, x1 - x0)
        move, turn, lean = self.pose(standing)
        base = tag(
            "rect",
            x=-width / 2,
            y=-depth / 2,
            width=width,
            height=depth,
            fill=self._fills[element["command"]],
        )
        front = tag("line", x1=-width / 2, x2=width / 2, y1=2 - depth / 2, y2=2 - depth / 2)
        grade = [] if element["grade"] == "O" else [tag("tspan", element["grade"], class_="grade", dx=1)]
        number = tag("tspan", str(element["id"]), class_="id", dx=2)
        label = _text(element["label"][:3], *grade, number, transform=lean)
        kinds = "element" + " general" * element["general"] + " routed" * routed
        title = tag("title", f"{element_name(element)}, {element['command']}")
        return tag("g", title, tag("g", base, front, transform=turn), label, class_=kinds, transform=move)

    def pose(self, standing: core.Standing) -> tuple[str, str, str]:
        """The transforms of an element, of its base, and of its label, which is never upside down."""
        x, y = self.middle(standing["rect"])
        degrees = _TURNS[standing["facing"]]
        return f"translate({x:g},{y:g})", f"rotate({degrees})", f"rotate({-(degrees % 180)})"

    def middle(self, rect: Sequence[float]) -> tuple[float, float]:
        return (rect[0] + rect[2]) / 2, self.depth - (rect[1] + rect[3]) / 2

    def rect(self, rect: Sequence[int], *children: Markup, **attributes: object) -> Markup:
        x0, y0, x1, y1 = rect
        return tag("rect", *children, x=x0, y=self.depth - y1, width=x1 - x0, height=y1 - y0, **attributes)

    def _caption(self, text: str, across: float, y: float, colour: str, scale: float = 1.1) -> Markup:
        return _text(text, x=self.width * across, y=y, fill=colour, font_size=self.type_size * scale)

    def _note(self, text: str, x: float, y: float) -> Markup:
        return _text(text, x=x, y=self.depth - y, class_="note", font_size=self.type_size * 0.7)

    def _ground(self) -> Iterator[Markup]:
        yield self.rect((0, 0, self.width, self.depth), fill="#eef2df", stroke="#777", stroke_width=3)
        terrain = sorted(
            self._table["terrain"], key=lambda each: (each["kind"] != "hill", each["kind"] != "road")
        )
        for feature in terrain:
            points = " ".join(f"{x},{self.depth - y}" for x, y in feature["polygon"])
            yield tag("polygon", tag("title", feature["kind"]), points=points, fill=_GROUND[feature["kind"]])
        for feature in terrain:
            if feature["crest"]:
                (x1, y1), (x2, y2) = feature["crest"]
                yield tag(
                    "line",
                    x1=x1,
                    y1=self.depth - y1,
                    x2=x2,
                    y2=self.depth - y2,
                    stroke="#9a8348",
                    stroke_width=6,
                )
            covered = any(
                other is not feature and other["polygon"] == feature["polygon"] for other in terrain
            )
            if feature["kind"] != "road" and not (covered and feature["crest"]):
                xs, ys = zip(*feature["polygon"], strict=True)
                yield self._note(
                    "steep hill" if covered and feature["kind"] == "rough" else feature["kind"],
                    sum(xs) / len(xs),
                    sum(ys) / len(ys) + self.type_size,
                )
        areas: dict[str, Sequence[int] | None] = {"objective": self._table["objective"]}
        areas |= {
            f"{army['name']}: escape": army["escape"]
            for army in self._result["sides"].values()
            if army["escape"]
        }
        for name, area in areas.items():
            if area:
                yield self.rect(area, class_="area")
                yield self._note(name, (3 * area[0] + area[2]) / 4, area[3] - self.type_size * 0.7)


class Playback:
    """Steps through a battle's log, and keeps what can be seen on the table."""

    def __init__(self, report: Report, picture: Picture) -> None:
        self._report, self._picture = report, picture
        self._rects: dict[int, list[int]] = {}
        self.standing: list[Placed] = []
        self.revealed: set[int] = set()
        self.routed: set[int] = set()

    def play(self, events: list[Event]) -> tuple[Markup, Markup]:
        """The bound's marks: those that go under the elements, and those that go over them."""
        under: list[Markup] = []
        over: list[Markup] = []
        for event in events:
            match event["type"]:
                case "move":
                    under += [self._follow(step["id"], step) for step in event["elements"]]
                case "displace":
                    under.append(self._follow(event["element"], event))
                case "pit":
                    self.revealed.update(event["markers"])
                case "combat":
                    (under if event["shooting"] else over).append(self._clash(event))
                case "lost":
                    over.append(self._cross(event["element"]))
                case "status" if event["status"] in {"destroyed", "broken"}:
                    self.routed.update(
                        each["id"] for each in self._report["elements"] if each["command"] == event["command"]
                    )
                case "frame":
                    self.standing = event["elements"]
                    self._rects = {each["id"]: each["rect"] for each in self.standing}
        return tag("g", *under), tag("g", *over)

    def marker_state(self, marker: core.MarkerInfo) -> str:
        return "" if marker["id"] not in self.revealed else "real" if marker["real"] else "fake"

    def _line(self, start: Sequence[int], end: Sequence[int], kind: str) -> Markup:
        (x1, y1), (x2, y2) = self._picture.middle(start), self._picture.middle(end)
        return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, class_=kind)

    def _follow(self, id: int, step: core.Step) -> Markup:
        self._rects[id] = step["to"]["rect"]
        return self._line(step["from"]["rect"], step["to"]["rect"], "trail")

    def _clash(self, event: Event) -> Markup:
        first, second = (self._rects[side["element"]] for side in event["sides"])
        if event["shooting"]:
            return self._line(first, second, "shot")
        x, y = self._picture.middle([*map(max, first[:2], second[:2]), *map(min, first[2:], second[2:])])
        return tag("circle", cx=x, cy=y, r=9, class_="fight")

    def _cross(self, id: int) -> Markup:
        x, y = self._picture.middle(self._rects[id])
        colour = COLOURS[self._report["elements"][id]["side"]]
        return tag("path", d=f"M{x - 22:g},{y - 22:g}l44,44m0,-44l-44,44", class_="fallen", stroke=colour)


KEY = "Heavy edge: front. Gold rim: general. Dot: fight. Dashes: shot. Cross: lost. Faded: routed."
GRADE_KEY = "Grades: S superior, I inferior, F fast."
_ROLLED_KEY = "Each battle had terrain of its own."
PIT_KEY = "Markers: ? hidden, dark real, faint fake."


def keys(result: Result) -> list[str]:
    graded = any(element["grade"] != "O" for element in result["elements"])
    return [KEY, *[PIT_KEY] * bool(result["markers"]), *[GRADE_KEY] * graded]


def after_bound(report: Report, wanted: int) -> str:
    picture = Picture(report)
    playback = Playback(report, picture)
    for bound, events in bounds(report):
        under, over = playback.play(events)
        if bound == wanted:
            break
    markers = [picture.marker(marker, playback.marker_state(marker)) for marker in report["markers"]]
    elements = [picture.element(each, each["id"] in playback.routed) for each in playback.standing]
    title = verdict(report) if wanted == report["rounds"] else bound_title(report, wanted)
    return picture.svg(title, [*markers, under, *elements, over], keys(report))


def heat_map(odds: Odds) -> str:
    """Over the set-up, a disc for each side's dead in each square. Its area is their number."""
    picture = Picture(odds)
    cell = odds["deaths"]["cell"]
    squares = [(mean, side, x, y) for side in SIDES for x, y, mean in odds["deaths"][side]]
    worst = max((mean for mean, *_ in squares), default=0)
    discs = []
    for mean, side, x, y in sorted(squares, reverse=True):
        if (radius := cell * 0.55 * math.sqrt(mean / worst)) > 2:
            cx, cy = picture.middle((x, y, x + cell, y + cell))
            tip = tag("title", f"{odds['sides'][side]['name']}: {mean:.3f} a battle")
            discs.append(
                tag("circle", tip, cx=cx, cy=cy, r=radius, fill=COLOURS[side], stroke="#fff", stroke_width=2)
            )
    start = tag(
        "g", *map(picture.marker, odds["markers"]), *map(picture.element, odds["deployment"]), opacity=0.22
    )
    title = f"Where elements die: {odds['trials']:,} battles, seed {odds['seed']}"
    key = f"The largest disc is {worst:.2f} elements a battle. Those routed with their command are left out."
    return picture.svg(title, [start, *discs], [key, *[_ROLLED_KEY] * ("landscape" in odds["table"])])
