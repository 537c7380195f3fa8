"""Makes a study's datasets, adapters and trials. Each is stored under all that decides it, and so is made once."""

import gc
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tipo_vlm.agent import Policy
from tipo_vlm.agent.baselines import FixedRule, Unsighted
from tipo_vlm.evaluation.closed_loop import Attempt, run_episodes
from tipo_vlm.models.cache import Cache
from tipo_vlm.models.lora import save_adapter
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.preferences.card import CARD
from tipo_vlm.preferences.tables import Chain
from tipo_vlm.privacy import Profile
from tipo_vlm.privacy.profiles import save_profile
from tipo_vlm.sim import Task
from tipo_vlm.sim.tasks import fingerprint
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.users import User
from tipo_vlm.workflows.evaluate import new_host, simulator_policy
from tipo_vlm.workflows.hub_settings import check_fit, dataset_identity, named_dataset
from tipo_vlm.workflows.pairs import build_pairs, feedback_fingerprint, practice_tasks
from tipo_vlm.workflows.rounds import play_round
from tipo_vlm.workflows.study.plan import Job
from tipo_vlm.workflows.study.variations import Briefed, training_rows
from tipo_vlm.workflows.train import Base, fit
from tipo_vlm.workspace import SHARED, Record, Workspace, digest, lock, staged_folder
from tipo_vlm.workspace.progress import announce

_host = cache(new_host)


class Played(Record):
    attempts: tuple[Attempt, ...]
    seconds: float


@dataclass(frozen=True)
class Outcome:
    job: Job
    attempts: Mapping[str, Mapping[str, Sequence[Attempt]]]
    """By test, then by user."""
    rows: int
    """That were trained on, for all users together."""
    seconds: float
    """That training and evaluation took when they were done."""


