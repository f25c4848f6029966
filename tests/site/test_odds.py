"""The calculator."""

import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

import aleator
from aleator._web.odds import odds as desk_odds
from browsers import HOSTILE, copied, press
from helpers import DATA, SITE, battle

SPECIAL = battle(
    {
        "troops": [{"men": 900, "special": ["hatred", "poison", "killing-blow"]}],
        "characters": [{"rank": "leader"}],
    },
    {"troops": [{"race": "ogres", "gold": 700}, {"race": "goblins", "men": 300}], "defence": 2},
)
SCENARIOS = {
    **{name: name for name in ("ford", "lords", "alliance")},
    "special": SPECIAL,
    "opposed": SPECIAL | {"rules": {"combat": "opposed", "flee": "at once"}},
    "house rules": DATA / "format-1" / "ars.toml",
}


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def set_up(page, scenario):
    page.evaluate(
        "(it) => localStorage.setItem('scenario-1', JSON.stringify(it))", aleator.load(scenario).to_dict()
    )
    page.reload()


def run(page, trials, seed):
    page.get_by_text("Choose the trials").click()
    page.get_by_label("Seed").fill(str(seed))
    page.get_by_label("Trials").fill(str(trials))


def test_it_is_one_small_file():
    assert list(SITE.parent.iterdir()) == [SITE]
    assert SITE.stat().st_size < 3_000_000


@pytest.mark.parametrize("name", SCENARIOS)
def test_it_shows_what_the_desk_shows(page, name):
    set_up(page, SCENARIOS[name])
    native, panel = desk_odds(aleator.load(SCENARIOS[name]).to_dict()), region(page, "The odds")
    expect(panel.locator(".method")).to_have_text(native["method"])
    for outcome, chance in native["outcomes"].items():
        expect(panel.locator(f".chances .{outcome}")).to_contain_text(chance["text"] + chance["interval"])
    expect(panel).to_contain_text(native["length"])
    for side, army in native["sides"].items():
        chart = panel.locator(f"figure.{side}")
        expect(chart).to_contain_text(army["losses"])
        titles = chart.locator("[title]").evaluate_all("(bars) => bars.map((bar) => bar.title)")
        assert titles == [bar["text"] for bar in army["bars"]]
        deaths = [f"{each['name']} dies{each['interval']} {each['text']}" for each in army["deaths"]]
        assert chart.locator(".death").all_text_contents() == deaths


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_seed_gives_the_native_trials(page, name):
    """The bar of chances has each one unrounded, so a single trial that went otherwise would show."""
    trials, seed = 50_000, 2**63 - 5
    set_up(page, SCENARIOS[name])
    run(page, trials, seed)
    expect(region(page, "The odds")).to_contain_text(f"50,000 simulated battles, with seed {seed}")
    shares = page.locator(".split div").evaluate_all(
        "(all) => all.map((it) => [it.className, it.style.flexGrow])"
    )
    native = aleator.odds(SCENARIOS[name], trials=trials, seed=seed).outcomes
    assert {outcome: round(float(share) * trials / 1000) for outcome, share in shares} == {
        outcome: round(chance.p * trials) for outcome, chance in native.items() if chance.p > 0.001
    }


def test_a_battle_is_typed_and_shared_as_a_link(page):
    odds, attacker, defender = (region(page, name) for name in ("The odds", "Attacker", "Defender"))
    attacker.get_by_label("Army name").fill(HOSTILE)
    attacker.get_by_label("How many").fill(" 1,000")
    defender.get_by_role("combobox", name="Race").select_option("Orcs")
    defender.get_by_label("How many").fill("850")
    attacker.locator("summary").click()
    attacker.get_by_label("Special rules").fill("Hatred")
    expect(odds).to_contain_text(f"Win for {HOSTILE}67.0%")  # It is in ars-options-reference.json.
    press(page, "Share")
    link = copied(page, "Copy the link")
    assert re.fullmatch(r"[\w.-]+z", link.removeprefix(f"{SITE.as_uri()}#battle/"))
    expect(page.get_by_text("This link names a file on your own device")).to_be_visible()

    page.get_by_text("Examples").click()
    press(page, "Ford")
    expect(odds).to_contain_text("33.9%")
    page.goto(link[:-9])
    expect(page.get_by_role("alert")).to_contain_text("damaged or cut short")
    page.goto(link)
    expect(odds).to_contain_text(f"Win for {HOSTILE}67.0%")
    press(page, "Undo")
    expect(odds).to_contain_text("33.9%")


@pytest.mark.parametrize(
    ("army", "shown"),
    [
        ({"troops": [{"men": 2000}]}, "Opened the battle in the link"),
        ({"troops": [{"men": 2000}], "unbreakable": "yes"}, "cannot be opened: attacker.unbreakable"),
        ({"troops": [{"gold": 199.999}]}, "not in whole hundredths"),
    ],
)
def test_a_link_that_somebody_wrote_is_read_as_a_file_would_be(page, army, shown):
    scenario = battle() | {"attacker": army, "rules": {"races": {"orcs": {"price": None}}}}
    code = base64.b64encode(zlib.compress(json.dumps(scenario).encode()), b"-.").decode().rstrip("=")
    page.goto(f"{SITE.as_uri()}#battle/{code}z")
    expect(page.get_by_text(shown)).to_be_visible()


@pytest.mark.parametrize(
    ("label", "typed", "why"),
    [
        ("How many", "1.500", "can be read two ways"),
        ("How many", "2k", "is not a number"),
        ("How many", "5000000", "past the page's limit of 4,000"),
        ("How many", "1e15", "out of range"),
        ("Morale", "7.5", "not a whole number"),
        ("Army name", "W" * 201, "too long"),
        ("Special rules", "posion", '"posion" is not a known special rule'),
        ("Save", "9+", "out of range"),
    ],
)
def test_bad_input_is_refused_beside_its_field(page, label, typed, why):
    set_up(page, "ford")
    attacker = region(page, "Attacker")
    attacker.locator("summary").first.click()
    attacker.get_by_label(label).first.fill(typed)
    expect(attacker.get_by_role("alert")).to_contain_text(why)
    expect(page.locator("#figures")).to_be_empty()


@pytest.mark.parametrize(("trials", "seed", "why"), [("1e9", 1, "Trials: "), (100, -1, "Seed: ")])
def test_a_bad_run_is_refused(page, trials, seed, why):
    set_up(page, "ford")
    run(page, trials, seed)
    expect(region(page, "The odds")).to_contain_text(why)
