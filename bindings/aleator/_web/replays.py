"""A battle on a table, to watch."""

from typing import TypedDict

from aleator._analysis.verbs import replay
from aleator._errors import ScenarioError
from aleator._result_classes import Report
from aleator._scenario import options as _options
from aleator._web import limits
from aleator._web.scenarios import Unchecked, checked
from aleator._web.systems import SYSTEMS, TABLE_BATTLE


class Replay(TypedDict):
    page: str


def watch(scenario: Unchecked) -> Replay:
    """A replay, unlike `resolve`, does not wait for the odds behind its luck."""
    loaded = checked(scenario)
    if not SYSTEMS[loaded.system].has_table:
        raise ScenarioError(f"Only {TABLE_BATTLE} has a table to watch.")
    return bounded_page(replay(loaded, seed=_options.seed(None), trial=0))


def bounded_page(report: Report) -> Replay:
    page = report.to_html()
    if len(page) > limits.REPLAY_BYTES:
        raise ScenarioError(
            f"This replay is past the page's limit of {limits.REPLAY_BYTES:,} bytes. "
            "Use `aleator resolve --format html`."
        )
    return {"page": page}
