"""Each owner's record of what has been pushed, so that it can be found again when they want it gone."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from tipo_vlm.workspace import Frozen, Record, lock

_FILE = "pushed.json"


class Push(Frozen):
    repository: str
    kind: Literal["dataset", "adapter"]
    endpoint: str
    private: bool
    unredacted: bool
    time: datetime
    commit: str | None = None
    """None if the upload broke off."""

    @property
    def url(self) -> str:
        return f"{self.endpoint}/{'datasets/' * (self.kind == 'dataset')}{self.repository}"


class _Pushes(Record):
    pushes: tuple[Push, ...]


def pushes_of(home: Path) -> tuple[Push, ...]:
    return _Pushes.load(home / _FILE).pushes if (home / _FILE).exists() else ()


def note_push(home: Path, push: Push, replacing: Push | None = None) -> None:
    with lock(home / _FILE):
        _Pushes(pushes=(*(each for each in pushes_of(home) if each != replacing), push)).save(home / _FILE)
