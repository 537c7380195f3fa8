"""What a repository of tipo's may hold."""

import re
from typing import Any, Literal

from tipo_vlm.workspace import TipoError

Kind = Literal["dataset", "adapter"]

RECORD, README, ADAPTER_CONFIG, ADAPTER_WEIGHTS = (
    "tipo.json",
    "README.md",
    "adapter_config.json",
    "adapter_model.safetensors",
)
LOCAL = "./"
"""Goes before the name of a base model that was a folder. The rest of its path stays on the machine."""
REPO_TYPES: dict[Kind, str] = {"dataset": "dataset", "adapter": "model"}
_DATA_FILE = re.compile(r"(default|padded|replay|trajectories|demonstrations)-(train|validation|test)\.parquet")
_NAME = r"\w(?:[\w.-]{0,94}\w)?"


def allowed(kind: Kind, file_name: str) -> bool:
    """The allow-list, for either direction."""
    if kind == "adapter":
        return file_name in (RECORD, README, ADAPTER_CONFIG, ADAPTER_WEIGHTS)
    return file_name in (RECORD, README) or bool(_DATA_FILE.fullmatch(file_name))


def check_repository(name: str) -> str:
    if not re.fullmatch(f"{_NAME}/{_NAME}", name, re.A) or "--" in name or ".." in name:
        raise TipoError(f"{name!r} is not a repository's name; write it as ORG/NAME")
    return name


def folder_name(repository: str) -> str:
    """The Hub takes names without regard to case."""
    return check_repository(repository).lower().replace("/", "--")


def address(kind: Kind, repository: str) -> dict[str, Any]:
    return {"repo_id": repository, "repo_type": REPO_TYPES[kind]}
