"""Campaigns on the page, in a real browser."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import aleator
from browsers import HOSTILE, copied, go_to, press, upload
from helpers import DATA

SHEET = b"""Territory,Type,Income,Garrison,Borders
Aldham,Capital,500,,"Brook, Crag"
Brook,Village,100,100,Dunwall
Crag,Outpost,50,,Dunwall
Dunwall,Capital,500,,
"""


def picture():
    Image.new("RGB", (800, 400), "tan").save(packed := io.BytesIO(), "PNG")
    return packed.getvalue()


def message(page, name):
    return page.get_by_role("region", name=name, exact=True)


def send(page, messages):
    press(page, "Orders:")
    for name, text in messages.items():
        message(page, name).get_by_role("textbox").fill(text)


def play(page, label):
    press(page, "Play the turn")
    expect(page.locator("#turn-notes")).to_contain_text(f"{label} is played")


def report(page, reader, noun="report"):
    page.get_by_role("group", name="For whom").get_by_role("button", name=reader, exact=True).click()
    return copied(page, f"Copy the {noun}")


def start(page, example):
    go_to(page, "Campaigns")
    page.locator(f"[data-campaign={example}]").click()
    press(page, "Start the campaign")
    expect(page.get_by_role("img", name="The map: the start")).to_be_visible()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_three_turns_from_a_spreadsheet_and_a_picture_to_copied_reports(page, desk):
    go_to(page, "Campaigns")
    upload(page, "From a spreadsheet", SHEET, "map.csv")
    page.get_by_label("The campaign's name").fill("Two Towers")
    for number, name in enumerate(["Ann", "Bob"], 1):
        page.get_by_role("group", name=f"Player {number}").get_by_label("Name").fill(name)
    upload(page, "Choose a picture", picture(), "map.png")
    expect(page.locator("#placed")).to_have_text("0 of 4 are placed. Next: Aldham.")
    press(page, "Start the campaign")
    expect(page.get_by_role("alert")).to_contain_text('"Aldham" has no place on the picture')
    canvas = page.locator("#backdrop")
    size = canvas.bounding_box()
    for across, down in [(0.1, 0.5), (0.5, 0.2), (0.5, 0.8)]:
        canvas.click(position={"x": across * size["width"], "y": down * size["height"]})
    for key in [*["ArrowRight"] * 16, "Enter"]:
        canvas.press(key)
    press(page, "Start the campaign")
    expect(page.get_by_role("img", name="The map: the start")).to_be_visible()
    form = report(page, "Ann")
    assert "Brook  village  neutral  from Aldham" in form

    filled = form[form.index("# Copy this form") :].replace(
        "Land attack 1:", "Land attack 1: Brok with 900 men"
    )
    send(page, {"Ann": filled, "Bob": "Hi GM!\nI send spies to search the crypts\ngive Ann 600g"})
    press(message(page, "Ann"), "Brook with 900 men")
    expect(message(page, "Ann")).to_contain_text("attack Brook from Aldham with 900 men")
    expect(message(page, "Bob").get_by_role("listitem")).to_contain_text(
        ["skipped", "other:", "give 600 gold to Ann"]
    )
    press(page, "Preview")
    expect(page.get_by_label("The preview")).to_contain_text("Bob pays Ann 600 gold.")
    expect(page.get_by_role("img", name="A preview")).to_be_visible()
    commitment = aleator.campaign.report(folder := desk.folder / "two-towers-1").to_dict()["commitment"]
    play(page, "Turn 1")
    assert "Bob pays you 600 gold." in report(page, "Ann")
    battle = report(page, "Ann", "battle")
    assert "{Result}" in battle
    assert aleator.verify(battle, commitment=commitment).ok

    page.reload()
    requests = page.get_by_role("region", name="Awaiting your ruling")
    expect(requests).to_contain_text("search the crypts")
    press(requests, "Answer")
    page.keyboard.type("They hold only bones.")
    page.keyboard.press("Enter")
    expect(requests).to_be_hidden()
    page.get_by_text("Change a rule").click()
    page.get_by_label("Rule", exact=False).filter(has_text="upkeep").select_option("rules.upkeep")
    page.get_by_label("New value", exact=True).fill("10")
    press(page, "Change it")
    play(page, "Turn 2")
    assert "from 15 to 10" in report(page, "Everyone")
    assert "only bones" in report(page, "Bob")

    page.set_viewport_size({"width": 360, "height": 740})
    send(page, {"Ann": "pass", "Bob": "attack Crag with 100 men"})
    page.get_by_label("Make a ruling").select_option(label="Men")
    ruling = page.get_by_role("form", name="Men")
    ruling.get_by_label("Player").select_option("the neutrals")
    ruling.get_by_label("Territory").select_option("Crag")
    ruling.get_by_role("textbox").fill("50")
    press(ruling, "Add it")
    page.get_by_label("on a real table").check()
    result = page.get_by_role("form", name="The result of the battle of Crag")
    result.get_by_label("Men lost by Bob").fill("10")
    result.get_by_label("Men lost by the neutrals").fill("50")
    assert fits(page)
    press(result, "Add it")
    play(page, "Turn 3")
    assert "Won by Bob (entered by the GM)" in report(page, "Everyone")
    assert fits(page)

    press(page, "Undo")
    press(page, "Take it back")
    expect(message(page, "Bob").get_by_role("textbox")).to_have_value("attack Crag with 100 men")
    play(page, "Turn 3")
    assert (aleator.verify(folder).status, aleator.campaign.report(folder).turn) == ("verified", 3)
    places = [site["at"] for site in aleator.campaign.report(folder)._scene.setting["territories"]]
    assert places == [pytest.approx(at, abs=3) for at in [(80, -200), (400, -80), (400, -320), (720, -200)]]


@pytest.mark.parametrize(
    ("game", "player", "line", "read_as", "news"),
    [
        (
            "britannia",
            "Purple",
            "4 legions sail from the Channel to Kent",
            "move 4 from English Channel to Kent",
            "Kent",
        ),
        ("four-emperors", "Galba", "We head over to Baetica", "move to Baetica", "Baetica"),
        ("de-excidio", "Welsh", "Army 5 goes north twice", "5: move 12 12", "3340"),
    ],
)
def test_a_turn_of_each_other_game(page, game, player, line, read_as, news):
    start(page, game)
    send(page, {player: line})
    expect(message(page, player).get_by_role("listitem")).to_contain_text(read_as)
    page.get_by_label("The computer plays").check()
    play(page, "Turn 1")
    assert news in report(page, player)
    expect(page.locator("#share").get_by_role("img")).to_have_count(2 if game == "de-excidio" else 0)


def test_a_players_words_stay_text_and_are_kept_as_they_are_typed(page, desk):
    go_to(page, "Campaigns")
    upload(page, "From a scenario file", (DATA / "format-1" / "conquest.toml").read_bytes())
    page.get_by_label("The campaign's name").fill(HOSTILE)
    press(page, "Start the campaign")
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    send(page, {"Ann": f"\n{HOSTILE} 5"})
    expect(message(page, "Ann").get_by_role("listitem")).to_contain_text(re.compile("onerror.*refused"))
    page.reload()
    expect(message(page, "Ann").get_by_role("textbox")).to_have_value(f"\n{HOSTILE} 5")
    press(page, "Play the turn")
    expect(message(page, "Ann").get_by_role("textbox")).to_be_focused()
    press(message(page, "Ann"), "Leave it out")
    expect(message(page, "Ann").get_by_role("listitem")).to_have_count(0)
    assert page.locator("main img").count() == 0


def test_the_gm_adds_a_defence_and_a_player_builds_it(page):
    start(page, "conquest")
    send(page, {"Otto": "build moat in Aldermark"})
    page.get_by_text("Change a rule").click()
    for label, value in {"A defence of your own": "moat", "Its defence": "3", "Its cost": "400"}.items():
        page.get_by_label(label).fill(value)
    page.get_by_role("button", name="Add it").click()
    expect(page.locator("#readiness")).to_contain_text("Every line is understood")
    play(page, "Turn 1")
    assert "moat" in report(page, "Otto")
