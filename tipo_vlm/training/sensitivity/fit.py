"""Fit the network, and measure it on lines that it has not seen."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch.nn.functional import cross_entropy, dropout

from tipo_vlm.privacy.text_model import TextModel
from tipo_vlm.privacy.text_model.lexicon import FLAGS, GIVEN_NAME, SURNAME, Encoded, Lexicon, pack
from tipo_vlm.privacy.text_model.network import LABELS, MARGIN, TAGS, VALUES, forward, shapes
from tipo_vlm.training.sensitivity.corpus import TASK, Corpus, Line, Sample
from tipo_vlm.workspace.progress import progress

type Weights = dict[str, torch.Tensor]

_BATCH = 96
_RATE = 3e-3
IGNORED = -100


def fit(lines: list[Line], lexicon: Lexicon, epochs: int, seed: int) -> dict[str, np.ndarray]:
    corpus, rng = Corpus(lines, lexicon, seed), np.random.default_rng(seed)

    def batches() -> list[list[Sample]]:
        samples = corpus.epoch()
        return [samples[start : start + _BATCH] for start in range(0, len(samples), _BATCH)]

    return descend(
        shapes(lexicon.width), batches, lambda weights, batch: _loss(weights, lexicon, batch, rng), epochs, seed
    )


def descend[Batch](
    matrices: dict[str, tuple[int, int]],
    batches: Callable[[], list[Batch]],
    loss: Callable[[Weights, Batch], torch.Tensor],
    epochs: int,
    seed: int,
) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    weights = {}
    for name, shape in matrices.items():
        weights[name] = (torch.randn(shape) / math.sqrt(3 * shape[0])).requires_grad_()
        weights[f"{name}+"] = torch.zeros(shape[1], requires_grad=True)
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=0.1, fused=True)
    with progress("fit", epochs, "epoch") as bar:
        for epoch in range(epochs):
            for number, batch in enumerate(drawn := batches()):
                done = (epoch + number / len(drawn)) / epochs
                optimizer.param_groups[0]["lr"] = _RATE * min(0.1 + 20 * done, 1 - done)
                loss(weights, batch).backward()
                optimizer.step()
                optimizer.zero_grad()
            bar.update()
    return {name: each.detach().half().numpy() for name, each in weights.items()}


def stacked(members: list[dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    return {name: np.stack([each[name] for each in members]) for name in members[0]}


def measure(model: TextModel, lines: list[Line], seed: int) -> dict[str, float]:
    samples = Corpus(lines, model.lexicon, seed).plain_samples()
    readings = model.read(each.text for each in samples)
    guessed = [(each.label, readings[each.text].chances) for each in samples if each.label != TASK]
    private = [(label, sum(chances[each] for each in VALUES) > 0.5) for label, chances in guessed]
    covered = [
        any(span.start <= start and end <= span.end for span in readings[each.text].spans)
        for each in samples
        for start, end, _ in each.tags
    ]
    shares = {
        "label_accuracy": [label == max(chances, key=chances.__getitem__) for label, chances in guessed],
        "private_recall": [called for label, called in private if label in VALUES],
        "plain_called_private": [called for label, called in private if label == "plain"],
        "slot_recall": covered,
        "plain_tagged": [
            bool(readings[each.text].spans) for each in samples if each.label == "plain" and not each.tags
        ],
    }
    return {"lines": len(lines), **{name: round(float(np.mean(each)), 3) for name, each in shares.items()}}


def _loss(weights: Weights, lexicon: Lexicon, batch: list[Sample], rng: np.random.Generator) -> torch.Tensor:
    encoded = [lexicon.encode(each.text) for each in batch]
    packed = pack(encoded)
    # Real screens are full of words, and names, that no list has.
    spelt = (packed.words > 0) & (packed.flags & (FLAGS["han"] | FLAGS["sign"]) == 0)
    unknown, unlisted = (
        spelt & (rng.random(len(spelt)) < np.where(packed.flags & FLAGS["capital"], 0.1, 0.05)),
        rng.random(len(spelt)) < 0.15,
    )
    packed.words[unknown] = 0
    packed.flags[unknown] |= FLAGS["unknown"]
    packed.flags[unknown | unlisted] &= ~(GIVEN_NAME | SURNAME)

    rows = len(packed.words) - 2 * MARGIN
    lengths = torch.from_numpy(np.diff(packed.starts, append=rows))
    total, most = (partial(torch.segment_reduce, reduce=how, lengths=lengths) for how in ("sum", "max"))
    inputs = dropout(torch.from_numpy(lexicon.inputs(packed)), 0.15)
    labels, tags, _ = forward(weights, inputs, torch.from_numpy(packed.present), total, most, partial(dropout, p=0.2))

    wanted_tags = torch.full((rows,), IGNORED)
    for sample, units, start in zip(batch, encoded, packed.starts, strict=True):
        wanted_tags[start : start + len(units.places)] = torch.tensor(_tags(sample, units))
    wanted_labels = torch.tensor([IGNORED if each.label == TASK else LABELS.index(each.label) for each in batch])
    return cross_entropy(labels, wanted_labels, label_smoothing=0.01) + 2 * cross_entropy(tags, wanted_tags)


def _tags(sample: Sample, units: Encoded) -> list[int]:
    return [
        next((TAGS.index(tag) for start, end, tag in sample.tags if start <= place < end), 0)
        for place, _ in units.places
    ]
