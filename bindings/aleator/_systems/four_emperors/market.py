"""The lists that a seat may choose."""

from collections.abc import Mapping
from typing import Any

from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._scenario.values import choose
from aleator._systems.common.market import Counts, SeatMarket, seat_for
from aleator._systems.four_emperors import core
from aleator._systems.four_emperors.lists import spelt, spelt_for_table
from aleator._systems.market import Army, Shopping


class ListMarket(SeatMarket):
    """It sells a seat's own army, or with `buy="garrison"` the list of every garrison."""

    currency = "AP"

    def __init__(
        self, stated: Mapping[str, Any], compiled: core.Compiled, wanted: Shopping, seat: str | None
    ) -> None:
        seat = seat_for(seat, wanted, "The Four Emperors", "buy")
        if stated["rules"]["battles"] == "coin":
            raise ScenarioError('rules.battles: the coin ignores the armies; use "table"')
        with blamed_on("buy"), core_refusals():
            is_garrison = choose(wanted.get("buy", "army"), ("army", "garrison")) == "garrison"
        own = next(each for each in stated["characters"] if each["name"] == seat)
        others = [core.table_list(each["list"]) for each in stated["characters"] if each is not own]
        self._match, self._generals = compiled.resume(compiled.opening()), compiled.generals_price()
        self._station: core.Station = "garrison" if is_garrison else own["station"]
        self.offer = "the rules allow all garrisons, for" if is_garrison else "the rules allow"
        self._path = "lists.garrison" if is_garrison else f"characters.{seat}.army"
        super().__init__(
            compiled.prices(),
            stated["rules"]["border_points" if is_garrison else "army_points"] - self._generals,
            stated["garrison_list"] if is_garrison else own["list"],
            [spelt_for_table(army) for army in (compiled.hosts() if is_garrison else others)],
            stated["table"],
        )

    def is_legal(self, counts: Counts) -> bool:
        return not self._match.list_fault(self._station, list(counts))

    def table_list(self, counts: Counts) -> str:
        return spelt_for_table(core.table_list(list(counts)))

    def cost(self, army: Army[int]) -> int:
        return super().cost(army) + 100 * self._generals

    def words(self, army: Army[int]) -> str:
        return spelt(self.counts(army))

    def changes(self, army: Army[int], side: str) -> dict[str, object]:
        return {self._path: self.words(army)}
