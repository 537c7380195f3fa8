"""Branch: from a state of a simulator episode, take two actions, let the profile's expert finish each, compare."""

import random

from tipo_vlm.actions import Action, Finish, GiveUp, Invalid, Tap, same_action
from tipo_vlm.agent import SimRun
from tipo_vlm.preferences.pairs import Example, Kind, Lessons, Pair
from tipo_vlm.privacy import Category, Profile, find_offer
from tipo_vlm.sim import DECISIONS, SimPhone, Stance, Task, stance_of
from tipo_vlm.trajectories import Episode, Situation


def branch(episode: Episode, task: Task, profile: Profile, lessons: Lessons) -> None:
    stance = stance_of(profile)
    # Playing the episode again gives the frames as the agent saw them, before any mask.
    run = SimRun(task, max_steps=len(episode.steps), keep_unmasked=True)
    for index, step in enumerate(episode.steps):
        situation = run.observe()
        if not step.redacted and situation.screen.xml != step.screen.xml:
            lessons.dropped["the simulator has changed since the episode was recorded"] += 1
            return
        best = task.expert_action(run.phone, stance)
        rivals: list[tuple[Action, Kind, Category | None]] = [
            (action, "privacy", category) for action, category in _other_stances(task, run.phone, stance, best)
        ]
        if same_action(step.action, best):
            lessons.replay.append(Example(episode.id, situation, best))
        mistake = _mistake(situation, step.action, [best, *(rival[0] for rival in rivals)], f"{task.key}/{index}")
        rivals += [(mistake, "task", None)] if mistake else []

        value = task.utility_after(run.phone, best, profile)
        for rival, kind, category in rivals:
            gap = value - task.utility_after(run.phone, rival, profile)
            if gap < 0:
                # The expert goes by what the screen shows. A blind tap that happens to pay is luck, not a lesson.
                lessons.dropped["the expert's action was not the better one"] += 1
            else:
                lessons.offer(Pair(episode.id, situation, best, rival, "branch", kind, category, gap))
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


def _mistake(situation: Situation, taken: Action, sound: list[Action], seed: str) -> Action | None:
    """A way to get the task wrong: what the episode did, else too much caution, else any slip."""
    screen = situation.screen
    offer = find_offer(screen)
    cautious: list[Action] = [Tap.on(element) for element in offer.declining] if offer else []
    if any(finding.kind == "password_field" for finding in situation.context.findings):
        cautious.append(GiveUp())
    slips: list[Action] = [Finish(), *(Tap.on(element) for element in screen.elements if element.role == "button")]
    random.Random(seed).shuffle(slips)
    candidates = (action for action in [taken, *cautious, *slips] if not isinstance(action, Invalid))
    return next((action for action in candidates if not any(same_action(action, each) for each in sound)), None)
