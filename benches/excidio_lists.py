"""Measures how near to even two De Excidio lists of equal FP fight in the stand-in, and fits its correction.

    python benches/excidio_lists.py          # the example's lists, against each other
    python benches/excidio_lists.py --fit    # each unit's `elements`, to paste into the example

The fit starts from the example's values. Run both again whenever play on the DBA table changes.
"""

import itertools
import random
import sys
from collections.abc import Sequence

import numpy

import aleator
from aleator._systems.de_excidio.battles import table_list
from aleator._systems.de_excidio.system import ExcidioSystem

FIELD = 1200
LANDSCAPES = ("agricultural", "wooded", "hilly", "marshy", "mountains")
AS_FOUGHT = (*["agricultural"] * 7, "wooded", "hilly")
"""Roughly as often as the computer's campaigns meet them."""

USUAL_ELEMENTS = 30
MOST_GENEROUS = 1.8
"""Times the average. More skirmishers add little on the table, so the fit would multiply them without end."""


class Armies:
    def __init__(self, elements: Sequence[float] | None = None) -> None:
        scenario = aleator.load("de-excidio")
        values = scenario.to_dict()
        self.units: dict[str, dict[str, float]] = values["units"]
        if elements is not None:
            changes = {
                f"units.{name}.elements": round(each, 2)
                for name, each in zip(self.units, elements, strict=True)
            }
            scenario = scenario.set(changes)
        system = scenario._compiled()
        assert isinstance(system, ExcidioSystem)
        self.mixes = {
            name: system.unit_names.counts(each["army"]) for name, each in values["peoples"].items()
        }
        self._core = system.core

    def picked(self, mix: list[int], points: int = FIELD) -> list[int]:
        return self._core.fill(mix, points)

    def share(self, first: list[int], second: list[int], landscape: str, trials: int, seed: int) -> float:
        """Of the wins, with a draw counting half. Each army attacks in half of the battles."""
        shares = []
        for at, pair in enumerate(((first, second), (second, first))):
            sides = {
                side: {"list": table_list(self._core, units)}
                for side, units in zip(("attacker", "defender"), pair, strict=True)
            }
            battle = {"system": "dba", "rules": {"preset": "fog2"}, "landscape": landscape} | sides
            outcomes = aleator.odds(battle, trials=trials // 2, seed=2 * seed + at).to_dict()["outcomes"]
            shares.append(outcomes["attacker"]["p"] + outcomes["draw"]["p"] / 2)
        return float(shares[0] + 1 - shares[1]) / 2


def gaps(armies: Armies, landscape: str, trials: int) -> dict[tuple[str, str], float]:
    return {
        (one, other): armies.share(
            armies.picked(armies.mixes[one]), armies.picked(armies.mixes[other]), landscape, trials, seed
        )
        for seed, (one, other) in enumerate(itertools.combinations(armies.mixes, 2))
    }


def summary(title: str, shares: dict[tuple[str, str], float]) -> str:
    off = {pair: abs(share - 0.5) for pair, share in shares.items()}
    worst = max(off, key=off.__getitem__)
    mean = 100 * numpy.mean(list(off.values()))
    return (
        f"{title}: {mean:.1f} points from even on average; at worst {' v '.join(worst)}, {shares[worst]:.0%}"
    )


def measure() -> None:
    armies = Armies()
    shares = gaps(armies, "agricultural", 400)
    both = shares | {(other, one): 1 - share for (one, other), share in shares.items()}
    for one in armies.mixes:
        print(
            f"{one:16}", *(f"{both[one, other]:5.0%}" if one != other else "    -" for other in armies.mixes)
        )
    print(summary("agricultural", shares))
    print(
        summary("uncorrected, one element a unit", gaps(Armies([1] * len(armies.units)), "agricultural", 100))
    )
    for landscape in LANDSCAPES[1:]:
        print(summary(landscape, gaps(armies, landscape, 100)))
    more = [
        armies.share(armies.picked(mix, FIELD + 80), armies.picked(mix), "agricultural", 200, 1)
        for mix in armies.mixes.values()
    ]
    print(f"80 FP more, against the same list: {numpy.mean(more):.0%}")


def fit(steps: int = 3, pairs: int = 189, trials: int = 24) -> None:
    """Regresses the share of wins on the FP spent on each unit, and gives the units that lose more elements."""
    dice = random.Random(1)
    units = Armies().units
    costs = numpy.array([unit["fp"] for unit in units.values()])
    elements = numpy.array([unit["elements"] for unit in units.values()])
    # Units with the same element are the same on the table, so they get the same elements for each FP.
    kinds = list(dict.fromkeys(unit["element"] for unit in units.values()))
    of_kind = numpy.array(
        [[unit["element"] == kind for kind in kinds] for unit in units.values()], dtype=float
    )
    for step in range(steps):
        armies = Armies(elements.tolist())
        spending, shares = [], []
        for pair in itertools.islice(
            itertools.cycle(itertools.combinations(armies.mixes.values(), 2)), pairs
        ):
            one, other = (
                armies.picked(
                    [count * dice.randint(2, 6) for count in mix], FIELD + dice.choice((-100, 0, 100))
                )
                for mix in pair
            )
            spending.append((numpy.array(one) - other) * costs @ of_kind / FIELD)
            shares.append(
                armies.share(one, other, dice.choice(AS_FOUGHT), trials, dice.getrandbits(32)) - 0.5
            )
        spent = numpy.array(spending)
        # What an army's worth of FP adds in general, and then how each kind differs, shrunk where evidence is thin.
        design = numpy.column_stack([spent.sum(axis=1), spent])
        ridge = numpy.diag([0.0, *[0.5] * len(kinds)])
        slope, *excess = numpy.linalg.solve(design.T @ design + ridge, design.T @ numpy.array(shares))
        elements *= of_kind @ numpy.clip(1 - 0.8 * numpy.array(excess) / slope, 0.7, 1.4)
        elements *= USUAL_ELEMENTS / numpy.mean(
            [elements @ armies.picked(mix) for mix in armies.mixes.values()]
        )
        elements = numpy.minimum(elements, MOST_GENEROUS * costs * USUAL_ELEMENTS / FIELD)
        print(f"step {step + 1} of {steps}", file=sys.stderr)
    for name, each in zip(units, elements, strict=True):
        print(f"{name}: elements = {each:.2f}")


if __name__ == "__main__":
    fit() if "--fit" in sys.argv else measure()
