"""Times a computer-played round of De Excidio on the real map, with 20 armies, on one thread.

Engagements are decided by a coin, so all that is timed lies outside them. Each campaign's setting up is counted.
Give the time of a baseline battle, from `aleator-benches --benchmark_filter=baseline`, to see the ratio.
"""

import sys
import time

import aleator

TARGET = 5_000
"""Baseline battles a round."""


def seconds_a_round(factions: int, stand_in: str, trials: int) -> float:
    scenario = aleator.load("de-excidio").set(
        {"players": 20, "factions": factions, "rules.stand_in": stand_in}
    )
    started = time.process_time()
    odds = aleator.odds(scenario, trials=trials, seed=1, threads=1).to_dict()
    return (time.process_time() - started) / (trials * float(odds["rounds"]["mean"]))


def main(baseline_ns: float | None) -> None:
    for factions in (4, 5):
        outside = seconds_a_round(factions, "coin", 200)
        ratio = (
            f", or {outside * 1e9 / baseline_ns:,.0f} baseline battles (target {TARGET:,})"
            if baseline_ns
            else ""
        )
        print(f"{factions} factions: {outside * 1e3:.2f} ms a round outside its engagements{ratio}")
        print(f"{factions} factions: {seconds_a_round(factions, 'table', 10) * 1e3:.2f} ms a round with them")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else None)
