"""TRL's SFTTrainer on the fast path."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl import SFTConfig, SFTTrainer

from tipo_vlm.models.cache import Cache
from tipo_vlm.models.prompt import Prompt
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences.rows import prompt_of, with_image_bytes
from tipo_vlm.preferences.tables import Fields
from tipo_vlm.training.fast_path import FastPath
from tipo_vlm.training.recipes import Recipe


class TipoSFTTrainer(FastPath, SFTTrainer):
    """Trains the adapter on `vlm` to give each row's `replies`, in their `shares`. The loss is a mean over tokens.

    Replies that differ meet in one step, behind one prompt, so their disagreement adds no noise to the gradient.
    """

    def __init__(
        self, vlm: Vlm, recipe: Recipe, rows: Dataset | Sequence[Fields], folder: Path, cache: Cache | None = None
    ) -> None:
        super().__init__(vlm, recipe, with_image_bytes(rows), folder, cache, "reference", SFTConfig)

    def prompts(self, row: Fields) -> Sequence[Prompt]:
        return [prompt_of(row)]

    def collate(self, rows: Sequence[Fields]) -> dict[str, Any]:
        encoded = [each for row in rows for each in self.vlm.rows(prompt_of(row), row["replies"])]
        shares = [share for row in rows for share in row["shares"]]
        size = sum(share * len(row.reply) for row, share in zip(encoded, shares, strict=True))
        return {"rows": encoded, "shares": shares, "size": size}

    def summed_loss(self, batch: dict[str, Any]) -> torch.Tensor:
        logps = self.scorer.scores(batch["rows"]).logps
        return -logps @ logps.new_tensor(batch["shares"])
