"""Lists as the book prints them, the ordinary game, and troop types of one's own."""

from collections import Counter

import pytest

import aleator
from helpers import refusal

LONGBOWS = {"Lb": {"like": "Bw", "v_foot": 4}}


def game(attackers, defenders="12 Sp", **rules):
    armies = {"attacker": {"list": attackers}, "defender": {"list": defenders}}
    return aleator.load({"system": "dba", **armies, "rules": {"preset": "dba", **rules}})


def replay(scenario, trial=0):
    return aleator.replay(scenario, seed=1, trial=trial).to_dict()


def army_of(report):
    own = (each for each in report["elements"] if each["side"] == "attacker")
    counts = Counter(each["label"] + "*" * each["general"] for each in own)
    return " ".join(f"{count}{name}" for name, count in sorted(counts.items()))


@pytest.mark.parametrize(
    ("typed", "army", "note"),
    [
        ("1xLCh (Gen), 3xLCh, 8x4Sp", "3Cv 1Cv* 8Sp", None),
        ("1xHCh (Gen), 3x4Lb, 2x2LCm, 6x4Aux", "6Ax 3Bw 1Kn* 2LH", None),
        ("1x3Cv (Gen), 11x3/4Wb", "1Cv* 11Wb", None),
        ("1x3Kn//4Bd (Gen), 11x4Sp", "1Kn* 11Sp", "dismounting"),
        ("1x3Cv (Gen), 7x4Sp, 4x4Bd or 2Ps", "4Bd 1Cv* 7Sp", "the first is taken"),
        ("3Kn (Gen), 11x4Sp", "1Kn* 11Sp", None),
        ("1*3 Cavalry (General), 11*4 Blades", "11Bd 1Cv*", None),
        ("1 x 3Cv (Gen), 11 x 4Bw (Levy)", "11Bw 1Cv*", "(Levy)"),
        ("1 x General (4Bd or Cv), 2 x cavalry (3Kn), 9 x hoplites (Sp)", "1Bd* 2Kn 9Sp", "first"),
        ("3x3Kn (inc. Gen)\n9 x 4Sp", "2Kn 1Kn* 9Sp", None),
        ("Lit (Gen), 9xMtd-4Lb, 2xSp or (1xCv + 1xEl)", "9Bw 2Sp 1WWg*", "war wagon"),
        ("Cv (Gen), 7x3Ax/5Hd, 2x(4Bw or Ps), 1xSp + 4Cb or 2xWWg", "7Ax 2Bw 1Cb 1Cv* 1Sp", "first"),
        ("1xGeneral (Cv), 3xKn, 8xSp", "1Cv* 3Kn 8Sp", None),
        ("(Gen) Cv, Kn (x3), 8x4Sp (or 3Ax)", "1Cv* 3Kn 8Sp", "first"),
        ("2 *Kn, Cv generals: 2, 8 Sp", "2Cv* 2Kn* 8Sp", "4 generals"),
        ("12x4Sp (Gen)", "12Sp*", "12 generals"),
        ("8 Sp, 2 Kn, 2 Ps", "1Kn 1Kn* 2Ps 8Sp", "dearest troops: Kn"),
        ("Cv (Gen), 10xSp", "1Cv* 10Sp", "11 elements"),
    ],
)
def test_a_list_as_it_is_printed(typed, army, note):
    scenario = game(typed)
    report = replay(aleator.load(scenario.to_dict()))
    assert army_of(report) == army
    assert (
        (note in str(aleator.odds(scenario, trials=2)))
        if note
        else "notes" not in report["sides"]["attacker"]
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4Bd, 8 Sp", "figures or elements"),
        ("3Cv generals, 9 Sp", "figures or elements"),
        ("1 2 Bd", "two numbers"),
        ("12 Bd (Superoir)", "not a grade"),
        ("12 Bd (Sup)", "not a grade"),
        ("4 Kn (+ Gen), 7 Sp", "two entries in one"),
        ("6xBd or Blods", "not a troop type"),
        ("100x(2xBd + 1xPs)", "past the limit"),
        ("(((((((Bd)))))))", "too long"),
    ],
)
def test_a_doubtful_list_is_refused(typed, cause):
    assert cause in refusal(game, typed)


def test_a_campaign_takes_no_options():
    assert "has options" in refusal(aleator.load("four-emperors").set, {"lists.militia": "9 Bd or Ax"})


def tried(typed, **options):
    found = aleator.best(game(typed), trials=20, seed=1, top=20, **options)
    return {army_of(replay(game(typed).set(row["set"]))) for row in found.rows}


def test_best_mixes_what_or_joins_and_swaps_a_stroke_or_a_group_whole():
    assert tried("Cv (Gen), 9xSp, 2xBd or Ps") == {"2Bd 1Cv* 9Sp", "1Bd 1Cv* 1Ps 9Sp", "1Cv* 2Ps 9Sp"}
    assert tried("Cv or El (Gen), 9xSp, 2xBd/Ps") == {
        "2Bd 1Cv* 9Sp",
        "1Cv* 2Ps 9Sp",
        "2Bd 1El* 9Sp",
        "1El* 2Ps 9Sp",
    }
    assert tried("Cv (Gen), 9xSp, 1xBd + 1xPs or (2xLH)") == {"1Bd 1Cv* 1Ps 9Sp", "1Cv* 2LH 9Sp"}


