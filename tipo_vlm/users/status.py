"""How a user's latest training run went."""

from typing import Literal

from tipo_vlm.workspace import Record


class Status(Record):
    state: Literal["training", "done", "refused", "failed"]
    """A run that was killed stays `training`. A `refused` adapter is saved, and is not current."""
    inputs: str
    """A digest of the recipe, the reference, the profile and the episodes."""
    version: str | None = None
    reason: str = ""
