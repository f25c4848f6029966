"""A battle's log in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from aleator._render.odds import outcome_name
from aleator._render.text import counted
from aleator._results.shapes import SIDES
from aleator._systems.dba import core
from aleator._systems.dba.shapes import Event, Rating, Report, Result
from aleator._systems.dba.troops import with_grade

ENDINGS = {
    "losses": "an army had lost too many elements",
    "general": "an army had lost its general",
    "escape": "an army left the table",
    "objective": "time ran out, and the objective decided",
    "time": "time ran out",
    "both_broke": "both armies broke",
    "unfinished": "the battle goes on",
}

_MANOEUVRES = {
    "onto_flank": "turns onto a flank",
    "about": "turns about",
    "wheel": "wheels",
    "column": "forms column",
    "line": "forms line",
}
_DISPLACEMENTS = {"recoil": "recoils", "push": "is pushed back", "pursuit": "pursues", "flight": "flees"}
_RESULTS = {"none": "stands", "recoil": "must recoil", "flee": "must flee", "destroyed": "is destroyed"}
_PITS = {"none": "passes", "slowed": "is slowed", "dismounted": "is unhorsed", "recoiled": "shies back"}
_LOSSES = {
    "recoil": "cannot recoil, and is destroyed",
    "panic": "panics, and is lost",
    "fled": "is lost in flight",
    "shattered": "is removed",
}


def bounds(report: Report) -> Iterator[tuple[int, list[Event]]]:
    """Each bound's number and events, from the set-up at 0."""
    return (
        (bound, list(events)) for bound, events in groupby(report["events"], key=lambda event: event["bound"])
    )


def bound_title(report: Report, bound: int) -> str:
    side = SIDES[(bound + (report["rulings"]["first"] == "attacker")) % 2]
    return f"Bound {bound}: {report['sides'][side]['name']}" if bound else "Set-up"


def verdict(report: Report) -> str:
    winner = outcome_name(report, report["winner"])
    armies = report["sides"].values()
    scores = ", ".join(f"{army['name']} {army['score']}" for army in armies if "score" in army)
    ending = ending_of(report, report["ending"])
    return f"{winner} after {counted(report['rounds'], 'bound')}: {ending}." + f" Score: {scores}." * bool(
        scores
    )


def ending_of(result: Result, ending: str) -> str:
    return (
        "one army broke" if ending == "losses" and "broke" in result["sides"]["attacker"] else ENDINGS[ending]
    )


def element_name(element: core.ListedElement) -> str:
    return f"{with_grade(element['label'], element['grade'])}{'*' * element['general']} {element['id']}"


def runs_in(ids: list[int]) -> Iterator[list[int]]:
    """Each run of consecutive numbers, in rising order."""
    return (
        [id for _, id in run] for _, run in groupby(enumerate(sorted(ids)), lambda pair: pair[1] - pair[0])
    )


class Story:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._names = [element_name(element) for element in report["elements"]]

    def tell(self, events: list[Event]) -> Iterator[str]:
        """A line that starts with spaces follows from the one before."""
        fighting = False
        for event in events:
            fighting = fighting or event["type"] == "combat"
            if line := getattr(self, f"_{event['type']}", lambda _: "")(event):
                # A destroyed command runs away without PIPs, so there is no line for it to follow from.
                running = event.get("why") == "flight" or event.get("cause") == "fled"
                yield line.strip() if running and not fighting else line

    def _members(self, ids: list[int]) -> str:
        """A run of four or more is named by its ends."""
        named = ([self._names[id] for id in run] for run in runs_in(ids))
        return ", ".join(", ".join(run) if len(run) < 4 else f"{run[0]} to {run[-1]}" for run in named)

    def _pips(self, event: Event) -> str:
        return f"{event['command']} rolls {event['die']}: {counted(event['pips'], 'PIP')}"

    def _move(self, event: Event) -> str:
        steps = event["elements"]
        who = self._names[steps[0]["id"]] if len(steps) == 1 else f"a group of {len(steps)}"
        how = _MANOEUVRES.get(event["manoeuvre"]) or ("marches" if event["march"] else "moves") + _travel(
            steps
        )
        members = f" ({self._members([step['id'] for step in steps])})" if len(steps) > 1 else ""
        return f"  {counted(event['cost'], 'PIP')}: {who} {how}{members}"

    def _displace(self, event: Event) -> str:
        name = self._names[event["element"]]
        if event["why"] == "turn":
            return f"{name} turns to face {event['to']['facing']}"
        return f"  {name} {_DISPLACEMENTS[event['why']]}{_travel([event])}"

    def _pit(self, event: Event) -> str:
        name = self._names[event["element"]]
        if not event["real"]:
            return f"  {name} crosses a fake pit"
        die = "" if event["die"] is None else f", rolls {event['die']},"
        kind = "known" if event["known"] else "hidden"
        return f"  {name} meets a {kind} pit{die} and {_PITS[event['result']]}"

    def _combat(self, event: Event) -> str:
        verb = "exchanges shots with" if event["mutual"] else "shoots at" if event["shooting"] else "fights"
        first, second = (f"{self._names[side['element']]} ({working(side)})" for side in event["sides"])
        result = (
            "a tie"
            if event["loser"] is None
            else f"{self._names[event['loser']]} {_RESULTS[event['result']]}"
        )
        if event["shooting"] and event["result"] == "none":
            result = "no effect"
        return f"{first} {verb} {second}: {result}"

    def _lost(self, event: Event) -> str:
        if event["cause"] == "combat":
            return ""
        die = "" if event["die"] is None else f" (die {event['die']})"
        return f"  {self._names[event['element']]} {_LOSSES[event['cause']]}{die}"

    def _escaped(self, event: Event) -> str:
        return f"  {self._names[event['element']]} escapes"

    def _status(self, event: Event) -> str:
        return f"  {event['command']} is {event['status']}"


def working(side: Rating) -> str:
    """A fighter's factor and modifiers; and once it has rolled, its die, then its grade, and its total."""
    terms = {name: f" {value:+} {name.replace('_', ' ')}" for name, value in side["modifiers"].items()}
    grade = terms.pop("grade", "")
    rolled = f" + die {side['die']}{grade} = {side['total']}" if "die" in side else ""
    return f"{side['factor']}{''.join(terms.values())}{rolled}"


def _travel(steps: Sequence[core.Step]) -> str:
    """How far the middle of the furthest-moving base went, along each axis."""

    def shift(step: core.Step) -> tuple[int, int]:
        moved = [
            after - before for before, after in zip(step["from"]["rect"], step["to"]["rect"], strict=True)
        ]
        return (moved[0] + moved[2]) // 2, (moved[1] + moved[3]) // 2

    east, north = max(map(shift, steps), key=lambda moved: abs(moved[0]) + abs(moved[1]))
    legs = [f"{abs(north)} {'north' if north > 0 else 'south'}"] * bool(north)
    legs += [f"{abs(east)} {'east' if east > 0 else 'west'}"] * bool(east)
    facing = steps[0]["to"]["facing"]
    turned = f", to face {facing}" if facing != steps[0]["from"]["facing"] else ""
    return (f" {' and '.join(legs)}" if legs else "") + turned
