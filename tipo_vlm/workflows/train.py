"""Train the next version of the reference, or of a user's adapter. Every process of a launch runs this."""

import logging
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from accelerate.utils import broadcast_object_list
from datasets import concatenate_datasets, disable_progress_bars
from transformers import set_seed

from tipo_vlm.models.features import cache_folders
from tipo_vlm.models.lora import attach_new, load_adapted, save_adapter
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences import Example
from tipo_vlm.preferences.dataset import CARD, DatasetCard, load_split, to_demonstrations
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.training.recipes import DpoRecipe, SftRecipe
from tipo_vlm.training.sft import TipoSFTTrainer
from tipo_vlm.trajectories import Store
from tipo_vlm.users import User, Versions, references
from tipo_vlm.workflows.pairs import build_pairs
from tipo_vlm.workspace import SHARED, TipoError, Workspace

_ENOUGH_TO_JUDGE = 10


def train_reference(workspace: Workspace, recipe: SftRecipe, promote: bool = True) -> Path:
    """SFT on shared episodes, and on no others."""
    _join_launch()
    collections: set[str] = set()
    templates: set[str] = set()

    def demonstrated() -> Iterator[Example]:
        for episode in Store(workspace, SHARED).episodes(recipe.collections):
            if episode.exemplary:
                collections.add(f"{SHARED}/{episode.collection}")
                templates.update([episode.sim_task.template] if episode.sim_task else [])
                steps = enumerate(episode.steps)
                yield from (
                    Example(episode.id, episode.situation(i), step.action) for i, step in steps if step.teachable
                )

    examples = to_demonstrations(demonstrated(), recipe.rendering, SHARED)
    if not len(examples):
        raise TipoError("there are no shared demonstrations to train on; run `tipo collect` or `tipo import --shared`")
    vlm = Vlm.load(recipe.model_name_or_path, recipe.rendering, recipe.dtype)
    set_seed(recipe.seed)
    attach_new(vlm, recipe.lora_r, recipe.lora_alpha, recipe.lora_layers)
    trainer = TipoSFTTrainer(vlm, recipe, examples, workspace.home(SHARED), cache_folders(workspace, SHARED))
    loss = _train(trainer)
    manifest = Manifest(
        owner=SHARED,
        base_model=vlm.name,
        base_fingerprint=vlm.fingerprint,
        rendering=vlm.rendering,
        reference=None,
        collections=tuple(sorted(collections)),
        templates=tuple(sorted(templates)),
        recipe=recipe.model_dump(mode="json"),
        metrics={"rows": len(examples), "train_loss": loss},
    )
    return _publish(vlm, manifest, references(workspace), promote)


def update_user(user: User, recipe: DpoRecipe, promote: bool = True) -> Path:
    """From a user's episodes and profile to their next adapter: pairs, DPO, check, promote."""
    _join_launch()
    recipe = recipe.model_copy(update={"reference": references(user.workspace).path(recipe.reference).name})
    dataset = _on_main(lambda: build_pairs(user, recipe))
    return train_adapter(user, recipe, dataset, promote)


def train_adapter(user: User, recipe: DpoRecipe, dataset: Path, promote: bool = True) -> Path:
    """DPO on a dataset from `build_pairs`, starting from a copy of the reference."""
    _join_launch()
    reference = references(user.workspace).path(recipe.reference)
    start, card = Manifest.of(reference), DatasetCard.load(dataset / CARD)
    if card.user != user.name or card.rendering != start.rendering:
        raise TipoError(f"{dataset} was made for another user or reference; run `tipo pairs --user {user.name}`")
    configs = ["default", "padded"] if recipe.objective == "tipo" else ["default"]
    pairs = concatenate_datasets([load_split(dataset, config) for config in configs])
    replay, test = load_split(dataset, "replay"), load_split(dataset, split="test")

    vlm = load_adapted(reference, recipe.dtype, trainable=True)
    trainer = TipoDPOTrainer(vlm, recipe, pairs, user.home, replay, cache_folders(user.workspace, user.name), user.name)
    metrics = {"rows": len(trainer.train_dataset), "train_loss": _train(trainer)}
    if len(test):
        accuracy, before = trainer.preference_accuracy(test)
        metrics |= {"test_pairs": len(test), "test_accuracy": accuracy, "reference_accuracy": before}
    learned = {"collections": card.collections, "recipe": recipe.model_dump(mode="json"), "metrics": metrics}
    manifest = start.model_copy(update={"owner": user.name, "reference": reference.name, **learned})
    return _publish(vlm, manifest, user.adapters, promote)


def got_worse(manifest: Manifest) -> bool:
    """Whether an adapter ranks its held-out pairs worse than the reference does, by more than one pair."""
    metrics = manifest.metrics
    if metrics.get("test_pairs", 0) < _ENOUGH_TO_JUDGE:
        return False
    return round((metrics["reference_accuracy"] - metrics["test_accuracy"]) * metrics["test_pairs"]) > 1


def _train(trainer: Any) -> float:
    loss = float(trainer.train().training_loss)
    if not math.isfinite(loss) or not all(
        each.isfinite().all() for each in trainer.model.parameters() if each.requires_grad
    ):
        raise TipoError("training diverged, and nothing was saved; lower learning_rate")
    return loss


def _publish(vlm: Vlm, manifest: Manifest, versions: Versions, promote: bool) -> Path:
    def save() -> Path:
        version = versions.add(lambda folder: save_adapter(vlm, manifest, folder))
        if not got_worse(manifest) and (promote or versions.current_name() is None):
            versions.promote(version.name)
        return version

    return _on_main(save)


def _join_launch() -> None:
    """Find the other processes, and this one's GPU, before any model is loaded."""
    PartialState(cpu=not torch.cuda.is_available())
    disable_progress_bars()
    # Its one message is that SmolVLM's config and tokenizer name different special tokens, which nothing here reads.
    logging.getLogger("transformers.trainer_utils").setLevel(logging.ERROR)


def _on_main(job: Callable[[], Path]) -> Path:
    """Have the main process alone write something, and tell the others where it is."""
    return Path(broadcast_object_list([job() if PartialState().is_main_process else None])[0])
