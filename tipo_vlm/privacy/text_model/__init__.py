"""The small text model: what a string is about, and where in it the names, addresses and secrets are."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path
from threading import Lock

import numpy as np

from tipo_vlm.privacy.categories import Category, Span
from tipo_vlm.privacy.text_model import screen_network
from tipo_vlm.privacy.text_model.lexicon import FLAGS, Encoded, Lexicon, pack
from tipo_vlm.privacy.text_model.network import LABELS, MARGIN, TAGS, forward

LEXICON, WEIGHTS, SCREEN_WEIGHTS = (
    Path(__file__).with_name(f"{name}.npz") for name in ("lexicon", "weights", "screens")
)

type Stacked = Mapping[str, np.ndarray]
"""Several networks' weights, along a first axis. They slip in different places, so their chances are averaged."""

_TAG_CATEGORIES: dict[str, Category] = {"name": "identity", "address": "location", "secret": "credentials"}
# A missed name is a leak, and a word hidden in vain is only a nuisance.
_TAGGED, _TAGGED_IN_LOWER_CASE = 0.25, 0.7
# What is tagged takes its neighbours with it, down to this chance.
_JOINED = 0.08
_BATCH_UNITS = 2048
_PART, _OVERLAP = 2000, 200
_REMEMBERED = 1 << 15


@dataclass(frozen=True, eq=False)
class Reading:
    chances: dict[str, float]
    """For each of `LABELS`."""
    spans: tuple[Span, ...]
    vector: np.ndarray
    """What the screen network is told of the text."""


class TextModel:
    def __init__(self, lexicon: Lexicon, texts: Stacked, screens: Stacked | None = None) -> None:
        self.lexicon = lexicon
        members = zip(*(each.astype(np.float32) for each in texts.values()), strict=True)
        self._members = [dict(zip(texts, each, strict=True)) for each in members]
        self._screens = {
            name: each.astype(np.float32).reshape(len(each), -1, each.shape[-1])
            for name, each in (screens or {}).items()
        }
        self._known: OrderedDict[str, Reading] = OrderedDict()
        self._lock = Lock()

    def read(self, texts: Iterable[str]) -> dict[str, Reading]:
        """Texts that were read lately cost nothing, and the rest go through the network together."""
        with self._lock:
            found = {text: self._known.get(text) for text in texts}
            fresh = dict(self._compute([text for text, reading in found.items() if reading is None]))
            self._known.update(fresh)
            while len(self._known) > _REMEMBERED:
                self._known.popitem(last=False)
        return {text: reading or fresh[text] for text, reading in found.items()}

    def judge(self, texts: np.ndarray) -> np.ndarray:
        """The chances of `VERDICTS` for each of a screen's texts, from the rows that describe them."""
        edges = ((0, 0), (1, 1), (0, 0))
        inputs, present = np.pad(texts[None], edges), np.pad(np.ones((1, len(texts), 1), np.float32), edges)
        return np.asarray(_softmax(screen_network.forward(self._screens, inputs, present)).mean(axis=0))

    def forget(self) -> None:
        """All that it has read."""
        self._known.clear()
        self.lexicon.unit.cache_clear()

    def _compute(self, texts: list[str]) -> Iterator[tuple[str, Reading]]:
        """A long text is read in overlapping parts, so that memory stays flat. Its first part says what it is about."""
        starts = {text: range(0, max(1, len(text) - _OVERLAP), _PART - _OVERLAP) for text in texts}
        readings = self._batched(text[start : start + _PART] for text in texts for start in starts[text])
        for text in texts:
            parts = [(start, next(readings)) for start in starts[text]]
            # A span at a cut is half a word, and the next part sees all of it.
            whole = ((at, each) for at, part in parts for each in part.spans if not _at_cut(each, at, len(text)))
            spans = {each._replace(start=each.start + at, end=each.end + at) for at, each in whole}
            yield text, replace(parts[0][1], spans=tuple(sorted(spans)))

    def _batched(self, texts: Iterable[str]) -> Iterator[Reading]:
        batch, units = list[Encoded](), 0
        for text in texts:
            batch.append(self.lexicon.encode(text))
            if (units := units + len(batch[-1].words) + 1) >= _BATCH_UNITS:
                yield from self._run(batch)
                batch, units = [], 0
        yield from self._run(batch) if batch else ()

    def _run(self, batch: list[Encoded]) -> Iterator[Reading]:
        packed = pack(batch)
        inputs = self.lexicon.inputs(packed)
        pools = (
            lambda rows: np.add.reduceat(rows, packed.starts),
            lambda rows: np.maximum.reduceat(rows, packed.starts),
        )
        *heads, meanings = zip(*(forward(each, inputs, packed.present, *pools) for each in self._members), strict=True)
        labels, tags = (_softmax(np.stack(head)).mean(axis=0) for head in heads)
        inner = packed.present[MARGIN:-MARGIN]
        words = pools[0](inputs[MARGIN:-MARGIN, : self.lexicon.vectors.shape[1]] * inner) / np.sqrt(
            pools[0](inner).clip(min=1)
        )
        tagged = pools[1](tags[:, 1:] * inner)
        vectors = np.concatenate(
            [3 * labels, 1 + np.log(labels + 1e-3) / 4, 2 * tagged, words / 2, meanings[0]], axis=1
        )
        best = np.where(1 - tags[:, 0] > _JOINED, tags[:, 1:].argmax(axis=1) + 1, 0).tolist()
        for encoded, start, chances, vector in zip(
            batch, packed.starts.tolist(), labels.tolist(), vectors, strict=True
        ):
            units = slice(start, start + len(encoded.places))
            spans = tuple(_spans(encoded, best[units], tags[units])) if any(best[units]) else ()
            yield Reading(dict(zip(LABELS, chances, strict=True)), spans, vector)


def _at_cut(span: Span, at: int, length: int) -> bool:
    return (at > 0 and span.start == 0) or (span.end >= _PART - 1 and at + _PART < length)


def _spans(encoded: Encoded, best: list[int], chances: np.ndarray) -> Iterator[Span]:
    for tagged, run in groupby(range(len(best)), key=lambda unit: best[unit] > 0):
        units = list(run)
        kind = TAGS[1 + chances[units, 1:].sum(axis=0).argmax()] if tagged else ""
        lone = kind == "name" and len(units) == 1 and not encoded.flags[units[0]] & (FLAGS["capital"] | FLAGS["han"])
        if tagged and 1 - chances[units, 0].min() > (_TAGGED_IN_LOWER_CASE if lone else _TAGGED):
            yield Span(encoded.places[units[0]][0], encoded.places[units[-1]][1], kind, _TAG_CATEGORIES[kind])


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


@cache
def text_model() -> TextModel:
    """The one that ships in the package."""
    with np.load(WEIGHTS) as texts, np.load(SCREEN_WEIGHTS) as screens:
        return TextModel(Lexicon.load(LEXICON), dict(texts), dict(screens))
