"""The view tree as a model reads it: one line per element, inside a token budget."""

import json
import re
from collections import Counter
from collections.abc import Callable

from tipo_vlm.screen.elements import Element
from tipo_vlm.screen.frame import Screen

type Tag = Callable[[Element], str]
"""How a line says which element it is."""

TREE_TOKENS = 1024
_LABEL_BYTES = {"text": 160, "field": 60, "button": 80, "switch": 80, "list": 40}
_VALUE_BYTES = 160
_PIECE = re.compile(r" ?(?:[A-Z]?[a-z]{1,4}|[A-Z]{1,2}|[!-/:-@\[-`{-~])|[\x00-\x7f]")


def escape(text: str) -> str:
    """Chat-template tokens all open with `<`. Its JSON escape keeps them text, and can be undone exactly."""
    return re.sub(r"<(?! )", r"\\u003c", text)


def quote(text: str) -> str:
    """A JSON string on one line that holds no chat-template token."""
    quoted = escape(json.dumps(text, ensure_ascii=False))
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda control: f"\\u{ord(control[0]):04x}", quoted)


def shown_label(element: Element) -> str:
    return _shorten(element.label, _LABEL_BYTES[element.role])


def estimate_tokens(text: str) -> int:
    """A count that needs no tokenizer and errs high: short word pieces, and a token per byte outside ASCII."""
    return len(_PIECE.findall(text)) + len(text.encode()) - len(text.encode("ascii", "ignore"))


def numbered(element: Element) -> str:
    return f"#{element.number}"


def shown_elements(screen: Screen, budget: int = TREE_TOKENS, tag: Tag = numbered) -> list[Element]:
    """The elements whose lines fit the budget, in screen order. The least useful go first."""
    costs = {element.number: estimate_tokens(_line(element, tag)) + 1 for element in screen.elements}
    if sum(costs.values()) <= budget:
        return list(screen.elements)
    seen: Counter[tuple[str, str]] = Counter()
    ranks = {}
    # Later views are drawn over earlier ones, so a sheet or a tab bar outranks the page beneath it.
    for element in reversed(screen.elements):
        ranks[element.number] = (_rank(element, seen[element.role, element.label]), costs[element.number] // 16)
        seen[element.role, element.label] += 1
    kept = set()
    for number in sorted(ranks, key=ranks.__getitem__):
        if costs[number] <= budget:
            budget -= costs[number]
            kept.add(number)
    return [element for element in screen.elements if element.number in kept]


def compact_text(screen: Screen, budget: int = TREE_TOKENS, tag: Tag = numbered) -> str:
    whole = "\n".join(_line(element, tag) for element in screen.elements)
    if len(whole.encode()) < budget:  # No token is shorter than a byte.
        return whole
    return "\n".join(_line(element, tag) for element in shown_elements(screen, budget, tag))


def _rank(element: Element, repeats: int) -> int:
    if element.role in ("field", "list"):
        return 0
    if element.role == "text":
        return 4 if repeats or not any(map(str.isalpha, element.label)) else 2
    return 1 if element.label and repeats < 4 else 3


def _shorten(text: str, limit_bytes: int) -> str:
    encoded = text.encode()
    return text if len(encoded) <= limit_bytes else encoded[:limit_bytes].decode(errors="ignore").rstrip() + "…"


def _line(element: Element, tag: Tag) -> str:
    value = ["=", quote(_shorten(element.value, _VALUE_BYTES))] if element.value else []
    return " ".join([element.role, quote(shown_label(element)), tag(element), *value, *element.states])
