"""Run a Llama- or Qwen-style language model over a packed batch, on the weights that transformers and PEFT loaded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Any

import torch
from torch.nn.functional import pad, rms_norm, silu
from torch.utils.checkpoint import checkpoint

from tipo_vlm.models.kernels import attend, has_onednn, project
from tipo_vlm.models.packing import Packed, Segment

type KeysAndValues = dict[Segment, tuple[torch.Tensor, torch.Tensor]]
type Memory = list[KeysAndValues]
"""By layer."""

# oneDNN builds a kernel for every shape that it meets, so lengths are rounded up to this.
_BUCKET = 16


@dataclass(frozen=True)
class _Pass:
    segments: Sequence[Segment]
    cos: torch.Tensor
    sin: torch.Tensor
    adapter: str | None
    compiled: bool


class Layer(torch.nn.Module):
    """A module of its own, so that FSDP can gather a layer's weights around the call."""

    def __init__(self, weights: Any) -> None:
        super().__init__()
        self.weights = weights

    def forward(self, *arguments: Any, recompute: bool) -> torch.Tensor:
        return checkpoint(self._run, *arguments, use_reentrant=False) if recompute else self._run(*arguments)

    def _run(
        self, hidden: torch.Tensor, run: _Pass, memory: KeysAndValues | None, keep: torch.Tensor | None
    ) -> torch.Tensor:
        before, after = _compiled_halves() if run.compiled else (_before_attention, _after_attention)
        lengths = [segment.length for segment in run.segments]
        padding = len(hidden) - sum(lengths)
        states = before(self.weights, hidden, run.cos, run.sin, run.adapter)
        queries, keys, values = (each.split([*lengths, padding]) for each in states)
        memory = {} if memory is None else memory
        outputs = []
        for segment, query, key, value in zip(run.segments, queries, keys, values, strict=False):
            memory[segment] = key, value
            if segment.sees:
                key, value = map(torch.cat, zip(*(memory[each] for each in (*segment.sees, segment)), strict=True))
            outputs.append(attend(segment, query, key, value))
        attended = torch.cat([*outputs, queries[-1]]).flatten(1)
        if keep is not None:
            hidden, attended = hidden[keep], attended[keep]
        return after(self.weights, hidden, attended, run.adapter)


def _before_attention(
    layer: Any, hidden: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor, adapter: str | None
) -> tuple[torch.Tensor, ...]:
    attention, normed = layer.self_attn, _norm(layer.input_layernorm, hidden)
    query, key, value = (
        project(each, normed, adapter).unflatten(1, (-1, attention.head_dim))
        for each in (attention.q_proj, attention.k_proj, attention.v_proj)
    )
    if hasattr(attention, "q_norm"):
        query, key = _norm(attention.q_norm, query), _norm(attention.k_norm, key)
    query, key = (torch.addcmul(each * cos, each.roll(attention.head_dim // 2, -1), sin) for each in (query, key))
    return query, key, value


def _after_attention(layer: Any, hidden: torch.Tensor, attended: torch.Tensor, adapter: str | None) -> torch.Tensor:
    hidden = hidden + project(layer.self_attn.o_proj, attended, adapter)
    mlp, normed = layer.mlp, _norm(layer.post_attention_layernorm, hidden)
    wide = silu(project(mlp.gate_proj, normed, adapter)) * project(mlp.up_proj, normed, adapter)
    return hidden + project(mlp.down_proj, wide, adapter)


def _norm(module: Any, hidden: torch.Tensor) -> torch.Tensor:
    return rms_norm(hidden, module.weight.shape, module.weight, module.variance_epsilon)


@cache
def _compiled_halves() -> tuple[Callable[..., Any], Callable[..., Any]]:
    """Attention's shapes change with every row, so it stays out. All layers share the compiled code."""
    return torch.compile(_before_attention, dynamic=True), torch.compile(_after_attention, dynamic=True)


class Language:
    def __init__(self, model: Any) -> None:
        self._decoder, self._head = model.get_decoder(), model.get_output_embeddings()
        self.layers = [Layer(each) for each in self._decoder.layers]
        self.recompute = False
        """Gradient checkpointing."""
        self.compiled = False
        self.sharded = False

    @property
    def frozen_depth(self) -> int:
        """How many layers lie below every adapter."""
        return len(list(takewhile(lambda layer: not hasattr(layer.weights.mlp.up_proj, "lora_A"), self.layers)))

    def shard(self, device: torch.device) -> None:
        """Spread the layers' frozen weights over the launch's processes. Adapters stay whole on each."""
        from torch.distributed.device_mesh import init_device_mesh
        from torch.distributed.fsdp import fully_shard

        mesh = init_device_mesh(device.type, (torch.distributed.get_world_size(),))
        for layer in self.layers:
            adapters = {weight for name, weight in layer.named_parameters() if "lora_" in name}
            fully_shard(layer, mesh=mesh, reshard_after_forward=True, ignored_params=adapters)
        self.sharded = True

    def embed(self, packed: Packed, features: Sequence[torch.Tensor]) -> torch.Tensor:
        table = self._decoder.embed_tokens
        hidden = table(torch.tensor(packed.tokens, device=table.weight.device)).detach()
        if features:
            hidden[packed.image_places] = torch.cat([each[0] for each in features])
        return hidden

    def run(
        self,
        hidden: torch.Tensor,
        packed: Packed,
        layers: range,
        adapter: str | None = None,
        features: Sequence[torch.Tensor] = (),
        keep: Sequence[int] | None = None,
        memory: Memory | None = None,
    ) -> torch.Tensor:
        """The output of `layers`, at the places in `keep` or at all. `memory` gains each segment's keys and values."""
        length, device = len(hidden), hidden.device
        padding = -length % _BUCKET if has_onednn(hidden) and length > _BUCKET else 0
        hidden, positions = pad(hidden, (0, 0, 0, padding)), pad(torch.cat(packed.positions, dim=1), (0, padding))
        positions = (positions if len(positions) == 1 else positions[:, None]).to(device)
        cos, sin = (each[0, :, None] for each in self._decoder.rotary_emb(hidden, positions))
        first, second = sin.chunk(2, dim=-1)
        training = torch.is_grad_enabled()
        run = _Pass(packed.segments, cos, torch.cat([-first, second], dim=-1), adapter, self.compiled and training)
        kept = torch.tensor(range(length) if keep is None else keep, device=device)
        for number in layers:
            last = number == len(self.layers) - 1
            past = memory[number] if memory else None
            hidden = self.layers[number](
                hidden, run, past, kept if last else None, recompute=self.recompute and training
            )
            # Qwen3-VL adds features from inside its vision tower to the output of the first layers.
            if features and number + 1 < len(features[0]):
                places = torch.tensor(packed.image_places, device=device)
                hidden = hidden.index_add(0, places, torch.cat([each[number + 1] for each in features]))
        return hidden if layers.stop == len(self.layers) else hidden[kept]

    def logits(self, hidden: torch.Tensor) -> torch.Tensor:
        return project(self._head, _norm(self._decoder.norm, hidden))
