import json
import shutil

import pytest

import aleator
from aleator import campaign
from helpers import DATA

AT_THE_GATES = {"characters.Galba.area": "Cisalpina"}
# Vindex and Vitellius mutiny at once, and become a king and a garrison general.
MUTINEER = "army 8 Ax(S); force march to Germania Superior via Belgica anyway"


def test_a_whole_season_is_played_from_one_set_of_orders(club):
    game = club()
    game.season(
        Galba="usurp; force march to Cisalpina; downgrade Bd", Vitellius="join Galba; move to Belgica"
    )
    assert game.last.turn == 1
    assert (game.area("Galba"), game.area("Vitellius")) == ("Cisalpina", "Belgica")
    assert [player["is_rebel"] for player in game.game["players"]] == [False, True, True, False, False]
    assert game.player("Galba")["army"]["lowered"] == [8, 0, 0]


def test_orders_can_come_one_at_a_time_and_early_ones_are_kept(club):
    game = club()
    game.send(Vindex="army 24 Bd(I), 16 Ax(S); pass", Vespasian="move to Syria")
    assert game.waiting == ("rebellion", "Galba")
    game.send(Galba="rebel")
    assert game.waiting == ("allegiance", "Vindex")
    game.send(Vindex="rebel", Vitellius="loyal")
    assert game.waiting == ("move", "Vindex")
    game.send(Vindex="hold", Galba="hold", Vitellius="pass")
    assert (game.waiting, game.area("Vespasian")) == (("move", "Nero"), "Syria")


def test_only_its_author_sees_a_standing_order(club):
    game = club()
    public = game.send(Vespasian="force march to Sicilia")
    reports = {name: str(campaign.report(game.folder, player=name)) for name in ("Vespasian", "Nero")}
    assert "force march to Sicilia" in reports["Vespasian"]
    assert "Sicilia" not in public
    assert "force march to Sicilia" not in reports["Nero"]


def test_an_order_that_events_overtake_stops_the_turn_unless_it_has_an_alternative(club):
    game = club()
    game.season(Vindex="move to Narbonensis", Galba="move to Narbonensis")
    assert game.waiting == ("move", "Galba")
    assert "Vindex is in Narbonensis" in str(campaign.report(game.folder, player="Galba"))
    assert "hold, or move to Lusitania" in game.refusal(Galba="move to Narbonensis")
    game.send(Galba="move to Narbonensis or Aquitania or hold")
    assert (game.last.turn, game.area("Galba")) == (1, "Aquitania")


def test_every_bad_order_is_refused_with_whose_why_and_what_would_work(club):
    cases = [
        ("Vindex", "army 8 Bd(O), 8 Ax(S)", "has no Bd(O); use Bd(I)"),
        ("Vindex", "move to Italia", 'write "force march to Italia via Narbonensis"'),
        ("Vindex", "force march to Cisalpina", 'add "via" and Germania Superior or Narbonensis'),
        ("Vindex", "reinforce Galba 25", "only the emperor"),
        (
            "Galba",
            "army 24 Bd(O), 20 Ax(S)",
            "costs 352 AP with its three generals, and the limit is 350; drop 2",
        ),
        ("Galba", "army 25 Bd(O)", "more than 3 legions; use at most 24"),
        ("Galba", "army 8 Bd(O), 4 Kn", "Romans have no Kn(O)"),
        ("Galba", "army 16 Irr Ax(S)", "are regular"),
        ("Galba", "move to Marbonensis", 'did you mean "Narbonensis"?'),
        ("Galba", "downgrade 4 Bd, 3 Ax", "numbers that make 8"),
        ("Galba", "downgrade 8 Cv", "only 4 Cv(O)"),
        ("Vitellius", "as emperor 16 Bd(O), 16 Bd(I)", "cannot have 16 Bd(O); use at most 8"),
        ("Vitellius", "garrison 24 Bd(O), 10 Ax(S)", "the limit is 300"),
        ("Vitellius", "withdraw to Britannia", "name Belgica or Germania Superior"),
        ("Vespasian", "force march to Italia", "not two areas from Judaea"),
        ("Vespasian", "dance", "this is not an order"),
        ("Nero", "usurp", "the emperor declares nothing"),
        ("Nero", "army 24 Bd(O)", "first 16 Bd must be Bd(I)"),
        ("Nero", "deputy Galba", "no raid this season"),
    ]
    orders = {whose: "\n".join(text for name, text, _ in cases if name == whose) for whose, _, _ in cases}
    refusal = club().refusal(**orders)
    assert refusal.startswith(f"{len(cases)} orders")
    for (whose, text, why), said in zip(cases, refusal.splitlines()[1:], strict=True):
        assert said.startswith(f"  {whose} ")
        assert text in said
        assert why in said


