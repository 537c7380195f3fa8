"""TRL's SFTTrainer on the fast path."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl import SFTConfig, SFTTrainer

from tipo_vlm.models.vlm import Vlm
from tipo_vlm.training.fast_path import FastPath, prompt_of, trainer_settings, with_image_bytes
from tipo_vlm.training.recipes import Optimization


class TipoSFTTrainer(FastPath, SFTTrainer):
    """Trains the adapter on `vlm` to give each row's `replies`, in their `shares`. The loss is a mean over tokens.

    Replies that differ meet in one step, behind one prompt, so their disagreement adds no noise to the gradient.
    """

    def __init__(
        self, vlm: Vlm, recipe: Optimization, examples: Dataset, scratch: Path, cache: Sequence[Path] = ()
    ) -> None:
        super().__init__(
            vlm,
            cache,
            "reference",
            args=SFTConfig(**trainer_settings(recipe, scratch)),
            train_dataset=with_image_bytes(examples),
            data_collator=self.collate,
        )

    def collate(self, batch: Sequence[dict[str, Any]]) -> dict[str, Any]:
        return {
            "rows": [self.vlm.row(prompt_of(example), example["replies"]) for example in batch],
            "shares": torch.tensor([share for example in batch for share in example["shares"]]),
        }

    def compute_loss(self, model: torch.nn.Module, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        rows, shares = inputs["rows"], inputs["shares"]
        lengths = shares.new_tensor([len(reply) for row in rows for reply in row.replies])
        return -(shares @ self.logps(model, rows)) / (shares @ lengths)
