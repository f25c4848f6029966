"""Starts and stops the server."""

import asyncio
import errno
import html
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_data_path

from aleator._errors import ScenarioError
from aleator._scenario import options as _options

ADDRESS = "127.0.0.1"
USUAL_PORT = 8642
_EXTRA = ("starlette", "uvicorn")


def serve(
    *,
    port: int | None = None,
    browser: bool = True,
    folder: str | os.PathLike[str] | None = None,
    wait: bool | None = None,
) -> "Server":
    """Serves the GM's page on 127.0.0.1, prints its address, and opens it unless `browser` is false.

    Sealed battles and campaigns are kept in `folder`. It waits for Ctrl-C, except in a notebook or if `wait` is false:
    then it returns at once, and serves until the result's `stop()`.
    """
    server = Server(port, folder)
    if wait is None:
        wait = not _in_event_loop()
    print(server.greeting() if wait else repr(server), flush=True)
    if browser:
        server.open_browser()
    if wait:
        server.wait()
    return server


class Server:
    """A running page: `url` is its address, and `folder` holds its sealed battles and campaigns."""

    def __init__(self, port: int | str | None, folder: str | os.PathLike[str] | None) -> None:
        if missing := [name for name in _EXTRA if not find_spec(name)]:
            # A plain `python` would be another one, for a GM who has not activated an environment.
            command = f'"{sys.executable}" -m pip install {" ".join(missing)}'
            raise ScenarioError(f"the page needs packages that are not installed; run: {command}")
        import uvicorn

        from aleator._web.app import Desk

        self.folder = _folder(folder)
        listener = _listen(port)
        port = listener.getsockname()[1]
        self.url = f"http://{ADDRESS}:{port}/"
        self._desk = Desk(port, self.folder)
        config = uvicorn.Config(
            self._desk.app,
            log_config=None,
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
        )
        self._uvicorn = uvicorn.Server(config)
        # Its own thread has its own event loop, so a notebook's is left alone.
        self._thread = threading.Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self._thread.start()

    def greeting(self) -> str:
        return f"{self!r}\nLeave this window open while you use the page. Press Ctrl-C here to stop."

    def open_browser(self) -> None:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()

    def wait(self) -> None:
        """Serves until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                threading.Event().wait(0.2)  # On Windows, Ctrl-C would not end a longer wait.
        self.stop()

    def stop(self) -> None:
        self._desk.close()
        self._uvicorn.should_exit = True
        self._thread.join(2)
        self._uvicorn.force_exit = True  # A request that is half sent would hold it open.
        self._thread.join()

    def __repr__(self) -> str:
        return f"The GM's desk is at {self.url}\nSealed battles are kept in {self.folder}"

    def _repr_html_(self) -> str:
        return f'<a href="{html.escape(self.url)}" target="_blank">Open the GM\'s desk</a>'


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _folder(given: str | os.PathLike[str] | None) -> Path:
    folder = user_data_path("aleator", appauthor=False) / "sealed" if given is None else Path(given)
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError, ValueError) as error:
        raise ScenarioError(
            f"folder: sealed battles cannot be kept there ({error}); choose another"
        ) from None
    return folder


def _listen(port: int | str | None) -> socket.socket:
    wanted = USUAL_PORT if port is None else _options.count("port", port, 0, 65_535)
    try:
        return socket.create_server((ADDRESS, wanted))
    except OSError as error:
        if port is None:
            return socket.create_server((ADDRESS, 0))
        why = "is in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise ScenarioError(
            f"port: {wanted} {why}; choose another, or leave it out to get a free one"
        ) from None
