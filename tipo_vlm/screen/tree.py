"""View-tree XML, as uiautomator and Appium write it, to nodes and back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from lxml import etree

from tipo_vlm.workspace import TipoError

MAX_CHARACTERS = 16 << 20
MAX_DEPTH = 250

_BOUNDS = re.compile(r"\[(-?\d{1,9}),(-?\d{1,9})\]\[(-?\d{1,9}),(-?\d{1,9})\]")
_REFERENCE = re.compile(r"&#(x[0-9a-fA-F]{1,6}|\d{1,7});")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FLAGS = ("checkable", "checked", "clickable", "focusable", "focused", "scrollable", "long-clickable", "password")


class Bounds(NamedTuple):
    """A rectangle in device pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def contains(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def within(self, other: Bounds) -> Bounds:
        return Bounds(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )


@dataclass(frozen=True)
class Node:
    """One view. `flags` holds the names of its true attributes, and `disabled` and `hidden`."""

    view_class: str
    bounds: Bounds
    text: str = ""
    description: str = ""
    hint: str = ""
    resource_id: str = ""
    package: str = ""
    flags: frozenset[str] = frozenset()
    children: tuple[Node, ...] = ()

    @property
    def name(self) -> str:
        """The resource id without its package."""
        return self.resource_id.rpartition("/")[2]

    @property
    def editable(self) -> bool:
        return self.view_class.endswith(("EditText", "AutoCompleteTextView")) or "password" in self.flags


def walk(nodes: tuple[Node, ...]) -> Iterator[Node]:
    """Every node, in document order."""
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.children))


def parse_tree(xml: str) -> tuple[Node, ...]:
    """The top node of each window."""
    if len(xml) > MAX_CHARACTERS:
        raise TipoError(f"the view tree is over the limit of {MAX_CHARACTERS >> 20} MB")
    if "<!DOCTYPE" in xml:
        raise TipoError("the view tree has a DOCTYPE, which no Android dump does")
    # uiautomator prints a status line beside the XML, and writes characters that XML forbids.
    document = _FORBIDDEN.sub("", _REFERENCE.sub(_legal_reference, xml[max(0, xml.find("<")) : xml.rfind(">") + 1]))
    try:
        root = etree.fromstring(document.encode(), etree.XMLParser(encoding="utf-8", resolve_entities=False))
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise _too_deep() from error
        raise TipoError(f"the view tree is not well-formed XML ({error.msg}); dump it again") from error
    if root.tag == "hierarchy":
        return _children(root, 0)
    if "bounds" not in root.attrib:
        raise TipoError(f"the XML starts with <{root.tag}>, so it is not an Android view tree")
    return (_node(root, 0),)


def dump_tree(windows: tuple[Node, ...]) -> str:
    """The XML that `uiautomator dump` writes for these windows."""
    root = etree.Element("hierarchy", rotation="0")

    def add(parent: Any, nodes: tuple[Node, ...]) -> None:
        for index, node in enumerate(nodes):
            add(etree.SubElement(parent, "node", _attributes(node, index)), node.children)

    add(root, windows)
    return "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>" + etree.tostring(root, encoding="unicode")


def _attributes(node: Node, index: int) -> dict[str, str]:
    texts = {
        "index": str(index),
        "text": node.text,
        "resource-id": node.resource_id,
        "class": node.view_class,
        "package": node.package,
        "content-desc": node.description,
        "hint": node.hint,
    }
    flags = {flag: flag in node.flags for flag in (*_FLAGS, "selected")} | {"enabled": "disabled" not in node.flags}
    if "hidden" in node.flags:
        flags["visible-to-user"] = False
    return {
        **{name: _FORBIDDEN.sub("", text) for name, text in texts.items()},
        **{name: str(value).lower() for name, value in flags.items()},
        "bounds": "[{},{}][{},{}]".format(*node.bounds),
    }


def _legal_reference(match: re.Match[str]) -> str:
    code = int(match[1][1:], 16) if match[1][0] == "x" else int(match[1])
    return "" if code > 0x10FFFF or _FORBIDDEN.match(chr(code)) else match[0]


def _too_deep() -> TipoError:
    return TipoError(f"the view tree is nested past the limit of {MAX_DEPTH} levels")


def _children(parent: Any, depth: int) -> tuple[Node, ...]:
    return tuple([_node(child, depth + 1) for child in parent.iterchildren(etree.Element)])


def _node(source: Any, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise _too_deep()
    attributes = dict(source.items())
    get = attributes.get
    flags = {flag for flag in (*_FLAGS, "selected") if get(flag) == "true"}
    if get("enabled") == "false":
        flags.add("disabled")
    if "false" in (get("displayed"), get("visible-to-user")):
        flags.add("hidden")
    corners = _BOUNDS.fullmatch(get("bounds", ""))
    return Node(
        view_class=get("class") or source.tag,
        bounds=Bounds(*map(int, corners.groups())) if corners else Bounds(0, 0, 0, 0),
        text=get("text", ""),
        description=get("content-desc", ""),
        hint=get("hint", ""),
        resource_id=get("resource-id", ""),
        package=get("package", ""),
        flags=frozenset(flags),
        children=_children(source, depth),
    )
