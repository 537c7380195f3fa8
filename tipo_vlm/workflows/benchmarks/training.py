"""Our trainers against TRL's own: same model, rows, resolution, dtype and LoRA, each at its fastest settings."""

import operator
import platform
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, Literal

import torch
from datasets import Dataset

from tipo_vlm.models.loading import Dtype, choose_dtype
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.stand_ins import save_stand_in
from tipo_vlm.preferences import Example, Pair
from tipo_vlm.preferences.rows import EXAMPLE_FEATURES, PAIR_FEATURES, text_of, to_dataset
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, DpoRecipe, Recipe, SftRecipe
from tipo_vlm.workflows.benchmarks.data import captured_pairs, simulator_lessons, with_candidates
from tipo_vlm.workflows.benchmarks.timing import Job, Timing, timed
from tipo_vlm.workflows.pairs import rendering_of
from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.progress import announce

Loss = Literal["plain", "default"]

BATCH_SIZES = (1, 4)
_PLAIN = DpoRecipe(objective="dpo", nll_weight=0, learning_rate=2e-5, num_train_epochs=2)
_GPU_RECIPE = "gui-owl-1.5-4b/sft.yaml"
_NAME = "benchmark"


def benchmark_dpo(
    model: SftRecipe,
    pairs: int,
    screens: Path | None = None,
    loss: Loss = "plain",
    candidates: int = 1,
    seed: int = 0,
    batch_sizes: Sequence[int] = BATCH_SIZES,
) -> dict[str, Any]:
    """Two epochs. Under the default loss, stock has the NLL term and only we have the replay rows to do."""
    job = _dpo_job(model, pairs, screens, candidates, seed, loss)
    runs = _both_sides(job, batch_sizes)
    best = {side: [min(run.epochs[epoch] for run in each) for epoch in (0, 1)] for side, each in runs.items()}
    return {
        "cold_ratio": round(best["stock"][0] / best["tipo"][0], 2),
        "warm_ratio": round(best["stock"][1] / best["tipo"][1], 2),
        "seconds_per_pair": {side: _per_row(epochs, len(job.rows)) for side, epochs in best.items()},
        **_common(job, runs),
    }


def benchmark_sft(
    model: SftRecipe, rows: int, screens: Path | None = None, seed: int = 0, batch_sizes: Sequence[int] = BATCH_SIZES
) -> dict[str, Any]:
    """Three epochs."""
    rendering = rendering_of(model)
    steps = [Example(each.episode, each.situation, each.chosen) for each in _pairs(rows + 1, screens, seed)]
    dataset = to_dataset(steps, EXAMPLE_FEATURES, rendering, _NAME)
    dataset = dataset.add_column("replies", [[text_of(each)] for each in dataset["completion"]])
    dataset = dataset.add_column("shares", [[1.0]] * len(dataset))
    recipe = Recipe(learning_rate=2e-5, num_train_epochs=3)
    job = Job(model, rendering, recipe, dataset.select(range(rows)), dataset.select([rows]))
    runs = _both_sides(job, batch_sizes)
    best = {side: min(sum(run.epochs) for run in each) for side, each in runs.items()}
    seconds = {side: round(each / rows, 3) for side, each in best.items()}
    return {"ratio": round(best["stock"] / best["tipo"], 2), "seconds_per_row": seconds, **_common(job, runs)}


def benchmark_gpu(
    pairs: int, shape: str = "qwen3-vl-4b", dtype: Dtype = "auto", batch_sizes: Sequence[int] = BATCH_SIZES
) -> Iterator[dict[str, Any]]:
    """LoRA, then QLoRA, as the default GPU recipe sets them, on random weights in the model's shape."""
    sample, spelling = simulator_lessons(48, seed=1)[0], Rendering(dialect="mobile_use")
    texts = [spelling.system(each.situation.screen) + spelling.text(each.situation) for each in sample]
    texts += [spelling.spell(each.chosen, each.situation.screen) for each in sample]
    with tempfile.TemporaryDirectory() as folder:
        name = save_stand_in(shape, Path(folder), texts, choose_dtype(dtype))
        torch.cuda.empty_cache()
        for method in ("lora", "qlora"):
            settings = {"model_name_or_path": name, "dtype": dtype, "load_in_4bit": method == "qlora"}
            figures = benchmark_dpo(SftRecipe.read(_GPU_RECIPE, settings), pairs, batch_sizes=batch_sizes)
            yield {"method": method, **figures, "model": shape}


