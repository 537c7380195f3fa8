"""Which of a dataset's rows each objective learns from. All of them meet the same steps."""

from collections.abc import Sequence
from pathlib import Path

from tipo_vlm.preferences.card import CARD, DatasetCard
from tipo_vlm.preferences.dataset import rows_to_learn
from tipo_vlm.preferences.rows import text_of
from tipo_vlm.preferences.tables import Chain, Fields, Rewritten, Selection
from tipo_vlm.training.recipes import Objective


def rows_for(
    dataset: Path, objective: Objective, splits: Sequence[str] = ("train",)
) -> tuple[Sequence[Fields], Sequence[Fields]]:
    """Comparisons, and replay."""

    def rows(config: str) -> Sequence[Fields]:
        return Chain(*(rows_to_learn(dataset, config, split) for split in splits))

    pairs, padded, replay = map(rows, ("default", "padded", "replay"))
    if objective == "tipo":
        return Chain(pairs, padded), replay
    if objective == "trajectory":
        # Aligned episodes are compared whole. A pair from another source is a trajectory of one step.
        others = Selection(pairs, (index for index, row in enumerate(pairs) if row["source"] != "align"))
        return Chain(rows("trajectories"), others), replay
    # A step that is paired with padding is in no other row, and is as worth imitating as any.
    padding = DatasetCard.load(dataset / CARD).rendering.padding
    steps = Selection(padded, (index for index, row in enumerate(padded) if text_of(row["chosen"]) != padding))
    return pairs, Chain(replay, Rewritten(steps, lambda _, row: {**row, "completion": row["chosen"]}))
