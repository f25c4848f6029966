"""Odds as text."""

import math
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from aleator._render.bins import bins
from aleator._render.text import bar, counted, listing, percent, table
from aleator._results.shapes import SIDES, Basis, Interval, OddsData, ReportData, RunData, Spread
from aleator._results.view import View


def odds_lines(odds: OddsData, view: View) -> Iterator[str]:
    yield from view.armies(odds)
    yield from position_line(odds, view)
    yield ""
    rows = [
        [outcome_label(name, army_names(odds)), bar(chance["p"], 24), *chance_cells(odds, chance)]
        for name, chance in odds["outcomes"].items()
    ]
    yield from table(rows, left=2)
    yield ""
    if anyone_falls(odds):
        losses = [
            _histogram(f"{army['name']}: {view.loss_unit} lost", army["losses"])
            for army in odds["sides"].values()
        ]
        yield from table(list(zip_longest(losses[0], [], losses[1], fillvalue="")), left=3)
        yield ""
    yield from _histogram(view.round_unit.capitalize(), odds["rounds"])
    yield ""
    yield from view.odds_details(odds)
    yield from scripted_line(odds)
    yield method_line(odds)


def position_line(odds: OddsData, view: View) -> Iterator[str]:
    if "after" in odds:
        yield f"From the position after {counted(odds['after'], view.round_unit.removesuffix('s'))}."


def scripted_line(odds: OddsData) -> Iterator[str]:
    searchers = [seat for seat, way in odds.get("play", {}).items() if way == "search"]
    if searchers and not odds.get("sides"):
        yield f"The computer searches for {listing(searchers)}."
    if "script" in odds.get("play", {}).values():
        yield "These odds rest on scripted play; `aleator robustness` shows how far."


def army_names(result: OddsData | ReportData) -> dict[str, str]:
    return {side: army["name"] for side, army in result.get("sides", {}).items()}


def outcome_label(outcome: str, names: Mapping[str, str]) -> str:
    """`names` are the armies'. A campaign has none, and its outcomes are its players' names."""
    if outcome == "unfinished" or (outcome == "draw" and names):
        return outcome.capitalize()
    return f"Win for {names.get(outcome, outcome)}"


def army_title(name: str, side: str) -> str:
    return name if name.lower() == side else f"{name} ({side})"


def outcome_name(result: OddsData | ReportData, outcome: str) -> str:
    """A battle's outcome is named after the army that won."""
    return f"Win for {result['sides'][outcome]['name']}" if outcome in SIDES else outcome.capitalize()


def chance_label(outcome: str, result: RunData) -> str:
    """It labels an axis."""
    return f"Chance of a win for {result.get('names', {}).get(outcome, outcome)}"


def whose(outcome: str) -> str:
    return f"The {outcome}'s" if outcome in SIDES else f"{outcome}'s"


def anyone_falls(odds: OddsData) -> bool:
    return any(army["losses"]["mean"] for army in odds.get("sides", {}).values())


def chance_cells(odds: Basis, chance: Interval) -> list[str]:
    """A chance has enough decimals for the run's widest interval to show. An interval is rounded outwards."""
    if not odds["trials"]:
        # The solver drops the least likely states, so what it finds certain may be only nearly so.
        return [percent(min(chance["p"], 1 - 1e-12))]
    decimals = max(1, math.ceil(math.log10(odds["trials"]) / 2) - 1)
    scale = 10 ** (decimals + 2)
    low, high = math.floor(chance["low"] * scale) / scale, math.ceil(chance["high"] * scale) / scale
    return [percent(chance["p"], decimals), f"({low:.{decimals}%} to {high:.{decimals}%})"]


def basis_line(result: Basis, each: str = "") -> str:
    if not result["trials"]:
        return "Solved exactly."
    return f"{counted(result['trials'], 'trial')} {each}".rstrip() + f", seed {result['seed']}."


def method_line(odds: OddsData) -> str:
    seconds = odds["timing"]["seconds"]
    took = f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"
    if not odds["trials"]:
        return f"Solved exactly in {took}."
    return (
        f"{counted(odds['trials'], 'trial')} in {took}, seed {odds['seed']}. Intervals: {odds['interval']}."
    )


def _histogram(title: str, spread: Spread) -> list[str]:
    found = bins(spread["distribution"], most=8)
    tallest = max(each.p for each in found)
    rows = [
        [f"{low:,}" if low == high else f"{low:,}-{high:,}", bar(p / tallest, 14), percent(p, 1)]
        for low, high, p in found
    ]
    summary = f"mean {spread['mean']:,.1f}; 90% in {spread['p5']:,}-{spread['p95']:,}"
    return [title, summary, *table(rows, left=0)]
