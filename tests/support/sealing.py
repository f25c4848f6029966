"""Sealed battles whose secret, and so whose dice, are the same in every run."""

from functools import cache
from unittest import mock

import aleator
from aleator._sealed.seal import Seal
from aleator._sealed.secret import Secret
from aleator._systems.sheets import Battle
from helpers import battle

PHRASES = ["For the Emperor's sake!", 'Waaagh — "now"']
SKIRMISH = battle(
    {
        "name": "Bögenhafen",
        "troops": [{"men": 200}],
        "characters": [{"rank": "general", "name": "Count Otto"}],
    },
    {"name": "Grom's boys", "troops": [{"race": "orcs", "men": 300}], "characters": [{"rank": "general"}]},
)
CLASH = {
    "system": "dba",
    "max_bounds": 8,
    "pits": [{"real": 1, "markers": [[1120, 1100], [1200, 1100]]}],
    "attacker": {
        "commands": [{"doctrine": "charge", "lines": [{"elements": "Kn Kn* Kn", "at": [1200, 900]}]}]
    },
    "defender": {
        "commands": [{"doctrine": "hold", "lines": [{"elements": "Bw Bd* Bw", "at": [1200, 1400]}]}]
    },
}


def _fixed_secret():
    return mock.patch("secrets.token_hex", return_value="5e" * 32)


def sealed(scenario, **options):
    with _fixed_secret():
        return aleator.seal(scenario, **options)


def rows_of(scenarios):
    return [
        Battle(row, f"Battle of row {row}", aleator.load(scenario)) for row, scenario in scenarios.items()
    ]


def sealed_sheet(rows):
    with _fixed_secret():
        return Seal(Secret.draw("sheet", rows))


def fought(scenario, phrases=PHRASES):
    return aleator.resolve(scenario, secret=sealed(scenario), phrases=phrases)


@cache
def report_of(system):
    return fought({"ars": SKIRMISH, "dba": CLASH}[system])
