"""Screens inside stored episodes. Each screenshot and tree is one file per owner, named by its content."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, SerializationInfo, ValidationInfo

from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.workspace import Frozen, digest, read_text, write_atomically

FILE_NAME = r"[0-9a-f]{32}\.[a-z]+"
_FileName = Annotated[str, Field(pattern=f"^{FILE_NAME}$")]


class _ScreenFiles(Frozen):
    width: int
    height: int
    activity: str
    tree: _FileName | None
    screenshot: _FileName | None


def _keep(folder: Path, content: bytes, suffix: str) -> str:
    name = f"{digest(content)}.{suffix}"
    if not (folder / name).exists():
        write_atomically(folder / name, content)
    return name


def _write(screen: Screen, info: SerializationInfo) -> dict[str, Any]:
    folder = info.context
    assert isinstance(folder, Path), "an episode is written through a Store"
    picture = screen.screenshot
    return _ScreenFiles(
        width=screen.width,
        height=screen.height,
        activity=screen.activity,
        tree=_keep(folder, screen.xml.encode(), "xml") if screen.xml else None,
        screenshot=_keep(folder, picture.data, picture.format.replace("jpeg", "jpg"))
        if picture and picture.data
        else None,
    ).model_dump()


def _read(value: object, info: ValidationInfo) -> Screen:
    if isinstance(value, Screen):
        return value
    folder = info.context
    assert isinstance(folder, Path), "an episode is read through a Store"
    files = _ScreenFiles.model_validate(value)
    xml = read_text(folder / files.tree, max_megabytes=64) if files.tree else ""
    screenshot = Screenshot.from_file(folder / files.screenshot) if files.screenshot else None
    return Screen(files.width, files.height, xml, screenshot, files.activity)


StoredScreen = Annotated[Screen, PlainValidator(_read), PlainSerializer(_write)]
