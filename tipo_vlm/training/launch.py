"""The processes of an `accelerate launch`, which all run the same code."""

import logging
import os
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

import torch
from accelerate import PartialState
from accelerate.utils import broadcast_object_list
from datasets import disable_progress_bars

from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.progress import announce

Result = TypeVar("Result")

_SHARDING = "TIPO_FSDP"
# The others wait this long while the main process builds a dataset.
_PATIENCE_SECONDS = 6 * 3600


def join() -> None:
    """Find the other processes, and this one's GPU, before any model is loaded."""
    # accelerate would shard the whole model. Cached rows skip the vision tower, and would leave the others waiting.
    if os.environ.pop("ACCELERATE_USE_FSDP", "").lower() == "true":
        os.environ[_SHARDING] = "1"
        os.environ.pop("FSDP_CPU_RAM_EFFICIENT_LOADING", None)
    PartialState(cpu=not torch.cuda.is_available(), timeout=timedelta(seconds=_PATIENCE_SECONDS))
    disable_progress_bars()
    # Its one message is that SmolVLM's config and tokenizer name different special tokens, which nothing here reads.
    logging.getLogger("transformers.trainer_utils").setLevel(logging.ERROR)


def sharding() -> bool:
    """Whether the launch asked for FSDP."""
    return _SHARDING in os.environ and processes() > 1


def processes() -> int:
    return int(PartialState().num_processes)


def is_main() -> bool:
    return bool(PartialState().is_main_process)


def on_main(job: Callable[[], Result]) -> Result:
    """Have the main process alone do something. The others get its result, or its error."""
    if not is_main():
        result, error = broadcast_object_list([None, None])
        if error is not None:
            raise TipoError(error)
        return result
    try:
        result = job()
    except Exception as error:
        broadcast_object_list([None, str(error)])
        raise
    broadcast_object_list([result, None])
    return result


def tell(message: str) -> None:
    if is_main():
        announce(message)
