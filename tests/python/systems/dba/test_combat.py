"""`combat`, against published odds and throws counted by hand."""

import pytest

import aleator
from helpers import DATA, refusal


def in_36(*types, **options):
    outcomes = aleator.combat(*types, **options).outcomes
    return {name: round(36 * chance.p) for name, chance in outcomes.items() if chance.p}


def test_david_kuijts_odds_for_bows(cli):
    charge = cli.json("combat", "Kn", "Bw", "--charging")["outcomes"]
    assert list(charge) == [
        *("first_destroyed", "first_flees", "first_recoils", "none"),
        *("second_recoils", "second_flees", "second_destroyed"),
    ]
    assert [round(100 * charge[name]["p"]) for name in ("first_destroyed", "second_destroyed")] == [58, 28]
    shot = cli.json("combat", "bows", "knights", "--shooting")["outcomes"]
    assert [round(100 * shot[name]["p"]) for name in ("second_destroyed", "second_recoils")] == [11, 47]


def test_four_against_two_as_published():
    assert in_36("Sp", "Hd") == {"first_recoils": 6, "none": 4, "second_recoils": 17, "second_destroyed": 9}


def test_the_edition_decides_whether_knights_ride_down_blades():
    assert in_36("Kn", "Bd")["second_destroyed"] == 2
    assert in_36("Kn", "Bd", edition=2.2)["second_destroyed"] == 15


def test_only_an_exchange_can_hurt_the_shooter():
    assert "first_recoils" not in in_36("Cb", "Bw", shooting=True)
    assert in_36("Cb", "Bw", mutual=True)["first_recoils"] == 11


def test_every_modifier_has_a_flag(cli):
    flags = ["--first-general", "--first-uphill", "--first-behind", "Pk", "--first-overlaps", 2]
    flags += ["--second-bad-going", "--second-demoralized", "--second-dismounted"]
    fight = cli.json("combat", "Pk", "Bd", *flags)
    assert fight["first"]["modifiers"] == {"general": 1, "uphill": 1, "rear_support": 3, "overlap": -2}
    assert fight["second"]["modifiers"] == {"bad_going": -2, "dismounted": -1, "demoralized": -1}
    shot = cli.json("combat", "Art", "Kn", "--shooting", "--second-extra-shooters", 2)
    assert (shot["first"]["factor"], shot["second"]["modifiers"]) == (4, {"extra_shooters": -2})
    assert cli.json("combat", "Sp(F)", "Sp", "--second-moving")["first"]["doubled"] == pytest.approx(4 / 36)


def test_the_tables_are_data():
    spears = aleator.load(DATA / "format-1" / "dba.toml").rules.troops["Sp"]
    # 5 against 5: spears lose 15 throws, and none is a double.
    assert in_36("Sp", "Bd", set={"rules.troops.spears": spears})["first_flees"] == 15


def test_the_table_of_all_pairs(cli):
    frame = aleator.combat().to_frame().set_index(["first", "second"])
    assert len(frame) == 16 * 16
    assert frame.sum(axis=1).tolist() == pytest.approx([1] * 256)
    assert (
        frame.loc[("Kn", "Ax"), "second_destroyed"] == frame.loc[("Ax", "Kn"), "first_destroyed"] == 21 / 36
    )
    assert set(aleator.combat(shooting=True).to_frame()["first"]) == {"Bw", "Art"}
    assert "58/3" in cli.text("combat", "Kn")


@pytest.mark.parametrize(
    ("types", "options", "part"),
    [
        (("Knn", "Bw"), {}, 'did you mean "Kn"?'),
        (("Kn", "Bw"), {"shooting": True}, "Kn cannot shoot"),
        (("Bw", "Kn"), {"mutual": True}, "Kn cannot shoot"),
        (("Bw", "Kn"), {"shooting": True, "charging": True}, "charging: "),
        (
            ("Bw", "Kn"),
            {"shooting": True, "first_uphill": True},
            "first.uphill: it counts only in close combat",
        ),
        (("Bd", "Kn"), {"first_extra_shooters": 2}, "first.extra_shooters: it counts only"),
        (("Kn", "Bw"), {"first_overlaps": 4}, "use 0 to 3"),
        (("Kn", "Bw"), {"first_genral": True}, 'did you mean "general"?'),
        (("Kn", "Bw"), {"edition": "3.0"}, "use one of: 1.1, 2.2"),
        (("Kn", "Bw"), {"set": {"rules.troops.Kn.v_foot": -1}}, "rules.troops.Kn.v_foot: "),
    ],
)
def test_refusals(types, options, part):
    assert part in refusal(aleator.combat, *types, **options)
