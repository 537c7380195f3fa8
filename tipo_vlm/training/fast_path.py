"""What our two trainers add to TRL's: shared prompts, caches, one result on any number of processes, no uploads."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from torch.utils.data import DataLoader
from transformers import PrinterCallback

from tipo_vlm.models.cache import Cache
from tipo_vlm.models.prompt import Prompt
from tipo_vlm.models.scoring import Scorer
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences.tables import Fields
from tipo_vlm.training import launch
from tipo_vlm.training.checkpoints import Checkpoints
from tipo_vlm.training.order import FILLER, Order
from tipo_vlm.training.recipes import DpoRecipe, Optimization, Recipe
from tipo_vlm.training.reporting import ProgressBar
from tipo_vlm.workspace import TipoError


def trainer_settings(recipe: Optimization, folder: Path) -> dict[str, Any]:
    settings = recipe.model_dump(include=set(Optimization.model_fields), exclude_none=True)
    return {
        "activation_checkpointing": settings.pop("gradient_checkpointing"),
        **settings,
        "output_dir": str(folder),
        "use_cpu": not torch.cuda.is_available(),
        # The base model has its dtype already, and adapter weights stay in float32.
        "bf16": False,
        # A cut would drop the action. The prompt builder has kept pixels and tree within their budgets.
        "max_length": None,
        "remove_unused_columns": False,
        "dataloader_pin_memory": False,
        "logging_first_step": True,
        "logging_nan_inf_filter": False,
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }


class _Adapter(torch.nn.Module):
    """All that the optimizer and DDP need to see: the trainable weights, and one call for each batch."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.weights = torch.nn.ParameterList(each for each in model.parameters() if each.requires_grad)

    def forward(self, loss: Callable[[], torch.Tensor]) -> torch.Tensor:
        return loss()


