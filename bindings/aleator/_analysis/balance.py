"""The value of one parameter that makes a battle fair."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache
from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, Unpack

from aleator._analysis.grid import int_or_float, range_ends
from aleator._analysis.points import Contender, Point, evaluate, most_trials
from aleator._analysis.sweep import Labelled, flat_row, points_in, row_of, values_in
from aleator._errors import ScenarioError, blamed_on, quoted
from aleator._render.odds import basis_line, chance_cells
from aleator._render.text import table
from aleator._result_classes import Result, Rows, as_chances
from aleator._results.shapes import SIDES, Z_95, Interval
from aleator._runs.plan import Options, Plan
from aleator._runs.progress import Progress, progress_bar
from aleator._scenario import options as _options
from aleator._systems.base import Changes, Scenario
from aleator._systems.load import Source, blamed_on_source

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from aleator._analysis.curves import Points
    from aleator._render.cards import Card

_SCAN_POINTS = 13
_ROUNDING = 1e-9


class _Answer(TypedDict):
    value: float
    low: float
    high: float


class BalanceData(Labelled, Contender):
    path: str
    target: float | None
    status: Literal["none", "found", "several"]
    value: float | None
    low: float | None
    high: float | None
    open_ended: bool
    closest: float
    outcomes: dict[str, Interval]
    answers: list[_Answer]
    rows: list[Point]


def balance(
    scenario: Source,
    path: str,
    low: float,
    high: float,
    *,
    target: float | None = None,
    for_: str | None = None,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Balance:
    """The value from `low` to `high` that gives both sides equal chances, or the attacker the `target` chance.

    In a campaign, it gives the player named by `for_` an equal share of the wins, or the `target` chance. It takes
    the options of `odds`. The range is scanned, each crossing is narrowed down, and the best is measured again
    on fresh trials.
    """
    plan, aim = Plan(**options), _target(target)
    base = plan.load(scenario, set)
    system = base._compiled()
    if for_ is None and system.view.is_campaign:
        raise ScenarioError(
            f"for: a campaign is balanced for one player; name one, such as {quoted(system.contender(None))}"
        )
    contender = system.contender(for_)
    with blamed_on_source(scenario), progress_bar(plan.progress, "points") as update:
        search = _Search(base, path, low, high, _Aim(contender, aim), plan, update)
        answers = search.answers()
    places = [answer[0] for answer in answers] or list(search.points)
    best = min(places, key=lambda place: abs(search.gap(place)[0]))
    (fresh,) = evaluate([search.scenario(best)], plan.later(1))

    if "unfinished" in fresh["outcomes"] and (unfinished := fresh["outcomes"]["unfinished"]["p"]) > 0.5:
        warnings.warn(
            f"{unfinished:.0%} of games are unfinished, so this says little; raise max_turns", stacklevel=2
        )

    values = [list(map(search.value, answer)) for answer in answers]
    value, low_end, high_end = values[places.index(best)] if answers else (None, None, None)
    return Balance(
        {
            **plan.heading(system, most_trials([fresh, *search.points.values()])),
            "path": path,
            "labels": {path: base._label(path)},
            "for": contender,
            "target": aim,
            "status": "several" if len(answers) > 1 else "found" if answers else "none",
            "value": value,
            "low": low_end,
            "high": high_end,
            "open_ended": search.is_open_ended(),
            "closest": search.value(best),
            "outcomes": fresh["outcomes"],
            "answers": [{"value": middle, "low": least, "high": most} for middle, least, most in values],
            "rows": [row_of({path: search.value(at)}, point) for at, point in sorted(search.points.items())],
            "timing": plan.timing(),
        }
    )


def _target(target: object) -> float | None:
    if target is None:
        return None
    aim = _options.chance("target", target)
    if not 0 < aim < 1:
        raise ScenarioError(f"target: {quoted(target)} is out of range; use a chance between 0 and 1")
    return aim


class _Aim(NamedTuple):
    contender: str
    target: float | None

    def gap(self, point: Point) -> tuple[float, float]:
        """How far the contender is ahead of the aim, and the 95% margin of that."""
        *contenders, _ = point["outcomes"].items()  # The last is a draw, or an unfinished game.
        own = dict(contenders).get(self.contender)
        if own is None:
            raise ScenarioError(
                f"for: {quoted(self.contender)} does not play at every value; narrow the range"
            )
        if self.target is not None:
            bound = own["low"] if own["p"] > self.target else own["high"]
            return own["p"] - self.target, abs(own["p"] - bound) + _ROUNDING
        others = [chance["p"] for name, chance in contenders if name != self.contender]
        lead = own["p"] - fmean(others)
        # Exact for two contenders. With more, who may share wins, it errs wide.
        variance = max(0, own["p"] + fmean(others) - lead**2) / point["trials"] if point["trials"] else 0
        return lead, Z_95 * math.sqrt(variance) + _ROUNDING


class _Search:
    """Works on places: whole numbers of the path's smallest step."""

    def __init__(
        self, base: Scenario, path: str, low: object, high: object, aim: _Aim, plan: Plan, update: Progress
    ) -> None:
        self._aim, self._plan, self._update = aim, plan, update
        self._with = cache(lambda value: base.set({path: value}))
        with blamed_on(path):
            least, most = range_ends(low, high)
            if least == most:
                raise ScenarioError(f"the range from {least} to {most} is empty; widen it")
        typed = [base._typed({path: int_or_float(end)}, path) for end in (least, most)]
        if type(typed[0]) not in {int, float}:
            raise ScenarioError(f"{path}: this is not a number; sweep it instead")
        self._unit = Decimal("0.01") if isinstance(typed[0], float) and most - least <= 100 else Decimal(1)
        self._first, self._last = math.ceil(least / self._unit), math.floor(most / self._unit)
        self._likely_points = _SCAN_POINTS + 3 * max(0, (self._last - self._first).bit_length() - 4)
        self.points: dict[int, Point] = {}

    def value(self, place: int) -> int | float:
        return int_or_float(place * self._unit)

    def scenario(self, place: int) -> Scenario:
        return self._with(self.value(place))

    def gap(self, place: int) -> tuple[float, float]:
        if place not in self.points:
            (self.points[place],) = evaluate([self.scenario(place)], self._plan)
            self._update(len(self.points), max(len(self.points), self._likely_points))
        return self._aim.gap(self.points[place])

    def answers(self) -> list[tuple[int, int, int]]:
        """For each, the best place and the two that bound it."""
        span = self._last - self._first
        scan = sorted({self._first + span * at // (_SCAN_POINTS - 1) for at in range(_SCAN_POINTS)})
        dearest = max(self._plan.seconds(self.scenario(place)._compiled()) for place in scan)
        self._plan.announce(dearest * self._likely_points)
        clear = [place for place in scan if self._sign(place)]
        # A stretch is an answer if the lead changes hands across it, or if it holds a place that may be fair.
        answers = []
        for before, after in pairwise([self._first - 1, *clear, self._last + 1]):
            doubtful = [place for place in scan if before < place < after]
            if doubtful and not any(self._is_telling(place) for place in doubtful):
                # Battles that are all draws, or all one way, can only point to where they stop being so.
                if clear and self._aim.target is not None:
                    answers.append(self._around(before, [before + 1, after - 1], after))
            elif doubtful:
                answers.append(self._around(before, doubtful, after))
            elif {self._sign(before), self._sign(after)} == {-1, 1}:
                rising = self._sign(after)
                crossing = self._edge(before, after, lambda place: self.gap(place)[0] * rising < 0)  # noqa: B023
                answers.append(self._around(before, list(crossing), after))
        return answers

    def is_open_ended(self) -> bool:
        """Whether an end of the range cannot be told from fair."""
        return not (self._sign(self._first) and self._sign(self._last))

    def _is_telling(self, place: int) -> bool:
        return all(chance["p"] < 1 - _ROUNDING for chance in self.points[place]["outcomes"].values())

    def _sign(self, place: int) -> int:
        """0 where it cannot be told from fair, and outside the range."""
        if not self._first <= place <= self._last:
            return 0
        gap, margin = self.gap(place)
        return 0 if abs(gap) <= margin else 1 if gap > 0 else -1

    def _around(self, before: int, inside: list[int], after: int) -> tuple[int, int, int]:
        """Widens places in doubt to the nearest that are clearly unfair, or to the ends of the range."""
        low, high = inside[0], inside[-1]
        if not self._sign(low):
            low = self._edge(before, low, lambda place: self._sign(place) != 0)[0]
        if not self._sign(high):
            high = self._edge(high, after, lambda place: self._sign(place) == 0)[1]
        low, high = max(low, self._first), min(high, self._last)
        tried = [place for place in self.points if low <= place <= high]
        # Of equally good places, the one nearest to a clear end.
        edge = high if low == self._first else low
        return min(tried, key=lambda place: (abs(self.gap(place)[0]), abs(place - edge))), low, high

    @staticmethod
    def _edge(holds: int, fails: int, test: Callable[[int], bool]) -> tuple[int, int]:
        while fails - holds > 1:
            middle = (holds + fails) // 2
            holds, fails = (middle, fails) if test(middle) else (holds, middle)
        return holds, fails


class Balance(Result[BalanceData]):
    """Its frame has a row for each value that was tried. `value` is None if the range holds no answer."""

    def __init__(self, data: BalanceData) -> None:
        super().__init__(data)
        self.status: Literal["none", "found", "several"] = data["status"]
        self.value: float | None = data["value"]
        self.low: float | None = data["low"]
        self.high: float | None = data["high"]
        self.outcomes = as_chances(data["outcomes"])

    def _rows(self) -> Rows:
        return [flat_row(row, [self._data["path"]]) for row in self._data["rows"]]

    def _lines(self) -> Iterable[str]:
        data, path = self._data, self._data["path"]
        contender = f"the {data['for']}" if data["for"] in SIDES else data["for"]
        if data["target"] is not None:
            aim = f"a {100 * data['target']:g}% chance for {contender}"
        else:
            aim = "equal chances" if data["for"] in SIDES else f"an equal share for {contender}"
        if self.status == "none":
            span = " to ".join(f"{values_in(data['rows'][end], [path])[path]:,}" for end in (0, -1))
            yield f"No value of {path} from {span} was seen to give {aim}. The closest tried is {data['closest']:,}:"
        else:
            if self.status == "several":
                yield f"Several values come near: {', '.join(format(each['value'], ',') for each in data['answers'])}."
            yield f"{path} = {self.value:,} comes nearest to {aim}."
            beyond = ", or perhaps past the end of the range" if data["open_ended"] else ""
            yield f"The balance tips between {self.low:,} and {self.high:,}{beyond}. At {self.value:,}:"
        yield from table(
            [[f"  {name}", *chance_cells(data, chance)] for name, chance in data["outcomes"].items()]
        )
        yield ""
        yield basis_line(data, "a point") + (
            " These last chances are from fresh trials." if data["trials"] else ""
        )

    def _points(self) -> Points:
        return points_in(self._data, self._data["rows"], [self._data["path"]])

    def _card(self) -> Card:
        from aleator._render.battle_cards import chances_piece
        from aleator._render.cards import Grid

        card, data = super()._card(), self._data
        words = [piece for piece in card.pieces if not isinstance(piece, Grid)]
        return card._replace(
            pieces=[
                *words,
                chances_piece(data["outcomes"], data.get("names", {}), data),
                *self._points().charts(),
            ]
        )

    def _plot(self, axes: Axes) -> None:
        from aleator._analysis.plots import plot_points

        title = "No answer in this range" if self.value is None else f"Balanced at {self.value:,}"
        title += f". {basis_line(self._data, 'a point')}"
        plot_points(self._points(), None, self._data["path"], None, title, axes)
        for answer in self._data["answers"]:
            axes.axvspan(answer["low"], answer["high"], color="grey", alpha=0.25, linewidth=0)
            axes.axvline(answer["value"], color="black", linewidth=1)
        if self._data["target"] is not None:
            axes.axhline(self._data["target"], color="black", linewidth=1, linestyle=":")
