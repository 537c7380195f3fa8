"""The folder that holds everything a user makes, and the means to write to it safely."""

from tipo_vlm.workspace.errors import TipoError
from tipo_vlm.workspace.files import digest, lock, read_text, staged_folder, write_atomically
from tipo_vlm.workspace.folders import SHARED, Workspace, check_name
from tipo_vlm.workspace.records import Frozen, Record, packaged_yaml, read_yaml, validate

__all__ = [
    "SHARED",
    "Frozen",
    "Record",
    "TipoError",
    "Workspace",
    "check_name",
    "digest",
    "lock",
    "packaged_yaml",
    "read_text",
    "read_yaml",
    "staged_folder",
    "validate",
    "write_atomically",
]
