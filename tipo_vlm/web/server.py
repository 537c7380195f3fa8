"""The site: its routes, on a loopback port."""

import gc
import html
import secrets
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from fastapi.telemetry import TelemetryConfig

from tipo_vlm.web import episodes, labelling, profiles, report
from tipo_vlm.web.gate import Gate
from tipo_vlm.web.recorder import Recorder
from tipo_vlm.workflows.browsing import Library
from tipo_vlm.workspace import TipoError, Workspace

_HOST = "127.0.0.1"
_EXPECTED = (TipoError, OSError, RequestValidationError)
# Whatever the environment says: a trace would carry the token and the tasks that are searched for.
_NO_TELEMETRY: TelemetryConfig = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}


class Site:
    def __init__(self, workspace: Workspace, port: int = 0) -> None:
        """It listens from here on, and answers once `serve` is called. Port 0 takes a free one."""
        try:
            self._socket = socket.create_server((_HOST, port))
        except OSError as error:
            raise TipoError(f"cannot listen on port {port} ({error.strerror}); choose another --port") from error
        # Accepted connections inherit this. Without it, a reply in two parts waits 40 ms for the first's receipt.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        token, library = secrets.token_urlsafe(24), Library(workspace)
        self.url = f"http://{_HOST}:{self._socket.getsockname()[1]}/{token}/"
        self._workspace, self._recorder = workspace, Recorder(workspace)

        app = FastAPI(openapi_url=None, telemetry=_NO_TELEMETRY, exception_handlers=dict.fromkeys(_EXPECTED, _complain))
        for routes in (episodes.routes, labelling.routes, profiles.routes):
            app.include_router(routes(library), prefix="/api")
        app.include_router(self._recorder.routes(), prefix="/api")
        app.include_router(report.routes(workspace))
        app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
        # An access log would hold the token, and proxy headers would let a caller name its own address.
        quiet = {"access_log": False, "log_level": "warning", "proxy_headers": False, "server_header": False}
        self._server = uvicorn.Server(uvicorn.Config(Gate(app, token), lifespan="off", ws="none", **quiet))  # type: ignore[arg-type]

    def serve(self, browse: str | None = None) -> None:
        """Until Ctrl-C or `stop`. `browse` is a view, such as `#/record`, to open in the default browser."""
        with ExitStack() as stack, self._socket, suppress(KeyboardInterrupt):
            stack.callback(self._recorder.close)
            gc.freeze()  # Or some request would wait while the collector walks every episode's outline.
            stack.callback(gc.unfreeze)
            if browse is not None:
                stack.enter_context(self._opened(self.url + browse))
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    @contextmanager
    def _opened(self, url: str) -> Iterator[None]:
        """Through a private file, as everyone on the machine can read a browser's command line."""
        with tempfile.TemporaryDirectory(prefix=".ui-", dir=self._workspace.root) as folder:
            page = Path(folder) / "open.html"
            page.write_text(f'<meta http-equiv="refresh" content="0; url={html.escape(url)}">', encoding="utf-8")
            threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
            yield


async def _complain(_: Request, error: Exception) -> Response:
    """Validation's own reply would repeat the input, which may be a password."""
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        return JSONResponse({"detail": f"{problem['loc'][-1]}: {problem['msg']}"}, 422)
    return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, 400)
