"""Screens and steps as the page draws them."""

from pathlib import Path
from typing import Any

from fastapi import HTTPException
from fastapi.responses import Response

from tipo_vlm.actions import Action, Invalid
from tipo_vlm.models.compact import recall
from tipo_vlm.privacy import Context
from tipo_vlm.screen import Screen
from tipo_vlm.workspace import Workspace

type Json = dict[str, Any]


def frame(screen: Screen, image: str, context: Context | None = None, action: Action | None = None) -> Json:
    """`image` is the address of its screenshot. Without one, the page draws the elements."""
    findings = context.findings if context else ()
    return {
        "width": screen.width,
        "height": screen.height,
        "image": image if screen.screenshot else None,
        "elements": [] if screen.screenshot else elements(screen),
        "private": [each.model_dump(mode="json", include={"kind", "category", "bounds"}) for each in findings],
        "action": action and shown(action),
    }


def elements(screen: Screen) -> list[Json]:
    return [
        {"label": each.label, "role": each.role, "bounds": each.bounds}
        for each in screen.elements
        if each.role != "list"
    ]


def shown(action: Action) -> Json:
    words = f"invalid reply: {action.reply}" if isinstance(action, Invalid) else recall(action)
    return {"words": words, **action.model_dump(mode="json", include={"type", "x", "y", "direction", "target"})}


def screenshot(workspace: Workspace, screens: list[Screen], number: int) -> Response:
    picture = screens[number].screenshot if 0 <= number < len(screens) else None
    if picture is None:
        raise HTTPException(404, "there is no such screenshot")
    if picture.path:
        inside(workspace.root, picture.path)
    return Response(picture.data, media_type=f"image/{picture.format}")


def inside(folder: Path, path: Path) -> Path:
    """Neither `..` nor a link leads out."""
    if "\0" in str(path) or not path.resolve().is_relative_to(folder) or not path.is_file():
        raise HTTPException(404, "there is no such file in the workspace")
    return path
