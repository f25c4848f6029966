"""DBA results as text, plots and pictures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from aleator._render.odds import army_title, chance_cells
from aleator._render.report import toll
from aleator._render.text import counted, percent, rules_line, table
from aleator._results.shapes import Average, Fate, Side
from aleator._results.view import View
from aleator._systems.dba import picture
from aleator._systems.dba.page import page
from aleator._systems.dba.shapes import (
    ArmyOdds,
    ArmyReport,
    Command,
    CommandReport,
    Odds,
    Report,
    Result,
    Rulings,
)
from aleator._systems.dba.story import Story, bound_title, bounds, ending_of, verdict

_STAND_INS = {"dbmm": "DBMM 2.0", "fog2": "Field of Glory II"}
_WITHOUT_DICE = {"move", "displace", "frame"}
_PITS_FOUND = "Pits, in an average battle: {revealed} markers revealed, {revealed_real} of them real;"
_PITS_DID = "  {slowed} moves slowed, {dismounted} unhorsed, {recoiled} shied back."


class DbaView(View[Odds, Report]):
    loss_unit = "elements"
    round_unit = "bounds"
    has_map = True

    def armies(self, result: Result) -> Iterator[str]:
        for side, army in result["sides"].items():
            points = f", {army['points']} AP" if "points" in army else ""
            size = counted(army["elements"], "element") + points
            free = f"searching at effort {army['effort']:g}" if "effort" in army else ""
            if cast(Odds, result).get("play", {}).get(side) == "policy":
                free = "played by a policy"
            yield f"{army_title(army['name'], side)}: {size}, from the {army['edge']}{', ' * bool(free)}{free}"
            if "list" in army:
                yield f"  {army['list']}"
            yield from (f"  Note: {note}." for note in army.get("notes", ()))
            for command in army["commands"]:
                yield f"  {command['name']}, {command['elements']}: {_orders(command, is_free=bool(free))}"
        if landscape := result["table"].get("landscape"):
            yield f"Terrain: {landscape}, laid by the dice of each battle"

    def odds_details(self, odds: Odds) -> Iterator[str]:
        yield "How it ended"
        endings = [
            [f"  {ending_of(odds, name)}", *chance_cells(odds, chance)]
            for name, chance in odds["endings"].items()
            if chance["p"]
        ]
        yield from table(endings)
        yield ""
        if rows := _army_rows(odds):
            yield from table(rows)
            yield ""
        yield from table(_command_rows(odds))
        yield ""
        yield from table(_loss_rows(odds))
        yield ""
        if odds["markers"]:
            mean = {name: f"{each['mean']:.1f}" for name, each in odds["pits"].items()}
            yield _PITS_FOUND.format_map(mean)
            yield _PITS_DID.format_map(mean)
            yield ""
        yield _rulings(odds["rulings"])

    def report(self, report: Report) -> Iterator[str]:
        story = Story(report)
        for bound, events in bounds(report):
            if bound:
                yield ""
                yield bound_title(report, bound)
                yield from (f"  {line}" for line in story.tell(events))
        yield ""
        yield verdict(report)
        for army in report["sides"].values():
            yield f"  {army['name']} lost {army['losses']} of {counted(army['elements'], 'element')}{_cost(army)}."
            yield from (f"    {_fate(command)}" for command in army["commands"])
        yield _rulings(report["rulings"])

    def post_summary(self, report: Report) -> Iterator[str]:
        yield verdict(report)
        for army in report["sides"].values():
            yield f"{army['name']}: {army['survivors']} of {counted(army['elements'], 'element')} survive."
            yield from (f"  {_fate(command)}" for command in army["commands"])

    def post_battle(self, report: Report) -> Iterator[str]:
        """Moves are left out: they would make the post several times as long."""
        story = Story(report)
        for bound, events in bounds(report):
            if lines := list(story.tell([event for event in events if event["type"] not in _WITHOUT_DICE])):
                yield bound_title(report, bound)
                yield from (f"  {line}" for line in lines)

    def post_rounds(self, report: Report) -> Iterator[str]:
        """Most bounds pass with no loss, and are left out."""
        elements, story = report["elements"], Story(report)
        for bound, events in bounds(report):
            lost = [
                (at, elements[event["element"]]) for at, event in enumerate(events) if event["type"] == "lost"
            ]
            if lost:
                yield toll(f"Bound {bound}", report, Counter(element["side"] for _, element in lost))
            for at, general in ((at, element) for at, element in lost if element["general"]):
                *_, end = story.tell(
                    [e for e in events[: at + 1] if e["type"] == "combat" or e is events[at]]
                )
                yield f"  A general of {report['sides'][general['side']]['name']} falls: {end.strip()}."

    def character_fates(self, report: Report, side: Side) -> Iterable[Fate]:
        fallen = (each for each in report["sides"][side]["commands"] if each["general_lost"])
        return [{"name": f"General of {each['name']}", "fate": "killed"} for each in fallen]

    def strengths_by_round(self, report: Report) -> dict[Side, list[int]]:
        frames = [event["elements"] for event in report["events"] if event["type"] == "frame"]
        return {
            side: [sum(report["elements"][each["id"]]["side"] == side for each in frame) for frame in frames]
            for side in report["sides"]
        }

    def odds_svg(self, odds: Odds) -> str:
        return picture.heat_map(odds)

    def report_svg(self, report: Report, bound: int) -> str:
        return picture.after_bound(report, bound)

    def report_page(self, report: Report, notes: list[str], curve: Sequence[Mapping[str, float]]) -> str:
        return page(report, [*self.armies(report), _rulings(report["rulings"]), *notes], curve)


def _orders(command: Command, *, is_free: bool) -> str:
    doctrine = {"name": "free to act"} if is_free else dict(command["doctrine"])
    name = doctrine.pop("name")
    parameters = f" ({', '.join(f'{key} {value}' for key, value in doctrine.items())})" if doctrine else ""
    wait = command["wait"] or {}
    signals = [f"once {wait['command']} is {wait['status']}"] if "command" in wait else []
    signals += [f"from bound {wait['bound']}"] if "bound" in wait else []
    return f"{name}{parameters}{', ' * bool(signals)}{' or '.join(signals)}"


def _fate(command: CommandReport) -> str:
    lost = f"{command['losses']} of {command['elements']}{', with its general' * command['general_lost']}"
    return f"{command['name']}: {command['status']}; lost {lost}"


def _cost(army: ArmyReport) -> str:
    cost = ""
    if "equivalents" in army:
        cost += f", {army['equivalents_lost']:g} of {army['equivalents']:g} morale equivalents"
    if "broke" in army:
        cost += f" ({army['percent_lost']}%){', and broke' * army['broke']}"
    return cost


def _army_rows(odds: Odds) -> list[list[str]]:
    def mean(found: Average) -> str:
        interval = "" if found["low"] is None else f" ({found['low']:.1f} to {found['high']:.1f})"
        return f"{found['mean']:.1f}{interval}"

    def cells(army: ArmyOdds) -> Iterator[tuple[str, str]]:
        if "broke" in army:
            yield "broke", percent(army["broke"]["p"], 1)
            yield "mean % lost", mean(army["percent_lost"])
        if "score" in army:
            yield "mean score", mean(army["score"])

    titles = dict(cells(odds["sides"]["attacker"]))
    rows = [[f"  {army['name']}", *dict(cells(army)).values()] for army in odds["sides"].values()]
    return [["The armies", *titles], *rows] if titles else []


def _command_rows(odds: Odds) -> list[list[str]]:
    commands = [command for army in odds["sides"].values() for command in army["commands"]]
    rows = [["At the end", *commands[0]["status"], "general lost"]]
    for command in commands:
        chances = [*command["status"].values(), command["general_lost"]]
        rows.append([f"  {command['name']}", *(percent(chance["p"], 1) for chance in chances)])
    return rows


def _loss_rows(odds: Odds) -> list[list[str]]:
    rows = [["Mean losses", "of", "all", *odds["sides"]["attacker"]["losses"]["by_cause"]]]
    for army in odds["sides"].values():
        for name, lost in army["losses"]["by_type"].items():
            means = [lost["mean"], *lost["by_cause"].values()]
            rows.append(
                [f"  {army['name']} {name}", str(lost["elements"]), *(f"{mean:.2f}" for mean in means)]
            )
    return rows


def _rulings(rulings: Rulings) -> str:
    told_elsewhere = {key: rulings.get(key) for key in ("first", "max_bounds", "edition", "preset")}
    game = _STAND_INS.get(rulings.get("preset", "").removesuffix("-fitted"))
    rules = f"the DBA {rulings['edition']} variant" + (f", as a stand-in for {game}," if game else "")
    if rulings.get("preset") == "dba":
        rules = f"ordinary DBA {rulings['edition']}"
    return rules_line(rules, rulings, told_elsewhere)
