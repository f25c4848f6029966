"""The functions of `aleator.campaign`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from aleator._campaign.folder import Folder, Place
from aleator._campaign.report import CampaignReport
from aleator._campaign.steps import StoredStep, first_step, next_step
from aleator._errors import ScenarioError, blamed_on, core_refusals, quoted
from aleator._posts.address import page_address
from aleator._posts.boxes import STYLES
from aleator._scenario import options as _options
from aleator._scenario.values import choose
from aleator._systems.common.inbox import Message, message_in
from aleator._systems.load import Source, load_changed

_Path = str | os.PathLike[str]


def new(
    scenario: Source,
    folder: _Path,
    *,
    posts: str = "bbcode",
    seed: int | None = None,
    set: Mapping[str, object] | None = None,
) -> CampaignReport:
    """Starts a campaign in a new or empty folder, with the first reports and the order forms for turn 1.

    `posts` is the markup of its battle reports. A `seed` fixes every turn's secret, so it is only for practice.
    """
    with blamed_on("posts"), core_refusals():
        posts = choose(posts, STYLES)
    start = first_step(load_changed(scenario, set), posts, None if seed is None else _options.seed(seed))
    store = Folder(folder)
    with store.founding():
        return start.store(store)


def turn(
    folder: _Path,
    orders: Mapping[str, str] | Sequence[_Path] | _Path = (),
    *,
    auto: bool = False,
    dry_run: bool = False,
    by_hand: bool = False,
    set: Mapping[str, object] | None = None,
    announce: bool = False,
) -> CampaignReport:
    """Checks every order, and plays the turn. If any order is bad, it names them all and changes nothing.

    The orders are those in the turn's own folder, and `orders`: more files, or each player's text by his name.
    With `auto`, the computer plays whoever sent none. A `dry_run` stores nothing, and rolls practice dice.
    With `by_hand`, battles wait for their results to be entered. `set` changes the scenario from this turn on,
    and with `announce` the public summary gives each old and new value.
    """
    page_address(None)  # A bad one is refused now, and not in the first turn that has a battle.
    messages = _messages(orders)
    store = Folder(folder)
    with store.locked():
        last = StoredStep.read(store, store.places()[-1])
        last.lay_out(store)
        step = next_step(
            last, store, messages, set, auto=auto, dry_run=dry_run, by_hand=by_hand, announce=announce
        )
        return step.practice(store) if dry_run or step.desk.awaited else step.store(store)


def report(folder: _Path, *, player: str | None = None, turn: int | None = None) -> CampaignReport:
    """The latest turn or an earlier one: its public summary, or the report of one `player`, or of the "gm"."""
    store = Folder(folder)
    places = store.places()
    if turn is not None:
        wanted = _options.count("turn", turn, 0, places[-1].turn)
        places = [place for place in places if place.turn <= wanted]
    return StoredStep.read(store, places[-1]).report(store, player)


def undo(folder: _Path) -> CampaignReport:
    """Takes back the last step. Its orders stay, to be mended, and its result is kept beside them."""
    store = Folder(folder)
    with store.locked():
        *earlier, last = store.places()
        if last == Place(0):
            raise ScenarioError(f"{store.path}: no turn has been played, so there is nothing to undo")
        stored = StoredStep.read(store, earlier[-1])
        kept = store.take_back(last)
    notes = [
        f"Took back {last}. Its result is kept in {kept}.",
        f"The orders in {store.orders(last)} are still there. Any that were given from elsewhere must be given again.",
        "Every turn keeps its secret, so the same orders give the same commitments and dice.",
        "If a secret has been posted, let only the mistaken orders be changed.",
    ]
    return stored.report(store, None, notes)


def _messages(orders: Mapping[str, str] | Sequence[_Path] | _Path) -> list[Message]:
    if isinstance(orders, Mapping):
        for name, text in orders.items():
            if not isinstance(text, str):
                raise ScenarioError(f"orders: {quoted(text)} is not text; give {name}'s orders as one string")
        return [Message(f"{name}'s orders", text, str(name)) for name, text in orders.items()]
    paths = [orders] if isinstance(orders, str | os.PathLike) else orders
    return [message_in(Path(path)) for path in paths]
