"""Let a policy act on tasks, with nothing between its actions and the phone."""

from collections.abc import Sequence
from dataclasses import dataclass

from tipo_vlm.agent import MAX_STEPS, Policy, SimRun, play
from tipo_vlm.privacy import Profile
from tipo_vlm.sim import Task
from tipo_vlm.trajectories import Episode
from tipo_vlm.workspace import digest
from tipo_vlm.workspace.progress import progress

COLLECTION = "evaluation"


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
    name: str, owner: str, policy: Policy, profile: Profile, tasks: Sequence[Task], max_steps: int = MAX_STEPS
) -> Trial:
    runs = [SimRun(task, max_steps) for task in tasks]
    with progress(f"evaluate {name}", len(runs), "episode") as bar:
        for run in play(policy, runs):
            bar.update(run.outcome is not None)
    episodes = [run.episode(episode_id(name, run.instance), owner, COLLECTION, name) for run in runs]
    return Trial(name, profile, tasks, episodes)