def test_late_and_wintry_orders_are_refused(club):
    game = club()
    assert "conflicts with" in game.refusal(Galba="hold; move to Baetica")
    assert 'end the order with "anyway"' in game.refusal(Galba="force march to Cisalpina; army 8 Bd(O)")
    game.season(Galba="usurp; hold")
    assert "closed in winter" in game.refusal(Galba="sail to Sardinia")
    assert "no forced marches in winter" in game.refusal(Galba="force march to Cisalpina")
    assert "lists are fixed" in game.refusal(Galba="army 8 Bd(O)")
    assert "your side is fixed until Galba" in game.refusal(Vindex="rebel")
    game.season(Vindex="loyal; hold", Galba="rebel; hold")
    assert game.last.turn == 2


@pytest.mark.parametrize(
    "order",
    [
        "Forced march to CISALPINA via narbonensis.",
        "- I will force-march through Narbonensis to Cisalpina",
        "force march Narbonensis, then Cisalp",
    ],
)
def test_a_forced_march_is_read_as_people_type_it(club, order):
    game = club()
    game.season(Galba=order)
    assert (game.area("Galba"), game.player("Galba")["army"]["morale"]) == ("Cisalpina", 4)


def test_an_entered_result_crowns_the_usurper_with_his_own_list(club):
    game = club(AT_THE_GATES)
    text = game.season(Galba="usurp; move to Rome; as emperor 16 Bd(I), 16 Ax(S)")
    assert "Galba invades with 3 Reg Cv(O) generals, 24 Reg Bd(O)" in text
    for typed, why in [
        ("Galba wins", '"major" if only the loser broke'),
        ("Vindex major", "no commander in this battle"),
        ("Galba minor 14-12", "share 25 points"),
        ("Galba minor 11-14", "put his first"),
    ]:
        assert why in game.refusal(gm=f"result Italia: {typed}")
    assert "no such battle" in game.refusal(gm="result Italia: Galba major; result Syria: Galba major")
    assert "Nero has lost Rome" in game.send(gm="result Italia: Galba won, minor victory 14 - 11")
    assert game.player("Galba")["army"]["list"][:4] == [0, 16, 0, 16]
    assert "Otho replaces Galba" in game.season()


def test_a_player_who_asks_is_asked_everything(club):
    game = club(AT_THE_GATES)
    game.season(Galba="ask me; usurp; move to Italia")
    game.send(gm="result Italia: minor victory for Nero")
    assert game.waiting == ("retreat", "Galba")
    assert "go to Cisalpina" in game.refusal(Galba="retreat to Sicilia")
    game.send(Galba="retreat to Cisalpina")
    assert game.waiting == ("downgrade", "Galba")
    game.send(Galba="downgrade 2 Bd(O), 2 auxilia and 4 Cv")
    assert game.player("Galba")["army"]["lowered"] == [2, 2, 4]


