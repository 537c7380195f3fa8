"""What a model predicts at each token of some replies, for training."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import torch

from tipo_vlm.models import unshared
from tipo_vlm.models.cache import Cache
from tipo_vlm.models.features import features_of
from tipo_vlm.models.packing import Packed, Row
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.workspace import digest


@dataclass(frozen=True)
class Scores:
    rows: Sequence[Row]
    logits: torch.Tensor
    picks: Sequence[int]
    """For each token of each reply, the line of `logits` that predicts it."""

    @cached_property
    def logps(self) -> torch.Tensor:
        """Of each row's reply."""
        targets = [token for row in self.rows for token in row.reply]
        return self._by_row(self._distributions[list(self.picks), targets])

    def divergence(self, reference: Scores) -> torch.Tensor:
        """KL from the reference over the whole vocabulary, summed along each reply."""
        ours = self._distributions
        return self._by_row((ours.exp() * (ours - reference._distributions)).sum(-1)[list(self.picks)])

    @cached_property
    def _distributions(self) -> torch.Tensor:
        return self.logits.log_softmax(-1, dtype=torch.float32)

    def _by_row(self, by_token: torch.Tensor) -> torch.Tensor:
        return torch.stack([part.sum() for part in by_token.split([len(row.reply) for row in self.rows])])


class Scorer:
    def __init__(self, vlm: Vlm, cache: Cache | None = None, revisits: bool = False) -> None:
        """With `revisits`, rows come again, and their states below the adapter are kept on disk."""
        self._vlm = vlm
        self.cache = cache or Cache()
        self._revisits = revisits

    def scores(self, rows: Sequence[Row], adapter: str | None = "default") -> Scores:
        """Under the named adapter, or under none."""
        vlm = self._vlm
        if vlm.family is None:
            logits = unshared.reply_logits(vlm, rows, adapter)
            return Scores(rows, logits, range(len(logits)))
        language, packed, cut = vlm.language, vlm.pack(rows), self._cut()
        predictors = [place for row in rows for place in packed.predictors(row)]
        lines = {place: line for line, place in enumerate(dict.fromkeys(predictors))}
        features = [] if cut else features_of(vlm, self.cache, packed.images)
        hidden = self._below_adapter(packed, cut) if cut else language.embed(packed, features)
        hidden = language.run(hidden, packed, range(cut, len(language.layers)), adapter, features, list(lines))
        return Scores(rows, language.logits(hidden), [lines[place] for place in predictors])

    def key(self, what: str, row: Row) -> str:
        return digest(what, self._vlm.setting, repr((row.prompt, row.reply)), row.image)

    def _cut(self) -> int:
        """How many layers a row passes only once. None under FSDP, where all processes must run the same ones."""
        vlm = self._vlm
        assert vlm.family
        depth = vlm.language.frozen_depth
        apart = vlm.family.layers_fed(vlm.model.config) - 1 <= depth < len(vlm.language.layers)
        return depth if apart and not vlm.language.sharded else 0

    @torch.no_grad()
    def _below_adapter(self, packed: Packed, cut: int) -> torch.Tensor:
        vlm, keys = self._vlm, {row: self.key(f"layers to {cut}", row) for row in packed.places}
        states = {row: found for row, key in keys.items() if (found := self.cache.get(key, vlm.device)) is not None}
        if missing := [row for row in keys if row not in states]:
            new = packed if len(missing) == len(keys) else vlm.pack(missing)
            features = features_of(vlm, self.cache, new.images)
            output = vlm.language.run(vlm.language.embed(new, features), new, range(cut), features=features)
            for row in missing:
                states[row] = self.cache.put(keys[row], output[new.places[row]], row.shared, self._revisits)
        first = next(iter(states.values()))
        hidden = first.new_empty(len(packed.tokens), first.shape[1])
        for row, places in packed.places.items():
            hidden[places] = states[row]
        return hidden
