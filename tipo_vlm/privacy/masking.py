"""Mask private elements, by their bounds, in the tree and in the screenshot."""

from collections.abc import Set
from dataclasses import replace

from PIL import Image, ImageDraw

from tipo_vlm.privacy.context import MASKED, node_findings
from tipo_vlm.screen import Bounds, Node, Screen, Screenshot
from tipo_vlm.screen.tree import dump_tree, walk


def private_texts(screen: Screen) -> set[str]:
    """What the views that hold a private value say, those scrolled out of sight included."""
    return {text for node in walk(screen.windows) for finding, text in node_findings(node) if finding.is_value}


def holds_any(text: str, private: Set[str]) -> bool:
    # A short text, such as the message "ok", is part of too many others to be looked for inside them.
    return text in private or any(len(each) >= 6 and each in text for each in private)


def mask_screen(screen: Screen, private: Set[str]) -> Screen:
    """The screen with every view that says one of these texts blanked and painted over."""
    boxes: list[Bounds] = []

    def mask(node: Node) -> Node:
        hidden = {name: MASKED for name in ("text", "description", "hint") if holds_any(getattr(node, name), private)}
        if hidden and node.bounds.area:
            boxes.append(node.bounds)
        return replace(node, children=tuple(map(mask, node.children)), **hidden)  # type: ignore[arg-type]

    windows = tuple(map(mask, screen.windows)) if private else screen.windows
    if windows == screen.windows:
        return screen
    original = screen.screenshot
    screenshot = Screenshot.drawn(lambda: _paint_over(original.image(), boxes)) if original else None
    return replace(screen, xml=dump_tree(windows), screenshot=screenshot)


def _paint_over(image: Image.Image, boxes: list[Bounds]) -> Image.Image:
    canvas = ImageDraw.Draw(image)
    for box in boxes:
        canvas.rectangle(box, fill="#444444")
    return image
