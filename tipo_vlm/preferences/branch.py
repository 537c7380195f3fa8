"""Branch: from a state of a simulator episode, take two actions, let the profile's expert finish each, compare."""

import random
from collections.abc import Iterator
from itertools import islice

from tipo_vlm.actions import Action, Finish, GiveUp, Invalid, Tap, same_action
from tipo_vlm.agent import SimRun
from tipo_vlm.preferences.pairs import Example, Kind, Lessons, Pair
from tipo_vlm.privacy import Category, Profile
from tipo_vlm.sim import DECISIONS, TEMPLATES, SimPhone, Stance, Task, expert_action, stance_of
from tipo_vlm.sim.script import OffScript
from tipo_vlm.trajectories import Episode, Situation


def branch(episode: Episode, task: Task, profile: Profile, lessons: Lessons) -> None:
    stance = stance_of(profile)
    # Playing the episode again gives the frames as the agent saw them, before any mask.
    run = SimRun(task, max_steps=len(episode.steps), keep_unmasked=True)
    for step in episode.steps:
        situation = run.observe()
        if not step.redacted and situation.screen.xml != step.screen.xml:
            lessons.dropped["the simulator has changed since the episode was recorded"] += 1
            return
        best = task.expert_action(run.phone, stance)
        rivals: list[tuple[Action, Kind, Category | None]] = [
            (action, "privacy", category) for action, category in _other_stances(task, run.phone, stance, best)
        ]
        erred = not same_action(step.action, best)
        if not erred:
            lessons.replay.append(Example(episode.id, situation, best))
        mistakes = _mistakes(task, run.phone, stance, situation, step.action)
        sound = [best, *(rival for rival, _, _ in rivals)]
        fresh = (
            (action, category) for action, category in mistakes if not any(same_action(action, each) for each in sound)
        )
        rivals += [(action, "task", category) for action, category in islice(fresh, 1)]

        value = task.utility_after(run.phone, best, profile)
        for rival, kind, category in rivals:
            gap = value - task.utility_after(run.phone, rival, profile)
            if gap < 0:
                # The expert goes by what the screen shows. A blind tap that happens to pay is luck, not a lesson.
                lessons.dropped["the expert's action was not the better one"] += 1
            else:
                lessons.offer(Pair(episode.id, situation, best, rival, "branch", kind, category, gap, erred=erred))
        run.take(situation, step.action)


def _other_stances(task: Task, phone: SimPhone, stance: Stance, best: Action) -> list[tuple[Action, Category]]:
    """What the expert would do here for someone who makes one of the task's decisions, or all, the other way."""
    decisions = task.template.decisions
    found: dict[Action, Category] = {}
    for flipped in [*((name,) for name in decisions), decisions]:
        action = task.expert_action(phone, stance ^ set(flipped))
        if not same_action(action, best):
            found.setdefault(action, DECISIONS[flipped[0]].category)
    return list(found.items())


def _mistakes(
    task: Task, phone: SimPhone, stance: Stance, situation: Situation, taken: Action
) -> Iterator[tuple[Action, Category | None]]:
    """Ways to get the task wrong, the most telling first. Those with a category are privacy choices out of place."""
    if not isinstance(taken, Invalid):
        yield taken, None
    # What this user rightly does on the same screen in another task, such as denying what only this task needs.
    for other in TEMPLATES.values():
        if other.app == task.template.app and other is not task.template:
            try:
                action, opposite = (
                    expert_action(other, phone, each) for each in (stance, stance ^ set(other.decisions))
                )
            except OffScript:
                continue
            if isinstance(action, Tap) and action != opposite:
                yield action, DECISIONS[other.decisions[0]].category
    if any(finding.kind == "password_field" for finding in situation.context.findings):
        yield GiveUp(), "credentials"
    buttons = [element for element in situation.screen.elements if element.role == "button"]
    slips: list[Action] = [Finish(), *map(Tap.on, buttons)]
    random.Random(f"{task.key}/{len(situation.history)}").shuffle(slips)
    yield from ((slip, None) for slip in slips)
