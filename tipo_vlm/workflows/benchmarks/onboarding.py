"""How well a few answers, some of them wrong, tell a simulated user's profile."""

import math
import random
from collections.abc import Callable, Iterator
from statistics import fmean, stdev
from typing import Any

from tipo_vlm.preferences.agenda import simulator_topics
from tipo_vlm.preferences.belief import Belief, Topic
from tipo_vlm.privacy import CATEGORIES, PRESETS, Profile
from tipo_vlm.sim import DECISIONS, stance_of

type Draw = Callable[[random.Random], float]
WRONG = 0.1


def _log_uniform(low: float, high: float) -> Draw:
    return lambda draw: math.exp(draw.uniform(math.log(low), math.log(high)))


POPULATIONS: dict[str, tuple[Draw, Draw]] = {
    "λ 0.01 to 0.5, weights 0.1 to 10": (_log_uniform(0.01, 0.5), _log_uniform(0.1, 10)),
    "a preset's λ, weights 0, 0.5, 1, 2 or 4": (
        lambda draw: draw.choice([each.lambda_ for each in PRESETS.values()]),
        lambda draw: draw.choice([0, 0.5, 1, 2, 4]),
    ),
    "λ 0.1, weights 0 to 2": (lambda draw: 0.1, lambda draw: draw.uniform(0, 2)),
}


def benchmark_onboarding(users: int, answers: int, seed: int = 0) -> Iterator[dict[str, Any]]:
    """The share of all the simulator's decisions on which the fitted profile agrees with the true one."""
    for name, (lambda_, weight) in POPULATIONS.items():
        draw = random.Random(f"{seed}/{name}")
        profiles = [
            Profile.model_validate({"lambda": lambda_(draw), "weights": {each: weight(draw) for each in CATEGORIES}})
            for _ in range(users)
        ]
        figures: dict[str, Any] = {"population": name}
        for way, count in (("chosen", answers), ("random", answers), ("unasked", 0)):
            shares = [_agreement(profile, count, way == "chosen", draw) for profile in profiles]
            figures |= {way: round(fmean(shares), 3), f"{way}_error": round(stdev(shares) / math.sqrt(users), 3)}
        yield figures


def _agreement(true: Profile, count: int, chosen: bool, draw: random.Random) -> float:
    topics, wanted = list(simulator_topics()), stance_of(true)
    answers: list[tuple[Topic, bool | None]] = []
    for _ in range(count):
        topic = topics[Belief(answers).worth(topics).argmax()] if chosen else draw.choice(topics)
        answers.append((topic, (topic.decision in wanted) != (draw.random() < WRONG)))
    return 1 - len(wanted ^ stance_of(Belief(answers).profile())) / len(DECISIONS)
