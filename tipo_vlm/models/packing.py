"""The shared-prompt forward pass: a batch as one unpadded sequence, with each prompt in it once.

A row is a prompt followed by its replies. Each reply restarts its positions where the prompt ends, and a block
mask lets it see the prompt and itself alone, so its log-probability is that of a plain forward pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn.functional import cross_entropy, scaled_dot_product_attention
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask
from transformers.modeling_outputs import BaseModelOutputWithPooling

ATTENTION = "tipo_rows"


@dataclass(frozen=True)
class Row:
    prompt: tuple[int, ...]
    image: bytes
    replies: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Packed:
    tokens: torch.Tensor
    predictors: torch.Tensor
    """The places that predict a reply's token."""
    lengths: list[int]
    """Of each row."""
    layout: dict[str, Any]
    """The arguments that tell a model which token sees which."""


def pack(rows: Sequence[Row], device: torch.device, dtype: torch.dtype) -> Packed:
    tokens: list[int] = []
    positions: list[int] = []
    predictors: list[int] = []
    masks = []
    for row in rows:
        prompt_end = len(tokens) + len(row.prompt)
        tokens += row.prompt
        positions += range(len(row.prompt))
        branches = [0] * len(row.prompt)
        for branch, reply in enumerate(row.replies, 1):
            fed = len(reply) - 1  # Nothing is predicted from a reply's last token.
            predictors += [prompt_end - 1, *range(len(tokens), len(tokens) + fed)]
            tokens += reply[:fed]
            positions += range(len(row.prompt), len(row.prompt) + fed)
            branches += [branch] * fed
        masks.append(_block_mask(torch.tensor(branches, device=device), dtype))
    layout = {
        "position_ids": torch.tensor([positions], device=device),
        # Any 4-dimensional mask stops transformers from building one over the whole sequence.
        "attention_mask": masks[0],
        "row_masks": masks,
        "use_cache": False,
    }
    lengths = [mask.shape[-1] for mask in masks]
    return Packed(torch.tensor([tokens], device=device), torch.tensor(predictors, device=device), lengths, layout)


def reply_logps(logits: torch.Tensor, rows: Sequence[Row]) -> torch.Tensor:
    """The summed log-probability of every reply of every row, in order, from the logits at their predictors."""
    replies = [reply for row in rows for reply in row.replies]
    targets = torch.tensor([token for reply in replies for token in reply], device=logits.device)
    losses = cross_entropy(logits.float(), targets, reduction="none")
    return -torch.stack([part.sum() for part in losses.split([len(reply) for reply in replies])])


def image_inputs(features: Sequence[torch.Tensor]) -> dict[str, Any]:
    return {"image": BaseModelOutputWithPooling(pooler_output=list(features))}


def _block_mask(branches: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    visible = ((branches[:, None] == branches[None, :]) | (branches == 0)[None, :]).tril()
    return torch.zeros_like(visible, dtype=dtype).masked_fill(~visible, -torch.inf)[None, None]


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    row_masks: Sequence[torch.Tensor] | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    """Attention row by row, so that its cost does not grow with the square of the batch. Plain SDPA otherwise."""
    if row_masks is None:
        return sdpa_attention_forward(module, query, key, value, attention_mask, **options)
    lengths = [mask.shape[-1] for mask in row_masks]
    rows = zip(*(states.split(lengths, dim=2) for states in (query, key, value)), row_masks, strict=True)
    outputs = [
        scaled_dot_product_attention(queries, keys, values, mask, scale=options["scaling"], enable_gqa=True)
        for queries, keys, values, mask in rows
    ]
    return torch.cat([output.transpose(1, 2) for output in outputs], dim=1), None


AttentionInterface.register(ATTENTION, _attend)
AttentionMaskInterface.register(ATTENTION, sdpa_mask)
