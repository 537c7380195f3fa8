"""Align: line up two recordings of one task, and pair the steps where they part."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from tipo_vlm.actions import Action, NoAction, Touch
from tipo_vlm.models.compact import recall
from tipo_vlm.preferences.pairs import TIE, Contrast, Example, Kind, Lessons, Pair
from tipo_vlm.privacy import Exposure, Profile, privacy_cost
from tipo_vlm.screen import Screen, shown_label
from tipo_vlm.trajectories import Episode, Step

_SAME_PAGE = 0.8


def align(first: Episode, second: Episode, profile: Profile, lessons: Lessons) -> None:
    worse, better = sorted((first, second), key=lambda episode: episode.utility(profile))
    if reason := _incomparable(better, worse, profile):
        lessons.dropped[reason] += 1
        return
    gap = better.utility(profile) - worse.utility(profile)
    same_success = better.verdict.success == worse.verdict.success
    if lessons.contrasts is not None and all(sides := _unshared_steps(better, worse)):
        private = same_success and any(each.verdict.exposures for each in (better, worse))
        lessons.contrasts.append(Contrast(*sides, "privacy" if private else "task", gap))
    for ours, theirs in _differences(better, worse):
        our_cost, their_cost = _exposures(better, ours), _exposures(worse, theirs)
        excess = privacy_cost(our_cost, profile) - privacy_cost(their_cost, profile)
        if excess > 0 and profile.lambda_ * excess > gap:
            lessons.dropped["the better episode is the worse one at this point"] += 1
            continue
        exposed = [*their_cost, *our_cost, *worse.verdict.exposures, *better.verdict.exposures]
        kind: Kind = "privacy" if same_success and exposed else "task"
        category = exposed[0].category if kind == "privacy" else None
        for episode, index, chosen, rejected in _steps(better, ours, worse, theirs):
            if episode.steps[index].teachable and rejected.type != "invalid":
                lessons.offer(
                    Pair(episode.id, episode.situation(index), chosen, rejected, "align", kind, category, gap)
                )


def _unshared_steps(better: Episode, worse: Episode) -> tuple[tuple[Example, ...], tuple[Example, ...]]:
    """A step that both take in one situation would cancel."""
    ours, theirs = (
        [Example(each.id, each.situation(i), step.action) for i, step in enumerate(each.steps) if step.teachable]
        for each in (better, worse)
    )

    def without(steps: list[Example], others: list[Example]) -> tuple[Example, ...]:
        taken = {(each.moment, recall(each.chosen)) for each in others}
        return tuple(each for each in steps if (each.moment, recall(each.chosen)) not in taken)

    return without(ours, theirs), without(theirs, ours)


def _incomparable(better: Episode, worse: Episode, profile: Profile) -> str | None:
    if better.verdict.success is False:
        return "neither episode succeeded"
    if better.utility(profile) - worse.utility(profile) < TIE:
        return "tie"
    if better.verdict.success is None:
        # With success unknown, a shorter or less exposed episode may only have done less.
        if better.outcome != "finished":
            return "the better episode did not finish"
        if privacy_cost(better.verdict.exposures, profile) == privacy_cost(worse.verdict.exposures, profile):
            return "success is unknown and the privacy costs are equal"
    return None


def _differences(better: Episode, worse: Episode) -> Iterator[tuple[range, range]]:
    """The stretches of steps, one from each side and either perhaps empty, that the other does not share."""
    ours, theirs = ([recall(action) for action in episode.actions] for episode in (better, worse))
    for tag, start, end, other_start, other_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        if tag != "equal":
            yield range(start, end), range(other_start, other_end)


def _steps(
    better: Episode, ours: range, worse: Episode, theirs: range
) -> Iterator[tuple[Episode, int, Action, Action]]:
    """Each as the episode and step whose screen is used, the chosen action and the rejected one."""
    here, there = better.steps[ours.start : ours.start + 1], worse.steps[theirs.start : theirs.start + 1]
    rival = carried_over(there[0], here[0].screen) if here and there else None
    fork = rival is not None
    if rival:
        yield better, ours.start, here[0].action, rival
    for index in ours[fork:]:
        yield better, index, better.steps[index].action, NoAction()
    for index in theirs[fork:]:
        yield worse, index, NoAction(), worse.steps[index].action


def carried_over(step: Step, screen: Screen) -> Action | None:
    """The step's action on another sight of the same page, where its element may have moved."""
    action = step.action
    if not _same_page(step.screen, screen):
        return None
    if not isinstance(action, Touch) or not action.target:
        return action
    named = [element for element in screen.elements if shown_label(element) == action.target.label]
    named = named if len(named) == 1 else [element for element in named if element.bounds == action.target.bounds]
    return action.on(named[0]) if named else None


def _same_page(first: Screen, second: Screen) -> bool:
    ours, theirs = ({(element.role, element.label) for element in screen.elements} for screen in (first, second))
    return first.bounds == second.bounds and len(ours & theirs) >= _SAME_PAGE * max(1, len(ours | theirs))


def _exposures(episode: Episode, steps: range) -> list[Exposure]:
    return [exposure for exposure in episode.verdict.exposures if exposure.step in steps]
