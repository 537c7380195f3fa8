"""The small text model: what a string is about, and where in it the names, addresses and secrets are."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from threading import Lock

import numpy as np

from tipo_vlm.privacy.categories import Category, Span
from tipo_vlm.privacy.text_model.lexicon import Encoded, Lexicon, pack
from tipo_vlm.privacy.text_model.network import LABELS, TAGS, forward

LEXICON, WEIGHTS = (Path(__file__).with_name(name) for name in ("lexicon.npz", "weights.npz"))

_TAG_CATEGORIES: dict[str, Category] = {"name": "identity", "address": "location", "secret": "credentials"}
# A missed name is a leak, and a word hidden in vain is only a nuisance.
_TAGGED = 0.25
# What is tagged takes its neighbours with it, down to this chance.
_JOINED = 0.08
_BATCH_UNITS = 2048
_PART, _OVERLAP = 2000, 200
_REMEMBERED = 1 << 15


@dataclass(frozen=True)
class Reading:
    chances: dict[str, float]
    """For each of `LABELS`."""
    spans: tuple[Span, ...]


class TextModel:
    def __init__(self, lexicon: Lexicon, members: Sequence[Mapping[str, np.ndarray]]) -> None:
        """Networks from different seeds slip in different places, so the chances of several are averaged."""
        self.lexicon = lexicon
        self._members = [{name: each.astype(np.float32) for name, each in weights.items()} for weights in members]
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
            yield text, Reading(parts[0][1].chances, tuple(sorted(spans)))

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
        scores = [forward(weights, inputs, packed.present, *pools) for weights in self._members]
        labels, tags = (np.mean([_softmax(each) for each in head], axis=0) for head in zip(*scores, strict=True))
        best = np.where(1 - tags[:, 0] > _JOINED, tags[:, 1:].argmax(axis=1) + 1, 0).tolist()
        for encoded, start, chances in zip(batch, packed.starts.tolist(), labels.tolist(), strict=True):
            units = slice(start, start + len(encoded.places))
            spans = tuple(_spans(encoded, best[units], tags[units])) if any(best[units]) else ()
            yield Reading(dict(zip(LABELS, chances, strict=True)), spans)


def _at_cut(span: Span, at: int, length: int) -> bool:
    return (at > 0 and span.start == 0) or (span.end >= _PART - 1 and at + _PART < length)


def _spans(encoded: Encoded, best: list[int], chances: np.ndarray) -> Iterator[Span]:
    for tagged, run in groupby(range(len(best)), key=lambda unit: best[unit] > 0):
        units = list(run)
        if tagged and 1 - chances[units, 0].min() > _TAGGED:
            kind = TAGS[1 + chances[units, 1:].sum(axis=0).argmax()]
            yield Span(encoded.places[units[0]][0], encoded.places[units[-1]][1], kind, _TAG_CATEGORIES[kind])


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))


@cache
def text_model() -> TextModel:
    """The one that ships in the package."""
    with np.load(WEIGHTS) as stored:
        stacked = dict(stored)
    members = [dict(zip(stacked, each, strict=True)) for each in zip(*stacked.values(), strict=True)]
    return TextModel(Lexicon.load(LEXICON), members)
