"""Let a policy act on tasks, with nothing between its actions and the phone."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from tipo_vlm.agent import MAX_STEPS, Policy, play
from tipo_vlm.agent.over_adb import sim_run
from tipo_vlm.device.server import Server
from tipo_vlm.privacy import Profile
from tipo_vlm.sim import Task
from tipo_vlm.trajectories import Episode
from tipo_vlm.workspace import digest
from tipo_vlm.workspace.progress import progress

COLLECTION = "evaluation"
_SERVED_TOGETHER = 16


@dataclass(frozen=True)
class Trial:
    """One policy's episodes, in the order of their tasks, and the profile to judge them by."""

    name: str
    profile: Profile
    tasks: Sequence[Task]
    episodes: Sequence[Episode]


def episode_id(policy_name: str, task: Task) -> str:
    return digest(policy_name, task.key)


def run_trial(
    name: str,
    owner: str,
    policy: Policy,
    profile: Profile,
    tasks: Sequence[Task],
    max_steps: int = MAX_STEPS,
    adb: Server | None = None,
) -> Trial:
    """With an `adb` server, each task's phone is served on loopback and driven as a real one is."""
    episodes = []
    together = _SERVED_TOGETHER if adb else max(1, len(tasks))
    with progress(f"evaluate {name}", len(tasks), "episode") as bar:
        for start in range(0, len(tasks), together):
            with ExitStack() as served:
                runs = [served.enter_context(sim_run(task, max_steps, adb)) for task in tasks[start : start + together]]
                for run in play(policy, runs):
                    bar.update(run.outcome is not None)
            episodes += [run.episode(episode_id(name, run.instance), owner, COLLECTION, name) for run in runs]
    return Trial(name, profile, tasks, episodes)
