"""Runs on the simulator, and its expert as a policy."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from tipo_vlm.actions import Action
from tipo_vlm.agent.loop import MAX_STEPS, Run, play
from tipo_vlm.sim import Stance, Task
from tipo_vlm.trajectories import Situation, Verdict

TAKES = 3
"""How many times the demonstrator does each instance."""
EXPERT_STEPS = 2 * MAX_STEPS


class SimRun(Run):
    """A run that the simulator judges."""

    def __init__(self, task: Task, max_steps: int = MAX_STEPS, keep_unmasked: bool = False) -> None:
        self.instance = task
        self.phone = task.phone()
        super().__init__(self.phone, task.text, max_steps, keep_unmasked)
        self.sim_task = task.spec

    def verdict(self) -> Verdict:
        return self.instance.judge(self.phone)


@dataclass(frozen=True)
class ExpertPolicy:
    """The scripted expert for one task. It holds no device: it replays the history on a phone of its own."""

    task: Task
    stance: Stance

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        return [self.task.expert_action(self.task.phone(each.history), self.stance) for each in situations]


def expert_run(task: Task, stance: Stance, keep_unmasked: bool = False) -> SimRun:
    run = SimRun(task, max_steps=EXPERT_STEPS, keep_unmasked=keep_unmasked)
    deque(play(ExpertPolicy(task, stance), [run]), maxlen=0)
    return run


def demonstration_stance(task: Task, take: int) -> Stance:
    """Privacy-blind: each decision goes the private way in one of an instance's takes.

    Were the choice to differ between instances instead, a model would look for its cause in their wording.
    """
    phases = random.Random(task.template.name)
    turn = (task.spec.seed + take) % TAKES
    return frozenset(name for name in task.template.decisions if phases.randrange(TAKES) == turn)
