"""Usage: britannia.py PATH_TO_ALEATOR_BENCHES. Prints the speed and strength figures of docs/britannia.md."""

import json
import statistics
import subprocess
import sys
import time

import aleator

TURNS = 5
GAMES = 150
TARGET = 20_000
EXAMPLES = ("britannia", "britannia-ireland")
SEATS = ("Purple", "Green", "Red", "Blue")


def baseline_seconds(benches: str) -> float:
    options = ["--benchmark_filter=^baseline$", "--benchmark_format=json"]
    (run,) = json.loads(subprocess.run([benches, *options], capture_output=True, check=True).stdout)[
        "benchmarks"
    ]
    return float(run["cpu_time"]) * {"ns": 1e-9, "us": 1e-6}[run["time_unit"]]


def game_seconds(scenario: aleator.Scenario, seed: int) -> float:
    started = time.process_time()
    aleator.odds(scenario, trials=GAMES, seed=seed, threads=1, progress=False)
    return (time.process_time() - started) / GAMES


def speed(benches: str) -> None:
    """The baseline and the games take turns, so that a busy spell on the machine falls on both."""
    for name in EXAMPLES:
        scenario = aleator.load(name)
        turns = [(baseline_seconds(benches), game_seconds(scenario, seed)) for seed in range(TURNS)]
        baseline, game = map(statistics.median, zip(*turns, strict=True))
        print(
            f"{name}: {game * 1e3:.1f} ms a game, or {game / baseline:,.0f} baseline battles of {baseline * 1e9:.0f} ns"
            f" (the target is {TARGET:,})"
        )


def strength(games: int = 100) -> None:
    for name in EXAMPLES:
        for seat in SEATS:
            others = {f"players.{other}.computer": "random" for other in SEATS if other != seat}
            among_random = aleator.odds(name, set=others, trials=games, seed=1).outcomes[seat].p
            alone = {f"players.{seat}.computer": "random"}
            beaten = 1 - aleator.odds(name, set=alone, trials=games, seed=1).outcomes[seat].p
            print(
                f"{name}, {seat}: wins {among_random:.1%} among random players; a random one there loses {beaten:.1%}"
            )


if __name__ == "__main__":
    speed(sys.argv[1])
    strength()
