"""All of one user's lessons: from their own episodes, topped up with simulator tasks solved for their profile."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain, starmap
from operator import itemgetter
from typing import Any

from tipo_vlm.actions import Action, Touch, same_action
from tipo_vlm.agent import expert_run
from tipo_vlm.preferences.align import align
from tipo_vlm.preferences.branch import branch
from tipo_vlm.preferences.human import heeding, human, labelled
from tipo_vlm.preferences.labels import Label, Labels
from tipo_vlm.preferences.pairs import Example, Lessons, Pair, from_top_up
from tipo_vlm.preferences.rule import acceptable_steps, rule
from tipo_vlm.privacy import Profile
from tipo_vlm.sim import DECISIONS, Task, stance_of
from tipo_vlm.trajectories import Episode, Verdict
from tipo_vlm.trajectories.episode import task_key
from tipo_vlm.trajectories.provenance import TOP_UP
from tipo_vlm.workspace import SHARED

type Found = tuple[Sequence[Episode], Lessons]
"""Lessons, with the episodes that they were found in."""

_TRUST = ("human", "branch", "rule", "align")


def gather_lessons(
    episodes: Iterable[Episode],
    profile: Profile,
    top_up: Sequence[Task] = (),
    contrasts: bool = False,
    shelve: Callable[[Any], Any] = lambda example: example,
    reload: Callable[[str], Episode] | None = None,
    drills: Sequence[Task] = (),
    rewrite: Callable[[Sequence[Episode], Lessons], Lessons] = lambda _, found: found,
    lookalikes: Sequence[Task] = (),
    labels: Labels | None = None,
) -> Lessons:
    """Of `drills`, only the decisions and dialogs are taught; and of `lookalikes`, only the first step.

    With a way to `shelve` examples and to `reload` an episode by its id, few screens are in memory at a time.
    """
    lessons = Lessons(contrasts=[] if contrasts else None)
    standing = labels.standing() if labels else []
    profile = heeding(profile, standing)
    sources = chain(
        (_answered(label, labels, contrasts) for label in standing) if labels else (),
        _sources(episodes, profile, top_up, contrasts, reload),
        (_drill(task, profile, 1) for task in lookalikes),
        (_drill(task, profile) for task in drills),
    )
    for found in starmap(rewrite, sources):
        lessons.pairs += map(shelve, found.pairs)
        lessons.replay += map(shelve, found.replay)
        lessons.dropped += found.dropped
        lessons.settled |= found.settled
        if lessons.contrasts is not None:
            lessons.contrasts += (
                replace(each, chosen=tuple(map(shelve, each.chosen)), rejected=tuple(map(shelve, each.rejected)))
                for each in found.contrasts or ()
            )
    _defer_to_people(lessons)
    _balance(lessons)
    _deduplicate(lessons)
    # A step that a pair speaks of is taught by that pair; if the pair rejects it, replay must not bring it back.
    paired = lessons.settled | {pair.moment for pair in lessons.pairs}
    lessons.replay.sort(key=lambda each: each.demonstrated)
    lessons.replay = [
        example for moment, example in {each.moment: each for each in lessons.replay}.items() if moment not in paired
    ]
    return lessons


def _sources(
    episodes: Iterable[Episode],
    profile: Profile,
    top_up: Sequence[Task],
    contrasts: bool,
    reload: Callable[[str], Episode] | None,
) -> Iterator[Found]:
    """What each episode, each top-up task and each two attempts at one task teach."""
    attempts: dict[object, list[tuple[tuple[bool, float], Callable[[], Episode]]]] = defaultdict(list)
    for episode in episodes:
        found = Lessons()
        if episode.held_out:
            found.dropped["the episode is from a held-out split"] += 1
        else:
            _learn_from(episode, profile, found)
        if episode.task and not episode.held_out:
            rank = (episode.outcome != "finished", -episode.utility(profile))
            again = partial(reload, episode.id) if reload else partial(copy, episode)
            attempts[task_key(episode.task), repr(episode.sim_task)].append((rank, again))
        yield [episode], found

    stance = stance_of(profile)
    for task in top_up:
        found = Lessons(contrasts=[] if contrasts else None)
        wanted, contrary = (
            expert_run(task, each, keep_unmasked=True).episode(f"{TOP_UP}/{task.key}/{name}", SHARED, TOP_UP, "expert")
            for name, each in (("wanted", stance), ("contrary", frozenset(DECISIONS) - stance))
        )
        branch(wanted, task, profile, found)
        # A contrary episode that wins by luck must not become the example to follow.
        if wanted.utility(profile) > contrary.utility(profile):
            align(wanted, contrary, profile, found)
        yield [wanted, contrary], found

    for group in attempts.values():
        # Each attempt meets the best one, so that pairs grow with the episodes and not with their square.
        best, *others = (again for _, again in sorted(group, key=itemgetter(0)))
        for other in others:
            found = Lessons(contrasts=[] if contrasts else None)
            align(first := best(), second := other(), profile, found)
            yield [first, second], found


def _answered(label: Label, labels: Labels, contrasts: bool) -> Found:
    """Redaction learns what is private from whole episodes. The simulator's are not stored, and hold nothing real."""
    found, store = Lessons(contrasts=[] if contrasts else None), labels.user.store
    if not all(from_top_up(each) or each in store for each in label.episodes):
        found.dropped["the label's episode is gone"] += 1
        return [], found
    question = labels.question(label)
    labelled(label, question, found)
    made_up = {"owner": SHARED, "collection": TOP_UP, "source": "expert", "outcome": "finished", "verdict": Verdict()}
    episodes = [
        Episode.model_validate({"id": side.episode, "task": question.task, "steps": side.steps, **made_up})
        if from_top_up(side.episode)
        else store.get(side.episode)
        for side in question.sides
    ]
    # The other attempt saw the same page, but perhaps with another time on its clock.
    for episode in episodes:
        if episode.id != question.episode and not from_top_up(episode.id):
            fork = len(question.history)
            found.settled.add(Example(episode.id, episode.situation(fork), episode.actions[fork]).moment)
    return episodes, found


