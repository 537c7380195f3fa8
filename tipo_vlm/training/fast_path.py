"""What our two trainers add to TRL's: cached image features, unpadded rows, and nothing sent anywhere."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset, Image, List
from transformers import PrinterCallback, TrainerCallback

from tipo_vlm.models.features import Features
from tipo_vlm.models.packing import Row
from tipo_vlm.models.prompt import Prompt
from tipo_vlm.models.scoring import Scorer
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.training.recipes import Optimization
from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.progress import progress


def trainer_settings(recipe: Optimization, scratch: Path) -> dict[str, Any]:
    settings = recipe.model_dump(include=set(Optimization.model_fields), exclude_none=True)
    return {
        "activation_checkpointing": settings.pop("gradient_checkpointing"),
        **settings,
        "output_dir": str(scratch),
        "use_cpu": not torch.cuda.is_available(),
        # The base model has its dtype already, and adapter weights stay in float32.
        "bf16": False,
        # A cut would drop the action. The prompt builder has kept pixels and tree within their budgets.
        "max_length": None,
        "remove_unused_columns": False,
        "ddp_find_unused_parameters": False,
        "dataloader_pin_memory": False,
        "logging_first_step": True,
        "logging_nan_inf_filter": False,
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }


def with_image_bytes(dataset: Dataset) -> Dataset:
    """The dataset with its screenshots left encoded: the cache looks them up by their bytes."""
    if not len(dataset):
        raise TipoError("the dataset has no rows to train on")
    if "images" not in dataset.column_names:
        raise TipoError("the dataset has no `images` column, so the model would never see a screenshot")
    return dataset.cast_column("images", List(Image(decode=False)))


def text_of(messages: Sequence[dict[str, Any]]) -> str:
    return "".join(part["text"] for message in messages for part in message["content"] if part["type"] == "text")


def prompt_of(example: dict[str, Any]) -> Prompt:
    return Prompt(text_of(example["prompt"]), example["images"][0]["bytes"])


def encode_row(vlm: Vlm, example: dict[str, Any], reply_columns: Sequence[str]) -> Row:
    return vlm.row(prompt_of(example), [text_of(example[column]) for column in reply_columns])


class FastPath:
    """Goes before a TRL trainer among a class's bases."""

    loss_is_scaled_for_ga = False

    def __init__(self, vlm: Vlm, cache: Sequence[Path], label: str, **trainer_arguments: Any) -> None:
        self.vlm = vlm
        self._scorer = Scorer(vlm, Features(vlm, cache))
        trainer: Any = super()
        trainer.__init__(model=vlm.model, processing_class=vlm.processor, **trainer_arguments)
        trainer.remove_callback(PrinterCallback)
        trainer.add_callback(_ProgressBar(label))

    def logps(self, model: torch.nn.Module, rows: Sequence[Row]) -> torch.Tensor:
        return self._scorer.logps(model, rows)

    def _send_telemetry(self) -> None:
        """TRL's switch is read on import, which may have come before ours."""


class _ProgressBar(TrainerCallback):
    def __init__(self, label: str) -> None:
        self._label = label
        self._bar: Any = None

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.is_world_process_zero:
            self._bar = progress(self._label, state.max_steps, "step")

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if self._bar is not None:
            self._bar.update()

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if self._bar is not None and "loss" in logs:
            self._bar.set_postfix(loss=logs["loss"], refresh=False)

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if self._bar is not None:
            self._bar.close()
