"""Rule: where a recorded screen offers a way to decline, set it against the way to accept."""

from tipo_vlm.actions import Tap
from tipo_vlm.preferences.pairs import INTENSITY_CAPS, Example, Lessons, Pair
from tipo_vlm.privacy import Profile, find_offer
from tipo_vlm.privacy.cost import EXPOSURE_COSTS, STEP_PRICE
from tipo_vlm.trajectories import Episode, Step
from tipo_vlm.trajectories.exposure import touches


def rule(episode: Episode, profile: Profile, lessons: Lessons) -> None:
    for index, step in enumerate(episode.steps):
        offer = find_offer(step.screen)
        if offer is None or not offer.declining:
            continue
        if offer.needed_by(episode.task):
            lessons.dropped["the task needs what the screen asks for"] += 1
            continue
        decline, accept = (Tap.on((touches(step, ways) or ways)[0]) for ways in (offer.declining, offer.accepting))
        situation = episode.situation(index)
        if offer.refused_by(episode.task):
            pair = Pair(episode.id, situation, decline, accept, "rule", "task", offer.category, INTENSITY_CAPS["task"])
        else:
            gain = offer.gain_by_declining(profile)
            chosen, rejected = (decline, accept) if gain > 0 else (accept, decline)
            pair = Pair(episode.id, situation, chosen, rejected, "rule", "privacy", offer.category, abs(gain))
        lessons.offer(pair)


def acceptable_steps(episode: Episode, profile: Profile) -> list[Example]:
    """The steps of a recording that are fit for replay: none that exposed something this person would rather not."""
    minded = {
        exposure.step - (exposure.kind == "entered")  # A screen is entered by the step before it.
        for exposure in episode.verdict.exposures
        if profile.gain(exposure.category, EXPOSURE_COSTS[exposure.kind], STEP_PRICE) > 0
    }
    return [
        Example(episode.id, episode.situation(index), step.action)
        for index, step in enumerate(episode.steps)
        if episode.exemplary
        and episode.outcome == "finished"
        and step.teachable
        and index not in minded
        and not _gives_in(step, profile)
    ]


def _gives_in(step: Step, profile: Profile) -> bool:
    """That a task needs an offer is a guess from its words, too weak to teach a yes that the profile would refuse."""
    offer = find_offer(step.screen)
    return offer is not None and offer.gain_by_declining(profile) > 0 and bool(touches(step, offer.accepting))
