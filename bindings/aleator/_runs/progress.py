"""A progress bar, which appears only once work has proved long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

Progress = Callable[[int, int], None]
"""It is told how much is done, and out of what."""

_PATIENCE_SECONDS = 0.5


def unwatched(done: int, total: int) -> None:
    """Takes the place of a bar that is not wanted."""


def _is_in_a_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")


def _someone_watches() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or _is_in_a_notebook())


@contextmanager
def progress_bar(wanted: bool | None, unit: str | None) -> Iterator[Progress]:
    """With no unit, the bar shows only the share that is done."""
    if not (_someone_watches() if wanted is None else wanted):
        yield unwatched
        return
    started = time.monotonic()
    bar = None

    def update(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            if time.monotonic() - started < _PATIENCE_SECONDS:
                return
            from tqdm import tqdm

            layout = None if unit else "{l_bar}{bar}| {elapsed}"
            bar = tqdm(
                total=total,
                initial=done,
                unit=f" {unit}",
                unit_scale=unit == "trials",
                leave=False,
                # A notebook would keep a red band where the bar had been on standard error.
                file=sys.stdout if _is_in_a_notebook() else sys.stderr,
                bar_format=layout,
            )
            stack.enter_context(bar)
        bar.total = total
        bar.update(done - bar.n)

    with ExitStack() as stack:
        yield update
