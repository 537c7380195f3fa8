"""First learn an episode's private values from all its parts, and then replace them in all its parts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from tipo_vlm.actions import Action, OpenApp, Touch, TypeText, free_text
from tipo_vlm.privacy.categories import Span
from tipo_vlm.privacy.findings import MASKED
from tipo_vlm.privacy.ocr import Ocr
from tipo_vlm.privacy.passages import (
    PLACEHOLDER,
    Passage,
    apps_in,
    pixel_passages,
    readable,
    takes_secret,
    tree_passages,
    unsaid,
)
from tipo_vlm.privacy.redaction.learning import Learner, Sight
from tipo_vlm.privacy.redaction.pixels import around, joined, paint_over, paragraphs
from tipo_vlm.privacy.redaction.placeholders import Placeholders
from tipo_vlm.privacy.redaction.values import merged, outside
from tipo_vlm.privacy.watchlist import NO_WATCHLIST, Watchlist
from tipo_vlm.screen import Bounds, Node, Screen, shown_label
from tipo_vlm.screen.tree import dump_tree, walk

_TEXTS = ("text", "description", "hint")
_NAMES = ("view_class", "package")
_DOTTED_NAME = re.compile(r"([a-z]\w{0,40}\.)+[A-Za-z][A-Za-z$_]*\d?|", re.A)
# A view that takes more of the screen than this is a card or a page, and most of it is not its text.
_LARGE = 0.1
_FEWEST_KEYS = 3
_KEY = "[digit]"


class Redactor:
    def __init__(self, watchlist: Watchlist = NO_WATCHLIST, ocr: Ocr | None = None, masking: bool = False) -> None:
        """`masking` is for the mask action: every value becomes `MASKED`, and a screen without any is left alone."""
        self.values = Placeholders(MASKED if masking else None)
        self._learner = Learner(self.values, watchlist)
        self._watchlist = watchlist
        self._ocr = ocr
        self._masking = masking
        self.keyed: set[Action] = set()
        """Taps that spell a number on a keypad. Where they land gives it away, whatever their labels say."""
        self._taken_on: dict[Action, Screen] = {}
        self._trees: dict[tuple[str, int], Screen] = {}

    def learn(self, screens: Sequence[Screen] = (), steps: Iterable[tuple[Screen, Action]] = (), *tasks: str) -> None:
        """All that may identify someone, names and bare numbers included."""
        written, labels = list[str](), list[str]()
        steps = list(steps)
        self._learn_keying([action for _, action in steps])
        for screen, action in steps:
            self._taken_on.setdefault(action, screen)
            field = screen.typing_field
            if isinstance(action, TypeText) and field and takes_secret(field):
                self._learner.whole(readable(action.text), "secret")
            written += [] if isinstance(action, OpenApp) else free_text(action).values()
            if isinstance(action, Touch) and action.target and not _label_at(screen, action.target.bounds):
                labels.append(action.target.label)
        self._learner.everything(self._sights(screens), [*tasks, *labels], written)

    def learn_findings(self, screen: Screen) -> None:
        """Only what the parser calls a private value, on this screen or scrolled out of its sight."""
        self._learner.findings(*self._sights([screen]))

    def text(self, text: str) -> str:
        plain = readable(text)
        redacted = self.values.replace(plain) if plain else plain
        for span in reversed(self._watched(redacted)):  # A keyword may be too short to be looked for as a value.
            word = redacted[span.start : span.end]
            self.values.add(word, span.kind)
            redacted = redacted[: span.start] + self.values.replace(word) + redacted[span.end :]
        # Markup may hold what a reader does not see, such as the target of a link.
        return (
            redacted if redacted != plain or ("<" in text and (not self._masking or self.values.find(text))) else text
        )

    def screen(self, screen: Screen) -> Screen:
        if self._masking and not self.values:
            return screen
        tree, ((_, lines),) = self._tree(screen), self._sights([screen])
        drawn = pixel_passages(lines)
        boxes = [*_changed_views(screen, tree, drawn), *self._lines_with_values(drawn)]
        if self._watchlist.sensitive(apps_in(screen)):
            boxes = [screen.bounds]
        if self._masking and tree.windows == screen.windows:
            return paint_over(screen, boxes)
        return paint_over(replace(screen, xml=tree.xml), boxes, always=not self._masking)

    def action(self, action: Action, screen: Screen | None = None) -> Action:
        """`screen` is the one that it was taken on, if that was not learned with it."""
        if isinstance(action, Touch) and action.target and action in self.keyed:
            return action.model_copy(update={"target": action.target.model_copy(update={"label": _KEY})})
        if isinstance(action, Touch) and action.target:
            # A label is cut short, perhaps in the middle of a value, so it is taken from the redacted tree.
            screen, target = screen or self._taken_on.get(action), action.target
            label = _label_at(self._tree(screen), target.bounds) if screen else None
            same = screen and label == _label_at(screen, target.bounds)
            label = self.text(target.label) if same or not label else label
            return action.model_copy(update={"target": target.model_copy(update={"label": label})})
        texts = {name: self.text(text) for name, text in free_text(action).items()}
        if isinstance(action, TypeText) and texts["text"] == action.text:
            texts["text"] = self.values.holding(action.text) or action.text
        return action.model_copy(update=texts)

    def _learn_keying(self, actions: Sequence[Action]) -> None:
        for keyed, run in groupby(actions, key=lambda action: bool(_digit(action))):
            if keyed and len(taps := list(run)) >= _FEWEST_KEYS:
                self.keyed.update(taps)
                self.values.add("".join(map(_digit, taps)), "number")

    def _watched(self, text: str) -> list[Span]:
        holes = [match.span() for match in PLACEHOLDER.finditer(text)]
        return merged(piece for span in self._watchlist.spans(text) for piece in outside(text, span, holes))

    def _sights(self, screens: Sequence[Screen]) -> list[Sight]:
        pictures = [screen.screenshot for screen in screens if screen.screenshot]
        read = iter(self._ocr.read_all(pictures) if self._ocr else ())
        return [(screen, next(read, ()) if screen.screenshot else ()) for screen in screens]

    def _tree(self, screen: Screen) -> Screen:
        """Written anew, which drops every attribute that tipo does not read."""
        key = screen.xml, len(self.values)
        if key not in self._trees:
            windows = tuple(map(self._node, screen.windows))
            self._trees[key] = Screen.parsed(
                screen.width, screen.height, screen.xml and dump_tree(windows), windows, None
            )
        return self._trees[key]

    def _node(self, node: Node) -> Node:
        # A web page or a Compose app may put anything into an id.
        names = (name for name in _NAMES if not _DOTTED_NAME.fullmatch(getattr(node, name)))
        texts = {
            name: self.text(getattr(node, name)) for name in (*_TEXTS, "resource_id", *names) if getattr(node, name)
        }
        return replace(node, children=tuple(map(self._node, node.children)), **texts)  # type: ignore[arg-type]

    def _lines_with_values(self, lines: Sequence[Passage]) -> Iterator[Bounds]:
        for run in (*([line] for line in lines), *paragraphs(lines)):
            hits, ends = self.values.find(joined(run)), accumulate(len(line.text) + 1 for line in run)
            for line, end in zip(run, ends, strict=True):
                touched = any(hit.start < end - 1 and hit.end > end - 1 - len(line.text) for hit in hits)
                if touched or self._watched(line.text):
                    yield around(line.bounds)


def _changed_views(screen: Screen, tree: Screen, drawn: Sequence[Passage]) -> Iterator[Bounds]:
    """Each whole; or of a large one, the lines in it that the redacted tree does not say."""
    width = max((window.bounds.right for window in screen.windows), default=0)
    doubtful = unsaid(drawn, tree_passages(walk(tree.windows)))
    for before, after in zip(walk(screen.windows), walk(tree.windows), strict=True):
        changed = [name for name in _TEXTS if readable(getattr(before, name)) != readable(getattr(after, name))]
        if not changed:
            continue
        boxes = [before.bounds]
        if width > screen.width:  # The screenshot may have been shrunk since the tree was dumped.
            boxes.append(Bounds(*(round(side * screen.width / width) for side in before.bounds)))
        own_text = "text" in changed and not before.children
        if drawn and not own_text and before.bounds.area > _LARGE * screen.bounds.area:
            yield from (around(line.bounds) for line in doubtful if any(box.within(line.bounds).area for box in boxes))
        else:
            yield from boxes


def _digit(action: Action) -> str:
    """The one on a key such as "2" or "2, ABC"."""
    label = action.target.label if isinstance(action, Touch) and action.target else ""
    return label[0] if re.fullmatch(r"\d(\W{1,3}([A-Za-z]( ?[A-Za-z]){2,3})?)?", label) else ""


def _label_at(screen: Screen, bounds: Bounds) -> str | None:
    there = [each for each in screen.elements if each.bounds == bounds]
    return shown_label(max(there, key=lambda each: each.role not in ("text", "list"))) if there else None
