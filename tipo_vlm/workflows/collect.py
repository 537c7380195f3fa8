"""Collect episodes on the simulator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tipo_vlm.agent import SimRun, demonstration_stance, expert_run, play
from tipo_vlm.sim import Task, stance_of
from tipo_vlm.trajectories import Store
from tipo_vlm.users import User, references
from tipo_vlm.workspace import SHARED, TipoError, Workspace, digest
from tipo_vlm.workspace.progress import progress

PolicyName = Literal["demonstrator", "expert", "reference", "adapter"]

_TOGETHER = 16


@dataclass(frozen=True)
class Collected:
    episodes: int
    steps: int
    already_stored: int
    path: Path


def collect(
    workspace: Workspace,
    tasks: Sequence[Task],
    collection: str = "sim",
    policy: PolicyName | None = None,
    user: User | None = None,
) -> Collected:
    """Store one episode per task, each as soon as it ends. A rerun adds only what is missing.

    They belong to `user`, or are shared. The `expert` follows the user's profile, and `adapter` is their current one.
    """
    policy = policy or ("expert" if user else "demonstrator")
    store = user.store if user else Store(workspace, SHARED)
    folder = store.folder(collection)
    if user is None and policy in ("expert", "adapter"):
        raise TipoError(f"the {policy} policy acts for a user; name one with --user")
    versions = {"reference": references(workspace), "adapter": user.adapters if user else None}.get(policy)
    adapter = versions.path() if versions else None
    stance = stance_of(user.profile) if user and policy == "expert" else None
    source = f"{policy}/{adapter.name}" if adapter else policy
    ids = {task.key: digest(collection, source, repr(sorted(stance or ())), task.key) for task in tasks}
    pending = [task for task in tasks if ids[task.key] not in store]

    def finished_runs() -> Iterator[SimRun]:
        if adapter is None:
            for task in pending:
                # Shared demonstrations keep the frame that prompted a mask: the reference learns to mask from it.
                yield expert_run(task, demonstration_stance(task) if stance is None else stance, user is None)
        elif pending:
            from tipo_vlm.agent.vlm_policy import VlmPolicy

            model = VlmPolicy(adapter)
            for start in range(0, len(pending), _TOGETHER):
                runs = [SimRun(task) for task in pending[start : start + _TOGETHER]]
                yield from (run for run in play(model, runs) if run.outcome)

    steps = 0
    with progress("collect", len(pending), "episode") as bar:
        for run in finished_runs():
            store.add(run.episode(ids[run.instance.key], store.owner, collection, source))
            steps += len(run.steps)
            bar.update()
    return Collected(len(pending), steps, len(tasks) - len(pending), folder)
