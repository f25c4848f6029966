"""Orders in a forum's own words. Ann has 1,000 men and her leader in Dell, next to Bob's Eyot."""

import pytest

from aleator._systems.common.grammar import OrderError
from aleator._systems.conquest import orders, reading
from aleator._systems.conquest.board import Board
from aleator._systems.conquest.wording import in_standard_words


@pytest.fixture
def game(front):
    ann = {"gold": 5000, "race": "dwarfs", "leader": {"name": "Thane Borri"}}
    return front(ann, {"race": "orcs"})


@pytest.fixture
def read(game):
    board = Board(game.system.setting(), game.state)
    return lambda line: "; ".join(in_standard_words(reading.read(line, orders.Sender(board, 0)), board, 0))


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        (
            "Borri leads 900 men from Dell to attack Eyot.",
            "attack Eyot from Dell with 900 men and Thane Borri",
        ),
        ("The Thane takes 500 lads and attacks Eyot", "attack Eyot from Dell with 500 men and Thane Borri"),
        ("Attack: Eyot (from Dell, 400 men)", "attack Eyot from Dell with 400 men"),
        ("atack eyot w/ 1k longbeards pls", "attack Eyot from Dell with 1000 men"),
        ("attack Eyot with half my army", "attack Eyot from Dell with 500 men"),
        ("leave 300 in Dell and storm Eyot with the rest", "attack Eyot from Dell with 700 men"),
        ("attack Eyot with everyone except Borri", "attack Eyot from Dell with 1000 men"),
        (
            "hit Eyot with 600, and challenge their leader to a duel",
            "attack Eyot from Dell with 600 men, duel",
        ),
        ("The drums roll. Seize Eyot! Sorry for being late.", "attack Eyot from Dell"),
        ("Reinforce Cote with three hundred from the capital", "move 300 men from Dell to Cote"),
        ("Dell -> Cote: 300 men", "move 300 men from Dell to Cote"),
        ("Borri travels alone to Cote", "move Thane Borri from Dell to Cote"),
        ("Spend 600g on troops in Dell", "recruit 500 men in Dell"),  # A dwarf costs 1.20.
        ("recruit 300 in ash, 200 in beck", "recruit 300 men in Ash; recruit 200 men in Beck"),
        ("Raise 50 in Ash and dig a ditch there :)", "recruit 50 men in Ash; build ditch in Ash"),
        ("I'd like to hire a general, Sir Odo, in Dell", "hire a general in Dell named Sir Odo"),
        ("Hire a general to lead my army in Dell. His name is Odo.", "hire a general in Dell named Odo"),
        ("Send an alliance request to Bob", "ally with Bob"),
        ("Our alliance with the orcs is over", "break ties with Bob"),
        ("offer to trade ale with Bob, and send him 100g", "trade with Bob: ale; give 100 gold to Bob"),
        ("If anyone attacks Dell, fall back to Cote", "if attacked in Dell: withdraw to Cote"),
        ("shelter behind the walls if Dell is attacked", "if attacked in Dell: shelter"),
        ("pay Bob 100 gold every round", "pay Bob 100 gold a turn"),
        ("attack Eyot (secretly with 500 men)", "attack Eyot from Dell with 500 men"),
        ("attack Eyot by champions with 500 men", "attack Eyot from Dell with 500 men, by champions"),
        ("ally with Bob (GM: no military access)", "ally with Bob without access"),
        ("ally with Bob: St. Ives is yours", "ally with Bob: St. Ives is yours"),
        ("recruit 300 in Dell and declare peace", "recruit 300 men in Dell; peace"),
        (
            "Recruit 300 in Dell, then attack Eyot from there",
            "recruit 300 men in Dell; attack Eyot from Dell",
        ),
        ("Dell attacks Eyot with everything it has.", "attack Eyot from Dell"),
        ("Could you bring 350 of the Dell garrison back to Cote?", "move 350 men from Dell to Cote"),
        ("Land attack 1: Eyot with 500", "attack Eyot from Dell with 500 men"),
        ("I myself shall storm Eyot with 600", "attack Eyot from Dell with 600 men and Thane Borri"),
        ("In the event of an attack on Dell, withdraw to Cote.", "if attacked in Dell: withdraw to Cote"),
        ("break our alliance with Bob and end our trade", "break ties with Bob; end trade with Bob"),
        ("Free action: accept Bob", "accept Bob"),
        ("new leader named Otto, the Second", "new leader in Dell named Otto, the Second"),
        ("Diplomatic: ask Bob to end his alliance", "other: ask Bob to end his alliance"),
        ("Diplomatic: pay 200 gold for rumours about Bob", "other: pay 200 gold for rumours about Bob"),
        ("No duels for me thanks", "duels no"),
        ("I will spend a diplomatic action searching the barrows", "other: searching the barrows"),
        ("send spies to Fen", "other: send spies to Fen"),
        ("My army in Dell stays where it is.", "pass"),
    ],
)
def test_a_line_is_read_as_it_was_meant_and_that_reads_back_the_same(read, line, meaning):
    assert read(line) == meaning
    assert meaning == "pass" or read(meaning) == meaning


