"""The exact odds of one DBA fight, or of every pair of troop types."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from aleator._render.text import bar, percent, table
from aleator._result_classes import Chance, Result
from aleator._systems.dba import core
from aleator._systems.dba.fights import PLACES, fights
from aleator._systems.dba.shapes import Fighter, Fights
from aleator._systems.dba.story import working
from aleator._systems.dba.troops import with_grade

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_KINDS = {"close_combat": "fights", "shooting": "shoots at", "exchange": "exchanges shots with"}
_WORDS = {"destroyed": "is destroyed", "flees": "flees", "recoils": "recoils"}


def combat(
    first: str | None = None,
    second: str | None = None,
    *,
    charging: bool = False,
    shooting: bool = False,
    mutual: bool = False,
    edition: str | None = None,
    set: Mapping[str, object] | None = None,
    **modifiers: object,
) -> Combat:
    """The exact odds of one DBA fight. Leave out a troop type to get every type in its place.

    With `charging`, the first has just moved into the second's front. With `shooting` it shoots, and with
    `mutual` each shoots at the other. Each modifier starts with `first_` or `second_`: `general`, `uphill`,
    `bad_going`, `dismounted` and `demoralized` are true or false, `overlaps` and `extra_shooters` count those
    against it, and `behind` is the type of the friend behind it. `set` changes the rules, by paths such as
    `rules.troops.Kn.v_foot`.

    A type may have a grade, as in "Bd(S)". It is the first's bound, unless `second_moving` is true.
    """
    kind: core.FightKind = "exchange" if mutual else "shooting" if shooting else "close_combat"
    return Combat(fights((first, second), kind, charging, modifiers, edition, set))


class Combat(Result[Fights]):
    """Its frame has a row for each fight. `outcomes` is empty unless there is just one."""

    def __init__(self, data: Fights) -> None:
        super().__init__(data)
        self.outcomes = {name: Chance(**chance) for name, chance in data.get("outcomes", {}).items()}

    def _fights(self) -> Iterator[tuple[str, str, dict[str, float]]]:
        for fight in self._data.get("rows") or [self._data]:
            chances = {name: chance["p"] for name, chance in fight["outcomes"].items()}
            yield _name(fight["first"]), _name(fight["second"]), chances

    def _rows(self) -> list[dict[str, object]]:
        return [{"first": first, "second": second, **chances} for first, second, chances in self._fights()]

    def _lines(self) -> Iterable[str]:
        yield from self._one_fight() if self.outcomes else self._all_pairs()
        yield ""
        yield f"Exact, over the 36 throws, under DBA {self._data['rulings']['edition']}."

    def _one_fight(self) -> Iterable[str]:
        fight = self._data
        first, second = (f"{_name(fight[place])} ({working(fight[place])})" for place in PLACES)
        yield f"{first} {_KINDS[fight['kind']]} {second}"
        yield ""
        rows = [
            [self._label(name), bar(p, 24), percent(p, 1), f"{round(p * 36)}/36"]
            for name, (p, _, _) in self.outcomes.items()
        ]
        yield from table(rows, left=2)

    def _label(self, outcome: str) -> str:
        place, _, what = outcome.partition("_")
        return (
            f"{place.capitalize()} ({_name(self._data[PLACES[PLACES.index(place)]])}) {_WORDS[what]}"
            if what
            else "Nothing happens"
        )

    def _grid(self) -> dict[str, dict[str, dict[str, float]]]:
        grid: dict[str, dict[str, dict[str, float]]] = {}
        for first, second, chances in self._fights():
            grid.setdefault(first, {})[second] = chances
        return grid

    def _all_pairs(self) -> Iterable[str]:
        grid = self._grid()
        verb = _KINDS[self._data["kind"]]
        yield f"When a row's type {verb} a column's: the percent chance that it destroys / is destroyed."
        yield ""
        rows = [["", *next(iter(grid.values()))]]
        for name, against in grid.items():
            cells = (
                f"{100 * each['second_destroyed']:.0f}/{100 * each['first_destroyed']:.0f}"
                for each in against.values()
            )
            rows.append([name, *cells])
        yield from table(rows)

    def _plot(self, axes: Axes) -> None:
        if self.outcomes:
            axes.barh(
                [self._label(name) for name in self.outcomes],
                [100 * each.p for each in self.outcomes.values()],
            )
            axes.invert_yaxis()
            axes.set_xlabel("Chance, %")
            return
        grid = self._grid()
        leads = [
            [100 * (each["second_destroyed"] - each["first_destroyed"]) for each in row.values()]
            for row in grid.values()
        ]
        image = axes.imshow(leads, cmap="RdBu", vmin=-100, vmax=100)
        columns = list(next(iter(grid.values())))
        axes.set_xticks(range(len(columns)), columns, rotation=90)
        axes.set_yticks(range(len(grid)), list(grid))
        axes.set(xlabel="Second", ylabel="First")
        axes.figure.colorbar(image, ax=axes, label="Chance that the first destroys, less is destroyed, %")


def _name(fighter: Fighter) -> str:
    return with_grade(fighter["type"], fighter["grade"])
