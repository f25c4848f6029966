import contextlib
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from aleator._systems.common.grammar import OrderError
from aleator._systems.four_emperors.orders import GRAMMAR
from aleator._systems.four_emperors.sender import Sender
from helpers import DATA, anything, paths_in, refusal

EXAMPLE = aleator.load("four-emperors")
COIN = EXAMPLE.set({"rules.battles": "coin"})


def test_players_can_be_swept_and_take_their_seats_in_the_sources_order():
    rows = aleator.sweep(COIN, {"players": [5, 6, 9]}, trials=20, seed=1).to_dict()["rows"]
    assert [" ".join(row["outcomes"]) for row in rows] == [
        "Vindex Galba Vitellius Vespasian Nero unfinished",
        "Vindex Galba Otho Vitellius Vespasian Nero unfinished",
        "Vindex Galba Otho Vitellius Vespasian Mucianus Saturninus Trebellius Nero unfinished",
    ]


def test_otho_succeeds_galba_only_when_he_has_no_seat():
    def successor(players):
        return aleator.resolve(COIN, seed=1, set={"players": players}).to_dict()["setting"]["seats"][1][
            "successor"
        ]

    assert (successor(5), successor(6)) == ("Otho", "")


def test_northern_italy_is_one_turns_march_from_lugdunensis_and_the_lower_rhine():
    for start in ("Lugdunensis", "Germania Inferior"):
        assert any("Cisalpina" in EXAMPLE.areas[via].land for via in EXAMPLE.areas[start].land)


def test_the_odds_account_for_every_throne_and_every_win():
    result = aleator.odds(COIN, trials=500, seed=1)
    odds = result.to_dict()
    players = odds["players"]
    assert sum(seat["emperor"]["p"] for seat in players.values()) == pytest.approx(1)
    assert sum(seat["wins_as"]["emperor"]["p"] for seat in players.values()) == pytest.approx(
        odds["frontier"]["rome"]["p"]
    )
    for name, seat in players.items():
        assert sum(way["p"] for way in seat["wins_as"].values()) == pytest.approx(odds["outcomes"][name]["p"])
    assert odds["outcomes"]["unfinished"]["p"] == 0
    assert "decided by a coin" in str(result)


def test_a_trial_names_the_emperor_that_its_story_ends_with():
    rows = aleator.trials(EXAMPLE, 4, seed=3)
    for trial, row in rows.iterrows():
        replay = aleator.replay(EXAMPLE, seed=3, trial=trial)
        assert f"{row.emperor} ends as emperor" in str(replay).replace("Otho", "Galba")


def test_the_odds_name_the_stand_in():
    assert "stand-in" in str(aleator.odds(EXAMPLE, trials=1, seed=3))


def test_every_kind_of_event_can_be_told():
    rough = COIN.set({"computer": "random", "rules.coin_breaks": 30, "rules.turns": 16})
    kinds = set()
    for trial in range(40):
        replay = aleator.replay(rough, seed=1, trial=trial)
        kinds |= {event["type"] for event in replay.to_dict()["events"]}
        assert "{" not in str(replay)
    assert kinds >= {
        "escapes",
        "is_caught",
        "retreats",
        "aggression",
        "reinforces",
        "is_replaced",
        "restores",
    }


def test_an_emperor_who_runs_is_usually_brought_to_battle():
    games = aleator.trials(COIN, 500, seed=1)
    assert ((games.emperor == "Nero") & (games.throne_battles == 0)).mean() < 0.15


def test_without_the_restriction_an_emperor_has_a_governors_army():
    def neros(is_restricted):
        replay = aleator.resolve(COIN, seed=1, set={"rules.emperor_restriction": is_restricted})
        return replay.to_dict()["states"][0]["game"]["players"][-1]["army"]["list"][:4]

    assert (neros(True), neros(False)) == ([8, 13, 3, 24], [24, 13, 4, 0])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"players": 4}, "players: 4 is out of range; use 5 to 9"),
        ({"characters.Otho.from_players": 5}, "players: 5 are wanted, but 6 characters have a seat"),
        (
            {"areas.Italia.land": []},
            "areas.Cisalpina.land: the way to Italia runs one way only; add Cisalpina",
        ),
        (
            {"areas.Italia.land": ["Cisalpine"]},
            'areas.Italia.land: there is no area named "Cisalpine"; did you',
        ),
        ({"areas.Hibernia.at": [-8, 53]}, "areas.Hibernia: no army can get here"),
        ({"characters.Galba.area": "Italia"}, "characters.Nero.area: Galba starts there too"),
        ({"characters.Nero.station": "governor"}, "characters: 0 of the players are emperor"),
        ({"lists.governor": "32 Bd(O)"}, "lists.governor: 32 Bd are more than 3 legions"),
        ({"lists.emperor": "16 Bd(O)"}, "lists.emperor: an emperor's first 16 Bd must be Bd(I)"),
        ({"characters.Vindex.army": "24 Bd(I)"}, "characters.Vindex.army: the list has no point of morale"),
        ({"peoples.Chatti": "10 Wb, 1 Tank"}, 'peoples.Chatti: "Tank" is not a troop type'),
        ({"table.score.total": 30}, "table: battles here share a score of 25"),
        ({"table.grades.inferior": -99}, "table.grades.inferior: -99 is out of range"),
        ({"rules.turns": 41}, "rules.turns: 41 is out of range; use 1 to 40"),
    ],
)
def test_a_bad_scenario_is_refused_at_its_key(changes, message):
    assert refusal(EXAMPLE.set, changes).startswith(message)


@settings(max_examples=25)
@given(st.sampled_from(list(paths_in(COIN.to_dict()))[:90]), anything)
def test_any_value_anywhere_is_played_or_refused(path, value):
    with contextlib.suppress(aleator.ScenarioError):
        assert aleator.resolve(COIN.set({path: value}), seed=1).to_dict()["winners"]


VERBS = [
    "move to",
    "force march to",
    "withdraw to",
    "retreat to",
    "downgrade",
    "reinforce",
    "deputy",
    "join",
    "army",
]
WORDS = [
    "via",
    "or",
    "with",
    "8",
    "0",
    "Bd",
    "Ax(S)",
    ",",
    "Italia",
    "Narbonensis",
    "Galba",
    "all",
    "hold",
    "anyway",
]


def test_any_words_are_an_order_or_are_refused():
    system = COIN._compiled()
    states = aleator.replay(COIN, seed=1, trial=0).to_dict()["states"]
    matches = [system.core.resume(state["game"]) for state in states[:-1]]
    senders = [Sender(system.setting(), match, seat) for match in matches for seat in range(5)]

    @settings(max_examples=200)
    @given(st.sampled_from(senders), st.sampled_from(VERBS), st.lists(st.sampled_from(WORDS), max_size=4))
    def read(sender, verb, words):
        with contextlib.suppress(OrderError):
            assert isinstance(GRAMMAR.read(" ".join([verb, *words]), sender), dict)

    read()


def test_names_stay_text_on_the_map():
    data = COIN.to_dict() | {"coast": None, "name": "<b>{war}</b> & $x^$"}
    data["characters"]["<i>{0}"] = data["characters"].pop("Vitellius")
    replay = aleator.resolve(data, seed=1)
    assert "<i>{0} " in str(replay)
    picture = ElementTree.fromstring(replay.to_svg())
    assert not [node for node in picture.iter() if node.tag.endswith(("}b", "}i"))]


def test_a_scenario_of_format_1_still_loads():
    assert aleator.resolve(DATA / "format-1" / "four-emperors.toml", seed=1).to_dict()["winners"]
