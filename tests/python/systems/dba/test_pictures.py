"""The SVG pictures, and the page that plays a battle."""

import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

import aleator

HOSTILE = "</script><img src=x onerror=\"document.title='hacked'\"> & $title é"
NAMES = {
    "attacker.name": HOSTILE,
    "attacker.commands.0.name": HOSTILE + "!",
    "attacker.commands.1.wait": None,
}


@pytest.fixture(scope="module")
def report():
    return aleator.replay("morlaix", seed=1, trial=0, set=NAMES)


def frames(report):
    return [event["elements"] for event in report.to_dict()["events"] if event["type"] == "frame"]


def places(frame):
    """In SVG's coordinates, where y runs down."""
    return [
        f"translate({(x0 + x1) / 2:g},{2400 - (y0 + y1) / 2:g})"
        for x0, y0, x1, y1 in (each["rect"] for each in frame)
    ]


def of_class(svg, name):
    return [node for node in ElementTree.fromstring(svg).iter() if name in node.get("class", "").split()]


@pytest.mark.parametrize("bound", [0, 20, -1])
def test_a_picture_shows_its_bounds_frame(report, bound):
    assert [node.get("transform") for node in of_class(report.to_svg(bound), "element")] == places(
        frames(report)[bound]
    )


def test_a_picture_shows_only_the_pits_that_have_been_revealed(report):
    data = report.to_dict()
    revealed = {id for event in data["events"] if event["type"] == "pit" for id in event["markers"]}
    assert not of_class(report.to_svg(), "real")
    assert len(of_class(report.to_svg(-1), "real")) == sum(data["markers"][id]["real"] for id in revealed) > 0


def test_names_stay_text_in_every_picture(report):
    for svg in (report.to_svg(), aleator.odds("morlaix", trials=50, seed=1, set=NAMES).to_svg()):
        assert HOSTILE in "".join(ElementTree.fromstring(svg).itertext())
        assert svg.isascii()


def test_the_heat_map_has_its_largest_disc_where_most_die():
    odds = aleator.odds("standard", trials=200, seed=1)
    deaths = odds.to_dict()["deaths"]
    x, y, _ = max(deaths["attacker"] + deaths["defender"], key=lambda square: square[2])
    discs = ElementTree.fromstring(odds.to_svg()).findall(".//{*}circle")
    largest = max(discs, key=lambda disc: float(disc.get("r")))
    assert (float(largest.get("cx")), float(largest.get("cy"))) == (x + 40, 1200 - y - 40)


def test_the_command_line_draws(cli):
    arguments = ["replay", "standard", "--seed", 1, "--trial", 2]
    same = aleator.replay("standard", seed=1, trial=2)
    assert cli.text(*arguments, "--format", "svg", "--bound", 3) == same.to_svg(3) + "\n"
    assert cli.text(*arguments, "--format", "html") == same.to_html() + "\n"
    assert f"use -1 to {same.rounds}" in cli.refusal(*arguments, "--format", "svg", "--bound", 999)
    assert "no table to draw" in cli.refusal("resolve", "ford", "--format", "html")


def test_the_page_plays_the_battle_offline(report, tmp_path):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("install Chromium to test the page in a browser")
    (tmp_path / "battle.html").write_text(report.to_html())

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "battle.html").as_uri())
        heading = page.locator("section.shown h2")
        expect(heading).to_have_text("Set-up")

        page.get_by_role("button", name="Next").click()
        expect(heading).to_have_text(f"Bound 1: {HOSTILE}")
        expect(page.locator("section.shown")).to_contain_text(f"rolls {report.to_dict()['events'][1]['die']}")
        page.get_by_role("button", name="Play").click()
        expect(page.get_by_role("slider")).not_to_have_value("1")

        page.get_by_role("slider").fill(str(report.rounds))
        shown = page.locator(".element:not(.gone)").evaluate_all(
            "all => all.map(each => each.getAttribute('transform'))"
        )
        assert shown == places(frames(report)[-1])
        expect(page.locator(".verdict")).to_be_visible()

        whole = page.locator("svg").get_attribute("viewBox")
        page.get_by_label("Close up").check()
        assert float(page.locator("svg").get_attribute("viewBox").split()[3]) < float(whole.split()[3])
        assert (page.title(), len(requests), errors) == (f"{HOSTILE} against English", 1, [])
