"""Keeps slow results on disk. It only ever saves time, so any trouble with it is ignored."""

import contextlib
import hashlib
import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from aleator import _core

T = TypeVar("T")

WORTH_KEEPING_SECONDS = 0.1


def cached(key: object, compute: Callable[[], T]) -> T:
    """The key and the result, which is a dict, are kept as JSON."""
    path = _path_for(key)
    with contextlib.suppress(OSError, ValueError):
        return cast(T, dict(json.loads(path.read_bytes())))
    started = time.monotonic()
    result = compute()
    if time.monotonic() - started >= WORTH_KEEPING_SECONDS:
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(result))  # Cut short, it would not parse, and so would be made again.
    return result


def _path_for(key: object) -> Path:
    from platformdirs import user_cache_dir

    # Any new build starts afresh.
    build = Path(_core.__file__).stat().st_mtime_ns
    digest = hashlib.sha256(json.dumps([_core.VERSION, build, key]).encode()).hexdigest()
    return Path(os.environ.get("ALEATOR_CACHE") or user_cache_dir("aleator")) / f"{digest}.json"
