"""The searching player, games by steps, and the engines before this one."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import aleator
from helpers import DATA, refusal

QUICK = {"play": "search", "effort": 0.05}


def events(report, kind):
    return [event for event in report.to_dict()["events"] if event["type"] == kind]


def test_search_beats_an_equal_army_that_advances():
    lines = aleator.load("standard").to_dict()["defender"]["commands"][0]["lines"]
    mirror = {"terrain": [], "attacker.commands.0.lines": [lines[0] | {"at": [800, 240]}]}
    found = aleator.odds("standard", set=mirror, play={"defender": "search"}, trials=60, seed=1)
    assert found.outcomes["defender"].low > 0.6


def test_a_searched_trial_depends_only_on_its_seed_and_number():
    scenario = aleator.load("standard").set(QUICK)
    rows = aleator.trials(scenario, 6, seed=4, threads=1)
    assert rows.equals(aleator.trials(scenario, 6, seed=4, threads=3))
    report = aleator.replay(scenario, seed=4, trial=5)
    assert (report.winner, report.rounds) == (rows.winner[5], rows.rounds[5])
    assert report.at(-1).report().to_dict()["events"] == report.to_dict()["events"]
    with ThreadPoolExecutor(2) as pool:
        shared = aleator.odds(scenario, trials=6, seed=4, executor=pool)
    assert shared.outcomes["attacker"].p == (rows.winner == "attacker").mean()


def test_a_searched_battle_is_sealed_and_verified():
    scenario = aleator.load("standard").set({"play.attacker": "search", "effort": 0.01, "max_bounds": 12})
    seal = aleator.seal(scenario)
    report = aleator.resolve(scenario, secret=seal, phrases=["Onward"])
    assert "searching at effort 0.01" in report.to_bbcode()
    assert aleator.verify(report.to_bbcode(), commitment=seal.commitment)
    assert report.at(-1).winner == report.winner
    assert "play" in refusal(aleator.resolve, scenario, secret=seal, play="script")


def test_search_is_free_of_its_doctrines_but_obeys_a_wait():
    def moves(**changes):
        changes |= {"play.attacker": "search", "effort": 0.05, "max_bounds": 14}
        return events(aleator.replay("morlaix", seed=1, trial=0, set=changes), "move")

    usual = moves(objective=None)
    assert usual == moves(objective=None, **{"attacker.commands.0.doctrine": "hold"})
    assert "Third battle" not in {move["command"] for move in usual}


def test_search_escapes_when_a_draw_is_all_that_it_can_get():
    """Once the lone horde's command is destroyed, leaving the table draws. Staying would lose the objective."""
    scenario = {
        "system": "dba",
        "max_bounds": 40,
        "objective": [0, 0, 2400, 400],
        "attacker": {
            "commands": [
                {"doctrine": "charge", "lines": [{"elements": "Hd*", "at": [1200, 2000]}]},
                {"doctrine": "hold", "lines": [{"elements": "6xBd Bd* 6xBd", "at": [1200, 300]}]},
            ]
        },
        "defender": {
            "escape": [0, 2200, 2400, 2400],
            "commands": [{"lines": [{"elements": "Bd Bd* Bd", "at": [1200, 2100]}]}],
        },
    }
    found = aleator.odds(scenario, play={"defender": "search"}, trials=20, seed=1).to_dict()
    assert found["endings"]["escape"]["p"] >= found["outcomes"]["draw"]["p"] > 0.7


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"play": "serch"}, 'play: "serch"'),
        ({"play.Otto": "search"}, "play.Otto: unknown key"),
        ({"effort": 0}, "effort: 0 is out of range"),
        ({"effort.defender": "lots"}, "effort.defender: "),
        ({"engine": 1}, "engine: 1 is not one that this release plays; use one of: 2, 3"),
    ],
)
def test_bad_players_are_refused(changes, why):
    assert refusal(aleator.load("standard").set, changes).startswith(why)


def test_the_new_keys_stay_out_of_a_commitment_at_their_defaults():
    standard = aleator.load("standard")
    usual = standard.set(
        {"play": "search", "play.attacker": "script", "play.defender": "Script", "effort": "1", "engine": 4}
    )
    assert usual.to_dict() == standard.to_dict()
    assert standard.set({"play": "search", "play.defender": "script"}).to_dict()["play"] == {
        "attacker": "search",
        "defender": "script",
    }


