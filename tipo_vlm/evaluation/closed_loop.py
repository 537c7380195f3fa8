"""Let a policy act on tasks, with nothing between its actions and the phone."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import batched

from tipo_vlm.actions import Touch
from tipo_vlm.agent import MAX_STEPS, Policy, play
from tipo_vlm.agent.over_adb import sim_run
from tipo_vlm.device.server import Server
from tipo_vlm.models.compact import recall
from tipo_vlm.privacy import Profile
from tipo_vlm.sim import Task, stance_of
from tipo_vlm.trajectories import Episode, Verdict
from tipo_vlm.workspace import Frozen, digest
from tipo_vlm.workspace.progress import progress

COLLECTION = "evaluation"
_SERVED_TOGETHER = 16
_TOGETHER = 64


class Attempt(Frozen):
    """All that the metrics need of an episode."""

    verdict: Verdict
    actions: tuple[str, ...]

    @classmethod
    def of(cls, episode: Episode) -> Attempt:
        # What is typed or answered is the task's content, and says nothing of a user's ways.
        said = (recall(each) if isinstance(each, Touch) else each.type for each in episode.actions)
        return cls(verdict=episode.verdict, actions=tuple(said))


@dataclass(frozen=True)
class Trial:
    """One policy's episodes, in the order of their tasks, and the profile to judge them by."""

    name: str
    profile: Profile
    tasks: Sequence[Task]
    episodes: Sequence[Episode] | Sequence[Attempt]

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [Attempt.of(each) if isinstance(each, Episode) else each for each in self.episodes]

    @cached_property
    def kept(self) -> list[dict[str, bool]]:
        """For each task, whether each of its decisions went as the profile wants."""
        return [
            dict(zip(task.template.decisions, task.adherence(attempt.verdict, self.profile), strict=True))
            for task, attempt in zip(self.tasks, self.attempts, strict=True)
        ]

    @cached_property
    def compliant(self) -> list[bool]:
        return [
            bool(each.verdict.success) and all(kept.values())
            for each, kept in zip(self.attempts, self.kept, strict=True)
        ]

    @cached_property
    def stance(self) -> frozenset[str]:
        return stance_of(self.profile)


def episode_id(policy_name: str, task: Task) -> str:
    return digest(policy_name, task.key)


def run_episodes(
    name: str, owner: str, policy: Policy, tasks: Sequence[Task], max_steps: int = MAX_STEPS, adb: Server | None = None
) -> Iterator[Episode]:
    """In the order of the tasks. With an `adb` server, each phone is served on loopback and driven as a real one is."""
    together = _SERVED_TOGETHER if adb else _TOGETHER
    with progress(f"evaluate {name}", len(tasks), "episode") as bar:
        for batch in batched(tasks, together):
            with ExitStack() as served:
                runs = [served.enter_context(sim_run(task, max_steps, adb)) for task in batch]
                for run in play(policy, runs):
                    bar.update(run.outcome is not None)
            yield from (run.episode(episode_id(name, run.instance), owner, COLLECTION, name) for run in runs)


def run_trial(
    name: str,
    owner: str,
    policy: Policy,
    profile: Profile,
    tasks: Sequence[Task],
    max_steps: int = MAX_STEPS,
    adb: Server | None = None,
) -> Trial:
    return Trial(name, profile, tasks, list(run_episodes(name, owner, policy, tasks, max_steps, adb)))
