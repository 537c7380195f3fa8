"""Where things live in a workspace. All that belongs to one owner is under one folder."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from tipo_vlm.workspace.errors import TipoError
from tipo_vlm.workspace.files import lock, write_atomically

PROFILE = "profile.yaml"
SHARED = "shared"
"""The owner of simulator, public and opted-in data."""


def check_name(name: str, what: str) -> str:
    """Names become folders, and some file systems would give `Alice` and `alice` the same one."""
    if not re.fullmatch(r"\w([\w.-]{0,62}\w)?", name) or name != name.lower():
        raise TipoError(f"{name!r} cannot name a {what}; use up to 64 lower-case letters, digits, '-', '_' and '.'")
    return name


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def open(cls, path: str | Path | None = None) -> Self:
        """Open or create the workspace at `path`, else at `$TIPO_WORKSPACE`, else at `./workspace`."""
        root = Path(path or os.environ.get("TIPO_WORKSPACE") or "workspace").expanduser().resolve()
        marker = root / ".gitignore"
        if root.exists() and not root.is_dir():
            raise TipoError(f"the workspace {root} is a file; choose a folder")
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not marker.is_file() or marker.read_bytes().strip() != b"*":
            # Taking over a project's folder would hide it from git and replace any `report` in it.
            if any(entry.suffix != ".draft" and entry.name != ".DS_Store" for entry in root.iterdir()):
                raise TipoError(f"{root} holds other files and is not a workspace; choose a new or empty folder")
            root.chmod(0o700)
            write_atomically(marker, "*\n")
        return cls(root)

    @property
    def users(self) -> Path:
        return self.root / "users"

    @property
    def report(self) -> Path:
        return self.root / "report"

    @contextmanager
    def working_for(self, owner: str) -> Iterator[None]:
        """Held by a job that writes an owner's data, so that they are not forgotten under it."""
        held = lock(self.home(owner) / "jobs" / secrets.token_hex(8))
        with self._gate(owner):
            holding = held.acquire()
        with holding:
            try:
                yield
            finally:
                Path(held.lock_file).unlink(missing_ok=True)

    @contextmanager
    def between_jobs(self, owner: str) -> Iterator[None]:
        """For removing an owner's data. Refused while a job of theirs runs; one that starts meanwhile waits."""
        home = self.home(owner)
        with self._gate(owner) as gate, ExitStack() as held:
            for path in {*home.glob(".*.lock"), *home.glob("*/.*.lock")} - {Path(gate.lock_file)}:
                try:
                    held.enter_context(FileLock(path).acquire(blocking=False))
                except Timeout:
                    raise TipoError(f"a job is running for {owner}, and nothing was removed; stop it first") from None
            yield

    def _gate(self, owner: str) -> FileLock:
        return lock(self.home(owner) / "jobs" / "gate")

    def homes(self) -> list[Path]:
        return [self.home(SHARED), *self.users.glob("*/")]

    def home(self, owner: str) -> Path:
        return self.root / SHARED if owner == SHARED else self.users / check_name(owner, "user")
