"""A bound in a few plain sentences, for a reader who does not know the rules."""

from collections import Counter
from collections.abc import Iterator

from aleator._render.text import counted, listing
from aleator._systems.dba.shapes import Event, Report

_TROOPS = {
    "El": "elephants", "Kn": "knights", "Cv": "cavalry", "LH": "light horse", "SCh": "scythed chariots", "Cm": "camels",
    "Sp": "spearmen", "Pk": "pikemen", "Bd": "swordsmen", "Ax": "light infantry", "Bw": "archers", "Cb": "crossbowmen",
    "Ps": "skirmishers", "Wb": "warriors", "Hd": "levies", "Art": "artillery", "WWg": "war wagons",
}  # fmt: skip


def gist(report: Report, events: list[Event]) -> str:
    if events[0]["bound"] == 0:
        return "The armies take the field."
    return " ".join(_sentences(report, events)) or "Nobody moves."


def _sentences(report: Report, events: list[Event]) -> Iterator[str]:
    elements = report["elements"]

    def of(kind: str) -> list[Event]:
        return [event for event in events if event["type"] == kind]

    def troops(ids: list[int]) -> str:
        kinds = Counter(_TROOPS.get(elements[id]["label"], elements[id]["label"]) for id in ids)
        if len(kinds) > 3:
            return counted(len(ids), "unit")
        return listing(name if count == 1 else f"{count} units of {name}" for name, count in kinds.items())

    if moved := sorted({step["id"] for event in of("move") for step in event["elements"]}):
        yield f"On the move: {troops(moved)}."
    if fallen := sum(event["real"] and event["result"] != "none" for event in of("pit")):
        yield f"Pits check {counted(fallen, 'unit')}."
    shots = sum(event["shooting"] for event in of("combat"))
    if fights := [
        counted(count, noun)
        for count, noun in ((shots, "volley"), (len(of("combat")) - shots, "melee"))
        if count
    ]:
        yield f"{listing(fights)}."
    for side, army in report["sides"].items():
        lost, gone = (
            [event["element"] for event in of(kind) if elements[event["element"]]["side"] == side]
            for kind in ("lost", "escaped")
        )
        if lost:
            general = ", with a general" * any(elements[id]["general"] for id in lost)
            yield f"Lost to {army['name']}: {troops(lost)}{general}."
        if gone:
            yield f"Safely off the table: {troops(gone)}."
    yield from (
        f"{name} is {status}."
        for name, status in {event["command"]: event["status"] for event in of("status")}.items()
    )
