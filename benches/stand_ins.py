"""Measures how near to even the campaigns' stand-ins fight, and fits them.

    python benches/stand_ins.py            # the figures on the campaigns' pages
    python benches/stand_ins.py elements   # each De Excidio unit's `elements`, to paste into the example
    python benches/stand_ins.py strengths  # the single changes to `dbmm-fitted` that would most improve it

Run all three again whenever play on the DBA table changes.
"""

import itertools
import statistics
import sys
from collections.abc import Mapping
from typing import Any

import aleator
from aleator._systems.de_excidio.units import table_list
from aleator._systems.four_emperors import core as emperors
from aleator._systems.four_emperors.lists import counts_in, spelt_for_table

FIELD, USUAL_ELEMENTS = 1200, 30
LANDSCAPES = ("agricultural", "wooded", "hilly", "marshy", "mountains")


def battle(attacker: str, defender: str, preset: str, landscape: str = "agricultural") -> aleator.Scenario:
    sides = {"attacker": {"list": attacker}, "defender": {"list": defender}}
    return aleator.load({"system": "dba", "rules": {"preset": preset}, "landscape": landscape, **sides})


def share(scenario: aleator.Scenario, trials: int, changes: Mapping[str, object] | None = None) -> float:
    """It is the attacker's, with a draw counting half."""
    outcomes = aleator.odds(scenario, set=changes, trials=trials, seed=1, progress=False).outcomes
    return outcomes["attacker"].p + outcomes["draw"].p / 2


def roman(text: str) -> str:
    return spelt_for_table(emperors.table_list(counts_in(text)))


def raids(preset: str) -> dict[str, aleator.Scenario]:
    scenario: Any = aleator.load("four-emperors")
    hosts = map(spelt_for_table, scenario._compiled().core.hosts())
    garrison = roman(scenario.lists.garrison)
    return {
        people: battle(host, garrison, preset) for people, host in zip(scenario.peoples, hosts, strict=True)
    }


def usual_armies() -> dict[str, str]:
    scenario: Any = aleator.load("de-excidio")
    system = scenario._compiled()
    mixes = {name: system.unit_names.counts(people.army) for name, people in scenario.peoples.items()}
    return {name: table_list(system.core, system.core.fill(mix, FIELD)) for name, mix in mixes.items()}


def summary(title: str, shares: Mapping[str, float]) -> str:
    worst = max(shares, key=lambda name: abs(shares[name] - 0.5))
    mean = 100 * statistics.mean(abs(each - 0.5) for each in shares.values())
    return f"{title}: {mean:.1f} points from even on average; at worst {worst}, {shares[worst]:.0%}"


def measure() -> None:
    for preset in ("dbmm", "dbmm-fitted"):
        print(
            summary(f"Raids, {preset}", {people: share(raid, 1000) for people, raid in raids(preset).items()})
        )
    pairs = list(itertools.combinations(usual_armies().items(), 2))
    for landscape in LANDSCAPES:
        shares = {
            f"{a} v {b}": share(battle(one, other, "fog2-fitted", landscape), 400)
            for (a, one), (b, other) in pairs
        }
        print(summary(f"De Excidio, {landscape}", shares))
    for name, trials in (("four-emperors", 2000), ("de-excidio", 1000)):
        for seat in aleator.load(name)._compiled().seats():
            found = aleator.best(name, for_=seat, top=2, trials=trials, seed=7, progress=False).to_dict()
            row, usual = found["rows"][0], found["usual"][seat]["p"]
            print(f"{seat}: {usual:.1%} as usual; {row['share']:.1%} with {row['army']}", flush=True)


def fit_elements() -> None:
    """`tune` finds how many of an element, with no others, fight evenly against an ordinary mixed army."""
    units = aleator.load("de-excidio").to_dict()["units"]
    mixed = "8 Ax, 6 Wb, 6 Cv, 4 Ps, 3 Bd, 3 Sp"
    even = {}
    for kind in dict.fromkeys(unit["element"].partition("(")[0] for unit in units.values()):
        alone = battle(f"{USUAL_ELEMENTS} {kind}", mixed, "fog2-fitted")
        found = aleator.tune(
            alone,
            {"attacker.list.0.count": (20, 45)},
            targets={"attacker": 0.48},
            trials=1000,
            seed=1,
            progress=False,
        )
        even[kind] = found.to_dict()["set"]["attacker.list.0.count"]
    for name, unit in units.items():
        print(f"{name}: elements = {even[unit['element'].partition('(')[0]] * unit['fp'] / FIELD:.2f}")


def fit_strengths() -> None:
    """A table is unfair if a raid is uneven, or if a list that `best` finds beats the usual one."""
    governor = roman(aleator.load("four-emperors").get("lists.governor"))
    found = aleator.best("four-emperors", for_="Galba", trials=200, seed=1, progress=False)
    challenges = [battle(roman(row["army"]), governor, "dbmm-fitted") for row in found.rows]
    fights = list(raids("dbmm-fitted").values())

    def unfairness(changes: Mapping[str, object]) -> float:
        gaps = [share(each, 200, changes) - 0.5 for each in fights]
        gaps += [max(0, share(each, 200, changes) - 0.5) for each in challenges]
        return sum(gap**2 for gap in gaps)

    steps = [
        {path: fights[0].get(path) + step}
        for kind in ("Kn", "Cv", "LH", "Cm", "Bd", "Ax", "Wb", "Bw", "Ps")
        for path in (f"rules.troops.{kind}.v_foot", f"rules.troops.{kind}.v_mounted")
        for step in (-1, 1)
    ]
    print(f"{unfairness({}):.3f} as it is")
    for score, changes in sorted((unfairness(each), str(each)) for each in steps)[:5]:
        print(f"{score:.3f} with {changes}")


if __name__ == "__main__":
    {"elements": fit_elements, "strengths": fit_strengths, "": measure}["".join(sys.argv[1:])]()
