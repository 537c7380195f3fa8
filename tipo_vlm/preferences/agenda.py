"""All that a user could be asked, with what teaches most about them first."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise

from tipo_vlm.preferences.belief import Belief, Topic
from tipo_vlm.preferences.labels import Label
from tipo_vlm.preferences.questions import Question, about_attempts, about_decision, about_offer, trade_off
from tipo_vlm.privacy.prompts import offer_terms
from tipo_vlm.sim import TEMPLATES, Stance, draw_tasks, stance_of, templates_in
from tipo_vlm.trajectories.index import Index, Outline

# Apart from the instances that are collected, and from the top-up's.
_SEEDS = 8 * 2**32
# What a pair on the user's own screens is worth, beside what its answer says of their profile.
_OWN = 0.1


@dataclass(frozen=True)
class Item:
    key: str
    ask: Callable[[str], Question | None]
    """From the key. None where the episodes turn out to hold no fair question."""


def belief_from(labels: Sequence[Label]) -> Belief:
    """From standing labels. That both ways are bad says nothing of which is better."""
    return Belief((each.topic, each.private) for each in labels if each.topic and each.answer != "both_bad")


def simulator_topics() -> dict[Topic, list[str]]:
    """The decisions of the training tasks, each with the templates that hold it."""
    topics = defaultdict(list)
    for name in templates_in("train"):
        for decision in TEMPLATES[name].decisions:
            topics[Topic.of(decision)].append(name)
    return topics


class Agenda:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._outlines: Sequence[Outline] = ()
        self._own: dict[Topic | None, list[Item]] = {}

    def items(self, labels: Sequence[Label], standing: Sequence[Label], taken: Container[str]) -> Iterator[Item]:
        """The best of each topic, the most telling topic first, but for keys that are `taken`.

        Each skip halves a topic's worth: someone who would rather not say is not pressed.
        """
        belief, simulated, own = belief_from(standing), simulator_topics(), self._own_items()
        topics = [*simulated, *filter(None, own)]
        worth: dict[Topic | None, float] = {None: 0.0, **dict(zip(topics, belief.worth(topics), strict=True))}
        asked = Counter(each.topic for each in labels)
        skipped = Counter(each.topic for each in labels if each.answer == "skip")
        stance = stance_of(belief.profile())

        def priority(topic: Topic | None) -> float:
            return float(worth[topic] + _OWN * (topic in own) / (1 + asked[topic])) / 2 ** min(skipped[topic], 64)

        for topic in sorted([*simulated, *own], key=priority, reverse=True):
            items = _instances(topic, simulated[topic], stance) if topic and topic in simulated else own[topic]
            if item := next((each for each in items if each.key not in taken), None):
                yield item

    def _own_items(self) -> dict[Topic | None, list[Item]]:
        if (outlines := self._index.outlines()) is not self._outlines:
            own = defaultdict(list)
            usable = [each for each in outlines if not (each.sim_task and each.sim_task.held_out)]
            usable.sort(key=lambda each: -each.stored)
            for topic, item in (*self._offers(usable), *self._forks(usable)):
                own[topic].append(item)
            self._outlines, self._own = outlines, dict(own)
        return self._own

    def _offers(self, outlines: Sequence[Outline]) -> Iterator[tuple[Topic | None, Item]]:
        def ask(episode: str, step: int, key: str) -> Question | None:
            return about_offer(key, self._index.store.get(episode), step)

        for outline in outlines:
            # The simulator's own questions show what follows an offer too.
            for (kind, category), step in () if outline.sim_task else outline.findings.items():
                if terms := offer_terms(kind):
                    topic = Topic(category=category, threshold=terms[1] / terms[0])
                    yield topic, Item(f"offer/{outline.id}/{step}", partial(ask, outline.id, step))

    def _forks(self, outlines: Sequence[Outline]) -> Iterator[tuple[Topic | None, Item]]:
        """Each way of doing a task meets only the one most like it, so that questions do not grow with the square."""

        def ask(first: str, second: str, key: str) -> Question | None:
            return about_attempts(key, self._index.store.get(first), self._index.store.get(second))

        ways: dict[object, dict[tuple[str, ...], Outline]] = defaultdict(dict)
        for outline in outlines:
            if outline.task:
                ways[outline.task_key, repr(outline.sim_task)][outline.moves] = outline
        for group in ways.values():
            for ours, theirs in pairwise(group[moves] for moves in sorted(group)):
                topic, _ = trade_off(ours.verdict, theirs.verdict, len(ours.moves) - len(theirs.moves))
                yield topic, Item(f"fork/{ours.id}/{theirs.id}", partial(ask, ours.id, theirs.id))


def _instances(topic: Topic, templates: Sequence[str], likely: Stance) -> Iterator[Item]:
    """Without end. The templates take turns."""

    def ask(number: int, key: str) -> Question | None:
        assert topic.decision
        template = templates[number % len(templates)]
        seed = _SEEDS + random.Random(key).getrandbits(32)
        return about_decision(key, draw_tasks(1, "train", seed, [template])[0], topic.decision, likely)

    return (Item(f"simulator/{topic.decision}/{number}", partial(ask, number)) for number in count())
