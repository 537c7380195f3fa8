"""Image features, computed once per screenshot: the vision tower is frozen."""

from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch

from tipo_vlm.models.vlm import Vlm
from tipo_vlm.workspace import SHARED, Workspace, digest, write_atomically

_FORMAT = 1
_MEMORY_BYTES = 128 << 20
_BATCH_PIXELS = 512 * 512


def cache_folders(workspace: Workspace, owner: str) -> list[Path]:
    """An owner's cache draws on the shared one, and adds nothing to it."""
    return [workspace.home(each) / "cache" / "features" for each in dict.fromkeys((owner, SHARED))]


class Features:
    """A cache in memory and, for training, on disk. Only the first folder is written; the rest are read."""

    def __init__(self, vlm: Vlm, folders: Sequence[Path] = ()) -> None:
        self._vlm = vlm
        self._folders = folders
        self._recent: OrderedDict[str, torch.Tensor] = OrderedDict()

    def __call__(self, images: Sequence[bytes]) -> list[torch.Tensor]:
        vlm = self._vlm
        setting = f"{_FORMAT} {vlm.fingerprint} {vlm.model.dtype} {vlm.rendering.image_size}"
        keys = [digest(setting, image) for image in images]
        found = {key: feature for key in keys if (feature := self._find(key)) is not None}
        missing = [(key, image) for key, image in dict(zip(keys, images, strict=True)).items() if key not in found]
        step = max(1, _BATCH_PIXELS // vlm.rendering.image_size**2) * (1 if vlm.model.device.type == "cpu" else 16)
        for start in range(0, len(missing), step):
            batch = dict(missing[start : start + step])
            for key, feature in zip(batch, vlm.encode_images(list(batch.values())), strict=True):
                found[key] = feature.clone()
                for folder in self._folders[:1]:
                    write_atomically(folder / f"{key}.safetensors", safetensors.torch.save({"feature": found[key]}))
        for key, feature in found.items():
            self._recent[key] = feature
            self._recent.move_to_end(key)
            if len(self._recent) * feature.nbytes > _MEMORY_BYTES:
                self._recent.popitem(last=False)
        return [found[key] for key in keys]

    def _find(self, key: str) -> torch.Tensor | None:
        if key in self._recent:
            return self._recent[key]
        for folder in self._folders:
            path = folder / f"{key}.safetensors"
            if path.exists():
                return safetensors.torch.load(path.read_bytes())["feature"].to(self._vlm.model.device)
        return None
