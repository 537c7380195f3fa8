"""Recognise a screen that asks for something private, with its ways to say yes and no."""

import re
from dataclasses import dataclass
from typing import Any, cast

from tipo_vlm.privacy.categories import Category
from tipo_vlm.privacy.cost import EXPOSURE_COSTS, ExposureKind
from tipo_vlm.privacy.profiles import Profile
from tipo_vlm.screen import Bounds, Element, Screen
from tipo_vlm.workspace import packaged_yaml

_RULES = packaged_yaml(__package__, "prompts.yaml")


@dataclass(frozen=True)
class Offer:
    """A request for a permission, for consent or for an account."""

    kind: str
    category: Category
    level: int
    bounds: Bounds
    exposure: ExposureKind
    """What saying yes amounts to."""
    price: float
    """The convenience that saying no forgoes."""
    accepting: tuple[Element, ...]
    declining: tuple[Element, ...]
    task_words: str

    def needed_by(self, task: str) -> bool:
        """Whether the task seems to ask for the very thing on offer."""
        return bool(_search(self.task_words, task)) and not self.refused_by(task)

    def refused_by(self, task: str) -> bool:
        """Whether one clause of the task speaks both of the thing on offer and of going without."""
        clauses = re.split(r"[.,;。，；]| (?:and|but|then) ", task.replace("’", "'"))
        return any(_search(self.task_words, each) and _search(_RULES["refusal"], each) for each in clauses)

    def gain_by_declining(self, profile: Profile) -> float:
        """The utility that saying no adds for this person. They would rather decline where it is positive."""
        return profile.gain(self.category, EXPOSURE_COSTS[self.exposure], self.price)


def find_offer(screen: Screen) -> Offer | None:
    labels = [(element, element.label.replace("’", "'")) for element in screen.elements if element.label]
    for rule in _RULES["offers"]:
        questions = [element for element, label in labels if _search(rule["question"], label)]
        if not questions:
            continue
        declining = _buttons(labels, _RULES["decline"])
        accepting = tuple(each for each in _buttons(labels, rule["accept"]) if each not in declining)
        # A "Sign in" link in the corner of a page is an answer with no question.
        question = next((each for each in questions if each not in accepting), None)
        if question and accepting:
            topic = _topic(rule, question.label)
            return Offer(
                rule["kind"],
                topic["category"],
                rule["level"],
                question.bounds,
                rule["exposure"],
                rule["price"],
                accepting,
                declining,
                topic["task_words"],
            )
    return None


def offer_terms(kind: str) -> tuple[float, float] | None:
    """For a finding that is an offer: the privacy cost that declining avoids, and its price."""
    return next(
        ((EXPOSURE_COSTS[each["exposure"]], each["price"]) for each in _RULES["offers"] if each["kind"] == kind), None
    )


def permission_category(question: str) -> Category:
    rule = next(each for each in _RULES["offers"] if each["kind"] == "permission_prompt")
    return cast(Category, _topic(rule, question)["category"])


def _topic(rule: dict[str, Any], question: str) -> dict[str, Any]:
    """A permission is about whatever its question names; other offers are about one thing."""
    topics = _RULES["permissions"] if rule["kind"] == "permission_prompt" else []
    return next((topic for topic in topics if _search(topic["question"], question)), rule)


def _buttons(labels: list[tuple[Element, str]], pattern: str) -> tuple[Element, ...]:
    matching = [element for element, label in labels if re.fullmatch(pattern, label.rstrip(".!。"), re.I | re.X)]
    # Some dumps mark nothing as clickable; where they do, a title is not a way to answer.
    return tuple(element for element in matching if element.role == "button") or tuple(matching)


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.I | re.X)
