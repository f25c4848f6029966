"""ARS results as text and plots."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, get_args

from aleator._render.odds import army_title, chance_cells, outcome_name
from aleator._render.report import toll
from aleator._render.text import counted, listing, rules_line, table
from aleator._results.shapes import ENEMY, SIDES, Fate, Side, TroopLosses, dice_count
from aleator._results.view import View
from aleator._systems.ars import core
from aleator._systems.ars.strikes import ROW_OF_FACES, strike_lines

if TYPE_CHECKING:
    from aleator._systems.ars.shapes import Army, Character, Odds, Report, Rulings, Troops

_MOST_DICE_SHOWN_TWICE = 2000
_STAT_HEADINGS = ("WS", "S", "T", "W", "I", "A", "Save", "Ward")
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

    def army_table(self, result: Odds | Report) -> Iterator[str]:
        for side, army in result["sides"].items():
            defence = f"; defence {army['defence']}" if army.get("defence") else ""
            yield f"{army_title(army['name'], side)}: morale {army['morale']}, {_breaking(army)}{defence}"
            units = [
                *((each, each["race"], f"{each['men']:,}") for each in army["troops"]),
                *((each, f"{each['rank']}, {each['race']}", "1") for each in army["characters"]),
            ]
            rows = [
                [
                    unit["name"],
                    kind,
                    ", ".join(unit["profile"].get("special", ())),
                    men,
                    *_stats(unit["profile"]),
                ]
                for unit, kind, men in units
            ]
            yield from table([["Unit", "Race", "Special rules", "Men", *_STAT_HEADINGS], *rows], left=3)

    def odds_details(self, odds: Odds) -> Iterator[str]:
        if odds["endings"]["max_rounds"]["p"]:
            draws = {"max_rounds": "  still fighting after the last round", "both_beaten": "  both beaten"}
            yield "Draws"
            yield from table(
                [[words, *chance_cells(odds, odds["endings"][name])] for name, words in draws.items()]
            )
            yield ""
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

    def caveats(self, result: Odds | Report) -> Iterator[str]:
        return _switched_off(result["rulings"])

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

    def post_armies(self, report: Report) -> Iterator[str]:
        """A race with one profile is a roster's unit, and is given as its list gives it."""
        rulings = report["rulings"]
        units = {name for name, race in rulings.get("races", {}).items() if race.get("one_profile")}
        yield from self.armies(report)
        profiles = {
            f"{unit['name']}: "
            + ", ".join(map(" ".join, zip(_STAT_HEADINGS, _stats(unit["profile"]), strict=True))): None
            for army in report["sides"].values()
            for unit in (*army["troops"], *army["characters"])
            if unit["race"] in units
        }
        yield from profiles
        others = {name: race for name, race in rulings.get("races", {}).items() if name not in units}
        yield _rulings(rulings | {"races": others})

    def post_rounds(self, report: Report) -> Iterator[str]:
        armies, lost = report["sides"], dict.fromkeys(SIDES, 0)
        for title, events in groupby(report["events"], key=_phase):
            before, deeds = lost, []
            for event in events:
                if event["type"] == "morale":
                    lost = event["losses"]
                elif event["type"] == "duel":
                    deeds += [f"{line}." for line in _duel(event, report)]
                elif event["type"] == "strike" and event["target"]["kind"] != "troops" and not event["left"]:
                    own, enemy = armies[event["side"]], armies[ENEMY[event["side"]]]
                    how = "falls to" if event["round"] else "is shot down by"
                    slayer = f"{event['striker']['name']} ({own['name']})"
                    deeds.append(f"{event['target']['name']} ({enemy['name']}) {how} {slayer}.")
            yield toll(title, report, {side: lost[side] - before[side] for side in SIDES})
            yield from (f"  {deed}" for deed in deeds)

    def post_battle(self, report: Report) -> Iterator[str]:
        listed_below = "seal" in report and dice_count(report["seal"]["dice"]) > _MOST_DICE_SHOWN_TWICE
        return round_lines(report, faces=not listed_below)

    def troop_losses(self, report: Report, side: Side) -> Iterable[TroopLosses]:
        return report["sides"][side]["troops"]

    def character_fates(self, report: Report, side: Side) -> Iterable[Fate]:
        return report["sides"][side]["characters"]

    def strengths_by_round(self, report: Report) -> dict[Side, list[int]]:
        tests = [event for event in report["events"] if event["type"] == "morale"]
        return {
            side: [army["men"], *(army["men"] - test["losses"][side] for test in tests)]
            for side, army in report["sides"].items()
        }

    def steps_of(self, report: Report) -> str:
        return "Round" if report["events"][0]["round"] else "Volleys, then rounds"


def round_lines(report: Report, *, faces: bool = True) -> Iterator[str]:
    """Without `faces`, a long roll gives only its tally."""
    for title, events in groupby(report["events"], key=_phase):
        yield ""
        yield title
        for event in events:
            lines = _told(event, report)
            yield from (f"  {line}" for line in lines if faces or not line.startswith(ROW_OF_FACES))


def _phase(event: core.Event) -> str:
    return f"Round {event['round']}" if event["round"] else f"Volley {event['volley']}"


def result_line(report: Report) -> str:
    loser = next(army["name"] for side, army in report["sides"].items() if side != report["winner"])
    how = _ENDINGS[report["ending"]].format(loser=loser)
    length = counted(report["rounds"], "round") if report["rounds"] else "the shooting"
    return f"{outcome_name(report, report['winner'])} after {length}: {how}."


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
    usual: Rulings = {
        "duel": core.USUAL["duel"],
        **core.USUAL["rules"],
        "races": {},
        "switched_off": rulings.get("switched_off", {}),
    }
    note = ""
    if not any(rank["retinue"] for rank in rulings["ranks"].values()):
        usual["ranks"] = {name: {**rank, "retinue": 0} for name, rank in usual["ranks"].items()}
        note = " No character has a retinue."
    return " ".join([rules_line("the ARS", rulings, usual) + note, *_switched_off(rulings)])


def _switched_off(rulings: Rulings) -> Iterator[str]:
    if idle := rulings.get("switched_off"):
        effects = "; ".join(f"{listing(keys)} of {name}" for name, keys in idle.items())
        yield f"In close combat, this dice rule switches off {effects}."


def _stats(profile: core.Profile) -> list[str]:
    saves = (f"{need}+" if need != core.NO_SAVE else "-" for need in (profile["save"], profile["ward"]))
    return [*(str(profile[stat]) for stat in get_args(core.Stat)[:-2]), *saves]  # type: ignore[literal-required]


def _named(unit: Troops | Character) -> str:
    stats = (f"{stat} {unit['profile'][stat]}" for stat in unit["own_stats"])
    own = ", ".join([*stats, *unit["profile"].get("special", ())])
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
    if event["type"] == "strike":
        return strike_lines(event, report, is_shooting=not event["round"])
    return _morale(event, report)