def test_points_limit_the_options():
    # The general is 28 and the spears 36, with 7 for each blade and 2 for each skirmisher.
    assert tried("Cv (Gen), 9xSp, 2xBd or Ps", points=70) == {"1Cv* 2Ps 9Sp"}
    assert "at least 68" in refusal(tried, "Cv (Gen), 9xSp, 2xBd or Ps", points=60)


def test_the_ordinary_game_ends_at_four_elements_or_a_general_with_no_morale_or_marches():
    for trial in range(25):
        report = replay("plataea", trial)
        assert (report["table"]["width"], report["table"]["depth"]) == (1200, 1200)
        assert not any(event["type"] == "status" or event.get("march") for event in report["events"])
        winner = report["sides"].pop(report["winner"])
        (loser,) = report["sides"].values()
        assert loser["losses"] > winner["losses"]
        assert loser["losses"] >= 4 or loser["commands"][0]["general_lost"]


def test_lists_move_to_their_presets_table_unless_it_was_chosen():
    large = game("12 Bd").set({"rules.preset": "lanmeur"})
    assert (large.table.width, large.set({"rules.preset": "DBA"}).table.width) == (3600, 1200)
    assert large.set({"table.width": 2000}).set({"rules.preset": "dba"}).table.width == 2000


@pytest.mark.parametrize(
    "typed", ["Cv (Gen), 1xCv, 10x4Bd", "LH (Gen), 2xLH, 3xCv, 6xSp", "Ps (Gen), 1xPs, 4xAx, 6xSp"]
)
def test_the_general_stands_in_the_middle_third(typed):
    def share_to_his_side(scenario, trial):
        report = replay(scenario, trial)
        lefts = {each["id"]: each["rect"][0] for each in report["events"][0]["elements"] if each["id"] < 12}
        general = next(lefts[each["id"]] for each in report["elements"] if each["general"])
        files = sorted(set(lefts.values()))
        return (min(files.index(general), files[::-1].index(general)) + 1) / len(files)

    assert all(share_to_his_side(game(typed), trial) > 1 / 3 for trial in range(10))
    assert share_to_his_side(game(typed).set({"engine": 3, "terrain": []}), 0) < 1 / 3


def test_an_unchanged_type_of_ones_own_plays_as_its_like():
    own = game("Knight (Gen), 3 Kn, 8 Xystons", troops={"Xyston": {"like": "pikes"}, "Pk": {"v_foot": 4}})
    usual = game("Knight (Gen), 3 Kn, 8 Pk", troops={"Pk": {"v_foot": 4}})
    ours, theirs = (aleator.trials(each, 50, seed=1) for each in (own, usual))
    assert ours.rename(columns={"attacker_lost_Xyston": "attacker_lost_Pk"}).equals(theirs)


def test_a_type_of_ones_own_has_its_own_factors_everywhere():
    scenario = game("Kn (Gen), 5 lb, 6 Bw", troops=LONGBOWS)
    assert (scenario.get("rules.troops.Lb.v_mounted"), scenario.get("rules.troops.Bw.v_foot")) == (4, 2)
    assert army_of(replay(scenario.set({"attacker.list.1.count": 4}))) == "6Bw 1Kn* 4Lb"
    losses = aleator.odds(scenario, trials=20, seed=1).to_dict()["sides"]["attacker"]["losses"]
    assert sum(each["mean"] for each in losses["by_type"].values()) == pytest.approx(losses["mean"])
    rules = {"rules.troops": LONGBOWS | {"Ph": {"like": "Pk"}}}
    assert aleator.combat("Pk", "Kn", first_behind="Ph", set=rules).to_dict()["first"]["modifiers"] == {
        "rear_support": 3
    }
    assert aleator.combat("Lb", "Sp", set=rules).to_dict()["first"]["factor"] == 4
    assert (
        aleator.combat("Kn", "Lb", charging=True, set=rules).outcomes
        == aleator.combat("Kn", "Bw", charging=True).outcomes
    )
    lined = aleator.load("standard").set(rules | {"attacker.commands.0.lines.0.elements": "Kn 2xLb(S)"})
    assert aleator.game(lined, seed=1).view()["elements"][1]["type"] == "Lb"


@pytest.mark.parametrize(
    ("troops", "cause"),
    [
        ({"Lb": {"v_foot": 3}}, 'like = "Bw"'),
        ({"Lb": {"like": "Bwo"}}, "rules.troops.Lb.like: "),
        ({"Kn": {"like": "Bw"}}, "built in"),
        ({"Long Bows": {"like": "Bw"}}, "one word"),
        ({"Lb": {"like": "Bw", "v_foot": 99}}, "rules.troops.Lb.v_foot: "),
        ({"Lb": {"like": "Bw"}, "lbs": {"like": "Bd"}}, "the same troop type"),
        ({f"T{letter}x": {"like": "Bw"} for letter in "abcdefghijklmnopq"}, "16"),
    ],
)
def test_a_bad_type_is_refused(troops, cause):
    assert cause in refusal(game, "12 Bd", troops=troops)
