"""Fetch a dataset or an adapter into its owner's part of the workspace, and into no cache outside it."""

import os
import shutil
from pathlib import Path
from typing import Literal

from huggingface_hub import constants
from pydantic import BaseModel, PositiveFloat, PositiveInt
from safetensors import SafetensorError, safe_open

from tipo_vlm.hub.repositories import (
    ADAPTER_CONFIG,
    ADAPTER_WEIGHTS,
    LOCAL,
    RECORD,
    Kind,
    address,
    allowed,
    folder_name,
)
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.preferences.card import DatasetCard
from tipo_vlm.trajectories.provenance import through
from tipo_vlm.users import references
from tipo_vlm.workspace import TipoError, Workspace, digest, lock, staged_folder, validate
from tipo_vlm.workspace.hub_client import files_in, hub
from tipo_vlm.workspace.records import read_json

BASE_VARIABLE = "TIPO_BASE_MODEL"


def copies_of(home: Path, kind: Kind, repository: str) -> Path:
    return home / "pulled" / f"{kind}s" / folder_name(repository)


def locate(name: str | Path, kind: Kind, workspace: Workspace, owner: str) -> Path:
    """A folder on this machine, or else a repository's newest files."""
    folder = Path(name).expanduser()
    if (folder / RECORD).is_file():
        return folder.resolve()
    if isinstance(name, Path) or name.startswith((".", "/", "~")):
        raise TipoError(f"{folder} has no {RECORD}, so tipo did not make it; give a folder that has, or ORG/NAME")
    return fetch(name, kind, workspace, owner)


def fetch(repository: str, kind: Kind, workspace: Workspace, owner: str) -> Path:
    """Each commit has a folder of its own, and is fetched once. Offline, the one that was last asked for serves."""
    copies, where = copies_of(workspace.home(owner), kind, repository), address(kind, repository)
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
                    try:
                        (_receive_adapter if kind == "adapter" else _receive_dataset)(draft, repository, workspace)
                    except TipoError as error:
                        raise TipoError(
                            f"cannot use {repository}: {str(error).replace(f'{draft}{os.sep}', '')}"
                        ) from error
    folder.touch()
    return folder


class _Lora(BaseModel):
    peft_type: Literal["LORA"]
    r: PositiveInt
    lora_alpha: PositiveFloat
    target_modules: str | list[str]


def _receive_adapter(folder: Path, repository: str, workspace: Workspace) -> None:
    validate(_Lora, read_json(folder / ADAPTER_CONFIG), ADAPTER_CONFIG)
    try:
        safe_open(folder / ADAPTER_WEIGHTS, "numpy")
    except (OSError, SafetensorError) as error:
        raise TipoError(f"{ADAPTER_WEIGHTS} is missing or cut short") from error
    manifest = Manifest.of(folder)
    here = {"base_model": _base_here(manifest, workspace), "provenance": through(repository, manifest.provenance)}
    manifest.model_copy(update=here).save(folder / RECORD)


def _base_here(manifest: Manifest, workspace: Workspace) -> str:
    """A base model that was a folder is known by its weights, which are checked again when it is loaded."""
    if not manifest.base_model.startswith(LOCAL):
        return manifest.base_model
    if named := os.environ.get(BASE_VARIABLE):
        if not (Path(named).expanduser() / "config.json").is_file():
            raise TipoError(f"{BASE_VARIABLE} is {named!r}, which is not a model's folder")
        return str(Path(named).expanduser().resolve())
    versions = references(workspace)
    for known in (Manifest.of(versions.path(name)) for name in versions.names()):
        if known.base_fingerprint == manifest.base_fingerprint:
            return known.base_model
    raise TipoError(f"its base model was a folder, {manifest.base_model}; set {BASE_VARIABLE} to your copy of it")


def _receive_dataset(folder: Path, repository: str, workspace: Workspace) -> None:
    from tipo_vlm.preferences.dataset import check_files

    card = DatasetCard.load(folder / RECORD)
    check_files(folder)
    card.model_copy(update={"provenance": through(repository, card.provenance)}).save(folder / RECORD)
