"""Work is done in other processes, since only a process can be stopped whatever it is doing.

The usual process pools will not do: their workers import the user's script again, which would start another server.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aleator._web import limits

# Most work ends sooner than a new worker would start, so even unwanted work gets this long.
_GRACE_SECONDS = 0.7


class Answer(NamedTuple):
    status: int
    body: bytes


class UnansweredError(Exception):
    """The work was refused or cut short. The message is for the GM."""


class _Worker:
    def __init__(self, folder: Path) -> None:
        # Without -P, a file in the working folder could pass for a module.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "aleator._web.worker", folder, str(limits.MEMORY_BYTES)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYDANTIC_DISABLE_PLUGINS": "true", "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the server, which then stops its workers.
        )

    def ask(self, action: str, body: bytes, seconds: float) -> Answer | None:
        """Gives None if the worker has died."""
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
            pickle.dump((action, body, seconds), self.process.stdin)
            self.process.stdin.flush()
            return Answer(*pickle.load(self.process.stdout))
        return None

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class WorkerPool:
    """A pool is a few workers, and a short queue for them."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self._folder, self._seconds = folder, seconds
        self._turns = asyncio.Semaphore(limits.WORKERS_A_POOL)
        self._idle = [_Worker(folder)]
        self._busy: set[_Worker] = set()
        self._requests = 0
        self._is_closed = False

    async def ask(self, action: str, body: bytes, is_unwanted: Callable[[], Awaitable[bool]]) -> Answer:
        if self._requests >= limits.REQUESTS_A_POOL:
            raise UnansweredError("The desk is busy with other work. Try again in a moment.")
        self._requests += 1
        try:
            async with self._turns:
                if await is_unwanted() or self._is_closed:
                    raise UnansweredError("The desk is stopping.")
                return await self._run(action, body, is_unwanted)
        finally:
            self._requests -= 1

    def close(self) -> None:
        """Any thread may call this."""
        self._is_closed = True
        for worker in [*self._idle, *self._busy]:
            worker.stop()

    def _free_worker(self) -> _Worker:
        while self._idle:
            worker = self._idle.pop()
            if worker.process.poll() is None:
                return worker
            worker.stop()
        return _Worker(self._folder)

    async def _run(self, action: str, body: bytes, is_unwanted: Callable[[], Awaitable[bool]]) -> Answer:
        worker = self._free_worker()
        self._busy.add(worker)
        deadline, answer = time.monotonic() + self._seconds, None
        try:
            work = asyncio.create_task(asyncio.to_thread(worker.ask, action, body, self._seconds))
            while not (await asyncio.wait([work], timeout=_GRACE_SECONDS))[0]:
                if time.monotonic() > deadline or self._is_closed or await is_unwanted():
                    raise UnansweredError(
                        f"This takes over the page's {self._seconds:g} seconds. {limits.INSTEAD}"
                    )
            if (answer := work.result()) is None:
                raise UnansweredError(f"The work was cut short, perhaps for lack of memory. {limits.INSTEAD}")
            return answer
        finally:
            self._busy.discard(worker)
            if answer is None or self._is_closed:
                worker.stop()
            else:
                self._idle.append(worker)
