"""Work on many recordings: here while that is quicker than starting processes, and then on every core."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from tipo_vlm.privacy.ocr import cores
from tipo_vlm.workspace import TipoError

Item = TypeVar("Item")
Result = TypeVar("Result")

TRIAL_SECONDS = 0.5
"""How long to work in this process before judging the pace."""
WORTH_SECONDS = 3.0
"""The work that must be left for processes to pay for their start."""


def spread(work: Callable[[Item], Result], items: Iterable[Item], count: int) -> Iterator[Result]:
    """The results in order. Only a few items are taken ahead, so `items` may be a long stream."""
    remaining, started = iter(items), time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield work(item)
        spent, left = time.monotonic() - started, count - done
        if spent >= TRIAL_SECONDS and spent / done * left >= WORTH_SECONDS and (workers := min(cores(), left)) > 1:
            yield from _in_processes(work, remaining, workers)


def _in_processes(work: Callable[[Item], Result], items: Iterator[Item], workers: int) -> Iterator[Result]:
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
