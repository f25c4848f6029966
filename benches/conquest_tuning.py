"""Usage: conquest_tuning.py SECONDS [TEMPER.json]. Improves the searching player's temper by self-play.

An evolution strategy: each seat in turn plays with a random change to the temper, and then with the opposite
change on the same dice. Half of its games are against scripts of any temperament, and half against its own
present temper in one or all of the other seats. It prints the temper in the order of
core/campaigns/conquest/players/temper.hpp.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy

import aleator
from aleator import _core
from aleator._systems.base import compiled
from aleator._systems.conquest import core

NOISE, RATE = 0.4, 0.02  # In the logarithm of each number.
PAIRS, GAMES = 48, 6
NO_ROLLOUTS = 0.01
TURNS = 30  # The land held by then tells more than the winner does, and costs less.


def main(seconds: float, saved: Path | None) -> None:
    scenario: Any = aleator.load("conquest").set({"max_turns": TURNS}).to_canonical()
    seats = range(len(scenario["players"]))
    temper = numpy.array(json.loads(saved.read_text()) if saved and saved.exists() else core.TEMPER)
    random = numpy.random.default_rng()

    def games(seat: int, change: Any) -> list[_core.Job]:
        tuned = random.random(len(seats)) < random.choice([0, 0, 0.4, 1])
        ways = random.choice(["steady", "steady", "steady", "bold", "wary"], len(seats))
        table = scenario | {
            "players": [
                each | {"temperament": str(way)} for each, way in zip(scenario["players"], ways, strict=True)
            ],
            "search": [NO_ROLLOUTS * bool(tuned[at] or at == seat) for at in seats],
        }
        seed = int(random.integers(2**20, 2**50))
        tempers = (
            [list(temper * numpy.exp(sign * NOISE * change * (at == seat))) for at in seats]
            for sign in (1, -1)
        )
        return [compiled(table | {"tempers": each}).simulation(seed, GAMES, None) for each in tempers]

    deadline, path = time.monotonic() + seconds, [temper]
    while time.monotonic() < deadline:
        changes = random.choice([-1, 1], (PAIRS, len(temper)))
        played = _core.run_jobs(
            [job for at, change in enumerate(changes) for job in games(at % len(seats), change)], 2
        )
        names = [scenario["players"][at // 2 % len(seats)]["name"] for at in range(2 * PAIRS)]
        held = numpy.array(
            [odds.measure(f"{name}_territories").mean() for odds, name in zip(played, names, strict=True)]
        )
        temper = temper * numpy.exp(RATE * (held[::2] - held[1::2]) @ changes / (2 * NOISE * PAIRS))
        path.append(temper)
    settled = numpy.median(path[-len(path) // 4 :], axis=0)
    if saved:
        saved.write_text(json.dumps(settled.tolist()))
    print(", ".join(f"{number:.3g}" for number in settled))


if __name__ == "__main__":
    main(float(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
