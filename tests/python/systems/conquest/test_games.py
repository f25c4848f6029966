"""Whole games, played by the computer."""

import math
import re
from xml.etree import ElementTree

import pytest

import aleator
from aleator._campaign.folder import Folder, Place
from helpers import DATA, refusal

ALL_MEN = {f"players.{seat}.race": "men" for seat in range(4)}


def wheel(spoke=5):
    """Four like spokes round a hub, joined at the rim."""
    kinds = ["capital", "village", "small town", "open", "city"]
    territories = [
        {
            "name": "Hub",
            "kind": "citadel",
            "income": 300,
            "garrison": 400,
            "borders": [f"{arm}{spoke - 1}" for arm in "ABCD"],
        }
    ]
    for turn, arm in enumerate("ABCD"):
        for at in range(spoke):
            borders = [f"{arm}{at - 1}"] * (at > 0) + [f"{arm}{at + 1}" if at + 1 < spoke else "Hub"]
            borders += [f"{'ABCD'[(turn + step) % 4]}{at}" for step in (1, 3)] * (at in {1, 3})
            territories.append(
                {
                    "name": f"{arm}{at}",
                    "kind": kinds[at],
                    "income": 600 if at == 0 else 150,
                    "garrison": 50 * at,
                    "borders": borders,
                }
            )
    return {
        "system": "conquest",
        "players": [{"name": arm, "capital": f"{arm}0"} for arm in "ABCD"],
        "territories": territories,
    }


def test_a_symmetric_map_gives_equal_odds():
    trials = 3000
    *seats, unfinished = aleator.odds(wheel(), trials=trials, seed=1).outcomes.values()
    share = (1 - unfinished.p) / 4
    assert share > 0.15
    assert all(abs(seat.p - share) < 3.5 * math.sqrt(share * (1 - share) / trials) for seat in seats)


@pytest.mark.parametrize("seat", range(4))
def test_the_computer_beats_three_random_players_from_any_seat(seat):
    temperaments = {f"players.{other}.temperament": "random" for other in range(4) if other != seat}
    odds = aleator.odds("conquest", set=ALL_MEN | temperaments, trials=200, seed=2)
    assert list(odds.outcomes.values())[seat].low > 0.9


def test_temperaments_play_differently():
    def first_war_and_works(temperament):
        changes = {f"players.{seat}.temperament": temperament for seat in range(4)} | {"max_turns": 30}
        events = [
            event
            for trial in range(3)
            for event in aleator.replay("conquest", seed=3, trial=trial, set=changes)._data["events"]
        ]
        wars = [event["turn"] for event in events if event["type"] == "battle" and event["other"] >= 0]
        return sorted(wars)[10], sum(event["type"] == "built" for event in events)

    (bold, _), (steady, steady_works), (_, wary_works) = map(first_war_and_works, ["bold", "steady", "wary"])
    assert bold < steady
    assert wary_works > steady_works


def test_a_team_wins_together(cli):
    outcomes = cli.json("odds", "conquest-teams", "--trials", 100, "--seed", 1)["outcomes"]
    assert (outcomes["Otto"], outcomes["Sylas"]) == (outcomes["Hilda"], outcomes["Grukk"])
    assert sum(outcomes[name]["p"] for name in ("Otto", "Sylas", "unfinished")) == pytest.approx(1)


def test_balance_finds_a_players_equal_share(cli):
    scenario = aleator.load(wheel()).set({"max_turns": 60})
    assert "for one player" in refusal(aleator.balance, scenario, "players.1.men", 0, 4000)
    found = aleator.balance(scenario, "players.1.men", 0, 6000, for_="b", trials=100, seed=1)
    assert found.low <= 1000 <= found.high
    assert "an equal share for B" in repr(found)
    assert "Hilda" in cli.refusal("balance", "conquest", "--vary", "players.1.men=0:9", "--for", "Hilde")


def test_the_lab_works_by_player():
    options = {"trials": 40, "seed": 1}
    swept = aleator.sweep("conquest", {"players.0.race": ["men", "ogres"]}, **options)
    assert swept.to_frame()["Otto"].is_monotonic_increasing
    assert (
        aleator.compare("conquest", set={"territories.31.income": 20_000}, **options).difference["Otto"].low
        > 0.3
    )
    steps = aleator.sensitivity("conquest", {"players.1.men": 0}, for_="Hilda", **options)
    assert "Hilda's chance is" in repr(steps)


def test_a_map_with_no_places_is_still_drawn_and_names_stay_text():
    scenario = aleator.load(wheel()).set({"name": "<script>$x^$ \u6f22", "max_turns": 2})
    svg = aleator.resolve(scenario, seed=1).to_svg(-1)
    assert "<script" not in svg
    assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_a_golden_game(golden):
    text = repr(aleator.replay("conquest", seed=1, trial=0, set={"max_turns": 12}))
    golden("conquest-replay.txt", text + "\n")


def test_the_first_format_still_opens():
    assert re.search(
        r"Win for Ann", repr(aleator.odds(DATA / "format-1" / "conquest.toml", trials=4, seed=1))
    )


def test_a_renamed_player_keeps_his_search(tmp_path):
    aleator.campaign.new("conquest", tmp_path, seed=1, set={"play.Hilda": "search"})
    aleator.campaign.turn(tmp_path, {"gm": "rename Hilda to Helga"}, auto=True)
    stored = Folder(tmp_path).read(Place(1))["scenario"]
    assert aleator.load(stored).get("play.Helga") == "search"
