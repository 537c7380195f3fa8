"""Collect episodes on the simulator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Literal

from tipo_vlm.agent import SimRun, demonstration_stance, expert_run, play
from tipo_vlm.agent.simulated import TAKES
from tipo_vlm.sim import Task, draw_tasks, stance_of, templates_in
from tipo_vlm.trajectories import Language, Split, Store
from tipo_vlm.users import User, references
from tipo_vlm.workspace import SHARED, TipoError, Workspace, digest
from tipo_vlm.workspace.progress import progress

PolicyName = Literal["demonstrator", "expert", "reference", "adapter"]

_TOGETHER = 16
_FOR_EACH_TEMPLATE = 108


@dataclass(frozen=True)
class Collected:
    episodes: int
    steps: int
    already_stored: int
    path: Path
    ids: tuple[str, ...] = ()
    """Of each task's episode, new or not."""


def tasks_to_collect(
    episodes: int | None,
    seed: int = 0,
    templates: Sequence[str] = (),
    demonstrator: bool = True,
    split: Split = "train",
    language: Language = "en",
) -> list[Task]:
    """The demonstrator does each several times, and any other policy once."""
    episodes = episodes or _FOR_EACH_TEMPLATE * len(set(templates or templates_in(split, language)))
    return draw_tasks(episodes, split, seed, templates, TAKES if demonstrator else 1, language)


def collect(
    workspace: Workspace,
    tasks: Sequence[Task],
    collection: str = "sim",
    policy: PolicyName | None = None,
    user: User | None = None,
    adapter: Path | None = None,
) -> Collected:
    """Store one episode per task, each as soon as it ends. A rerun adds only what is missing.

    They belong to `user`, or are shared. The `expert` follows the user's profile, and the `adapter` policy is their
    current version unless another is given.
    """
    policy = policy or ("expert" if user else "demonstrator")
    store = user.store if user else Store(workspace, SHARED)
    folder = store.folder(collection)
    if user is None and policy in ("expert", "adapter"):
        raise TipoError(f"the {policy} policy acts for a user; name one with --user")
    versions = {"reference": references(workspace), "adapter": user.adapters if user else None}.get(policy)
    adapter = adapter or (versions.path() if versions else None)
    stance = stance_of(user.profile) if user and policy == "expert" else None
    source = f"{policy}/{adapter.name}" if adapter else policy
    takes: Counter[str] = Counter()
    pending: list[tuple[str, Task, int]] = []
    ids = []
    for task in tasks:
        takes[task.key] += 1
        episode_id = digest(
            collection,
            source,
            repr(sorted((stance or frozenset()) & set(task.template.decisions))),
            task.key,
            str(takes[task.key]),
        )
        ids.append(episode_id)
        if episode_id not in store:
            pending.append((episode_id, task, takes[task.key]))

    def finished_runs() -> Iterator[tuple[str, SimRun]]:
        if adapter is None:
            for episode_id, task, take in pending:
                # Shared demonstrations keep the frame that prompted a mask: the reference learns to mask from it.
                chosen = demonstration_stance(task, take) if stance is None else stance
                yield episode_id, expert_run(task, chosen, user is None)
        elif pending:
            from tipo_vlm.agent.vlm_policy import VlmPolicy

            model = VlmPolicy(adapter)
            for batch in batched(pending, _TOGETHER):
                runs = {SimRun(task): episode_id for episode_id, task, _ in batch}
                yield from ((runs[run], run) for run in play(model, list(runs)) if run.outcome)

    steps = 0
    with workspace.working_for(store.owner), progress("collect", len(pending), "episode") as bar:
        for episode_id, run in finished_runs():
            store.add(run.episode(episode_id, store.owner, collection, source))
            steps += len(run.steps)
            bar.update()
    return Collected(len(pending), steps, len(tasks) - len(pending), folder, tuple(ids))
