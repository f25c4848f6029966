"""Prints the strength of DBA's searching player, for docs/rules/dba-play.md. It takes about five minutes on two cores."""

from pathlib import Path

import aleator
from aleator._results.shapes import ENEMY, SIDES, Side

SEED = 1000
DOCTRINES = ("advance", "charge", "flank", "hold")
CASES = Path(__file__).parent.parent / "tests" / "data" / "dba"
BATTLES = {"morlaix": aleator.load("morlaix")} | {
    name: aleator.load(CASES / f"{name}.toml") for name in ("agincourt", "hastings")
}
BETTER: dict[str, list[tuple[Side, str, int]]] = {
    "morlaix": [("attacker", "Kn.v_foot", 4), ("defender", "Bd.v_foot", 6)],
    "agincourt": [
        ("attacker", "Kn.v_foot", 4),
        ("defender", "Bw.shooting_v_foot", 3),
        ("defender", "Bw.shooting_v_mounted", 5),
    ],
    "hastings": [("attacker", "Kn.v_foot", 4), ("defender", "Bd.v_foot", 6)],
}
PLAIN = {"victory": {"rule": "dba"}, "morale": {"enabled": False}}
COUNTRY = [
    {"kind": "wood", "rect": [200, 450, 440, 750]},
    {"kind": "hill", "rect": [1100, 450, 1400, 750], "crest": [[1150, 600], [1350, 600]]},
]


def mirrored(
    line: str, rules: object, terrain: object = (), width: int = 1600, depth: int = 1200
) -> aleator.Scenario:
    armies: dict[str, object] = {
        side: {"commands": [{"lines": [{"elements": line, "at": [width // 2, y]}]}]}
        for side, y in zip(SIDES, (240, depth - 240), strict=True)
    }
    table = {"width": width, "depth": depth}
    return aleator.load(
        {"system": "dba", "max_bounds": 60, "table": table, "terrain": terrain, "rules": rules, **armies}
    )


# The player was tuned on the first four, with other seeds.
EQUAL = [
    mirrored("Cv Ps Ax Bd Bd Bd Bd* Sp Sp Ax Ps Cv", PLAIN),
    mirrored("5xBd Bd* 6xBd", {}),
    mirrored("LH Bw Bw Sp Sp Kn Kn* Kn Sp Bw Ps Cv", {}, COUNTRY),
    mirrored("LH LH LH Cv Cv Cv* Cv Cv Kn LH LH LH", PLAIN, (), 2000, 1600),
    mirrored("LH Cv Cv* El Sp Sp Sp Wb Wb Ax Ps Ps", PLAIN, COUNTRY),
    mirrored("Ps Ax Ax Sp Sp Sp* Sp Sp Sp Sp Cv LH", {"edition": "2.2"}, (), 1800, 1400),
]


def under(scenario: aleator.Scenario, side: Side, doctrine: str) -> aleator.Scenario:
    return scenario.set((scenario._compiled().doctrines() or {})[side][doctrine])


def chances(scenario: aleator.Scenario, trials: int, **changes: object) -> dict[str, float]:
    found = aleator.odds(scenario, trials=trials, seed=SEED, set=changes, progress=False)
    return {name: each.p for name, each in found.outcomes.items()}


def equal_armies(trials: int = 40) -> None:
    print(
        f"| {2 * trials * len(EQUAL)} battles against | Search's share of those decided | Decided |\n|---|--:|--:|"
    )
    for doctrine in DOCTRINES:
        runs = [
            (side, chances(under(each, ENEMY[side], doctrine), trials, play={side: "search"}))
            for each in EQUAL
            for side in SIDES
        ]
        won, decided = sum(run[side] for side, run in runs), sum(1 - run["draw"] for _, run in runs)
        print(f"| `{doctrine}` | {won / decided:.1%} | {decided / len(runs):.1%} |")


def against_best_scripts(trials: int = 60) -> None:
    print(f"\n| Search / best script, against | {' | '.join(DOCTRINES)} |\n|---|{'--:|' * len(DOCTRINES)}")
    for name, scenario in BATTLES.items():
        for side in SIDES:
            cells = []
            for doctrine in DOCTRINES:
                met = under(scenario, ENEMY[side], doctrine)
                best = max(chances(under(met, side, own), 1000)[side] for own in DOCTRINES)
                cells.append(
                    f"{100 * chances(met, trials, play={side: 'search'})[side]:.0f} / {100 * best:.0f}"
                )
            print(f"| {name}, {side} | {' | '.join(cells)} |")


def more_effort(trials: int = 25) -> None:
    runs = [
        (side, chances(each, trials, play="search", effort={side: 4})) for each in EQUAL for side in SIDES
    ]
    won, decided = sum(run[side] for side, run in runs), sum(1 - run["draw"] for _, run in runs)
    print(f"\nEffort 4 takes {won / decided:.1%} of {round(decided * trials)} decided battles from effort 1.")


def better_factors(trials: int = 50) -> None:
    print("\n| Both search; one factor better | Its side's gain, in points |\n|---|--:|")
    for name, changes in BETTER.items():
        for side, key, value in changes:
            change = {f"rules.troops.{key}": value}
            found = aleator.compare(
                BATTLES[name], set=change, play="search", trials=trials, seed=SEED, progress=False
            )
            gain, low, high = (100 * each for each in found.difference[side])
            print(f"| {name}, {side}'s `{key}` | {gain:+.0f} ({low:+.0f} to {high:+.0f}) |")


if __name__ == "__main__":
    equal_armies()
    against_best_scripts()
    more_effort()
    better_factors()
