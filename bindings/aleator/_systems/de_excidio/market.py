"""The pools that a faction may pick."""

from collections.abc import Mapping
from typing import Any

from aleator._errors import ScenarioError
from aleator._systems.common.market import Counts, SeatMarket, seat_for
from aleator._systems.de_excidio import core
from aleator._systems.de_excidio.units import table_list
from aleator._systems.market import Army, Shopping


class PoolMarket(SeatMarket):
    """A kit is a position in the faction's list."""

    currency = "FP"
    offer = "the rules allow"

    def __init__(
        self, stated: Mapping[str, Any], compiled: core.Compiled, wanted: Shopping, seat: str | None
    ) -> None:
        seat = seat_for(seat, wanted, "De Excidio")
        rules = stated["rules"]
        if rules["stand_in"] == "coin":
            raise ScenarioError('rules.stand_in: the coin ignores the armies; use "table"')
        own = next(each for each in stated["factions"] if each["name"] == seat)
        self._core, self._field, self._units, self._listed = (
            compiled,
            rules["field"],
            stated["units"],
            own["list"],
        )
        usual = compiled.fill(own["mix"], rules["pool"])
        super().__init__(
            [self._units[unit]["cost"] for unit in self._listed],
            rules["pool"],
            [usual[unit] for unit in self._listed],
            [self._fielded(each["mix"]) for each in stated["factions"] if each is not own],
            stated["table"],
        )

    def _fielded(self, mix: list[int]) -> str:
        return table_list(self._core, self._core.fill(mix, self._field))

    def is_legal(self, counts: Counts) -> bool:
        return True

    def table_list(self, counts: Counts) -> str:
        picked = dict(zip(self._listed, counts, strict=True))
        return self._fielded([picked.get(unit, 0) for unit in range(len(self._units))])

    def words(self, army: Army[int]) -> str:
        return ", ".join(f"{count} {self._units[self._listed[kit]]['name']}" for kit, count in army.troops)

    def changes(self, army: Army[int], side: str) -> dict[str, object]:
        """The units that it does without stay on its list, since that decides whom it may hire."""
        whole = Army(tuple(enumerate(self.counts(army))), ())
        return {f"peoples.{side}.army": self.words(whole)}