def benchmark_techniques(model: SftRecipe, pairs: int, screens: Path | None = None) -> Iterator[dict[str, Any]]:
    """Plain DPO on our trainer, with one thing changed at a time."""
    models = "tipo_vlm.models"
    job = _dpo_job(model, pairs, screens, 1, 0, "plain")
    with_system = _dpo_job(model.model_copy(update={"dialect": "mobile_use"}), pairs, screens, 1, 0, "plain")
    compiled = job.recipe.model_copy(update={"torch_compile": True})
    jobs = {
        "as it is": job,
        "the model's own forward pass, a reply at a time": replace(job, patches={f"{models}.vlm.Vlm.family": None}),
        "transformers' vision tower": replace(job, patches={f"{models}.families.suits": operator.not_}),
        "lower layers every time": replace(job, patches={f"{models}.language.Language.frozen_depth": 0}),
        "a prompt's attention in one piece": replace(job, patches={f"{models}.packing._CPU_PIECE": 1 << 30}),
        "torch_compile": replace(job, recipe=compiled, warm_up=job.rows),
        "mobile_use": with_system,
        "mobile_use, system prompt unshared": replace(
            with_system, patches={f"{models}.packing._WORTH_SHARING": 1 << 30}
        ),
    }
    for name, each in jobs.items():
        if timing := timed(each):
            yield {"variant": name, **_per_row(timing.epochs, pairs), "train_loss": timing.loss}


def default_model(name: str, image_size: int, dtype: Dtype = "auto") -> SftRecipe:
    """With the default recipe's LoRA."""
    return SftRecipe.read(DEFAULT_SFT, {"model_name_or_path": name, "image_size": image_size, "dtype": dtype})


def machine(dtype: Dtype) -> dict[str, Any]:
    return {
        "dtype": str(choose_dtype(dtype)).removeprefix("torch."),
        "device": torch.cuda.get_device_name() if torch.cuda.is_available() else f"{platform.machine()} CPU",
        "threads": torch.get_num_threads(),
    }


def _pairs(count: int, screens: Path | None, seed: int) -> list[Pair]:
    return captured_pairs(screens, count, seed) if screens else simulator_lessons(count, seed)[0]


def _dpo_job(model: SftRecipe, count: int, screens: Path | None, candidates: int, seed: int, loss: Loss) -> Job:
    rendering, pairs = rendering_of(model), _pairs(count + 1, screens, seed)
    rows = to_dataset(with_candidates(pairs[:count], candidates), PAIR_FEATURES, rendering, _NAME)
    job = Job(model, rendering, _PLAIN, rows, to_dataset(pairs[count:], PAIR_FEATURES, rendering, _NAME))
    if loss == "plain":
        return job
    replay: Dataset = to_dataset(simulator_lessons(count, seed)[1], EXAMPLE_FEATURES, rendering, _NAME)
    return replace(job, recipe=DpoRecipe.read(DEFAULT_DPO, {"num_train_epochs": 2}), replay=replay)


def _both_sides(job: Job, batch_sizes: Sequence[int]) -> dict[str, list[Timing]]:
    """Gradient checkpointing is slower, so it is on only where a batch would not fit without it."""
    runs: dict[str, list[Timing]] = {"stock": [], "tipo": []}
    autocasts = (False, True) if choose_dtype(job.model.dtype) == torch.bfloat16 else (False,)
    # A CPU has no core to spare for preparing stock's images.
    stock = product(["stock"], autocasts, (0, 4) if torch.cuda.is_available() else (0,))
    for size, (side, autocast, workers) in product(batch_sizes, [*stock, ("tipo", False, 0)]):
        for recompute in (False, True):
            recipe = job.recipe.model_copy(
                update={"per_device_train_batch_size": size, "gradient_checkpointing": recompute}
            )
            if timing := timed(replace(job, recipe=recipe, stock=side == "stock", autocast=autocast, workers=workers)):
                runs[side].append(timing)
                label = f"{side}, batch {size}" + ", autocast" * autocast + ", checkpointing" * recompute
                label += f", {workers} workers" * bool(workers)
                seconds = ", ".join(f"{each / len(job.rows):.2f}" for each in timing.epochs)
                announce(f"{label}: {seconds} s a row by epoch, {timing.peak_gigabytes} GB")
                break
    if not all(runs.values()):
        raise TipoError("no batch fits in this GPU's memory; use a larger one")
    # Our settings count only if they take no more memory than stock's fastest, unless none does.
    lean = [run for run in runs["tipo"] if run.peak_gigabytes <= _fastest(runs["stock"]).peak_gigabytes]
    return {**runs, "tipo": lean or runs["tipo"]}


def _fastest(runs: Sequence[Timing]) -> Timing:
    return min(runs, key=lambda run: sum(run.epochs))


def _per_row(epochs: Sequence[float], rows: int) -> dict[str, float]:
    return {"cold": round(epochs[0] / rows, 3), "warm": round(epochs[1] / rows, 3)}


def _common(job: Job, runs: dict[str, list[Timing]]) -> dict[str, Any]:
    return {
        "peak_gigabytes": {side: _fastest(each).peak_gigabytes for side, each in runs.items()},
        "train_loss": {side: each[0].loss for side, each in runs.items()},
        "model": job.model.model_name_or_path,
        "rows": len(job.rows),
        "replay_rows": len(job.replay),
        **machine(job.model.dtype),
    }
