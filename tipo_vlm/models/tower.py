"""SmolVLM's frozen vision tower on an x86 CPU: the same arithmetic, in oneDNN's kernels."""

from typing import Any

import torch

from tipo_vlm.models.kernels import onednn_linear

# From this many patches on, one head's scores at a time stay in the processor's cache, and all heads' do not.
_HEAD_BY_HEAD = 512


@torch.no_grad()
def encode_on_cpu(backbone: Any, pixels: torch.Tensor) -> torch.Tensor:
    """What `get_image_features` gives for a batch of whole, unpadded images."""
    tower, config = backbone.vision_model, backbone.config.vision_config
    images, side = len(pixels), pixels.shape[-1] // config.patch_size
    hidden = tower.embeddings(pixels, torch.ones(images, side, side, dtype=torch.bool)).contiguous()
    for layer in tower.encoder.layers:
        attention, normed = layer.self_attn, layer.layer_norm1(hidden)
        query, key, value = (
            _project(each, normed).unflatten(2, (config.num_attention_heads, -1)).transpose(1, 2)
            for each in (attention.q_proj, attention.k_proj, attention.v_proj)
        )
        hidden += _project(attention.out_proj, _attend(query, key, value))
        hidden += _project(layer.mlp.fc2, _project(layer.mlp.fc1, layer.layer_norm2(hidden), gelu=True))
    return backbone.connector(tower.post_layernorm(hidden))


def _project(linear: torch.nn.Linear, inputs: torch.Tensor, gelu: bool = False) -> torch.Tensor:
    return onednn_linear(inputs, linear.weight, linear.bias, gelu)


def _attend(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    if query.shape[2] < _HEAD_BY_HEAD:
        return torch.nn.functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
    heads = (each.contiguous().flatten(0, 1) for each in (query * query.shape[-1] ** -0.5, key, value))
    outputs = [
        onednn_linear(onednn_linear(queries, keys).softmax(-1), values.T)
        for queries, keys, values in zip(*heads, strict=True)
    ]
    return torch.stack(outputs, dim=1).unflatten(1, query.shape[:2]).transpose(0, 1).flatten(2)
