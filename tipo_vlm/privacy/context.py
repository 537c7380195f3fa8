"""The context parser: how private a screen is, in which categories, and where."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tipo_vlm.privacy.categories import CATEGORIES, Category
from tipo_vlm.privacy.identifiers import find_identifiers
from tipo_vlm.privacy.ocr import IN_MEMORY, Ocr
from tipo_vlm.privacy.prompts import find_offer
from tipo_vlm.privacy.watchlist import NO_WATCHLIST, Watchlist
from tipo_vlm.screen import Bounds, Node, Screen
from tipo_vlm.screen.elements import clean_text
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


_Match = tuple[str, Category, int, bool]


class _Rule(NamedTuple):
    kind: str
    category: Category
    level: int
    mention: bool
    pattern: re.Pattern[str]

    @property
    def match(self) -> _Match:
        return self.kind, self.category, self.level, self.level == HIGH and not self.mention


def _rules(section: str) -> list[_Rule]:
    return [
        _Rule(
            rule["kind"], rule["category"], rule["level"], "mention" in rule, re.compile(rule["pattern"], re.I | re.X)
        )
        for rule in packaged_yaml(__package__, "rules.yaml")[section]
    ]


_KEYWORDS, _VIEW_NAMES, _ACTIVITIES = _rules("keywords"), _rules("view_names"), _rules("activities")


def parse_context(screen: Screen, watchlist: Watchlist = NO_WATCHLIST, ocr: Ocr | None = IN_MEMORY) -> Context:
    findings = [finding for node in screen.visible_nodes() for finding, _ in node_findings(node)]
    if offer := find_offer(screen):
        findings.append(Finding(kind=offer.kind, category=offer.category, level=offer.level, bounds=offer.bounds))
    findings += [
        Finding(kind=rule.kind, category=rule.category, level=rule.level, bounds=screen.bounds)
        for rule in _ACTIVITIES
        if rule.pattern.search(f"{screen.package} {screen.activity}")
    ]
    return Context(findings=tuple(dict.fromkeys(findings)))


def node_findings(node: Node) -> Iterator[tuple[Finding, str]]:
    """Each with the text of the view that it rests on."""
    if "password" in node.flags:
        filled = node.text not in ("", node.hint, MASKED)
        kind = "password_field"
        yield Finding(kind=kind, category="credentials", level=HIGH, bounds=node.bounds, is_value=filled), node.text
    by_name = [] if node.editable else [rule for rule in _VIEW_NAMES if rule.pattern.fullmatch(node.name)]
    for text in (node.text, node.description, node.hint):
        if text and text != MASKED:
            for kind, category, level, is_value in (*_text_matches(text), *(rule.match for rule in by_name)):
                yield Finding(kind=kind, category=category, level=level, bounds=node.bounds, is_value=is_value), text


@lru_cache(maxsize=1 << 14)
def _text_matches(text: str) -> tuple[_Match, ...]:
    text = unicodedata.normalize("NFKC", clean_text(text))
    values = [(kind, category, HIGH, True) for kind, category in find_identifiers(text)]
    return (*values, *(rule.match for rule in _KEYWORDS if rule.pattern.search(text)))
