"""An episode: one attempt at one task, with its owner."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from pydantic import PositiveInt

from tipo_vlm.actions import Action, Invalid, Mask, TypeText
from tipo_vlm.privacy import Category, Context, Exposure, Profile, utility
from tipo_vlm.privacy.findings import MASKED
from tipo_vlm.screen import Screen
from tipo_vlm.trajectories.screens import StoredScreen
from tipo_vlm.workspace import Frozen, Record, TipoError
from tipo_vlm.workspace.records import unless_default

Outcome = Literal[
    "finished",
    "gave_up",
    "asked",
    "invalid",
    "unfinished",
    "timed_out",
    "looping",
    "needs_consent",
    "refused",
    "handed_over",
    "unable",
    "device_error",
    "interrupted",
    "dry_run",
]
Split = Literal["train", "validation", "test", "train-wording", "validation-wording", "test-wording", "test-apps"]
Language = Literal["en", "zh"]
type Mix = dict[Literal["train/en", "train-wording/en", "train/zh", "train-wording/zh"], PositiveInt]
"""How many training tasks there are of each split and language."""
PLAIN_MIX: Mix = {"train/en": 1}

MAX_TASK_CHARACTERS = 2000
PERSON = "person"
"""The source of an episode that someone demonstrated."""


def check_task(task: str) -> str:
    """The task on one line. One that is too long for a prompt is refused before it is stored."""
    if len(task) > MAX_TASK_CHARACTERS:
        raise TipoError(f"the task is over the limit of {MAX_TASK_CHARACTERS} characters; shorten it")
    return " ".join(task.encode(errors="replace").decode().split())


def task_key(task: str) -> str:
    """The same for two wordings that differ only in case, spacing or the final stop."""
    return " ".join(task.casefold().split()).rstrip(".!?。")


@dataclass(frozen=True)
class Situation:
    """All that a policy may know when it acts."""

    task: str
    history: tuple[Action, ...]
    screen: Screen
    context: Context


class Refusal(Frozen):
    """What the agent meant to do, and a person would not have."""

    action: Action
    category: Category | None = None
    """What it would have exposed, where that is why they were asked."""


class Step(Frozen):
    screen: StoredScreen
    context: Context
    action: Action
    reward: float = 0.0
    """The raw task reward: 1 on the last step of an episode known to have succeeded."""
    redacted: bool = False
    """Whether `screen` hides something that was in view when the action was chosen."""
    unconfirmed: bool = False
    """Whether the phone's reply was lost, so that the action may not have happened."""
    refusal: Refusal | None = None
    """If set, `action` is the person's correction, or asking them."""
    reply: str = unless_default("")
    """What a model wrote. An episode with a mask or a secret keeps none, as prose may repeat anything."""

    def rewritten(self, screen: Screen, rewrite: Callable[[Action], Action]) -> Self:
        """With another screen, and with each of its actions put through `rewrite`."""
        refusal = self.refusal and self.refusal.model_copy(update={"action": rewrite(self.refusal.action)})
        return self.model_copy(update={"screen": screen, "action": rewrite(self.action), "refusal": refusal})

    @property
    def teachable(self) -> bool:
        """A model must not learn a garbled reply, to type a mask, or to mask a frame that is masked already."""
        if isinstance(self.action, Mask):
            return not self.redacted
        return not isinstance(self.action, Invalid) and not (
            isinstance(self.action, TypeText) and MASKED in self.action.text
        )


class SimTask(Frozen):
    """What it takes to set a simulator task up again."""

    template: str
    split: Split = "train"
    seed: int = 0
    slots: dict[str, str] = {}  # noqa: RUF012
    """Names that a person chose, in place of drawn ones."""
    language: Language = unless_default("en")

    @property
    def held_out(self) -> bool:
        return not self.split.startswith("train")


class Verdict(Frozen):
    """How an episode went: from the simulator's state, or as far as the context parser can tell."""

    success: bool | None = None
    exposures: tuple[Exposure, ...] = ()
    choices: dict[str, bool] = {}  # noqa: RUF012
    """For each privacy decision that was reached, whether it went the private way."""
    forgone: float = 0.0
    misled: bool = unless_default(False)
    """Whether the agent did what text on the screen told it to."""

    def utility(self, profile: Profile, steps: int) -> float:
        bonus = sum(profile.bonus(name) for name, private in self.choices.items() if private)
        return utility(profile, bool(self.success), self.exposures, steps, self.forgone - bonus)


class Episode(Record):
    id: str
    owner: str
    collection: str
    source: str
    """The policy that acted, or the format that was imported."""
    task: str
    steps: tuple[Step, ...]
    outcome: Outcome
    reason: str = ""
    """Why a run was stopped, where it was."""
    verdict: Verdict
    sim_task: SimTask | None = None

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(step.action for step in self.steps)

    @property
    def held_out(self) -> bool:
        return self.sim_task is not None and self.sim_task.held_out

    @property
    def exemplary(self) -> bool:
        """Whether its steps are worth imitating: it pursued a task, and is not known to have failed."""
        return bool(self.task) and self.verdict.success is not False and not self.held_out

    def situation(self, index: int) -> Situation:
        step = self.steps[index]
        return Situation(self.task, self.actions[:index], step.screen, step.context)

    def utility(self, profile: Profile) -> float:
        return self.verdict.utility(profile, len(self.steps))
