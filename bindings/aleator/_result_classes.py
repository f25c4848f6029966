"""What the verbs give back. Each result is its JSON, with ways to show it."""

from __future__ import annotations

import copy
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, cast, overload

from typing_extensions import TypeVar

from aleator._errors import ScenarioError, blamed_on, core_refusals
from aleator._render.odds import odds_lines
from aleator._render.report import report_lines, report_notes
from aleator._render.text import Row, printable
from aleator._results.shapes import Interval, Json, OddsData, ReportData
from aleator._results.view import View
from aleator._scenario import options as _options
from aleator._scenario.values import choose

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from aleator._render.cards import Card, Piece

DataT = TypeVar("DataT", bound=Mapping[str, object], default=Any)
Rows = Sequence[Mapping[str, object]]


class Chance(NamedTuple):
    """A chance and its 95% interval. An exact one has `low == p == high`."""

    p: float
    low: float
    high: float


class Mean(NamedTuple):
    """A mean and its 95% interval, with the median and the ends of the middle 90%."""

    mean: float
    low: float | None
    high: float | None
    sd: float
    p5: int
    median: int
    p95: int


def _as_mean(spread: Mapping[str, Any]) -> Mean:
    return Mean(*(spread[name] for name in Mean._fields))


def as_chances(outcomes: Mapping[str, Interval]) -> dict[str, Chance]:
    return {name: Chance(each["p"], each["low"], each["high"]) for name, each in outcomes.items()}


def outcome_columns(outcomes: Mapping[str, Interval]) -> dict[str, float]:
    """A frame has three columns for each outcome."""
    return {
        name + suffix: value
        for name, chance in outcomes.items()
        for suffix, value in (("", chance["p"]), ("_low", chance["low"]), ("_high", chance["high"]))
    }


def drawn_on(ax: Axes | None, draw: Callable[[Axes], None]) -> Axes:
    from aleator._render.plots import new_axes

    draw(axes := new_axes() if ax is None else ax)
    return axes


class Result(ABC, Generic[DataT]):
    _title: ClassVar[str] = ""

    def __init__(self, data: DataT) -> None:
        self._data = data

    def to_dict(self) -> Json:
        """The same as the command's JSON."""
        return copy.deepcopy(dict(self._data))

    def to_frame(self) -> DataFrame:
        import pandas

        return pandas.json_normalize([dict(row) for row in self._rows()])

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws on these Matplotlib axes, or on new ones, and returns them."""
        return drawn_on(ax, self._plot)

    def __repr__(self) -> str:
        return "\n".join(printable(line).rstrip() for line in self._lines())

    def _repr_html_(self) -> str:
        from aleator._render.cards import html_of

        return html_of(self._card())

    def _card(self) -> Card:
        """It is made from the text, whose last paragraph says how the figures were got."""
        from aleator._render.cards import Card, pieces_of

        lines = list(self._lines())
        answer = self._answer() or lines.pop(0).removesuffix(":")
        end = max((at for at, line in enumerate(lines) if not line), default=len(lines))
        notes = lines[end + 1 :]
        if any(isinstance(line, Row) or line.startswith(" ") for line in notes):
            end, notes = len(lines), []
        return Card(
            self._title or type(self).__name__, answer, [*self._figures(), *pieces_of(lines[:end])], notes
        )

    def _answer(self) -> str | None:
        """It heads the card, in place of the text's first line."""
        return None

    def _figures(self) -> Iterable[Piece]:
        """These come next, and the text has no form of them."""
        return ()

    @abstractmethod
    def _lines(self) -> Iterable[str]: ...

    @abstractmethod
    def _rows(self) -> Rows: ...

    @abstractmethod
    def _plot(self, axes: Axes) -> None: ...


class Odds(Result[OddsData]):
    """The chance of each outcome. Its frame has a row for each."""

    def __init__(self, data: OddsData, view: View) -> None:
        super().__init__(data)
        self._view = view
        self.outcomes = as_chances(data["outcomes"])
        self.method: str = data["method"]
        self.trials: int | None = data["trials"]
        self.seed: int | None = data["seed"]

    @property
    def rounds(self) -> Mean:
        """How many rounds, bounds or turns it lasts."""
        return _as_mean(self._data["rounds"])

    @property
    def losses(self) -> dict[str, Mean]:
        """They are by side. A campaign has none."""
        return {side: _as_mean(army["losses"]) for side, army in self._data.get("sides", {}).items()}

    @property
    def endings(self) -> dict[str, Chance]:
        return as_chances(cast(Json, self._data).get("endings", {}))

    def plot(
        self, ax: Axes | None = None, column: Literal["outcomes", "losses", "rounds"] = "outcomes"
    ) -> Axes:
        """Draws the chance of each outcome; or of at least so many losses, or rounds."""
        from aleator._render.plots import plot_odds

        with blamed_on("column"), core_refusals():
            chosen = choose(column, ("outcomes", *["losses"] * bool(self.losses), "rounds"))
        return drawn_on(ax, lambda axes: plot_odds(self._data, self._view, chosen, axes))

    def _card(self) -> Card:
        from aleator._render.battle_cards import odds_card

        return odds_card(self._data, self._view)

    def to_svg(self) -> str:
        """For a battle on a table, a map of where elements die."""
        return _drawn(self._view.odds_svg(self._data))

    def _lines(self) -> Iterable[str]:
        return odds_lines(self._data, self._view)

    def _rows(self) -> Rows:
        return [{"outcome": name, **chance._asdict()} for name, chance in self.outcomes.items()]

    def _plot(self, axes: Axes) -> None:
        self.plot(axes)


