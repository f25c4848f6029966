"""Alliances, trade, teams, and every way to win."""

import pytest


def test_an_alliance_needs_a_request_and_an_answer_and_opens_the_border(front):
    game = front()
    assert "no offer" in game.refusal(Bob="accept Ann")
    assert "on my terms" in game.turn(Ann="ally with Bob: on my terms").report("Bob")
    assert "not open" in game.refusal(Ann="move from Dell to Eyot")
    assert (
        game.turn(Bob="accept Ann's alliance").turn(Ann="move 300 from Dell to Eyot").men("Ann", "Eyot")
        == 300
    )
    assert "friend's" in game.refusal(Ann="attack Eyot from Dell")


def test_an_alliance_may_withhold_military_access(front):
    game = front().turn(Ann="ally with Bob without access").turn(Bob="accept Ann")
    assert "not open" in game.refusal(Bob="move from Eyot to Dell")


def test_a_guest_helps_in_the_defence(war):
    game = war([{"territories": ["Beck"]}, {"capital": "Dell"}, {}]).turn(
        Ann="ally with Cy\nmove from Ash to Beck", Cy="ally with Ann"
    )
    game.turn(["defender"], Ann="move 600 from Beck to Cote", Bob="attack Cote")
    assert [troops["men"] for troops in game.battles[0]["defender"]["troops"]] == [1000, 600]


@pytest.mark.parametrize(
    ("order", "news"), [("break ties with Bob", "breaks ties"), ("betray Bob", "betrays")]
)
def test_ties_are_broken_before_attacks_and_guests_go_home(front, order, news):
    game = front().turn(Ann="ally with Bob", Bob="ally with Ann").turn(Bob="move 300 from Eyot to Dell")
    game.turn(["draw"], Ann=f"attack Eyot\n{order}")
    assert (game.battles[0]["defender"]["troops"][0]["men"], game.men("Bob", "Dell")) == (1000, 0)
    assert f"Ann {news}" in game.report()


def test_the_gm_values_a_trade_and_war_ends_it(front):
    game = front().turn(Ann="trade with Bob: wool", gm="trade Ann and Bob: 150 and 100")
    assert game.gold("Ann") == 0
    game.turn(Bob="trade with Ann", gm="trade Ann and Bob: 150 and 100").turn()
    assert (game.gold("Ann"), game.gold("Bob")) == (300, 200)
    assert game.turn(["draw"], Ann="attack Eyot").gold("Ann") == 300


def test_gifts_and_fees(front):
    game = front({"gold": 350}).turn(Ann="give 100 gold to Bob\npay Bob 100 gold a turn").turn().turn()
    assert (game.gold("Ann"), game.gold("Bob")) == (0, 350)


def test_all_capitals_and_60_percent_win(front):
    assert front(rules={}).turn(["attacker"], Ann="attack Eyot").winners == ["Ann"]  # 5 of 8.
    assert (
        front({"territories": ["Beck", "Cote"]}, rules={}).turn(["attacker"], Ann="attack Eyot").winners == []
    )
    game = front(rules={}).turn(["attacker"], Ann="attack Eyot", Bob="capital at Holt")
    assert game.winners == []


def test_a_lost_capital_cannot_be_moved(front):
    game = front({"territories": []}).turn(["attacker"], Ann="attack Eyot")
    assert "lost his capital" in game.refusal(Bob="capital at Holt")


def test_the_resistance_plays_on_until_every_territory_falls(war):
    players = [
        {"capital": "Eyot", "territories": ["Ash", "Beck", "Cote", "Dell"]},
        {"capital": "Fen", "territories": ["Garth", "Holt"]},
    ]
    game = war(players).turn(["attacker"], Ann="attack Fen")
    assert game.winners == ["Ann"]
    assert game.turn(gm="resistance").turn(["attacker"], Ann="attack Garth").winners == []
    assert (game.turn(["attacker"], Ann="attack Holt").winners, game.state["game"]["victory"]) == (
        ["Ann"],
        "everything",
    )


def test_world_peace_needs_all_to_be_allies_and_all_to_agree(front):
    game = front().turn(Ann="peace", Bob="peace")
    assert game.winners == []
    assert game.turn(Ann="ally with Bob\npeace", Bob="ally with Ann").winners == []
    assert game.turn(Ann="peace", Bob="declare world peace").winners == ["Ann", "Bob"]


def test_a_player_with_no_territory_is_out_and_the_last_one_left_wins(war):
    game = war([{"capital": "Beck"}, {"capital": "Dell"}, {}]).turn(["attacker"], Ann="attack Cote")
    assert "out of the game" in game.refusal(Cy="other: haunt")
    assert game.turn(["attacker"], Ann="attack Dell").winners == ["Ann"]


