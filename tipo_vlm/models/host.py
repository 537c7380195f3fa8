"""One loaded base model that serves many users' adapters, one at a time."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from peft import LoraConfig

from tipo_vlm.models.loading import Dtype, load_processor
from tipo_vlm.models.lora import adapter_weights, copy_weights, in_float32, load_adapted, reading
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.workspace import digest


@dataclass
class _Slot:
    """LoRA layers of one shape. Adapters of that shape take turns in them, so memory does not grow with users."""

    name: str
    weights: dict[str, torch.Tensor]


@dataclass
class _Base:
    vlms: dict[Rendering, Vlm]
    """All share one model."""
    slots: dict[str, _Slot] = field(default_factory=dict)


class Host:
    def __init__(self, dtype: Dtype = "auto") -> None:
        self._dtype = dtype
        self._bases: dict[tuple[str, bool], _Base] = {}
        self._current: tuple[object, Vlm] | None = None
        self._turn = threading.Lock()

    @contextmanager
    def using(self, adapter: Path) -> Iterator[Vlm]:
        """The model with this adapter and no other, for as long as the block lasts."""
        with self._turn:
            # A forgotten user's name may be given to another, whose first adapter then has the same path.
            with reading(adapter):
                identity = adapter, adapter.stat().st_ctime_ns
            if self._current is None or self._current[0] != identity:
                self._current = None  # A switch that fails half way leaves nobody's weights.
                self._current = identity, self._switch(adapter)
            yield self._current[1]

    def _switch(self, adapter: Path) -> Vlm:
        manifest = Manifest.of(adapter)
        with reading(adapter):
            shape = _shape(adapter)
        key = manifest.base_fingerprint, manifest.load_in_4bit
        if key not in self._bases:
            vlm = load_adapted(adapter, self._dtype)
            slot = _Slot("default", adapter_weights(vlm.model, "default"))
            self._bases[key] = _Base({vlm.rendering: vlm}, {shape: slot})
            return vlm

        base = self._bases[key]
        first = next(iter(base.vlms.values()))
        with reading(adapter):
            if shape not in base.slots:
                first.model.add_adapter(shape, LoraConfig.from_pretrained(str(adapter)))
                base.slots[shape] = _Slot(shape, in_float32(first.model, shape))
            slot = base.slots[shape]
            copy_weights(adapter, slot.weights)
        if first.model.active_adapter != slot.name:
            first.model.set_adapter(slot.name, inference_mode=True)
        if manifest.rendering not in base.vlms:
            processor = load_processor(first.name, manifest.rendering, first.model.config)
            base.vlms[manifest.rendering] = replace(first, processor=processor, rendering=manifest.rendering)
        return base.vlms[manifest.rendering]


def _shape(adapter: Path) -> str:
    config = json.loads((adapter / "adapter_config.json").read_text(encoding="utf-8"))
    return "lora" + digest(json.dumps({**config, "inference_mode": None, "peft_version": None}, sort_keys=True))
