"""Usage: side_by_side.py PATH_TO_ALEATOR_BENCHES. Prints the figures of docs/reference/performance.md."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Literal
from unittest import mock

import peers
from timing import Contender, measure, native, print_ratios, simulated, timed

import aleator

FORD = aleator.load("ford")
OGRES = FORD.set({"defender.troops": [{"race": "ogres", "men": 450}]})
FORD_CHANCE = aleator.odds(FORD).outcomes["attacker"].p

RATIOS = [
    ("ford's speed over the baseline's", "baseline", "ford"),
    ("ford's speed over Numba's", "Numba", "ford"),
    ("lords' speed over the baseline's", "baseline", "lords"),
    ("ford's speed with AVX2 over the baseline's", "baseline", "ford, AVX2"),
    ("alliance's speed over the baseline's", "baseline", "alliance"),
    *((f"the cost of {name}", f"ford, {name}", "ford") for name in ("hatred", "poison", "lance")),
    *((f"the cost of {name}", f"ogres, {name}", "ogres") for name in ("damage", "killing-blow")),
    ("best, in 200 million ford battles", "best, for each of 200 million", "ford"),
    ("a row for each round, over one for each trial", "ford by round", "ford by trial"),
    ("ford on two threads", "ford", "ford, two threads"),
    ("the cost of ten times the men", "ford x10", "ford"),
    ("exact speed over icepool's", "icepool", "exact, half ford"),
    ("ford's cost over its random bits'", "ford", "random bits"),
    ("a 10,000-point sweep over its solves", "sweep point", "exact ford, in C++"),
    ("morlaix's cost in baseline battles", "morlaix", "baseline"),
    ("morlaix on two threads", "morlaix", "morlaix, two threads"),
    ("the French searching, in scripted battles", "morlaix, French search", "morlaix"),
    ("the English searching, in scripted battles", "morlaix, English search", "morlaix"),
    ("12 a side with one searching, in scripted battles", "standard, one searches", "standard"),
    ("search on two threads", "standard, one searches", "standard, one searches, two threads"),
    ("twice the elements", "morlaix doubled, in C++", "morlaix, in C++"),
]


def peer(play: Callable[[int], float], trials: int = 300_000) -> Contender:
    if abs(play(trials) - FORD_CHANCE) > 0.005:
        raise SystemExit(f"{play} does not play the same battle")
    return timed(lambda: play(trials), trials)


def ford_times(factor: float) -> aleator.Scenario:
    return FORD.set({"attacker.troops.0.men": 2000 * factor, "defender.troops.0.men": 1500 * factor})


def equipped(scenario: aleator.Scenario, rule: str) -> aleator.Scenario:
    return scenario.set({"attacker.troops.0.special": [rule], "rules.specials.damage.damage": "D3"})


def with_avx2(contender: Contender) -> Contender:
    def held_back() -> float:
        with mock.patch.dict(os.environ, ALEATOR_VECTOR_PATH="avx2"):
            return contender()

    return held_back


def rows_by(by: Literal["trial", "round"], trials: int = 2_000_000) -> Contender:
    return timed(lambda: aleator.trials(FORD, trials, by=by, seed=1, threads=1, progress=False), trials)


def searching(example: str, side: str) -> aleator.Scenario:
    return aleator.load(example).set({f"play.{side}": "search"})


def peak_megabytes(trials: int) -> float:
    script = f"import aleator; aleator.odds('ford', trials={trials}); print(open('/proc/self/status').read())"
    status = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def main() -> None:
    half = ford_times(0.5)
    command = [str(Path(sys.executable).with_name("aleator")), "odds", "ford"]
    times = measure(
        {
            "baseline": native("baseline"),
            "Numba": peer(peers.with_numba),
            "NumPy": peer(peers.with_numpy),
            "random bits": native("random_bits"),
            "ford": simulated(FORD, 20_000_000),
            "ford, AVX2": with_avx2(simulated(FORD, 20_000_000)),
            **{
                f"ford, {name}": simulated(equipped(FORD, name), 20_000_000)
                for name in ("hatred", "poison", "lance")
            },
            **{f"ford by {by}": rows_by(by) for by in ("trial", "round")},
            "ogres": simulated(OGRES, 10_000_000),
            **{
                f"ogres, {name}": simulated(equipped(OGRES, name), 10_000_000)
                for name in ("damage", "killing-blow")
            },
            "best, for each of 200 million": timed(
                lambda: aleator.best(FORD, gold=3000, threads=1, progress=False), 200_000_000
            ),
            "ford, two threads": simulated(FORD, 40_000_000, threads=2),
            "ford x10": simulated(ford_times(10), 10_000_000),
            "ford x100": simulated(ford_times(100), 5_000_000),
            "ford x1000": simulated(ford_times(1000), 5_000_000),
            "lords": simulated(aleator.load("lords"), 5_000_000),
            "alliance": simulated(aleator.load("alliance"), 1_000_000),
            "morlaix": simulated(aleator.load("morlaix"), 3000),
            "morlaix, two threads": simulated(aleator.load("morlaix"), 6000, threads=2),
            "morlaix, in C++": native("dba/morlaix"),
            "morlaix doubled, in C++": native("dba/morlaix_doubled"),
            "standard": simulated(aleator.load("standard"), 10_000),
            "morlaix, French search": simulated(searching("morlaix", "attacker"), 12),
            "morlaix, English search": simulated(searching("morlaix", "defender"), 12),
            "standard, one searches": simulated(searching("standard", "attacker"), 40),
            "standard, one searches, two threads": simulated(
                searching("standard", "attacker"), 40, threads=2
            ),
            "exact, half ford": timed(lambda: [aleator.odds(half, method="exact") for _ in range(100)], 100),
            "exact ford, in C++": native("exact/ford"),
            "whole process": timed(lambda: subprocess.run(command, capture_output=True, check=True)),
        }
    )
    started = time.perf_counter()
    fraction = peers.half_with_icepool()
    icepool = time.perf_counter() - started

    grid = {"attacker.troops.0.men": range(1950, 2050), "defender.troops.0.men": range(1450, 1550)}
    point = timed(lambda: aleator.sweep(FORD, grid, threads=1, progress=False), 10_000)()

    times |= {"icepool": [icepool], "sweep point": [point]}
    print_ratios(times, RATIOS)
    difference = abs(aleator.odds(half).outcomes["attacker"].p - fraction)
    print(f"\nicepool {version('icepool')} took {icepool:.1f} s, and differs by {difference:.0e}.")
    print(f"Numba {version('numba')}, NumPy {version('numpy')}.")
    if sys.platform == "linux":
        few, many = peak_megabytes(10**5), peak_megabytes(10**9)
        print(f"Peak memory: {few:.1f} MB at 10^5 trials, {many:.1f} MB at 10^9.")


if __name__ == "__main__":
    main()
