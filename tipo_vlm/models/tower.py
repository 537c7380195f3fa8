"""SmolVLM's frozen vision tower for a CPU in float32: the same arithmetic, in buffers that every layer reuses.

There a fifth of the stock tower's time goes to fresh memory and to the tanh in its activation.
"""

import math
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention

_GELU_LINEAR = 2 * math.sqrt(2 / math.pi)
_GELU_CUBIC = _GELU_LINEAR * 0.044715


@torch.no_grad()
def encode_in_place(backbone: Any, pixels: torch.Tensor) -> torch.Tensor:
    """What `get_image_features` gives for a batch of whole, unpadded images."""
    tower, config = backbone.vision_model, backbone.config.vision_config
    images, side = len(pixels), pixels.shape[-1] // config.patch_size
    patches = tower.embeddings(pixels, torch.ones(images, side, side, dtype=torch.bool))
    hidden = patches.reshape(-1, config.hidden_size).contiguous()
    projections = hidden.new_empty(3, *hidden.shape)
    heads = projections.view(3, images, side * side, config.num_attention_heads, -1).transpose(2, 3)
    wide, gate = hidden.new_empty(2, len(hidden), config.intermediate_size)
    linear_term = hidden.new_tensor(_GELU_LINEAR)
    for layer in tower.encoder.layers:
        attention, normed = layer.self_attn, layer.layer_norm1(hidden)
        for linear, out in zip((attention.q_proj, attention.k_proj, attention.v_proj), projections, strict=True):
            _project(linear, normed, out)
        attended = scaled_dot_product_attention(*heads).transpose(1, 2).reshape_as(hidden)
        _add_projection(attention.out_proj, attended, hidden)
        _project(layer.mlp.fc1, layer.layer_norm2(hidden), wide)
        # The tanh form of GELU, by the identity (1 + tanh u) / 2 = sigmoid 2u.
        wide *= torch.addcmul(linear_term, wide, wide, value=_GELU_CUBIC, out=gate).mul_(wide).sigmoid_()
        _add_projection(layer.mlp.fc2, wide, hidden)
    return backbone.connector(tower.post_layernorm(hidden).view(images, side * side, -1))


def _project(linear: torch.nn.Linear, inputs: torch.Tensor, out: torch.Tensor) -> None:
    torch.addmm(linear.bias, inputs, linear.weight.T, out=out)


def _add_projection(linear: torch.nn.Linear, inputs: torch.Tensor, out: torch.Tensor) -> None:
    out.addmm_(inputs, linear.weight.T).add_(linear.bias)
