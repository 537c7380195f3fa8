"""Immutable adapter versions (`v1`, `v2`, ...) and a pointer to the current one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tipo_vlm.workspace import SHARED, Record, TipoError, Workspace, lock, staged_folder
from tipo_vlm.workspace.errors import unknown


class _Pointer(Record):
    version: str


@dataclass(frozen=True)
class Versions:
    folder: Path
    when_none: str
    """What to tell someone who needs a current version before there is one."""

    def names(self) -> list[str]:
        names = (path.name for path in self.folder.glob("v*/") if path.name[1:].isdecimal())
        return sorted(names, key=lambda name: int(name[1:]))

    def current_name(self) -> str | None:
        return _Pointer.load(self._pointer).version if self._pointer.exists() else None

    def path(self, name: str | None = None) -> Path:
        """The folder of a version, or of the current one."""
        name = name or self.current_name()
        if name is None or not self.names():
            raise TipoError(self.when_none)
        if name not in self.names():
            raise unknown("version", name, self.names())
        return self.folder / name

    def add(self, write: Callable[[Path], None]) -> Path:
        """Have `write` fill the next version's folder, which appears whole or not at all."""
        with lock(self._pointer):
            last = max((int(name[1:]) for name in self.names()), default=0)
            version = self.folder / f"v{last + 1}"
            with staged_folder(version) as draft:
                write(draft)
        return version

    def promote(self, name: str) -> None:
        _Pointer(version=self.path(name).name).save(self._pointer)

    @property
    def _pointer(self) -> Path:
        return self.folder / "current.json"


def references(workspace: Workspace) -> Versions:
    advice = "there is no reference yet; run `tipo quickstart`, or `tipo collect` and then `tipo train sft`"
    return Versions(workspace.home(SHARED) / "references", advice)
