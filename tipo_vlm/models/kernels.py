"""Matrix products and attention, each by the kernel that is fastest on the device at hand."""

from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.attention.bias import causal_lower_right
from torch.nn.functional import linear, scaled_dot_product_attention

from tipo_vlm.models.packing import Segment

_AVX512 = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512"
_INTEL = "Intel" in torch.cpu.get_capabilities().get("cpu_name", "")
# cuDNN builds a graph for each shape that it meets, and nearly every segment's is new.
_ANY_SHAPE = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def native_bfloat16() -> bool:
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())


def has_onednn(like: torch.Tensor) -> bool:
    """Whether oneDNN is the faster. In float32, MKL is ahead but for AMD's AVX-512, where it is half as fast."""
    faster = not _INTEL if like.dtype == torch.float32 else torch.cpu._is_avx512_bf16_supported()
    return _AVX512 and like.is_cpu and faster


def onednn_linear(
    inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None, gelu: bool = False
) -> torch.Tensor:
    """Without a gradient."""
    activation, form = ("gelu", "tanh") if gelu else ("none", "")
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, activation, [], form)


class _FrozenLinear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None) -> torch.Tensor:
        context.weight = weight
        return onednn_linear(inputs, weight, bias)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return onednn_linear(gradient.contiguous(), context.weight.T), None, None


def project(module: Any, inputs: torch.Tensor, adapter: str | None = None) -> torch.Tensor:
    """A frozen linear layer, plus the named adapter's LoRA if it has one there.

    The LoRA's float32 weights are multiplied in the model's dtype, as under autocast.
    """
    base = getattr(module, "base_layer", module)
    if type(base) is not torch.nn.Linear:
        outputs = base(inputs).clone()  # Quantized. It may return a view, which could not be added to.
    elif inputs.dtype == torch.float32 and has_onednn(inputs):
        outputs = _FrozenLinear.apply(inputs, base.weight, base.bias)
    else:
        outputs = linear(inputs, base.weight, base.bias)
    if base is module or adapter not in module.lora_A:
        return outputs
    down, up = (each[adapter].weight.to(inputs.dtype) for each in (module.lora_A, module.lora_B))
    return outputs.addmm_(linear(inputs, down), up.T, alpha=module.scaling[adapter])


def attend(segment: Segment, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    """A segment's queries against all that it sees. Each tensor is (tokens, heads, size)."""
    (length, heads, size), groups = query.shape, key.shape[1]
    query, key, value = (each.transpose(0, 1) for each in (query, key, value))
    if query.is_cpu and query.dtype == torch.bfloat16:
        # There the fused kernel's backward pass takes three times as long as these products'.
        bias = segment.bias(query, repeats=heads // groups)
        scores = torch.baddbmm(bias, query.reshape(groups, -1, size), key.mT, alpha=size**-0.5)
        return (scores.softmax(-1) @ value).view(heads, length, size).transpose(0, 1)
    # A mask rules out FlashAttention, and a mask with grouped heads rules out every fused CUDA kernel.
    mask = causal_lower_right(length, key.shape[1]) if segment.tree is None else segment.bias(query)
    key, value = (each.repeat_interleave(heads // groups, dim=0) for each in (key, value))
    with sdpa_kernel(_ANY_SHAPE):
        return scaled_dot_product_attention(query[None], key[None], value[None], mask)[0].transpose(0, 1)
