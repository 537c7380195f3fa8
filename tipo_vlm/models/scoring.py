"""Log-probabilities of replies, for training. The layers below the adapter are frozen, so a row passes them once."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

import torch

from tipo_vlm.models.features import Features
from tipo_vlm.models.packing import Row, image_inputs, pack, reply_logps
from tipo_vlm.models.vlm import Vlm

_MEMORY_BYTES = 256 << 20


class Scorer:
    def __init__(self, vlm: Vlm, features: Features) -> None:
        self._features = features
        self._backbone = vlm.model.get_base_model().model
        layers = self._backbone.text_model.layers
        self._frozen = len(list(takewhile(lambda layer: not _adapted(layer), layers)))
        self._states: OrderedDict[Row, torch.Tensor] = OrderedDict()
        self._bytes = 0

    def logps(self, model: torch.nn.Module, rows: Sequence[Row]) -> torch.Tensor:
        """Of every reply of every row, in order. `model` is the adapted one, as the trainer has wrapped it."""
        hidden = self._below_adapter(rows)
        packed, text_model = pack(rows, hidden.device, hidden.dtype), self._backbone.text_model
        with _replaced(text_model, layers=text_model.layers[self._frozen :]):
            logits = model(inputs_embeds=hidden[None], logits_to_keep=packed.predictors, **packed.layout).logits
        return reply_logps(logits[0], rows)

    @torch.no_grad()
    def _below_adapter(self, rows: Sequence[Row]) -> torch.Tensor:
        if new := [row for row in dict.fromkeys(rows) if row not in self._states]:
            features, text_model = self._features([row.image for row in new]), self._backbone.text_model
            packed = pack(new, features[0].device, features[0].dtype)
            with _replaced(text_model, layers=text_model.layers[: self._frozen], norm=torch.nn.Identity()):
                output = self._backbone(packed.tokens, mm_encoder_outputs=image_inputs(features), **packed.layout)
            states = output.last_hidden_state[0]
            self._states.update(zip(new, (each.clone() for each in states.split(packed.lengths)), strict=True))
            self._bytes += states.nbytes
        hidden = torch.cat([self._states[row] for row in rows])
        while self._bytes > _MEMORY_BYTES:
            self._bytes -= self._states.popitem(last=False)[1].nbytes
        return hidden


def _adapted(layer: torch.nn.Module) -> bool:
    return any("lora_" in name for name, _ in layer.named_parameters())


@contextmanager
def _replaced(module: torch.nn.Module, **parts: Any) -> Iterator[None]:
    """transformers has no way to run only some of a model's layers."""
    before = {name: getattr(module, name) for name in parts}
    try:
        for name, part in parts.items():
            setattr(module, name, part)
        yield
    finally:
        for name, part in before.items():
            setattr(module, name, part)