@dataclass(frozen=True)
class Lab:
    workspace: Workspace
    reference: Path
    user: User | None = None
    """Whose data it uses. Without one, its users are simulated, and nothing in it is anyone's."""

    @property
    def owner(self) -> str:
        return self.user.name if self.user else SHARED

    @property
    def folder(self) -> Path:
        return self.workspace.home(self.owner) / "studies"

    def run(self, job: Job) -> Outcome:
        with self.workspace.working_for(self.owner):
            adapters = {user: self._adapter(job, user, job.experiment.rounds) for user in job.profiles}
            played = {
                test: {
                    user: self._played(job, user, adapter, self.tasks(job, test)) for user, adapter in adapters.items()
                }
                for test in job.experiment.tests
            }
        trained = [Manifest.of(each).metrics for each in set(adapters.values()) - {self.reference}]
        trials = [each for by_user in played.values() for each in by_user.values()]
        return Outcome(
            job,
            {test: {user: each.attempts for user, each in by_user.items()} for test, by_user in played.items()},
            rows=int(sum(each["rows"] for each in trained)),
            seconds=sum(each["seconds"] for each in trained) + sum(each.seconds for each in trials),
        )

    def tasks(self, job: Job, test: str) -> list[Task]:
        return job.tasks(test, Manifest.of(self.reference).templates)

    def _dataset(self, job: Job, name: str, rounds: int) -> Path:
        """It has the rows of every objective, so that all arms learn from the same one."""
        recipe, profile = job.recipe, job.everybody[name]
        if self.user and (named := named_dataset(recipe, self.user)):
            needed = "trajectories" if recipe.objective == "trajectory" else "default"
            check_fit(named, recipe, needed, Manifest.of(self.reference).rendering)
            return named
        players = [self._adapter(job, name, earlier) for earlier in range(rounds)]
        settings = recipe.model_dump_json(
            include={"simulator_tasks", "simulator_drills", "simulator_mix", "seed", "redact"}
        )
        learned = Manifest.of(self.reference)
        own = fingerprint(practice_tasks(learned, recipe, len(learned.templates), 0))
        own += feedback_fingerprint(self.user) if self.user else ""
        folder = self._place("datasets", name, profile.as_json(), settings, own, *(each.name for each in players))
        with lock(folder):
            if made := next(folder.glob(f"pairs/[!.]*/{CARD}"), None):
                return made.parent
            user = self.user or User(Workspace(folder), name)
            if not self.user:
                save_profile(profile, user.profile_path)
            for player in players:
                play_round(user, player, recipe, recipe.simulator_tasks)
            return build_pairs(
                user, recipe.model_copy(update={"objective": "trajectory"}), self.reference, folder / "pairs"
            )

    def _adapter(self, job: Job, name: str, rounds: int) -> Path:
        """As training leaves it: the guard would turn an arm that collapses into an earlier checkpoint."""
        if job.arm.method in ("reference", "rule"):
            return self.reference
        recipe, users = job.recipe, list(job.everybody) if job.arm.method == "prompt" else [name]
        if recipe.max_steps:
            recipe = recipe.model_copy(update={"max_steps": recipe.max_steps * len(users)})
        datasets = {user: self._dataset(job, user, rounds) for user in users}
        varied = job.experiment.model_dump_json(include={"pairs", "flipped"})
        folder = self._place(
            "adapters", job.arm.method, recipe.outcome, varied, *map(dataset_identity, datasets.values())
        )
        run = self.folder / "runs" / folder.name
        with lock(run):
            if folder.exists():
                return folder
            announce(f"== {job.name}: training for {' and '.join(users)}")
            started = time.perf_counter()
            rows = [training_rows(dataset, job, job.everybody[user]) for user, dataset in datasets.items()]
            pairs, replay = (Chain(*parts) for parts in zip(*rows, strict=True))
            vlm = Base(
                Workspace(self.reference.parents[2]),
                recipe.model_copy(update={"reference": self.reference.name, "model_name_or_path": None}),
            ).fresh()
            trainer = TipoDPOTrainer(vlm, recipe, pairs, run, replay, Cache(self.workspace, self.owner), job.name)
            learned = {
                "owner": self.owner,
                "reference": self.reference.name,
                "load_in_4bit": vlm.quantized,
                "recipe": recipe.model_dump(mode="json"),
                "metrics": fit(trainer, recipe, run) | {"seconds": time.perf_counter() - started},
            }
            with staged_folder(folder) as draft:
                save_adapter(vlm, Manifest.of(self.reference).model_copy(update=learned), draft)
            shutil.rmtree(run, ignore_errors=True)
        del vlm, trainer
        gc.collect()  # A trainer and its optimizer's state refer to each other.
        return folder

    def _played(self, job: Job, name: str, adapter: Path, tasks: Sequence[Task]) -> Played:
        method, blank = job.arm.method, job.experiment.blank
        told = job.profiles[name].as_json() if method == "prompt" else ""
        played = (
            fingerprint(list({task.template.name: task for task in tasks}.values())),
            *(task.key for task in tasks),
        )
        path = self._place("trials", adapter.name, method, told, str(blank), *played).with_suffix(".json")
        with lock(path):
            if not path.exists():
                started = time.perf_counter()
                policy = self._policy(job, job.profiles[name], adapter)
                attempts = tuple(map(Attempt.of, run_episodes(f"{job.name}, {name}", self.owner, policy, tasks)))
                Played(attempts=attempts, seconds=time.perf_counter() - started).save(path)
        return Played.load(path)

    def _policy(self, job: Job, profile: Profile, adapter: Path) -> Policy:
        policy = simulator_policy(self.workspace, adapter, _host())
        if job.experiment.blank:
            policy = Unsighted(policy)
        if job.arm.method == "prompt":
            return Briefed(policy, profile)
        return FixedRule(policy) if job.arm.method == "rule" else policy

    def _place(self, kind: str, *inputs: str) -> Path:
        return (
            self.folder
            / kind
            / digest(version("tipo-vlm"), self.reference.name, Manifest.of(self.reference).as_json(), *inputs)[:16]
        )
