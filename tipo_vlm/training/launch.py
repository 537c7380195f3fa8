"""The processes of an `accelerate launch`, which all run the same code."""

import logging
import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import broadcast_object_list
from datasets import disable_progress_bars

from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.progress import announce

_SHARDING = "TIPO_FSDP"
# The others wait this long while the main process builds a dataset.
_PATIENCE_SECONDS = 6 * 3600
_NO_MEMORY = (
    "the GPU's memory is too small for this run; lower per_device_train_batch_size, max_pixels or tree_tokens, "
    "or set gradient_checkpointing or load_in_4bit"
)


class KnownToAll(TipoError):
    """Every process raises it at the same point, so they can go on together."""


def join() -> None:
    """Find the other processes, and this one's GPU, before any model is loaded."""
    if os.environ.get("ACCELERATE_USE_DEEPSPEED", "").lower() == "true":
        raise TipoError("tipo does not train under DeepSpeed; launch with ddp.yaml or fsdp.yaml")
    os.environ.pop("ACCELERATE_MIXED_PRECISION", None)  # The recipe's dtype decides, and caches are keyed by it.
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


def on_main[Result](job: Callable[[], Result]) -> Result:
    """Have the main process alone do something. The others get its result, or its error."""
    if processes() == 1:
        return job()
    outcome: list[Any] = [None, None]
    try:
        outcome[0] = job() if is_main() else None
    except Exception as error:
        outcome[1] = reason_for(error)
    result, reason = broadcast_object_list(outcome)
    if reason is not None:
        raise KnownToAll(reason)
    return result


@contextmanager
def in_step() -> Iterator[None]:
    """Work in which processes wait for each other. One that fails alone must exit, so that the launcher stops all."""
    try:
        yield
    except Exception as error:
        reason = _NO_MEMORY if isinstance(error, torch.OutOfMemoryError) else None
        if processes() > 1 and not isinstance(error, KnownToAll):
            told = reason or (error if isinstance(error, TipoError | OSError) else traceback.format_exc())
            raise SystemExit(f"tipo: process {PartialState().process_index} stops the launch: {told}") from None
        if reason:
            raise TipoError(reason) from None
        raise


def reason_for(error: Exception) -> str:
    return " ".join(str(error).split()) if isinstance(error, TipoError | OSError) else repr(error)


def tell(message: str) -> None:
    if is_main():
        announce(message)
