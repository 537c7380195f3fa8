"""Reduce a view tree to its elements: what is visible, and carries text or can be acted on."""

import html
import re
from dataclasses import dataclass, replace
from typing import Literal

from tipo_vlm.screen.tree import Bounds, Node

Role = Literal["text", "button", "field", "switch", "list"]

# A clickable view with more labels than this is a page or a card, and its labels stay lines of their own.
_MAX_FOLDED = 3
_MARKUP = re.compile(r"</?(?:a|b|i|u|p|br|em|div|span|font|strong)(?:\s[^<>]{0,300})?/?>")
_TAPPABLE = frozenset({"clickable", "long-clickable", "checkable"})


@dataclass(frozen=True)
class Element:
    number: int
    role: Role
    label: str
    bounds: Bounds
    value: str = ""
    """What a field holds. Always empty for a password."""
    states: tuple[str, ...] = ()


def find_elements(windows: tuple[Node, ...], display: Bounds) -> tuple[Element, ...]:
    """The elements in document order, numbered from 1."""
    found = [element for window in windows for element in _elements(window, display)]
    # Web pages often nest several views that say the same thing in the same place.
    distinct = {(element.role, element.label, element.bounds): element for element in found}
    return tuple(replace(element, number=number) for number, element in enumerate(distinct.values(), 1))


def _elements(node: Node, display: Bounds) -> list[Element]:
    inner = [element for child in node.children for element in _elements(child, display)]
    bounds = node.bounds.within(display)
    if not bounds.area or "hidden" in node.flags:
        return inner
    states = _states(node)
    if node.editable:
        value = "" if "password" in node.flags or node.text == node.hint else clean_text(node.text)
        return [Element(0, "field", _join([node.hint, node.description]) or _name(node), bounds, value, states), *inner]

    # Some dumpers fill an empty text with the view's id.
    label = _join(["" if node.children and node.text == node.name else node.text, node.description])
    if "scrollable" in node.flags:
        return [Element(0, "list", label, bounds, states=states), *inner]
    if not (node.flags & _TAPPABLE or node.view_class.endswith("Button")):
        said_inside = any(element.label == label for element in inner)
        return [Element(0, "text", label, bounds, states=states), *inner] if label and not said_inside else inner

    texts = [element for element in inner if element.role == "text"]
    if len(texts) <= _MAX_FOLDED:
        label = _join([label, *(element.label for element in texts)])
        inner = [element for element in inner if element.role != "text"]
    role: Role = "switch" if "checkable" in node.flags else "button"
    return [Element(0, role, label or _name(node), bounds, states=states), *inner]


def _states(node: Node) -> tuple[str, ...]:
    states: list[str] = [flag for flag in ("password", "selected", "disabled") if flag in node.flags]
    if "checkable" in node.flags:
        states.append("on" if "checked" in node.flags else "off")
    if node.editable and "focused" in node.flags:
        states.append("focused")
    return tuple(states)


def clean_text(text: str) -> str:
    """A view's text as a person reads it: on one line, without markup."""
    return " ".join(html.unescape(_MARKUP.sub(" ", text)).split())


def _join(texts: list[str]) -> str:
    """One label from several, without those that another already says."""
    parts: list[str] = []
    for text in filter(None, map(clean_text, filter(None, texts))):
        if not any(f" {text} " in f" {part} " for part in parts):
            parts = [*(part for part in parts if f" {part} " not in f" {text} "), text]
    return ", ".join(parts)


def _name(node: Node) -> str:
    return clean_text(node.name.replace("_", " "))