class Position(ABC):
    """A game or a battle at some moment. `aleator.odds` gives the chances from there."""

    scenario: Any

    @property
    @abstractmethod
    def rounds(self) -> int:
        """How many rounds, bounds or turns are complete."""

    @abstractmethod
    def _onward(self, system: Any, policies: Mapping[str, Any]) -> Any:
        """Gives a system like this one, whose trials begin here."""

    def _chances(self, trials: int | None) -> dict[str, float]:
        """One point of a curve. Only a game's page has one."""
        raise NotImplementedError


class Report(Result[ReportData]):
    """One battle. Its frame has a row for each event."""

    _rewind: Callable[[int], Position] | None = None

    def __init__(self, data: ReportData, view: View, rewind: Callable[[int], Position] | None = None) -> None:
        super().__init__(data)
        self._view, self._rewind = view, rewind
        self.winner: str = data["winner"]
        self.rounds: int = data["rounds"]
        self.seed: int | None = data["seed"]

    @property
    def losses(self) -> dict[str, int]:
        """They are by side. A campaign has none."""
        return {side: army["losses"] for side, army in self._data.get("sides", {}).items()}

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_rewind"}

    def at(self, rounds: int) -> Position:
        """The position after this many rounds, bounds or turns, for `odds`. If it has decisions, it is a `Game`."""
        rounds = _options.count("at", rounds, -1, self.rounds) % (self.rounds + 1)
        if self._rewind is None:
            raise ScenarioError("at: a pickled report has no positions; replay or resolve it again")
        return self._rewind(rounds)

    @overload
    def to_bbcode(self, *, short: bool = False, page: str | None = None) -> str: ...
    @overload
    def to_bbcode(self, *, short: bool = False, post_limit: int, page: str | None = None) -> list[str]: ...
    def to_bbcode(
        self, *, short: bool = False, post_limit: int | None = None, page: str | None = None
    ) -> str | list[str]:
        """A post for a forum: a summary, the dice and, if it is sealed, a block for `verify`.

        A `short` one has a line for each round in place of the dice. With a `post_limit`, it is a list of parts.
        A sealed one ends with a link to `page`, the address where players can verify it.
        """
        parts = self._post("bbcode", short, post_limit, page)
        return parts[0] if post_limit is None else parts

    @overload
    def to_markdown(self, *, short: bool = False, page: str | None = None) -> str: ...
    @overload
    def to_markdown(self, *, short: bool = False, post_limit: int, page: str | None = None) -> list[str]: ...
    def to_markdown(
        self, *, short: bool = False, post_limit: int | None = None, page: str | None = None
    ) -> str | list[str]:
        """As `to_bbcode`."""
        parts = self._post("markdown", short, post_limit, page)
        return parts[0] if post_limit is None else parts

    def to_discord(
        self, *, short: bool = False, post_limit: int | None = None, page: str | None = None
    ) -> list[str]:
        """As `to_bbcode`, in messages of under 2,000 characters, unless another limit is given."""
        return self._post("discord", short, post_limit, page)

    def _text(self, format: str, short: bool = False, limit: object = None, page: object = None) -> str:
        """As it is printed: as text, JSON or a post."""
        if format in {"text", "json"}:
            return repr(self) if format == "text" else json.dumps(self._data)
        return "\n\n".join(self._post(format, short, limit, page))

    def _post(self, style: str, short: bool = False, limit: object = None, page: object = None) -> list[str]:
        from aleator._posts.report import report_post

        return report_post(style, self._data, self._view, short, limit, page)

    def to_svg(self, bound: int = 0) -> str:
        """The table or map after this bound: 0 is the set-up, and -1 the end."""
        bound = _options.count("bound", bound, -1, self.rounds) % (self.rounds + 1)
        return _drawn(self._view.report_svg(self._data, bound))

    def to_html(self, curve: bool | int = False) -> str:
        """One self-contained page that plays a game on its table or map.

        With `curve`, a battle's page shows the chances after each bound. A number says how many trials each has.
        """
        page = _drawn(self._page())
        if curve is False or curve is None:
            return page
        if self._view.is_campaign:
            raise ScenarioError("curve: only a battle's page has one; use odds with --at for a campaign")
        trials = None if curve is True else _options.count("curve", curve, 1, 1_000_000)
        return _drawn(self._page([self.at(bound)._chances(trials) for bound in range(self.rounds + 1)]))

    def _page(self, curve: Sequence[Mapping[str, float]] = ()) -> str | None:
        return self._view.report_page(self._data, list(report_notes(self._data, self._view)), curve)

    def _card(self) -> Card:
        from aleator._render.battle_cards import report_card

        # A campaign's page draws a map for each turn, which is too slow to do unasked.
        return report_card(self._data, self._view, None if self._view.is_campaign else self._page())

    def _lines(self) -> Iterable[str]:
        return report_lines(self._data, self._view)

    def _rows(self) -> Rows:
        return copy.deepcopy(self._data["events"])

    def _plot(self, axes: Axes) -> None:
        from aleator._render.plots import plot_report

        plot_report(self._data, self._view, axes)


def _drawn(picture: str | None) -> str:
    if picture is None:
        raise ScenarioError("format: this system has no table to draw; use text or json")
    return picture
