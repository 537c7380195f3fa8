"""A run's one checkpoint: it appears whole or not at all, and the same command resumes from it."""

from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from safetensors.torch import save_file
from transformers import TrainerState
from transformers.trainer import OPTIMIZER_NAME, SCHEDULER_NAME, TRAINER_STATE_NAME

from tipo_vlm.models.lora import WEIGHTS, adapter_weights, copy_weights, reading
from tipo_vlm.training.guard import Guard
from tipo_vlm.training.launch import on_main, tell
from tipo_vlm.workspace import Record, TipoError, staged_folder

_RECORD = "tipo.json"


class Checkpoint(Record):
    step: int


class Checkpoints:
    """Goes before a trainer among a class's bases. Nothing in a run is random but its order, which the step gives."""

    args: Any
    state: Any
    model: Any
    guard: Guard | None = None
    _save_optimizer_and_scheduler: Any

    def last_checkpoint(self) -> str | None:
        return str(self._checkpoint) if (self._checkpoint / _RECORD).exists() else None

    @property
    def _checkpoint(self) -> Path:
        return Path(self.args.output_dir) / "checkpoint"

    def _save_checkpoint(self, *_: Any, **__: Any) -> None:
        def save() -> None:
            with staged_folder(self._checkpoint) as draft:
                save_file(adapter_weights(self.model, "default"), draft / WEIGHTS)
                self._save_optimizer_and_scheduler(str(draft))
                self.state.save_to_json(str(draft / TRAINER_STATE_NAME))
                if self.guard:
                    self.guard.save(draft)
                Checkpoint(step=self.state.global_step).save(draft / _RECORD)

        if self.state.global_step < self.state.max_steps:
            on_main(save)

    def _load_from_checkpoint(self, *_: Any, **__: Any) -> None:
        folder = self._checkpoint
        step = Checkpoint.load(folder / _RECORD).step
        try:
            with reading(folder):
                copy_weights(folder, adapter_weights(self.model, "default"))
                TrainerState.load_from_json(str(folder / TRAINER_STATE_NAME))
                for name in (OPTIMIZER_NAME, SCHEDULER_NAME):
                    torch.load(folder / name, map_location="meta", weights_only=True)
                if self.guard:
                    self.guard.load(folder)
        except (TipoError, EOFError, UnpicklingError) as error:
            raise TipoError(f"the checkpoint {folder} is damaged; delete it to start again") from error
        tell(f"resuming at step {step}")

    def _load_rng_state(self, *_: Any) -> None:
        """None is saved."""
