"""Every result of the lab shows itself."""

import base64
import json
import pickle
import re
from xml.etree import ElementTree

import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import aleator
from browsers import chromium
from helpers import refusal

MEN = "attacker.troops.0.men"
QUICK = {"trials": 20, "seed": 1}
RESULTS = {
    "a curve": lambda: aleator.sweep("ford", {MEN: [2000, 1000]}, **QUICK),
    "categories": lambda: aleator.sweep("ford", {"attacker.name": ["$x^$", "_"]}),
    "three paths": lambda: aleator.sweep(
        "ford", {MEN: range(500, 2000, 50), "defender.defence": [0, 5], "duel": ["chance"]}
    ),
    "balance": lambda: aleator.balance("ford", MEN, 1000, 3000, target=0.5),
    "no balance": lambda: aleator.balance("ford", MEN, 100, 200),
    "compare": lambda: aleator.compare("ford", "lords", **QUICK),
    "sensitivity": lambda: aleator.sensitivity("standard", **QUICK),
    "races": lambda: aleator.matchups(**QUICK),
    "doctrines": lambda: aleator.matchups("standard", **QUICK),
    "measures": lambda: aleator.measures("standard", **QUICK),
    "scattered": lambda: aleator.sweep(
        "ford", [{MEN: 1000 + 130 * at, "defender.defence": 7 * at % 11} for at in range(12)]
    ),
    "tune": lambda: aleator.tune("ford", {MEN: (1000, 3000)}, "fair"),
    "report": lambda: aleator.report("ford"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_text_json_frame_plot_and_pickle(name):
    result = RESULTS[name]()
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
    assert not result.to_frame().empty
    axes = result.plot()
    axes.figure.canvas.draw()
    assert axes.has_data()
    assert axes.get_xlabel()
    assert axes.get_title()
    pyplot.close(axes.figure)


NAMED = {"attacker.name": "Reikland", "defender.name": "Karak"}


def test_a_plot_has_names_and_words_and_marks_the_even_contour():
    grid = aleator.sweep("ford", {MEN: range(1500, 3001, 250), "defender.defence": [0, 5, 10]}, set=NAMED)
    axes = grid.plot(Figure().add_subplot())
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Reikland: men", "Karak: defence")
    (contour,) = (each for each in axes.collections if hasattr(each, "levels"))
    even = aleator.balance("ford", MEN, 1500, 3000, set={"defender.defence": 0}).value
    assert min(contour.get_paths()[0].vertices[:, 0]) == pytest.approx(even, abs=60)

    (mesh,) = grid.plot(Figure().add_subplot(), "rounds").collections
    assert sorted(mesh.get_array().ravel()) == sorted(grid.to_frame().rounds)
    assert grid.plot(Figure().add_subplot(), "defender_losses", x=MEN).get_ylabel() == "Mean losses of Karak"
    assert 'did you mean "rounds"?' in refusal(grid.plot, column="round")


def test_the_plot_of_odds_shows_the_odds():
    odds = aleator.odds("ford", set=NAMED)
    axes = odds.plot(Figure().add_subplot())
    assert [bar.get_width() for bar in axes.patches] == [each.p for each in odds.outcomes.values()]
    assert [each.get_text() for each in axes.get_yticklabels()] == [
        "Win for Reikland",
        "Win for Karak",
        "Draw",
    ]


@pytest.mark.parametrize(
    "theme", [("light", "#fff", "#000"), ("dark", "#111", "#fff")], ids=lambda each: each[0]
)
def test_cards_take_the_pages_colours_and_keep_names_as_text(theme):
    scheme, paper, ink = theme
    ford = aleator.load("ford").set({"attacker.name": "<img src=x onerror=alert(1)>"})
    results = [
        ford,
        aleator.odds(ford),
        aleator.resolve(ford, seed=1),
        aleator.sensitivity(ford),
        aleator.sweep(ford, {MEN: [1000, 2000]}),
    ]
    with chromium() as browser:
        page = browser.new_page(color_scheme=scheme, viewport={"width": 420, "height": 800})
        cards = "".join(each._repr_html_() for each in results)
        page.set_content(f'<body style="background: {paper}; color: {ink}">{cards}')
        assert page.locator(".al-answer").count() == len(results)
        assert page.locator(".al-answer", has_text="<img src=x").count() >= 4
        assert page.locator("table").count() >= 4
        assert page.evaluate("[...document.images].every(each => each.naturalWidth > 0)")
        colours = page.evaluate(
            "[...document.querySelectorAll('body, p, td, th')].map(each => getComputedStyle(each).color)"
        )
        assert len(set(colours)) == 1
        assert page.evaluate("document.documentElement.scrollWidth") == 420


def test_a_report_is_one_page_in_which_names_stay_text(cli, tmp_path):
    name = "<script>alert(1)</script>"
    cli.text(
        "report",
        "standard",
        "--out",
        tmp_path / "page.html",
        "--trials",
        50,
        "--set",
        f"attacker.name={name}",
    )
    page = (tmp_path / "page.html").read_text()
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)" in page
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert all(source.startswith("data:") for source in sources)
    pictures = [
        ElementTree.fromstring(base64.b64decode(source.split(",")[1]))
        for source in sources
        if "svg" in source[:20]
    ]
    assert len(pictures) == 5  # They are three histograms, the deaths and the set-up.
    assert "How far does that rest on play" in page
    assert ".html" in cli.refusal("report", "ford", "--out", tmp_path / "page.pdf")


def test_the_even_line_runs_between_choices_and_never_through_one():
    vary = {"attacker.troops.0.men": [1500, 2000, 2500], "defender.troops.0.race": ["goblins", "ogres"]}
    axes = aleator.sweep("ford", vary, trials=2000, seed=1).plot()
    (line,) = axes.collections[-1].get_paths()
    assert line.vertices[:, 1] == pytest.approx(0.5, abs=0.002)
