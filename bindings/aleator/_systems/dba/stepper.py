"""A battle's moves as text, such as "move 3 to 840,600 facing north" or "march 0-7 ahead 200"."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, cast, get_args

from aleator._errors import quoted
from aleator._results.shapes import SIDES
from aleator._systems.dba import core
from aleator._systems.dba.story import runs_in
from aleator._systems.dba.system import DbaSystem
from aleator._systems.stepper import END, Roll, Stepper, Turn

_DIRECTIONS: tuple[str, ...] = get_args(core.Direction)
_WAY = f"(?P<direction>{'|'.join(_DIRECTIONS)})"
_MOVE = re.compile(r"(?P<gait>move|march) (?P<elements>\d{1,3}(?:(?:-|, ?)\d{1,3})*) (?P<how>.+)")
_FORMS: dict[core.Manoeuvre, tuple[str, str]] = {
    "single": ("to {x},{y} facing {direction}", rf"to (?P<x>-?\d{{1,6}}), ?(?P<y>-?\d{{1,6}}) facing {_WAY}"),
    "onto_flank": ("onto flank {direction}", f"onto flank {_WAY}"),
    "ahead": ("ahead {distance}", r"ahead (?P<distance>\d{1,6})"),
    "about": ("about", "about"),
    "wheel": ("wheel {direction}", f"wheel {_WAY}"),
    "column": ("column {direction}{turning}", f"column {_WAY}(?P<turning> turning)?"),
    "line": ("line {direction}{turning}", f"line {_WAY}(?P<turning> turning)?"),
}


def _spelt(move: core.Move) -> str:
    runs = runs_in(move["elements"])
    elements = ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    words = {**move, "x": move["at"][0], "y": move["at"][1], "turning": " turning" * move["turning"]}
    return (
        f"{'march' if move['march'] else 'move'} {elements} {_FORMS[move['manoeuvre']][0].format_map(words)}"
    )


class DbaStepper(Stepper[DbaSystem, core.Match]):
    choices = ("move",)

    def __init__(self, system: DbaSystem) -> None:
        super().__init__(system)
        self._setting, self._types = system.setting(), system.troop_types()
        self._commands = [
            each["name"] for army in self._setting["sides"].values() for each in army["commands"]
        ]
        self.most_actions = 48 * max(system.strengths())
        self.most_numbers = (
            3 + len(self._commands) + 10 * sum(system.strengths()) + len(system.core.setting()["markers"])
        )

    def suggestions(self, match: core.Match) -> list[str]:
        return [*map(_spelt, match.moves())]

    def actions(self, match: core.Match, gathered: Sequence[str]) -> list[str]:
        """The core has checked these already."""
        return [*list(dict.fromkeys(self.suggestions(match)))[: self.most_actions - 1], END]

    def reader(self, match: core.Match) -> Callable[[Sequence[str]], object]:
        return self._read

    def _read(self, lines: Sequence[str]) -> object:
        text = " ".join(lines[0].lower().split())
        if text == END:
            return {"type": "end"}
        if order := _MOVE.fullmatch(text):
            spans = [[int(end) for end in span.split("-")] for span in order["elements"].split(",")]
            elements = [id for span in spans for id in range(min(span), max(span) + 1)]
            for manoeuvre, (_, pattern) in _FORMS.items():
                if found := re.fullmatch(pattern, order["how"]):
                    said = found.groupdict()
                    return {
                        "type": "move",
                        "manoeuvre": manoeuvre,
                        "elements": elements,
                        "march": order["gait"] == "march",
                        "at": [int(said.get("x", 0)), int(said.get("y", 0))],
                        "direction": said.get("direction", "north"),
                        "distance": int(said.get("distance", 0)),
                        "turning": bool(said.get("turning")),
                    }
        raise ValueError(
            f'{quoted(text)} is not a move; write one like "move 3 to 840,600 facing north", "march 0-7 ahead 200" or "end"'
        )

    def start(self, roll: Roll) -> Turn:
        match = self.system.core.unopened()
        return Turn((match.open(roll),), match)

    def decide(self, match: core.Match, play: str | None, roll: Roll, players_roll: Roll) -> object:
        return (
            match.move_by(cast("core.Play", play), roll, players_roll)
            if play
            else match.script(roll, players_roll)
        )

    def view(self, match: core.Match, seat: int) -> dict[str, Any]:
        seen = match.view(seat)
        table = self._setting["table"]
        return {
            **seen,
            "command": None if seen["command"] is None else self._commands[seen["command"]],
            "commands": dict(zip(self._commands, seen["commands"], strict=True)),
            "elements": [
                {**who, **how} for who, how in zip(self._setting["elements"], seen["elements"], strict=True)
            ],
            "terrain": seen["terrain"] if "landscape" in table else table["terrain"],
            "table": {"width": table["width"], "depth": table["depth"], "objective": table["objective"]},
        }

    def numbers(self, view: Mapping[str, Any]) -> Iterator[float]:
        yield from (view["bound"], view["pips"], SIDES.index(view["seat"]))
        yield from (get_args(core.Status).index(each["status"]) for each in view["commands"].values())
        for each in view["elements"]:
            place = each["place"] or {"rect": [0] * 4, "facing": "north"}
            x0, y0, x1, y1 = place["rect"]
            yield from (
                each["fate"] == "standing",
                each["side"] == view["seat"],
                each["command"] == view["command"],
            )
            yield from (
                self._types.index(each["type"]),
                each["general"],
                each["moved"],
                each["unhorsed_until"] is not None,
            )
            yield from ((x0 + x1) / 2 / view["table"]["width"], (y0 + y1) / 2 / view["table"]["depth"])
            yield _DIRECTIONS.index(place["facing"])
        yield from ({None: 0, True: 1, False: -1}[each.get("real")] for each in view["markers"])

    def record(self, turns: Sequence[Turn]) -> object:
        """A battle that is still going on is told to the end of its last whole bound."""
        match = cast(core.Match, turns[-1].match)
        progress = match.progress()
        logs = [log for turn in turns for log in turn.logs]
        events = [event for log in logs for event in log["events"] if event["bound"] <= progress["turn"]]
        unfinished = {} if progress["finished"] else {"winner": "unfinished", "ending": "unfinished"}
        return {
            **logs[0],
            "events": events,
            "result": {**match.result(), "bounds": progress["turn"], **unfinished},
        }


STEPPER = DbaStepper
