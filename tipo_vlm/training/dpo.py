"""TRL's DPOTrainer on the fast path, with intensity weights, padding gates, an NLL term, replay and a KL term."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from trl import DPOConfig, DPOTrainer

from tipo_vlm.models.cache import Cache
from tipo_vlm.models.lora import adapter_weights, in_float32
from tipo_vlm.models.packing import Row
from tipo_vlm.models.prompt import Prompt
from tipo_vlm.models.scoring import Scores
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences.pairs import INTENSITY_CAPS
from tipo_vlm.preferences.rows import prompt_of, text_of, with_image_bytes
from tipo_vlm.preferences.tables import Chain, Fields, Selection
from tipo_vlm.training import launch
from tipo_vlm.training.fast_path import FastPath
from tipo_vlm.training.losses import intensity_weight, pair_loss
from tipo_vlm.training.recipes import DpoRecipe
from tipo_vlm.workspace import digest

_SIDES = ("chosen", "rejected")


@dataclass(frozen=True)
class Comparison:
    """A step on each side for a pair of actions, or each side's own steps for a pair of trajectories."""

    chosen: list[Row]
    rejected: list[Row]
    weight: float


class TipoDPOTrainer(FastPath, DPOTrainer):
    """Trains the adapter on `vlm`. What that adapter is at the start, TRL keeps frozen as the reference."""

    def __init__(
        self,
        vlm: Vlm,
        recipe: DpoRecipe,
        pairs: Dataset | Sequence[Fields],
        folder: Path,
        replay: Dataset | Sequence[Fields] = (),
        cache: Cache | None = None,
        label: str = "adapter",
    ) -> None:
        self.recipe = recipe
        # The gate makes the loss of these rows zero, so they need not run at all.
        padding, pairs = vlm.rendering.padding, with_image_bytes(pairs)
        ungated = (i for i, row in enumerate(pairs) if text_of(row.get("chosen", ())) != padding)
        taught = Selection(pairs, ungated) if recipe.padding_gate else pairs
        rows = Chain(taught, with_image_bytes(replay) if recipe.replay_weight else ())
        if "ref" in vlm.model.peft_config:
            vlm.model.delete_adapter("ref")
        super().__init__(vlm, recipe, rows, folder, cache, label, partial(DPOConfig, beta=recipe.beta))
        # TRL makes no copy of an adapter that is still zero: the base model is then the reference.
        self._reference = "ref" if "ref" in vlm.model.peft_config else None
        self._reference_key = "base model"
        self._known_logps: dict[str, float] = {}
        if self._reference:
            start, copy = adapter_weights(vlm.model, "default"), in_float32(vlm.model, "ref")
            for name, weight in copy.items():
                weight.copy_(start[name])
            weights = (digest(name, weight.cpu().numpy().tobytes()) for name, weight in copy.items())
            self._reference_key = digest(*weights, str(vlm.model.peft_config["ref"].lora_alpha))

    def prompts(self, row: Fields) -> Sequence[Prompt]:
        steps = [step for side in _SIDES for step in row[f"{side}_steps"]] if "chosen_steps" in row else [row]
        return [prompt_of(step) for step in steps]

    def collate(self, rows: Sequence[Fields]) -> dict[str, Any]:
        """Under `objective: sft` a pair's chosen action is imitated as replay is, and its rejected one never runs."""
        recipe = self.recipe
        imitated = [row for row in rows if "completion" in row or recipe.objective == "sft"]
        return {
            "comparisons": [
                self._comparison(row) for row in rows if "completion" not in row and recipe.objective != "sft"
            ],
            "replay": [self._step(row) for row in imitated],
            "replay_weights": [recipe.replay_weight if "completion" in row else recipe.nll_weight for row in imitated],
            "size": len(rows),
        }

    def summed_loss(self, batch: dict[str, Any]) -> torch.Tensor:
        comparisons, replay, recipe = batch["comparisons"], batch["replay"], self.recipe
        sides = [side for each in comparisons for side in (each.chosen, each.rejected)]
        compared = [row for side in sides for row in side]
        rows, groups = compared + replay, [*map(len, sides), *[1] * len(replay)]
        if recipe.kl_weight:
            reference = self._reference_scores(rows)
            reference_logps = reference.logps[: len(compared)]
        else:
            reference_logps = self.reference_logps(compared, spare=rows[0])
        scores = self.scorer.scores(rows)

        def by_side(by_row: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
            """Sums for the comparisons, a line each, and for replay."""
            group = torch.arange(len(groups)).repeat_interleave(torch.tensor(groups))[: len(by_row)]
            sums = by_row.new_zeros(len(groups)).index_add(0, group.to(by_row.device), by_row)
            return sums[: len(sides)].view(-1, 2), sums[len(sides) :]

        logps, replay_logps = by_side(scores.logps)
        lengths, replay_lengths = by_side(logps.new_tensor([len(row.reply) for row in rows]))
        weights = logps.new_tensor([each.weight for each in comparisons])
        loss = pair_loss(logps, by_side(reference_logps)[0], lengths, weights, recipe)
        replay_nll = -replay_logps / replay_lengths
        total = loss.total.sum() + replay_nll @ replay_nll.new_tensor(batch["replay_weights"])
        metrics = {
            f"loss/{'+'.join(recipe.loss_type)}": loss.preference,
            "loss/replay": replay_nll,
            "rewards/margins": loss.margin,
            "rewards/accuracies": (loss.margin > 0).float(),
            "logps/chosen": logps[:, 0],
            "logps/rejected": logps[:, 1],
        }
        if recipe.kl_weight:
            apart, replay_apart = by_side(scores.divergence(reference))
            metrics["loss/kl"] = torch.cat([apart[:, 0] / lengths[:, 0], replay_apart / replay_lengths])
            total = total + recipe.kl_weight * metrics["loss/kl"].sum()
        for name, values in metrics.items():
            if batch["size"] and len(values):
                self._metrics["train"][name] += values.detach().tolist()
        return total

    def reference_logps(self, rows: Sequence[Row], spare: Row | None = None) -> torch.Tensor:
        """A reply runs through the reference once, when first met, even if the cache is full."""
        cache, device, known = self.scorer.cache, self.args.device, self._known_logps
        keys = {row: self.scorer.key(self._reference_key, row) for row in rows}
        for key in keys.values():
            if key not in known and (found := cache.get(key, torch.device("cpu"))) is not None:
                known[key] = float(found)
        missing = [row for row, key in keys.items() if key not in known]
        wanted = launch.sharding() and self.accelerator.reduce(torch.tensor(len(missing), device=device), "sum")
        if wanted and not missing:
            self._reference_scores([spare or rows[0]])  # The others cannot run a layer without this process's shard.
        if missing:
            for row, logp in zip(missing, self._reference_scores(missing).logps.cpu(), strict=True):
                known[keys[row]] = float(cache.put(keys[row], logp, row.shared))
        return torch.tensor([known[keys[row]] for row in rows], device=device)

    @torch.no_grad()
    def _reference_scores(self, rows: Sequence[Row]) -> Scores:
        return self.scorer.scores(rows, self._reference)

    def _step(self, row: Fields) -> Row:
        return self.vlm.rows(prompt_of(row), [text_of(row.get("completion") or row["chosen"])])[0]

    def _comparison(self, row: Fields) -> Comparison:
        if "chosen_steps" in row:
            chosen, rejected = ([self._step(step) for step in row[f"{side}_steps"]] for side in _SIDES)
        else:
            chosen, rejected = ([each] for each in self.vlm.rows(prompt_of(row), [text_of(row[s]) for s in _SIDES]))
        if self.recipe.objective == "dpo":
            return Comparison(chosen, rejected, 1.0)
        weight = intensity_weight(row["intensity"], INTENSITY_CAPS[row["kind"]], self.recipe.intensity_gamma)
        return Comparison(chosen, rejected, weight)
