"""ARS results as text and plots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from aleator._render.odds import army_title, chance_cells, outcome_name
from aleator._render.text import counted, rules_line, table
from aleator._results.shapes import ENEMY, SIDES, Fate, Side, TroopLosses, dice_count
from aleator._results.view import View
from aleator._systems.ars import core

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from aleator._systems.ars.shapes import Army, Character, Odds, Report, Rulings, Troops

_DICE_A_LINE = 30
_MOST_DICE_SHOWN_TWICE = 2000
_ROW_OF_FACES = " " * 6
_SUCCESSES = {"hit": "hit", "wound": "wounded", "armour": "saved", "ward": "saved"}
_ENDINGS = {
    "broke": "{loser} broke",
    "destroyed": "{loser} had nobody left",
    "both_beaten": "both armies were beaten",
    "duel": "the champions fought for their armies",
    "max_rounds": "the last round passed",
}


class ArsView(View["Odds", "Report"]):
    loss_unit = "men"
    round_unit = "rounds"

    def armies(self, result: Odds | Report) -> Iterator[str]:
        ranks = result["rulings"]["ranks"]
        for side in SIDES:
            army = result["sides"][side]
            troops = ", ".join(f"{each['men']:,} {_named(each)}" for each in army["troops"])
            leaders = ", ".join(map(_named, army["characters"]))
            retinues = " with retinues" * any(ranks[each["rank"]]["retinue"] for each in army["characters"])
            yield f"{army_title(army['name'], side)}: {troops}{retinues}{', led by ' if leaders else ''}{leaders}"
            defence = f"; defence {army['defence']}" if army.get("defence") else ""
            yield f"  morale {army['morale']}, {_breaking(army)}{defence}"

    def odds_details(self, odds: Odds) -> Iterator[str]:
        deaths = [
            [f"  {character['name']} ({army['name']})", *chance_cells(odds, character["death"])]
            for army in odds["sides"].values()
            for character in army["characters"]
        ]
        if deaths:
            yield "Chance of death"
            yield from table(deaths)
            yield ""
        yield _rulings(odds["rulings"])

    def report(self, report: Report) -> Iterator[str]:
        yield from round_lines(report)
        yield ""
        yield result_line(report)
        for army in report["sides"].values():
            yield f"  {army['name']} lost {army['losses']:,} of {army['men']:,} men."
            yield from (f"    {line}" for line in fates(army))
        yield _rulings(report["rulings"])

    def post_summary(self, report: Report) -> Iterator[str]:
        yield result_line(report)
        for side, army in report["sides"].items():
            changes: dict[str, str] = {side: "+1", ENEMY[side]: "-1"}
            morale = "" if army["unbreakable"] else f"; morale {changes.get(report['winner'], 'unchanged')}"
            yield f"{army['name']}: {army['survivors']:,} of {army['men']:,} men survive{morale}."
            yield from (f"  {line}" for line in fates(army, troops=len(army["troops"]) > 1))

    def post_battle(self, report: Report) -> Iterator[str]:
        listed_below = "seal" in report and dice_count(report["seal"]["dice"]) > _MOST_DICE_SHOWN_TWICE
        return round_lines(report, faces=not listed_below)

    def troop_losses(self, report: Report, side: Side) -> Iterable[TroopLosses]:
        return report["sides"][side]["troops"]

    def character_fates(self, report: Report, side: Side) -> Iterable[Fate]:
        return report["sides"][side]["characters"]

    def plot_report(self, report: Report, axes: Axes) -> None:
        from aleator._render.plots import plot_strengths

        tests = [event for event in report["events"] if event["type"] == "morale"]
        left = {
            side: [army["men"], *(army["men"] - test["losses"][side] for test in tests)]
            for side, army in report["sides"].items()
        }
        plot_strengths(report, left, axes, "Round", "Men left")
        axes.set_ylim(0, 1.05 * max(army["men"] for army in report["sides"].values()))


def round_lines(report: Report, *, faces: bool = True) -> Iterator[str]:
    """Without `faces`, a long roll gives only its tally."""
    for number, events in groupby(report["events"], key=lambda event: event["round"]):
        yield ""
        yield f"Round {number}"
        for event in events:
            lines = _told(event, report)
            yield from (f"  {line}" for line in lines if faces or not line.startswith(_ROW_OF_FACES))


def result_line(report: Report) -> str:
    loser = next(army["name"] for side, army in report["sides"].items() if side != report["winner"])
    how = _ENDINGS[report["ending"]].format(loser=loser)
    return f"{outcome_name(report, report['winner'])} after {counted(report['rounds'], 'round')}: {how}."


def fates(army: Army, *, troops: bool = True) -> Iterator[str]:
    if troops:
        yield from (
            f"{each['name']}: {each['survivors']:,} of {each['men']:,} left" for each in army["troops"]
        )
    yield from (f"{each['name']}: {_fate(each)}" for each in army["characters"])


def _breaking(army: Army) -> str:
    if army["unbreakable"] or army["break_point"] >= 100:
        return "never breaks"
    return f"breaks at {max(0, army['break_point'])}% lost"


def _rulings(rulings: Rulings) -> str:
    usual: Rulings = {"duel": core.USUAL["duel"], **core.USUAL["rules"], "races": {}}
    if any(rank["retinue"] for rank in rulings["ranks"].values()):
        return rules_line("the ARS", rulings, usual)
    usual["ranks"] = {name: {**rank, "retinue": 0} for name, rank in usual["ranks"].items()}
    return f"{rules_line('the ARS', rulings, usual)} No character has a retinue."


def _named(unit: Troops | Character) -> str:
    own = ", ".join(f"{stat} {unit['profile'][stat]}" for stat in unit["own_stats"])
    return f"{unit['name']} ({own})" if own else unit["name"]


def _fate(character: Character) -> str:
    fate, most = character["fate"], character["profile"]["w"]
    return f"survived, with {most - character['wounds']} of {most} wounds left" if fate == "wounded" else fate


def _meeting(event: core.MeetingRolled, report: Report) -> Iterator[str]:
    sides = report["rulings"]["meeting_die"]
    yield f"D{sides} for the champions to meet, needing {sides}: {event['die']}"


def _duel(event: core.DuelBegan, report: Report) -> Iterator[str]:
    armies = report["sides"]
    names = (
        f"{armies[s]['characters'][event['characters'][s]]['name']} ({armies[s]['name']})" for s in SIDES
    )
    yield f"A duel begins: {' against '.join(names)}"


def _strike(event: core.Struck, report: Report) -> Iterator[str]:
    own, enemy = report["sides"][event["side"]], report["sides"][ENEMY[event["side"]]]
    attacks = counted(event["attacks"], "attack")
    if event["spilled"]:
        attacks += " left over"
    elif event["from_defence"]:
        attacks += f" ({event['from_defence']:,} for defence)"
    striker, target = (
        f"{event['striker']['name']} ({own['name']})",
        f"{event['target']['name']} ({enemy['name']})",
    )
    yield f"Initiative {event['initiative']}: {striker}, {attacks} at {target}"

    if "dice" in event["rolls"][0]:
        for roll in event["rolls"]:
            yield from _dice(roll)
        if unrolled := event["attacks"] - len(event["rolls"][0]["dice"]):
            yield f"  the target fell with {counted(unrolled, 'attack')} still to roll"
    else:
        yield "  " + ", ".join(f"{roll['roll']} {roll['need']}+" for roll in event["rolls"])

    if event["target"]["kind"] == "troops":
        effect = f"{counted(event['removed'], 'group')} removed, {event['left']:,} left"
    else:
        effect = f"{event['target']['name']} " + (
            f"has {event['left']} left" if event["left"] else "is killed"
        )
    yield f"  {counted(event['wounds'], 'unsaved wound')}: {effect}"


def _dice(roll: core.Throw) -> Iterator[str]:
    if not roll["dice"]:
        return
    made = sum(die >= roll["need"] for die in roll["dice"])
    heading = f"  {roll['roll']} on {roll['need']}+ ({roll['why']}): "
    tally = f"{made:,} {_SUCCESSES[roll['roll']]}"
    rows = [
        " ".join(map(str, roll["dice"][at : at + _DICE_A_LINE]))
        for at in range(0, len(roll["dice"]), _DICE_A_LINE)
    ]
    if len(roll["dice"]) <= 10:
        yield f"{heading}{rows[0]} -> {tally}"
    else:
        yield f"{heading}{tally} of {len(roll['dice']):,}"
        yield from (_ROW_OF_FACES + row for row in rows)


def _morale(event: core.MoraleTested, report: Report) -> Iterator[str]:
    if report["rulings"]["duel"] == "champions":
        return
    for side, army in report["sides"].items():
        lost = event["losses"][side]
        # It is rounded down, so that an army that holds never seems broken.
        share = 1000 * lost // army["men"] / 10
        state = "beaten" if event["beaten"][side] else "holds"
        yield f"Morale: {army['name']} has lost {lost:,} men, {share:g}%, and {_breaking(army)}: {state}"


def _told(event: core.Event, report: Report) -> Iterator[str]:
    if event["type"] == "meeting":
        return _meeting(event, report)
    if event["type"] == "duel":
        return _duel(event, report)
    return _strike(event, report) if event["type"] == "strike" else _morale(event, report)
