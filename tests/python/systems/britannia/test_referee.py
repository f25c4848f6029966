"""A game for people: what they type, and what is kept."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from aleator._systems.britannia.view import BritanniaView
from britannia_table import Table
from helpers import DATA, refusal


@pytest.fixture
def no_pictures(monkeypatch):
    monkeypatch.setattr(BritanniaView, "picture", lambda *_: b"")


def saxons():
    return Table(6, "Saxons", {"Kent": "Saxons 3 Hengest", "English Channel": "Saxons 2"})


@pytest.mark.parametrize(
    "orders",
    [
        "move 2 from Kent to Suffolk",
        "Saxons:\n1. Move two armies from KENT to suffolk via Essex.",
        "[b]Saxons[/b]\n* 2 Saxons from Kent -> Essex -> Suffolk",
        "saxons: move 1 from Kent to Suffolk; move 1 army from Kent into Suff",
        "attack Suffolk with 2 from Kent",
        "I will march from Kent to Suffolk with 2 armies",
        "Kent -> Suffolk: 2",
        "2 Kent to Suffolk",
    ],
)
def test_a_move_as_people_type_it(orders):
    assert saxons().play(orders).forces("Saxons") == "Kent 1+Hengest, Suffolk 2, English Channel 2"


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ("move 4 from Kent to Essex", "have 3 of those left to move in Kent"),
        ("move 1 from Kent to Esex", 'did you mean "Essex"?'),
        ("move 1 from Kent to Alban", "these armies can reach"),
        ("move 1 from Kent to Essex with Arthur", "Arthur does not lead the Saxons"),
        ("move 1 from Channel to Sussex with Hengest", "the leader is in Kent"),
        ("move Hengest from Kent to Essex", "at least one army must move"),
        ("move 1 from Kent to Essex\nmove 1 from Essex to Suffolk", "have 0 of those left to move in Essex"),
        ("move 2 to Essex", "from where and to where"),
        ("Angles: pass", "the Angles are Blue's"),
        ("Norsemen: move 1 from Kent to Nowhere", 'no place named "Nowhere"'),
        ("place 1 in Kent", "they get none now"),
        ("disband 1 in York", "have no army in York"),
        ("retreat", "say when"),
        ("Saxons: submit", "only these nations can submit"),
        ("conquer the world", "this is not an order"),
    ],
)
def test_a_refusal_says_why_and_what_would_work(orders, words):
    assert words in saxons().refusal(orders)


def test_only_the_waiting_nation_moves_and_answers_alone_do_not_end_its_turn():
    assert "it is Red's move" in saxons().refusal("pass", Blue="move 1 from Kent to Essex")
    game = saxons().play("retreat when outnumbered")
    assert (game.mover, game.game["half"]) == ("Saxons", 0)


def test_an_answer_for_one_area_stands_before_a_general_one():
    pieces = {"Kent": "Saxons 2", "Essex": "Jutes 1", "Suffolk": "Jutes 1"}
    game = Table(8, "Saxons", pieces).play(
        "2 from Kent to Essex", "11 1  51 1", Green="hold Essex\nretreat at once"
    )
    assert game.forces("Jutes") == "Suffolk 1"


WORDS = "move raid place retreat vote submit send disband from to via with in at when "
WORDS += "1 2 0 99 all Kent Essex Channel Hengest cavalry Brittany , ; : Saxons"


@settings(max_examples=100)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8))
def test_any_line_is_played_or_refused(words):
    game = saxons()
    try:
        game.play(" ".join(words))
    except aleator.ScenarioError as error:
        assert "nothing was changed" in str(error)  # noqa: PT017
    assert game.forces("Saxons")


@pytest.mark.usefixtures("no_pictures")
def test_a_campaign_waits_for_each_nation_and_keeps_answers_secret(tmp_path):
    start = aleator.campaign.new("britannia-ireland", tmp_path, seed=1)
    assert "waiting for Purple to move the Romans." in repr(start)
    assert "no Boats" in refusal(
        aleator.campaign.turn, tmp_path, {"Purple": "move 3 from the Channel to York"}
    )
    half = aleator.campaign.turn(
        tmp_path, {"Purple": "move 9 from the Channel to Kent", "Green": "Welsh: submit at 4 areas"}
    )
    assert (half.turn, "second half of their invasion" in repr(half)) == (0, True)
    knows = [
        name
        for name in (None, "Purple", "Green")
        if "down to 4" in repr(aleator.campaign.report(tmp_path, player=name))
    ]
    assert knows == ["Green"]
    assert "waiting for Red to move the Brigantes" in repr(
        aleator.campaign.turn(tmp_path, {"Red": "pass"}, auto=True)
    )
    assert aleator.campaign.undo(tmp_path).to_dict()["state"] == half.to_dict()["state"]


@pytest.mark.usefixtures("no_pictures")
def test_the_computer_plays_a_turn_a_step_to_the_end(tmp_path):
    aleator.campaign.new("britannia", tmp_path, seed=1, set={"turns": 2})
    steps = [aleator.campaign.turn(tmp_path, auto=True) for _ in range(2)]
    assert [(step.turn, step.finished) for step in steps] == [(1, False), (2, True)]
    assert steps[-1].to_dict()["winners"] == ["Purple"]


@pytest.mark.usefixtures("no_pictures")
def test_a_format_1_campaign_plays_on(tmp_path):
    folder = shutil.copytree(DATA / "format-1" / "britannia", tmp_path / "game")
    assert "Submits when down to 4 areas." in repr(aleator.campaign.report(folder, player="Green"))
    assert aleator.campaign.turn(folder, auto=True).turn == 1
