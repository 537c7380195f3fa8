"""Fetch a dataset or an adapter into its owner's part of the workspace, and into no cache outside it."""

import shutil
from pathlib import Path

from huggingface_hub import constants

from tipo_vlm.hub.repositories import (
    ADAPTER_CONFIG,
    ADAPTER_WEIGHTS,
    RECORD,
    Kind,
    address,
    allowed,
    folder_name,
)
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.preferences.card import DatasetCard
from tipo_vlm.trajectories.provenance import through
from tipo_vlm.workspace import TipoError, digest, lock, staged_folder
from tipo_vlm.workspace.hub_client import files_in, hub
from tipo_vlm.workspace.records import read_json


def copies_of(home: Path, kind: Kind, repository: str) -> Path:
    return home / "pulled" / f"{kind}s" / folder_name(repository)


def locate(name: str | Path, kind: Kind, home: Path) -> Path:
    """A folder on this machine, or else a repository's newest files."""
    folder = Path(name).expanduser()
    if (folder / RECORD).is_file():
        return folder.resolve()
    if isinstance(name, Path) or name.startswith((".", "/", "~")):
        raise TipoError(f"{folder} has no {RECORD}, so tipo did not make it; give a folder that has, or ORG/NAME")
    return fetch(name, kind, home)


def fetch(repository: str, kind: Kind, home: Path) -> Path:
    """Each commit has a folder of its own, and is fetched once. Offline, the one that was last asked for serves."""
    copies, where = copies_of(home, kind, repository), address(kind, repository)
    if constants.HF_HUB_OFFLINE and (kept := list(copies.glob("[!.]*/"))):
        return max(kept, key=lambda folder: folder.stat().st_mtime)
    with hub(repository) as api:
        found = api.repo_info(**where)
        names = [name for name in sorted(files_in(found)) if allowed(kind, name)]
        if RECORD not in names:
            advice = "; to read another kind of dataset, see `tipo import table`" * (kind == "dataset")
            raise TipoError(f"{repository} has no {RECORD}, so tipo did not push it{advice}")
        folder = copies / f"{copies.name}-{digest(api.endpoint, str(found.sha))[:12]}"
        with lock(copies):
            if not folder.exists():
                with staged_folder(folder) as draft:
                    for name in names:
                        api.hf_hub_download(**where, filename=name, revision=found.sha, local_dir=draft)
                    shutil.rmtree(draft / ".cache", ignore_errors=True)
                    (_receive_adapter if kind == "adapter" else _receive_dataset)(draft, repository)
    folder.touch()
    return folder


def _receive_adapter(folder: Path, repository: str) -> None:
    whole = all((folder / name).is_file() for name in (ADAPTER_CONFIG, ADAPTER_WEIGHTS))
    if not whole or read_json(folder / ADAPTER_CONFIG).get("peft_type") != "LORA":
        raise TipoError(f"{repository} does not hold a whole LoRA adapter; push it again")
    manifest = Manifest.of(folder)
    base = str(Path(manifest.base_model).expanduser()) if manifest.base_model[:2] == "~/" else manifest.base_model
    manifest.model_copy(update={"base_model": base, "provenance": through(repository, manifest.provenance)}).save(
        folder / RECORD
    )


def _receive_dataset(folder: Path, repository: str) -> None:
    from tipo_vlm.preferences.dataset import check_files

    card = DatasetCard.load(folder / RECORD)
    check_files(folder, repository)
    card.model_copy(update={"provenance": through(repository, card.provenance)}).save(folder / RECORD)
