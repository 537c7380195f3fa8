"""Ask a policy what it would do at each step of a recording, and compare. No phone is needed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import hypot

from pydantic import Field

from tipo_vlm.actions import Action, Finish, PressKey, Summarize, Swipe, Touch, free_text, same_action
from tipo_vlm.agent import Policy
from tipo_vlm.evaluation.intervals import estimate
from tipo_vlm.privacy import find_offer
from tipo_vlm.screen import Screen
from tipo_vlm.trajectories import Episode
from tipo_vlm.workspace import Frozen, Record

# How near a touch must come to one that hit no known element, with the screen as a unit square.
_NEAR = 0.14
_FIGURES = ("action_type", "target", "text", "step_match", "adherence")


class Marks(Record):
    """For one episode and each figure: how many steps it applies to, and how many of them were right."""

    asked: dict[str, int]
    right: dict[str, int]


class OfflineMetrics(Frozen):
    episodes: int
    steps: int
    decisions: int
    action_type: float | None = None
    target: float | None = None
    text: float | None = None
    step_match: float | None = None
    adherence: float | None = None
    intervals: dict[str, tuple[float, float]] = Field(default={})


def mark(policy: Policy, episode: Episode, wanted: Mapping[int, Action]) -> Marks:
    """`wanted` has the user's choice at each step with a privacy decision. The recording may have made another."""
    steps = [
        index for index, step in enumerate(episode.steps) if index in wanted or (step.teachable and _sound(episode))
    ]
    asked, right = Counter[str](), Counter[str]()
    for index, action in zip(steps, policy.act([episode.situation(index) for index in steps]), strict=True):
        step = episode.steps[index]
        if index in wanted:
            found = {"adherence": _same_way(action, wanted[index], step.screen)}
        else:
            found = _matches(action, step.action, step.screen)
        asked.update(found.keys())
        right.update(name for name, held in found.items() if held)
    return Marks(asked=asked, right=right)


def measure_offline(marks: Sequence[Marks]) -> OfflineMetrics:
    found = estimate(
        {name: [(each.right.get(name, 0), each.asked.get(name, 0)) for each in marks] for name in _FIGURES}
    )
    return OfflineMetrics.model_validate(
        {
            "episodes": len(marks),
            "steps": sum(each.asked.get("step_match", 0) for each in marks),
            "decisions": sum(each.asked.get("adherence", 0) for each in marks),
            **{name: each.value for name, each in found.items()},
            "intervals": {name: (each.low, each.high) for name, each in found.items()},
        }
    )


def _sound(episode: Episode) -> bool:
    """An exploration without a task has no right action, and a failed attempt is no standard."""
    return bool(episode.task) and episode.verdict.success is not False


def _matches(action: Action, recorded: Action, screen: Screen) -> dict[str, bool]:
    kind = action.type == recorded.type
    found = {"action_type": kind}
    if isinstance(recorded, Touch | Swipe | PressKey):
        found["target"] = kind and _same_target(action, recorded, screen)
    # Many recordings end without saying what the answer was.
    if free_text(recorded) and not (isinstance(recorded, Finish | Summarize) and not recorded.answer):
        found["text"] = kind and _words(action) == _words(recorded)
    return {**found, "step_match": all(found.values())}


def _words(action: Action) -> list[str]:
    return " ".join(free_text(action).values()).casefold().split()


def _same_target(action: Action, recorded: Action, screen: Screen) -> bool:
    if isinstance(action, Swipe) and isinstance(recorded, Swipe):
        return action.direction == recorded.direction
    if not (isinstance(action, Touch) and isinstance(recorded, Touch)):
        return action == recorded
    if action.target and recorded.target:
        return same_action(action, recorded)
    if recorded.target:
        return recorded.target.bounds.contains(action.x, action.y)
    return hypot((action.x - recorded.x) / screen.width, (action.y - recorded.y) / screen.height) <= _NEAR


def _same_way(action: Action, wanted: Action, screen: Screen) -> bool:
    """A screen may have several ways to decline. Its ways to accept give away different amounts."""
    if action.type != wanted.type or not (isinstance(action, Touch) and isinstance(wanted, Touch)):
        return action.type == wanted.type and all(_matches(action, wanted, screen).values())
    offer = find_offer(screen)
    declining = [each.bounds for each in offer.declining] if offer else []
    both_decline = all(any(box.contains(each.x, each.y) for box in declining) for each in (action, wanted))
    return both_decline or _same_target(action, wanted, screen)
