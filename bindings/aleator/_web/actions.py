"""All that the page can ask for. Each action is a function, whose parameters are the request's keys."""

from collections.abc import Callable

from aleator._web import odds, replays, scenarios, sealed, verify

_QUICK: list[Callable[..., object]] = [
    *(scenarios.open_example, scenarios.open_file, scenarios.save_file, scenarios.sheet_template, odds.odds),
    *(
        sealed.seal,
        sealed.add_secret,
        sealed.open_sealed,
        sealed.list_sealed,
        sealed.sealed_files,
        sealed.forget,
    ),
]
SLOW: list[Callable[..., object]] = [
    *(scenarios.read_roster, odds.make_fair, replays.watch, verify.verify),
    *(sealed.seal_sheet, sealed.resolve, sealed.watch_sealed),
]
"""Slow work has workers of its own, so that the odds keep up with typing."""

ACTIONS = {action.__name__: action for action in (*_QUICK, *SLOW)}
