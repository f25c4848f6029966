"""What `best` and `robustness` say of campaigns, and how strong their search is."""

import pytest

import aleator
from helpers import refusal


@pytest.mark.parametrize(
    ("name", "seat", "trials"),
    [
        ("conquest", "Otto", 40),
        ("four-emperors", "Vespasian", 80),
        ("de-excidio", "Romano-Britons", 50),
        ("britannia", "Red", 20),
    ],
)
def test_the_search_beats_the_script(name, seat, trials):
    scripted = aleator.odds(name, trials=300, seed=11).outcomes[seat]
    assert aleator.odds(name, play={seat: "search"}, trials=trials, seed=11).outcomes[seat].p > scripted.high


def test_a_pool_of_one_cheap_unit_gains_little():
    pools = [{}, {"peoples.Romano-Britons.army": "44 Brythonic Foot"}]
    usual, cheap = (
        aleator.odds("de-excidio", set=each, trials=400, seed=11).outcomes["Romano-Britons"].p
        for each in pools
    )
    assert cheap < usual + 0.15


@pytest.mark.parametrize(
    ("name", "seat", "flaw", "kind"),
    [
        ("de-excidio", "Welsh", {"units.Light Horse.elements": 1.2}, "Light Horse"),
        (
            "four-emperors",
            "Nero",
            {
                "table.troops.Ax.v_foot": 7,
                "table.troops.Ax.v_mounted": 5,
                "lists.emperor": "32 Bd(I), 8 Ax(S), 8 Cv(O)",
            },
            "Ax",
        ),
    ],
)
def test_best_and_the_search_both_find_troops_that_are_too_good(name, seat, flaw, kind):
    scenario = aleator.load(name).set(flaw)
    found = aleator.best(scenario, for_=seat, top=1, armies=1, trials=100, seed=1)
    (row,) = found.rows
    counts = [int(entry.split()[0]) for entry in row["army"].split(", ") if kind in entry]
    assert sum(counts) > 20
    assert row["outcomes"] == aleator.odds(scenario, set=row["set"], trials=100, seed=1).to_dict()["outcomes"]
    assert row["share"] > found.to_dict()["usual"][seat]["p"]

    def fielded(play):
        game = aleator.replay(scenario, play={seat: play}, seed=1, trial=0).to_dict()["states"][
            name == "de-excidio"
        ]["game"]
        if name == "de-excidio":
            return game["armies"][-1]["pool"]["units"][list(scenario.units).index(kind)]
        army = game["players"][-1]["army"]["list"]
        return army[1] + army[4]

    assert fielded("search") > fielded("script")


def test_best_keeps_to_the_rules_of_a_campaign():
    found = aleator.best(
        "four-emperors", buy="garrison", top=1, armies=1, trials=5, seed=1, set={"table.preset": "dbmm"}
    )
    assert list(found.rows[0]["set"]) == ["lists.garrison"]
    assert 290 <= found.rows[0]["cost"] <= 300
    assert refusal(aleator.best, "de-excidio", points=100).startswith("points: ")
    assert refusal(aleator.best, "de-excidio", both=True).startswith("both: ")
    assert "ignores the armies" in refusal(aleator.best, "de-excidio", set={"rules.stand_in": "coin"})
    assert "no armies to buy" in refusal(aleator.best, "britannia")


def test_robustness_tries_the_search_in_every_seat_and_in_each():
    found = aleator.robustness("conquest", set={"effort": 0.01}, trials=4, seed=1).to_dict()
    rows = {row["change"]: row for row in found["rows"]}
    assert {"everyone is bold", "everyone searches", "Hilda alone searches"} <= rows.keys()
    assert "when everyone searches" in found["summary"]
    alone = aleator.odds("conquest", play={"Hilda": "search"}, effort=0.01, trials=4, seed=1).to_dict()
    assert rows["Hilda alone searches"]["outcomes"] == alone["outcomes"]


def test_one_seats_play_is_set_among_the_seats_that_the_other_changes_leave():
    more = aleator.load("four-emperors").set({"play": "search", "play.Nero": "script", "players": 9})
    assert more.to_canonical()["search"] == [1] * 8 + [0]
    assert aleator.odds(
        "four-emperors", play={"Otho": "search"}, set={"players": 6}, effort=0.01, trials=1, seed=1
    )
