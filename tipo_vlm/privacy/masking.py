"""Mask private elements in the tree and in the screenshot, and whatever the tree cannot vouch for."""

from collections.abc import Sequence, Set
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
    return paint_over(replace(screen, xml=dump_tree(windows)), boxes)


def blind_areas(screen: Screen) -> list[Bounds]:
    """Where the tree does not say what is drawn: beside its windows, and in a web page or game that it cannot read."""
    whole, frames = screen.bounds, [window.bounds for window in screen.windows if window.bounds.area]
    if not frames or not any(element.label for element in screen.elements):
        return [whole]
    lefts, tops, rights, bottoms = zip(*frames, strict=True)
    margins = [
        whole._replace(right=min(lefts)),
        whole._replace(bottom=min(tops)),
        whole._replace(left=max(rights)),
        whole._replace(top=max(bottoms)),
    ]
    canvases = [
        node.bounds
        for node in screen.visible_nodes()
        if node.view_class.endswith(("WebView", "SurfaceView", "TextureView"))
        and not any(each.text or each.description for each in walk(node.children))
    ]
    return [area for area in (*margins, *canvases) if area.area]


def paint_over(screen: Screen, boxes: Sequence[Bounds]) -> Screen:
    original, boxes = screen.screenshot, [box for box in boxes if box.area]
    if original is None or not boxes:
        return screen

    def paint() -> Image.Image:
        image = original.image().copy()
        for box in boxes:
            ImageDraw.Draw(image).rectangle(box, fill="#444444")
        return image

    return replace(screen, screenshot=Screenshot.drawn(paint))