def _drill(task: Task, profile: Profile, steps: int | None = None) -> Found:
    """A dialog counts whether or not it holds a decision: it is where a learned refusal does harm."""
    found, run = Lessons(), expert_run(task, stance_of(profile), keep_unmasked=True)
    whole = run.episode(f"{TOP_UP}/{task.key}/drill", SHARED, TOP_UP, "expert")
    branch(whole.model_copy(update={"steps": whole.steps[:steps]}), task, profile, found)
    decided = {pair.moment for pair in found.pairs if pair.kind == "privacy"}

    def taught(example: Example) -> bool:
        return example.moment in decided or task.phone(example.situation.history).view().dialog

    found.pairs, found.replay = list(filter(taught, found.pairs)), list(filter(taught, found.replay))
    return [whole], found


def _learn_from(episode: Episode, profile: Profile, lessons: Lessons) -> None:
    human(episode, lessons)
    if episode.sim_task:
        branch(episode, Task(episode.sim_task, episode.task), profile, lessons)
    else:
        rule(episode, profile, lessons)
        lessons.replay += acceptable_steps(episode, profile)


def _deduplicate(lessons: Lessons) -> None:
    """Where sources speak of one moment, the one that knows most about it is kept."""
    kept: dict[object, Pair] = {}
    judge: dict[str, str] = {}
    for pair in sorted(lessons.pairs, key=lambda pair: (_TRUST.index(pair.source), pair.padded)):
        actions = (
            action.target or action if isinstance(action, Touch) else action for action in (pair.chosen, pair.rejected)
        )
        key = (pair.moment, frozenset(actions))
        if key in kept or judge.setdefault(pair.moment, pair.source) != pair.source:
            lessons.dropped["another pair covers this step"] += 1
        else:
            kept[key] = pair
    lessons.pairs = list(kept.values())


def _defer_to_people(lessons: Lessons) -> None:
    """What goes by estimated utility gives way where a person has settled a moment, or has shown another action."""
    shown: dict[str, list[Action]] = defaultdict(list)
    for example in lessons.replay:
        if example.demonstrated:
            shown[example.moment].append(example.chosen)

    def stands(example: Example) -> bool:
        return example.moment not in shown or any(same_action(example.chosen, each) for each in shown[example.moment])

    kept = [
        each
        for each in lessons.pairs
        if each.source == "human" or (stands(each) and each.moment not in lessons.settled)
    ]
    lessons.dropped += Counter({"the user says otherwise": len(lessons.pairs) - len(kept)})
    lessons.pairs, lessons.replay = kept, list(filter(stands, lessons.replay))
    judged = lessons.settled | {pair.moment for pair in kept if pair.source == "human"}
    if lessons.contrasts:
        lessons.contrasts = [
            each
            for each in lessons.contrasts
            if each.by_person
            or (all(map(stands, each.chosen)) and judged.isdisjoint(s.moment for s in (*each.chosen, *each.rejected)))
        ]


def _balance(lessons: Lessons) -> None:
    """Branching finds a task pair at every step. Keep one for each privacy decision, misplaced caution first.

    Those that put a policy's own mistakes right are all kept.
    """
    quota = len({pair.moment for pair in lessons.pairs if pair.kind == "privacy" and not pair.padded})
    plenty = [pair for pair in lessons.pairs if pair.kind == "task" and pair.source == "branch" and not pair.erred]
    plenty.sort(key=lambda pair: (pair.category is None, pair.moment))
    surplus = {id(pair) for pair in plenty[quota:]}
    if surplus:
        lessons.dropped["more task pairs than privacy pairs"] += len(surplus)
        lessons.pairs = [pair for pair in lessons.pairs if id(pair) not in surplus]
