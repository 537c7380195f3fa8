"""A vision-language model with an adapter, as a policy."""

from collections.abc import Sequence
from pathlib import Path

from tipo_vlm.actions import Action
from tipo_vlm.models.features import Features
from tipo_vlm.models.host import Host
from tipo_vlm.models.packing import Row
from tipo_vlm.trajectories import Situation

_BATCH = 16


class VlmPolicy:
    def __init__(self, adapter: Path, host: Host | None = None, cache: Sequence[Path] = ()) -> None:
        """Without `cache` folders, nothing of what the policy sees is written to disk."""
        self.adapter = adapter
        self._host = host or Host()
        with self._host.using(adapter) as vlm:
            self._features = Features(vlm, cache)

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        with self._host.using(self.adapter) as vlm:
            rows = [vlm.row(vlm.rendering.prompt(situation)) for situation in situations]
            by_length = sorted(rows, key=lambda row: len(row.prompt))
            replies: dict[Row, str] = {}
            for start in range(0, len(rows), _BATCH):
                batch = by_length[start : start + _BATCH]
                features = self._features([row.image for row in batch])
                replies.update(zip(batch, vlm.generate(batch, features), strict=True))
        return [vlm.rendering.parse(replies[row], each.screen) for row, each in zip(rows, situations, strict=True)]
