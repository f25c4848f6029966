"""A process that answers the server's requests, one at a time."""

import faulthandler
import inspect
import json
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path

from pydantic import ValidationError, validate_call

from aleator._errors import ScenarioError
from aleator._scenario.files import FOLDER
from aleator._web import limits
from aleator._web.actions import ACTIONS


def answer(action: str, body: bytes, folder: Path) -> tuple[int, bytes]:
    """A GM's slip is an everyday answer, with status 200. A request that the page would never send gets 400."""
    try:
        if (arguments := _arguments(body)) is None:
            return _refusal(400, f"A request must be a JSON object, at most {limits.NESTING} levels deep.")
        perform = _function(action)
        if "folder" in inspect.signature(perform).parameters:
            arguments["folder"] = folder
        encoded = json.dumps(perform(**arguments), allow_nan=False).encode()
    except ValidationError:
        return _refusal(400, "This request has the wrong fields. Reload the page.")
    except ScenarioError as error:
        return _refusal(200, str(error))
    except MemoryError:
        return _refusal(200, f"This needs more memory than the page allows. {limits.INSTEAD}")
    except Exception:
        traceback.print_exc()
        return _refusal(
            500, "Aleator has met a fault of its own. The window that started it has the details."
        )
    if len(encoded) > limits.ANSWER_BYTES:
        return _refusal(200, f"The answer is past the page's {limits.ANSWER_BYTES:,} bytes. {limits.INSTEAD}")
    return 200, encoded


def _refusal(status: int, why: str) -> tuple[int, bytes]:
    return status, json.dumps({"refusal": why}).encode()


@cache
def _function(action: str) -> Callable[..., object]:
    return validate_call(config={"strict": True})(ACTIONS[action])


def _arguments(body: bytes) -> dict[str, object] | None:
    try:
        arguments = json.loads(body)
    except (ValueError, RecursionError):
        return None
    level: list[object] = [arguments]
    for _ in range(limits.NESTING):
        holders = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [child for holder in holders for child in holder]
    return arguments if isinstance(arguments, dict) and not level else None


def main(folder: Path, memory_bytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr
    FOLDER.set(None)
    _function("odds")  # This warms up while the browser opens.
    if sys.platform == "linux":
        import resource

        allowed = [
            each for each in resource.getrlimit(resource.RLIMIT_DATA) if each != resource.RLIM_INFINITY
        ]
        resource.setrlimit(resource.RLIMIT_DATA, (min([memory_bytes, *allowed]),) * 2)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        action, body, seconds = pickle.load(sys.stdin.buffer)
        # This ends the process if the server is no longer there to do it.
        faulthandler.dump_traceback_later(seconds + 10, exit=True, file=sys.__stderr__ or 2)
        pickle.dump(answer(action, body, folder), answers)
        answers.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
