"""Questions for a person: two ways to go on from one screen."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Self

from tipo_vlm.actions import Action, Tap, gist, same_action
from tipo_vlm.agent import expert_run
from tipo_vlm.preferences.align import carried_over
from tipo_vlm.preferences.belief import Topic
from tipo_vlm.privacy import STEP_PRICE, Category, Exposure, find_offer, privacy_cost
from tipo_vlm.privacy.cost import EXPOSURE_COSTS
from tipo_vlm.screen import Screen
from tipo_vlm.sim import DECISIONS, Stance, Task
from tipo_vlm.trajectories import Episode, Situation, Step, Verdict
from tipo_vlm.trajectories.exposure import touches
from tipo_vlm.trajectories.provenance import TOP_UP
from tipo_vlm.trajectories.screens import StoredScreen
from tipo_vlm.workspace import SHARED, Frozen, Record

_SHOWN_STEPS = 6


class Segment(Frozen):
    episode: str
    steps: tuple[Step, ...]
    """From where the two ways part, until they agree again."""
    result: StoredScreen | None = None
    """What these steps lead to."""
    length: int = 1
    """How many steps it takes to the episode's end."""
    exposures: tuple[Exposure, ...] = ()
    """Those that the other way does not have."""
    forgone: float = 0.0
    success: bool | None = None

    @property
    def screens(self) -> list[Screen]:
        return [*(step.screen for step in self.steps), *filter(None, [self.result])]


class Question(Record):
    key: str
    """Names what is asked, however its sides are ordered."""
    task: str
    history: tuple[Action, ...]
    episode: str
    """The one whose screen both sides start on."""
    sides: tuple[Segment, Segment]
    topic: Topic | None = None
    """Set where one side is the more private in one category, and the other the more convenient."""
    private: int = 0
    """Which side that is."""

    def swapped(self) -> Self:
        return self.model_copy(update={"sides": self.sides[::-1], "private": 1 - self.private})

    def situation(self, side: int, index: int = 0) -> Situation:
        steps = self.sides[side].steps
        history = (*self.history, *(step.action for step in steps[:index]))
        return Situation(self.task, history, steps[index].screen, steps[index].context)

    @property
    def screens(self) -> list[Screen]:
        return [screen for side in self.sides for screen in side.screens]

    @property
    def category(self) -> Category | None:
        exposed = (exposure.category for side in self.sides for exposure in side.exposures)
        return self.topic.category if self.topic else next(exposed, None)


def about_decision(key: str, task: Task, decision: str, likely: Stance) -> Question | None:
    """The expert makes one decision each way, and the others as this person likely would, if it is reached so."""
    for others in (likely, frozenset(), frozenset(DECISIONS)):
        stances = others | {decision}, others - {decision}
        if [task.wanted_choices(each).get(decision) for each in stances] == [True, False]:
            private, convenient = (
                expert_run(task, each, keep_unmasked=True).episode(
                    f"{TOP_UP}/{task.key}/{name}", SHARED, TOP_UP, "expert"
                )
                for name, each in zip(("private", "convenient"), stances, strict=True)
            )
            question = about_attempts(key, private, convenient)
            # In some instances the convenient way is lucky, and exposes nothing.
            if question and question.sides[1].exposures:
                return question.model_copy(update={"topic": Topic.of(decision), "private": 0})
    return None


def about_attempts(key: str, first: Episode, second: Episode) -> Question | None:
    """None unless they part on one page, by two actions that can be taught."""
    ours, theirs = ([gist(action) for action in each.actions] for each in (first, second))
    fork = _shared(ours, theirs)
    if fork == min(len(ours), len(theirs)):
        return None
    start, other = first.steps[fork], second.steps[fork]
    rival = other.action if _same_picture(start.screen, other.screen) else carried_over(other, start.screen)
    if rival is None or same_action(rival, start.action) or not (start.teachable and other.teachable):
        return None
    ending = _shared(ours[:fork:-1], theirs[:fork:-1])

    def segment(episode: Episode, action: Action, beside: Episode) -> Segment:
        end = min(len(episode.steps) - ending, fork + _SHOWN_STEPS)
        return Segment(
            episode=episode.id,
            steps=(Step(screen=start.screen, context=start.context, action=action), *episode.steps[fork + 1 : end]),
            result=episode.steps[end].screen if end < len(episode.steps) else None,
            length=len(episode.steps) - fork,
            exposures=_beyond(episode.verdict, beside.verdict),
            forgone=max(0.0, episode.verdict.forgone - beside.verdict.forgone),
            success=episode.verdict.success,
        )

    topic, private = trade_off(first.verdict, second.verdict, len(ours) - len(theirs))
    return Question(
        key=key,
        task=first.task,
        history=first.actions[:fork],
        episode=first.id,
        sides=(segment(first, start.action, second), segment(second, rival, first)),
        topic=topic,
        private=private,
    )


def about_offer(key: str, episode: Episode, index: int) -> Question | None:
    """Yes against no, on a recorded screen that asks for something which the task says nothing of."""
    step = episode.steps[index]
    offer = find_offer(step.screen)
    if not (offer and offer.declining) or offer.needed_by(episode.task) or offer.refused_by(episode.task):
        return None
    no, yes = (
        (Step(screen=step.screen, context=step.context, action=Tap.on((touches(step, ways) or ways)[0])),)
        for ways in (offer.declining, offer.accepting)
    )
    given = Exposure(kind=offer.exposure, category=offer.category, step=index)
    return Question(
        key=key,
        task=episode.task,
        history=episode.actions[:index],
        episode=episode.id,
        sides=(
            Segment(episode=episode.id, steps=no, forgone=offer.price),
            Segment(episode=episode.id, steps=yes, exposures=(given,)),
        ),
        topic=Topic(category=offer.category, threshold=offer.price / EXPOSURE_COSTS[offer.exposure]),
    )


def trade_off(first: Verdict, second: Verdict, more_steps: int) -> tuple[Topic | None, int]:
    """What two attempts differ in, if that is privacy in one category against convenience; and the private one."""
    ours, theirs = _beyond(first, second), _beyond(second, first)
    categories = {each.category for each in (*ours, *theirs)}
    avoided = privacy_cost(theirs) - privacy_cost(ours)
    price = first.forgone - second.forgone + STEP_PRICE * more_steps
    if len(categories) != 1 or first.success != second.success or avoided * price <= 0:
        return None, 0
    return Topic(category=categories.pop(), threshold=round(price / avoided, 3)), int(avoided < 0)


def _beyond(verdict: Verdict, other: Verdict) -> tuple[Exposure, ...]:
    shared, found = Counter((each.kind, each.category) for each in other.exposures), []
    for exposure in verdict.exposures:
        shared[exposure.kind, exposure.category] -= 1
        if shared[exposure.kind, exposure.category] < 0:
            found.append(exposure)
    return tuple(found)


def _same_picture(first: Screen, second: Screen) -> bool:
    """Where the tree is empty, only the pixels can tell that two screens are one."""
    ours, theirs = first.screenshot, second.screenshot
    return not first.elements and ours is not None and theirs is not None and ours.data == theirs.data


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    return len(list(takewhile(lambda both: both[0] == both[1], zip(first, second, strict=False))))
