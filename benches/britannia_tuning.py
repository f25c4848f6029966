"""Usage: britannia_tuning.py SECONDS [WEIGHTS.json]. Improves the Britannia computer's weights by self-play.

An evolution strategy: every seat plays with its own random change to the weights, and then with the opposite
change on the same dice. The weights move towards the changes that widened a seat's lead over the other three.
The recorded games play no part. It prints the weights in the order of core/campaigns/britannia/players/weights.hpp.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy

import aleator
from aleator._analysis.columns import blocks
from aleator._runs.plan import Plan
from aleator._systems.britannia import core
from aleator._systems.britannia.system import BritanniaSystem

NOISE = 0.3  # In the logarithm of each weight.
RATE = 0.012
GAMES = 6
PAIRS = 16


def leads(system: BritanniaSystem, weights: Any, seed: int) -> Any:
    """Each seat's lead over the others' mean and best, when each plays with its own row of weights."""
    players = [
        player | {"weights": list(row)} for player, row in zip(system.stated["players"], weights, strict=True)
    ]
    system.compile(system.stated | {"players": players})
    played = list(blocks(system, Plan(seed=seed, threads=1), range(GAMES)))
    scores = numpy.hstack(
        [[each.columns[f"{seat}_quarter_points"] / 4 for seat in system.seats()] for each in played]
    )
    others = numpy.array([numpy.delete(scores, seat, axis=0) for seat in range(len(scores))])
    return (scores - (others.mean(axis=1) + others.max(axis=1)) / 2).mean(axis=1)


def main(seconds: float, saved: Path | None) -> None:
    systems: list[Any] = [
        aleator.load("britannia")._compiled(),
        aleator.load("britannia-ireland").set({"brittany": True})._compiled(),
    ]
    weights = numpy.array(json.loads(saved.read_text()) if saved and saved.exists() else core.WEIGHTS)
    random = numpy.random.default_rng()
    deadline = time.monotonic() + seconds
    path = [weights]
    while time.monotonic() < deadline:
        slope = numpy.zeros_like(weights)
        for pair in range(PAIRS):
            change = random.choice([-1, 1], (4, len(weights)))
            seed = int(random.integers(2**50))
            more, less = (
                leads(systems[pair % 2], weights * numpy.exp(sign * NOISE * change), seed) for sign in (1, -1)
            )
            slope += (more - less) @ change / (2 * NOISE * 4 * PAIRS)
        weights = weights * numpy.exp(RATE * slope)
        path.append(weights)
        if saved:
            saved.write_text(json.dumps(weights.tolist()))
    settled = numpy.median(path[len(path) // 2 :], axis=0)
    print(" ".join(f"{weight:.3g}" for weight in settled))


if __name__ == "__main__":
    main(float(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
