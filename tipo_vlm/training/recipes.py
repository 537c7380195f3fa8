"""Recipes: YAML files of training settings, under TRL's names where TRL has one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field

from tipo_vlm.models.prompt import ImageSize, Rendering, TreeTokens
from tipo_vlm.screen import TREE_TOKENS
from tipo_vlm.workspace import Frozen, TipoError, read_yaml, validate

# A wheel carries the recipes inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parents[1]
RECIPES = _PACKAGE / "recipes" if (_PACKAGE / "recipes").is_dir() else _PACKAGE.parent / "recipes"

Objective = Literal["tipo", "dpo"]


class Optimization(Frozen):
    """The settings that go to the trainer as they are."""

    learning_rate: float = Field(gt=0)
    num_train_epochs: float = Field(default=1, gt=0)
    max_steps: int | None = Field(default=None, ge=1)
    per_device_train_batch_size: int = Field(default=4, ge=1)
    gradient_accumulation_steps: int = Field(default=1, ge=1)
    lr_scheduler_type: Literal["linear", "cosine", "constant", "constant_with_warmup"] = "linear"
    warmup_steps: float = Field(default=0.05, ge=0)
    adam_beta2: float = Field(default=0.99, gt=0, lt=1)
    weight_decay: float = Field(default=0, ge=0)
    max_grad_norm: float = Field(default=1, gt=0)
    gradient_checkpointing: bool = False
    logging_steps: int = Field(default=10, ge=1)
    seed: int = Field(default=0, ge=0, lt=2**32)


class Recipe(Optimization):
    dtype: Literal["auto", "float32", "bfloat16"] = "auto"

    @classmethod
    def read(cls, config: str | Path, overrides: Mapping[str, Any] | None = None) -> Self:
        """From a file, or by the name of a packaged recipe such as `smolvlm-256m/sft.yaml`."""
        path = find_recipe(config)
        return validate(cls, {**read_yaml(path), **(overrides or {})}, f"recipe {config}")


class SftRecipe(Recipe):
    model_name_or_path: str
    image_size: ImageSize = 512
    tree_tokens: TreeTokens = TREE_TOKENS
    lora_r: int = Field(default=16, ge=1)
    lora_alpha: int = Field(default=32, ge=1)
    lora_layers: int | None = Field(default=None, ge=1)
    """How many of the language model's layers, from the top, get the adapter. All, if unset."""
    collections: tuple[str, ...] = ()
    """Which shared collections to learn from. All, if none is named."""

    @property
    def rendering(self) -> Rendering:
        return Rendering(image_size=self.image_size, tree_tokens=self.tree_tokens)


class DpoRecipe(Recipe):
    reference: str | None = None
    """The reference's version. The current one, if none is named."""
    objective: Objective = "tipo"
    beta: float = Field(default=0.1, gt=0)
    intensity_gamma: float = Field(default=0.5, ge=0)
    settled_gap: float | None = Field(default=None, gt=0)
    """How far, in nats, the chosen action must lead for its pair to stop pushing. Unset, every pair pushes."""
    nll_weight: float = Field(default=1, ge=0)
    replay_weight: float = Field(default=1, ge=0)
    simulator_tasks: int = Field(default=156, ge=0, le=100_000)


DEFAULT_SFT, DEFAULT_DPO = "smolvlm-256m/sft.yaml", "smolvlm-256m/dpo.yaml"


def find_recipe(config: str | Path) -> Path:
    for path in (Path(config), RECIPES / config, RECIPES.parent / config):
        if path.is_file():
            return path
    raise TipoError(f"there is no recipe {config}; give a YAML file, or a packaged recipe such as {DEFAULT_DPO}")
