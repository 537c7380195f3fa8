"""What is saved beside a dataset's rows."""

from typing import Any

from pydantic import Field

from tipo_vlm.models.prompt import Rendering
from tipo_vlm.trajectories import PLAIN_MIX, Mix
from tipo_vlm.trajectories.provenance import Source
from tipo_vlm.workspace import Record
from tipo_vlm.workspace.records import unless_default

CARD = "tipo.json"
NAMELESS = "user"
"""Stands for the user in whatever may leave the machine."""


class DatasetCard(Record):
    user: str
    rendering: Rendering
    collections: tuple[str, ...]
    rows: dict[str, dict[str, int]]
    """By config, then by split."""
    sources: dict[str, int] = Field(default={})
    categories: dict[str, int] = Field(default={})
    dropped: dict[str, int] = Field(default={})
    provenance: tuple[Source, ...] = ()
    templates: tuple[str, ...] = ()
    """The simulator's templates among its demonstrations."""
    mix: Mix = unless_default(PLAIN_MIX)
    nameless: bool = False
    """Whether its rows leave out the user's name."""

    @property
    def configs(self) -> list[dict[str, Any]]:
        """As `load_dataset` reads them from a README."""
        return [
            {
                "config_name": config,
                "data_files": [{"split": split, "path": file_name(config, split)} for split in counts if counts[split]],
            }
            for config, counts in self.rows.items()
            if any(counts.values())
        ]


def file_name(config: str, split: str) -> str:
    return f"{config}-{split}.parquet"
