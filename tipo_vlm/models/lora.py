"""Put a LoRA adapter on a base model: a new one, or a saved one that is checked to fit."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from safetensors import SafetensorError
from safetensors.torch import load_file

from tipo_vlm.models.loading import Dtype, language_layers
from tipo_vlm.models.manifest import MANIFEST, Manifest
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.workspace import TipoError

WEIGHTS = "adapter_model.safetensors"


def attach_new(vlm: Vlm, rank: int, alpha: int, layers: int | None = None) -> None:
    """On the top `layers` of the language model, or on all. The backward pass stops below the lowest of them."""
    path, all_layers = language_layers(vlm.model)
    numbers = range(len(all_layers))[-(layers or len(all_layers)) :]
    parts = (part for number in numbers for part in all_layers[number].named_modules())
    names = sorted({re.escape(name) for name, module in parts if isinstance(module, torch.nn.Linear)})
    # The vision tower has projections of the same names. It stays frozen, which caching and serving both rely on.
    targets = rf"{re.escape(path)}\.({'|'.join(map(str, numbers))})\.({'|'.join(names)})"
    vlm.model = get_peft_model(vlm.model, LoraConfig(r=rank, lora_alpha=alpha, target_modules=targets))
    in_float32(vlm.model, "default")


def load_adapted(
    adapter: Path,
    dtype: Dtype = "auto",
    trainable: bool = False,
    load_in_4bit: bool | None = None,
    on_cpu: bool = False,
) -> Vlm:
    """An adapter's base model with the adapter on it, under the name `default`. By default, quantized if it was."""
    manifest = Manifest.of(adapter)
    load_in_4bit = manifest.load_in_4bit if load_in_4bit is None else load_in_4bit
    vlm = Vlm.load(manifest.base_model, manifest.rendering, dtype, load_in_4bit, on_cpu)
    if vlm.fingerprint != manifest.base_fingerprint:
        raise TipoError(f"{vlm.name} has other weights than {adapter} was trained on; restore them, or train again")
    with reading(adapter):
        vlm.model = PeftModel.from_pretrained(vlm.model, str(adapter), is_trainable=trainable)
        copy_weights(adapter, in_float32(vlm.model, "default"))
    return vlm


def adapter_weights(model: PeftModel, name: str) -> dict[str, torch.Tensor]:
    """The live tensors, under the names that they are saved by."""
    return {key.replace(f".{name}.", "."): each.data for key, each in model.named_parameters() if f".{name}." in key}


def in_float32(model: PeftModel, name: str) -> dict[str, torch.Tensor]:
    """PEFT may give an adapter the base model's dtype, and 16 bits would round its steps away."""
    for key, weight in model.named_parameters():
        if f".{name}." in key:
            weight.data = weight.data.float()
    return adapter_weights(model, name)


@torch.no_grad()
def copy_weights(adapter: Path, live: dict[str, torch.Tensor]) -> None:
    """From an adapter's folder. PEFT only warns of weights that it cannot place, and then runs the base model."""
    saved = load_file(adapter / WEIGHTS)
    if odd := set(saved) ^ set(live):
        raise TipoError(
            f"{len(odd)} weights of {adapter} do not match its base model, such as {min(odd)}; train it again"
        )
    for name, tensor in saved.items():
        live[name].copy_(tensor.view_as(live[name]))


@contextmanager
def reading(adapter: Path) -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise
    except (OSError, SafetensorError, ValueError, RuntimeError) as error:
        raise TipoError(f"cannot load the adapter {adapter}: {str(error).splitlines()[0]}; train it again") from error


def save_adapter(vlm: Vlm, manifest: Manifest, folder: Path) -> None:
    """A plain PEFT adapter, beside the processor that prepares its inputs."""
    vlm.model.save_pretrained(str(folder), selected_adapters=["default"], save_embedding_layers=False)
    (folder / "README.md").unlink(missing_ok=True)  # PEFT's unfilled model card.
    vlm.processor.save_pretrained(str(folder))
    manifest.save(folder / MANIFEST)
