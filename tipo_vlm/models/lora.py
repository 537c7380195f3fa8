"""Put a LoRA adapter on a base model: a new one, or a saved one that is checked to fit."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict
from safetensors import SafetensorError, safe_open

from tipo_vlm.models.manifest import MANIFEST, Manifest
from tipo_vlm.models.vlm import Dtype, Vlm
from tipo_vlm.workspace import TipoError

WEIGHTS = "adapter_model.safetensors"
# The vision tower has projections of the same names. It stays frozen, which caching and serving both rely on.
_LANGUAGE_ONLY = r".*text_model\.layers\.({})\.\w+\.(q|k|v|o|gate|up|down)_proj"


def attach_new(vlm: Vlm, rank: int, alpha: int, layers: int | None = None) -> None:
    """On the top `layers` of the language model, or on all. The backward pass stops below the lowest of them."""
    depth = vlm.model.config.get_text_config().num_hidden_layers
    numbers = "|".join(map(str, range(depth)[-(layers or depth) :]))
    config = LoraConfig(r=rank, lora_alpha=alpha, target_modules=_LANGUAGE_ONLY.format(numbers))
    vlm.model = get_peft_model(vlm.model, config)


def load_adapted(adapter: Path, dtype: Dtype = "auto", trainable: bool = False) -> Vlm:
    """An adapter's base model with the adapter on it, under the name `default`."""
    manifest = Manifest.of(adapter)
    vlm = Vlm.load(manifest.base_model, manifest.rendering, dtype)
    if vlm.fingerprint != manifest.base_fingerprint:
        raise TipoError(f"{vlm.name} has other weights than {adapter} was trained on; restore them, or train again")
    with reading(adapter):
        vlm.model = PeftModel.from_pretrained(vlm.model, str(adapter), is_trainable=trainable)
        with safe_open(adapter / WEIGHTS, "pt") as weights:
            check_names(adapter, weights.keys(), adapter_weights(vlm.model, "default"))
    return vlm


def adapter_weights(model: PeftModel, name: str) -> dict[str, torch.Tensor]:
    """The live tensors, under the names that they are saved by."""
    return dict(get_peft_model_state_dict(model, adapter_name=name, save_embedding_layers=False))


def check_names(adapter: Path, saved: Iterable[str], expected: Iterable[str]) -> None:
    """PEFT only warns of weights that it cannot place, and then runs the base model."""
    if odd := set(saved) ^ set(expected):
        raise TipoError(
            f"{len(odd)} weights of {adapter} do not match its base model, such as {min(odd)}; train it again"
        )


@contextmanager
def reading(adapter: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, SafetensorError, ValueError, RuntimeError) as error:
        raise TipoError(f"cannot load the adapter {adapter}: {str(error).splitlines()[0]}; train it again") from error


def save_adapter(vlm: Vlm, manifest: Manifest, folder: Path) -> None:
    """A plain PEFT adapter, beside the processor that prepares its inputs."""
    vlm.model.save_pretrained(str(folder), selected_adapters=["default"], save_embedding_layers=False)
    (folder / "README.md").unlink(missing_ok=True)  # PEFT's unfilled model card.
    vlm.processor.save_pretrained(str(folder))
    manifest.save(folder / MANIFEST)
