"""Redact one screen's files."""

import io
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from tipo_vlm.privacy.ocr import IN_MEMORY
from tipo_vlm.privacy.redaction import Redactor
from tipo_vlm.privacy.watchlist import NO_WATCHLIST, Watchlist
from tipo_vlm.screen import Screen
from tipo_vlm.workspace import TipoError, write_atomically


@dataclass(frozen=True)
class Redacted:
    files: list[Path]
    values: dict[str, int]
    """How many were hidden, by kind."""


def redact_files(
    tree: Path | None, screenshot: Path | None, out: Path, watchlist: Watchlist = NO_WATCHLIST
) -> Redacted:
    """Write redacted copies into `out`, under the same names."""
    given = [path for path in (tree, screenshot) if path]
    if not given:
        raise TipoError("there is nothing to redact; give a view tree, a --screenshot or both")
    screen = Screen.from_files(tree, screenshot)
    copies = [out / path.name for path in given]
    if len(set(copies)) < len(copies) or any(
        copy.exists() and copy.samefile(path) for copy in copies for path in given
    ):
        raise TipoError(f"a copy in {out} would replace its original, or the other copy; choose another --out")
    redactor = Redactor(watchlist, IN_MEMORY)
    redactor.learn([screen])
    redacted = redactor.screen(screen)
    contents: list[str | bytes] = [redacted.xml] if tree else []
    if screenshot and redacted.screenshot:
        contents.append(encoded_for(screenshot, redacted.screenshot.image()))
    for copy, content in zip(copies, contents, strict=True):
        write_atomically(copy, content)
    return Redacted(copies, redactor.values.counts)


def encoded_for(path: Path, image: Image.Image) -> bytes:
    """In the format that the file's name promises."""
    buffer, name = io.BytesIO(), {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}.get(path.suffix.lower(), "PNG")
    image.save(buffer, name, quality=95, lossless=True, compress_level=3)
    return buffer.getvalue()