def test_a_standing_order_to_withdraw_rolls_the_die(club):
    game = club({"characters.Nero.area": "Narbonensis", "rules.withdraw_on": 1})
    game.season(
        Galba="usurp; move to Narbonensis", Nero="hold; if attacked, withdraw to Lugdunensis or Cisalpina"
    )
    assert (game.area("Nero"), game.player("Nero")["army"]["morale"]) == ("Cisalpina", 2)


def test_the_frontier_is_reinforced_and_results_come_in_any_order(club):
    game = club(AT_THE_GATES)
    game.season(Vindex=MUTINEER, Vitellius=MUTINEER)
    game.season(Vitellius="garrison 24 Bd(O)")
    assert "at most 25" in game.refusal(Nero="reinforce Vitellius with 4 Bd(O)")
    assert "send them to Vitellius" in game.refusal(Nero="reinforce Galba")
    assert "no army on the map" in game.refusal(Vindex="hold")
    text = game.season(Galba="usurp; move to Italia", Nero="hold; reinforce Vitellius with 25 AP")
    assert (
        "Nero defends with 3 Reg Cv(O) generals, 8 Reg Bd(O), 13 Reg Ax(S), 3 Reg Cv(O), 19 Reg Bd(I)."
        in text
    )
    assert "Vitellius defends with 3 Reg Cv(O) generals, 24 Reg Bd(O), 5 Reg Bd(I)." in text
    people = list(aleator.load("four-emperors").peoples)[game.game["raids"][0]["people"]]
    assert "score counts" in game.refusal(gm=f"result {people}: Romans major")
    game.send(gm=f"result {people}: Romans major 19-6")
    assert game.waiting == ("battle", "Galba")
    game.send(gm="result Italia: Nero major")
    assert (game.game["roman_score"], game.player("Vitellius")["as_general"]) == (
        1,
        {"games": 1, "points": 19},
    )


def test_the_computer_finishes_a_campaign_on_sealed_battles(club):
    game = club(AT_THE_GATES | {"rules.turns": 3})
    game.send(Vindex="hold", Galba="usurp; move to Italia", Nero="stand", auto=True, by_hand=False)
    result = game.folder / "turn-001" / "result"
    assert aleator.verify(result / "battles" / "battle-1.txt").to_dict()["commitment"]
    sides = json.loads((result / "gm-only" / "battle-1.json").read_text())["sides"].values()
    assert f"{max(side['score'] for side in sides)}-{min(side['score'] for side in sides)}." in str(game.last)
    while not game.last.finished:
        game.send(auto=True, by_hand=False)
    assert game.last.to_dict()["winners"]


