"""Work on many recordings: here while that is quicker than starting processes, and then on every core."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from statistics import median_low

from tipo_vlm.privacy.ocr import cores
from tipo_vlm.workspace import TipoError

WORTH_SECONDS = 10.0
"""The work that must be left for processes to pay for their start, in which each may load the OCR models."""


def spread[Item, Result](work: Callable[[Item], Result], items: Iterable[Item], count: int) -> Iterator[Result]:
    """The results in order. Only a few items are taken ahead, so `items` may be a long stream."""
    remaining = iter(items)
    seconds: deque[float] = deque(maxlen=9)
    for done, item in enumerate(remaining, 1):
        started = time.monotonic()
        yield work(item)
        seconds.append(time.monotonic() - started)
        # The median leaves out an item that had to wait for a model to load.
        ahead = median_low(seconds) * (count - done) if done > 2 else 0.0
        if ahead > WORTH_SECONDS and (workers := min(cores(), count - done)) > 1:
            yield from _in_processes(work, remaining, workers)


def _in_processes[Item, Result](
    work: Callable[[Item], Result], items: Iterator[Item], workers: int
) -> Iterator[Result]:
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", inner_max_num_threads=max(1, cores() // workers)):
        pool = Parallel(
            workers, return_as="generator", batch_size=1, max_nbytes=None, initializer=_follow, initargs=(os.getpid(),)
        )
    try:
        yield from pool(map(delayed(work), items))
    except BrokenExecutor as error:
        raise TipoError(
            "a worker was killed, perhaps for memory; run this again to go on, with OMP_NUM_THREADS=1 for one process"
        ) from error


def _follow(parent: int) -> None:
    """End with the parent. After `kill -9`, a worker would otherwise go on writing, and then idle for minutes."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
