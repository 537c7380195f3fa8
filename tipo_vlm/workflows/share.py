"""Push, pull and export datasets and adapters."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tipo_vlm.hub.fetching import fetch
from tipo_vlm.hub.parcels import Item, Parcel, pack_adapter, pack_dataset
from tipo_vlm.hub.pushes import Push
from tipo_vlm.hub.repositories import Kind, allowed, folder_name
from tipo_vlm.hub.sending import send
from tipo_vlm.models.manifest import MANIFEST, Manifest
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, DpoRecipe, SftRecipe
from tipo_vlm.trajectories.provenance import Source, trace
from tipo_vlm.users import User, Versions, references
from tipo_vlm.workspace import SHARED, TipoError, Workspace, lock

if TYPE_CHECKING:
    from tipo_vlm.preferences.export import Exported

type Owner = User | Workspace
"""A workspace stands for what is shared in it: demonstrations, and the reference."""


@dataclass(frozen=True)
class Pushed:
    files: list[Item]
    sources: tuple[Source, ...]
    dropped: Mapping[str, int]
    push: Push | None = None
    """None after a dry run."""
    folder: Path | None = None
    """After a dry run, where the files lie to be looked at."""


def push_dataset(
    owner: Owner,
    repository: str,
    recipe: DpoRecipe | SftRecipe | None = None,
    *,
    public: bool = False,
    dry_run: bool = False,
) -> Pushed:
    """Built anew from the episodes, with all that is personal redacted. With no recipe, for the current reference."""
    with _outbox(owner, "dataset", repository) as folder, _redacted_dataset(owner, recipe) as dataset:
        return _deliver(pack_dataset(dataset, repository, folder), repository, owner, public, dry_run)


def push_adapter(
    owner: Owner,
    repository: str,
    version: str | None = None,
    *,
    public: bool = False,
    allow_unredacted: bool = False,
    dry_run: bool = False,
) -> Pushed:
    """The current version, unless another is named."""
    adapter = _versions(owner).path(version)
    with _outbox(owner, "adapter", repository) as folder:
        parcel = pack_adapter(adapter, learned_by(place_of(owner)[0], adapter), repository, folder, allow_unredacted)
        return _deliver(parcel, repository, owner, public, dry_run)


def pull_dataset(owner: Owner, repository: str) -> Path:
    """A folder that a recipe's `dataset_name`, `load_split` and `load_dataset` all take."""
    return fetch(repository, "dataset", *place_of(owner))


def pull_adapter(owner: Owner, repository: str) -> Path:
    """As the user's next version, or as the next reference. It becomes the current one."""
    fetched, versions = fetch(repository, "adapter", *place_of(owner)), _versions(owner)
    manifest = Manifest.of(fetched)
    if isinstance(owner, Workspace) and manifest.owner != SHARED:
        shutil.rmtree(fetched)
        raise TipoError(
            f"{repository} is one person's adapter, so it cannot be everyone's reference; pull it for a --user"
        )
    files = [path for path in fetched.iterdir() if allowed("adapter", path.name) and path.name != MANIFEST]

    manifest = manifest.model_copy(update={"owner": place_of(owner)[1]})

    def write(folder: Path) -> None:
        for path in files:
            shutil.copyfile(path, folder / path.name)
        manifest.save(folder / MANIFEST)

    def same(folder: Path) -> bool:
        return (folder / MANIFEST).read_text(encoding="utf-8") == manifest.as_json() and all(
            (folder / path.name).is_file() and (folder / path.name).read_bytes() == path.read_bytes() for path in files
        )

    version = next(filter(same, map(versions.path, reversed(versions.names()))), None) or versions.add(write)
    versions.promote(version.name)
    return version


def export_pairs(
    user: User, format_name: str, out: Path, recipe: DpoRecipe | None = None, redact: bool = True
) -> Exported:
    """The files lie outside the workspace, where `forget` does not reach, so they are redacted unless asked."""
    from tipo_vlm.preferences.export import export_dataset
    from tipo_vlm.workflows.pairs import build_pairs

    if not redact:
        return export_dataset(build_pairs(user, recipe), format_name, out)
    with _redacted_dataset(user, recipe) as dataset:
        return export_dataset(dataset, format_name, out)


def learned_by(workspace: Workspace, adapter: Path) -> tuple[Source, ...]:
    """With what its reference learned, of which it began as a copy."""
    manifest = Manifest.of(adapter)
    if manifest.provenance:
        return manifest.provenance
    # Without a record from the time, the collections are judged as they are now, and what is gone as personal.
    own, versions = trace(workspace, manifest.collections), references(workspace)
    if manifest.reference is None:
        return own
    if manifest.reference not in versions.names():
        return (*own, Source(name=f"{SHARED}/{manifest.reference}", kind="personal"))
    return (*own, *learned_by(workspace, versions.path(manifest.reference)))


def place_of(owner: Owner) -> tuple[Workspace, str]:
    return (owner.workspace, owner.name) if isinstance(owner, User) else (owner, SHARED)


def home_of(owner: Owner) -> Path:
    return Workspace.home(*place_of(owner))


def _versions(owner: Owner) -> Versions:
    return owner.adapters if isinstance(owner, User) else references(owner)


@contextmanager
def _outbox(owner: Owner, kind: Kind, repository: str) -> Iterator[Path]:
    folder = home_of(owner) / "outbox" / f"{kind}s" / folder_name(repository)
    with lock(folder.parent):
        yield folder


def _deliver(parcel: Parcel, repository: str, owner: Owner, public: bool, dry_run: bool) -> Pushed:
    items = parcel.items
    if dry_run:
        return Pushed(items, parcel.sources, parcel.dropped, folder=parcel.folder)
    try:
        return Pushed(items, parcel.sources, parcel.dropped, send(parcel, repository, *place_of(owner), public))
    finally:
        shutil.rmtree(parcel.folder)


@contextmanager
def _redacted_dataset(owner: Owner, recipe: DpoRecipe | SftRecipe | None) -> Iterator[Path]:
    from tipo_vlm.workflows.demonstrations import build_demonstrations
    from tipo_vlm.workflows.pairs import build_pairs

    versions = references(place_of(owner)[0])
    rendering = Manifest.of(versions.path()).rendering if recipe is None and versions.current_name() else None
    recipe = recipe or (DpoRecipe.read(DEFAULT_DPO) if isinstance(owner, User) else SftRecipe.read(DEFAULT_SFT))
    recipe = recipe.model_copy(update={"redact": recipe.redact or True})
    (outbox := home_of(owner) / "outbox").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=outbox, prefix=".") as scratch:
        if isinstance(owner, User) and isinstance(recipe, DpoRecipe):
            yield build_pairs(owner, recipe, parent=Path(scratch) / "pairs")
        elif isinstance(owner, Workspace) and isinstance(recipe, SftRecipe):
            yield build_demonstrations(owner, recipe, Path(scratch), rendering)
        else:
            raise TipoError("a user's dataset takes a DPO recipe, and the shared one an SFT recipe")
