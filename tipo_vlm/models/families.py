"""What differs between the model families that take the shared path: how an image becomes tokens and features."""

import io
from typing import Any, Protocol

import torch
from PIL import Image

from tipo_vlm.models.packing import Row
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.tower import encode_on_cpu, suits


class Family(Protocol):
    def prepare(self, processor: Any, config: Any, rendering: Rendering) -> None:
        """Set the processor to take a prompt's image as it is."""

    def encode(self, backbone: Any, pixels: Any) -> list[torch.Tensor]:
        """Each image's features, as (layers fed, tokens, size), from the image processor's output."""

    def positions(self, backbone: Any, row: Row) -> torch.Tensor:
        """Of the prompt's tokens, as (axes, tokens)."""

    def layers_fed(self, config: Any) -> int:
        """How many of the language model's layers take image features as input."""


class SmolVlm:
    def prepare(self, processor: Any, config: Any, rendering: Rendering) -> None:
        images, size = processor.image_processor, rendering.image_size
        images.do_image_splitting = False
        images.size = type(images.size)(longest_edge=size)
        images.max_image_size = {"longest_edge": size}
        processor.image_seq_len = (size // config.vision_config.patch_size // config.scale_factor) ** 2

    def encode(self, backbone: Any, pixels: Any) -> list[torch.Tensor]:
        values = pixels["pixel_values"].to(backbone.dtype)
        if suits(backbone):
            return list(encode_on_cpu(backbone, values.flatten(0, 1))[:, None])
        return [each[None] for each in backbone.get_image_features(values).pooler_output]

    def positions(self, backbone: Any, row: Row) -> torch.Tensor:
        return torch.arange(len(row.prompt))[None]

    def layers_fed(self, config: Any) -> int:
        return 1


class Qwen:
    """Qwen2.5-VL and Qwen3-VL."""

    def prepare(self, processor: Any, config: Any, rendering: Rendering) -> None:
        processor.image_processor.do_resize = False

    def encode(self, backbone: Any, pixels: Any) -> list[torch.Tensor]:
        output = backbone.get_image_features(pixels["pixel_values"], pixels["image_grid_thw"])
        inner = getattr(output, "deepstack_features", ())
        return [torch.stack(each) for each in zip(output.pooler_output, *inner, strict=True)]

    def positions(self, backbone: Any, row: Row) -> torch.Tensor:
        config, tokens = backbone.config, torch.tensor([row.prompt])
        width, height = (side // config.vision_config.patch_size for side in image_size(row.image))
        positions, _ = backbone.get_rope_index(
            tokens,
            mm_token_type_ids=(tokens == config.image_token_id).int(),
            image_grid_thw=torch.tensor([[1, height, width]]),
        )
        return positions[:, 0]

    def layers_fed(self, config: Any) -> int:
        return 1 + len(getattr(config.vision_config, "deepstack_visual_indexes", ()))


_FAMILIES: dict[str, Family] = {"idefics3": SmolVlm(), "qwen2_5_vl": Qwen(), "qwen3_vl": Qwen()}


def family_of(config: Any) -> Family | None:
    """None for a model whose layers `language` does not compute. It takes the unshared path."""
    text = config.get_text_config()
    plain = text.model_type.startswith(("llama", "qwen")) and text.hidden_act == "silu"
    windowed = "sliding_attention" in (getattr(text, "layer_types", None) or ())
    return _FAMILIES.get(config.model_type) if plain and not windowed else None


def image_size(image: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(image)).size
