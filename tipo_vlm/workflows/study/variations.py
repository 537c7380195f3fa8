"""A user's rows as an experiment wants them: fewer, with labels turned round, or with the profile in the prompt."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tipo_vlm.actions import Action
from tipo_vlm.agent import Policy
from tipo_vlm.preferences.dataset import SPLITS, open_split
from tipo_vlm.preferences.tables import Fields, Rewritten, Selection
from tipo_vlm.privacy import PRESETS, Profile
from tipo_vlm.training.objectives import rows_for
from tipo_vlm.trajectories import Situation
from tipo_vlm.workflows.study.plan import Job
from tipo_vlm.workspace import TipoError

type Rows = Sequence[Fields]


def training_rows(dataset: Path, job: Job, profile: Profile) -> tuple[Rows, Rows]:
    """Comparisons, and replay. Under one seed, a smaller set of pairs is part of a larger one."""
    experiment, seed = job.experiment, job.recipe.seed
    # A dataset holds tasks out for the guard, which is off. The arms are judged on tasks of their own.
    pairs, replay = rows_for(dataset, job.recipe.objective, SPLITS)
    if experiment.pairs:
        there = sum(len(open_split(dataset, "default", split)) for split in SPLITS)
        if experiment.pairs > there:
            raise TipoError(f"{job.name!r} wants {experiment.pairs} pairs, of {there}; raise its simulator_tasks")
        pairs, replay = (
            Selection(rows, sorted(_some(len(rows), experiment.pairs / there, f"{seed}/kept")))
            for rows in (pairs, replay)
        )
    if experiment.flipped:
        flipped = set(_some(len(pairs), experiment.flipped, f"{seed}/flipped"))
        pairs = Rewritten(pairs, lambda index, row: _turned(row) if index in flipped else row)
    if job.arm.method == "prompt":
        pairs, replay = (Rewritten(rows, lambda _, row: _briefed(row, brief(profile))) for rows in (pairs, replay))
    return pairs, replay


def brief(profile: Profile) -> str:
    """What follows the task, for a model that serves everybody."""
    preset = next((name for name, each in PRESETS.items() if each == profile), None)
    weights = "".join(f", {category} {weight:g}" for category, weight in profile.weights.items())
    return f" My profile: {preset or f'lambda {profile.lambda_:g}{weights}'}."


@dataclass(frozen=True)
class Briefed:
    policy: Policy
    profile: Profile

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        return self.policy.act([replace(each, task=each.task + brief(self.profile)) for each in situations])


def _some(count: int, share: float, seed: str) -> list[int]:
    return random.Random(seed).sample(range(count), count)[: round(count * share)]


def _turned(row: Fields) -> Fields:
    chosen, rejected = ("chosen_steps", "rejected_steps") if "chosen_steps" in row else ("chosen", "rejected")
    return {**row, chosen: row[rejected], rejected: row[chosen]}


def _briefed(row: Fields, note: str) -> Fields:
    """The task is the first line of the last message's text."""
    if "chosen_steps" in row:
        return {
            **row,
            **{side: [_briefed(step, note) for step in row[side]] for side in ("chosen_steps", "rejected_steps")},
        }
    *system, asked = row["prompt"]
    parts = [{**part, "text": part["text"] and part["text"].replace("\n", f"{note}\n", 1)} for part in asked["content"]]
    return {**row, "prompt": [*system, {**asked, "content": parts}]}
