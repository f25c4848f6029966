"""A map from a spreadsheet, the GM's own picture, and the map that we draw."""

import io
import math
from itertools import combinations

import pytest
from PIL import Image

import aleator
from aleator._render.maps import bordering
from helpers import DATA, refusal

SHEET = DATA / "errantry.csv"


def sites(sheet):
    return {site["name"]: site for site in aleator.campaign.map(sheet).to_dict()["territories"]}


def test_a_sheet_becomes_a_scenario_with_north_up_and_a_player_at_each_capital(cli, tmp_path):
    made = cli.json("campaign", "map", SHEET, "--out", tmp_path / "war.toml")
    scenario = aleator.load(tmp_path / "war.toml")
    assert [each["capital"] for each in made["players"]] == [
        "Couronne",
        "Karak Ziflin",
        "Mousillon",
        "Massif Orcal",
    ]
    bastonne = {"kind": "large-city", "income": 450, "garrison": 500, "at": [450, -430]}
    assert scenario.get("territories.Bastonne").items() >= bastonne.items()
    assert "already exists" in cli.refusal("campaign", "map", SHEET, "--out", tmp_path / "war.toml")
    assert aleator.campaign.map(SHEET).plot().get_title() == "World Conquest: the start"


def test_each_border_is_given_once_and_a_name_may_hold_a_comma():
    found = sites(b'Region;Neighbours;Sea\nAsh;"beck, Cote, Upper";\nBeck;-;Dell\n"Cote, Upper";;\nDell;;\n')
    assert {name: (site["borders"], site["crossings"]) for name, site in found.items()} == {
        "Ash": (["Beck", "Cote, Upper"], []),
        "Beck": (["Ash"], ["Dell"]),
        "Cote, Upper": (["Ash"], []),
        "Dell": ([], ["Beck"]),
    }


def test_owners_become_players():
    sheet = b"Territory,Type,Borders,Owner,Race,Men\nAsh,,Beck,ann,Dwarves,\nBeck,Capital,Cote,Ann,,700\n"
    sheet += b"Cote,,Dell,Neutral\nDell,,,Bob\n"
    ann, bob = aleator.campaign.map(sheet).scenario.players
    assert (ann.capital, ann.territories, ann.race, ann.men) == ("Beck", ("Ash",), "dwarfs", 700)
    assert (bob.name, bob.capital) == ("Bob", "Dell")


def test_every_bad_cell_is_named_at_once():
    why = refusal(
        aleator.campaign.map,
        b"Territory,Type,Income,Borders\nAshford,Citty,9,Beck\nBeck,,lots,Ashfrod\nbeck,,,\n",
    )
    for words in (
        'row 2, column B "Type"',
        'row 3, column C "Income"',
        'did you mean "Ashford"',
        "also in row 3",
    ):
        assert words in why


def test_a_campaign_keeps_the_gms_picture(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (900, 760), (0, 200, 0)).save("ours.png")
    (tmp_path / "rules").mkdir()
    cli.text("campaign", "map", SHEET, "--picture", "ours.png", "--out", "rules/war.toml")
    aleator.campaign.new("rules/war.toml", "war")
    (tmp_path / "ours.png").unlink()
    aleator.campaign.turn("war", auto=True)
    with Image.open("war/turn-001/result/map.png") as drawn:
        red, green, *_ = drawn.getpixel((drawn.width - 30, drawn.height // 2))
    assert red < 10 < 190 < green


def test_a_picture_must_be_whole_and_hold_every_territory(tmp_path):
    Image.new("RGB", (500, 500)).save(small := tmp_path / "small.png")
    assert '"The Marches" has no place on the picture' in refusal(aleator.campaign.map, SHEET, picture=small)
    Image.effect_noise((900, 900), 50).save(packed := io.BytesIO(), "PNG")
    small.write_bytes(packed.getvalue()[:5000])
    assert "not a whole picture" in refusal(aleator.campaign.map, SHEET, picture=small)


@pytest.mark.parametrize("source", [SHEET, "conquest"])
def test_drawn_territories_touch_if_and_only_if_they_have_a_border(source):
    scenario = aleator.load(source) if source == "conquest" else aleator.campaign.map(source).scenario
    found = scenario._compiled().setting()["territories"]
    borders = [(at, other) for at, site in enumerate(found) for other in site["borders"] if at < other]
    places = [site["at"] for site in found]
    reach = 0.56 * sorted(math.dist(places[one], places[other]) for one, other in borders)[len(borders) // 2]
    shapes = bordering(places, borders, reach)
    pairs = combinations(range(len(found)), 2)
    assert [(a, b) for a, b in pairs if shapes[a].distance(shapes[b]) < reach / 10] == borders
