"""Sets one battle's result beside its scenario's odds."""

from aleator._system import SIDES, Json


def luck(report: Json, odds: Json) -> Json:
    """The chance of this winner, and for each side the chances of losing fewer, as many, and more."""
    return {
        "outcome": dict(odds["outcomes"][report["winner"]]),
        "losses": {
            side: _rank(report["sides"][side]["losses"], odds["sides"][side]["losses"]) for side in SIDES
        },
        "odds": {key: odds[key] for key in ("method", "trials", "seed")},
    }


def _rank(losses: int, usual: Json) -> Json:
    chances = list(zip(usual["distribution"]["values"], usual["distribution"]["p"], strict=True))
    return {
        "mean": usual["mean"],
        "fewer": float(sum(p for value, p in chances if value < losses)),
        "same": float(sum(p for value, p in chances if value == losses)),
        "more": float(sum(p for value, p in chances if value > losses)),
    }
