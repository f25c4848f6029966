"""The manual's tables of keys are the core's."""

import re
from pathlib import Path

from aleator._systems.conquest import core

PAGE = (Path(__file__).parents[4] / "docs/rules/conquest.md").read_text("utf-8")
RULES = core.USUAL["rules"]


def rows_under(heading):
    lines = PAGE[PAGE.index(heading) :].split("\n\n")[0].splitlines()[2:]
    return [[re.findall(r"[\w.-]+", cell) for cell in line.split("|")[1:-1]] for line in lines]


def test_the_figures_and_their_defaults():
    rows = rows_under("| Key | Default | |\n|---|---|---|\n| `short_term_turns`")
    shown = {key: int(value) for keys, values, _ in rows for key, value in zip(keys, values, strict=True)}
    numbers = {
        key: RULES[key] for key in core.CampaignRulesTable.model_fields if isinstance(RULES.get(key), int)
    }
    assert shown == numbers | {f"actions.{key}": value for key, value in RULES["actions"].items()}


def test_the_works_and_the_kinds():
    works = rows_under("| Under `works`")
    assert {
        name: {"defence": int(worth), "cost": int(cost)} for (name,), (worth,), (cost,) in works
    } == RULES["works"]
    kinds = rows_under("| Under `kinds`")
    assert {
        name: {"defence": int(worth)} | dict.fromkeys(flags, True) for (name,), (worth,), flags in kinds
    } == RULES["kinds"]


def test_every_key_of_a_player_and_a_territory_is_listed():
    listed = {key for keys, _, _ in rows_under("| Key | Default | |") for key in keys}
    assert {*core.SeatTable.model_fields, *core.SiteTable.model_fields} - listed == {"capital"}
