"""What someone's answers say about their profile, and which question would say most.

A person makes a private choice where their concern for its category, λ times its weight, is above the choice's
threshold. Concerns are independent given λ, so the posterior is exact on a grid of the two.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tipo_vlm.privacy import CATEGORIES, Category, Profile
from tipo_vlm.sim import DECISIONS
from tipo_vlm.workspace import Frozen

type Grid = NDArray[np.float64]

_LOG_CONCERNS = np.linspace(math.log(0.003), math.log(2), 96)
_LOG_LAMBDAS = np.linspace(math.log(0.003), math.log(2), 15)
# Log-normal: λ around the presets', and most weights between a quarter and four.
_USUAL_LAMBDA, _LAMBDA_SPREAD, _WEIGHT_SPREAD = 0.08, 1.1, 1.2
_SLIPS = 0.1
_SHARPNESS = 8


class Topic(Frozen):
    """A kind of choice between privacy and convenience."""

    category: Category
    threshold: float
    """The private choice's price, over the privacy cost that it avoids."""
    decision: str | None = None
    """The simulator's name for it."""

    @classmethod
    def of(cls, name: str) -> Self:
        decision = DECISIONS[name]
        return cls(category=decision.category, threshold=decision.price / decision.avoided, decision=name)


class Belief:
    def __init__(self, answers: Iterable[tuple[Topic, bool | None]] = ()) -> None:
        """Each answer says whether the private choice was preferred; None is a tie."""
        evidence = np.zeros((len(CATEGORIES), len(_LOG_CONCERNS)))
        for topic, private in answers:
            yes = _chance_of_yes([topic])[0]
            likelihood = yes * (1 - yes) if private is None else yes if private else 1 - yes
            evidence[CATEGORIES.index(topic.category)] += np.log(likelihood)
        prior = _normalized(-0.5 * ((_LOG_CONCERNS - _LOG_LAMBDAS[:, None]) / _WEIGHT_SPREAD) ** 2)
        joint = prior[:, None] * _normalized(evidence)
        of_lambda = -0.5 * ((_LOG_LAMBDAS - math.log(_USUAL_LAMBDA)) / _LAMBDA_SPREAD) ** 2
        self._lambdas = _normalized(of_lambda + np.log(joint.sum(-1)).sum(-1))
        self._concerns = joint / joint.sum(-1, keepdims=True)
        """By λ, category and concern."""

    def profile(self) -> Profile:
        """Each category at its median concern, which puts every choice on its likelier side."""
        below = np.tensordot(self._lambdas, self._concerns, 1).cumsum(-1)
        medians = _LOG_CONCERNS[(below < 0.5).sum(-1)]
        lambda_ = _rounded(math.exp(medians.mean()))
        weights = {name: _rounded(math.exp(each) / lambda_) for name, each in zip(CATEGORIES, medians, strict=True)}
        return Profile.model_validate({"lambda": lambda_, "weights": weights})

    def worth(self, topics: Sequence[Topic]) -> Grid:
        """By how much an answer on each topic is expected to lower the variance of all the decisions, summed."""
        decisions = list(map(Topic.of, DECISIONS))
        yes, wanted = _chance_of_yes(topics), _log_thresholds(decisions) < _LOG_CONCERNS
        asked, decided = ([CATEGORIES.index(each.category) for each in group] for group in (topics, decisions))
        answering = self._concerns[:, asked] * yes
        says, wants = answering.sum(-1), (self._concerns[:, decided] * wanted).sum(-1)
        # Given λ, an answer is tied only to the decisions of its own category.
        both = np.where(np.equal.outer(asked, decided), answering @ wanted.T, says[:, :, None] * wants[:, None])
        chance = self._lambdas @ says
        covariance = np.tensordot(self._lambdas, both, 1) - np.outer(chance, self._lambdas @ wants)
        return np.asarray((covariance**2).sum(-1) / (chance * (1 - chance)))


def _log_thresholds(topics: Sequence[Topic]) -> Grid:
    return np.log([[max(each.threshold, 1e-6)] for each in topics])


def _chance_of_yes(topics: Sequence[Topic]) -> Grid:
    """Of preferring the private choice, by topic and concern."""
    return _SLIPS + (1 - 2 * _SLIPS) / (1 + np.exp(_SHARPNESS * (_log_thresholds(topics) - _LOG_CONCERNS)))


def _normalized(logs: Grid) -> Grid:
    weights = np.exp(logs - logs.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")
