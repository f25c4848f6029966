"""One self-contained page about a scenario."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from aleator._analysis.compare import sensitivity
from aleator._analysis.measures import MAX_TRIALS, measures
from aleator._analysis.verbs import odds
from aleator._io.files import whole_file
from aleator._render.markup import render_page
from aleator._result_classes import Odds, Result, Rows, framed
from aleator._runs.plan import Options, Plan
from aleator._systems.base import Changes, one_battle
from aleator._systems.load import Source

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def report(
    scenario: Source,
    out: str | os.PathLike[str] | None = None,
    *,
    set: Changes | None = None,
    **options: Unpack[Options],
) -> Study:
    """A scenario's odds, design measures and sensitivity, written to `out` as one HTML page if that is given.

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
            measures(loaded, trials=trials, seed=plan.seed, threads=plan.threads, progress=plan.progress),
            sensitivity(loaded, **plan.options()),
        )
        if partial:
            partial.write_text(study.to_html(), "utf-8")
    return study


class Study(Result):
    """Its frame and its plot are those of its odds."""

    def __init__(self, heading: dict[str, object], odds: Odds, measures: Result, sensitivity: Result) -> None:
        self._odds = odds
        self._parts = {"odds": odds, "measures": measures, "sensitivity": sensitivity}
        parts = {name: part.to_dict() for name, part in self._parts.items()}
        timing = {"seconds": sum(part.pop("timing")["seconds"] for part in parts.values())}
        super().__init__(heading | parts | {"timing": timing})

    def to_html(self) -> str:
        return render_page(
            Path(__file__).with_suffix(".html"),
            title=" against ".join(army["name"] for army in self._data["odds"]["sides"].values()),
            text={name: repr(part).split("\n") for name, part in self._parts.items()},
            losses=_svg(self._odds),
            deaths=self._odds._view.odds_svg(self._odds._data),
            effects=_svg(self._parts["sensitivity"]),
            scenario=json.dumps(self._data["scenario"], indent=1).split("\n"),
        )

    def _repr_html_(self) -> str:
        return framed(self.to_html(), "The report")

    def _lines(self) -> Iterable[str]:
        return "\n\n".join(map(repr, self._parts.values())).split("\n")

    def _rows(self) -> Rows:
        return self._odds._rows()

    def _plot(self, axes: Axes) -> None:
        self._odds._plot(axes)


def _svg(result: Result) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5), layout="constrained")
    result.plot(figure.add_subplot())
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return svg.getvalue()
