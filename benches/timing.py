"""Contenders take turns, so that a busy spell on the machine falls on all of them.

Ratios are given both for the medians and for the best turns. The first argument is the path to aleator-benches.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

import aleator

TURNS = 9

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
    return timed(
        lambda: aleator.odds(scenario, trials=trials, seed=1, threads=threads, progress=False), trials
    )


def measure(contenders: dict[str, Contender]) -> dict[str, list[float]]:
    turns = [{name: contender() for name, contender in contenders.items()} for _ in range(TURNS)]
    times = {name: [turn[name] for turn in turns] for name in contenders}
    print("| ns | Median | Best | Worst |\n|---|--:|--:|--:|")
    for name, taken in times.items():
        print(
            f"| {name} | {' | '.join(f'{pick(taken) * 1e9:,.1f}' for pick in (statistics.median, min, max))} |"
        )
    return times


def print_ratios(times: dict[str, list[float]], ratios: Sequence[tuple[str, str, str]]) -> None:
    print("\n| Ratio | Of medians | Of bests |\n|---|--:|--:|")
    for name, above, below in ratios:
        both = (pick(times[above]) / pick(times[below]) for pick in (statistics.median, min))
        print(f"| {name} | {' | '.join(f'{ratio:,.2f}' for ratio in both)} |")
