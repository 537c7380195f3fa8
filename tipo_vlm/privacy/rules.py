"""The parser's rules: patterns, keywords, view ids and activities."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tipo_vlm.privacy.categories import Category
from tipo_vlm.privacy.findings import HIGH, Finding
from tipo_vlm.privacy.forms import form_clues
from tipo_vlm.privacy.identifiers import find_identifiers
from tipo_vlm.privacy.passages import Clue, Passage
from tipo_vlm.privacy.prompts import find_offer
from tipo_vlm.screen import Node, Screen
from tipo_vlm.workspace import packaged_yaml

_FILE = packaged_yaml(__package__, "rules.yaml")
CUES = {name: re.compile(pattern, re.I | re.X) for name, pattern in _FILE["cues"].items()}


class _Match(NamedTuple):
    kind: str
    category: Category
    level: int
    is_value: bool


def _rules(section: str) -> list[tuple[re.Pattern[str], _Match]]:
    return [
        (
            re.compile(rule["pattern"], re.I | re.X),
            _Match(rule["kind"], rule["category"], rule["level"], rule["level"] == HIGH and "mention" not in rule),
        )
        for rule in _FILE[section]
    ]


_KEYWORDS, _VIEW_NAMES, _ACTIVITIES = _rules("keywords"), _rules("view_names"), _rules("activities")


def rule_clues(screen: Screen, nodes: Sequence[Node], passages: Sequence[Passage]) -> Iterator[Clue]:
    filled = {each.bounds: each for each in passages if each.role == "password"}
    for passage in filled.values():
        yield Clue.of(passage, "password_field", "credentials")
    for bounds in (node.bounds for node in nodes if "password" in node.flags and node.bounds not in filled):
        yield Clue(Finding(kind="password_field", category="credentials", level=HIGH, bounds=bounds))
    yield from form_clues(passages)
    offer = find_offer(screen)
    for passage in passages:
        by_name = _name_matches(passage.name) if passage.role in ("text", "button") else ()
        matches = (*text_matches(passage.text), *by_name)
        yield from (Clue.of(passage, *each) for each in matches if not (offer and each.kind == offer.kind))
    if offer:
        yield Clue(Finding(kind=offer.kind, category=offer.category, level=offer.level, bounds=offer.bounds))
    for pattern, (kind, category, level, _) in _ACTIVITIES:
        if pattern.search(f"{screen.package} {screen.activity}"):
            yield Clue(Finding(kind=kind, category=category, level=level, bounds=screen.bounds))


@lru_cache(maxsize=1 << 15)
def text_matches(text: str) -> tuple[_Match, ...]:
    personal = (each for each in find_identifiers(text) if not CUES["company_line"].match(text[each.start : each.end]))
    values = [_Match(each.kind, each.category, HIGH, True) for each in personal]
    return (*dict.fromkeys(values), *(match for pattern, match in _KEYWORDS if pattern.search(text)))


@lru_cache(maxsize=1 << 12)
def _name_matches(name: str) -> tuple[_Match, ...]:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
    return tuple(match for pattern, match in _VIEW_NAMES if pattern.fullmatch(words))


@lru_cache(maxsize=1 << 15)
def cues_in(text: str) -> frozenset[str]:
    return frozenset(name for name, pattern in CUES.items() if pattern.search(text))
