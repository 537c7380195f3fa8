"""One timed training run, ours or stock TRL's, in a process of its own so that its peak memory is its own."""

import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from datasets import Dataset
from transformers import PrinterCallback, TrainerCallback, set_seed
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

from tipo_vlm.models.cache import Cache
from tipo_vlm.models.lora import attach_new
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.training import launch
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.training.fast_path import trainer_settings
from tipo_vlm.training.recipes import DpoRecipe, Recipe, SftRecipe
from tipo_vlm.training.sft import TipoSFTTrainer
from tipo_vlm.workspace import Workspace


@dataclass(frozen=True)
class Job:
    model: SftRecipe
    """For its base model and its LoRA."""
    rendering: Rendering
    recipe: Recipe
    rows: Dataset
    warm_up: Dataset
    replay: Dataset | tuple[()] = ()
    stock: bool = False
    autocast: bool = False
    workers: int = 0
    patches: dict[str, Any] = field(default_factory=dict)
    """Values to put in place by their dotted names, to see what a technique gains."""


@dataclass(frozen=True)
class Timing:
    epochs: list[float]
    """Seconds. The first includes building the trainer."""
    loss: float
    peak_gigabytes: float


def timed(job: Job) -> Timing | None:
    """None if it does not fit in the GPU's memory."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    with ProcessPoolExecutor(1, context) as process:
        return process.submit(_run, job).result()


def stock_trainer(
    vlm: Vlm, recipe: Recipe, rows: Dataset, folder: Path, autocast: bool = False, workers: int = 0
) -> Any:
    """TRL's trainer with no image splitting. It has no replay and no weights."""
    settings = trainer_settings(recipe, folder) | {"bf16": autocast, "dataloader_num_workers": workers}
    settings |= {"dataloader_persistent_workers": workers > 0, "dataloader_pin_memory": torch.cuda.is_available()}
    if not isinstance(recipe, DpoRecipe):
        return SFTTrainer(vlm.model, args=SFTConfig(**settings), train_dataset=rows, processing_class=vlm.processor)
    types, weights = list(recipe.loss_type), list(recipe.loss_weights or [1.0] * len(recipe.loss_type))
    if recipe.nll_weight:
        types, weights = [*types, "sft"], [*weights, recipe.nll_weight]
    loss = {"loss_type": types, "loss_weights": weights, "beta": recipe.beta, "label_smoothing": recipe.label_smoothing}
    return DPOTrainer(vlm.model, args=DPOConfig(**loss, **settings), train_dataset=rows, processing_class=vlm.processor)


def adapted(model: SftRecipe, rendering: Rendering) -> Vlm:
    """With an adapter that is not zero, as after SFT, so that the reference is an adapter too."""
    vlm = Vlm.load(model.model_name_or_path, rendering, model.dtype, bool(model.load_in_4bit))
    set_seed(0)
    attach_new(vlm, model.lora_r, model.lora_alpha, model.lora_layers)
    for key, weight in vlm.model.named_parameters():
        if "lora_B" in key:
            torch.nn.init.normal_(weight, std=1e-3)
    return vlm


class _EpochTimer(TrainerCallback):
    def __init__(self) -> None:
        self.marks = [time.perf_counter()]

    def on_epoch_end(self, *_: Any, **__: Any) -> None:
        if torch.cuda.is_available():
            torch.cuda.synchronize()
        self.marks.append(time.perf_counter())


def _run(job: Job) -> Timing | None:
    launch.join()
    if job.workers:
        multiprocessing.set_start_method("fork", force=True)  # The quickest start for stock's loader workers.
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))
        for name, value in job.patches.items():
            stack.enter_context(patch(name, value))
        vlm = adapted(job.model, job.rendering)
        start = {name: weight.clone() for name, weight in vlm.model.named_parameters() if weight.requires_grad}
        try:
            _train(job, vlm, job.recipe.model_copy(update={"num_train_epochs": 1}), job.warm_up, ())
            if "ref" in vlm.model.peft_config:
                vlm.model.delete_adapter("ref")
            for name, weight in start.items():
                vlm.model.get_parameter(name).data = weight.detach()
            marks, loss = _train(job, vlm, job.recipe, job.rows, job.replay)
        except torch.OutOfMemoryError:
            return None
    return Timing([end - start for start, end in pairwise(marks)], round(loss, 5), round(_peak_bytes() / 1e9, 2))


def _train(job: Job, vlm: Vlm, recipe: Recipe, rows: Dataset, replay: Any) -> tuple[list[float], float]:
    """From empty caches."""
    with tempfile.TemporaryDirectory() as name:
        workspace, timer = Workspace.open(name), _EpochTimer()
        if job.stock:
            trainer = stock_trainer(vlm, recipe, rows, workspace.root, job.autocast, job.workers)
        elif isinstance(recipe, DpoRecipe):
            trainer = TipoDPOTrainer(vlm, recipe, rows, workspace.root, replay, Cache(workspace), "tipo")
        else:
            trainer = TipoSFTTrainer(vlm, recipe, rows, workspace.root, Cache(workspace))
        trainer.remove_callback(PrinterCallback)
        trainer.add_callback(timer)
        return timer.marks, trainer.train().training_loss


def _peak_bytes() -> int:
    if torch.cuda.is_available():
        return torch.cuda.max_memory_allocated()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
