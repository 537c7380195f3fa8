"""A screen's text, from its tree or its pixels, in the pieces that the parser judges."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from tipo_vlm.privacy.categories import Category
from tipo_vlm.privacy.findings import HIGH, MASKED, Finding
from tipo_vlm.privacy.ocr import Line
from tipo_vlm.screen import Bounds, Node, Screen
from tipo_vlm.screen.elements import clean_text
from tipo_vlm.screen.tree import walk

PLACEHOLDER = re.compile(rf"{re.escape(MASKED)}|\[[a-z_]{{2,20}}_\d{{1,6}}\]")

SECRET_LABEL = re.compile(
    r"(?<![a-z])(pass(word|wd|code|phrase)|pwd|pin|cv[vc]2?|otp|(security|verification)[ _]?code)(?![a-z])"
    r"|密码|验证码|安全码|口令",
    re.I,
)


@dataclass(frozen=True, eq=False)
class Passage:
    raw: str
    text: str
    """As a person reads it."""
    bounds: Bounds
    role: Literal["text", "button", "hint", "typed", "password", "pixels"]
    """What a field holds is `typed`, or a `password`."""
    name: str = ""
    """The view's id."""


class Clue(NamedTuple):
    """A finding, with the passage that it rests on."""

    finding: Finding
    passage: Passage | None = None

    @classmethod
    def of(cls, passage: Passage, kind: str, category: Category, level: int = HIGH, is_value: bool = True) -> Clue:
        return cls(
            Finding(kind=kind, category=category, level=level, bounds=passage.bounds, is_value=is_value), passage
        )


@lru_cache(maxsize=1 << 15)
def readable(text: str) -> str:
    """Without markup, full-width forms, or the invisible marks that Android wraps numbers in."""
    plain = unicodedata.normalize("NFKC", clean_text(text))
    if plain.isascii():
        return plain
    return re.sub("[\u2010-\u2013\u2212]", "-", "".join(each for each in plain if unicodedata.category(each) != "Cf"))


def takes_secret(field: Node) -> bool:
    """A password that is being shown has lost its flag, and a box for a CVV never had one."""
    label = f"{field.hint} {field.description} {re.sub('(?<=[a-z])(?=[A-Z])', '_', field.name)}"
    return "password" in field.flags or bool(SECRET_LABEL.search(label) and not re.search("(?i)search|搜索", label))


def tree_passages(nodes: Iterable[Node]) -> Iterator[Passage]:
    for node in nodes:
        if node.editable:
            typed = "" if node.text == node.hint else node.text
            yield from _passages(node, "hint", node.hint, node.description)
            yield from _passages(node, "password" if takes_secret(node) else "typed", typed)
        elif node.text or node.description or node.hint:
            role: Literal["text", "button"] = "button" if node.view_class.endswith("Button") else "text"
            yield from _passages(node, role, node.text, node.description, node.hint)


def _passages(
    node: Node, role: Literal["text", "button", "hint", "typed", "password"], *texts: str
) -> Iterator[Passage]:
    for raw in dict.fromkeys(texts):
        if (text := readable(raw)) and not PLACEHOLDER.fullmatch(text):
            yield Passage(raw, text, node.bounds, role, node.name)


def apps_in(screen: Screen) -> list[str]:
    """The packages that are on show. Some dumps name them only in the views' ids."""
    named = (node.package or node.resource_id.rpartition(":id/")[0] for node in walk(screen.windows))
    return [each for each in dict.fromkeys((screen.package, *named)) if "." in each]


def pixel_passages(lines: Iterable[Line]) -> list[Passage]:
    return [
        Passage(line.text, text, line.bounds, "pixels")
        for line in lines
        if re.search(r"\w", text := readable(line.text))
    ]


def unsaid(drawn: Sequence[Passage], by_tree: Iterable[Passage]) -> list[Passage]:
    """The lines that are part of no view's text. OCR is careless of spaces."""
    said = "\n".join("".join(each.text.split()) for each in by_tree).casefold() if drawn else ""
    return [each for each in drawn if "".join(each.text.split()).casefold() not in said]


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
    return [area for area in (*margins, *canvases(screen.visible_nodes())) if area.area]


def canvases(nodes: Iterable[Node]) -> list[Bounds]:
    return [
        node.bounds
        for node in nodes
        if node.view_class.endswith(("WebView", "SurfaceView", "TextureView"))
        and not any(each.text or each.description for each in walk(node.children))
    ]
