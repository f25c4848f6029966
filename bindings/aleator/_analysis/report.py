"""One self-contained page about a scenario."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from aleator._analysis.compare import Sensitivity, sensitivity
from aleator._analysis.design import MAX_TRIALS
from aleator._analysis.measures import Measures, measures
from aleator._analysis.robustness import Robustness, robustness
from aleator._analysis.verbs import odds
from aleator._io.files import whole_file
from aleator._render.cards import Card, html_of, page_of
from aleator._render.odds import army_names
from aleator._result_classes import Odds, Result, Rows
from aleator._runs.plan import Options, Plan
from aleator._systems.base import Changes, one_battle
from aleator._systems.load import Source, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_QUESTIONS = {
    "odds": "Who wins, and at what cost?",
    "measures": "Is it a good game?",
    "sensitivity": "What would change it?",
    "robustness": "How far does that rest on play and on our rulings?",
}


def report(
    scenario: Source,
    out: str | os.PathLike[str] | None = None,
    *,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Study:
    """A scenario's odds, design measures, sensitivity and robustness, written to `out` as one HTML page if that is given.

    It takes the options of `odds`.
    """
    plan = Plan(**options)
    loaded = plan.load(scenario, set)
    system = one_battle(loaded)
    with ExitStack() as stack:
        partial = None if out is None else stack.enter_context(whole_file(Path(out), (".html", ".htm")))
        trials = plan.trials and min(plan.trials, MAX_TRIALS)
        study = Study(
            {**system.heading(), "scenario": loaded.to_dict()},
            odds(loaded, **plan.options()),
            measures(
                loaded,
                trials=trials,
                seed=plan.seed,
                threads=plan.threads,
                progress=plan.progress,
                executor=plan.executor,
            ),
            sensitivity(loaded, **plan.options()),
            robustness(loaded, **plan.options()),
        )
        if partial:
            partial.write_text(study.to_html(), "utf-8")
    return study


class Study(Result):
    """Its frame and its plot are those of its odds. One that an earlier release pickled has no `robustness`."""

    def __init__(
        self,
        heading: dict[str, object],
        odds: Odds,
        measures: Measures,
        sensitivity: Sensitivity,
        robustness: Robustness,
    ) -> None:
        self._odds = odds
        self._parts: dict[str, Any] = {
            "odds": odds,
            "measures": measures,
            "sensitivity": sensitivity,
            "robustness": robustness,
        }
        parts = {name: part.to_dict() for name, part in self._parts.items()}
        timing = {"seconds": sum(part.pop("timing")["seconds"] for part in parts.values())}
        super().__init__(heading | parts | {"timing": timing})

    @property
    def odds(self) -> Odds:
        return self._odds

    @property
    def measures(self) -> Measures:
        return cast(Measures, self._parts["measures"])

    @property
    def sensitivity(self) -> Sensitivity:
        return cast(Sensitivity, self._parts["sensitivity"])

    @property
    def robustness(self) -> Robustness | None:
        return self._parts.get("robustness")

    def to_html(self) -> str:
        return page_of(" against ".join(army_names(self._odds._data).values()), *self._cards())

    def _repr_html_(self) -> str:
        return html_of(*self._cards())

    def _cards(self) -> list[Card]:
        cards = [part._card()._replace(title=_QUESTIONS[name]) for name, part in self._parts.items()]
        return [*cards, load(self._data["scenario"])._card()]

    def _lines(self) -> Iterable[str]:
        return "\n\n".join(map(repr, self._parts.values())).split("\n")

    def _rows(self) -> Rows:
        return self._odds._rows()

    def _plot(self, axes: Axes) -> None:
        self._odds._plot(axes)
