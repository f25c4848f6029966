"""Every result of the lab shows itself."""

import base64
import json
import pickle
import re
from xml.etree import ElementTree

import pytest
from matplotlib import pyplot

import aleator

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
    assert len(pictures) == 3
    assert ".html" in cli.refusal("report", "ford", "--out", tmp_path / "page.pdf")
