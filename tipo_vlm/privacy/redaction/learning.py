"""Gather the private values in screens and texts."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tipo_vlm.privacy.categories import Span
from tipo_vlm.privacy.context import find_clues
from tipo_vlm.privacy.findings import Finding
from tipo_vlm.privacy.forms import split_numbers
from tipo_vlm.privacy.ocr import Line
from tipo_vlm.privacy.passages import Passage, pixel_passages, readable, tree_passages
from tipo_vlm.privacy.redaction.pixels import joined, paragraphs
from tipo_vlm.privacy.redaction.placeholders import Placeholders
from tipo_vlm.privacy.redaction.values import STANDS_FOR_A_VALUE, find_values, outside
from tipo_vlm.privacy.text_model import text_model
from tipo_vlm.privacy.watchlist import Watchlist
from tipo_vlm.screen import Screen
from tipo_vlm.screen.tree import walk

type Sight = tuple[Screen, Sequence[Line]]
"""A screen, with what OCR read on it."""

_PARTS_OF_A_TEXT = ("email", "phone", "card", "iban", "address", "coordinates", "keyword", "pattern")
"""Kinds of finding that leave the rest of their text standing."""
_LABELLED = ("id_number", "one_time_code")
_SECRETS = ("password_field", "one_time_code", "credential", "recovery_phrase")
_KINDS = {**dict.fromkeys(_SECRETS, "secret"), "sensitive_app": "text", "display_name": "name"}
_TOPICS = {"message": "message", "health": "health_record", "financial": "money"}
_SURE = 0.9


class Learner:
    def __init__(self, values: Placeholders, watchlist: Watchlist) -> None:
        self._values = values
        self._watchlist = watchlist

    def everything(self, sights: Sequence[Sight], tasks: Sequence[str], written: Sequence[str]) -> None:
        """Trees go first and pixels last, so that a value is known in its truest spelling."""
        nodes = [node for screen, _ in sights for node in walk(screen.windows)]
        ids = {re.sub(r"^[\w.]+:id/", "", node.resource_id): None for node in nodes}
        self._values.reserve(" ".join([*tasks, *written, *(screen.xml for screen, _ in sights)]))
        worded = [name for name in ids if " " in name or not name.isascii()]
        # Some dumpers fill an empty text with the view's id.
        shown = (
            text
            for node in nodes
            for text in (node.text, node.description, node.hint)
            if text != node.name or not node.children
        )
        self._texts([*shown, *worded])
        for name in ids:
            # Every other id looks like a password.
            self._spans(name, [each for each in find_values(name, None, self._watchlist) if each.kind != "secret"])
        self._texts([*tasks, *written], commands=tasks)
        drawn = [pixel_passages(lines) for _, lines in sights]
        self._texts(line.text for lines in drawn for line in lines)
        self._wrapped([joined(run) for lines in drawn for run in paragraphs(lines)])
        for sight in sights:
            self._split_numbers(sight)
            for finding, passage in self._found(sight, also="display_name"):
                if not self._hidden_enough(finding, passage.text):
                    self.whole(passage.text, finding.kind)
        for text, reading in text_model().read(filter(None, map(readable, written))).items():
            topic = max(_TOPICS, key=reading.chances.__getitem__)
            if reading.chances[topic] > _SURE:
                self.whole(text, _TOPICS[topic])

    def findings(self, sight: Sight) -> None:
        """The texts in which the parser finds a private value, and every patterned value. Names are left."""
        for finding, passage in self._found(sight):
            self.whole(passage.text, finding.kind)
        self._split_numbers(sight)
        passages = (*tree_passages(walk(sight[0].windows)), *pixel_passages(sight[1]))
        for text in dict.fromkeys(text for each in passages for text in (each.text, each.raw)):
            self._spans(text, find_values(text, None, self._watchlist))

    def whole(self, text: str, kind: str) -> None:
        if text and not STANDS_FOR_A_VALUE.fullmatch(text):
            self._values.add(text, kind := _KINDS.get(kind, kind), whole_text=kind != "secret")

    def _hidden_enough(self, finding: Finding, text: str) -> bool:
        """Whether the value that was found is a part of its text, and is known already."""
        left = self._values.replace(text)
        return left != text and (
            finding.kind in _PARTS_OF_A_TEXT
            or (finding.kind in _LABELLED and not re.search(r"\d", STANDS_FOR_A_VALUE.sub("", left)))
        )

    def _split_numbers(self, sight: Sight) -> None:
        screen, lines = sight
        for boxes in (*split_numbers([*tree_passages(walk(screen.windows))]), *split_numbers(pixel_passages(lines))):
            self._values.add_in_pieces([each.text for each in boxes], "number")

    def _found(self, sight: Sight, also: str = "") -> Iterator[tuple[Finding, Passage]]:
        """On the screen as it is seen, and then with what is scrolled out of sight."""
        screen, lines = sight
        visible, nodes = screen.visible_nodes(), list(walk(screen.windows))
        for each in [visible] if len(visible) == len(nodes) else [visible, nodes]:
            clues = find_clues(screen, each, lines, self._watchlist)
            yield from (
                (finding, passage)
                for finding, passage in clues
                if passage and (finding.is_value or finding.kind == also)
            )

    def _values_in(self, texts: Iterable[str]) -> dict[str, list[Span]]:
        readings = text_model().read(filter(None, map(readable, filter(None, texts))))
        return {text: find_values(text, reading, self._watchlist) for text, reading in readings.items()}

    def _texts(self, texts: Iterable[str], commands: Sequence[str] = ()) -> None:
        found = self._values_in(texts)
        # A value that stands alone has the surest ends, so it is learned first.
        for text in sorted(found, key=lambda text: [each[:2] for each in found[text]] != [(0, len(text))]):
            self._spans(text, found[text], text in commands)

    def _wrapped(self, paragraphs: Sequence[str]) -> None:
        """What only shows when lines are read together. Any two capitalised words would look like a name."""
        for text, spans in self._values_in(paragraphs).items():
            known = [hit[:2] for hit in self._values.find(text)]
            self._spans(text, [each for each in spans if each.kind != "name" and any(outside(text, each, known))])

    def _spans(self, text: str, spans: Sequence[Span], command: bool = False) -> None:
        # The model may take a word beside a name for part of it. The name keeps its placeholder all the same.
        hits = self._values.find(text) if any(each.kind == "name" for each in spans) else []
        names = [hit[:2] for hit in hits if re.search(r"[^!-~]", text[hit.start : hit.end])]
        for span in spans:
            for piece in outside(text, span, names) if span.kind == "name" else [span]:
                value = text[piece.start : piece.end]
                verb = command and piece.start == 0 and piece.end < span.end and value.isascii() and value.isalpha()
                if not verb:  # As in "Star Ann Lee".
                    self._values.add(value, piece.kind)
