"""What a phone shows: a screenshot and a view tree in, elements and compact text out."""

from tipo_vlm.screen.compact import TREE_TOKENS, compact_text, escape, quote, shown_elements, shown_label
from tipo_vlm.screen.elements import Element
from tipo_vlm.screen.frame import Screen
from tipo_vlm.screen.screenshot import Screenshot
from tipo_vlm.screen.tree import Bounds, Node

__all__ = [
    "TREE_TOKENS",
    "Bounds",
    "Element",
    "Node",
    "Screen",
    "Screenshot",
    "compact_text",
    "escape",
    "quote",
    "shown_elements",
    "shown_label",
]
