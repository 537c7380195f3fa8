"""Reads with a size limit, and writes that a crash cannot leave half done."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from tipo_vlm.workspace.errors import TipoError

MEGABYTE = 1 << 20


def digest(*parts: str | bytes) -> str:
    """A name for content: equal parts give equal names."""
    total = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(len(data).to_bytes(8))
        total.update(data)
    return total.hexdigest()[:32]


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_megabytes * MEGABYTE + 1)
    except OSError as error:
        raise TipoError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > max_megabytes * MEGABYTE:
        raise TipoError(f"{path} is over the limit of {max_megabytes} MB")
    return data


def read_text(path: Path, max_megabytes: int = 16) -> str:
    try:
        return read_bytes(path, max_megabytes).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise TipoError(f"{path} is not UTF-8 text (byte {error.start}); save it as UTF-8") from error


def write_atomically(path: Path, content: str | bytes, durable: bool = True) -> None:
    """Readers see the old file or the new one, whenever the process dies; if `durable`, when the power fails too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".draft")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Have a new name in the folder outlast a power failure."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def lock(path: Path) -> FileLock:
    """A lock between processes on `path`, which need not exist."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_name(f".{path.name}.lock"))


@contextmanager
def staged_folder(path: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `path` once the block has filled it."""
    draft, old = (path.with_name(f".{path.name}.{suffix}") for suffix in ("draft", "old"))
    with lock(path):
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)
        draft.mkdir()
        try:
            yield draft
            if path.exists():
                path.rename(old)
            draft.rename(path)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
