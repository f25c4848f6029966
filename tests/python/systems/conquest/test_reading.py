"""Maps and orders as people write them."""

import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from aleator._systems.conquest import decrees, orders
from helpers import anything, paths_in, refusal

CONQUEST = aleator.load("conquest")


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (
            {"territories.0.borders": ["Rimefell", "Deepmine"]},
            'the way from "Anvil Pass" to "Frosthold" is one-way',
        ),
        ({"territories.0.borders.0": "Rimfell"}, 'did you mean "Rimefell"'),
        ({"territories.0.borders.0": "Frosthold"}, "lists itself"),
        ({"territories.1.name": "FROST-HOLD"}, 'cannot be told from "Frosthold"'),
        ({"territories.3.at": None}, "place every territory, or none"),
        ({"territories.0.kind": "metropolis"}, "territories.0.kind"),
        ({"players.1.capital": "Aldermark"}, "already belongs to Otto"),
        ({"players.1.name": "GM"}, "a meaning of its own"),
        ({"players.1.race": "dworfs"}, 'players.1.race: "dworfs" is not a known race'),
        ({"players.1.team": "North"}, "give every player a team, or none"),
        ({"rules.break_point": 0}, "rules.break_point: 0 is out of range"),
        ({"max_turns": 5000}, "max_turns: 5000 is out of range"),
    ],
)
def test_a_bad_map_is_refused_by_name(changes, complaint):
    assert complaint in refusal(CONQUEST.set, changes)


def test_unreachable_land_is_refused(war):
    assert '"Garth" and "Holt" cannot be reached' in refusal(
        war, Fen={"borders": ["Eyot"]}, Garth={"borders": ["Holt"]}
    )


def test_a_race_of_the_scenarios_own_has_its_price(war):
    game = war([{"race": "trolls", "gold": 300}, {}], {"races": {"trolls": {"t": 5, "price": 3}}})
    assert game.turn(Ann="recruit 100 trolls in Ash").gold("Ann") == 0


@pytest.mark.parametrize(
    "typed",
    [
        "attack Eyot from Dell with 1000 men and Lord Ann",
        "ATTACK EYOT!",
        "  - I will attack eyot with everything.",
        "[b]1) Land attack on Eyot with 1,000 troops, the leader from Dell[/b]",
        "* Invade Eyot from my capital with 1k men led by my leader  # at last",
        "Hi GM,\r\n\r\nTurn 1 orders:\r\nMilitary actions:\r\n\u2022 attack\u00a0Eyot\r\nThanks!",
        "duels no; attack Eyot",
        "attack Eyot from Dell (1000 men and Ann)",
        "Land attack action 1: attack Eyot using Lord Ann and his army",
        "Ann's orders for turn 1:\n[s]attack Eyot with 25\ndisband all in Dell[/s]\n[quote=Ann]attack Eyot[/quote]",
        "trade 2 attacks for 1 military action; ally with Bob: iron; steel; attack Eyot",
    ],
)
def test_an_order_reads_the_same_however_it_is_typed(front, typed):
    (battle,) = front().turn(["draw"], Ann=typed).battles
    assert (battle["attacker"]["troops"][0]["men"], len(battle["attacker"]["characters"])) == (1000, 1)


def test_a_name_may_hold_the_words_of_an_order(war):
    game = war([{"gold": 100, "leader": {"name": "Tom and Jerry"}}, {"name": "Bob with Teeth"}])
    assert game.turn(Ann="attack Beck with 100\ngive 100 to Bob with Teeth").gold("Bob") == 100
    assert game.turn(Ann="move Tom and Jerry from Ash to Beck").army("Ann", "Beck")["characters"]