@pytest.mark.parametrize(
    "line",
    [
        "don't attack Eyot",
        "attack Eyot if Bob stays home",
        "Attack Eyot. On second thoughts scrap that idea.",
        "attack Eyot with 500 next turn",
        "I attacked Eyot",
        "prepare for an attack on Eyot",
        "Should I attack Eyot?",
        "attack Eyot or Fen",
        "attack Eyot with Bob",
        "attack Eyot with archers",
        "attack Eyot with a third of my army",
        "attack Eyot with 500 men and Sir Nobody",
        "attack Eyot, leaving 2000",
        "Borri stays home. Attack Eyot with everything",
        "Borri takes 500 lads n krumps Cote",
        "I didn't attack Eyot",
        "attack Eyot next round",
        "attack Eyot. Disregard that, wrong thread.",
        "attack Eyot (GM: only if Bob has left)",
        "attack Eyot with 300 knights and 300 archers",
        "relocate my capital to Cote",
        "undermine the walls in Dell",
        "decimate 200 men in Dell",
        "take 100 gold off Bob",
        "withdraw my alliance offer to Bob",
        "trade embargo on Bob",
        "ally with Bob: you hold Fen and I take Eyot",
        "trade with Bob: iron; 300 men to Cote",
        "My host lays into Eyot",
        "hire a general dig a ditch in Dell",
        "levy 200 in Dell and butter up the greenskins",
        "Bob, send me 200 gold",
        "take 200 gold from Bob",
        "give Bob 100 iron",
        "recruit 500 elves in Dell",
        "recruit -100 men in Dell",
        "hire two generals in Dell",
        "spend 600g in Dell",
        "I have 500 men in Dell",
        "nice walls in Dell",
        "Bob's alliance is worthless",
        "if Bob attacks Dell, withdraw to Cote",
        "if attacked in Dell by a bigger army, withdraw to Cote",
    ],
)
def test_what_may_mean_something_else_is_refused(read, line):
    with pytest.raises(OrderError):
        read(line)


def test_all_of_a_lines_faults_come_at_once(game):
    said = game.refusal(Ann="recruit 100 men in Nowhere and attack Elsewhere from Dell")
    assert ('named "Nowhere"' in said, 'named "Elsewhere"' in said) == (True, True)


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("ally with Bob (GM: I mean to betray him)", ""),
        ("offer Bob an alliance (really: I will knife him)", ""),
        ("ally with Bob (I mean to betray him)", ""),
        ("ally with Bob: five turns [secretly: betray]", ': "five turns"'),
        ("Send an alliance request to Bob: five turns", ': "five turns"'),
    ],
)
def test_the_other_player_reads_only_an_offers_terms(game, line, terms):
    assert f"Ann offers you an alliance, with military access{terms}.\n" in game.turn(Ann=line).report("Bob")


def test_an_order_after_an_offers_terms_is_carried_out_unseen(game):
    game.turn(Ann="trade with Bob: wine, and recruit 500 men in Dell")
    assert game.men("Ann", "Dell") == 1500
    assert ('trade with you: "wine".' in game.report("Bob"), "500 men in Dell" in game.report("Bob")) == (
        True,
        False,
    )
