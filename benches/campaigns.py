"""Usage: campaigns.py PATH_TO_ALEATOR_BENCHES. Prints the campaigns' figures in docs/performance.md."""

from typing import Any

from timing import Contender, measure, native, print_ratios, simulated

import aleator

CONQUEST = aleator.load("conquest")

RATIOS = [
    ("a whole conquest, in baseline battles", "conquest", "baseline", "20,000 or less"),
    ("a turn on ten times the map", "conquest turn, 400 territories", "conquest turn", "30 or less"),
    (
        "the same, with ten times the players",
        "conquest turn, 400 territories, 40 players",
        "conquest turn",
        "30 or less",
    ),
]


def tenfold(crowded: bool) -> aleator.Scenario:
    """Ten copies of the example's map in a ring, with its players on every copy or spread over four."""
    scenario = CONQUEST.to_dict()
    links = {"Amberport": ("Westhaven", 1), "Westhaven": ("Amberport", -1)}
    territories: list[dict[str, Any]] = []
    for copy in range(10):
        for territory in scenario["territories"]:
            ways = {kind: [f"{name} {copy}" for name in territory[kind]] for kind in ("borders", "crossings")}
            if link := links.get(territory["name"]):
                ways["borders"].append(f"{link[0]} {(copy + link[1]) % 10}")
            territories.append(territory | ways | {"name": f"{territory['name']} {copy}", "at": None})
    players = [
        player | {"name": f"{player['name']} {copy}", "capital": f"{player['capital']} {copy}"}
        for seat, player in enumerate(scenario["players"])
        for copy in (range(10) if crowded else [seat * 10 // 4])
    ]
    return aleator.load(scenario | {"territories": territories, "players": players})


def a_turn(scenario: aleator.Scenario, trials: int) -> Contender:
    games = simulated(scenario, trials)
    turns = float(aleator.trials(scenario, 5 * trials, seed=1, progress=False)["rounds"].mean())
    return lambda: games() / turns


def main() -> None:
    times = measure(
        {
            "baseline": native("baseline"),
            "conquest": simulated(CONQUEST, 300),
            "conquest turn": a_turn(CONQUEST, 300),
            "conquest turn, 400 territories": a_turn(tenfold(crowded=False), 15),
            "conquest turn, 400 territories, 40 players": a_turn(tenfold(crowded=True), 8),
        }
    )
    print_ratios(times, RATIOS)


if __name__ == "__main__":
    main()
