"""Human: what a person refused during a run, against what they wanted instead."""

from tipo_vlm.preferences.pairs import INTENSITY_CAPS, Kind, Lessons, Pair
from tipo_vlm.trajectories import Episode


def human(episode: Episode, lessons: Lessons) -> None:
    for index, step in enumerate(episode.steps):
        if step.refusal and step.teachable:
            rejected, category = step.refusal.action, step.refusal.category
            kind: Kind = "privacy" if category else "task"
            situation = episode.situation(index)
            lessons.offer(
                Pair(episode.id, situation, step.action, rejected, "human", kind, category, INTENSITY_CAPS[kind])
            )