class FastPath(Checkpoints):
    """Goes before a TRL trainer among a class's bases."""

    loss_is_scaled_for_ga = True
    accelerator: Any

    def __init__(
        self,
        vlm: Vlm,
        recipe: Recipe,
        rows: Sequence[Fields],
        folder: Path,
        cache: Cache | None,
        label: str,
        config: Callable[..., Any],
    ) -> None:
        if not len(rows):
            raise TipoError("the dataset has no rows to train on")
        self.vlm = vlm
        self._longest_first = recipe.longest_batch_first
        settings = trainer_settings(recipe, folder) | {"save_strategy": "steps", "save_steps": recipe.save_steps}
        settings["activation_checkpointing"] = recipe.gradient_checkpointing and vlm.family is None
        args = config(**settings, ddp_find_unused_parameters=vlm.family is None)
        args._n_gpu = min(args.n_gpu, 1)  # One process uses one GPU, however many it can see.
        self._order = Order(map(self.prompts, rows), recipe.seed, args.per_device_train_batch_size * args.world_size)
        steps = (recipe.max_steps or 0) * recipe.per_device_train_batch_size * recipe.gradient_accumulation_steps
        epochs = steps * args.world_size / len(rows) or recipe.num_train_epochs
        # In DPO, the guard meets its rows at every check, and the next user meets the top-up's.
        self.scorer = Scorer(vlm, cache, revisits=epochs > 1 or isinstance(recipe, DpoRecipe))

        trainer: Any = super()
        # TRL looks at one row, to learn that this is a vision dataset and so needs no preparing.
        sample = Dataset.from_list([{"images": [], "prompt": "", "completion": ""}])
        trainer.__init__(
            vlm.model, args=args, train_dataset=sample, processing_class=vlm.processor, data_collator=self.collate
        )
        self.train_dataset = rows
        vars(vlm.base).pop("forward", None)  # TRL wraps it anew for every trainer, and ours never call the wrapper.
        trainer.remove_callback(PrinterCallback)
        trainer.add_callback(ProgressBar(label))
        self._arrange_layers(recipe)

    def prompts(self, row: Fields) -> Sequence[Prompt]:
        raise NotImplementedError

    def collate(self, rows: Sequence[Fields]) -> dict[str, Any]:
        """With a `size`: what the batch counts for in the mean over a step."""
        raise NotImplementedError

    def summed_loss(self, batch: dict[str, Any]) -> torch.Tensor:
        raise NotImplementedError

    def push_to_hub(self, *_: Any, **__: Any) -> None:
        """Trainer's would upload its whole folder, to a public repository."""
        raise TipoError("a trainer does not push; use `tipo push adapter`, or push_to_hub in the recipe")

    def train(self) -> Any:
        """From the checkpoint in the trainer's folder, if there is one."""
        self.model.train()
        if self._longest_first:
            self._try_longest_batch()
        trainer: Any = super()
        return trainer.train(resume_from_checkpoint=self.last_checkpoint())

    def _run_epoch(self, **arguments: Any) -> None:
        """On resuming, accelerate wraps the sampler deeper than its own `set_epoch` reaches."""
        self._order.set_epoch(arguments["epoch"])
        trainer: Any = super()
        trainer._run_epoch(**arguments)

    def compute_loss(
        self, model: torch.nn.Module, inputs: dict[str, Any], num_items_in_batch: float | None = None, **_: Any
    ) -> torch.Tensor:
        def loss() -> torch.Tensor:
            return self.summed_loss(inputs) * bool(inputs["size"]) / (num_items_in_batch or inputs["size"] or 1)

        return loss() if model is self.model else model(loss)

    def get_train_dataloader(self) -> Any:
        size, indices = self.args.per_device_train_batch_size, [*range(len(self.train_dataset)), FILLER]
        return self.accelerator.prepare(DataLoader(indices, size, sampler=self._order, collate_fn=self._batch))  # type: ignore[arg-type]

    def _batch(self, indices: Sequence[int]) -> dict[str, Any]:
        rows = [self.train_dataset[index] for index in indices if index != FILLER]
        return self.collate(rows) if rows else {**self.collate([self.train_dataset[0]]), "size": 0}

    def _get_num_items_in_batch(self, batch_samples: list[dict[str, Any]], device: torch.device) -> float:
        """DDP takes the mean of the processes' gradients, so each divides by their mean size."""
        size = torch.tensor(float(sum(batch["size"] for batch in batch_samples)), device=device)
        return float(self.accelerator.reduce(size, "mean"))

    def _wrap_model(self, *_: Any, **__: Any) -> Any:
        return self.accelerator.prepare_model(_Adapter(self.model))

    def _arrange_layers(self, recipe: Recipe) -> None:
        vlm = self.vlm
        if launch.sharding() and (vlm.family is None or vlm.quantized):
            raise TipoError("FSDP works with SmolVLM and Qwen models, and without load_in_4bit; launch with DDP")
        if vlm.family:
            vlm.language.recompute, vlm.language.compiled = recipe.gradient_checkpointing, recipe.torch_compile
        if launch.sharding() and not vlm.language.sharded:
            vlm.shard(self.args.device)
            launch.tell(f"the language layers are sharded over {launch.processes()} processes")

    def _move_model_to_device(self, *_: Any) -> None:
        """It was loaded there, or is about to be sharded."""

    def _try_longest_batch(self) -> None:
        """So that a run which cannot fit fails at once, and not hours in. Nothing is learned from it."""
        if self.args.activation_checkpointing:
            self.model.activation_checkpointing_enable()
        weights = _Adapter(self.model)
        moments = [torch.empty_like(each) for each in weights.parameters() for _ in range(2)]  # As Adam will hold.
        self.compute_loss(
            self.model, self._batch(self._order.longest(self.args.per_device_train_batch_size))
        ).backward()
        del moments
        weights.zero_grad()
        trainer: Any = self
        trainer._metrics["train"].clear()

    def _send_telemetry(self) -> None:
        """TRL's switch is read on import, which may have come before ours."""
