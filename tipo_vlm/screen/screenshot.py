"""A screenshot that is read or drawn only when someone looks at it."""

import io
from collections.abc import Callable
from functools import cached_property, lru_cache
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
        image.load()
        return image if image.mode == "RGB" else image.convert("RGB")
    except Image.DecompressionBombError as error:
        raise TipoError(f"{name} is over the limit of {MAX_PIXELS // 10**6} megapixels") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise TipoError(f"{name} is not a whole PNG, JPEG or WebP image; capture it again") from error


# One step looks at its frame several times, and decoding is the dearest thing in it.
_recently_decoded = lru_cache(maxsize=3)(decode_image)


class Screenshot:
    """Holds encoded bytes, so that thousands of steps fit in memory and imported files are stored unchanged."""

    def __init__(self, load: Callable[[], bytes], name: Path | str = "the screenshot") -> None:
        self._load = load
        self._name = name
        self._draw: Callable[[], Image.Image] | None = None

    @classmethod
    def from_file(cls, path: Path) -> Self:
        return cls(lambda: read_bytes(path, MAX_MEGABYTES), path)

    @classmethod
    def drawn(cls, draw: Callable[[], Image.Image]) -> Self:
        screenshot = cls(lambda: encode_png(draw()))
        screenshot._draw = draw
        return screenshot

    @classmethod
    def of(cls, picture: Image.Image | bytes | str | Path) -> Self:
        """From an image, an encoded one, or a file's path."""
        if isinstance(picture, Image.Image):
            return cls.drawn(lambda: picture.convert("RGB"))
        return cls.checked(picture) if isinstance(picture, bytes) else cls.from_file(Path(picture))

    @classmethod
    def checked(cls, data: bytes) -> Self:
        """From bytes that must decode in full."""
        screenshot = cls(lambda: data)
        vars(screenshot)["size"] = screenshot.image().size
        return screenshot

    @property
    def path(self) -> Path | None:
        """The file that it is read from, if any."""
        return self._name if isinstance(self._name, Path) else None

    @cached_property
    def size(self) -> tuple[int, int]:
        return self.image().size

    @cached_property
    def data(self) -> bytes:
        return self._load()

    @property
    def format(self) -> str:
        return {b"\xff": "jpeg", b"R": "webp"}.get(self.data[:1], "png")

    def hold(self) -> None:
        """Read it now, as its file is about to go."""
        vars(self)["data"], self._name = self.data, "the screenshot"

    def image(self) -> Image.Image:
        """Shared with other callers: copy it before drawing on it."""
        if self._draw and "data" not in vars(self):
            return self._draw()  # Quicker than encoding it to decode it.
        return _recently_decoded(self.data, self._name)
