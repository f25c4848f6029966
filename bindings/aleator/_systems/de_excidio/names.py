"""Words for a setting's numbers."""

from collections.abc import Iterable, Sequence
from typing import get_args

from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.chart import COLUMN, label
from aleator._systems.de_excidio.shapes import Setting

UNLIMITED = 10**9
NOWHERE = 0
NOBODY = -1
NEAR = 6
"""A close-up reaches this many hexes from its army."""

_PHASES = get_args(core.Phase)
_USED_IN = dict.fromkeys(("march", "cipher", "key", "start", "pool"), "marches")
_USED_IN |= {"retreat": "retreats", "hire": "results", "fall": "withdrawals"}


class Cast:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.factions = [seat["name"] for seat in setting["seats"]]
        self.structures = setting["map"]["structures"]
        self.armies = [
            f"{self.factions[army['faction']]} {number}" + (f" ({army['name']})" if army["name"] else "")
            for number, army in enumerate(setting["armies"], 1)
        ]
        self._names_at = {structure["hex"]: structure["name"] for structure in self.structures}

    def faction_of(self, army: int) -> int:
        return self.setting["armies"][army]["faction"]

    def armies_of(self, seat: int | None) -> list[int]:
        """The administrator, who has no seat, speaks for all."""
        return [army for army in range(len(self.armies)) if seat in (None, self.faction_of(army))]

    def place(self, hex: int) -> str:
        return f"{label(hex)} ({self._names_at[hex]})" if hex in self._names_at else label(hex)

    def structure(self, at: int) -> str:
        structure = self.structures[at]
        return f"{structure['name']} ({structure['kind'].replace('_', ' ')})"

    def landscape(self, hex: int) -> str:
        column, row = divmod(hex, COLUMN)
        letter = self.setting["map"]["terrain"][row - 1][column - 1]
        return core.LANDSCAPES[core.TERRAIN_LETTERS.index(letter)]

    def worth(self, units: Sequence[int]) -> int:
        return sum(count * unit["fp"] for count, unit in zip(units, self.setting["units"], strict=True))

    def spelt(self, units: Sequence[int]) -> str:
        counts = zip(units, self.setting["units"], strict=True)
        return ", ".join(f"{count} {unit['name']}" for count, unit in counts if count) or "nothing"

    def priced(self, units: Iterable[int]) -> str:
        return (
            ", ".join("{name} ({fp})".format_map(self.setting["units"][unit]) for unit in units) or "nothing"
        )

    def for_hire(self, seat: int) -> list[int]:
        return [
            unit for unit in self.setting["mercenaries"] if unit not in self.setting["seats"][seat]["list"]
        ]


def pairing(engagement: core.Engagement) -> str:
    """How orders name it."""
    return "{} v {}".format(*(army + 1 for army in engagement["armies"]))


def example(engagement: core.Engagement) -> str:
    """A line that would enter its result."""
    return f"result {pairing(engagement)}: {engagement['armies'][0] + 1} won, 15% 45%"


def phase_past(key: str, phase: str) -> str | None:
    """The phase that uses this kind of order, if the round has left it behind."""
    used_in = _USED_IN.get(key.split()[0], phase)
    return used_in if _PHASES.index(used_in) < _PHASES.index(phase) else None
