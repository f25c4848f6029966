"""Prints how often the 95% intervals hold the exact answer, over seeds 0 to 999."""

from collections.abc import Callable

import aleator

SEEDS = 1000
MEN = "attacker.troops.0.men"

Intervals = dict[str, aleator.Chance]


def worst_coverage(estimate: Callable[[int], Intervals], exact: Intervals) -> float:
    """That of the outcome whose interval does worst."""
    runs = [estimate(seed) for seed in range(SEEDS)]
    return (
        min(sum(run[name].low <= exact[name].p <= run[name].high for run in runs) for name in exact) / SEEDS
    )


def coverages(men: int) -> dict[str, float]:
    ford, change = aleator.load("ford").set({MEN: men}), {"defender.defence": 4}
    exact, difference = aleator.odds(ford).outcomes, aleator.compare(ford, set=change).difference
    return {
        "odds": worst_coverage(lambda seed: aleator.odds(ford, trials=2000, seed=seed).outcomes, exact),
        "precision": worst_coverage(
            lambda seed: aleator.odds(ford, precision=0.005, seed=seed).outcomes, exact
        ),
        "compare": worst_coverage(
            lambda seed: aleator.compare(ford, set=change, trials=2000, seed=seed).difference, difference
        ),
    }


if __name__ == "__main__":
    print("| Men | Their chance | `odds` | `--precision` | `compare` |\n|--:|--:|--:|--:|--:|")
    for men in (1200, 1400, 1600, 2000, 2600, 3200, 3600):
        chance = aleator.odds("ford", set={MEN: men}).outcomes["attacker"].p
        print(f"| {men:,} | {chance:.3%} | {' | '.join(f'{each:.1%}' for each in coverages(men).values())} |")
