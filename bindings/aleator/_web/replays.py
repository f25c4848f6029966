"""A DBA battle to watch."""

import aleator
from aleator._errors import ScenarioError
from aleator._result_classes import Report
from aleator._results.shapes import Json
from aleator._scenario import options as _options
from aleator._web import limits
from aleator._web.scenarios import checked


def watch(scenario: Json) -> Json:
    """A replay, unlike `resolve`, does not wait for the odds behind its luck."""
    loaded = checked(scenario)
    if loaded.system != "dba":
        raise ScenarioError("Only a DBA battle has a table to watch.")
    return bounded_page(aleator.replay(loaded, seed=_options.seed(None), trial=0))


def bounded_page(report: Report) -> Json:
    page = report.to_html()
    if len(page) > limits.REPLAY_BYTES:
        raise ScenarioError(
            f"This replay is past the page's limit of {limits.REPLAY_BYTES:,} bytes. "
            "Use `aleator resolve --format html`."
        )
    return {"page": page}
