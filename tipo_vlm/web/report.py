"""The evaluation report's files."""

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response

from tipo_vlm.web.frames import inside
from tipo_vlm.workspace import Workspace

# It is shown in a frame of the page, has its styles inline, and runs no script.
_POLICY = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'self'"


def routes(workspace: Workspace) -> APIRouter:
    router = APIRouter()

    @router.get("/api/report")
    def exists() -> bool:
        return (workspace.report / "index.html").is_file()

    @router.get("/report/{name:path}")
    def file(name: str) -> Response:
        path = inside(workspace.report, workspace.report / name)
        return FileResponse(path, headers={"Content-Security-Policy": _POLICY})

    return router
