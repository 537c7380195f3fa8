"""Our DPO trainer against TRL's own, in one run: same model, pairs, resolution, dtype and LoRA."""

import platform
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from transformers import PrinterCallback, TrainerCallback, set_seed
from trl import DPOConfig, DPOTrainer

from tipo_vlm.models.lora import attach_new
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.vlm import Dtype, Vlm
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.dataset import PAIR_FEATURES, to_dataset
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.training.fast_path import trainer_settings
from tipo_vlm.training.recipes import DEFAULT_SFT, DpoRecipe, SftRecipe
from tipo_vlm.workspace.progress import announce

BATCH_SIZES = (1, 4)


class _EpochTimer(TrainerCallback):
    """The first epoch's time includes building the trainer."""

    def __init__(self) -> None:
        self.marks = [time.perf_counter()]

    def on_epoch_end(self, *_: Any, **__: Any) -> None:
        if torch.cuda.is_available():
            torch.cuda.synchronize()
        self.marks.append(time.perf_counter())


def benchmark_dpo(model: str, pairs: int, image_size: int, dtype: Dtype = "auto", seed: int = 0) -> dict[str, Any]:
    """Each side trains two epochs of plain DPO at each batch size, from empty caches, and keeps its best times."""
    rendering = Rendering(image_size=image_size)
    rows = _distinct_pairs(pairs + 1, rendering, seed)
    warm_up, dataset = rows.select([pairs]), rows.select(range(pairs))
    times: dict[str, list[tuple[float, float]]] = {"stock": [], "tipo": []}
    losses = {}
    for side, runs in times.items():
        _train(side, _model(model, rendering, dtype), warm_up, batch_size=1, epochs=1)
        for batch_size in BATCH_SIZES:
            vlm = _model(model, rendering, dtype)
            (start, first, second), losses[side] = _train(side, vlm, dataset, batch_size, epochs=2)
            runs.append(((first - start) / pairs, (second - first) / pairs))
            announce(f"{side}, batch {batch_size}: {runs[-1][0]:.2f} s a pair, then {runs[-1][1]:.2f} s")
    best = {side: [min(epoch) for epoch in zip(*runs, strict=True)] for side, runs in times.items()}
    return {
        "cold_ratio": round(best["stock"][0] / best["tipo"][0], 2),
        "warm_ratio": round(best["stock"][1] / best["tipo"][1], 2),
        "seconds_per_pair": {
            side: {"cold": round(cold, 3), "warm": round(warm, 3)} for side, (cold, warm) in best.items()
        },
        "train_loss": losses,
        "model": model,
        "pairs": pairs,
        "image_size": image_size,
        "dtype": str(vlm.model.dtype).removeprefix("torch."),
        "device": torch.cuda.get_device_name() if torch.cuda.is_available() else f"{platform.machine()} CPU",
        "threads": torch.get_num_threads(),
    }


def stock_trainer(vlm: Vlm, recipe: DpoRecipe, dataset: Dataset, scratch: Path) -> DPOTrainer:
    """TRL's trainer at its fastest: no activation checkpointing, no image splitting, no padding beyond the batch's."""
    vlm.model.set_attn_implementation("sdpa")
    config = DPOConfig(beta=recipe.beta, pad_to_multiple_of=None, **trainer_settings(recipe, scratch))
    return DPOTrainer(vlm.model, args=config, train_dataset=dataset, processing_class=vlm.processor)


def _distinct_pairs(count: int, rendering: Rendering, seed: int) -> Dataset:
    """One pair from each of as many tasks, so that no screenshot comes twice."""
    tasks = draw_tasks(count, "train", seed)
    pairs = [gather_lessons([], PRESETS["privacy-first"], [task]).pairs[0] for task in tasks]
    return to_dataset(pairs, PAIR_FEATURES, rendering, "benchmark")


def _model(name: str, rendering: Rendering, dtype: Dtype) -> Vlm:
    """With the default recipe's adapter, and not zero, as after SFT, so that the reference is an adapter too."""
    vlm = Vlm.load(name, rendering, dtype)
    set_seed(0)
    recipe = SftRecipe.read(DEFAULT_SFT)
    attach_new(vlm, recipe.lora_r, recipe.lora_alpha, recipe.lora_layers)
    for key, weight in vlm.model.named_parameters():
        if "lora_B" in key:
            torch.nn.init.normal_(weight, std=1e-3)
    return vlm


def _train(side: str, vlm: Vlm, dataset: Dataset, batch_size: int, epochs: int) -> tuple[list[float], float]:
    recipe = DpoRecipe(
        objective="dpo",
        nll_weight=0,
        learning_rate=2e-5,
        num_train_epochs=epochs,
        per_device_train_batch_size=batch_size,
    )
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        scratch, timer = Path(folder), _EpochTimer()
        if side == "stock":
            trainer = stock_trainer(vlm, recipe, dataset, scratch)
        else:
            trainer = TipoDPOTrainer(vlm, recipe, dataset, scratch, cache=[scratch], label=side)
        trainer.remove_callback(PrinterCallback)
        trainer.add_callback(timer)
        loss = trainer.train().training_loss
    return timer.marks, round(loss, 5)
