"""A vision-language model with an adapter, as a policy."""

from collections.abc import Sequence
from pathlib import Path

from tipo_vlm.actions import Action
from tipo_vlm.models.features import Features
from tipo_vlm.models.lora import load_adapted
from tipo_vlm.models.packing import Row
from tipo_vlm.models.vlm import Dtype
from tipo_vlm.trajectories import Situation

_BATCH = 16


class VlmPolicy:
    def __init__(self, adapter: Path, dtype: Dtype = "auto", cache: Sequence[Path] = ()) -> None:
        """Without `cache` folders, nothing of what the policy sees is written to disk."""
        self.vlm = load_adapted(adapter, dtype)
        if self.vlm.model.dtype.itemsize == 4:
            # Merging spares two products per projection. In 16 bits it would round the adapter away.
            self.vlm.model = self.vlm.model.merge_and_unload()
        self._features = Features(self.vlm, cache)

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        rendering = self.vlm.rendering
        rows = [self.vlm.row(rendering.prompt(situation)) for situation in situations]
        by_length = sorted(rows, key=lambda row: len(row.prompt))
        replies: dict[Row, str] = {}
        for start in range(0, len(rows), _BATCH):
            batch = by_length[start : start + _BATCH]
            features = self._features([row.image for row in batch])
            replies.update(zip(batch, self.vlm.generate(batch, features), strict=True))
        return [rendering.parse(replies[row], each.screen) for row, each in zip(rows, situations, strict=True)]
