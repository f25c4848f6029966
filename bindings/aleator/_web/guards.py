"""Lets only the page itself talk to the server, and the page talk only to the server."""

import base64
import hashlib
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'"
_HEADERS = {
    "content-security-policy": (
        f"{_POLICY}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def refusal(status: int, why: str) -> Response:
    return JSONResponse({"refusal": why}, status)


def replay_policy(page: str) -> str:
    """A replay runs its one script, with no origin and no network."""
    script = re.findall(r"<script>(.*?)</script>", page, re.DOTALL)[-1]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"{_POLICY}; sandbox allow-scripts; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        "img-src data:; frame-ancestors 'self'"
    )


class Guards:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        respond = self._objection(scope["method"], Headers(scope=scope)) or self._app
        await respond(scope, receive, send_with_headers)

    def _objection(self, method: str, headers: Headers) -> Response | None:
        # Another site's name can be made to lead to 127.0.0.1, but it stays in Host.
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return refusal(403, "Open this page by the address that `aleator serve` printed.")
        only_reads = method in {"GET", "HEAD"}
        if headers.get("origin") != f"http://{host}" and ("origin" in headers or not only_reads):
            return refusal(403, "This server answers only its own page.")
        if (
            not only_reads
            and headers.get("content-type", "").split(";")[0].strip().lower() != "application/json"
        ):
            return refusal(415, "A request must be application/json.")
        return None