def test_a_folder_of_format_1_can_be_played_on(tmp_path):
    folder = shutil.copytree(DATA / "format-1" / "four-emperors", tmp_path / "club")
    text = str(campaign.turn(folder, {"gm": "result Rome: Galba major 23-2"}))
    assert "Galba takes the throne." in text
    assert (folder / "turn-001.2" / "result" / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_player_who_thinks_again_does_not_usurp(club):
    game = club()
    game.send(Galba="rebel", Vitellius="usurp")
    game.send(Galba="loyal", Vitellius="pass")
    game.season()
    assert (game.last.turn, game.game["usurper"]) == (1, -1)


def test_a_pass_beside_an_allegiance_never_becomes_a_move(club):
    game = club()
    game.send(Vindex="usurp; hold", Galba="pass; join", Vitellius="loyal", Vespasian="loyal")
    assert game.waiting == ("move", "Galba")


def test_an_army_under_attack_is_told_that_it_cannot_march(club):
    game = club()
    game.send(
        Vindex="usurp; force march to Tarraconensis via Aquitania",
        Galba="loyal",
        Vitellius="hold",
        Vespasian="hold",
    )
    assert 'write "stand" or "withdraw"' in game.refusal(Galba="move to Baetica")
    game.send(Galba="move to Baetica; if attacked, stand", Nero="hold Rome")
    assert game.waiting == ("battle", "Vindex")


@pytest.mark.parametrize(
    ("order", "area"),
    [
        ("force march to Sicilia via Italia or Achaia", "Sicilia"),
        ("force march to Sicilia via Italia or move to Thracia", "Thracia"),
        ("move from Macedonia to Italia or force march to Asia via Achaia", "Asia"),
    ],
)
def test_an_alternative_may_be_another_way_or_another_kind_of_move(club, order, area):
    game = club({"characters.Galba.area": "Macedonia"})
    game.season(Galba=order)
    assert game.area("Galba") == area


def test_orders_may_share_a_line_and_no_part_is_dropped(club):
    game = club()
    assert "put it first" in game.refusal(Galba="downgrade Bd x4, Ax x4")
    assert "you are in Tarraconensis" in game.refusal(Galba="move from Baetica to Lusitania")
    game.season(
        Galba="downgrade Cv + Bd;usurp;force march to Cisalpina",
        Vitellius="declare for Galba;move to Gallia Belgica",
        Nero="as emperor 16 Bd(I), 24 Ax(S);hold",
    )
    assert game.player("Galba")["army"]["lowered"] == [4, 0, 4]
    assert (game.player("Vitellius")["is_rebel"], game.area("Vitellius")) == (True, "Belgica")
    assert game.player("Nero")["army"]["list"][:4] == [0, 24, 0, 16]


def test_reinforcements_can_be_called_off_and_a_battle_has_one_result(club):
    game = club(AT_THE_GATES)
    game.season(Vindex=MUTINEER, Vitellius=MUTINEER)
    game.season()
    assert "conflicts with" in game.refusal(Nero="reinforce all; no reinforcements")
    game.send(Nero="reinforce all")
    game.season(Galba="usurp; move to Italia", Nero="hold; no reinforcements")
    assert not any(game.player("Vitellius")["reinforcements"])
    assert "two results" in game.refusal(gm="result Italia: Galba major; result Rome: Nero major")
    assert "Galba takes the throne" in game.send(gm="result Rome: Galba major")


def test_a_garrison_leaves_room_on_the_table_for_reinforcements(club):
    game = club({"rules.border_points": 350})
    assert "use at most 100" in game.refusal(Galba="garrison 8 Ax(S), 112 Ps")


@pytest.mark.parametrize(("kind", "most"), [("Art", 4), ("Bw", 8), ("Ps", 8), ("LH", 6), ("Cv", 12)])
def test_a_list_has_a_maximum_of_each_type(club, kind, most):
    game = club()
    for order in ("army 8 Ax(S)", "garrison 8 Ax(S)", "as emperor 16 Bd(I), 8 Ax(S)"):
        assert f"{most + 1} {kind}; use at most {most}" in game.refusal(Galba=f"{order}, {most + 1} {kind}")
    game.send(Galba=f"army 8 Ax(S), {most} {kind}")
    assert sum(game.player("Galba")["army"]["list"]) == 8 + most


def test_the_maxima_are_data_and_never_bind_a_list_that_was_stored_without_them(club):
    guns = "8 Ax(S), 22 Art(O)"
    with pytest.raises(aleator.ScenarioError, match=r"lists\.garrison: the list has 22 Art; use at most 4"):
        club({"lists.garrison": guns})
    club({"maxima.Art": 22}).send(Galba=f"garrison {guns}")
    stored = club({"maxima": None, "lists.garrison": guns})
    assert "use at most 4" in stored.refusal(Galba=f"garrison {guns}")


def test_vindexs_blades_stay_inferior_when_he_is_emperor(club):
    game = club()
    assert "no Bd(O)" in game.refusal(Vindex="as emperor 8 Bd(O), 16 Bd(I), 8 Ax(S)")
    game.season(Vindex="usurp; force march to Italia via Narbonensis")
    game.send(gm="result Italia: Vindex major 25-0")
    ordinary, _, _, inferior, *_ = game.player("Vindex")["army"]["list"]
    assert (game.game["emperor"], ordinary, inferior) == (0, 0, 24)
