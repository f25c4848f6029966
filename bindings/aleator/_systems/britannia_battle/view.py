"""One Britannia battle as text and a plot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from aleator._render.odds import army_title, chance_cells, outcome_name
from aleator._render.report import toll
from aleator._render.text import counted, listing, rules_line, table
from aleator._results.shapes import ENEMY, SIDES, Fate, Side
from aleator._results.view import View
from aleator._systems.britannia_battle import core

if TYPE_CHECKING:
    from aleator._systems.britannia_battle.shapes import Odds, Report

_ENDINGS = {
    "destroyed": "the loser is destroyed",
    "retreated": "the loser retreats",
    "both_destroyed": "both are destroyed",
    "max_rounds": "the last round passes",
}


class BattleView(View["Odds", "Report"]):
    loss_unit = "armies"
    round_unit = "rounds"

    def armies(self, result: Odds | Report) -> Iterator[str]:
        for side, army in result["sides"].items():
            force = pieces(
                army["armies"] + army["romans"], army["cavalry"], army["fort"], roman=army["romans"] > 0
            )
            led = "".join(f", led by {leader['name']}" for leader in army["characters"])
            yield f"{army_title(army['name'], side)}: {force}{led}; {policy(army['retreat'])}"
        yield f"In {result['terrain']} terrain."

    def odds_details(self, odds: Odds) -> Iterator[str]:
        endings = [
            (words, odds["endings"][name]) for name, words in _ENDINGS.items() if odds["endings"][name]["p"]
        ]
        deaths = [
            (f"{leader['name']} ({army['name']}) dies", leader["death"])
            for army in odds["sides"].values()
            for leader in army["characters"]
        ]
        yield "How it ends"
        yield from table([[f"  {words}", *chance_cells(odds, chance)] for words, chance in endings + deaths])
        yield ""
        yield rules_line("Britannia", odds["rulings"], core.USUAL_RULES)

    def report(self, report: Report) -> Iterator[str]:
        yield from round_lines(report)
        yield ""
        yield from result_lines(report)
        yield rules_line("Britannia", report["rulings"], core.USUAL_RULES)

    def post_summary(self, report: Report) -> Iterator[str]:
        return result_lines(report)

    def post_battle(self, report: Report) -> Iterator[str]:
        return round_lines(report)

    def post_rounds(self, report: Report) -> Iterator[str]:
        for event in report["events"]:
            losses = {side: len(event[side]["dice"]) - _size(event[side]["survivors"]) for side in SIDES}
            yield toll(f"Round {event['round']}", report, losses)

    def character_fates(self, report: Report, side: Side) -> Iterable[Fate]:
        return report["sides"][side]["characters"]

    def strengths_by_round(self, report: Report) -> dict[Side, list[int]]:
        left = {side: [army["losses"] + army["survivors"]] for side, army in report["sides"].items()}
        for side, sizes in left.items():
            sizes += (_size(event[side]["survivors"]) for event in report["events"])
        return left


def _size(force: core.Force) -> int:
    return force["armies"] + force["elite"] + force["fort"]


def pieces(armies: int, cavalry: int = 0, fort: bool = False, *, roman: bool = False) -> str:
    one = "Roman army" if roman else "army"
    parts = [counted(armies, one, f"{one[:-1]}ies")] * bool(armies) + [f"{cavalry} cavalry"] * bool(cavalry)
    return listing(parts + ["a fort"] * fort) or "nothing"


def dice_words(faces: Sequence[int | str], cavalry: int, fort: bool, bonus: int) -> str:
    """Cavalry roll first, and a fort last."""
    end = len(faces) - fort
    groups = [("cavalry ", faces[:cavalry]), ("", faces[cavalry:end]), ("fort ", faces[end:])]
    rolled = ", ".join(name + " ".join(map(str, dice)) for name, dice in groups if dice)
    return rolled + (f" (+{bonus} each)" if bonus else "")


def policy(retreat: core.Retreat) -> str:
    times = [
        f"when down to {retreat['at']}" * bool(retreat["at"]),
        f"after {counted(retreat['after'], 'round')}" * bool(retreat["after"]),
        "when outnumbered" * retreat["outnumbered"],
    ]
    if not any(times):
        return "never retreats"
    return f"retreats {listing(filter(None, times), 'or')}" + f", leaving {retreat['leave']}" * bool(
        retreat["leave"]
    )


def round_lines(report: Report) -> Iterator[str]:
    sides = report["sides"]
    forces: dict[str, core.Force] = {
        side: {
            "elite": army["cavalry"] + army["romans"],
            "leader": bool(army["characters"]),
            "fort": army["fort"],
        }
        for side, army in sides.items()
    }
    for event in report["events"]:
        yield ""
        yield f"Round {event['round']}"
        for side in SIDES:
            force, enemy, left = forces[side], sides[ENEMY[side]], event[ENEMY[side]]["survivors"]
            cavalry = force["elite"] if sides[side]["cavalry"] else 0
            dice = dice_words(
                event[side]["dice"],
                cavalry,
                force["fort"],
                report["rulings"]["leader_bonus"] * force["leader"],
            )
            romans = left["elite"] if enemy["romans"] else 0
            remain = pieces(left["armies"] + romans, left["elite"] - romans, left["fort"], roman=romans > 0)
            kills = len(event[ENEMY[side]]["dice"]) - _size(left)
            yield f"  {sides[side]['name']}: {dice} -> {counted(kills, 'kill')}, leaving the enemy {remain}"
        for side in reversed(SIDES):
            forces[side] = event[side]["survivors"].copy()
            if gone := event[side]["withdrawn"]:
                forces[side] |= {"elite": max(0, forces[side]["elite"] - gone), "leader": False}
                yield f"  {sides[side]['name']}: retreat with {gone}"


def result_lines(report: Report) -> Iterator[str]:
    length = counted(report["rounds"], "round")
    yield f"{outcome_name(report, report['winner'])} after {length}: {_ENDINGS[report['ending']]}."
    for army in report["sides"].values():
        gone = f", and {army['withdrawn']} retreated" * bool(army["withdrawn"])
        dead = "".join(
            f" {leader['name']} is killed." for leader in army["characters"] if leader["fate"] == "killed"
        )
        yield f"  {army['name']} lost {army['losses']} of {army['losses'] + army['survivors']}{gone}.{dead}"
