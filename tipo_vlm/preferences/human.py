"""Human: what a person corrected during a run, demonstrated, or chose between two ways."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from tipo_vlm.actions import gist
from tipo_vlm.agent.guarded import ASKING
from tipo_vlm.preferences.labels import STRONGEST, Label
from tipo_vlm.preferences.pairs import INTENSITY_CAPS, Contrast, Example, Kind, Lessons, Pair
from tipo_vlm.preferences.questions import Question
from tipo_vlm.privacy import Profile
from tipo_vlm.sim import DECISIONS
from tipo_vlm.trajectories import Episode
from tipo_vlm.trajectories.episode import PERSON

# The utility by which a labelled decision is tipped: enough for its pairs to weigh something.
_MARGIN = 0.1


def human(episode: Episode, lessons: Lessons) -> None:
    for index, step in enumerate(episode.steps):
        if step.refusal and step.teachable:
            rejected, category = step.refusal.action, step.refusal.category
            kind: Kind = "privacy" if category else "task"
            situation = episode.situation(index)
            lessons.offer(
                Pair(episode.id, situation, step.action, rejected, "human", kind, category, INTENSITY_CAPS[kind])
            )
        if episode.source == PERSON and episode.exemplary and step.teachable:
            lessons.replay.append(Example(episode.id, episode.situation(index), step.action, demonstrated=True))


def labelled(label: Label, question: Question, lessons: Lessons) -> None:
    """A pair where the two ways part. The steps that only the preferred way takes after that are replayed."""
    kind: Kind = "privacy" if question.category else "task"
    intensity, start = INTENSITY_CAPS[kind] * label.strength / STRONGEST, question.situation(0)
    firsts = [side.steps[0].action for side in question.sides]
    if label.answer == "tie":
        lessons.settled.add(Example(question.episode, start, firsts[0]).moment)
        return
    if label.answer == "both_bad":
        for rejected in firsts:
            lessons.offer(Pair(question.episode, start, ASKING, rejected, "human", kind, question.category, intensity))
        return
    won = "ab".index(label.answer)
    lessons.offer(
        Pair(question.episode, start, firsts[won], firsts[1 - won], "human", kind, question.category, intensity)
    )
    chosen, unchosen = _own_steps(question, won), _own_steps(question, 1 - won)
    lessons.replay += (replace(each, demonstrated=True) for each in chosen[1:])
    if lessons.contrasts is not None:
        lessons.contrasts.append(Contrast(chosen, unchosen, kind, intensity, by_person=True))


class _Overruled(Profile):
    bonuses: dict[str, float]

    def bonus(self, decision: str) -> float:
        return self.bonuses.get(decision, 0.0)


def heeding(profile: Profile, labels: Iterable[Label]) -> Profile:
    """The profile, but for those of the simulator's decisions on which most labels go against it.

    One labelled pair would otherwise be outweighed by the dozens that the profile gives on other instances.
    """
    votes: Counter[str] = Counter()
    for label in labels:
        if label.topic and label.topic.decision and label.private is not None and not label.onboarding:
            votes[label.topic.decision] += 1 if label.private else -1
    bonuses = {
        name: math.copysign(_MARGIN, votes[name]) - decision.gain(profile)
        for name, decision in DECISIONS.items()
        if votes[name] and (votes[name] > 0) != (decision.gain(profile) > 0)
    }
    return _Overruled.model_construct(**dict(profile), bonuses=bonuses) if bonuses else profile


def _own_steps(question: Question, side: int) -> tuple[Example, ...]:
    """Where both ways act alike, the person has judged nothing."""
    segment, others = question.sides[side], {gist(step.action) for step in question.sides[1 - side].steps}
    return tuple(
        Example(segment.episode if index else question.episode, question.situation(side, index), step.action)
        for index, step in enumerate(segment.steps)
        if index == 0 or (step.teachable and gist(step.action) not in others)
    )
