"""A screenshot that is read or drawn only when someone looks at it."""

import io
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Self

from PIL import Image

from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.files import read_bytes

MAX_MEGABYTES = 64
MAX_PIXELS = 40_000_000


def encode_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def decode_image(data: bytes, name: object = "the screenshot") -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        return image.convert("RGB")
    except Image.DecompressionBombError as error:
        raise TipoError(f"{name} is over the limit of {MAX_PIXELS // 10**6} megapixels") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise TipoError(f"{name} is not a whole PNG, JPEG or WebP image; capture it again") from error


class Screenshot:
    """Holds encoded bytes, so that thousands of steps fit in memory and imported files are stored unchanged."""

    def __init__(self, load: Callable[[], bytes], name: object = "the screenshot") -> None:
        self._load = load
        self._name = name

    @classmethod
    def from_file(cls, path: Path) -> Self:
        return cls(lambda: read_bytes(path, MAX_MEGABYTES), path)

    @classmethod
    def drawn(cls, draw: Callable[[], Image.Image]) -> Self:
        return cls(lambda: encode_png(draw()))

    @cached_property
    def data(self) -> bytes:
        return self._load()

    def image(self) -> Image.Image:
        return decode_image(self.data, self._name)
