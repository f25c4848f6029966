"""Points that were played at several values, as a plot or as a card's chart."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from aleator._analysis.design import LENGTHS
from aleator._errors import ScenarioError, mend, quoted
from aleator._render.colours import outcome_colours
from aleator._render.odds import outcome_label
from aleator._render.text import Shade

if TYPE_CHECKING:
    from aleator._render.cards import Piece

_MOST_CELLS = 21 * 21
_MEANINGS = {
    "rounds": "Mean length",
    "length": "Mean length",
    "decisiveness": "Battles that somebody wins",
    "cost_of_victory": "The winner's share lost",
    "margin": "The loser's share lost, less the winner's",
    "comeback": "Wins from behind at half time",
}


class Points(NamedTuple):
    """The rows are those of a frame."""

    rows: Sequence[Mapping[str, Any]]
    paths: list[str]
    outcomes: list[str]
    names: Mapping[str, str]
    labels: Mapping[str, str]

    def known(self, column: str) -> str:
        if column != "share" and not any(column in row for row in self.rows):
            raise ScenarioError(
                f"column: {quoted(column)} is not in the frame; {mend(column, ['share', *self.rows[0]])}"
            )
        return column

    def values(self, column: str) -> list[Any]:
        """The column `share` is the first outcome's chance, with a draw counting half."""
        if column == "share":
            return [row.get(self.outcomes[0], math.nan) + row.get("draw", 0) / 2 for row in self.rows]
        return [math.nan if row.get(column) is None else row[column] for row in self.rows]

    def is_numeric(self, column: str) -> bool:
        return all(type(value) in {int, float} for value in self.values(column))

    def is_chance(self, column: str) -> bool:
        return column == "share" or column in self.outcomes

    def is_share(self, column: str) -> bool:
        return self.is_chance(column) or (column in _MEANINGS and column not in LENGTHS)

    def label(self, column: str) -> str:
        if column == "share":
            first = self.names.get(self.outcomes[0], self.outcomes[0])
            return f"Share for {first}" + ", a draw counting half" * ("draw" in self.outcomes)
        if column in self.outcomes:
            return outcome_label(column, self.names)
        if (side := column.removesuffix("_losses")) in self.names and side != column:
            return f"Mean losses of {self.names[side]}"
        return self.labels.get(column) or _MEANINGS.get(column, column.replace("_", " ").capitalize())

    def means(self, column: str, x: str, y: str) -> dict[Any, dict[Any, float]]:
        """It gives the column's mean at each y and x. Numbers are in order."""
        cells: dict[Any, dict[Any, list[float]]] = {}
        for across, down, value in zip(self.values(x), self.values(y), self.values(column), strict=True):
            cells.setdefault(down, {}).setdefault(across, []).append(value)
        xs, ys = (
            (sorted if self.is_numeric(each) else list)(dict.fromkeys(self.values(each))) for each in (x, y)
        )
        return {down: {across: fmean(cells[down].get(across, [math.nan])) for across in xs} for down in ys}

    def is_grid(self, x: str, y: str) -> bool:
        return len({*self.values(x)}) * len({*self.values(y)}) <= 2 * len(self.rows)

    def charts(self) -> Iterator[Piece]:
        """Curves suit one path of numbers, and a shaded table two paths."""
        from aleator._render.cards import Figure, Figures, Grid, Words
        from aleator._render.charts import Series, curves

        x, *others = self.paths
        if not others and self.is_numeric(x) and len(self.rows) > 1:
            ordered = self._replace(
                rows=sorted(self.rows, key=lambda row: row[x])[:: len(self.rows) // 200 + 1]
            )
            series = [
                Series(
                    self.names.get(name, name.capitalize()),
                    colour,
                    [row.get(name, 0) for row in ordered.rows],
                )
                for name, colour in outcome_colours(self.outcomes).items()
            ]
            yield Figures([Figure("", curves(ordered.values(x), series, self.label(x), 1, "{:.0%}".format))])
        elif len(others) == 1 and len(self.rows) <= _MOST_CELLS and self.is_grid(x, y := others[0]):
            if len({*self.values(x)}) > len({*self.values(y)}):
                x, y = y, x
            means = self.means("share", x, y)
            yield Words(f"{self.label('share')}, in percent. Across is {self.label(x)}.")
            rows = [[shown(down), *map(Shade.of, row.values())] for down, row in means.items()]
            yield Grid([self.label(y), *map(shown, next(iter(means.values())))], rows)


def shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value)) or "none"
    return f"{value:,.10g}" if type(value) in {int, float} else str(value)
