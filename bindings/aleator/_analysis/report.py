"""One self-contained page about a scenario."""

from __future__ import annotations

import base64
import io
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from aleator._analysis.compare import sensitivity
from aleator._analysis.measures import MAX_TRIALS, measures
from aleator._analysis.verbs import odds
from aleator._io.files import whole_file
from aleator._render.markup import Markup, document, escaped, tag
from aleator._result_classes import Odds, Result, framed
from aleator._results.shapes import Json
from aleator._runs.plan import Options, Plan
from aleator._systems.base import one_battle
from aleator._systems.load import Source, load_changed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STYLE = """
body { max-width: 56em; margin: 2em auto; padding: 0 1em; font: 16px/1.45 system-ui, sans-serif }
h1 { overflow-wrap: anywhere } h2 { margin-top: 1.6em; border-bottom: 1px solid #ccc }
pre { overflow-x: auto; font-size: 14px; line-height: 1.25 } img { width: 100%; max-width: 46em }
"""


def report(
    scenario: Source,
    out: str | os.PathLike[str] | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> Study:
    """A scenario's odds, design measures and sensitivity, written to `out` as one HTML page if that is given.

    It takes the options of `odds`.
    """
    plan = Plan(**options)
    loaded = load_changed(scenario, set)
    system = one_battle(loaded)
    with ExitStack() as stack:
        partial = None if out is None else stack.enter_context(whole_file(Path(out), (".html", ".htm")))
        trials = plan.trials and min(plan.trials, MAX_TRIALS)
        study = Study(
            system.heading() | {"scenario": loaded.to_dict()},
            odds(loaded, **vars(plan)),
            measures(loaded, trials=trials, seed=plan.seed, threads=plan.threads, progress=plan.progress),
            sensitivity(loaded, **vars(plan)),
        )
        if partial:
            partial.write_text(study.to_html(), "utf-8")
    return study


class Study(Result):
    """Its frame and its plot are those of its odds."""

    def __init__(self, heading: Json, odds: Odds, measures: Result, sensitivity: Result) -> None:
        self._odds = odds
        self._parts = {"odds": odds, "measures": measures, "sensitivity": sensitivity}
        parts = {name: part.to_dict() for name, part in self._parts.items()}
        timing = {"seconds": sum(part.pop("timing")["seconds"] for part in parts.values())}
        super().__init__(heading | parts | {"timing": timing})

    def to_html(self) -> str:
        odds, measures, sensitivity = self._parts.values()
        title = " against ".join(army["name"] for army in self._data["odds"]["sides"].values())
        deaths = self._odds._view.odds_svg(self._odds._data)
        body = [
            *(
                tag("h1", title),
                tag("h2", "Who wins, and at what cost?"),
                _text(repr(odds)),
                _figure(odds, "Losses"),
            ),
            *([_image(deaths.encode(), "Where elements die")] if deaths else []),
            *(tag("h2", "Is it a good game?"), _text(repr(measures))),
            *(
                tag("h2", "What would change it?"),
                _figure(sensitivity, "The largest effects"),
                _text(repr(sensitivity)),
            ),
            tag(
                "details", tag("summary", "The scenario"), _text(json.dumps(self._data["scenario"], indent=1))
            ),
        ]
        return document(title, _STYLE, *body)

    def _repr_html_(self) -> str:
        return framed(self.to_html(), "The report")

    def _lines(self) -> Iterable[str]:
        return "\n\n".join(map(repr, self._parts.values())).split("\n")

    def _rows(self) -> list[Json]:
        return self._odds._rows()

    def _plot(self, axes: Axes) -> None:
        self._odds._plot(axes)


def _text(text: str) -> Markup:
    return tag("pre", Markup("\n".join(map(escaped, text.split("\n")))))


def _image(svg: bytes, description: str) -> Markup:
    return Markup(
        f'<img alt="{description}" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'
    )


def _figure(result: Result, description: str) -> Markup:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5), layout="constrained")
    result.plot(figure.add_subplot())
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return _image(svg.getvalue(), description)
