"""What every request must pass. The page drives a phone and shows private screens, and any site can call loopback."""

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 64 << 10

# Any port, so that the page works through an SSH tunnel.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?")
_ALWAYS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """The token is the first part of every path. A cookie would go to every other server on this machine too."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._root = f"/{token}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _ALWAYS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._refusal(scope) or self._app)({**scope, "root_path": self._root}, receive, with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers, first = Headers(scope=scope), "/".join(scope["path"].split("/")[:2])
        host, length = headers.get("host", ""), headers.get("content-length", "0")
        if not _LOOPBACK.fullmatch(host):
            return PlainTextResponse("This page answers only as 127.0.0.1 or localhost.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This page takes no requests from other sites.", 403)
        if not secrets.compare_digest(first.encode(errors="replace"), self._root.encode()):
            return PlainTextResponse("Open the whole address that `tipo ui` printed. It is new at each launch.", 403)
        if "transfer-encoding" in headers or int(length) > MAX_BODY_BYTES:
            return PlainTextResponse(f"A request must state its length, of {MAX_BODY_BYTES} bytes at most.", 413)
        return None
