"""Lay out exactly what would leave, in a folder. Here is where a person's unredacted data is refused."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tipo_vlm.hub import cards
from tipo_vlm.hub.repositories import ADAPTER_CONFIG, ADAPTER_WEIGHTS, LOCAL, README, RECORD, Kind, allowed
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.preferences.card import NAMELESS, DatasetCard
from tipo_vlm.trajectories.provenance import Source, nameless
from tipo_vlm.workspace import SHARED, Frozen, TipoError, staged_folder
from tipo_vlm.workspace.records import read_json

_NAMES_THINGS_HERE = ("model_name_or_path", "collections", "dataset_name", "hub_model_id", "reference")


class Item(Frozen):
    name: str
    bytes: int
    sha256: str


@dataclass(frozen=True)
class Parcel:
    kind: Kind
    folder: Path
    sources: tuple[Source, ...]
    dropped: Mapping[str, int] = field(default_factory=dict)
    """Rows that a dataset leaves out, by reason."""
    version: str | None = None
    """An adapter's."""

    @property
    def items(self) -> list[Item]:
        paths = sorted(path for path in self.folder.iterdir() if allowed(self.kind, path.name))
        return [Item(name=path.name, bytes=path.stat().st_size, sha256=_sha256(path)) for path in paths]


def pack_dataset(dataset: Path, repository: str, folder: Path) -> Parcel:
    card = DatasetCard.load(dataset / RECORD)
    if not card.provenance or not card.nameless or any(each.exposed for each in card.provenance):
        raise TipoError(f"{dataset} was not built redacted, and only a redacted dataset is pushed")
    sources = nameless(card.provenance)
    named = {"user": _nameless(card.user), "collections": tuple(each.name for each in sources), "provenance": sources}
    with staged_folder(folder) as draft:
        for path in dataset.glob("*.parquet"):
            shutil.copyfile(path, draft / path.name)
        card.model_copy(update=named).save(draft / RECORD)
        (draft / README).write_text(cards.dataset_card(card.model_copy(update=named), repository), encoding="utf-8")
    return Parcel("dataset", folder, card.provenance, card.dropped)


def check_learned(sources: Sequence[Source], allow_unredacted: bool) -> None:
    """Weights can give back what they were trained on, and cannot be redacted afterwards."""
    exposed = [each.name for each in sources if each.exposed]
    if exposed and not allow_unredacted:
        raise TipoError(
            f"an adapter that learns from unredacted personal data ({', '.join(exposed)}) can repeat it, and is not "
            "pushed; train with `--redact true`, or if the data's owner agrees, push with --allow-unredacted"
        )


def pack_adapter(
    adapter: Path, learned: Sequence[Source], repository: str, folder: Path, allow_unredacted: bool
) -> Parcel:
    manifest, sources = Manifest.of(adapter), nameless(learned)
    check_learned(learned, allow_unredacted)
    if manifest.refusal:
        raise TipoError(f"{adapter} did not pass its checks, and is not pushed: {manifest.refusal}")
    base = Path(manifest.base_model)
    name = LOCAL + base.name if base.is_absolute() else manifest.base_model
    manifest = manifest.model_copy(
        update={
            "owner": _nameless(manifest.owner),
            "base_model": name,
            "collections": tuple(each.name for each in sources),
            "provenance": sources,
            "recipe": {key: value for key, value in manifest.recipe.items() if key not in _NAMES_THINGS_HERE},
        }
    )
    config = read_json(adapter / ADAPTER_CONFIG) | {"base_model_name_or_path": name}
    with staged_folder(folder) as draft:
        shutil.copyfile(adapter / ADAPTER_WEIGHTS, draft / ADAPTER_WEIGHTS)
        (draft / ADAPTER_CONFIG).write_text(json.dumps(config, indent=2, sort_keys=True), encoding="utf-8")
        (draft / README).write_text(cards.model_card(manifest, repository), encoding="utf-8")
        manifest.save(draft / RECORD)
    return Parcel("adapter", folder, tuple(learned), version=adapter.name)


def _nameless(owner: str) -> str:
    return owner if owner == SHARED else NAMELESS


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
