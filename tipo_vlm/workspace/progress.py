"""Progress bars, with the time left, on standard error."""

import sys
from typing import Any

from tqdm import tqdm


def progress(label: str, total: int, unit: str, done: int = 0) -> Any:
    # A log file keeps every redraw, so it gets few.
    interval = 0.2 if sys.stderr.isatty() else 20
    return tqdm(desc=label, total=total, initial=done, unit=unit, file=sys.stderr, mininterval=interval, smoothing=0.05)


def announce(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
