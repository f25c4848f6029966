"""Usage: side_by_side.py PATH_TO_ALEATOR_BENCHES. Prints the figures of docs/performance.md.

Contenders take turns, so that a busy spell on the machine falls on all of them. Ratios are given both
for the medians and for the best turns.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import peers

import aleator

TURNS = 9
FORD = aleator.load("ford")
FORD_CHANCE = aleator.odds(FORD).outcomes["attacker"].p

RATIOS = [
    ("ford's speed over the baseline's", "baseline", "ford", "15 or more"),
    ("ford's speed over Numba's", "Numba", "ford", "30 or more"),
    ("lords' speed over the baseline's", "baseline", "lords", "3.5 or more"),
    ("ford on two threads", "ford", "ford, two threads", "1.8 or more"),
    ("the cost of ten times the men", "ford x10", "ford", "3 or less"),
    ("exact speed over icepool's", "icepool", "exact, half ford", "10,000 or more"),
    ("ford's cost over its random bits'", "ford", "random bits", ""),
    ("a 10,000-point sweep over its solves", "sweep point", "exact ford, in C++", "under 2"),
    ("morlaix's cost in baseline battles", "morlaix", "baseline", "400 or less"),
    ("morlaix on two threads", "morlaix", "morlaix, two threads", "1.8 or more"),
    ("twice the elements", "morlaix doubled, in C++", "morlaix, in C++", "under 3"),
]

Contender = Callable[[], float]
"""Gives the seconds that one battle, solve or process took."""


def timed(work: Callable[[], object], count: int = 1) -> Contender:
    def contender() -> float:
        started = time.perf_counter()
        work()
        return (time.perf_counter() - started) / count

    return contender


def native(name: str) -> Contender:
    def contender() -> float:
        options = [f"--benchmark_filter=^{name}$", "--benchmark_format=json"]
        output = subprocess.run([sys.argv[1], *options], capture_output=True, check=True).stdout
        (run,) = json.loads(output)["benchmarks"]
        return float(run["real_time"]) * {"ns": 1e-9, "us": 1e-6, "ms": 1e-3}[run["time_unit"]]

    return contender


def simulated(scenario: aleator.Scenario, trials: int, threads: int = 1) -> Contender:
    return timed(lambda: aleator.odds(scenario, trials=trials, threads=threads, progress=False), trials)


def peer(play: Callable[[int], float], trials: int = 300_000) -> Contender:
    if abs(play(trials) - FORD_CHANCE) > 0.005:
        raise SystemExit(f"{play} does not play the same battle")
    return timed(lambda: play(trials), trials)


def ford_times(factor: float) -> aleator.Scenario:
    return FORD.set({"attacker.troops.0.men": 2000 * factor, "defender.troops.0.men": 1500 * factor})


def peak_megabytes(trials: int) -> float:
    script = f"import aleator; aleator.odds('ford', trials={trials}); print(open('/proc/self/status').read())"
    status = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def measure(contenders: dict[str, Contender]) -> dict[str, list[float]]:
    turns = [{name: contender() for name, contender in contenders.items()} for _ in range(TURNS)]
    times = {name: [turn[name] for turn in turns] for name in contenders}
    print("| ns | Median | Best | Worst |\n|---|--:|--:|--:|")
    for name, taken in times.items():
        print(
            f"| {name} | {' | '.join(f'{pick(taken) * 1e9:,.1f}' for pick in (statistics.median, min, max))} |"
        )
    return times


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
    print("\n| Ratio | Of medians | Of bests | Target |\n|---|--:|--:|--:|")
    for name, above, below, target in RATIOS:
        ratios = (pick(times[above]) / pick(times[below]) for pick in (statistics.median, min))
        print(f"| {name} | {' | '.join(f'{ratio:,.2f}' for ratio in ratios)} | {target} |")
    difference = abs(aleator.odds(half).outcomes["attacker"].p - fraction)
    print(f"\nicepool {version('icepool')} took {icepool:.1f} s, and differs by {difference:.0e}.")
    print(f"Numba {version('numba')}, NumPy {version('numpy')}.")
    if sys.platform == "linux":
        few, many = peak_megabytes(10**5), peak_megabytes(10**9)
        print(f"Peak memory: {few:.1f} MB at 10^5 trials, {many:.1f} MB at 10^9.")


if __name__ == "__main__":
    main()
