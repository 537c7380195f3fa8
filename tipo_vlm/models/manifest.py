"""What is saved with an adapter's weights, and all that must match when they are loaded."""

from pathlib import Path
from typing import Any, Self

from tipo_vlm.models.prompt import Rendering
from tipo_vlm.trajectories import PLAIN_MIX, Mix
from tipo_vlm.trajectories.provenance import Source
from tipo_vlm.workspace import Record, TipoError
from tipo_vlm.workspace.records import unless_default

MANIFEST = "tipo.json"
LEARNED = "learned.json"


class Learned(Record):
    """The user's episodes that an adapter was trained or checked on. It lies beside the adapter and is never pushed."""

    episodes: tuple[str, ...]


class Manifest(Record):
    owner: str
    base_model: str
    base_fingerprint: str
    load_in_4bit: bool = False
    """Whether it was trained on the quantized base model, and so runs on it."""
    rendering: Rendering
    reference: str | None
    """The version of the reference that a user's adapter started from. None for a reference itself."""
    collections: tuple[str, ...]
    """What it learned from, as `owner/collection`."""
    templates: tuple[str, ...]
    """The simulator's templates among that."""
    mix: Mix = unless_default(PLAIN_MIX)
    recipe: dict[str, Any]
    metrics: dict[str, float]
    refusal: str = ""
    """Why the guard against collapse did not let it become current."""
    provenance: tuple[Source, ...] = unless_default(())
    """Where all that it learned from came from, its reference's data included."""

    @classmethod
    def of(cls, adapter: Path) -> Self:
        if not (adapter / MANIFEST).is_file():
            raise TipoError(f"{adapter} has no {MANIFEST}, so it is not an adapter that tipo trained")
        return cls.load(adapter / MANIFEST)
