"""`verify` compares old posts word for word, so within one engine no word may change."""

import hashlib

import pytest

import aleator
from aleator._posts.pasted import folded
from aleator._posts.wording import text_boxes
from aleator._render.report import luck_lines, seal_lines
from aleator._runs.reports import on_seeded_dice
from aleator._sealed.claim import engines
from helpers import DATA, battle
from sealing import CLASH, SKIRMISH

FROZEN = {
    ("ars", 1): "6f6b6a93a747a25e",
    ("dba", 2): "12bd1b4d988542ea",
    ("dba", 3): "b6546b805ba7328a",
    ("dba", 4): "66c7222bc3ccab4f",
    ("britannia-battle", 1): "1e2b62d49a619886",
    "notes": "754028b26343e7c2",
}
MEND = (
    "The words of posts have changed, so verify would call honest old posts false. Put them back, or raise the"
    " system's engine (each system's, for the notes). Record a digest only for a new engine."
)

FEW = {"troops": [{"men": 50}]}
UNDEAD = {"troops": [{"men": 2000, "unbreakable": True}]}
NO_RETINUES = {rank: {"retinue": 0} for rank in ("team-leader", "leader", "council", "general")}
BATTLES = {
    "ars": [
        DATA / "format-1" / "ars.toml",
        SKIRMISH | {"duel": "agreed", "rules": {"ranks": NO_RETINUES}},
        SKIRMISH | {"duel": "champions"},
        battle(FEW, FEW),
        battle(UNDEAD, {"defence": 3}, rules={"max_rounds": 1}),
    ],
    "dba": [DATA / "format-1" / "dba.toml", DATA / "format-1" / "dba-lists.toml", CLASH | {"max_bounds": 30}],
    "britannia-battle": [DATA / "format-1" / "britannia-battle.toml"],
}


def digest(lines):
    return hashlib.sha256(folded(lines).encode()).hexdigest()[:16]


def test_every_engine_has_its_words():
    assert set(engines().items()) <= FROZEN.keys(), MEND


@pytest.mark.parametrize(("system", "engine"), [key for key in FROZEN if key != "notes"])
def test_a_battle_is_told_in_its_engines_words(system, engine):
    reports = [
        on_seeded_dice(scenario.set({"engine": engine}), seed, with_luck=False, threads=1)
        for scenario in map(aleator.load, BATTLES[system])
        for seed in range(4 if system == "dba" else 20)
    ]
    lines = [
        line for report in reports for box in text_boxes(report._data, report._view) for line in box.lines
    ]
    assert digest(lines) == FROZEN[system, engine], MEND


def test_luck_and_seals_are_told_in_the_same_words():
    report, lines = aleator.resolve("ford", seed=1), []
    data = report.to_dict()
    data["luck"]["losses"] = {side: {"mean": 1, "fewer": 0.001, "more": 0.999} for side in data["sides"]}
    for chance in (0, 0.0001, 0.049, 0.05, 0.249, 0.25, 0.499, 0.5, 0.9999, 1):
        data["luck"]["outcome"]["p"] = chance
        lines += luck_lines(data, report._view)
        data["luck"]["odds"] = {"method": "simulate", "trials": 5000}
    for kind, phrases in [("battle", []), ("sheet", ["a"]), ("turn", ["a", "b"])]:
        lines += seal_lines(
            {"kind": kind, "phrases": phrases, "commitment": "c", "release": "r", "number": 2}
        )
    assert digest(lines) == FROZEN["notes"], MEND
