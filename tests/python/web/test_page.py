"""The page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import aleator
from browsers import HOSTILE, copied, go_to, press, upload
from helpers import DATA, battle


def army(page, side):
    return page.get_by_role("region", name=side, exact=True)


def saved(page, tmp_path):
    page.get_by_text("Save", exact=True).first.click()
    with page.expect_download() as download:
        press(page, "As TOML")
    download.value.save_as(tmp_path / "saved.toml")
    return aleator.load(tmp_path / "saved.toml")


def test_special_rules_and_the_dice_rule_are_chosen_in_the_form(page, tmp_path):
    odds, attacker, defender = (army(page, name) for name in ("The odds", "Attacker", "Defender"))
    attacker.get_by_label("How many").fill("1000")
    defender.get_by_role("combobox", name="Race").select_option("Orcs")
    defender.get_by_label("How many").fill("850")
    attacker.locator("summary").click()
    attacker.get_by_label("Add a special rule").select_option("Hatred")
    expect(odds).to_contain_text("Win for Attacker67.0%")  # It is in ars-options-reference.json.
    attacker.get_by_label("Special rules").fill("hatred, posion")
    expect(attacker).to_contain_text('did you mean "poison"?')
    attacker.get_by_label("Special rules").fill("hatred, poison")
    page.get_by_label("Dice rule").select_option("opposed")
    page.get_by_label("An army flees").select_option("at once")
    expect(attacker.locator("summary")).to_contain_text("hatred, poison")
    expect(odds).to_contain_text("switches off reroll of hatred")
    kept = saved(page, tmp_path)
    assert kept.attacker.troops[0].special == ("hatred", "poison")
    assert (kept.rules.combat, kept.rules.flee) == ("opposed", "at once")


def test_an_evening_from_an_empty_form_to_a_verified_report(page):
    odds, attacker, defender = (army(page, name) for name in ("The odds", "Attacker", "Defender"))
    expect(odds).to_contain_text("Say how many men")
    attacker.get_by_label("Army name").fill("Reikland")
    attacker.get_by_label("How many").fill("2,000")
    defender.get_by_role("combobox", name="Race").select_option("Dwarfs")
    defender.get_by_label("How many").fill("1500")
    defender.get_by_label("Defence").fill("3")
    expect(odds).to_contain_text("Win for Reikland33.9%")  # The ford, in ars-reference.json.
    expect(odds).to_contain_text("Solved exactly")
    expect(odds.get_by_role("img")).to_have_count(2)

    press(attacker, "Add a character")
    attacker.get_by_role("group", name="Character 1").get_by_label("Name").fill("Count Otto")
    expect(odds).to_contain_text("Count Otto dies")
    press(page, "Make it fair")
    expect(page.get_by_text("comes nearest to even odds")).to_be_visible()
    men = int(attacker.get_by_label("How many").input_value())
    fair = aleator.load("ford").set(
        {"attacker.troops.0.men": men, "attacker.characters": [{"rank": "leader"}]}
    )
    chances = aleator.odds(fair).outcomes
    assert chances["attacker"].p == pytest.approx(chances["defender"].p, abs=0.07)

    page.get_by_label("A note").fill("Turn 4")
    press(page, "Seal this battle")
    commitment = copied(page, "Copy the commitment")
    page.get_by_label("Phrases").fill("For the Lady\n\nGrudges")
    page.reload()
    press(page, "Resolve the battle")
    post = copied(page, "Copy the report")
    assert aleator.verify(post, commitment=commitment).phrases == ["For the Lady", "Grudges"]
    assert f"of {men + 200:,} men survive" in post

    press(page.get_by_role("group", name="Where the report will go"), "Discord")
    messages = page.get_by_label("Text of message").evaluate_all("all => all.map(each => each.value)")
    assert copied(page, "Copy message 2 of") == messages[1]
    go_to(page, "Verify")
    page.get_by_label("The commitment that").fill(commitment)
    for report, verdict in [
        ("\n".join(messages), "✓ Verified"),
        (
            post.replace("Count Otto:", "Count Ugly:"),
            re.compile("✗ Failed.*first difference.*Count Ugly"),
        ),
    ]:
        page.get_by_label("The report, pasted").fill(report)
        expect(page.locator("#verdict")).to_be_empty()
        press(page, "Verify")
        expect(page.locator("#verdict")).to_contain_text(verdict)
    page.get_by_label("The report, pasted").fill(post)
    page.get_by_label("Your own phrase").fill("For the lady")
    press(page, "Verify")
    expect(page.locator("#verdict")).to_contain_text('"For the lady" is not among')


def test_the_keyboard_alone_is_enough(page, desk):
    def tab_to(target, keys):
        control = target.element_handle()
        for _ in range(60):
            if control.evaluate("each => each === document.activeElement"):
                assert control.evaluate("each => getComputedStyle(each).outlineStyle") == "solid"
                return page.keyboard.type(keys)
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {target}")

    tab_to(army(page, "Attacker").get_by_role("combobox", name="Race"), "Orc")
    tab_to(army(page, "Attacker").get_by_label("How many"), "500")
    tab_to(army(page, "Attacker").get_by_role("button", name="Add a character"), "\n")
    expect(page.get_by_role("combobox", name="Rank")).to_be_focused()
    tab_to(page.get_by_label("A note"), "By keys\n")
    expect(army(page, "Defender").get_by_label("How many")).to_be_focused()  # It was left blank.
    page.keyboard.type("600\n")
    tab_to(page.get_by_role("button", name="Seal this battle"), "\n")
    expect(page.get_by_role("heading", name="By keys")).to_be_focused()
    tab_to(page.get_by_label("Phrases"), "Waaagh")
    tab_to(page.get_by_role("button", name="Resolve the battle"), " ")
    expect(page.locator(".result")).to_contain_text("of 700 men survive")

    tab_to(page.get_by_role("button", name="Delete", exact=True), "\n")
    page.keyboard.press("Escape")
    expect(page.locator("[data-part=forget]")).not_to_have_attribute("aria-busy", "true")
    assert len(list(desk.folder.iterdir())) == 2
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("button", name="Delete it"), "\n")
    expect(page.get_by_text("Nothing is sealed yet")).to_be_visible()
    assert not list(desk.folder.iterdir())


def test_hostile_names_stay_text_and_fit_a_phone(page):
    def check(text):
        expect(page.locator("[data-view]:visible")).to_contain_text(text)
        assert page.evaluate("[document.documentElement.scrollWidth, document.images.length]") == [360, 1]

    page.set_viewport_size({"width": 360, "height": 740})
    named = {"name": HOSTILE, "characters": [{"rank": "leader", "name": HOSTILE}]}
    upload(page, "Open a file", battle(named, named, rules={"races": {HOSTILE: {"like": "orcs"}}}), HOSTILE)
    page.locator(".unit summary").first.click()
    check(f"{HOSTILE} dies")
    expect(page.locator("#glance")).to_be_in_viewport()
    page.get_by_label("A note").fill(HOSTILE)
    press(page, "Seal this battle")
    page.get_by_label("Phrases").fill(HOSTILE)
    press(page, "Resolve the battle")
    check(f"{HOSTILE}: ")
    post = page.get_by_label("Text of the report").input_value()
    go_to(page, "Verify")
    page.get_by_label("The report, pasted").fill(post)
    press(page, "Verify")
    check(f'Phrase: "{HOSTILE}"')


def test_an_error_stands_beside_its_field_until_it_is_mended(page):
    upload(page, "Open a file", battle({"troops": [{"men": 500}, {"men": 100}]}))
    men = army(page, "Attacker").get_by_label("How many").nth(1)
    men.fill("10")
    expect(men).to_have_accessible_description(re.compile("10 men are too few"))
    expect(men).to_have_attribute("aria-invalid", "true")
    expect(army(page, "The odds")).not_to_contain_text("%")
    men.fill("100")
    expect(page.locator("[aria-invalid], .error")).to_have_count(0)

    upload(page, "Open a file", {"system": "conquest"})
    expect(page.get_by_role("alert")).to_contain_text("only ARS and DBA")
    expect(men).to_have_value("100")


def test_a_late_answer_is_dropped(page):
    held = []
    page.route("**/ask/odds", lambda route: held.append(route), times=1)
    with page.expect_request("**/ask/odds"):
        upload(page, "Open a file", battle({"name": "Early"}))
    with page.expect_event("requestfailed"):
        army(page, "Attacker").get_by_label("Army name").fill("Late")
    expect(army(page, "The odds")).to_contain_text("Win for Late")
    held[0].continue_()


def test_a_files_other_keys_survive_the_form(page, tmp_path):
    original = DATA / "format-1" / "ars.toml"
    upload(page, "Open a file", original.read_bytes())
    expect(page.get_by_text("House rules")).to_be_visible()
    army(page, "Defender").get_by_label("Defence").fill("9")
    press(page, "New")
    press(page, "Undo")
    page.reload()
    assert saved(page, tmp_path) == aleator.load(original).set({"defender.defence": 9})


def test_a_dba_example_plays_in_a_sandbox(page):
    go_to(page, "Watch")
    expect(page.get_by_role("button", name="Ford")).to_have_count(0)
    press(page, "Standard")
    frame = page.frame_locator("iframe")
    expect(frame.locator("section.shown h2")).to_have_text("Set-up")
    press(frame, "Next")
    expect(frame.locator("section.shown h2")).to_contain_text("Bound 1")
    assert page.frames[1].evaluate("origin") == "null"


def test_a_rosters_units_join_the_pick_lists_and_a_gap_is_asked_for(page, tmp_path):
    upload(page, "Open a file", battle())
    upload(
        page, "Add a roster", b"Name;WS;S;T;W;I;A\nPikemen;4;3;3;1;3;1\nIron Guard;5;4;4;1;2;1", "units.csv"
    )
    attacker = army(page, "Attacker")
    race = attacker.get_by_role("combobox", name="Race")
    race.select_option(label="Pikemen")
    race.press("ArrowDown")
    save = attacker.get_by_role("textbox", name="Save")
    expect(save).to_have_accessible_description(re.compile("The roster gives no usable value"))
    save.fill("4+")
    expect(attacker).to_contain_text("WS5 S4 T4 W1 I2 A1 save\u00a04+")
    assert list(saved(page, tmp_path).rules.races) == ["iron-guard"]


def test_reports_link_to_the_page_that_the_gm_names(page, desk):
    name = desk.ask("seal", scenario=battle(), note="")["name"]
    desk.ask("resolve", name=name, row=0, phrases=["Onward"], again=False)
    go_to(page, "Sealed")
    address = page.get_by_label("The address of the page")
    address.fill("example.org")
    press(page, "Keep the address")
    expect(page.get_by_role("alert")).to_contain_text("is not a plain web address")
    address.fill("https://example.org/aleator")
    press(page, "Keep the address")
    expect(page.get_by_label("Text of the report")).to_have_value(
        re.compile(r"example.org/aleator#verify\[/url\]$")
    )
    page.reload()
    expect(address).to_have_value("https://example.org/aleator")
