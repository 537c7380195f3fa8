"""Tensors that are dear to compute, kept in memory and on disk, each under the owner of the data that it came from."""

import os
import time
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError

from tipo_vlm.workspace import SHARED, TipoError, Workspace, write_atomically

LIMIT_VARIABLE = "TIPO_CACHE_GB"
_DEFAULT_GIGABYTES = 20
_MEMORY_BYTES = 32 << 20
_BLOCK = 4096
# Other processes write too, so the folders are measured again each time that this share of the limit is written.
_RECOUNT = 0.02


class Cache:
    """A key must name everything that changes its value. Without a workspace, nothing is written to disk."""

    def __init__(self, workspace: Workspace | None = None, owner: str = SHARED) -> None:
        self._workspace = workspace
        self._owner = owner
        self._limit = _limit_bytes() if workspace else 0
        self._recent: OrderedDict[str, torch.Tensor] = OrderedDict()
        self._recent_bytes = 0
        self._opened = time.time()
        self._room = 0.0
        self._full = False

    def get(self, key: str, device: torch.device) -> torch.Tensor | None:
        if key in self._recent:
            self._recent.move_to_end(key)
            return self._recent[key]
        for owner in dict.fromkeys((self._owner, SHARED)) if self._workspace else ():
            # An entry that is missing, just evicted or damaged is computed again.
            with suppress(OSError, SafetensorError):
                path = self._path(owner, key)
                value = safetensors.torch.load(path.read_bytes())["value"].to(device)
                os.utime(path, (time.time(),) * 2)
                return self._remember(key, value)
        return None

    def put(self, key: str, value: torch.Tensor, shared: bool = False, lasting: bool = True) -> torch.Tensor:
        """`shared` values come from no user's data. One that is not `lasting` stays in memory only."""
        value = value.detach().clone()
        if lasting and self._workspace and self._make_room(_on_disk(value.nbytes + 128)):
            content = safetensors.torch.save({"value": value.contiguous()})
            try:
                write_atomically(self._path(SHARED if shared else self._owner, key), content, durable=False)
            except OSError:
                self._full = True
        return self._remember(key, value)

    def _remember(self, key: str, value: torch.Tensor) -> torch.Tensor:
        if key not in self._recent:
            self._recent[key] = value
            self._recent_bytes += _on_disk(value.nbytes)
        while self._recent_bytes > _MEMORY_BYTES:
            self._recent_bytes -= _on_disk(self._recent.popitem(last=False)[1].nbytes)
        return value

    def _path(self, owner: str, key: str) -> Path:
        assert self._workspace
        return self._workspace.home(owner) / "cache" / "tensors" / f"{key}.safetensors"

    def _make_room(self, size: int) -> bool:
        """Older runs' entries give way. This run's do not: each epoch would evict what the next needs first."""
        if size > self._room and not self._full:
            wanted = max(size, self._limit * _RECOUNT)
            entries = sorted(self._entries())
            free = self._limit - sum(each for _, each, _ in entries)
            for used, each, path in entries:
                if free >= wanted or used >= self._opened:
                    break
                path.unlink(missing_ok=True)
                free += each
            self._room, self._full = min(free, wanted), free < size
        self._room -= size
        return not self._full

    def _entries(self) -> list[tuple[float, int, Path]]:
        assert self._workspace
        entries = []
        for home in self._workspace.homes():
            for path in home.glob("cache/*/*"):
                with suppress(FileNotFoundError):
                    status = path.stat()
                    entries.append((status.st_mtime, _on_disk(status.st_size), path))
        return entries


def _on_disk(size: int) -> int:
    return size + -size % _BLOCK


def _limit_bytes() -> float:
    given = os.environ.get(LIMIT_VARIABLE) or _DEFAULT_GIGABYTES
    with suppress(ValueError):
        if 0 <= float(given) < 1e9:
            return float(given) * 1e9
    raise TipoError(f"{LIMIT_VARIABLE} is {given!r}; set it to a number of gigabytes, such as {_DEFAULT_GIGABYTES}")
