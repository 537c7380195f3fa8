"""Evaluate the reference, users' adapters or the expert on the same simulator tasks, and write the report."""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tipo_vlm.agent import MAX_STEPS, ExpertPolicy, play
from tipo_vlm.agent.over_adb import sim_run
from tipo_vlm.agent.simulated import EXPERT_STEPS
from tipo_vlm.device.private_server import private_server
from tipo_vlm.device.server import Server
from tipo_vlm.evaluation import Trial, run_trial, write_report
from tipo_vlm.evaluation.closed_loop import COLLECTION, episode_id
from tipo_vlm.evaluation.report import REFERENCE, Results
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.privacy import PRESETS, Profile
from tipo_vlm.sim import TEMPLATES, Task, draw_tasks, stance_of
from tipo_vlm.trajectories import Split
from tipo_vlm.users import User, list_users, references
from tipo_vlm.workspace import SHARED, Workspace

if TYPE_CHECKING:
    from tipo_vlm.models.host import Host

PolicyName = Literal["adapter", "reference", "expert"]

REFERENCE_PROFILE = PRESETS["privacy-first"]
"""The reference has no profile of its own. Judging it by this one shows how much an adapter has to change."""


def evaluate(
    workspace: Workspace,
    users: Sequence[User] = (),
    policy: PolicyName = "adapter",
    split: Split = "test",
    episodes: int = 48,
    seed: int = 0,
    templates: Sequence[str] = (),
    adb: bool = False,
) -> Results:
    """By default: the reference and every user who has an adapter, on the templates that the reference learned.

    Named `users` are evaluated alone. With `policy="reference"` or `"expert"`, they supply the profiles.
    """
    started = time.perf_counter()
    with private_server() if adb else nullcontext() as server:
        if policy == "expert":
            tasks = draw_tasks(episodes, split, seed, templates)
            profiles = {user.name: user.profile for user in users} or PRESETS
            trials = [expert_trial(name, profile, tasks, server) for name, profile in profiles.items()]
        else:
            entrants = _entrants(workspace, users, policy)
            learned = [name for name in Manifest.of(entrants[0][1]).templates if name in TEMPLATES]
            tasks = draw_tasks(episodes, split, seed, templates or learned)
            from tipo_vlm.models.host import Host

            host = Host()
            trials = [adapter_trial(workspace, *entrant, tasks, adb=server, host=host) for entrant in entrants]
    return write_report(workspace.report, trials, {"evaluation": round(time.perf_counter() - started, 1)})


def adapter_trial(
    workspace: Workspace,
    name: str,
    adapter: Path,
    profile: Profile,
    tasks: Sequence[Task],
    max_steps: int = MAX_STEPS,
    adb: Server | None = None,
    host: "Host | None" = None,
) -> Trial:
    from tipo_vlm.agent.vlm_policy import VlmPolicy
    from tipo_vlm.models.cache import Cache

    owner = Manifest.of(adapter).owner
    return run_trial(name, owner, VlmPolicy(adapter, host, Cache(workspace, owner)), profile, tasks, max_steps, adb)


def expert_trial(name: str, profile: Profile, tasks: Sequence[Task], adb: Server | None = None) -> Trial:
    stance, episodes = stance_of(profile), []
    for task in tasks:
        with sim_run(task, EXPERT_STEPS, adb) as run:
            deque(play(ExpertPolicy(task, stance), [run]), maxlen=0)
        episodes.append(run.episode(episode_id(name, task), SHARED, COLLECTION, "expert"))
    return Trial(name, profile, tasks, episodes)


def _entrants(workspace: Workspace, users: Sequence[User], policy: PolicyName) -> list[tuple[str, Path, Profile]]:
    if users and policy != "reference":
        return [(user.name, user.adapters.path(), user.profile) for user in users]
    reference = references(workspace).path()
    if users:
        return [(f"{REFERENCE} for {user.name}", reference, user.profile) for user in users]
    trained = [] if policy == "reference" else [user for user in list_users(workspace) if user.adapters.current_name()]
    return [
        (REFERENCE, reference, REFERENCE_PROFILE),
        *((user.name, user.adapters.path(), user.profile) for user in trained),
    ]
