"""The whole loop on the simulator. Each finished stage is recorded, and a rerun goes on from there."""

import shutil
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tipo_vlm.evaluation import Trial, write_report
from tipo_vlm.evaluation.report import REFERENCE, Results
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.sim import STARTER_TEMPLATES, Task, draw_tasks
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, RECIPES, DpoRecipe, SftRecipe
from tipo_vlm.trajectories import Store
from tipo_vlm.users import User, add_user
from tipo_vlm.workflows.collect import collect, tasks_to_collect
from tipo_vlm.workflows.evaluate import REFERENCE_PROFILE, Entrant, Journal, new_host
from tipo_vlm.workflows.stages import Stages
from tipo_vlm.workspace import Frozen, TipoError, Workspace, digest, lock, read_yaml, validate

if TYPE_CHECKING:
    from tipo_vlm.models.host import Host

USERS = ("privacy-first", "utility-first")
SHORT_TEMPLATES = tuple(name for name in STARTER_TEMPLATES if name not in ("contacts.namesake", "shop.coupon"))


class Plan(Frozen):
    demonstrations: int
    episodes: int
    max_steps: int
    sft: dict[str, Any]
    dpo: dict[str, Any]


def quickstart(workspace: Workspace, seed: int = 0, smoke: bool = False, plan: Plan | None = None) -> Results:
    """A smoke run is too short to learn anything, so what it trains never displaces a current version."""
    path = RECIPES / "quickstart" / ("smoke.yaml" if smoke else "full.yaml")
    plan = plan or validate(Plan, read_yaml(path), str(path))
    collection = f"quickstart-{seed}-{plan.demonstrations}"
    sft = SftRecipe.read(DEFAULT_SFT, {**plan.sft, "seed": seed, "collections": [collection]})
    dpo = DpoRecipe.read(DEFAULT_DPO, {**plan.dpo, "seed": seed})
    users = [_user(workspace, name) for name in USERS]
    settings = (plan, sft, dpo, *(user.profile for user in users))
    folder = workspace.root / "quickstart" / digest(*(each.model_dump_json() for each in settings))[:12]

    from tipo_vlm.workflows.pairs import build_pairs
    from tipo_vlm.workflows.train import Base, train_adapter, train_reference

    def demonstrate() -> Path:
        collect(workspace, tasks_to_collect(plan.demonstrations, seed, SHORT_TEMPLATES), collection)
        return Store(workspace).folder(collection)

    with lock(folder.parent):
        stages = Stages(workspace, folder)
        stages.run("collect", demonstrate)
        reference = stages.run("sft", partial(train_reference, workspace, sft, promote=not smoke))
        dpo = dpo.model_copy(update={"reference": reference.name})
        entrants, base = [Entrant(REFERENCE, reference, REFERENCE_PROFILE)], Base(workspace, dpo)
        for user in users:
            # A dataset gives way to the user's next one, so it is asked for only while the adapter is missing.
            if not (adapter := stages.output(f"dpo {user.name}")):
                pairs = stages.run(f"pairs {user.name}", partial(build_pairs, user, dpo))
                adapter = stages.run(f"dpo {user.name}", partial(train_adapter, user, dpo, pairs, not smoke, base))
            entrants.append(Entrant(user.name, adapter, user.profile))

        tasks, host = draw_tasks(plan.episodes, "test", seed, SHORT_TEMPLATES), cache(new_host)
        trials = [_trial(stages, entrant, tasks, plan.max_steps, host) for entrant in entrants]
        results = write_report(workspace.report, trials, stages.seconds)
    for name, adapter, _ in entrants:
        if (refusal := Manifest.of(adapter).refusal) and not smoke:
            raise TipoError(f"the report is written, but {name}'s adapter did not become current: {refusal}")
    return results


def _user(workspace: Workspace, name: str) -> User:
    user = User(workspace, name)
    return user if user.profile_path.exists() else add_user(workspace, name, name)


def _trial(stages: Stages, entrant: Entrant, tasks: list[Task], max_steps: int, host: Callable[[], Host]) -> Trial:
    journal = Journal(stages.workspace, entrant, tasks, max_steps, folder=stages.folder)
    home = Workspace(stages.folder).home(Manifest.of(entrant.adapter).owner)

    def evaluate() -> Path:
        shutil.rmtree(home, ignore_errors=True)  # What is there may be an earlier adapter's.
        journal.play(host)
        return home

    stages.run(f"evaluate {entrant.name}", evaluate)
    return journal.trial()