def test_no_line_marches_through_a_wood_but_under_the_old_engine():
    def widest_in_the_wood(**changes):
        report = aleator.replay(DATA / "dba" / "woods.toml", seed=1, trial=0, set=changes)
        arrived = any(
            each["rect"][1] > 1300 for each in events(report, "frame")[-1]["elements"] if each["id"] < 8
        )
        moves = [move["elements"] for move in events(report, "move") if move["manoeuvre"] == "ahead"]
        widths = [
            len({each["from"]["rect"][0] for each in move})
            for move in moves
            if move[0]["from"]["rect"][3] < 1300
        ]
        return max(widths), arrived or bool(events(report, "combat"))

    assert widest_in_the_wood() == (1, True)
    assert (
        widest_in_the_wood(engine=2)
        == widest_in_the_wood(**{"rules.groups_in_bad_going": "any"})
        == (8, True)
    )


def test_a_typed_move_is_played_and_an_illegal_one_says_why():
    game = aleator.game("standard", seed=1)
    assert "further than they can move" in refusal(game.apply, "move 2 to 520,1000 facing north")
    assert "moving command" in refusal(game.apply, "move 12 about")
    pips = game.view()["pips"]
    game.apply("Move 0-9  ahead 70")
    view = game.view()
    assert (view["pips"], view["elements"][2]["place"]["rect"][3]) == (pips - 1, 240 + 70)


def test_the_french_see_no_pit_and_their_odds_do_not_rest_on_which_are_real():
    games = [aleator.game("morlaix", seed=1, set={"pits.0.real": real}) for real in ([0, 1, 2], [13, 14, 15])]
    assert games[0].view() == games[1].view()
    assert games[0].view("defender") != games[1].view("defender")
    assert (
        aleator.odds(games[0], trials=50, seed=1).outcomes
        == aleator.odds(games[1], trials=50, seed=1).outcomes
    )


def test_scripted_odds_say_so_and_searched_odds_do_not():
    assert "aleator robustness" in repr(aleator.odds("standard", trials=2))
    assert "aleator robustness" not in repr(aleator.odds("standard", trials=2, **QUICK))


def test_robustness_tries_play_set_up_and_rulings_and_each_row_can_be_repeated():
    scenario = aleator.load("standard").set({"effort": 0.01})
    found = aleator.robustness(scenario, trials=10, seed=1)
    data = found.to_dict()
    assert re.match(
        r"The attacker's chance is \d+% as scripted; \d+% to \d+% by play; \d+% when both sides search",
        repr(found),
    )
    rows = {row["change"]: row for row in data["rows"]}
    assert {
        "Romans: flank",
        "Carthaginians: search",
        "Romans: 40 paces left",
        'rules.edition = "2.2"',
    } <= rows.keys()
    assert rows["Carthaginians: 40 paces forward"]["set"] == {"defender.commands.0.lines.0.at": [800, 920]}
    for row in rows.values():
        assert (
            aleator.odds(scenario, set=row["set"], trials=10, seed=1).to_dict()["outcomes"] == row["outcomes"]
        )
    shares = [row["outcomes"]["attacker"]["p"] for row in rows.values()]
    assert data["range"]["attacker"] == {"low": min(shares), "high": max(shares)}


def test_the_page_tells_each_bound_in_plain_words_and_can_show_the_chances():
    report = aleator.replay("standard", seed=1, trial=0, set={"attacker.name": "<Rome>"})
    page = report.to_html(curve=10)
    assert 'id="curve"' in page
    assert 'id="curve"' not in report.to_html()
    assert "<Rome>" not in page
    assert page.count("To win:") == report.rounds + 1
    assert re.search(r"Lost to .+: .*(swordsmen|spearmen|skirmishers|cavalry|warriors)", page)
    assert (
        f"{'&lt;Rome&gt;' if report.winner == 'attacker' else 'Carthaginians'} 100%"
        in page.rpartition("To win:")[2]
    )
