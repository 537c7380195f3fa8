"""Each owner's record of what has been pushed, so that it can be found again when they want it gone."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from tipo_vlm.workspace import Frozen, Record, TipoError, lock

PUSHES = "pushed.json"


class Push(Frozen):
    repository: str
    kind: Literal["dataset", "adapter"]
    endpoint: str
    private: bool
    unredacted: bool
    time: datetime
    version: str | None = None
    """An adapter's."""
    commit: str | None = None
    """None if the upload broke off."""

    def same_place(self, other: Push) -> bool:
        return self.url.lower() == other.url.lower()

    @property
    def url(self) -> str:
        return f"{self.endpoint}/{'datasets/' * (self.kind == 'dataset')}{self.repository}"


class _Pushes(Record):
    pushes: tuple[Push, ...]


def pushes_of(home: Path) -> tuple[Push, ...]:
    return _Pushes.load(home / PUSHES).pushes if (home / PUSHES).exists() else ()


def readable_pushes(home: Path) -> tuple[Push, ...]:
    """None of them, if the record is damaged."""
    with suppress(TipoError):
        return pushes_of(home)
    return ()


def note_push(home: Path, push: Push, replacing: Push | None = None) -> None:
    with lock(home / PUSHES):
        _Pushes(pushes=(*(each for each in pushes_of(home) if each != replacing), push)).save(home / PUSHES)
