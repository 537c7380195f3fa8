"""The text in a screenshot's pixels."""

import os
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from PIL import Image

from tipo_vlm.screen import Bounds, Screenshot
from tipo_vlm.workspace import Frozen, Record, TipoError, digest, write_atomically

# Part of each cache key: raise it with any change to what is read.
_READER = "1"
# The engine shrinks a picture to 2,000 pixels. A page that was captured scrolling is read in overlapping parts.
_TILE, _OVERLAP = 3300, 200
_NARROWEST, _LONGEST = 8, 40_000
_REMEMBERED = 256


class Line(Frozen):
    text: str
    bounds: Bounds


class _Reading(Record):
    lines: tuple[Line, ...]


class Ocr:
    """Reads each screenshot once. What it has read is as private as the screenshot, so `folder` is its owner's."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._recent: OrderedDict[str, tuple[Line, ...]] = OrderedDict()
        self._lock = threading.Lock()

    @classmethod
    def of(cls, home: Path) -> Ocr:
        return cls(home / "cache" / "ocr")

    def lines(self, screenshot: Screenshot, threads: int | None = None) -> tuple[Line, ...]:
        key = digest(_READER, screenshot.data)
        lines = self._recent.get(key)
        if lines is None:
            lines = self._stored(key)
        if lines is None:
            lines = tuple(_read(screenshot.image(), threads or cores()))
            if self._folder:
                write_atomically(self._folder / f"{key}.json", _Reading(lines=lines).as_json(), durable=False)
        with self._lock:
            self._recent[key] = lines
            if len(self._recent) > _REMEMBERED:
                self._recent.popitem(last=False)
        return lines

    def read_all(self, screenshots: Iterable[Screenshot]) -> list[tuple[Line, ...]]:
        """One screenshot to a core, which is quicker than all cores to each."""
        wanted = list(screenshots)
        distinct = {each.data: each for each in wanted}
        workers = max(1, min(cores(), len(distinct)))
        with ThreadPoolExecutor(workers) as pool:
            read = partial(self.lines, threads=1 if workers > 1 else None)
            found = dict(zip(distinct, pool.map(read, distinct.values()), strict=True))
        return [found[each.data] for each in wanted]

    def _stored(self, key: str) -> tuple[Line, ...] | None:
        # An entry that is missing or damaged is read again.
        with suppress(TipoError):
            return _Reading.load(self._folder / f"{key}.json").lines if self._folder else None
        return None


def cores() -> int:
    """How many this process may use. A pool of processes tells each of its workers through the environment."""
    from joblib import cpu_count

    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(cpu_count(), int(limit))) if limit.isdecimal() else int(cpu_count())


def _read(image: Image.Image, threads: int) -> Iterator[Line]:
    if min(image.size) < _NARROWEST:
        return
    if max(image.size) > _LONGEST:
        raise TipoError(f"a screenshot is over the limit of {_LONGEST:,} pixels a side for reading its text")
    for top in range(0, max(1, image.height - _OVERLAP), _TILE - _OVERLAP):
        for left in range(0, max(1, image.width - _OVERLAP), _TILE - _OVERLAP):
            tile = image.crop((left, top, min(image.width, left + _TILE), min(image.height, top + _TILE)))
            if tile.getcolors(1):
                continue
            # The engine enlarges a picture until its shorter side is long enough, without bound for a thin one.
            padded = Image.new("RGB", [max(side, max(tile.size) // 3) for side in tile.size])
            padded.paste(tile)
            found = _engine(threads)(padded)
            for text, corners in zip(found.txts, found.boxes, strict=True) if getattr(found, "txts", None) else ():
                low, high = corners.min(axis=0) + (left, top), corners.max(axis=0) + (left + 1, top + 1)  # noqa: RUF005
                yield Line(text=text, bounds=Bounds(*map(int, low), *map(int, high)))


@cache
def _engine(threads: int) -> Any:
    """RapidOCR, with the English and Chinese models in its wheel."""
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,  # It looks for text that is upside down.
            "Global.text_score": 0.3,
            # With RapidOCR's own colour scaling and thresholds, most lines that stand alone on a screen are missed.
            "Det.mean": [0.485, 0.456, 0.406],
            "Det.std": [0.229, 0.224, 0.225],
            "Det.thresh": 0.15,
            "Det.box_thresh": 0.25,
            "Det.limit_side_len": 480,
            # Batches pad each line to the longest, and to 320 pixels at least, which more than doubles the time.
            "Rec.rec_batch_num": 1,
            "Rec.rec_img_shape": [3, 48, 96],
            "EngineConfig.onnxruntime.intra_op_num_threads": threads,
        }
    )


IN_MEMORY = Ocr()
"""For screens that are not to leave a trace on disk."""
