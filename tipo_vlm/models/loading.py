"""Load a base model and its processor by Hub id or path."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

import torch
from transformers import AutoConfig, AutoModelForImageTextToText, AutoProcessor, BitsAndBytesConfig
from transformers.utils import cached_file
from transformers.utils import logging as transformers_logging

from tipo_vlm.models.families import family_of
from tipo_vlm.models.kernels import native_bfloat16
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.workspace import TipoError, digest

Dtype = Literal["auto", "float32", "bfloat16"]

_FINGERPRINT_BLOCKS = 256


def load_config(name: str) -> Any:
    with _loading(name):
        return AutoConfig.from_pretrained(name, trust_remote_code=False)


def load_model(name: str, dtype: Dtype, load_in_4bit: bool, on_cpu: bool) -> tuple[str, Any, str]:
    """Where the model can be found again, the frozen model, and a fingerprint of its weights."""
    transformers_logging.disable_progress_bar()
    _import_bitsandbytes()
    config, chosen = load_config(name), choose_dtype(dtype)
    device = torch.cuda.current_device() if torch.cuda.is_available() and not on_cpu else "cpu"
    with _loading(name):
        quantization = {"quantization_config": _four_bits(config, chosen)} if load_in_4bit else {}
        model = AutoModelForImageTextToText.from_pretrained(
            name, dtype=chosen, device_map={"": device}, trust_remote_code=False, **quantization
        )
        folder = Path(cached_file(name, "config.json")).parent
    model.requires_grad_(False)
    for module in model.modules() if load_in_4bit else ():
        # On some CPUs bitsandbytes would repack the weights for inference, after which they pass no gradient.
        if hasattr(module, "support_avx512bf16_for_cpu"):
            module.support_avx512bf16_for_cpu = False
    return str(Path(name).resolve()) if Path(name).is_dir() else name, model, _fingerprint(folder)


def load_processor(name: str, rendering: Rendering, config: Any) -> Any:
    with _loading(name):
        processor = AutoProcessor.from_pretrained(name, trust_remote_code=False)
    if config.is_encoder_decoder or not hasattr(processor, "image_processor") or not processor.chat_template:
        raise TipoError(f"{name} is not a chat model that reads images; choose one that is, such as its Instruct form")
    if family := family_of(config):
        family.prepare(processor, config, rendering)
    return processor


def choose_dtype(dtype: Dtype) -> torch.dtype:
    """`auto` is bfloat16 where the hardware has it. Emulated, it is several times slower than float32."""
    if dtype != "auto":
        return getattr(torch, dtype)
    return torch.bfloat16 if native_bfloat16() else torch.float32


def language_layers(model: Any) -> tuple[str, torch.nn.ModuleList]:
    """The language model's layers, and their name in the whole model."""
    decoder = model.get_decoder()
    lists = [each for each in decoder.modules() if isinstance(each, torch.nn.ModuleList)]
    layers = max(lists, key=lambda each: sum(weight.numel() for weight in each.parameters()))
    return next(name for name, each in model.named_modules() if each is layers), layers


def _four_bits(config: Any, dtype: torch.dtype) -> BitsAndBytesConfig:
    """Only the language model's layers are quantized, so image features are those of the whole model."""
    with torch.device("meta"):
        outline = AutoModelForImageTextToText.from_config(config)
    prefix = language_layers(outline)[0] + "."
    linear = (name for name, each in outline.named_modules() if isinstance(each, torch.nn.Linear))
    return BitsAndBytesConfig(
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_use_double_quant=True,
        bnb_4bit_compute_dtype=dtype,
        llm_int8_skip_modules=[name for name in linear if not name.startswith(prefix)],
    )


@cache
def _import_bitsandbytes() -> None:
    """PEFT imports it. On some CPUs it then fetches native code from the Hub, unless `kernels` cannot be imported."""
    logging.getLogger("bitsandbytes.backends.cpu.ops").setLevel(logging.ERROR)
    kernels = import_module("kernels")
    sys.modules["kernels"] = None  # type: ignore[assignment]
    try:
        import_module("bitsandbytes")
    finally:
        sys.modules["kernels"] = kernels


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise TipoError(f"cannot load the model {name}: {cause} Check its name and the network.") from error


def _fingerprint(folder: Path) -> str:
    """Blocks from all over the weight files: enough to tell two models apart without reading gigabytes."""
    blocks = []
    for path in sorted(folder.glob("*.safetensors")) or sorted(folder.glob("pytorch_model*.bin")):
        size = path.stat().st_size
        with path.open("rb") as file:
            for block in range(_FINGERPRINT_BLOCKS):
                file.seek(size * block // _FINGERPRINT_BLOCKS)
                blocks.append(file.read(1 << 16))
    return digest(*blocks)
