"""How a run shows its progress: a bar on the terminal, and event files for TensorBoard."""

from pathlib import Path
from typing import Any

from tensorboardX import SummaryWriter
from transformers import TrainerCallback

from tipo_vlm.workspace.progress import progress


class EventFiles(TrainerCallback):
    """Numbers for TensorBoard. They stay on this machine, and hold no text."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._writer: Any = None

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if state.is_world_process_zero:
            self._writer = self._writer or SummaryWriter(str(self._folder), flush_secs=10)
            for name, value in logs.items():
                self._writer.add_scalar(name, value, state.global_step)

    def on_train_end(self, *_: Any, **__: Any) -> None:
        if self._writer:
            self._writer.close()


class ProgressBar(TrainerCallback):
    def __init__(self, label: str) -> None:
        self._label = label
        self._bar: Any = None

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.is_world_process_zero:
            self._bar = progress(self._label, state.max_steps, "step", state.global_step)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if self._bar is not None:
            self._bar.update()

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if self._bar is not None and "loss" in logs:
            self._bar.set_postfix(loss=logs["loss"], refresh=False)

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if self._bar is not None:
            self._bar.close()
