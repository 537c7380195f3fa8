"""TRL's DPOTrainer on the fast path, with intensity weights, padding gates, an NLL term and replay."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset, concatenate_datasets
from trl import DPOConfig, DPOTrainer
from trl.trainer.utils import use_adapter

from tipo_vlm.actions import NoAction
from tipo_vlm.models.compact import recall
from tipo_vlm.models.packing import Row
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences.pairs import INTENSITY_CAPS
from tipo_vlm.training.fast_path import FastPath, encode_row, text_of, trainer_settings, with_image_bytes
from tipo_vlm.training.losses import intensity_weight, pair_loss
from tipo_vlm.training.recipes import DpoRecipe
from tipo_vlm.workspace import digest


class TipoDPOTrainer(FastPath, DPOTrainer):
    """Trains the adapter on `vlm`. What that adapter is at the start, TRL keeps frozen as the reference."""

    def __init__(
        self,
        vlm: Vlm,
        recipe: DpoRecipe,
        pairs: Dataset,
        scratch: Path,
        replay: Dataset | None = None,
        cache: Sequence[Path] = (),
        label: str = "adapter",
    ) -> None:
        self.recipe = recipe
        self._reference_logps: dict[str, list[float]] = {}
        if recipe.objective == "tipo":
            # The gate makes these rows' loss zero, so they need not run at all.
            padding = recall(NoAction())
            pairs = pairs.select([row for row, chosen in enumerate(pairs["chosen"]) if text_of(chosen) != padding])
        parts = [pairs, replay] if replay and recipe.replay_weight else [pairs]
        super().__init__(
            vlm,
            cache,
            label,
            args=DPOConfig(beta=recipe.beta, **trainer_settings(recipe, scratch)),
            train_dataset=concatenate_datasets([with_image_bytes(part) for part in parts]),
            data_collator=self.collate,
        )

    def collate(self, batch: Sequence[dict[str, Any]]) -> dict[str, Any]:
        pairs = [example for example in batch if example["chosen"] is not None]
        replay = [example for example in batch if example["chosen"] is None]
        return {
            "pairs": [encode_row(self.vlm, example, ["chosen", "rejected"]) for example in pairs],
            "weights": torch.tensor([self._weight(example) for example in pairs]),
            "replay": [encode_row(self.vlm, example, ["completion"]) for example in replay],
        }

    def compute_loss(self, model: torch.nn.Module, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        pairs, replay = inputs["pairs"], inputs["replay"]
        reference = self.reference_logps(pairs)
        pair_logps, replay_logps = self.logps(model, pairs + replay).split([2 * len(pairs), len(replay)])
        pair_logps = pair_logps.view(-1, 2)
        lengths = pair_logps.new_tensor([len(row.replies[0]) for row in pairs + replay])
        recipe = self.recipe
        settled_gap = recipe.settled_gap if recipe.objective == "tipo" else None
        loss = pair_loss(
            pair_logps, reference, lengths[: len(pairs)], inputs["weights"], recipe.beta, recipe.nll_weight, settled_gap
        )
        replay_nll = -replay_logps / lengths[len(pairs) :]
        self._record(
            {
                "loss/sigmoid": loss.sigmoid,
                "loss/replay": replay_nll,
                "rewards/margins": loss.margin,
                "rewards/accuracies": (loss.margin > 0).float(),
                "logps/chosen": pair_logps[:, 0],
                "logps/rejected": pair_logps[:, 1],
            }
        )
        return (loss.total.sum() + recipe.replay_weight * replay_nll.sum()) / (len(pairs) + len(replay))

    @torch.no_grad()
    def reference_logps(self, pairs: Sequence[Row]) -> torch.Tensor:
        """A row of (chosen, rejected) per pair. Each pair runs through the reference once, when first met."""
        keys = [digest(repr((row.prompt, row.replies)), row.image) for row in pairs]
        new = {key: row for key, row in zip(keys, pairs, strict=True) if key not in self._reference_logps}
        if new:
            model = self.vlm.model
            # TRL makes no copy of an adapter that is still zero: the base model is then the reference.
            with use_adapter(model, "ref" if "ref" in model.peft_config else None):
                logps = self.logps(model, list(new.values()))
            self._reference_logps.update(zip(new, logps.view(-1, 2).tolist(), strict=True))
        return torch.tensor([self._reference_logps[key] for key in keys], device=self.args.device).view(-1, 2)

    @torch.no_grad()
    def preference_accuracy(self, pairs: Dataset) -> tuple[float, float]:
        """The share of pairs whose chosen action is the more likely: for the adapter, and for the reference."""
        rows = self.collate(list(with_image_bytes(pairs)))["pairs"]
        size, model = self.args.per_device_train_batch_size, self.vlm.model.eval()
        batches = [rows[start : start + size] for start in range(0, len(rows), size)]
        adapter = torch.cat([self.logps(model, batch).view(-1, 2) for batch in batches])
        reference = torch.cat([self.reference_logps(batch) for batch in batches])
        return _accuracy(adapter), _accuracy(reference)

    def _weight(self, example: dict[str, Any]) -> float:
        if self.recipe.objective == "dpo":
            return 1.0
        return intensity_weight(example["intensity"], INTENSITY_CAPS[example["kind"]], self.recipe.intensity_gamma)

    def _record(self, metrics: dict[str, torch.Tensor]) -> None:
        for name, values in metrics.items():
            for value in values.detach().tolist():
                self._metrics["train"][name].append(value)


def _accuracy(logps: torch.Tensor) -> float:
    return int((logps[:, 0] > logps[:, 1]).sum()) / len(logps)