@pytest.fixture
def teams(war):
    """Ann leads Cy, and Bob leads Di."""

    def make(**towns):
        west = [
            {"team": "West", "capital": "Beck", "territories": ["Ash"]},
            {"team": "West", "capital": "Cote", "territories": ["Dell", "Eyot"], "gold": 1000},
        ]
        return war(
            [
                west[0] | {"gold": 1000},
                {"team": "East", "capital": "Fen"},
                west[1],
                {"team": "East", "capital": "Holt"},
            ],
            **towns,
        )

    return make


def test_team_leaders_and_councils_have_their_own_ranks_and_free_passage(teams):
    game = teams()
    assert (game.men("Ann", "Beck"), game.men("Cy", "Cote")) == (800 + 400, 800 + 200)
    for start, end in (("Beck", "Cote"), ("Cote", "Dell"), ("Dell", "Eyot")):
        game.turn(
            Ann=f"move from {start} to {end}", Cy=f"move from {start} to {end}" if start != "Beck" else "pass"
        )
    game.turn(["draw"], Ann="attack Fen", Cy="attack Fen")
    assert [each["rank"] for each in game.battles[0]["attacker"]["characters"]] == ["team-leader", "council"]


def test_half_of_each_income_is_pooled_for_the_leader_to_grant(teams):
    game = teams(Ash={"income": 100}, Dell={"income": 300}).turn()
    assert (game.gold("Ann"), game.gold("Cy")) == (1050, 1150)
    assert "only the team's living leader" in game.refusal(Cy="grant 100 to Cy")
    assert "pool has 200 gold" in game.refusal(Ann="grant 201 to Cy")
    assert game.turn(Ann="grant 200 gold to Cy").gold("Cy") == 1500


def test_the_leader_assigns_territories_and_sees_them_all(teams):
    game = teams().turn(Ann="assign Dell to Ann")
    assert game.owner("Dell") == "Ann"
    assert ("The realm of Cy" in game.report("Ann"), "The realm of Ann" in game.report("Cy")) == (True, False)


def test_a_dead_leader_is_followed_by_an_elected_council_member(war):
    game = war(
        [
            {"team": "West", "gold": 1000},
            {"team": "East"},
            {"team": "West", "territories": ["Dell"]},
            {"team": "West"},
        ]
    )
    assert "no election" in game.refusal(Cy="elect Di")
    game.turn(gm="kill Lord Ann").turn(Ann="new council member\nelect Di", Di="vote for Di", Cy="elect Cy")
    assert (game.leads("Ann"), game.gold("Ann"), game.men("Ann", "Ash")) == ("Di", 0, 1200 + 200)


def test_an_exile_gets_one_territory_and_others_may_follow_him(teams):
    game = teams().turn(dice=[7, 6], Ann="exile Cy to Eyot", gm="loyalty Cy 7+")
    assert [game.owner(town) for town in ("Cote", "Dell", "Eyot")] == ["Cy", "Ann", "Cy"]
    assert game.leads("Cy") == "Cy"
    game = teams().turn(Ann="exile Cy to Eyot")
    assert ([game.owner(town) for town in ("Cote", "Dell")], game.men("Cy", "Eyot")) == (["Ann", "Ann"], 1000)


def test_a_council_member_overthrows_his_leader_by_taking_the_capital(teams):
    assert "friend's" in teams().refusal(Cy="attack Beck")
    game = teams().turn(["defender"], Cy="rebel\nattack Beck")
    assert (game.leads("Ann"), game.leads("Cy")) == ("Ann", "Cy")
    assert game.turn(["attacker"], Cy="attack Beck").leads("Ann") == "Cy"


def test_teams_ally_and_win_as_one(teams):
    game = teams().turn(Cy="ally with East", Di="ally with West")
    assert "allied with Bob and Di" in game.report()
    game = teams().turn(Cy="move from Cote to Dell").turn(Cy="move from Dell to Eyot")
    assert game.turn(["attacker"], Cy="attack Fen").winners == ["Ann", "Cy"]


def test_a_backstab_can_start_from_the_victims_land(front):
    game = front().turn(Ann="ally with Bob", Bob="ally with Ann").turn(Ann="move from Dell to Eyot")
    assert game.turn(Ann="betray Bob\nattack Fen from Eyot").owner("Fen") == "Ann"


def test_ending_trade_leaves_an_alliance(front):
    game = front(rules={"trade_value": 10}).turn(
        Ann="ally with Bob; trade with Bob", Bob="ally with Ann; trade with Ann"
    )
    assert game.turn(Ann="cancel trade with Bob").gold("Ann") == 10
    assert "allied with Bob" in game.report()


def test_a_leader_is_not_told_of_his_councils_plots(teams):
    report = teams().turn(Bob="pay Cy 77 gold a turn", gm="mission Cy for 3 turns: poison Ann").report("Ann")
    assert ("poison" in report, "77" in report) == (False, False)


def test_a_new_capital_cannot_be_assigned_away(teams):
    assert teams().turn(Ann="assign Dell to Ann", Cy="capital at Dell").owner("Dell") == "Cy"