def test_every_bad_order_is_reported_with_whose_it_is_why_and_what_would_work(front):
    said = front().refusal(
        Ann="atack\nmove 5 from Dell to Kote\nrecruit 1.000 in Ash", Bob="sing\nturn 7", gm="gold Al +5"
    )
    assert said.startswith("6 orders cannot be carried out")
    for part in [
        'Ann (Ann, line 1): "atack": say where to',
        'did you mean "Cote"',
        "write 1000 or 1",
        'Bob (Bob, line 1): "sing": this is not an order',
        "for turn 7, and this is turn 1",
        'The GM (gm, line 1): "gold Al +5": there is no player named "Al"',
    ]:
        assert part in said


def test_a_player_cannot_speak_for_another_or_for_the_gm(front):
    assert "2 orders cannot" in front().refusal(Ann="GM: gold Ann +500\nBob: disband all in Eyot")


WORDS = sorted(
    {
        word
        for grammar in (orders.GRAMMAR, decrees.GRAMMAR)
        for line in grammar.examples()
        for word in line.split()
    }
)
SWAPS = {
    "Oldbridge": ["Dell", "Ash", "Fen"],
    "Fallow": ["Eyot", "Cote", "Dell"],
    "Hilda": ["Bob", "Ann"],
    "Otto": ["Ann"],
    "Ulric": ["Lord Ann"],
}


@st.composite
def slips(draw, grammar):
    words = draw(st.sampled_from(grammar.examples())).split()
    for _ in range(draw(st.integers(0, 2))):
        words[draw(st.integers(0, len(words) - 1))] = draw(
            st.sampled_from([*WORDS, "", "0", "-1", "9" * 30, "{at}"]) | st.text(max_size=4)
        )
    line = " ".join(words)
    for name, choices in SWAPS.items():
        line = line.replace(name, draw(st.sampled_from(choices)))
    return line


def test_any_line_is_carried_out_or_refused(front):
    game = front({"gold": 20_000}, Dell={"tiers": 1})
    start = game.state

    @settings(max_examples=150)
    @given(slips(orders.GRAMMAR), slips(decrees.GRAMMAR))
    def check(order, decree):
        for lines in ({"Ann": order}, {"gm": decree}):
            game.state = start | {"names": dict(start["names"])}
            with contextlib.suppress(aleator.ScenarioError):
                game.turn(
                    ["draw"] if order.lower().startswith("attack eyot") and "Ann" in lines else [], **lines
                )
                assert re.search("Your realm|You are out", game.report("Ann"))

    check()


@settings(max_examples=60)
@given(st.sampled_from([path for path in paths_in(CONQUEST.to_dict()) if len(path) < 24][:150]), anything)
def test_any_value_anywhere_plays_or_is_refused(path, value):
    with contextlib.suppress(aleator.ScenarioError):
        assert aleator.odds(CONQUEST, set={"max_turns": 3, path: value}, trials=1, seed=1).trials == 1


@pytest.mark.parametrize(
    "line",
    [
        "recruit a general and 500 men in Dell",
        "trade with Bob: wine, and recruit 100 men in Nowhere",
        "hire a general in Dell named Ulric if I can afford him",
    ],
)
def test_no_order_is_swallowed_by_a_name_or_a_remark(front, line):
    assert "1 order cannot" in front({"gold": 5000}).refusal(Ann=line)


@pytest.mark.parametrize(
    "line",
    ["ally with Bob: non-aggression only, without access", "Diplomatic: ally with Bob (no military access)"],
)
def test_access_may_be_withheld_in_the_terms(front, line):
    assert (
        "without military access" in front().turn(Ann=line).turn(Bob="accept Ann's alliance request").report()
    )


def test_a_secret_after_an_announcement_stays_secret(front):
    game = front().turn(
        gm="announce: winter; snow; tell Bob: Ann plots\ntest Ann 1+: tell Ann: nothing else of value"
    )
    assert ("winter; snow" in game.report(), "plots" in game.report(), "plots" in game.report("Bob")) == (
        True,
        False,
        True,
    )
    assert "nothing else of value" in game.report("Ann")
