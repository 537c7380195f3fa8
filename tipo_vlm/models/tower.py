"""SmolVLM's frozen vision tower on a CPU: the same arithmetic, with fewer passes over memory."""

import math
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention

from tipo_vlm.models.kernels import has_onednn, onednn_linear

# From this many patches on, one head's scores at a time stay in the processor's cache, and all heads' do not.
_HEAD_BY_HEAD = 512
_GELU_LINEAR = 2 * math.sqrt(2 / math.pi)
_GELU_CUBIC = _GELU_LINEAR * 0.044715


def suits(backbone: Any) -> bool:
    return bool(backbone.device.type == "cpu" and backbone.config.vision_config.hidden_act == "gelu_pytorch_tanh")


@torch.no_grad()
def encode_on_cpu(backbone: Any, pixels: torch.Tensor) -> torch.Tensor:
    """What `get_image_features` gives for a batch of whole, unpadded images."""
    tower, config = backbone.vision_model, backbone.config.vision_config
    images, side = len(pixels), pixels.shape[-1] // config.patch_size
    hidden = tower.embeddings(pixels, torch.ones(images, side, side, dtype=torch.bool)).flatten(0, 1).contiguous()
    # Memory that is new to the process costs more to touch than to fill, so all layers work in the same.
    narrow, wide = hidden.new_empty(3, *hidden.shape), hidden.new_empty(2, len(hidden), config.intermediate_size)
    for layer in tower.encoder.layers:
        attention, normed = layer.self_attn, layer.layer_norm1(hidden)
        heads = (
            _project(each, normed, out).view(images, side * side, config.num_attention_heads, -1).transpose(1, 2)
            for each, out in zip((attention.q_proj, attention.k_proj, attention.v_proj), narrow, strict=True)
        )
        hidden += _project(attention.out_proj, _attend(*heads).transpose(1, 2).reshape_as(hidden), narrow[0])
        hidden += _project(layer.mlp.fc2, _activated(layer.mlp.fc1, layer.layer_norm2(hidden), *wide), narrow[0])
    return backbone.connector(tower.post_layernorm(hidden).unflatten(0, (images, -1)))


def _project(linear: torch.nn.Linear, inputs: torch.Tensor, out: torch.Tensor) -> torch.Tensor:
    if has_onednn(inputs):
        return onednn_linear(inputs, linear.weight, linear.bias)
    return torch.addmm(linear.bias, inputs, linear.weight.T, out=out)


def _activated(linear: torch.nn.Linear, inputs: torch.Tensor, out: torch.Tensor, gate: torch.Tensor) -> torch.Tensor:
    """The tanh form of GELU. torch's own tanh is slow, and (1 + tanh u) / 2 is sigmoid 2u."""
    if has_onednn(inputs):
        return onednn_linear(inputs, linear.weight, linear.bias, gelu=True)
    _project(linear, inputs, out)
    torch.addcmul(out.new_tensor(_GELU_LINEAR), out, out, value=_GELU_CUBIC, out=gate)
    return out.mul_(gate.mul_(out).sigmoid_())


def _attend(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    if query.shape[2] < _HEAD_BY_HEAD or not has_onednn(query):
        return scaled_dot_product_attention(query, key, value)
    heads = (each.contiguous().flatten(0, 1) for each in (query * query.shape[-1] ** -0.5, key, value))
    outputs = [
        onednn_linear(onednn_linear(queries, keys).softmax(-1), values.T)
        for queries, keys, values in zip(*heads, strict=True)
    ]
    return torch.stack(outputs).view_as(query)
