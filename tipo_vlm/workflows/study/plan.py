"""What a study runs: its arms, the comparison between them, and the experiments that follow with the winner."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from tipo_vlm.privacy import PRESETS, Profile
from tipo_vlm.sim import Task, draw_tasks, templates_in
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, DpoRecipe, SftRecipe, find_recipe
from tipo_vlm.trajectories import Language, Mix, Split
from tipo_vlm.workspace import Frozen, check_name, digest, read_yaml, validate
from tipo_vlm.workspace.errors import unknown

DEFAULT_STUDY = "study/smolvlm-256m.yaml"
type Settings = dict[str, Any]
"""Keys of a recipe. `config` names the recipe that they override."""

_TESTS = [f"{split}/{language}" for split in get_args(Split) for language in get_args(Language) if "train" not in split]


def _test(name: str) -> str:
    if name not in _TESTS:
        raise ValueError(f"write a held-out split and a language, such as {_TESTS[0]}")
    return name


class Arm(Frozen):
    method: Literal["adapter", "reference", "rule", "prompt"] = "adapter"
    """`prompt` trains one adapter for all users, and tells it in each task whom it acts for."""
    dpo: Settings = Field(default={})


class Experiment(Frozen):
    users: tuple[str, ...] = Field(min_length=1)
    """Presets, or the plan's profiles."""
    tests: tuple[Annotated[str, AfterValidator(_test)], ...] = Field(min_length=1)
    episodes: int = Field(default=50, ge=1, le=100_000)
    dpo: Settings = Field(default={})
    arm: str | None = None
    """The winner, if unset."""
    pairs: int | None = Field(default=None, ge=1)
    """Train on this many, with the same share of the padded rows and of replay."""
    flipped: float = Field(default=0, ge=0, le=1)
    """The share of pairs whose label is turned round."""
    blank: bool = False
    """Evaluate without screenshots."""
    rounds: int = Field(default=0, ge=0)


class Job(Frozen):
    """One arm in one experiment, under one seed."""

    name: str
    arm: Arm
    experiment: Experiment
    recipe: DpoRecipe
    profiles: dict[str, Profile]
    everybody: dict[str, Profile]
    """Those, and the comparison's users. A `prompt` arm learns from all, or its prompt would never vary."""

    def tasks(self, test: str, learned: tuple[str, ...]) -> list[Task]:
        split, language = test.split("/")
        worded = templates_in(split, language)  # type: ignore[arg-type]
        templates = [name for name in learned if name in worded]
        return draw_tasks(self.experiment.episodes, split, self.recipe.seed, templates, language=language)  # type: ignore[arg-type]


class Plan(Frozen):
    sft: Settings = Field(default={})
    demonstrations: Mix = Field(default={})
    """With none, the study uses the reference that `dpo` names, or the current one."""
    dpo: Settings = Field(default={})
    seeds: tuple[Annotated[int, Field(ge=0, lt=2**32)], ...] = Field(default=(0,), min_length=1)
    profiles: dict[str, Profile] = Field(default={})
    comparison: Experiment
    arms: dict[str, Arm] = Field(min_length=1)
    experiments: dict[str, Experiment] = Field(default={})

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not all(test.startswith("validation") for test in self.comparison.tests):
            raise ValueError("the comparison chooses the winner, so its tests must be validation splits")
        if self.sft and not self.demonstrations:
            raise ValueError("sft has no effect without demonstrations")
        return self

    @classmethod
    def read(cls, config: str | Path = DEFAULT_STUDY, dpo: Mapping[str, Any] | None = None) -> Self:
        """`dpo` overrides the plan's own, in every experiment."""
        plan = validate(cls, read_yaml(find_recipe(config)), f"study {config}")

        def overridden(experiment: Experiment) -> Experiment:
            return experiment.model_copy(update={"dpo": {**experiment.dpo, **(dpo or {})}})

        experiments = {name: overridden(each) for name, each in plan.experiments.items()}
        return plan.model_copy(update={"comparison": overridden(plan.comparison), "experiments": experiments})

    def only(self, arms: list[str]) -> Self:
        """These arms' part of the comparison. Some of the arms cannot name a winner, so nothing follows."""
        return self.model_copy(update={"arms": {name: self._arm(name) for name in arms}, "experiments": {}})

    def sft_recipe(self) -> SftRecipe:
        settings = {"seed": 0, **self.sft}
        collection = f"study-{settings['seed']}-{digest(repr(sorted(self.demonstrations.items())))[:8]}"
        return SftRecipe.read(settings.pop("config", DEFAULT_SFT), {**settings, "collections": [collection]})

    def compared(self, own: Mapping[str, Profile]) -> list[Job]:
        return [job for arm in self.arms for job in self._jobs(arm, arm, self.comparison, own)]

    def following(self, winner: str, own: Mapping[str, Profile]) -> list[Job]:
        return [
            job for name, each in self.experiments.items() for job in self._jobs(name, each.arm or winner, each, own)
        ]

    def _jobs(self, name: str, arm_name: str, experiment: Experiment, own: Mapping[str, Profile]) -> list[Job]:
        """A real user's `own` profile takes the place of the simulated users'."""
        arm, known = self._arm(arm_name), PRESETS | self.profiles
        named = (*self.comparison.users, *experiment.users)
        if strange := [user for user in named if check_name(user, "user") not in known]:
            raise unknown("profile", strange[0], known)
        if experiment.rounds and own:
            return []  # They would add episodes to a real user's.
        profiles = dict(own) or {user: known[user] for user in experiment.users}
        everybody = dict(own) or {user: known[user] for user in named}
        settings = {**self.dpo, **experiment.dpo, **arm.dpo}
        config = settings.pop("config", DEFAULT_DPO)
        recipes = (DpoRecipe.read(config, {**settings, "seed": seed}) for seed in dict.fromkeys(self.seeds))
        return [
            Job(name=name, arm=arm, experiment=experiment, recipe=each, profiles=profiles, everybody=everybody)
            for each in recipes
        ]

    def _arm(self, name: str) -> Arm:
        if name not in self.arms:
            raise unknown("arm", name, self.arms)
        return self.arms[name]
