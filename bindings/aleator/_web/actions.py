"""All that the page can ask for. Each is a function of the same name, whose parameters are the request's keys."""

from typing import NamedTuple


class Action(NamedTuple):
    module: str
    is_slow: bool = False
    """Slow work has a lane of its own, so that the odds keep up with typing."""


ACTIONS = {
    "open_example": Action("scenarios"),
    "open_file": Action("scenarios"),
    "save_file": Action("scenarios"),
    "odds": Action("odds"),
    "make_fair": Action("fair", is_slow=True),
    "watch": Action("replays", is_slow=True),
    "seal": Action("sealed"),
    "add_secret": Action("sealed"),
    "open_sealed": Action("sealed"),
    "list_sealed": Action("sealed"),
    "sealed_files": Action("sealed"),
    "forget": Action("sealed"),
    "resolve": Action("sealed", is_slow=True),
    "watch_sealed": Action("sealed", is_slow=True),
    "read_roster": Action("sheets", is_slow=True),
    "seal_sheet": Action("sheets", is_slow=True),
    "sheet_template": Action("sheets"),
    "verify": Action("verify", is_slow=True),
}
