"""One striker's attacks on one target, die by die, as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from aleator._render.text import counted
from aleator._results.shapes import ENEMY
from aleator._systems.ars import core

if TYPE_CHECKING:
    from aleator._systems.ars.shapes import Report

ROW_OF_FACES = " " * 6

_DICE_A_LINE = 30
_DICE_BESIDE_A_HEADING = 10
_SUCCESSES = {"hit": "hit", "wound": "wounded", "armour": "saved", "ward": "saved", "kill": "wounded"}
_STEPS = {core.STRIKES_FIRST: "Striking first", core.STRIKES_LAST: "Striking last"}
_REROLLED = {"ones": "ones", "failed": "failures"}


def strike_lines(event: core.Struck, report: Report, *, is_shooting: bool) -> Iterator[str]:
    own, enemy = report["sides"][event["side"]], report["sides"][ENEMY[event["side"]]]
    noun = "shot" if is_shooting else "attack"
    attacks = counted(event["attacks"], noun)
    if event["spilled"]:
        attacks += " and an extra hit" * ("spare_hits" in event) + " left over"
    elif event["from_defence"]:
        attacks += f" ({event['from_defence']:,} for defence)"
    step = "Shooting" if is_shooting else _STEPS.get(event["initiative"], f"Initiative {event['initiative']}")
    striker = f"{event['striker']['name']} ({own['name']})" + (
        f" with {event['why']}" if "why" in event else ""
    )
    yield f"{step}: {striker}, {attacks} at {event['target']['name']} ({enemy['name']})"

    rolls = event["rolls"]
    if "dice" in rolls[0]:
        yield from _dice(rolls)
        if unrolled := event["attacks"] - len(rolls[0]["dice"]):
            yield f"  the target {'broke' if event['left'] else 'fell'} with {counted(unrolled, noun)} still to roll"
    else:
        yield "  " + ", ".join(map(_needed, rolls))

    if event["target"]["kind"] == "troops":
        effect = f"{counted(event['removed'], 'group')} removed, {event['left']:,} left"
    else:
        effect = f"{event['target']['name']} " + (
            f"has {event['left']} left" if event["left"] else "is killed"
        )
    multiplies = any(roll["roll"] == "damage" or roll.get("sixes", "").startswith("slays") for roll in rolls)
    dealt = (
        f"{counted(event['wounds'], 'wound')} in all"
        if multiplies
        else counted(event["wounds"], "unsaved wound")
    )
    yield f"  {dealt}: {effect}"


def _needed(roll: core.Throw) -> str:
    """A replay has no dice, and shows this instead."""
    if reroll := roll.get("reroll"):
        told = f"{_REROLLED[reroll]} re-rolled ({roll['why']})"
    else:
        told = f"{roll['roll']} {roll['need']}+" if roll["need"] else f"{roll['roll']} {roll['why']}"
    return told + (f", a six: {roll['sixes']}" if "sixes" in roll else "")


def _dice(rolls: Sequence[core.Throw]) -> Iterator[str]:
    for at, roll in enumerate(rolls):
        name, why, dice = roll["roll"], roll["why"], roll["dice"]
        if name == "opposed":
            other = rolls[at + 1]
            pairs = [f"{own}v{theirs}" for own, theirs in zip(dice, other["dice"], strict=True)]
            yield from _faces(f"D6 + {why} against D6 + {other['why']}", pairs, "")
        elif name == "damage" and not dice and not why.startswith("D"):
            yield f"  damage {why}"
        elif name == "damage":
            yield from _faces(f"damage {why}", dice, "")
        elif roll["need"]:
            again = f"re-roll {_REROLLED[reroll]} to " if (reroll := roll.get("reroll")) else ""
            tally = f"{sum(die >= roll['need'] for die in dice):,} {_SUCCESSES[name]}"
            yield from _faces(f"{again}{name} on {roll['need']}+ ({why})", dice, tally)
        if "sixes" in roll and (
            sixes := sum(each["dice"].count(6) for each in rolls if each["roll"] == name)
        ):
            yield f"  {counted(sixes, 'six', 'sixes')} to {name}: {roll['sixes']}"


def _faces(heading: str, dice: Sequence[object], tally: str) -> Iterator[str]:
    rows = [" ".join(map(str, dice[at : at + _DICE_A_LINE])) for at in range(0, len(dice), _DICE_A_LINE)]
    if len(dice) > _DICE_BESIDE_A_HEADING:
        yield f"  {heading}: {tally} of {len(dice):,}" if tally else f"  {heading}: {len(dice):,} rolls"
        yield from (ROW_OF_FACES + row for row in rows)
    elif dice:
        yield f"  {heading}: {rows[0]}{' -> ' * bool(tally)}{tally}"
