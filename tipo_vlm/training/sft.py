"""TRL's SFTTrainer on the fast path."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl import SFTConfig, SFTTrainer

from tipo_vlm.models.vlm import Vlm
from tipo_vlm.training.fast_path import FastPath, encode_row, trainer_settings, with_image_bytes
from tipo_vlm.training.recipes import Optimization


class TipoSFTTrainer(FastPath, SFTTrainer):
    """Trains the adapter on `vlm` to give each row's `completion`. The loss is the mean over the action's tokens."""

    def __init__(
        self, vlm: Vlm, recipe: Optimization, examples: Dataset, scratch: Path, cache: Sequence[Path] = ()
    ) -> None:
        super().__init__(
            vlm,
            cache,
            "reference",
            args=SFTConfig(**trainer_settings(recipe, scratch)),
            train_dataset=with_image_bytes(examples),
            data_collator=lambda batch: {"rows": [encode_row(vlm, example, ["completion"]) for example in batch]},
        )

    def compute_loss(self, model: torch.nn.Module, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        rows = inputs["rows"]
        return -self.logps(model, rows).sum() / sum(len(row.replies[0]) for row in rows)
