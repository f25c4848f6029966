"""The routes. They are private to the page, and may change in any release."""

import json
import secrets
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from aleator import _core
from aleator._render.markup import render_page
from aleator._web import limits
from aleator._web.actions import ACTIONS, SLOW
from aleator._web.founding import RACES, campaign_examples
from aleator._web.guards import Guards, refusal, replay_policy
from aleator._web.pool import UnansweredError, WorkerPool
from aleator._web.scenarios import example_titles
from aleator._web.systems import FORM, SYSTEMS, TABLE_BATTLE

_HERE = Path(__file__).parent
# These are not from `mimetypes`, which on Windows believes whatever the registry says.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Desk:
    def __init__(self, port: int, folder: Path) -> None:
        self._page = _page(folder)
        self._files = {
            path.name: (path.read_bytes(), _TYPES[path.suffix])
            for path in (*_HERE.glob("static/*"), *FORM.folder.glob("static/*"))
            if path.suffix in _TYPES
        }
        self._replays: dict[str, str] = {}
        self._quick = WorkerPool(folder, limits.QUICK_SECONDS)
        self._slow = WorkerPool(folder, limits.SLOW_SECONDS)
        routes = [
            Route("/", self._index),
            Route("/static/{name}", self._file),
            Route("/replay/{name}", self._replay),
            Route("/ask/{action}", self._ask, methods=["POST"]),
        ]
        self.app = Guards(Starlette(routes=routes), port)

    def close(self) -> None:
        self._quick.close()
        self._slow.close()

    async def _index(self, _: Request) -> Response:
        return HTMLResponse(self._page)

    async def _file(self, request: Request) -> Response:
        if file := self._files.get(request.path_params["name"]):
            return Response(file[0], media_type=file[1])
        return refusal(404, "There is no such file.")

    async def _replay(self, request: Request) -> Response:
        if page := self._replays.get(request.path_params["name"]):
            return HTMLResponse(page, headers={"content-security-policy": replay_policy(page)})
        return refusal(404, "This replay is no longer kept. Watch the battle again.")

    async def _ask(self, request: Request) -> Response:
        action = request.path_params["action"]
        if action not in ACTIONS:
            return refusal(404, "There is no such action. Reload the page.")
        pool = self._slow if ACTIONS[action] in SLOW else self._quick
        try:
            if (body := await _body(request)) is None:
                return refusal(413, f"This is past the page's limit of {limits.REQUEST_BYTES:,} bytes.")
            answer = await pool.ask(action, body, request.is_disconnected)
        except ClientDisconnect:
            return refusal(400, "The request was cut short.")
        except UnansweredError as error:
            return refusal(429, str(error))
        if action in {"watch", "watch_sealed"} and "page" in (found := json.loads(answer.body)):
            return JSONResponse({"url": self._keep_replay(found["page"])})
        return Response(answer.body, answer.status, media_type="application/json")

    def _keep_replay(self, page: str) -> str:
        """A replay needs an address, since a frame without one would be under the desk's own policy."""
        name = secrets.token_hex(16)
        self._replays = dict([*self._replays.items(), (name, page)][-limits.REPLAYS_KEPT :])
        return f"/replay/{name}"


async def _body(request: Request) -> bytes | None:
    """Gives None if the body is too long."""
    if int(request.headers.get("content-length", 0)) > limits.REQUEST_BYTES:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.REQUEST_BYTES:
            return None
    return bytes(body)


def _page(folder: Path) -> str:
    return render_page(
        _HERE / "page.html",
        FORM.folder,
        **FORM.template_values(),
        campaigns=campaign_examples(),
        campaign_races=RACES,
        examples=example_titles(),
        folder=folder,
        limits=limits,
        systems=SYSTEMS,
        table_battle=TABLE_BATTLE,
        takes_files=True,
        version=_core.VERSION,
    )
