"""The context parser: how private a screen is, in which categories, and where."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tipo_vlm.privacy.identifiers import find_identifiers
from tipo_vlm.privacy.profiles import CATEGORIES, Category
from tipo_vlm.privacy.prompts import find_offer
from tipo_vlm.screen import Bounds, Node, Screen
from tipo_vlm.workspace import Frozen, packaged_yaml

LOW, HIGH = 1, 2
MASKED = "[masked]"


class Finding(Frozen):
    kind: str
    category: Category
    level: int
    bounds: Bounds
    is_value: bool = False
    """Whether these bounds hold private content, rather than a request for it or a mention of it."""


class Context(Frozen):
    findings: tuple[Finding, ...] = ()

    @property
    def level(self) -> int:
        """0 for nothing private, 1 for low risk, 2 for high."""
        return max((finding.level for finding in self.findings), default=0)

    @property
    def scores(self) -> dict[Category, float]:
        return {
            category: max((each.level / HIGH for each in self.findings if each.category == category), default=0.0)
            for category in CATEGORIES
        }

    @property
    def values(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_value]


class _Rule(NamedTuple):
    kind: str
    category: Category
    level: int
    pattern: re.Pattern[str]


def _rules(section: str) -> list[_Rule]:
    return [
        _Rule(rule["kind"], rule["category"], rule["level"], re.compile(rule["pattern"], re.I | re.X))
        for rule in packaged_yaml(__package__, "rules.yaml")[section]
    ]


_KEYWORDS, _VIEW_NAMES, _ACTIVITIES = _rules("keywords"), _rules("view_names"), _rules("activities")


def parse_context(screen: Screen) -> Context:
    findings = [finding for node in screen.visible_nodes() for finding in node_findings(node)]
    if offer := find_offer(screen):
        findings.append(Finding(kind=offer.kind, category=offer.category, level=offer.level, bounds=offer.bounds))
    findings += [
        Finding(kind=rule.kind, category=rule.category, level=rule.level, bounds=screen.bounds)
        for rule in _ACTIVITIES
        if rule.pattern.search(f"{screen.package} {screen.activity}")
    ]
    return Context(findings=tuple(dict.fromkeys(findings)))


def node_findings(node: Node) -> Iterator[Finding]:
    if "password" in node.flags:
        filled = node.text not in ("", node.hint, MASKED)
        yield Finding(kind="password_field", category="credentials", level=HIGH, bounds=node.bounds, is_value=filled)
    texts = [text for text in (node.text, node.description) if text and text != MASKED]
    matches = [match for text in texts for match in _text_matches(text)]
    if texts and not node.editable:
        matches += [rule[:3] for rule in _VIEW_NAMES if rule.pattern.fullmatch(node.name)]
    for kind, category, level in matches:
        yield Finding(kind=kind, category=category, level=level, bounds=node.bounds, is_value=level == HIGH)


@lru_cache(maxsize=1 << 14)
def _text_matches(text: str) -> tuple[tuple[str, Category, int], ...]:
    values = [(kind, category, HIGH) for kind, category in find_identifiers(text)]
    return (*values, *(rule[:3] for rule in _KEYWORDS if rule.pattern.search(text)))
