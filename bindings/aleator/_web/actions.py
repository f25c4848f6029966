"""All that the page can ask for. Each action is a function, whose parameters are the request's keys."""

from collections.abc import Callable

from aleator._web import campaigns, founding, odds, posts, replays, scenarios, sealed, turns, verify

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
    *(
        campaigns.list_campaigns,
        campaigns.campaign_reports,
        campaigns.campaign_picture,
        campaigns.campaign_battle,
    ),
    *(founding.draft_example, founding.draft_file, turns.open_campaign, posts.address),
]
SLOW: list[Callable[..., object]] = [
    *(scenarios.read_roster, odds.make_fair, replays.watch, verify.verify),
    *(sealed.seal_sheet, sealed.resolve, sealed.watch_sealed),
    *(founding.draft_sheet, founding.read_picture, founding.start_campaign, turns.try_turn, turns.undo_turn),
]
"""Slow work has workers of its own, so that the odds keep up with typing."""

ACTIONS = {action.__name__: action for action in (*_QUICK, *SLOW)}
