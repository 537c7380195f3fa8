"""Recipes: YAML files of training settings, under TRL's names where TRL has one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from tipo_vlm.models.prompt import Coordinates, Dialect, ImageSize, MaxPixels, TreeTokens
from tipo_vlm.screen import TREE_TOKENS
from tipo_vlm.trajectories import Mix
from tipo_vlm.trajectories.provenance import Redact
from tipo_vlm.workspace import Frozen, TipoError, read_yaml, validate
from tipo_vlm.workspace.records import unless_default

# A wheel carries the recipes inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parents[1]
RECIPES = _PACKAGE / "recipes" if (_PACKAGE / "recipes").is_dir() else _PACKAGE.parent / "recipes"

Objective = Literal["tipo", "dpo", "trajectory", "sft"]
LossType = Literal[
    "sigmoid",
    "sigmoid_norm",
    "hinge",
    "ipo",
    "exo_pair",
    "nca_pair",
    "robust",
    "udpo",
    "bco_pair",
    "sppo_hard",
    "aot",
    "aot_unpaired",
    "apo_zero",
    "apo_down",
    "discopop",
    "sft",
]
_SMOOTHED = ("robust", "udpo", "exo_pair", "aot", "aot_unpaired")
_OVER_THE_BATCH = ("aot", "aot_unpaired", "sft")


def _listed(value: object) -> object:
    """One value, or several joined by commas, as on a command line."""
    if isinstance(value, str):
        return [each.strip() for each in value.split(",")]
    return value if isinstance(value, list | tuple) else [value]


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


class ModelChoice(Frozen):
    """A base model, how it is shown a screen, and its LoRA. What is unset follows the model's family."""

    model_name_or_path: str | None = None
    dialect: Dialect | None = None
    coordinates: Coordinates | None = None
    image_size: ImageSize | None = None
    max_pixels: MaxPixels | None = None
    tree_tokens: TreeTokens = TREE_TOKENS
    lora_r: int = Field(default=16, ge=1, le=1024)
    lora_alpha: int = Field(default=32, ge=1)
    lora_layers: int | None = Field(default=None, ge=1)
    """How many of the language model's layers, from the top, get the adapter. All, if unset."""


class Recipe(Optimization, ModelChoice):
    dtype: Literal["auto", "float32", "bfloat16"] = "auto"
    load_in_4bit: bool | None = None
    """QLoRA. Unset, DPO does as its reference did."""
    longest_batch_first: bool = False
    torch_compile: bool = False
    save_steps: int = Field(default=100, ge=1)
    report_to: Literal["tensorboard", "none"] = "tensorboard"
    redact: Redact = unless_default(False)
    dataset_name: str | None = unless_default(None)
    """A dataset that tipo pushed, or its folder, to train on in place of the episodes here."""
    push_to_hub: bool = unless_default(False)
    hub_model_id: str | None = unless_default(None)
    """`{user}` in it stands for the user's name."""
    hub_private_repo: bool = unless_default(True)
    allow_unredacted: bool = unless_default(False)

    @model_validator(mode="after")
    def _sharing_makes_sense(self) -> Self:
        if self.push_to_hub and not self.hub_model_id:
            raise ValueError("push_to_hub needs a hub_model_id, such as ORG/NAME")
        if self.dataset_name and (self.redact or getattr(self, "collections", None)):
            raise ValueError("dataset_name names rows that are ready, which redact and collections cannot change")
        return self

    @classmethod
    def read(cls, config: str | Path, overrides: Mapping[str, Any] | None = None) -> Self:
        """From a file, or by the name of a packaged recipe such as `smolvlm-256m/sft.yaml`."""
        path = find_recipe(config)
        return validate(cls, {**read_yaml(path), **(overrides or {})}, f"recipe {config}")

    @property
    def outcome(self) -> str:
        """The settings that decide what is learned. A run may resume under other values of the rest."""
        free = {"save_steps", "report_to", "logging_steps", "longest_batch_first", "gradient_checkpointing"}
        return self.model_dump_json(
            exclude=free | {"torch_compile", "push_to_hub", "hub_model_id", "hub_private_repo", "allow_unredacted"}
        )


class SftRecipe(Recipe):
    model_name_or_path: str
    collections: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    """Which shared collections to learn from. All, if none is named."""


class DpoRecipe(Recipe):
    """With a `model_name_or_path`, that model as it is becomes the reference."""

    reference: str | None = None
    """The reference's version. The current one, if none is named."""
    objective: Objective = "tipo"
    loss_type: Annotated[tuple[LossType, ...], BeforeValidator(_listed), Field(min_length=1)] = ("sigmoid",)
    loss_weights: Annotated[tuple[Annotated[float, Field(ge=0)], ...], BeforeValidator(_listed)] = ()
    label_smoothing: float = Field(default=0, ge=0, lt=0.5)
    beta: float = Field(default=0.1, gt=0)
    intensity_gamma: float = Field(default=0.5, ge=0)
    settled_gap: float | None = Field(default=None, gt=0)
    """How far, in nats, the chosen action must lead for its pair to stop pushing. Unset, every pair pushes."""
    nll_weight: float = Field(default=1, ge=0)
    replay_weight: float = Field(default=1, ge=0)
    kl_weight: float = Field(default=0, ge=0)
    eval_steps: float = Field(default=0.25, gt=0)
    """How often the guard checks: in steps, or below 1 as a share of the run."""
    simulator_tasks: int | None = Field(default=None, ge=0, le=100_000)
    """Unset, it grows with the templates that the reference learned."""
    simulator_drills: Annotated[int, Field(ge=0, le=100_000)] = unless_default(0)
    """Further tasks, of which only the decisions are taught."""
    simulator_mix: Mix = unless_default({})
    """The top-up's wordings and languages. Unset, as in the reference's demonstrations."""
    padding_gate: bool = unless_default(True)
    """Without it, pairs that prefer padding train too. It is there to be measured."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.objective == "sft" and (self.loss_type != ("sigmoid",) or self.loss_weights or not self.nll_weight):
            raise ValueError("objective: sft needs an nll_weight and takes no loss_type; or set objective: tipo")
        chosen = [name for name, field in ModelChoice.model_fields.items() if getattr(self, name) != field.default]
        if chosen and not self.model_name_or_path:
            raise ValueError(f"{chosen[0]} comes from the reference; set it in the SFT recipe")
        if self.model_name_or_path and self.reference:
            raise ValueError("set reference or model_name_or_path, not both")
        if self.loss_weights and len(self.loss_weights) != len(self.loss_type):
            raise ValueError("loss_weights needs one number for each loss_type")
        if self.label_smoothing and not set(self.loss_type) & set(_SMOOTHED):
            raise ValueError(f"label_smoothing works only with a loss_type among {', '.join(_SMOOTHED)}")
        if "exo_pair" in self.loss_type and not self.label_smoothing:
            raise ValueError("exo_pair needs a label_smoothing above 0, such as 0.001")
        if self.objective != "dpo" and (pooled := set(self.loss_type) & set(_OVER_THE_BATCH)):
            raise ValueError(f"{min(pooled)} pools a batch's pairs, so it cannot weigh them; set objective: dpo")
        return self


DEFAULT_SFT, DEFAULT_DPO = "smolvlm-256m/sft.yaml", "smolvlm-256m/dpo.yaml"


def find_recipe(config: str | Path) -> Path:
    for path in (Path(config), RECIPES / config, RECIPES.parent / config):
        if path.is_file():
            return path
    raise TipoError(f"there is no recipe {config}; give a YAML file, or a packaged recipe such as {DEFAULT_DPO}")
