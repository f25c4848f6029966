"""Usage: campaigns.py PATH_TO_ALEATOR_BENCHES. Prints the campaigns' figures in docs/reference/performance.md."""

from functools import partial
from typing import Any

from timing import Contender, measure, native, print_ratios, simulated, timed

import aleator

CONQUEST = aleator.load("conquest")

SEARCHED = {"conquest": 12, "four-emperors": 24, "de-excidio": 8, "britannia": 6}

RATIOS = [
    *(
        (f"{name}, all searching, in scripted games", f"{name}, searched", f"{name}, scripted")
        for name in SEARCHED
    ),
    ("conquest, in baseline battles", "conquest", "baseline"),
    ("a turn on ten times the map", "conquest turn, tenfold", "conquest turn"),
    ("the same, with ten times the players", "conquest turn, tenfold and crowded", "conquest turn"),
    ("four-emperors outside its battles, for 9", "four-emperors outside battles", "baseline"),
    ("a 350 AP battle over a morlaix", "legions", "morlaix"),
    ("a de-excidio round outside its engagements", "de-excidio round outside engagements", "baseline"),
    ("britannia, in baseline battles", "britannia", "baseline"),
    ("britannia-ireland, in baseline battles", "britannia-ireland", "baseline"),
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
    """Each game's setting up is counted."""

    def contender() -> float:
        odds = aleator.odds(scenario, trials=trials, threads=1, progress=False).to_dict()
        return float(odds["timing"]["seconds"] / (trials * odds["rounds"]["mean"]))

    return contender


def searched() -> dict[str, Contender]:
    """Each run compiles its scenario afresh, and so pays again for the choice of armies."""
    contenders = {f"{name}, scripted": simulated(aleator.load(name), 150) for name in SEARCHED}
    for name, trials in SEARCHED.items():
        play = partial(aleator.odds, name, play="search", trials=trials, seed=1, threads=1, progress=False)
        contenders[f"{name}, searched"] = timed(play, trials)
    return contenders


def main() -> None:
    twenty_armies = aleator.load("de-excidio").set({"players": 20, "factions": 5})
    times = measure(
        {
            **searched(),
            "baseline": native("baseline"),
            "conquest": simulated(CONQUEST, 300),
            "conquest turn": a_turn(CONQUEST, 300),
            "conquest turn, tenfold": a_turn(tenfold(crowded=False), 15),
            "conquest turn, tenfold and crowded": a_turn(tenfold(crowded=True), 8),
            "four-emperors": simulated(aleator.load("four-emperors").set({"players": 9}), 100),
            "four-emperors outside battles": native("emperors_outside_battles/9"),
            "legions": simulated(aleator.load("legions"), 1000),
            "morlaix": simulated(aleator.load("morlaix"), 2000),
            "de-excidio round": a_turn(twenty_armies, 10),
            "de-excidio round outside engagements": a_turn(twenty_armies.set({"rules.stand_in": "coin"}), 40),
            "britannia": simulated(aleator.load("britannia"), 100),
            "britannia-ireland": simulated(aleator.load("britannia-ireland"), 100),
        }
    )
    print_ratios(times, RATIOS)


if __name__ == "__main__":
    main()
