"""Any other image-text model, through its own forward pass and `generate`.

Rows run one at a time: with no padding and no mask, recurrent and windowed layers are right as well.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from inspect import signature
from typing import Any

import torch

from tipo_vlm.models.packing import Row, Tokens
from tipo_vlm.models.vlm import Vlm


def reply_logits(vlm: Vlm, rows: Sequence[Row], adapter: str | None) -> torch.Tensor:
    """A line for each token of each reply."""
    trims = "logits_to_keep" in signature(type(vlm.base).forward).parameters
    lines = []
    with _active(vlm.model, adapter):
        for row in rows:
            keep = {"logits_to_keep": len(row.reply)} if trims else {}
            logits = vlm.model(**_inputs(vlm, row, row.prompt + row.reply[:-1]), **keep, use_cache=False).logits
            lines.append(logits[0, -len(row.reply) :])
    return torch.cat(lines)


def generate(vlm: Vlm, row: Row, max_tokens: int) -> list[int]:
    training = vlm.model.training
    try:
        output = vlm.model.eval().generate(**_inputs(vlm, row, row.prompt), **vlm.greedy(max_tokens))
    finally:
        vlm.model.train(training)
    return list(output[0, len(row.prompt) :].tolist())


def _inputs(vlm: Vlm, row: Row, tokens: Tokens) -> dict[str, Any]:
    """What the processor says of each token, such as its type, is for the reply what it is for the last before it."""
    inputs = vlm.process(row.text, row.image).to(vlm.device, vlm.base.dtype)
    shape = inputs["input_ids"].shape
    places = torch.arange(len(tokens), device=vlm.device).clamp(max=shape[1] - 1)
    longer = {
        name: value[:, places] for name, value in inputs.items() if torch.is_tensor(value) and value.shape[:2] == shape
    }
    return {**inputs, **longer, "input_ids": torch.tensor([tokens], device=vlm.device)}


@contextmanager
def _active(model: Any, adapter: str | None) -> Iterator[None]:
    if adapter is None:
        with model.disable_adapter():
            yield
    elif adapter == model.active_adapter:
        yield
    else:
        before = model.active_adapter
        model.set_adapter(adapter)
        try:
            yield
        finally:
            model.set_adapter(before)
