"""First learn an episode's private values from all its parts, and then replace them in all its parts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from tipo_vlm.actions import Action, OpenApp, Touch, TypeText, free_text
from tipo_vlm.privacy.categories import Span
from tipo_vlm.privacy.context import find_clues
from tipo_vlm.privacy.findings import MASKED
from tipo_vlm.privacy.ocr import Line, Ocr
from tipo_vlm.privacy.passages import PLACEHOLDER, Clue, Passage, apps_in, pixel_passages, readable
from tipo_vlm.privacy.redaction.pixels import around, paint_over, paragraphs
from tipo_vlm.privacy.redaction.placeholders import Placeholders
from tipo_vlm.privacy.redaction.values import find_values, outside
from tipo_vlm.privacy.text_model import text_model
from tipo_vlm.privacy.watchlist import NO_WATCHLIST, Watchlist
from tipo_vlm.screen import Bounds, Node, Screen, shown_label
from tipo_vlm.screen.tree import dump_tree, walk

_TEXTS = ("text", "description", "hint")
_NAMES = ("resource_id", "view_class", "package")
_PARTS_OF_A_TEXT = ("email", "phone", "card", "iban", "address", "coordinates", "keyword", "pattern")
"""Kinds of finding that leave the rest of their text standing."""
_KINDS = {
    "password_field": "secret",
    "one_time_code": "secret",
    "credential": "secret",
    "recovery_phrase": "secret",
    "sensitive_app": "text",
}
_TOPICS = {"message": "message", "health": "health_record", "financial": "money"}
_SURE = 0.9


class Redactor:
    def __init__(self, watchlist: Watchlist = NO_WATCHLIST, ocr: Ocr | None = None, masking: bool = False) -> None:
        """`masking` is for the mask action: every value becomes `MASKED`, and a screen without any is left alone."""
        self.values = Placeholders(MASKED if masking else None)
        self._watchlist = watchlist
        self._ocr = ocr
        self._masking = masking
        self._taken_on: dict[Action, Screen] = {}
        self._trees: dict[tuple[str, int], tuple[Screen, list[Bounds]]] = {}

    def learn(self, screens: Sequence[Screen] = (), steps: Iterable[tuple[Screen, Action]] = (), *tasks: str) -> None:
        """All that may identify someone, names and bare numbers included."""
        said, shown, ids = list[str](), list[str](), list[str]()
        for screen, action in steps:
            self._taken_on.setdefault(action, screen)
            field = screen.typing_field
            if isinstance(action, TypeText) and field and "password" in field.flags:
                self._learn_whole(readable(action.text), "secret")
            said += [] if isinstance(action, OpenApp) else free_text(action).values()
            if isinstance(action, Touch) and action.target and not _label_at(screen, action.target.bounds):
                shown.append(action.target.label)
        readings = self._read(screens)
        for screen in screens:
            shown += (getattr(node, name) for node in walk(screen.windows) for name in _TEXTS)
            ids += (node.name for node in walk(screen.windows))
        drawn = [pixel_passages(lines) for lines in readings]
        self._learn_texts([*shown, *(each for each in ids if not re.fullmatch(r"[a-z_]*|[a-z][A-Za-z]*", each))])
        self._learn_texts([*tasks, *said])
        self._learn_texts([line.text for lines in drawn for line in lines])
        self._learn_texts([_joined(run) for lines in drawn for run in paragraphs(lines)], only_new=True)
        for screen, lines in zip(screens, readings, strict=True):
            self._learn_clues(find_clues(screen, list(walk(screen.windows)), lines, self._watchlist))
        for text, reading in text_model().read(filter(None, map(readable, said))).items():
            topic = max(_TOPICS, key=reading.chances.__getitem__)
            if reading.chances[topic] > _SURE:
                self._learn_whole(text, _TOPICS[topic])

    def learn_findings(self, screen: Screen) -> None:
        """Only what the parser calls a private value, on this screen or scrolled out of its sight."""
        (lines,) = self._read([screen])
        for nodes in (screen.visible_nodes(), list(walk(screen.windows))):
            for clue in find_clues(screen, nodes, lines, self._watchlist):
                if clue.passage and clue.finding.is_value:
                    self._learn_whole(clue.passage.text, clue.finding.kind)
                    self._learn_spans(clue.passage.text, find_values(clue.passage.text, None, self._watchlist))

    def text(self, text: str) -> str:
        plain = readable(text)
        redacted = self.values.replace(plain) if plain else plain
        # Markup may hold what a reader does not see, such as the target of a link.
        return redacted if redacted != plain or ("<" in text and not self._masking) else text

    def screen(self, screen: Screen) -> Screen:
        if self._masking and not self.values:
            return screen
        (tree, boxes), (lines,) = self._tree(screen), self._read([screen])
        boxes = [*boxes, *_rescaled(screen, boxes), *self._drawn(pixel_passages(lines))]
        if self._watchlist.sensitive(apps_in(screen)):
            boxes = [screen.bounds]
        if self._masking and tree.windows == screen.windows:
            return paint_over(screen, boxes)
        redacted = Screen.parsed(
            screen.width, screen.height, tree.xml, tree.windows, screen.screenshot, screen.activity
        )
        return paint_over(redacted, boxes, always=not self._masking)

    def action(self, action: Action, screen: Screen | None = None) -> Action:
        """`screen` is the one that it was taken on, if that was not learned with it."""
        if isinstance(action, Touch) and action.target:
            # A label is cut short, perhaps in the middle of a value, so it is taken from the redacted tree.
            screen, target = screen or self._taken_on.get(action), action.target
            label = _label_at(self._tree(screen)[0], target.bounds) if screen else None
            same = screen and label and label == _label_at(screen, target.bounds)
            label = self.text(target.label) if same or not label else label
            return action.model_copy(update={"target": target.model_copy(update={"label": label})})
        texts = {name: self.text(text) for name, text in free_text(action).items()}
        if isinstance(action, TypeText) and texts["text"] == action.text:
            texts["text"] = self.values.holding(action.text) or action.text
        return action.model_copy(update=texts)

    def _read(self, screens: Sequence[Screen]) -> list[tuple[Line, ...]]:
        pictures = [screen.screenshot for screen in screens if screen.screenshot]
        read = iter(self._ocr.read_all(pictures) if self._ocr else ())
        return [next(read, ()) if screen.screenshot else () for screen in screens]

    def _learn_texts(self, texts: Iterable[str], only_new: bool = False) -> None:
        readings = text_model().read(filter(None, map(readable, filter(None, texts))))
        found = {text: find_values(text, reading, self._watchlist) for text, reading in readings.items()}
        # A value that stands alone has the surest ends, so it is learned first.
        for text in sorted(
            found, key=lambda text: [(each.start, each.end) for each in found[text]] != [(0, len(text))]
        ):
            known = self.values.find(text) if only_new else []
            covered = [
                each for each in found[text] if any(hit.start <= each.start and each.end <= hit.end for hit in known)
            ]
            self._learn_spans(text, [each for each in found[text] if each not in covered])

    def _learn_spans(self, text: str, spans: Sequence[Span]) -> None:
        names = [hit for hit in self.values.find(text) if hit.placeholder.startswith("[name_")] if spans else []
        for span in spans:
            # The model may take a word beside a name for part of it. The name keeps its placeholder all the same.
            holes = [hit[:2] for hit in names if " " in text[hit.start : hit.end] or not text[hit.start].isascii()]
            for piece in outside(text, span, holes) if span.kind == "name" else [span]:
                self.values.add(text[piece.start : piece.end], piece.kind)

    def _learn_clues(self, clues: Iterable[Clue]) -> None:
        for finding, passage in clues:
            if (
                passage
                and finding.is_value
                and (finding.kind not in _PARTS_OF_A_TEXT or not self.values.find(passage.text))
            ):
                self._learn_whole(passage.text, _KINDS.get(finding.kind, finding.kind))

    def _learn_whole(self, text: str, kind: str) -> None:
        if not re.fullmatch(rf"{PLACEHOLDER.pattern}|\{{\w+\}}|", text):
            self.values.add(text, kind, whole_text=kind != "secret")

    def _tree(self, screen: Screen) -> tuple[Screen, list[Bounds]]:
        """Written anew, which drops every attribute that tipo does not read; with the views that have changed."""
        key = screen.xml, len(self.values)
        if key not in self._trees:
            boxes: list[Bounds] = []
            windows = tuple(self._node(window, screen, boxes) for window in screen.windows)
            xml = dump_tree(windows) if screen.xml else ""
            self._trees[key] = Screen.parsed(screen.width, screen.height, xml, windows, None), boxes
        return self._trees[key]

    def _node(self, node: Node, screen: Screen, boxes: list[Bounds]) -> Node:
        texts = {name: self.text(getattr(node, name)) for name in _TEXTS if getattr(node, name)}
        changed = {
            name for name, text in texts.items() if text not in (getattr(node, name), readable(getattr(node, name)))
        }
        # A page's description is not drawn. If any of it is, OCR finds it.
        page = node.children and 2 * node.bounds.area > screen.bounds.area and self._ocr
        if changed and not (page and changed == {"description"}):
            boxes.append(node.bounds)
        names = {name: self._name(getattr(node, name)) for name in _NAMES}
        children = tuple(self._node(child, screen, boxes) for child in node.children)
        return replace(node, children=children, **texts, **names)  # type: ignore[arg-type]

    def _name(self, name: str) -> str:
        """A web page or a Compose app may put anything into an id. A package or a class is left as it is."""
        return name if re.fullmatch(r"([a-z]\w{0,40}\.)+[A-Za-z][A-Za-z$_]*\d?|", name, re.A) else self.text(name)

    def _drawn(self, lines: Sequence[Passage]) -> Iterator[Bounds]:
        for run in (*([line] for line in lines), *paragraphs(lines)):
            hits, ends = self.values.find(_joined(run)), accumulate(len(line.text) + 1 for line in run)
            for line, end in zip(run, ends, strict=True):
                if any(hit.start < end - 1 and hit.end > end - 1 - len(line.text) for hit in hits):
                    yield around(line.bounds)


def _joined(run: Sequence[Passage]) -> str:
    return " ".join(line.text for line in run)


def _label_at(screen: Screen, bounds: Bounds) -> str | None:
    there = [each for each in screen.elements if each.bounds == bounds]
    return shown_label(max(there, key=lambda each: each.role not in ("text", "list"))) if there else None


def _rescaled(screen: Screen, boxes: Sequence[Bounds]) -> list[Bounds]:
    """Where the views are on a screenshot that was shrunk after the tree was dumped."""
    width = max((window.bounds.right for window in screen.windows), default=0)
    if width <= screen.width:
        return []
    return [Bounds(*(round(side * screen.width / width) for side in box)) for box in boxes]
